"""Question 3: The solver."""

import numpy as np

from lecture_lib.checks.authoring import Array, Case
from lecture_lib.questions.mistakes import normal, rare
from lecture_lib.questions.mistakes.gradient import Pair
from lecture_lib.questions.normal_equation.opening import X_TINY, Y_TINY, assignment, data_sets
from lecture_lib.questions.normal_equation.q01_with_ones import with_ones


@assignment.function(
    title="The solver",
    points=3,
    section="8#adding-the-penalty",
    text="""
    Now do the same for any number of features. Build the system and solve it. Return the weights
    and the bias separately, as the rest of the course does.
    """,
    hints=(
        "Start L from `np.eye(n + 1)` and change one entry.",
        "`np.linalg.solve(M, v)` returns the θ for which `M @ θ` equals `v`. Then slice θ.",
    ),
    inputs=data_sets,
    example=Case(X_TINY, Y_TINY, 4.0),
    flawed=rare.also(normal.normal_equation, rare.normal_equation),
    returns=("w", "b"),
)
def normal_equation(X: Array, y: Array, lambda_: float) -> Pair:
    """Return the (w, b) with the lowest regularized cost: an array of shape (n,) and a number."""
    A = with_ones(X)
    L = np.eye(A.shape[1])
    L[0, 0] = 0
    theta = np.linalg.solve(A.T @ A + lambda_ * L, A.T @ y)
    return theta[1:], theta[0]
