"""Question 2: The cost."""

import numpy as np

from lecture_lib.checks.authoring import Array, Case
from lecture_lib.questions.mistakes import cost, inputs, rare
from lecture_lib.questions.regularized_linear.opening import TINY, assignment


@assignment.function(
    title="The cost",
    points=2,
    section="3#the-regularized-cost",
    text=r"""
    Now let the computer do it. With the prediction
    $f^{(i)} = \mathbf{w} \cdot \mathbf{x}^{(i)} + b$, the cost is

    $$
    \begin{aligned}
    J(w, b) = {} & \frac{1}{2m} \sum_{i=1}^{m} \left(f^{(i)} - y^{(i)}\right)^2 \\
    & + \frac{\lambda}{2m} \sum_{j=1}^{n} w_j^2
    \end{aligned}
    $$

    You may use loops or array operations. Try it with the book closed.
    """,
    hints=(
        "`X @ w + b` gives all m predictions at once. `len(y)` is m.",
        "Compute the two terms separately, each with `np.sum`, and add them. "
        "To divide by 2m, write `/ (2 * m)` with the brackets.",
    ),
    inputs=inputs.regression,
    example=Case(*TINY, 6.0),
    flawed=rare.also(cost.linear_cost, rare.linear_cost),
    allow=("sklearn.metrics",),
)
def linear_cost(X: Array, y: Array, w: Array, b: float, lambda_: float) -> float:
    """Return the regularized cost J(w, b), one number."""
    m = len(y)
    error = X @ w + b - y
    return np.sum(error**2) / (2 * m) + lambda_ * np.sum(w**2) / (2 * m)
