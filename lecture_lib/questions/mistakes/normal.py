"""Mistakes in the normal equation."""

import numpy as np

from lecture_lib.checks.authoring import Array, Mistake, Slips
from lecture_lib.questions.mistakes import common, cost

LAMBDA_I = common.BIAS_PENALIZED.worded(
    "Your penalty matrix is λI, which also covers the column of ones, so the bias is penalized. "
    "The entry for the bias must be 0.",
    "8#adding-the-penalty",
)
ZERO_MISPLACED = Mistake(
    "zero-misplaced",
    "The 0 in your penalty matrix is not at the column of ones, so the bias is penalized and one "
    "weight is not.",
    "8#adding-the-penalty",
)
ZERO_AT_FIRST = ZERO_MISPLACED._replace(
    message=f"The first weight is spared. {ZERO_MISPLACED.message}"
)
EVERY_ENTRY = Mistake(
    "penalty-not-diagonal",
    "Your λ is added to every entry of the matrix. It belongs only on the diagonal.",
    "8#adding-the-penalty",
)
ALL_ONES = Mistake(
    "penalty-not-diagonal",
    "Your penalty matrix is full of ones. It should be 0 away from the diagonal.",
    "8#adding-the-penalty",
)
AS_ROW = Mistake(
    "penalty-not-diagonal",
    "Your penalty is a vector, which broadcasting adds to every row. Make it a diagonal matrix.",
    "8#adding-the-penalty",
)
TIMES_M = Mistake(
    "lambda-times-m",
    "Your penalty is m times too strong. The 1/m of the two terms cancels, so no m is left.",
    "8#adding-the-penalty",
)
OVER_M = Mistake(
    "lambda-over-m",
    "Your λ is divided by m. The 1/m of the two terms cancels, so no m is left.",
    "8#adding-the-penalty",
)
OVER_2M = OVER_M._replace(message="Your λ is divided by 2m. That factor cancels in the derivation.")
DOUBLE = Mistake(
    "lambda-doubled", "Your λ is doubled. The factors of 2 cancel.", "8#adding-the-penalty"
)
HALVED = Mistake(
    "lambda-halved", "Your λ is halved. The factors of 2 cancel.", "8#adding-the-penalty"
)
NO_ONES = common.ONES_MISSING.worded(
    "Your weights are those of a model with no bias. Is the column of ones missing?",
    "8#the-column-of-ones-and",
)
MEAN_BIAS = common.ONES_MISSING.worded(
    "Your weights are fitted with no column of ones, and b is then set to the mean of y. "
    "b and w must be found together.",
    "8#the-column-of-ones-and",
)
LATE_BIAS = MEAN_BIAS._replace(message=MEAN_BIAS.message.replace("of y", "error"))
CENTRED_BIAS = Mistake(
    "bias-not-restored",
    "Your b is the mean of y, which is right only for centred features. Undo the centring.",
    "8#the-column-of-ones-and",
)
B_FROM_END = common.THETA_SPLIT.worded(
    "You take b from the wrong end of θ. It is where your column of ones is.",
    "8#the-column-of-ones-and",
)
B_FROM_START = B_FROM_END._replace(message=f"Your ones are the last column. {B_FROM_END.message}")
NOT_SOLVED = common.NOT_SOLVED.worded(
    "You multiply by the matrix. The system must be solved: `np.linalg.solve`.",
    "8#deriving-the-normal-equation",
)
RECIPROCAL = common.NOT_SOLVED.worded(
    "You take 1/entry for each entry of the matrix, which is not its inverse. Solve the system.",
    "8#deriving-the-normal-equation",
)
OUTSIDE = Mistake(
    "penalty-outside-inverse",
    "You add the penalty after inverting. It is part of the matrix of the system.",
    "8#adding-the-penalty",
)
INVERSE = Mistake(
    "explicit-inverse",
    "Your code forms an inverse, which is slower and can lose digits. Solve the system directly.",
    "8#why-not-the-inverse",
)


def with_ones(X: Array) -> Array:
    """A = [1, X]."""
    return np.concatenate([np.ones((len(X), 1)), X], axis=1)


def strength(slip: Slips, lambda_: float, m: int) -> float:
    """λ."""
    factors = {cost.NO_PENALTY: 0, TIMES_M: m, OVER_M: 1 / m, OVER_2M: 0.5 / m}
    factor = slip.pick(1.0, {**factors, DOUBLE: 2, HALVED: 0.5, cost.PENALTY_SIGN: -1})
    return factor * slip.pick(lambda_, {cost.NO_LAMBDA: 1, cost.LAMBDA_SQUARED: lambda_**2})


def penalty_matrix(slip: Slips, size: int) -> Array:
    """diag(0, 1, …, 1)."""
    spared = {LAMBDA_I: [], ZERO_MISPLACED: [-1], ZERO_AT_FIRST: [1], cost.FIRST_WEIGHT: [0, 1]}
    diagonal = np.ones(size)
    diagonal[slip.pick([0], spared)] = 0
    spread = {EVERY_ENTRY: np.ones((size, size)), AS_ROW: diagonal + np.zeros((size, size))}
    if slip(ALL_ONES):
        return 1 - np.diag(1 - diagonal)
    return slip.pick(np.diag(diagonal), spread)


def solve(slip: Slips, gram: Array, penalty: Array, right: Array) -> Array:
    """θ, from (gram + penalty) θ = right."""
    if slip(NOT_SOLVED):
        return (gram + penalty) @ right
    if slip(RECIPROCAL):
        return (1 / (gram + penalty)) @ right
    if slip(OUTSIDE):
        return np.linalg.solve(gram, right) + penalty @ right
    return np.linalg.solve(gram + penalty, right)


def split(slip: Slips, theta: Array) -> tuple[Array, float]:
    """(w, b)."""
    if slip(B_FROM_END):
        return theta[:-1], theta[-1]
    if slip(B_FROM_START):
        return np.append(theta[2:], theta[0]), theta[1]
    return theta[1:], theta[0]


def theta(slip: Slips, A: Array, y: Array, lambda_: float) -> Array:
    """The regularized solution, where A has its column of ones."""
    penalty = strength(slip, lambda_, len(y)) * penalty_matrix(slip, A.shape[1])
    return solve(slip, A.T @ A, penalty, A.T @ y)


def normal_equation(slip: Slips, X: Array, y: Array, lambda_: float) -> tuple[Array, float]:
    """The regularized solution (w, b)."""
    if how := slip.pick("", {NO_ONES: "zero", MEAN_BIAS: "mean", LATE_BIAS: "error"}):
        penalty = strength(slip, lambda_, len(y)) * np.eye(X.shape[1])
        w = np.linalg.solve(X.T @ X + penalty, X.T @ y)
        return w, {"zero": 0.0, "mean": y.mean(), "error": np.mean(y - X @ w)}[how]
    w, b = split(slip, theta(slip, with_ones(X), y, lambda_))
    return w, y.mean() if slip(CENTRED_BIAS) else b
