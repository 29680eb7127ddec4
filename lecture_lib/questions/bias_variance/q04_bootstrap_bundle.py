"""Question 4: A bundle from one sample."""

import numpy as np

from lecture_lib import linear
from lecture_lib.checks.authoring import Array, Case
from lecture_lib.questions.bias_variance.opening import FITTING, assignment
from lecture_lib.questions.mistakes import variance_parts


@assignment.function(
    title="A bundle from one sample",
    points=2,
    section="10#estimating-bias-and-variance",
    text="""
    The laboratory has only one data set, so it makes a bundle with the bootstrap. The random
    numbers are already drawn: `draws[r]` holds the m row numbers of bootstrap sample `r`, with
    repeats. Fit ridge regression to each sample, and let each fit predict **all** m rows of `X`,
    in their original order.
    """,
    hints=(
        "`X[rows]` accepts an array of row numbers, and repeats a row when its number repeats.",
        "Collect one vector of predictions for each row of `draws`. `np.array` stacks them.",
    ),
    inputs=variance_parts.samples,
    example=Case(
        np.array([[0.0], [3], [6]]), np.array([1.0, 7, 4]), np.array([[0, 0, 1], [2, 2, 1]]), 6.0
    ),
    flawed=variance_parts.bundle,
    allow=FITTING,
)
def bootstrap_bundle(X: Array, y: Array, draws: Array, lambda_: float) -> Array:
    """Return F of shape (len(draws), m): F[r, i] is what fit r predicts for row i."""
    F = []
    for rows in draws:
        w, b = linear.fit(X[rows], y[rows], lambda_=lambda_)
        F.append(X @ w + b)
    return np.array(F)
