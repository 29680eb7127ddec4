"""Question 9: A penalty for each weight."""

from collections.abc import Iterator

import numpy as np

from lecture_lib.checks.authoring import Array, Case, Rng, Slips
from lecture_lib.questions.mistakes import common, gradient, inputs
from lecture_lib.questions.mistakes.gradient import Pair
from lecture_lib.questions.regularized_linear.opening import TINY, assignment
from lecture_lib.questions.regularized_linear.q04_linear_gradient import linear_gradient

ONE_LAMBDA = common.ONE_LAMBDA.worded("You use one value of λ for all weights. Each has its own.")
FIRST_LAMBDA = ONE_LAMBDA._replace(message=f"{ONE_LAMBDA.message} (You use the first.)")
NO_LAMBDAS = common.PENALTY_MISSING.worded("Your result does not depend on `lambdas`.", share=0)
DOT_LAMBDA = common.PENALTY_SUMMED.worded(
    "You add the penalty terms of all weights together. Entry j needs only its own.",
    "4#the-gradient-line-by-line",
)


def separate_penalties(rng: Rng) -> Iterator[Case]:
    for case in inputs.regression(rng):
        X, y, w, b, lambda_ = case.arguments
        yield Case(X, y, w, b, lambda_ * (rng.permutation(len(w)) + 0.5), when=case.when)


def flawed_separate(slip: Slips, X: Array, y: Array, w: Array, b: float, lambdas: Array) -> Pair:
    wrong = {ONE_LAMBDA: lambdas.mean(), FIRST_LAMBDA: lambdas[0], DOT_LAMBDA: lambdas @ w / w}
    wrong[NO_LAMBDAS] = 0
    return gradient.gradient(slip, X, y, w, b, slip.pick(lambdas, wrong))


@assignment.function(
    title="A penalty for each weight",
    points=2,
    section="3#a-price-on-two-weights",
    text=r"""
    The agent trusts the four plain features, such as size and age. She does not trust their
    squares and cubes. So she gives each weight its own $\lambda_j$, and the penalty becomes

    $$
    \frac{1}{2m} \sum_{j=1}^{n} \lambda_j w_j^2
    $$

    Derive the gradient of the cost with this penalty, and write it. `lambdas` has shape (n,).
    """,
    hints=(
        "The part that comes from the errors does not change.",
        r"Only $\lambda_j w_j^2$ depends on $w_j$. Is that `lambdas * w` or `lambdas @ w`?",
    ),
    inputs=separate_penalties,
    example=Case(*TINY, np.array([0.0, 9.0])),
    flawed=flawed_separate,
    allow=("lecture_lib.linear.gradient",),
    returns=("dj_dw", "dj_db"),
)
def per_weight_gradient(X: Array, y: Array, w: Array, b: float, lambdas: Array) -> Pair:
    """Return (dj_dw, dj_db) when weight j is penalized by lambdas[j]."""
    dj_dw, dj_db = linear_gradient(X, y, w, b, 0)
    return dj_dw + lambdas * w / len(y), dj_db
