"""Mistakes in the squared-error cost and in the L2 penalty."""

from collections.abc import Callable
from typing import Any

import numpy as np

from lecture_lib.checks import kinds
from lecture_lib.checks.authoring import Array, Mistake, Slips
from lecture_lib.questions.mistakes import common, prediction

BIAS_PENALIZED = common.BIAS_PENALIZED.worded(
    "Your value is larger by a term in λb². Is b in your penalty? Only the weights belong there.",
    "3#why-b-is-left-out",
)
FIRST_WEIGHT = common.FIRST_WEIGHT_SKIPPED.worded(
    "Your penalty skips the first weight, as if `w[0]` were the bias θ₀. "
    "Here the bias is separate, so every entry of w is penalized.",
    "3#why-b-is-left-out",
)
LAST_WEIGHT = Mistake(
    "last-weight-skipped",
    "Your penalty skips the last weight. `range(n)` already stops at n − 1.",
    "7#counting-from-1-and-from-0",
)
ONE_WEIGHT = Mistake(
    "penalty-overwritten",
    "Only the last weight is in your penalty. Does the loop use `=` where it needs `+=`, "
    "or is the penalty added after the loop?",
    "3#the-regularized-cost",
)
EARLY_RETURN = kinds.RETURN_IN_LOOP.worded(
    "Only the first weight is in your penalty. Either `return` is inside a loop over the weights, "
    "or you take one entry where you need them all.",
    "7#three-ways-to-write-a-prediction",
)
TO_M = Mistake(
    "penalty-summed-to-m",
    "Your penalty's sum stops at m, the number of examples. It runs over the n weights.",
    "3#the-regularized-cost",
)
NO_PENALTY = common.PENALTY_MISSING.worded(
    "The penalty is missing: your result is the one for λ = 0.",
    "3#the-regularized-cost",
)
NOT_SQUARED = Mistake(
    "penalty-not-squared",
    "The weights in your penalty are not squared, so a negative weight lowers the cost.",
    "3#the-regularized-cost",
)
DOUBLED = Mistake(
    "penalty-not-squared",
    "The weights in your penalty are doubled, not squared: use `**`.",
    "3#the-regularized-cost",
)
ABSOLUTE = common.PENALTY_ABSOLUTE.worded(
    "Your penalty adds the absolute values of the weights. The L2 penalty adds their squares.",
    "3#the-regularized-cost",
)
SUM_FIRST = Mistake(
    "penalty-square-of-sum",
    "Your penalty adds the weights and then squares. Square each weight first, then add.",
    "3#the-regularized-cost",
)
NORM = Mistake(
    "penalty-not-squared",
    "Your penalty uses the length ‖w‖, which is a square root. The length must be squared.",
    "3#the-regularized-cost",
)
PENALTY_NO_M = common.PENALTY_NO_M.worded(
    "Your penalty is m times too large: it is scaled by λ/2. Either it is not divided by m, "
    "or it is added inside the loop over examples, once for each.",
    "3#why-divide-by-2m",
)
PENALTY_NO_HALF = Mistake(
    "penalty-no-half",
    "Your penalty is twice too large: it is scaled by λ/m. Where is the ½?",
    "3#why-divide-by-2m",
)
PENALTY_BARE = Mistake(
    "penalty-no-2m",
    "Your penalty is scaled by λ alone. It must also be divided by 2m.",
    "3#why-divide-by-2m",
)
PENALTY_BY_N = Mistake(
    "penalty-m-n-swapped",
    "Your penalty is divided by n, the number of features, where m, the number of examples, "
    "is due. (`np.mean` over the weights divides by n.)",
    "3#why-divide-by-2m",
)
PENALTY_TIMES_M = Mistake(
    "penalty-brackets",
    "Your penalty is multiplied by m. Python reads `/ 2 * m` as `(… / 2) * m`: add brackets.",
    "3#why-divide-by-2m",
)
PENALTY_TWICE = Mistake(
    "penalty-divided-twice",
    "Your penalty is divided by m twice. Is it inside a bracket that is divided again?",
    "3#why-divide-by-2m",
)
PENALTY_TWICE_2M = PENALTY_TWICE._replace(message=PENALTY_TWICE.message.replace("by m", "by 2m"))
NO_LAMBDA = Mistake(
    "lambda-missing", "Your penalty is not multiplied by λ.", "3#the-regularized-cost"
)
LAMBDA_SQUARED = Mistake(
    "lambda-squared", "λ is squared in your penalty. It should not be.", "3#the-regularized-cost"
)
PENALTY_SIGN = Mistake(
    "penalty-sign",
    "Your penalty is subtracted, which rewards large weights. Add it.",
    "3#the-regularized-cost",
)

ERROR_NOT_SQUARED = common.ERROR_NOT_SQUARED.worded(
    "Your errors are not squared, so opposite errors cancel.",
    "0#the-squared-error-cost",
)
ERROR_DOUBLED = common.ERROR_NOT_SQUARED.worded(
    "Your errors are doubled, not squared: use `**`.",
    "0#the-squared-error-cost",
)
ERROR_ABSOLUTE = common.ERROR_ABSOLUTE.worded(
    "You add the absolute values of the errors. Add their squares.",
    "0#the-squared-error-cost",
)
ERROR_SUM_FIRST = common.ERROR_SQUARE_OF_SUM.worded(
    "You add the errors and then square. Square each one first.",
    "0#the-squared-error-cost",
)
ERROR_NORM = common.ERROR_NOT_SQUARED.worded(
    "You use the length of the error vector. It must be squared.",
    "0#the-squared-error-cost",
)
NO_HALF = common.NO_HALF.worded(
    "Your error term is twice too large. Is the ½ missing?", "3#why-divide-by-2m"
)
NO_M = common.NO_M.worded(
    "Your error term is m times too large. Is the 1/m missing?", "3#why-divide-by-2m"
)
NO_2M = common.NO_2M.worded(
    "Your error term is a plain sum. It is not divided by 2m.", "3#why-divide-by-2m"
)
BY_N = common.M_N_SWAPPED.worded(
    "Your error term is divided by n, the number of features, where m, the number of examples, "
    "is due. Are m and n swapped? `X.shape` is (m, n).",
    "6#from-one-feature-to-many",
)
BY_SIZE = Mistake(
    "m-is-size",
    "Your m counts every entry of X. It should count only the rows.",
    "6#from-one-feature-to-many",
)
TIMES_M = kinds.BRACKETS.worded(
    "Your error term is multiplied by m. Python reads `/ 2 * m` as `(… / 2) * m`: add brackets.",
    "3#why-divide-by-2m",
)
M_TWICE = common.DIVIDED_TWICE.worded(
    "Your error term is divided by m twice. `np.mean` already divides by m.",
    "3#why-divide-by-2m",
)

_WEIGHTS = {FIRST_WEIGHT: slice(1, None), LAST_WEIGHT: slice(-1), ONE_WEIGHT: slice(-1, None)}
_WEIGHTS[EARLY_RETURN] = slice(1)
_TOTALS: tuple[Callable[[Array], Any], ...] = (
    lambda v: v.sum(),
    lambda v: 2 * v.sum(),
    lambda v: np.abs(v).sum(),
    lambda v: v.sum() ** 2,
    np.linalg.norm,
)
_OF_WEIGHTS = dict(zip((NOT_SQUARED, DOUBLED, ABSOLUTE, SUM_FIRST, NORM), _TOTALS, strict=True))
_ERRORS = (ERROR_NOT_SQUARED, ERROR_DOUBLED, ERROR_ABSOLUTE, ERROR_SUM_FIRST, ERROR_NORM)
_OF_ERRORS = dict(zip(_ERRORS, _TOTALS, strict=True))


def summed_weights(slip: Slips, w: Array, m: int) -> Array:
    """The weights that the penalty's sum reaches. Only inputs with n > m expose the mistake."""
    return w[:m] if slip(TO_M) else w


def penalty(slip: Slips, w: Array, b: float, lambda_: float, m: int) -> float:
    """(λ/2m) Σ wⱼ²."""
    if slip(NO_PENALTY):
        return 0.0
    divisors = {PENALTY_NO_M: 2, PENALTY_NO_HALF: m, PENALTY_BARE: 1, PENALTY_BY_N: 2 * len(w)}
    divisors |= {PENALTY_TWICE: 2 * m * m, PENALTY_TWICE_2M: 4 * m * m, PENALTY_SIGN: -2 * m}
    divisor = slip.pick(2.0 * m, {**divisors, PENALTY_TIMES_M: 2 / m})
    lambda_ = slip.pick(lambda_, {NO_LAMBDA: 1, LAMBDA_SQUARED: lambda_**2})
    w = w[slip.pick(slice(None), _WEIGHTS)]
    w = np.append(w, b) if slip(BIAS_PENALIZED) else w
    return lambda_ * slip.pick(_sum_of_squares, _OF_WEIGHTS)(w) / divisor


def squared_error(slip: Slips, X: Array, y: Array, w: Array, b: float) -> float:
    """(1/2m) Σ (f − y)²."""
    m, n = X.shape
    f = prediction.score(slip, X, w, b)
    f = f[:, None] if slip(prediction.BROADCAST) else f
    error = (f + y if slip(prediction.PLUS_Y) else f - y)[prediction.rows(slip, n)].ravel()
    divisors = {NO_HALF: m, NO_M: 2, NO_2M: 1, BY_N: 2 * n, BY_SIZE: 2 * m * n, M_TWICE: 2 * m * m}
    total = slip.pick(_sum_of_squares, _OF_ERRORS)(error)
    return total / slip.pick(2.0 * m, {**divisors, TIMES_M: 2 / m})


def linear_cost(slip: Slips, X: Array, y: Array, w: Array, b: float, lambda_: float) -> float:
    """The regularized squared-error cost."""
    weights = summed_weights(slip, w, len(y))
    return squared_error(slip, X, y, w, b) + penalty(slip, weights, b, lambda_, len(y))


def _sum_of_squares(values: Array) -> Any:
    return values @ values
