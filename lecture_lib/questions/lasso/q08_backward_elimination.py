"""Question 8: Backward elimination."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from lecture_lib import linear
from lecture_lib.checks.authoring import Array, Case, Mistake, Rng, Slips
from lecture_lib.questions.lasso.opening import assignment
from lecture_lib.questions.mistakes import common, inputs

WORST = Mistake("removes-best", "You remove the column whose loss hurts most. Remove the opposite.")
BY_WEIGHT = Mistake(
    "smallest-weight",
    "You remove the smallest weight, which depends on units. Compare the errors after refitting.",
    "3#the-penalty-depends-on-units",
)
ONCE = Mistake(
    "ranked-once",
    "Your order is that of the first round. After each removal the other columns change in value, "
    "so each later trial must also lack the columns that you have removed.",
)
NO_REFIT = Mistake("no-refit", "You set a weight to 0 but keep the others. Fit them again.")
ALONE = Mistake("judged-alone", "You judge each column alone. Judge the model that lacks it.")
FITTED_ALONE = ALONE.worded("You fit the column that you should leave out. Fit all the others.")
POSITIONS = Mistake(
    "position-for-column",
    "You record positions in the shrinking list. Record the column numbers of the original `X`.",
    "7#counting-from-1-and-from-0",
)
REVERSED = Mistake("order-reversed", "Your list is backwards. The first column removed is first.")
SORTED = Mistake("order-sorted", "You sort the list. Keep the order of removal.")
SURVIVORS = Mistake(
    "kept-for-removed", "You return the columns that stay. Return the removed ones."
)
FROM_ONE = Mistake(
    "counted-from-one",
    "Your column numbers start at 1. Count from 0.",
    "7#counting-from-1-and-from-0",
)
ONE_MORE = common.OFF_BY_ONE.worded("You remove one column too many.")
ONE_FEWER = common.OFF_BY_ONE.worded("You remove one column too few.")
KEEP_COUNT = Mistake("keep-for-remove", "You remove `keep` columns. That many should remain.")
LAST_TRIED = Mistake(
    "last-tried", "You record the best column, but remove the last that you tried."
)
ALWAYS_LAST = LAST_TRIED.worded(
    "You remove the last column that you tried, and not the best.", share=0
)
ERRORS_NO_B = common.BIAS_MISSING.worded("Your errors leave out the b that the fit gives.")
NO_B = common.BIAS_MISSING.worded(
    "Your fits or your errors leave out b.", "8#the-column-of-ones-and"
)


def flawed_removal(slip: Slips, X: Array, y: Array, keep: int) -> Array:
    n = X.shape[1]
    A, t = (X, y) if slip(NO_B) else (X - X.mean(0), y - y.mean())
    gram, pull = A.T @ A, A.T @ y
    count = slip.pick(n - keep, {ONE_MORE: n - keep + 1, ONE_FEWER: n - keep - 1, KEEP_COUNT: keep})
    kept, removed, rise = list(range(n)), [], np.zeros(0)
    for step in range(count):
        if not (step and slip(ONCE)):
            inverse = np.linalg.inv(gram[kept][:, kept])
            w, sizes = inverse @ pull[kept], gram.diagonal()[kept]
            raw = (X[:, kept] ** 2).sum(0)
            gain = (t @ A[:, kept]) ** 2 / sizes
            others = {BY_WEIGHT: abs(w), NO_REFIT: w**2 * raw, ALONE: gain, FITTED_ALONE: -gain}
            rise = slip.pick(w**2 / inverse.diagonal(), others)
            if slip(ERRORS_NO_B):  # Column j holds the weights of the fit without feature j.
                W = w[:, None] - inverse * w / inverse.diagonal()
                rise = ((X[:, kept] @ W - y[:, None]) ** 2).sum(0)
        k = int(rise.argmax() if slip(WORST) else rise.argmin())
        k = len(kept) - 1 if slip(ALWAYS_LAST) else k
        column, rise = kept[k], np.delete(rise, k)
        kept.pop(-1 if slip(LAST_TRIED) else k)
        removed.append(k if slip(POSITIONS) else column)
    lists: dict[Mistake, Any] = {REVERSED: removed[::-1], SORTED: sorted(removed), SURVIVORS: kept}
    return np.array(slip.pick(removed, lists)) + slip(FROM_ONE)


def related_columns(rng: Rng) -> Iterator[Case]:
    for m, n, keep in (16, 6, 1), (18, 7, 2), (15, 6, 2), (14, 5, 1):
        shared = rng.normal(size=(m, 2)) @ rng.normal(size=(2, n))
        X = (shared + rng.normal(size=(m, n)) / 2 + inputs.numbers(rng, n)) * rng.uniform(0.3, 4, n)
        yield Case(X, X @ (rng.normal(size=n) / X.std(0)) + rng.normal(size=m) + 9, keep)
    yield Case(X, rng.normal(size=m), n, when="`keep` is n, so that nothing is removed")


@assignment.function(
    title="Backward elimination",
    points=4,
    section="11#forward-selection",
    text="""
    Forward selection can miss two features that are useful only together, and spectra are full of
    such pairs. **Backward elimination** searches from the other end.

    1. Start with all n columns.
    2. Try leaving out each remaining column. Fit the rest by least squares, with a bias and with
       no penalty, and measure the training error.
    3. Remove the column whose absence gives the lowest error. Repeat until `keep` columns remain.

    Return the removed columns **in the order of their removal**, as column numbers of the original
    `X`, counted from 0. `keep` is between 1 and n, and there are no ties. You may call
    `linear.fit` and `linear.cost`.
    """,
    hints=(
        "Keep a list of the remaining column numbers. `X[:, columns]` selects them.",
        "Write a helper that gives the training error for a list of columns. Call it with "
        "`[k for k in kept if k != j]` for every j in `kept`.",
    ),
    inputs=related_columns,
    example=Case(
        np.array([[1.0, 1, 10], [1, -1, -10], [-1, 1, -10], [-1, -1, 10]]),
        np.array([6.0, -2, -4, 0]),
        1,
    ),
    flawed=flawed_removal,
    budget=10_000,  # Most lines here fit a model, so an endless loop must be stopped early.
    allow=("lecture_lib.linear", "sklearn.metrics"),
)
def backward_elimination(X: Array, y: Array, keep: int) -> Array:
    """Return a list or an array of n - keep column numbers."""
    kept, removed = list(range(X.shape[1])), []
    while len(kept) > keep:
        costs = []
        for j in kept:
            rest = X[:, [k for k in kept if k != j]]
            costs.append(linear.cost(rest, y, *linear.fit(rest, y)))
        removed.append(kept.pop(np.argmin(costs)))
    return np.array(removed, dtype=int)
