"""Question 4: Is this the minimum?"""

import numpy as np

from lecture_lib.checks.authoring import Array, Case
from lecture_lib.questions.lasso.opening import THRESHOLD, X4, Y4, assignment
from lecture_lib.questions.mistakes import sparse


@assignment.function(
    title="Is this the minimum?",
    points=4,
    section="11#soft-thresholding",
    text=r"""
    How many sweeps are enough? For ridge, we stop when the gradient is 0. The lasso has no
    gradient at a zero weight, so we compare pulls. With the predictions $\mathbf{f}$ of the whole
    model, $b$ included, the data pulls on weight $j$ with

    $$
    p_j = \mathbf{x}_j \cdot (\mathbf{y} - \mathbf{f}).
    $$

    At the minimum, the penalty balances every pull:

    | Weight | Allowed pull |
    |---|---|
    | $w_j > 0$ | $p_j = \lambda$ |
    | $w_j < 0$ | $p_j = -\lambda$ |
    | $w_j = 0$ | any $p_j$ from $-\lambda$ to $\lambda$ |

    The **gap** of a weight is the distance from its pull to the nearest allowed pull. Return all
    n gaps. Use `X` and `y` as they are given. If every gap is 0, no other weights are better for
    this $b$, whichever method found them.
    """,
    hints=(
        "One matrix product gives all the pulls. Then treat zero and nonzero weights separately.",
        "Draw the allowed range on a number line. How far from it is a point inside it? A point to "
        "its right? A point to its left?",
    ),
    inputs=sparse.candidates,
    example=Case(X4, Y4 + 1, np.array([2.5, 0]), 1.0, 4.0),
    flawed=sparse.gaps,
    allow=THRESHOLD,
)
def optimality_gaps(X: Array, y: Array, w: Array, b: float, lambda_: float) -> Array:
    """Return the gap of each weight, an array of shape (n,) with no negative entry."""
    pull = X.T @ (y - X @ w - b)
    at_zero = np.maximum(np.abs(pull) - lambda_, 0)
    return np.where(w == 0, at_zero, np.abs(pull - lambda_ * np.sign(w)))
