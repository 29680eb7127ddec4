"""Question 9: Examples that count more."""

from collections.abc import Iterator

import numpy as np

from lecture_lib.checks import kinds
from lecture_lib.checks.authoring import Array, Case, Mistake, Rng, Slips
from lecture_lib.questions.mistakes import gradient, inputs, logistic, prediction
from lecture_lib.questions.mistakes.gradient import Pair
from lecture_lib.questions.regularized_logistic.opening import TINY, assignment
from lecture_lib.questions.regularized_logistic.q01_bad_outline_probability import (
    bad_outline_probability,
)

COUNTS_IGNORED = Mistake(
    "counts-ignored", "Every row counts once in your sums. Use `counts`.", share=0
)
ERRORS_BY_ROWS = Mistake(
    "errors-by-rows",
    "You divide the errors by the number of rows. How many examples has the enlarged data set?",
)
PENALTY_BY_ROWS = Mistake(
    "penalty-by-rows",
    "You divide the penalty by the number of rows. How many examples has the enlarged data set?",
    "3#why-divide-by-2m",
)
B_UNWEIGHTED = Mistake("counts-not-in-b", "The counts are missing from your gradient for b.")
X_SCALED = Mistake(
    "counts-in-features", "The counts change your predictions. A copy has the same x and f."
)
ROWS_SCALED = X_SCALED.worded(
    "You multiply each row of X by its count, and then count it once. A copy has the same x.",
    share=0,
)


def repeated(rng: Rng) -> Iterator[Case]:
    for case in inputs.classification(rng):
        yield case.with_arguments(*case.arguments, rng.permutation(len(case.arguments[1])) % 4 + 2)


ONLY_F = kinds.BRACKETS.worded("Your counts multiply f but not y. Check the brackets.")


def flawed_repeated(
    slip: Slips, X: Array, y: Array, w: Array, b: float, lambda_: float, counts: Array
) -> Pair:
    if slip(ROWS_SCALED):
        X, counts = X * counts[:, None], np.ones(len(y))
    counts = np.ones(len(y)) if slip(COUNTS_IGNORED) else counts
    f = logistic.probability(slip, X * counts[:, None] if slip(X_SCALED) else X, w, b)
    error, total = prediction.error(slip, f, y), int(counts.sum())
    error = f - y / counts if slip(ONLY_F) else error
    m = slip.pick(total, {ERRORS_BY_ROWS: len(y), gradient.NO_M: 1})
    dj_db = error.mean() if slip(B_UNWEIGHTED) else counts @ error / m
    size = len(y) if slip(PENALTY_BY_ROWS) else total
    for_w, for_b = gradient.penalty_term(slip, w, b, lambda_, size)
    return (counts * error) @ X / m + for_w, dj_db + for_b


@assignment.function(
    title="Examples that count more",
    points=4,
    section="5#the-logistic-gradient",
    text="""
    There is another way to say that a miss is worse than a false alarm: put every bad outline into
    the training set four times. But copies waste memory, and there is no need to make them.

    Suppose that row $i$ stands for `counts[i]` identical examples. Return the gradient that
    `logistic_gradient` would give for the enlarged data set. Work out the formula first. Your code
    must make no copies of the rows.
    """,
    hints=(
        "In a sum over the enlarged data set, how often does the term of row i appear?",
        "m appears twice in the gradient. What is m for the enlarged data set?",
    ),
    inputs=repeated,
    example=Case(*TINY, 6.0, np.array([4, 1, 1])),
    flawed=flawed_repeated,
    returns=("dj_dw", "dj_db"),
    forbid={
        "numpy.repeat": Mistake("copies", "`np.repeat` makes the copies. Use a formula instead.")
    },
)
def counted_gradient(X: Array, y: Array, w: Array, b: float, lambda_: float, counts: Array) -> Pair:
    """Return (dj_dw, dj_db) as if row i appeared counts[i] times."""
    m = int(np.sum(counts))
    error = counts * (bad_outline_probability(X, w, b) - y)
    return X.T @ error / m + lambda_ / m * w, np.sum(error) / m
