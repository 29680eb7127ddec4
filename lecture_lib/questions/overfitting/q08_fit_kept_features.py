"""Question 8: Keep only some features."""

from collections.abc import Iterator

import numpy as np

from lecture_lib import linear
from lecture_lib.checks import kinds
from lecture_lib.checks.authoring import Array, Case, Mistake, Rng, Slips
from lecture_lib.questions.mistakes import common, held_out, inputs, standardizing
from lecture_lib.questions.overfitting.opening import FITTING, assignment

assignment.text(
    """
    You can now detect overfitting. The first remedy, more data, needs no new code. The remaining
    questions build the other two.
    """
)

ERASED = Mistake(
    "not-refitted",
    "You fit all the features and then erase weights. The weights that remain were fitted to "
    "work with the erased ones. Fit with only the kept columns.",
)
SHORT = Mistake(
    "weights-not-expanded", "Your w has entries only for the kept features. It needs all n."
)
IN_FRONT = Mistake(
    "weights-misplaced", "Your fitted weights fill the first places of w. Each has its own column."
)
UNSORTED = Mistake(
    "weights-misplaced",
    "Your weights land in the wrong places when `keep` is not in rising order. Use one order for "
    "picking the columns and for placing the weights.",
)
UNSORTED_FIT = UNSORTED._replace(message=f"{UNSORTED.message} (You pick in rising order.)")
DROPPED = Mistake("keep-inverted", "You drop the columns in `keep`. Those are the ones to keep.")
FIRST_COLUMNS = Mistake("keep-ignored", "You fit the first columns, and not those named in `keep`.")
EVERY_COLUMN = Mistake(
    "keep-ignored", "You fit all the columns. Fit only those in `keep`.", share=0
)
FROM_ONE = common.OFF_BY_ONE.worded(
    "The numbers in `keep` already count from 0.", "0#the-numpy-you-need"
)
FULL_BIAS = Mistake("not-refitted", "Your b is from the fit to all features. Use the small fit's.")
LOST_BIAS = common.BIAS_MISSING.worded("Your b is 0. Return the b that the fit gives.")
WHOLE_NUMBERS = kinds.INTEGER_ARRAY.worded(
    "Your weights are cut to whole numbers. Start from `np.zeros(n)`.",
    "0#the-numpy-you-need",
)
M_ZEROS = common.M_N_SWAPPED.worded(
    "Your w has m entries. It needs one for each column.", "0#the-numpy-you-need"
)
FILLED = Mistake("dropped-not-zero", "Your dropped features get the weight 1. They need 0.")


def subsets(rng: Rng) -> Iterator[Case]:
    for m, n, keep, when in (
        (9, 4, [1, 3], ""),
        (11, 5, [4, 0, 2], ""),
        (8, 3, [2], "only one feature is kept"),
        (8, 3, [0, 1, 2], "every feature is kept"),
    ):
        # Large targets give weights above 1, which differ from 0 even when cut to whole numbers.
        y = 300 * inputs.numbers(rng, m) + 300
        yield Case(standardizing.table(rng, m, n), y, keep, when=when)


def flawed_subset(slip: Slips, X: Array, y: Array, keep: list[int]) -> tuple[Array, float]:
    (m, n), kept = X.shape, np.array(keep)
    every = np.arange(n)
    others = {DROPPED: np.delete(every, kept), FIRST_COLUMNS: every[: len(kept)]}
    kept = slip.pick(kept, {**others, EVERY_COLUMN: every, FROM_ONE: kept - 1})
    w_all, b_all = held_out.ridge(X, y, 0.0)
    small, b = held_out.ridge(X[:, np.sort(kept) if slip(UNSORTED_FIT) else kept], y, 0.0)
    if slip(ERASED):
        small, b = w_all[kept], b_all
    w = np.zeros(m if slip(M_ZEROS) else n) + slip(FILLED)
    w[slip.pick(kept, {IN_FRONT: every[: len(kept)], UNSORTED: np.sort(kept)})] = small
    w = slip.pick(w, {SHORT: small, WHOLE_NUMBERS: np.trunc(w)})
    return w, slip.pick(float(b), {FULL_BIAS: float(b_all), LOST_BIAS: 0.0})


@assignment.function(
    title="Keep only some features",
    points=3,
    section="2#select-features",
    text="""
    The laboratory's program always computes `X @ w + b` with all n columns, and the engineer cannot
    change it. She still wants to select features.

    `keep` is a list of one or more different column numbers, counted from 0, in any order. Find
    the best model that uses only those columns, with no penalty. Return it in the form that the
    program needs: `w[j]` is the weight of column j, for every column of `X`.
    """,
    hints=(
        "Which weight makes a column have no effect? And may the fit see that column?",
        "`X[:, keep]` picks columns. In the same way, `w[keep] = ...` fills chosen places.",
    ),
    inputs=subsets,
    example=Case(
        np.array([[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [2.0, 1.0]]),
        np.array([1.0, 3.0, 6.0, 8.0]),
        [1],
    ),
    flawed=flawed_subset,
    returns=("w", "b"),
    allow=FITTING,
)
def fit_kept_features(X: Array, y: Array, keep: list[int]) -> tuple[Array, float]:
    """Return (w, b), where w has shape (n,)."""
    w = np.zeros(X.shape[1])
    w[keep], b = linear.fit(X[:, keep], y)
    return w, b
