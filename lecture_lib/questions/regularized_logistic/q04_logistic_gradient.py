"""Question 4: The gradient."""

from collections.abc import Iterator

import numpy as np

from lecture_lib.checks.authoring import Array, Case, Mistake, Rng, Slips
from lecture_lib.questions.mistakes import gradient, inputs, logistic
from lecture_lib.questions.mistakes.gradient import Pair
from lecture_lib.questions.regularized_logistic.opening import TINY, assignment, moderate_scores
from lecture_lib.questions.regularized_logistic.q01_bad_outline_probability import (
    bad_outline_probability,
)

SLOPE_KEPT = Mistake(
    "sigmoid-slope",
    "Your errors are multiplied by f(1 − f). With the log loss, that factor cancels.",
)
OF_ERROR = Mistake("sigmoid-of-error", "You subtract y inside the sigmoid. Subtract it from f.")


def scores(rng: Rng) -> Iterator[Case]:
    yield from moderate_scores(rng)
    X, w = np.array([[1000.0, 1], [800, -1], [1, 1]]), np.abs(inputs.numbers(rng, 2)) + 1
    when = "some scores are in the thousands"
    yield Case(X, np.array([0.0, 1, 1]), w, 0.5, 1.57, when=when, exposes=logistic.OVERFLOW)


def flawed_gradient(slip: Slips, X: Array, y: Array, w: Array, b: float, lambda_: float) -> Pair:
    def model(slip: Slips, X: Array, w: Array, b: float) -> Array:
        if slip(OF_ERROR):
            return y + logistic.sigmoid(X @ w + b - y)
        f = logistic.probability(slip, X, w, b)
        return y + (f - y) * f * (1 - f) if slip(SLOPE_KEPT) else f

    return gradient.gradient(slip, X, y, w, b, lambda_, model)


@assignment.function(
    title="The gradient",
    points=2,
    section="5#the-logistic-gradient",
    text=r"""
    The slope of one example's loss with respect to its score is simple:
    $\partial L/\partial z = f - y$. Use the chain rule to go from $z$ to $w_j$ and to $b$. Average
    over the examples, and add the slope of the penalty. A score of 1000 must not give `nan`.
    """,
    hints=(
        r"$\partial z/\partial w_j = x_j$ and $\partial z/\partial b = 1$.",
        "The result looks like the linear gradient. Only f differs, and you wrote f in question 1.",
    ),
    inputs=scores,
    example=Case(*TINY, 6.0),
    flawed=flawed_gradient,
    returns=("dj_dw", "dj_db"),
)
def logistic_gradient(X: Array, y: Array, w: Array, b: float, lambda_: float) -> Pair:
    """Return (dj_dw, dj_db): an array of shape (n,) and a number."""
    m = len(y)
    error = bad_outline_probability(X, w, b) - y
    return X.T @ error / m + lambda_ / m * w, np.mean(error)
