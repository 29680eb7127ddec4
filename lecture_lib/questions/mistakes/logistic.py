"""Mistakes in the sigmoid and in the logistic cost."""

from collections.abc import Callable

import numpy as np

from lecture_lib.checks import kinds
from lecture_lib.checks.authoring import Array, Mistake, Slips
from lecture_lib.questions.mistakes import common, cost, prediction

NO_SIGMOID = Mistake(
    "sigmoid-missing",
    "You use the score z = w·x + b where the probability is needed. Is the sigmoid forgotten?",
    "5#from-a-score-to-a-probability",
)
SIGMOID_SIGN = Mistake(
    "sigmoid-sign",
    "You have 1 − f where f belongs. Is the minus sign in exp(−z) dropped, "
    "or are the two classes exchanged?",
    "5#from-a-score-to-a-probability",
)
SIGMOID_BRACKETS = Mistake(
    "sigmoid-brackets",
    "Your probabilities are above 1. Python reads `1 / 1 + a` as `1 + a`: add brackets.",
    "5#from-a-score-to-a-probability",
)
SIGMOID_MINUS = Mistake(
    "sigmoid-denominator",
    "Your sigmoid subtracts in its denominator. It should add.",
    "0#the-sigmoid",
)
B_OUTSIDE = Mistake(
    "bias-outside-sigmoid",
    "You add b after the sigmoid. It is part of the score z.",
    "5#from-a-score-to-a-probability",
)
SIGMOID_TWICE = Mistake(
    "sigmoid-twice",
    "The sigmoid is applied twice: a formula that expects the score z is given the probability f. "
    "A formula that takes `exp` or `logaddexp` of z has the sigmoid built in.",
    "5#from-a-score-to-a-probability",
)
ROUNDED = Mistake(
    "classes-for-probabilities",
    "You round each probability to a class, 0 or 1. Keep the probability itself.",
    "5#from-a-score-to-a-probability",
)
LOG_ZERO = kinds.LOG_ZERO.worded(
    "Your cost fails when the model is very sure. There `exp` overflows, or f rounds to exactly 0 "
    "or 1 and log(0) is infinite. Clipping f or z, or adding a small number, hides that but gives "
    "a wrong cost. Compute the loss from z, with `np.logaddexp`.",
    "5#avoiding-the-logarithm-of-zero",
)
OVERFLOW = Mistake(
    "overflow",
    "Your sigmoid fails for scores such as ±1000, where `exp` overflows. With `np.exp`, "
    "1/∞ is 0, but ∞/∞ is NaN. With `math.exp` it is an error.",
    "5#avoiding-the-logarithm-of-zero",
)
NO_MINUS = Mistake(
    "minus-dropped",
    "Your loss is negative. The log of a probability is below 0: is the minus sign dropped?",
    "5#the-regularized-logistic-cost",
)
ONE_MINUS = Mistake(
    "minus-one-term",
    "The minus sign reaches only one of your two log terms. It covers both: check the brackets.",
    "5#the-regularized-logistic-cost",
)
OTHER_MINUS = ONE_MINUS._replace(
    message=f"The term for y = 1 has the wrong sign. {ONE_MINUS.message}"
)
ONE_AVERAGED = kinds.BRACKETS.worded(
    "The factor −1/m reaches only your first log term. It covers both.",
    "5#the-regularized-logistic-cost",
)
ONLY_ONES = Mistake(
    "one-class-only",
    "Your loss leaves out the examples with y = 0.",
    "5#the-regularized-logistic-cost",
)
ONLY_ZEROS = Mistake(
    "one-class-only",
    "Your loss leaves out the examples with y = 1.",
    "5#the-regularized-logistic-cost",
)
BASE_10 = common.LOG_BASE.worded(
    "You use base 10. The log here is natural: `np.log`.",
    "5#the-regularized-logistic-cost",
)
BASE_2 = common.LOG_BASE.worded(
    "You use base 2. The log here is natural: `np.log`.",
    "5#the-regularized-logistic-cost",
)
ONE_MINUS_LOG = Mistake(
    "log-brackets", "You have 1 − log f where log(1 − f) is due.", "5#the-regularized-logistic-cost"
)
SAME_LOG = Mistake(
    "log-brackets",
    "Every example gets the loss for y = 1, which is −log f. For y = 0 it is −log(1 − f).",
    "5#the-regularized-logistic-cost",
)
SQUARED = Mistake(
    "squared-error",
    "You use the squared error. Classification uses the log loss.",
    "5#the-regularized-logistic-cost",
)
HALF = Mistake(
    "extra-half",
    "Your loss is divided by 2m. Only the penalty has a ½ in this cost.",
    "5#the-regularized-logistic-cost",
)
NO_M = common.NO_M.worded(
    "Your losses are added but not averaged. Is the 1/m missing?",
    "5#the-regularized-logistic-cost",
)
PENALTY_INSIDE = Mistake(
    "penalty-inside-brackets",
    "Your penalty is inside the bracket that −1/m multiplies. It is added outside.",
    "5#the-regularized-logistic-cost",
)


def sigmoid(z: Array) -> Array:
    """g(z)."""
    return 1 / (1 + np.exp(-z))


_LINKS: dict[Mistake, Callable[[Array, float], Array]] = {
    NO_SIGMOID: lambda z, b: z,
    SIGMOID_BRACKETS: lambda z, b: 1 + np.exp(-z),
    B_OUTSIDE: lambda z, b: sigmoid(z - b) + b,
    SIGMOID_TWICE: lambda z, b: sigmoid(sigmoid(z)),
}
_MORE_LINKS: dict[Mistake, Callable[[Array, float], Array]] = {
    SIGMOID_SIGN: lambda z, b: sigmoid(-z),
    SIGMOID_MINUS: lambda z, b: 1 / (1 - np.exp(-z)),
    ROUNDED: lambda z, b: 1.0 * (z >= 0),
}


def probability(slip: Slips, X: Array, w: Array, b: float) -> Array:
    """g(Xw + b)."""
    link = slip.pick(lambda z, b: sigmoid(z), _LINKS | _MORE_LINKS)
    return link(prediction.score(slip, X, w, b), b)


def log_loss(slip: Slips, X: Array, y: Array, w: Array, b: float) -> float:
    """The mean log loss."""
    m, n = X.shape
    z = prediction.score(slip, X, w, b)
    z = -z if slip(SIGMOID_SIGN) else z
    z = z[:, None] if slip(prediction.BROADCAST) else z
    if link := slip.pick(None, _LINKS):
        log_f, log_rest = np.log(link(z, b)), np.log(1 - link(z, b))
    else:
        log_f, log_rest = -np.logaddexp(0, -z), -np.logaddexp(0, z)
    if slip(SQUARED):
        loss = (sigmoid(z) - y) ** 2 / 2
    else:
        signs = {NO_MINUS: (1, 1), ONE_MINUS: (-1, 1), OTHER_MINUS: (1, -1), ONE_AVERAGED: (-1, m)}
        ones, zeros = slip.pick((-1, -1), {**signs, ONLY_ONES: (-1, 0), ONLY_ZEROS: (0, -1)})
        log_rest = slip.pick(log_rest, {ONE_MINUS_LOG: 1 - log_f, SAME_LOG: log_f})
        loss = ones * y * log_f + zeros * (1 - y) * log_rest
    divisors = {HALF: 2 * m, NO_M: 1, cost.BY_N: n, cost.M_TWICE: m * m}
    divisor = slip.pick(m * 1.0, {**divisors, BASE_10: m * 2.302585093, BASE_2: m * 0.6931471806})
    return loss[prediction.rows(slip, n)].sum() / divisor


def logistic_cost(slip: Slips, X: Array, y: Array, w: Array, b: float, lambda_: float) -> float:
    """The regularized logistic cost."""
    penalty = cost.penalty(slip, cost.summed_weights(slip, w, len(y)), b, lambda_, len(y))
    return log_loss(slip, X, y, w, b) + (-penalty / len(y) if slip(PENALTY_INSIDE) else penalty)
