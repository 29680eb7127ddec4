"""Question 2: The parts of a whole bundle."""

import numpy as np

from lecture_lib.checks.authoring import Array, Case
from lecture_lib.questions.bias_variance.opening import assignment
from lecture_lib.questions.mistakes import variance_parts


@assignment.function(
    title="The parts of a whole bundle",
    points=2,
    section="10#estimating-bias-and-variance",
    text="""
    Now there are many mixes. `F[r, i]` is the prediction of fit `r` at point `i`, and `truth[i]`
    is the true value there. Find the squared bias and the variance at each point, as you did by
    hand. Return the mean of each over the points. Their sum should equal the mean of
    `(F - truth) ** 2`, which gives you a test of your own.
    """,
    hints=(
        "Each column of `F` is one small bundle. Which `axis` runs across the fits?",
        "The average fit has the shape of `truth`. Square before you average over the points.",
    ),
    inputs=variance_parts.tables,
    example=Case(np.array([[1.0, 8], [3, 8], [5, 2]]), np.array([2.0, 9])),
    flawed=variance_parts.parts,
    returns=("bias_squared", "variance"),
    allow=("sklearn.metrics",),
)
def bundle_parts(F: Array, truth: Array) -> tuple[float, float]:
    """Return (bias_squared, variance), two numbers. F has one row for each fit."""
    average = F.mean(axis=0)
    return np.mean((average - truth) ** 2), np.mean((F - average) ** 2)
