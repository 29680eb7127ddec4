"""Question 4: The gradient."""

import numpy as np

from lecture_lib.checks.authoring import Array, Case
from lecture_lib.questions.mistakes import gradient, inputs, rare
from lecture_lib.questions.mistakes.gradient import Pair
from lecture_lib.questions.regularized_linear.opening import TINY, assignment


@assignment.function(
    title="The gradient",
    points=3,
    section="4#the-gradient-line-by-line",
    text=r"""
    To lower the cost, you need its slope in every direction. Without a penalty, the derivatives are

    $$
    \begin{aligned}
    \frac{\partial J}{\partial w_j}
      &= \frac{1}{m} \sum_{i=1}^{m} \left(f^{(i)} - y^{(i)}\right) x_j^{(i)} \\
    \frac{\partial J}{\partial b} &= \frac{1}{m} \sum_{i=1}^{m} \left(f^{(i)} - y^{(i)}\right)
    \end{aligned}
    $$

    Work out on paper what the penalty adds to each. Then write the regularized gradient.
    """,
    hints=(
        r"Only one term of $\sum_j w_j^2$ contains $w_j$, and no term contains $b$.",
        "With `error = X @ w + b - y`, the product `X.T @ error` holds the n sums for the weights.",
    ),
    inputs=inputs.regression,
    example=Case(*TINY, 6.0),
    flawed=rare.also(gradient.gradient, rare.linear_gradient),
    returns=("dj_dw", "dj_db"),
)
def linear_gradient(X: Array, y: Array, w: Array, b: float, lambda_: float) -> Pair:
    """Return (dj_dw, dj_db): an array of shape (n,) and a number."""
    m = len(y)
    error = X @ w + b - y
    return X.T @ error / m + lambda_ / m * w, np.mean(error)
