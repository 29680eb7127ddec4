"""Question 6: One scale for each sample."""

from collections.abc import Iterator

import numpy as np

from lecture_lib.checks.authoring import Array, Case, Rng, Slips
from lecture_lib.questions.mistakes import (
    common,
    standardizing,
)
from lecture_lib.questions.vectorization.opening import assignment, sizes

SIDEWAYS = (
    "has shape (m,), and broadcasting lines it up with the columns of X, not with its rows. "
    "Make it a column, of shape (m, 1)."
)
FLAT_MEANS = common.BROADCAST_ALIGNMENT.worded(
    f"Your vector of means {SIDEWAYS}", "7#the-broadcasting-trap"
)
FLAT_SPREADS = common.BROADCAST_ALIGNMENT.worded(
    f"Your vector of deviations {SIDEWAYS}", "7#the-broadcasting-trap"
)
FLAT_BOTH = common.BROADCAST_ALIGNMENT.worded(
    f"Each of your two vectors {SIDEWAYS}", "7#the-broadcasting-trap"
)
PER_COLUMN = "for each column. Here each row needs its own. Check `axis`."
COLUMN_BOTH = common.WRONG_AXIS.worded(f"You take the statistics {PER_COLUMN}")
COLUMN_MEANS = common.WRONG_AXIS.worded(f"You take the mean {PER_COLUMN}")
COLUMN_SPREADS = common.WRONG_AXIS.worded(f"You take the standard deviation {PER_COLUMN}")


def raw_spectra(rng: Rng) -> Iterator[Case]:
    for m, n, options in sizes():
        yield Case(standardizing.table(rng, n, m).T.copy(), **options)


def flawed_rows(slip: Slips, X: Array) -> Array:
    row, flat, column = np.s_[1, ..., None], np.s_[1, ...], np.s_[0, ...]
    wrong = {FLAT_MEANS: (flat, row), FLAT_SPREADS: (row, flat), FLAT_BOTH: (flat, flat)}
    wrong |= {COLUMN_MEANS: (column, row), COLUMN_SPREADS: (row, column)}
    if slip(COLUMN_BOTH):
        return standardizing.columns(slip, X, X, X)
    if ways := slip.pick((), wrong):
        (first, *of_mean), (second, *of_sigma) = ways
        return (X - X.mean(axis=first)[tuple(of_mean)]) / X.std(axis=second)[tuple(of_sigma)]
    return standardizing.columns(slip, X.T, X.T, X.T).T


@assignment.function(
    title="One scale for each sample",
    points=2,
    section="7#the-broadcasting-trap",
    text="""
    A thicker sample absorbs more light at every wavelength, whatever its fat content. To remove
    this effect, the old program standardizes each **row**. No row is constant.

    ```python
    S = np.zeros((m, n))
    for i in range(m):
        S[i] = (X[i] - np.mean(X[i])) / np.std(X[i])
    ```

    Compute the same `S` with no loop. Test it on a table that is not square.
    """,
    hints=(
        "`axis=1` gives one mean for each row, with shape (m,). Does that match (m, n)?",
        "Shape (m, 1) does match (m, n). `v[:, None]` turns a flat vector into a column.",
    ),
    inputs=raw_spectra,
    example=Case(np.array([[1.0, 3.0], [9.0, 5.0], [0.0, 8.0]])),
    flawed=flawed_rows,
)
def standardize_rows(X: Array) -> Array:
    """Return S, of shape (m, n). Each of its rows has mean 0 and standard deviation 1."""
    return (X - X.mean(axis=1)[:, None]) / X.std(axis=1)[:, None]
