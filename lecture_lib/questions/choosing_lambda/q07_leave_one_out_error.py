"""Question 7: Leave-one-out from one fit."""

from collections.abc import Callable, Iterator

import numpy as np

from lecture_lib.checks import kinds
from lecture_lib.checks.authoring import Array, Case, Mistake, Rng, Slips
from lecture_lib.questions.choosing_lambda.opening import FITTING, assignment
from lecture_lib.questions.choosing_lambda.q06_left_out_prediction import (
    BY_H,
    PLUS_H,
    TIMES,
    UNCORRECTED,
)
from lecture_lib.questions.mistakes import common, held_out, inputs, prediction, standardizing

BIAS_PENALIZED = common.BIAS_PENALIZED.worded(
    "You add λ to the whole diagonal, which penalizes the bias. The entry for the ones must be 0.",
    "8#adding-the-penalty",
)
FIRST_WEIGHT = common.FIRST_WEIGHT_SKIPPED.worded(
    "Your 0 in the penalty matrix is at a weight. It must be where your column of ones is.",
    "8#adding-the-penalty",
)
EVERY_ENTRY = Mistake(
    "penalty-everywhere",
    "You add λ to every entry of the matrix. It belongs on the diagonal.",
    "8#adding-the-penalty",
)
NO_ONES = Mistake(
    "no-ones-column",
    "Your hat matrix has no column of ones, so no bias.",
    "8#the-column-of-ones-and",
)
CENTRED = Mistake(
    "bias-leverage-missing", "You centre X but leave out the pull through the bias, which is 1/m."
)
H_ONLY = "Only your leverages have this fault; your predictions come from a correct fit."
PLAIN_H = common.PENALTY_MISSING.worded(
    "Your hat matrix has no penalty. λ changes the leverages too."
)
PLAIN_FIT = common.PENALTY_MISSING.worded("Your predictions come from a fit with no penalty.")
SEPARATE_FIT = {
    mistake._replace(message=f"{mistake.message} {H_ONLY}"): mistake
    for mistake in (BIAS_PENALIZED, NO_ONES)
}
BY_M = Mistake(
    "penalty-scale",
    "You divide λ by m. In the normal equation, m has cancelled.",
    "8#adding-the-penalty",
)
TIMES_M = Mistake(
    "penalty-scale", "You multiply λ by m. The normal equation has λ alone.", "8#adding-the-penalty"
)
RESCALED = Mistake("features-rescaled", "You standardize X. Here, use the features as they are.")
ROW_SUMS = Mistake("not-diagonal", "You add up each row of H. A leverage is on the diagonal.")
MEAN_H = Mistake("mean-leverage", "You use the mean leverage for every row. Each has its own.")
OUTSIDE = Mistake("square-misplaced", "You square the error but not 1 − h. Square the quotient.")
BRACKETS = kinds.BRACKETS.worded("Python reads `error / 1 - h` as `(error / 1) - h`. Add brackets.")


STAR = kinds.STAR_FOR_MATMUL.worded(
    "`H * y` only multiplies. Each prediction is a sum, which `@` makes.",
    "7#the-whole-data-set-at-once",
)
WHOLE_H = Mistake("not-diagonal", "You divide by 1 − H, the whole matrix. Use its diagonal.")
COLUMN_Y, COLUMN_F, COLUMN_H = (
    prediction.BROADCAST._replace(message=f"{prediction.BROADCAST.message} (Look at {name}.)")
    for name in ("y", "the predictions", "the leverages")
)


def single_tests(rng: Rng) -> Iterator[Case]:
    for m, n, lambda_, when in (
        (7, 3, 1.37, ""),
        (6, 2, 0.0, ""),
        (4, 5, 2.57, "there are more features than examples"),
    ):
        yield Case(standardizing.table(rng, m, n), inputs.numbers(rng, m) + 3, lambda_, when=when)
    yield Case(standardizing.table(rng, 25, 2), inputs.numbers(rng, 25) + 3, 3.17, loop_limit=15)


def hat(slip: Slips, X: Array, lambda_: float) -> Array:
    m, n = X.shape
    A = slip.pick(np.column_stack([np.ones(m), X]), {NO_ONES: X, CENTRED: X - X.mean(axis=0)})
    eye = np.eye(A.shape[1])
    wrong = {BIAS_PENALIZED: eye, FIRST_WEIGHT: eye * (np.arange(len(eye)) != 1)}
    L = slip.pick(eye * (np.arange(len(eye)) >= len(eye) - n), {**wrong, EVERY_ENTRY: 1 + 0 * eye})
    return A @ np.linalg.solve(A.T @ A + lambda_ * L, A.T)


def flawed_shortcut(slip: Slips, X: Array, y: Array, lambda_: float) -> tuple[Array, float]:
    m = len(y)
    X = (X - X.mean(axis=0)) / X.std(axis=0) if slip(RESCALED) else X
    lambda_ *= slip.pick(1.0, {held_out.NO_PENALTY: 0, BY_M: 1 / m, TIMES_M: m})
    if fault := slip.pick(None, {**SEPARATE_FIT, PLAIN_H: PLAIN_H, PLAIN_FIT: PLAIN_FIT}):
        H = hat(Slips([fault]), X, 0.0 if fault is PLAIN_H else lambda_)
        f = hat(Slips(), X, 0.0 if fault is PLAIN_FIT else lambda_) @ y
    else:
        H = hat(slip, X, lambda_)
        f = H @ y + (y.mean() if CENTRED in slip.active else 0)
    h = H.sum(axis=1) if slip(ROW_SUMS) else H.diagonal()
    tables: dict[Mistake, Callable[[], Array]] = {
        STAR: lambda: (H * y - y) / (1 - h),
        WHOLE_H: lambda: (f - y) / (1 - H),
        COLUMN_Y: lambda: (f - y[:, None]) / (1 - h),
        COLUMN_F: lambda: (f[:, None] - y) / (1 - h),
        COLUMN_H: lambda: (f - y) / (1 - h[:, None]),
    }
    if table := slip.pick(None, tables):
        return h, np.mean(table() ** 2)
    divisors = {UNCORRECTED: 1 + 0 * h, TIMES: 1 / (1 - h), BY_H: h, PLUS_H: 1 + h}
    divisors |= {OUTSIDE: np.sqrt(1 - h), MEAN_H: 1 - h.mean(), BRACKETS: (f - y) / (f - y - h)}
    divisor = slip.pick(1 - h, divisors)
    return h, held_out.mse(slip, f / divisor, y / divisor)


@assignment.function(
    title="Leave-one-out from one fit",
    points=3,
    section="9#leave-one-out-in-closed-form",
    text=r"""
    When every row is a different mix, you can hold out each row on its own.
    Section [[9#leave-one-out-in-closed-form]] did this
    for four points and λ = 0. Write it for any `X` and any $\lambda \ge 0$.

    Use the features as they are, with no standardizing. The model has a bias, which is not
    penalized. Return the leverage of every row, and the leave-one-out error. Use the closed form,
    with **no loop over the rows** (and so `np.sum`, not Python's `sum`).
    The matrix of the normal equation always has an inverse here, and every leverage is below 1.
    """,
    hints=(
        "Put a column of ones in front of X. Then build the hat matrix H. Which entry of the "
        "penalty matrix is 0?",
        "`H @ y` gives the predictions, and `np.diag(H)` the leverages.",
    ),
    inputs=single_tests,
    example=Case(np.array([[-1.0], [0.0], [1.0]]), np.array([1.0, 2.0, 6.0]), 4.0),
    flawed=flawed_shortcut,
    returns=("leverages", "error"),
    allow=FITTING,
)
def leave_one_out_error(X: Array, y: Array, lambda_: float) -> tuple[Array, float]:
    """Return (leverages, error): an array of shape (m,) and a number."""
    A = np.column_stack([np.ones(len(y)), X])
    L = np.diag([0] + [1] * X.shape[1])
    H = A @ np.linalg.solve(A.T @ A + lambda_ * L, A.T)
    leverages = np.diag(H)
    return leverages, np.mean(((H @ y - y) / (1 - leverages)) ** 2)
