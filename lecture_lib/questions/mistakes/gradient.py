"""Mistakes in a gradient and in a step. Linear and logistic regression share them."""

from collections.abc import Callable
from typing import Any

import numpy as np

from lecture_lib.checks.authoring import Array, Mistake, Slips
from lecture_lib.questions.mistakes import common, cost, prediction

Pair = tuple[Array, float]
Model = Callable[[Slips, Array, Array, float], Array]

BIAS_PENALIZED = common.BIAS_PENALIZED.worded(
    "Your gradient for b has a penalty term, so b is shrunk too. Only the weights are penalized.",
    "3#why-b-is-left-out",
)
WEIGHTS_IN_BIAS = common.BIAS_PENALIZED.worded(
    "Your gradient for b has a penalty term made of the weights. The penalty does not depend "
    "on b, so it adds nothing there.",
    "3#why-b-is-left-out",
)
NO_FEATURE = Mistake(
    "feature-missing",
    "In the gradient for weight j, each error must be multiplied by feature j of its own "
    "example. Yours is not.",
    "4#the-gradient-line-by-line",
)
ALL_FEATURES = Mistake(
    "feature-index",
    "Every weight gets the same sum over all the features. The sum for weight j uses only "
    "column j of X: is the subscript j lost, or an `axis`?",
    "4#the-gradient-line-by-line",
)
WHOLE_MEAN = ALL_FEATURES._replace(message=ALL_FEATURES.message.replace("same sum", "same mean"))
ERROR_SQUARED = Mistake(
    "error-squared",
    "Your errors are squared. The derivative removes the square.",
    "4#the-gradient-line-by-line",
)
NEGATED = common.WRONG_SIGN.worded(
    "Your whole gradient has the opposite sign. The minus sign belongs to the update, "
    "not to the gradient.",
    "4#the-gradient-line-by-line",
)
NO_M = common.NO_M.worded(
    "Your sums over the examples are not divided by m. Is the 1/m missing?",
    "4#the-gradient-line-by-line",
)
W_NO_M = common.NO_M.worded(
    "Your sum for the weights is not divided by m.", "4#the-gradient-line-by-line"
)
B_NO_M = common.NO_M.worded("Your sum for b is not divided by m.", "4#the-gradient-line-by-line")
B_EACH_FEATURE = common.BIAS_REPEATED.worded(
    "Your sum for b is n times too large. Is it inside the loop over the features?",
    "4#the-gradient-line-by-line",
)
HALF_KEPT = common.HALF_KEPT.worded(
    "Your sums are divided by 2m. The gradient has no ½: divide by m.",
    "4#the-gradient-line-by-line",
)
TWO_KEPT = Mistake(
    "two-kept",
    "Your sums have an extra factor of 2. It cancels against the ½ of the cost.",
    "4#the-gradient-line-by-line",
)
PENALTY_NO_M = common.PENALTY_NO_M.worded(
    "Your penalty term is m times too large: it is scaled by λ alone. Either it is not divided "
    "by m, or it is added inside the loop over examples, once for each.",
    "4#the-gradient-line-by-line",
)
PENALTY_HALF = Mistake(
    "penalty-half-kept",
    "Your penalty term is half its size: it is scaled by λ/2m. The derivative of w² brings a "
    "factor of 2, which cancels the ½.",
    "4#the-gradient-line-by-line",
)
PENALTY_TWO = Mistake(
    "penalty-two-kept",
    "Your penalty term is twice its size. Either it is applied twice, or you keep the 2 from the "
    "derivative, which cancels the ½ of the cost.",
    "4#the-gradient-line-by-line",
)
PENALTY_HALF_NO_M = common.PENALTY_NO_M.worded(
    "Your penalty term is scaled by λ/2. It needs the 1/m, and no ½.",
    "4#the-gradient-line-by-line",
)
PENALTY_SQUARED = Mistake(
    "penalty-not-differentiated",
    "Your penalty term still has the squares of the weights. Take its derivative.",
    "4#the-gradient-line-by-line",
)
PENALTY_COPIED = Mistake(
    "penalty-not-differentiated",
    "Your penalty term is the sum of squared weights, as in the cost. Take its derivative.",
    "4#the-gradient-line-by-line",
)
PENALTY_SUMMED = common.PENALTY_SUMMED.worded(
    "Your penalty term adds up all the weights. The derivative for weight j keeps only weight j.",
    "4#the-gradient-line-by-line",
)
PENALTY_SIGNS = common.PENALTY_ABSOLUTE.worded(
    "Your penalty term uses only the signs of the weights, as L1 does.",
    "4#the-gradient-line-by-line",
)
PENALTY_ABSOLUTE = common.PENALTY_ABSOLUTE.worded(
    "Your penalty term uses |w|, so negative weights grow. Keep the sign.",
    "4#the-gradient-line-by-line",
)
PENALTY_CONSTANT = Mistake(
    "penalty-without-weight",
    "Your penalty term is not multiplied by the weight.",
    "4#the-gradient-line-by-line",
)
UPHILL = common.WRONG_SIGN.worded(
    "Your step adds the gradient, which goes uphill. Subtract it.",
    "0#gradient-descent",
)
NO_ALPHA = common.ALPHA_MISSING.worded(
    "Your step is not multiplied by the learning rate α.", "0#gradient-descent"
)
B_FIXED = common.BIAS_NOT_UPDATED.worded(
    "Your b never changes. It takes a step too.", "4#the-simultaneous-update"
)
IN_TURN = common.NOT_SIMULTANEOUS.worded(
    "The parameters are updated one after another, so later ones see values that have already "
    "changed. Compute the whole gradient from the old w and b, and only then update.",
    "4#the-simultaneous-update",
)
W_THEN_B = IN_TURN._replace(message=f"The step for b uses the new w. {IN_TURN.message}")
B_THEN_W = IN_TURN._replace(message=f"The step for w uses the new b. {IN_TURN.message}")
EACH_WEIGHT = IN_TURN._replace(
    message=f"Each weight's step uses the new weights before it. {IN_TURN.message}"
)

_TERMS: dict[Mistake, Callable[[Array], Any]] = {
    PENALTY_SQUARED: np.square,
    PENALTY_COPIED: lambda w: w @ w,
    PENALTY_SUMMED: np.sum,
    PENALTY_SIGNS: np.sign,
    PENALTY_ABSOLUTE: np.abs,
    PENALTY_CONSTANT: np.ones_like,
    cost.FIRST_WEIGHT: lambda w: np.append(0, w[1:]),
    cost.LAST_WEIGHT: lambda w: np.append(w[:-1], 0),
    cost.EARLY_RETURN: lambda w: np.append(w[0], 0 * w[1:]),
    cost.ONE_WEIGHT: lambda w: np.append(0 * w[:-1], w[-1]),
}
_COLUMNS: dict[Mistake, Callable[[Array], Array]] = {
    NO_FEATURE: np.ones_like,
    ALL_FEATURES: lambda X: X.sum(axis=1, keepdims=True) + 0 * X,
    WHOLE_MEAN: lambda X: X.mean(axis=1, keepdims=True) + 0 * X,
}


def data_term(slip: Slips, X: Array, y: Array, f: Array) -> Pair:
    """(1/m) Σ (f − y) x and (1/m) Σ (f − y)."""
    m, n = X.shape
    rows = prediction.rows(slip, n)
    X, error = X[rows], prediction.error(slip, f, y)[rows]
    error = error**2 if slip(ERROR_SQUARED) else error
    if columns := slip.pick(None, _COLUMNS):
        X = columns(X)
    both = {NO_M: 1, HALF_KEPT: 2 * m, TWO_KEPT: m / 2, cost.BY_N: n, cost.M_TWICE: m * m}
    wrong = {mistake: (divisor, divisor) for mistake, divisor in both.items()}
    wrong |= {W_NO_M: (1, m), B_NO_M: (m, 1), B_EACH_FEATURE: (m, m / n)}
    for_w, for_b = slip.pick((m * 1.0, m * 1.0), wrong)
    return error @ X / for_w, error.sum() / for_b


def penalty_term(slip: Slips, w: Array, b: float, lambda_: Any, m: float) -> Pair:
    """(λ/m) w and 0. λ may hold one value for each weight."""
    if slip(cost.NO_PENALTY):
        return 0 * w, 0.0
    divisors = {PENALTY_NO_M: 1, PENALTY_HALF: 2 * m, PENALTY_TWO: m / 2, PENALTY_HALF_NO_M: 2}
    divisors |= {cost.PENALTY_BY_N: len(w), cost.PENALTY_TWICE: m * m, cost.PENALTY_SIGN: -m}
    scale = (1 if slip(cost.NO_LAMBDA) else lambda_) / slip.pick(m * 1.0, divisors)
    for_b = slip.pick(0.0, {BIAS_PENALIZED: b, WEIGHTS_IN_BIAS: w.sum()})
    return scale * slip.pick(np.asarray, _TERMS)(w), for_b and for_b * np.mean(scale)


def gradient(
    slip: Slips,
    X: Array,
    y: Array,
    w: Array,
    b: float,
    lambda_: Any,
    model: Model = prediction.score,
) -> Pair:
    """The regularized gradient, where `model` gives the predictions."""
    dj_dw, dj_db = data_term(slip, X, y, model(slip, X, w, b))
    for_w, for_b = penalty_term(slip, w, b, lambda_, len(y))
    sign = -1 if slip(NEGATED) else 1
    return sign * (dj_dw + for_w), sign * (dj_db + for_b)


def step(
    slip: Slips, slope: Callable[[Array, float], Pair], w: Array, b: float, alpha: float
) -> Pair:
    """One simultaneous update, where `slope(w, b)` is the gradient."""
    rate = slip.pick(alpha, {UPHILL: -alpha, NO_ALPHA: 1})
    orders = {W_THEN_B: "wb", B_THEN_W: "bw", IN_TURN: "each", EACH_WEIGHT: "each w", B_FIXED: "w"}
    order = slip.pick("together", orders)
    dj_dw, dj_db = slope(w, b)
    if order == "bw":
        dj_dw = slope(w, b - rate * dj_db)[0]
    new = w - rate * dj_dw
    if order.startswith("each"):
        for j in range(1, len(w)):
            new[j] = w[j] - rate * slope(np.append(new[:j], w[j:]), b)[0][j]
    if order in ("wb", "each"):
        dj_db = slope(new, b)[1]
    return new, b if order == "w" else b - rate * dj_db
