"""Mistakes in fitting on some rows and measuring the error on others."""

from collections.abc import Callable
from typing import Any

import numpy as np

from lecture_lib.checks.authoring import Array, Mistake, Slips
from lecture_lib.questions.mistakes import common, prediction

NO_BIAS = prediction.NO_BIAS._replace(section="1#polynomial-features")
BIAS_SUBTRACTED = prediction.BIAS_SUBTRACTED._replace(section="1#polynomial-features")
NO_AXIS = prediction.NO_AXIS._replace(section="0#the-numpy-you-need")
BROADCAST = prediction.BROADCAST._replace(section="0#the-numpy-you-need")
PLUS_Y = prediction.PLUS_Y._replace(section="1#judging-a-model-on-held-out-data")
SUMMED = common.NO_M.worded(
    "You add the squared errors, but do not divide by their number.",
    "1#judging-a-model-on-held-out-data",
)
HALVED = common.HALF_KEPT.worded(
    "You divide by 2m, as the cost J does. This error has a plain mean, no ½.",
    "1#judging-a-model-on-held-out-data",
)
ONE_FEWER = Mistake(
    "m-minus-one",
    "You divide the squared errors by m − 1. Use their mean.",
    "1#judging-a-model-on-held-out-data",
)
ABSOLUTE = common.ERROR_ABSOLUTE.worded(
    "You average the absolute errors. Square the errors, and take their mean before any root.",
    "1#judging-a-model-on-held-out-data",
)
NOT_SQUARED = common.ERROR_NOT_SQUARED.worded(
    "Your errors are not squared, so opposite errors cancel.",
    "1#judging-a-model-on-held-out-data",
)
MEAN_FIRST = common.ERROR_SQUARE_OF_SUM.worded(
    "You average the errors before you square, so opposite errors cancel. Square each one first.",
    "1#judging-a-model-on-held-out-data",
)
CENTRED = Mistake(
    "error-centred",
    "You measure how the errors spread around their own mean, as `np.std` and `np.var` do. "
    "That forgives a model that is always too high. Measure them from 0.",
    "1#judging-a-model-on-held-out-data",
)
NO_ROOT = Mistake(
    "no-root",
    "You give the mean squared error. The RMSE needs one more step.",
    "1#judging-a-model-on-held-out-data",
)
HALF_POWER = Mistake(
    "no-root",
    "You give half of the mean squared error, not its root. If you wrote `** 1 / 2`, "
    "Python reads it as `(… ** 1) / 2`.",
    "1#judging-a-model-on-held-out-data",
)
ROOT_FIRST = Mistake(
    "root-before-mean",
    "You take the root and then divide by m. The root comes last.",
    "1#judging-a-model-on-held-out-data",
)
ROOT = common.ROOT_TAKEN.worded(
    "You give the RMSE. This question asks for the mean squared error.",
    "9#training-validation-and-test-sets",
)
NO_PENALTY = common.PENALTY_MISSING.worded(
    "Your result is the one for λ = 0. Is `lambda_` passed to the fit?",
    "2#make-the-weights-smaller",
)

Measures = dict[Mistake, Callable[[Array], Any]]


def _mean(values: Array) -> Any:
    return values.sum(axis=-1) / values.shape[-1]


def _square(error: Array) -> Any:
    return _mean(error * error)


_SQUARES: Measures = {
    SUMMED: lambda e: _square(e) * e.shape[-1],
    HALVED: lambda e: _square(e) / 2,
    ONE_FEWER: lambda e: _square(e) * e.shape[-1] / (e.shape[-1] - 1),
    NOT_SQUARED: _mean,
    MEAN_FIRST: lambda e: _mean(e) ** 2,
    CENTRED: lambda e: _square(e) - _mean(e) ** 2,
}


def ridge(X: Array, y: Array, lambdas: Any) -> tuple[Array, Array]:
    """(W, b) for one λ or several. A diagnosis needs hundreds of fits, so nothing is checked."""
    mean, level = _mean(X.T), _mean(y)
    centred = X - mean
    matrix = centred.T @ centred + np.multiply.outer(lambdas, np.eye(len(mean)))
    W = np.linalg.solve(matrix, centred.T @ y)
    return W, level - W @ mean


def predict(slip: Slips, X: Array, W: Array, b: Any) -> Array:
    """Xw + b, for one model or for one in each row of W."""
    terms = W @ X.T
    if slip(NO_AXIS):
        terms = terms.sum(axis=-1, keepdims=True) + 0 * terms
    return terms + np.asarray(b)[..., None] * slip.pick(1, {NO_BIAS: 0, BIAS_SUBTRACTED: -1})


def _errors(slip: Slips, f: Array, y: Array) -> Array:
    if slip(BROADCAST):
        return (f[..., None] - y).reshape(*f.shape[:-1], -1)
    return f + y if slip(PLUS_Y) else f - y


def mse(slip: Slips, f: Array, y: Array) -> Any:
    """The mean squared error along the last axis."""
    others: Measures = {ABSOLUTE: lambda e: _mean(abs(e)), ROOT: lambda e: _square(e) ** 0.5}
    return slip.pick(_square, _SQUARES | others)(_errors(slip, f, y))


def rmse(slip: Slips, f: Array, y: Array) -> Any:
    """The root mean squared error along the last axis."""
    error = _errors(slip, f, y)
    if slip(ABSOLUTE):
        return _mean(abs(error))
    square = slip.pick(_square, _SQUARES)(error)
    if divisor := slip.pick(0, {NO_ROOT: 1, HALF_POWER: 2}):
        return square / divisor
    return np.sqrt(square / error.shape[-1] if slip(ROOT_FIRST) else square)
