"""Question 6: Find the bugs."""

from collections.abc import Iterator

import numpy as np

from lecture_lib.checks.authoring import Array, Case, Rng, Slips
from lecture_lib.questions.mistakes import cost, logistic
from lecture_lib.questions.regularized_logistic.opening import (
    B_TINY,
    W_TINY,
    X_TINY,
    Y_TINY,
    assignment,
    moderate_scores,
)


def wide_and_tall(rng: Rng) -> Iterator[Case]:
    for case in moderate_scores(rng):
        X, y, w, b, lambda_ = case.arguments
        yield case.with_arguments(np.c_[np.ones(len(y)), X], y, np.r_[b, w], lambda_)


def flawed_theta_cost(slip: Slips, A: Array, y: Array, theta: Array, lambda_: float) -> float:
    m, b, w = len(y), theta[0], theta[1:]
    penalized = cost.summed_weights(slip, w, m)
    penalty = cost.penalty(slip, penalized, b, lambda_, m)
    penalty = -penalty / m if slip(logistic.PENALTY_INSIDE) else penalty
    return logistic.log_loss(slip, A[:, 1:], y, w, b) + penalty


@assignment.function(
    title="Find the bugs",
    points=3,
    section="5#the-regularized-logistic-cost",
    text=r"""
    The technician's old notes use another notation, which many books share. They stack the
    parameters as $\boldsymbol\theta = (b, w_1, \dots, w_n)$. They put a column of ones in front of
    `X` and call the result `A`, so that `A @ theta` is the score. They write $h$ for $f$.

    This cost from the notes has **three** bugs. Repair it. The scores here are small, so log(0) is
    not one of them.
    """,
    hints=(
        "Which terms does the minus sign reach? Which entries of `theta` are penalized? "
        "Try a data set with 2 examples and 5 features.",
        "`theta` has n + 1 entries. The weights are entries 1 to n, whatever m is.",
    ),
    starter="""
    m = len(y)
    h = 1 / (1 + np.exp(-A @ theta))
    loss = np.sum(-y * np.log(h) + (1 - y) * np.log(1 - h)) / m
    penalty = lambda_ / (2 * m) * np.sum(theta[: m + 1] ** 2)
    return loss + penalty
    """,
    bugs=(logistic.ONE_MINUS, cost.BIAS_PENALIZED, cost.TO_M),
    inputs=wide_and_tall,
    example=Case(np.c_[np.ones(3), X_TINY], Y_TINY, np.r_[B_TINY, W_TINY], 6.0),
    flawed=flawed_theta_cost,
)
def repaired_theta_cost(A: Array, y: Array, theta: Array, lambda_: float) -> float:
    """Return the regularized logistic cost. A is (m, n + 1) and theta is (n + 1,)."""
    m = len(y)
    h = 1 / (1 + np.exp(-A @ theta))
    loss = -np.sum(y * np.log(h) + (1 - y) * np.log(1 - h)) / m
    penalty = lambda_ / (2 * m) * np.sum(theta[1:] ** 2)
    return loss + penalty
