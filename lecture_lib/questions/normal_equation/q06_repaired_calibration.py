"""Question 6: Find the bugs."""

from collections.abc import Iterator

import numpy as np

from lecture_lib.checks.authoring import Array, Case, Rng
from lecture_lib.questions.mistakes import normal
from lecture_lib.questions.normal_equation.opening import X_TINY, Y_TINY, assignment, data_sets


def stacked(rng: Rng) -> Iterator[Case]:
    for case in data_sets(rng):
        X, y, lambda_ = case.arguments
        yield case.with_arguments(normal.with_ones(X), y, lambda_)


@assignment.function(
    title="Find the bugs",
    points=2,
    section="8#adding-the-penalty",
    text="""
    The instrument came with this calibration code. Two bugs make it minimize a different cost from
    ours. A third fault does not show on small examples, but wastes time and digits on real spectra.
    Repair all three.
    """,
    hints=(
        "Add 100 to every y. The weights should not change. Do they? "
        "Then compare with the equation in question 2, symbol by symbol.",
        "You need θ. You do not need the inverse of anything.",
    ),
    starter="""
    m, size = A.shape
    penalty = lambda_ / m * np.eye(size)
    return np.linalg.inv(A.T @ A + penalty) @ A.T @ y
    """,
    bugs=(normal.OVER_M, normal.LAMBDA_I, normal.INVERSE),
    inputs=stacked,
    example=Case(normal.with_ones(X_TINY), Y_TINY, 4.0),
    flawed=normal.theta,
    forbid=dict.fromkeys(["numpy.linalg.inv", "numpy.linalg.pinv"], normal.INVERSE),
)
def repaired_calibration(A: Array, y: Array, lambda_: float) -> Array:
    """Return theta, of shape (n + 1,). A already has its column of ones."""
    penalty = lambda_ * np.eye(A.shape[1])
    penalty[0, 0] = 0
    return np.linalg.solve(A.T @ A + penalty, A.T @ y)
