"""Question 7: The elastic net."""

from collections.abc import Iterator

import numpy as np

from lecture_lib.checks.authoring import Array, Case, Rng
from lecture_lib.questions.lasso.opening import THRESHOLD, X4, Y4, assignment
from lecture_lib.questions.mistakes import sparse


def two_penalties(rng: Rng) -> Iterator[Case]:
    for case in sparse.centred_problems(rng):
        yield case.with_arguments(*case.arguments, int(rng.integers(12, 20)) / 10 + 0.03)


@assignment.function(
    title="The elastic net",
    points=3,
    section="11#when-each-method-wins",
    text=r"""
    The company would like the choice between neighbours to depend less on luck. The elastic net
    adds both penalties to the fit term:

    $$
    \frac{\lambda_1}{m} \sum_j |w_j| + \frac{\lambda_2}{2m} \sum_j w_j^2
    $$

    Repeat the derivation of section [[11#soft-thresholding]] with the extra term,
    to find the exact minimum for one
    weight. Then write one sweep, with the same order and the same kind of data as in question 3.
    """,
    hints=(
        r"Write $mJ$ for one weight. Which of its terms has the same form as the new one?",
        r"Test your formula twice. With $\lambda_2 = 0$ it must give the lasso weight of section "
        r"11.3, and with $\lambda_1 = 0$ the ridge weight.",
    ),
    inputs=two_penalties,
    example=Case(X4, Y4, np.array([1.0, 1]), 6.0, 10.0),
    flawed=sparse.sweep,
    allow=THRESHOLD,
)
def elastic_sweep(X: Array, y: Array, w: Array, lambda_1: float, lambda_2: float) -> Array:
    """Return the weights after one sweep, an array of shape (n,)."""
    w = w.copy()
    for j, x in enumerate(X.T):
        p = x @ (y - X @ w + w[j] * x)
        w[j] = np.sign(p) * max(abs(p) - lambda_1, 0) / (x @ x + lambda_2)
    return w
