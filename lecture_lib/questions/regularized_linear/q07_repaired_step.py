"""Question 7: Find the bugs."""

from collections.abc import Iterator

import numpy as np

from lecture_lib.checks import kinds
from lecture_lib.checks.authoring import Array, Case, Rng, Slips
from lecture_lib.questions.mistakes import gradient, inputs, prediction
from lecture_lib.questions.mistakes.gradient import Pair
from lecture_lib.questions.regularized_linear.opening import TINY, assignment


def steps(rng: Rng) -> Iterator[Case]:
    for case in inputs.regression(rng):
        *data, lambda_ = case.arguments
        yield Case(*data, int(rng.integers(11, 30)) / 100, lambda_, when=case.when)


def flawed_step(
    slip: Slips, X: Array, y: Array, w: Array, b: float, alpha: float, lambda_: float
) -> Pair:
    return gradient.step(
        slip, lambda w, b: gradient.gradient(slip, X, y, w, b, lambda_), w, b, alpha
    )


@assignment.function(
    title="Find the bugs",
    points=3,
    section="4#the-simultaneous-update",
    text=r"""
    The agent found this "shrink, then update" step in some old notes. It runs without an error
    message, but it has **four** bugs. Repair it, so that it takes one correct step of regularized
    gradient descent and leaves the caller's `w` unchanged.
    """,
    hints=(
        "Ask four questions. What is the error? What is shrunk? Which values does each update see? "
        "Whose array is written to?",
        "Compute the error once, from the old w and b, before anything is updated.",
    ),
    starter="""
    m, n = X.shape
    shrink = 1 - alpha * lambda_ / m
    for j in range(n):
        error = X @ w + b + y
        w[j] = shrink * w[j] - alpha * np.mean(error * X[:, j])
    error = X @ w + b + y
    b = shrink * b - alpha * np.mean(error)
    return w, b
    """,
    bugs=(prediction.PLUS_Y, gradient.BIAS_PENALIZED, gradient.IN_TURN, kinds.CHANGED),
    inputs=steps,
    example=Case(*TINY, 0.1, 6.0),
    flawed=flawed_step,
    allow=("lecture_lib.linear.gradient",),
    returns=("w", "b"),
)
def repaired_step(X: Array, y: Array, w: Array, b: float, alpha: float, lambda_: float) -> Pair:
    """Return the new (w, b) after one step of gradient descent."""
    m = len(y)
    shrink = 1 - alpha * lambda_ / m
    error = X @ w + b - y
    return shrink * w - alpha * X.T @ error / m, b - alpha * np.mean(error)
