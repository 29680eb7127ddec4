"""Question 9: Smooth weights."""

import numpy as np

from lecture_lib.checks.authoring import Array, Case, Mistake, Slips
from lecture_lib.questions.mistakes import common, normal
from lecture_lib.questions.mistakes.gradient import Pair
from lecture_lib.questions.normal_equation.opening import assignment, data_sets
from lecture_lib.questions.normal_equation.q01_with_ones import with_ones

PLAIN_PENALTY = Mistake(
    "plain-penalty", "You penalize the weights, not their differences.", share=0
)
B_NEIGHBOUR = common.BIAS_PENALIZED.worded(
    "Your penalty includes the difference between b and the first weight.",
    "3#why-b-is-left-out",
)
WRAPPED = Mistake("wrapped", "You treat the last and first channels as neighbours. They are not.")
END_TIED = Mistake(
    "extra-difference", "Your penalty also pulls an end weight to 0. There are n − 1 differences."
)
START_TIED = END_TIED._replace(message=f"{END_TIED.message} Look at the first weight.")
BOTH_TIED = END_TIED._replace(message=f"{END_TIED.message} The end weights have one neighbour.")
SUMS = Mistake("sum-for-difference", "You penalize sums of neighbours. One of them needs a minus.")


SHIFTED = Mistake(
    "differences-shifted",
    "Your differences start at b and stop before the last weight. In θ, weight j is entry j.",
    "8#the-column-of-ones-and",
)
NO_FIRST_PAIR = common.DIFFERENCE_MISSING.worded("The first two weights are not tied together.")
NO_LAST_PAIR = common.DIFFERENCE_MISSING.worded("The last two weights are not tied together.")


def flawed_smooth(slip: Slips, X: Array, y: Array, lambda_: float) -> Pair:
    A = normal.with_ones(X)
    each = np.eye(A.shape[1])
    rows, first, last = np.diff(each[1:], axis=0), each[1], each[-1]
    extra = {B_NEIGHBOUR: [first - each[0]], WRAPPED: [first - last], END_TIED: [last]}
    extra |= {START_TIED: [first], BOTH_TIED: [first, last]}
    cut = {SHIFTED: np.diff(each[:-1], axis=0), NO_FIRST_PAIR: rows[1:], NO_LAST_PAIR: rows[:-1]}
    rows = slip.pick(rows, {PLAIN_PENALTY: each[1:], SUMS: np.abs(rows), **cut})
    rows = np.vstack([rows, *slip.pick([], extra)])
    penalty = normal.strength(slip, lambda_, len(y)) * rows.T @ rows
    return normal.split(slip, normal.solve(slip, A.T @ A, penalty, A.T @ y))


@assignment.function(
    title="Smooth weights",
    points=4,
    section="8#adding-the-penalty",
    text=r"""
    Physics says that neighbouring wavelengths should have similar weights. A penalty can say that
    too. Leave the size of the weights free, and penalize the differences between neighbours:

    $$
    \sum_{i=1}^{m} \left(f^{(i)} - y^{(i)}\right)^2
    + \lambda \sum_{j=1}^{n-1} \left(w_{j+1} - w_j\right)^2
    $$

    Derive the normal equation for this cost, and solve it. The bias is no one's neighbour.
    """,
    hints=(
        r"Find a matrix $R$ for which $R\boldsymbol\theta$ lists the $n - 1$ differences. "
        r"Write it out for $n = 3$. "
        r"The penalty is then $\lambda \lVert R\boldsymbol\theta \rVert^2$.",
        r"Half the gradient of $\lVert A\boldsymbol\theta \rVert^2$ is "
        r"$A^\top A \boldsymbol\theta$. The same rule holds for $R$. "
        "Each row of $R$ has one −1 and one +1, and its first column is 0.",
    ),
    inputs=lambda rng: (case for case in data_sets(rng) if len(case.arguments[1]) > 1),
    example=Case(np.array([[1.0, 0.0], [0.0, 1.0], [0.0, 0.0]]), np.array([8.0, 2.0, 1.0]), 1.0),
    flawed=flawed_smooth,
    returns=("w", "b"),
)
def smooth_fit(X: Array, y: Array, lambda_: float) -> Pair:
    """Return the best (w, b) when differences between neighbouring weights are penalized."""
    A = with_ones(X)
    R = np.diff(np.eye(A.shape[1])[1:], axis=0)
    theta = np.linalg.solve(A.T @ A + lambda_ * R.T @ R, A.T @ y)
    return theta[1:], theta[0]
