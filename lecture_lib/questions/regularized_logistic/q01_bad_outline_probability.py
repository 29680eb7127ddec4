"""Question 1: From measurements to a probability."""

from collections.abc import Iterator

import numpy as np

from lecture_lib.checks.authoring import Array, Case, Rng
from lecture_lib.questions.mistakes import logistic
from lecture_lib.questions.regularized_logistic.opening import (
    B_TINY,
    W_TINY,
    X_TINY,
    assignment,
    extreme_scores,
)


def models(rng: Rng) -> Iterator[Case]:
    for case in extreme_scores(rng, logistic.OVERFLOW):
        X, _, w, b, _ = case.arguments
        yield case.with_arguments(X, w, b)


@assignment.function(
    title="From measurements to a probability",
    points=1,
    section="5#from-a-score-to-a-probability",
    text=r"""
    The model gives each cell a score $z = \mathbf{w} \cdot \mathbf{x} + b$. The sigmoid
    $g(z) = 1/(1 + e^{-z})$ turns the score into the probability $f$ that the outline is bad.
    Compute $f$ for every row. A score can be as extreme as ±1000.
    """,
    hints=(
        "`X @ w + b` gives all the scores.",
        "`np.exp` works on a whole array. Put brackets around the whole denominator.",
    ),
    inputs=models,
    example=Case(X_TINY, W_TINY, B_TINY),
    flawed=logistic.probability,
    forbid={"lecture_lib.logistic": None},
)
def bad_outline_probability(X: Array, w: Array, b: float) -> Array:
    """Return the probability that y = 1 for each row of X, an array of shape (m,)."""
    z = X @ w + b
    # This is 1 / (1 + exp(-z)), written so that exp cannot overflow.
    return np.exp(-np.logaddexp(0, -z))
