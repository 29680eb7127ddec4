"""Mistakes that change a whole formula. They are tried only alone, which keeps a check quick."""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

from lecture_lib.checks import kinds
from lecture_lib.checks.authoring import Array, Mistake, Slips
from lecture_lib.questions.mistakes import common, cost, gradient, normal

Variants = Callable[..., Mapping[Mistake, Callable[[], Any]]]


def also(flawed: Callable[..., Any], variants: Variants) -> Callable[..., Any]:
    """`flawed`, and the wrong results that `variants(*arguments)` can give."""

    def extended(slip: Slips, *arguments: Any) -> Any:
        results = variants(*arguments) if len(slip.active) <= 1 else {}
        if slip.active and slip.active[0] in results:
            return results[slip.active[0]]()
        try:
            return flawed(slip, *arguments)
        finally:  # Offered last, so that a common mistake wins where both would fit.
            slip.offered.extend(() if slip.active else results)

    return extended


NOT_RESET = common.SUM_NOT_RESET.worded(
    "Each of your predictions starts from the one before it. Start afresh for every example.",
    "7#three-ways-to-write-a-prediction",
)
LAST_FEATURE = Mistake(
    "prediction-overwritten",
    "Only the last feature is in your prediction. Does the loop use `=` where it needs `+=`?",
    "6#the-dot-product",
)
ONLY_Y_SQUARED = kinds.BRACKETS.worded(
    "You square y but not the error. `**` acts before `-`: add brackets.",
    "0#the-squared-error-cost",
)
SQUARED_APART = common.DIFFERENCE_OF_SQUARES.worded(
    "You square f and y, and then subtract. Subtract first.",
    "0#the-squared-error-cost",
)
ONLY_PENALTY = Mistake(
    "error-term-missing",
    "Your result is only the penalty. The error term is missing, or is 0.",
    "3#the-regularized-cost",
)
MULTIPLIED = Mistake(
    "terms-multiplied", "You multiply the two terms of J. Add them.", "3#the-regularized-cost"
)
ALL_SCALED = kinds.BRACKETS.worded(
    "Your λ multiplies the error term too. Check the brackets.", "3#the-regularized-cost"
)
ONE_FEATURE = Mistake(
    "error-per-feature",
    "You compare each term wⱼxⱼ + b with y on its own. A prediction first adds all the terms.",
    "0#the-squared-error-cost",
)
MISALIGNED = Mistake(
    "theta-order",
    "Your column of ones does not meet b. The ones and b must be at the same end.",
    "8#the-column-of-ones-and",
)
DIVIDED_IN_LOOP = Mistake(
    "divided-in-loop",
    "You divide the running sum inside the loop, so early examples are divided many times. "
    "Divide once, after the loop.",
    "7#three-ways-to-write-a-prediction",
)


def linear_cost(X: Array, y: Array, w: Array, b: float, lambda_: float) -> dict[Mistake, Any]:
    """Variants of the regularized squared-error cost."""
    twice_m, f = 2 * len(y), X @ w + b
    penalty = lambda_ * (w @ w) / twice_m

    def J(losses: Array) -> Any:
        return losses.sum() / twice_m + penalty

    return {
        NOT_RESET: lambda: J((f.cumsum() - y) ** 2),
        LAST_FEATURE: lambda: J((X[:, -1] * w[-1] + b - y) ** 2),
        ONLY_Y_SQUARED: lambda: J(f - y**2),
        SQUARED_APART: lambda: J(f**2 - y**2),
        ONLY_PENALTY: lambda: penalty,
        MULTIPLIED: lambda: (f - y) @ (f - y) / twice_m * penalty,
        ALL_SCALED: lambda: J(lambda_ * (f - y) ** 2),
        ONE_FEATURE: lambda: J((X * w + b - y[:, None]) ** 2),
        MISALIGNED: lambda: J((normal.with_ones(X) @ np.append(w, b) - y) ** 2),
        DIVIDED_IN_LOOP: lambda: _redivided(twice_m, len(y)) @ (f - y) ** 2 + penalty,
    }


OVERWRITTEN = Mistake(
    "error-term-missing",
    "Your `dj_dw` holds only the penalty term. Does `=` replace the sums, where `+=` is due?",
    "4#the-gradient-line-by-line",
)
TIMES_WEIGHT = Mistake(
    "weight-for-feature",
    "You multiply each error by the weight. Its factor is the feature.",
    "4#the-gradient-line-by-line",
)
NO_TARGET = Mistake(
    "target-missing",
    "You multiply the features by the predictions. Use the errors.",
    "4#the-gradient-line-by-line",
)
STEPPED = Mistake(
    "step-for-gradient",
    "You return the parameters after a step. Return only the slopes.",
    "4#the-gradient-line-by-line",
)
B_FROM_W = Mistake(
    "bias-from-weights",
    "Your `dj_db` averages `dj_dw`. It has its own formula.",
    "4#the-gradient-line-by-line",
)
ABSOLUTE = common.ERROR_ABSOLUTE.worded(
    "You drop the signs of the errors. A slope needs them.",
    "4#the-gradient-line-by-line",
)
TRUNCATED = kinds.INTEGER_ARRAY.worded(
    "Your sums are cut to whole numbers, as in an array of integers. Start from `np.zeros(n)`.",
    "0#the-numpy-you-need",
)


def linear_gradient(X: Array, y: Array, w: Array, b: float, lambda_: float) -> dict[Mistake, Any]:
    """Variants of its gradient."""
    m, error = len(y), X @ w + b - y
    penalty = lambda_ / m * w
    dj_dw, dj_db = error @ X / m + penalty, error.sum() / m

    def slopes(shares: Array) -> gradient.Pair:
        return shares @ X + penalty, shares.sum()

    def truncated() -> gradient.Pair:
        total = 0 * w
        for row in X * error[:, None]:
            total = np.trunc(total + row)
        return total / m + penalty, dj_db

    return {
        OVERWRITTEN: lambda: (penalty, dj_db),
        TIMES_WEIGHT: lambda: (dj_db * w + penalty, dj_db),
        NO_TARGET: lambda: (dj_dw + y @ X / m, dj_db),
        ONE_FEATURE: lambda: (np.mean((X * w + b - y[:, None]) * X, axis=0) + penalty, dj_db),
        STEPPED: lambda: (w - dj_dw, b - dj_db),
        B_FROM_W: lambda: (dj_dw, dj_dw.mean()),
        ABSOLUTE: lambda: slopes(abs(error) / m),
        TRUNCATED: truncated,
        DIVIDED_IN_LOOP: lambda: slopes(_redivided(m, m) * error),
        normal.B_FROM_END: lambda: (np.append(dj_db, dj_dw[:-1]), dj_dw[-1]),
    }


ALL_ZEROS = Mistake(
    "labels-ignored",
    "Every example gets the loss for y = 0. For y = 1, the sign of z is the other way round.",
    "5#avoiding-the-logarithm-of-zero",
)
LABELS_AS_SIGNS = Mistake(
    "labels-as-signs",
    "Your formula is for the labels −1 and 1. Here they are 0 and 1.",
    "5#the-regularized-logistic-cost",
)
BARE_COMPLEMENT = kinds.BRACKETS.worded(
    "Your factor 1 − y has lost its brackets.", "5#the-regularized-logistic-cost"
)


def logistic_cost(X: Array, y: Array, w: Array, b: float, lambda_: float) -> dict[Mistake, Any]:
    """Variants of the regularized logistic cost."""
    z, penalty = X @ w + b, cost.penalty(Slips(), w, b, lambda_, len(y))
    return {
        ALL_ZEROS: lambda: np.logaddexp(0, z).mean() + penalty,
        LABELS_AS_SIGNS: lambda: np.logaddexp(0, -y * z).mean() + penalty,
        BARE_COMPLEMENT: lambda: np.mean(1 - y * z) + penalty,
        ONLY_PENALTY: lambda: penalty,
    }


ONLY_BIAS = Mistake(
    "penalty-reversed",
    "Your penalty matrix penalizes only b. It is the other way round.",
    "8#adding-the-penalty",
)
WHOLE_MATRIX = kinds.BRACKETS.worded(
    "Your λ multiplies AᵀA as well. Check the brackets.", "8#adding-the-penalty"
)
B_IN_W = common.THETA_SPLIT.worded(
    "Your w is the whole of θ. It must leave out b.", "8#the-column-of-ones-and"
)
NO_ONES = common.ONES_MISSING.worded(
    "Your system has no column of ones, so its first unknown is not b.",
    "8#the-column-of-ones-and",
)
DIVIDED = common.NOT_SOLVED.worded(
    "`/` divides entry by entry. It does not solve a system of equations.",
    "8#deriving-the-normal-equation",
)


def normal_equation(X: Array, y: Array, lambda_: float) -> dict[Mistake, Any]:
    """Variants of the regularized solution (w, b)."""
    A, exact = normal.with_ones(X), Slips()
    gram, right, D = A.T @ A, y @ A, normal.penalty_matrix(exact, A.shape[1])

    def solved(matrix: Array) -> gradient.Pair:
        return normal.split(exact, np.linalg.solve(matrix, right))

    return {
        ONLY_BIAS: lambda: solved(gram + lambda_ * (np.eye(len(D)) - D)),
        WHOLE_MATRIX: lambda: solved(lambda_ * (gram + D)),
        B_IN_W: lambda: (theta := normal.theta(exact, A, y, lambda_), theta[0]),
        NO_ONES: lambda: normal.split(exact, normal.theta(exact, X, y, lambda_)),
        DIVIDED: lambda: normal.split(exact, right / (gram + lambda_ * D)),
    }


def _redivided(divisor: float, m: int) -> Array:
    """The share of each example in a running sum that is divided on every pass."""
    return float(divisor) ** np.arange(-m, 0)
