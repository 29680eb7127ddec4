"""Question 3: Find the bugs in a sweep."""

import numpy as np

from lecture_lib.checks.authoring import Array, Case
from lecture_lib.questions.lasso.opening import THRESHOLD, X4, Y4, assignment
from lecture_lib.questions.mistakes import sparse


@assignment.function(
    title="Find the bugs in a sweep",
    points=3,
    section="11#coordinate-descent",
    text=r"""
    This should be one sweep of coordinate descent for the lasso cost of section
    [[11#the-lasso-cost]]. It should
    start from `w`, update the weights in the order 0, 1, 2 and so on, and return the new weights.
    `X` and `y` are centred, but not standardized, and no column is all zeros.

    It runs without an error message, but it has **four** bugs. Repair it.
    """,
    hints=(
        "Ask four questions. What should r leave out? Which weights should r see? How large is the "
        "threshold? What is the result divided by?",
        "The author was thinking of gradient descent, and of standardized columns. Work the first "
        "update of the example by hand, and print `p` to compare.",
    ),
    starter="""
    m, n = X.shape
    new = w.copy()
    for j in range(n):
        x = X[:, j]
        r = y - X @ w
        p = x @ r
        new[j] = np.sign(p) * max(abs(p) - lambda_ / m, 0) / m
    return new
    """,
    bugs=(sparse.STALE, sparse.OWN_PART, sparse.BY_M, sparse.Q_IS_M),
    inputs=sparse.centred_problems,
    example=Case(X4, Y4, np.array([1.0, 1]), 6.0),
    flawed=sparse.sweep,
    allow=THRESHOLD,
)
def repaired_sweep(X: Array, y: Array, w: Array, lambda_: float) -> Array:
    """Return the weights after one sweep, an array of shape (n,)."""
    new = w.copy()
    for j in range(len(w)):
        x = X[:, j]
        p = x @ (y - X @ new + new[j] * x)
        new[j] = np.sign(p) * max(abs(p) - lambda_, 0) / (x @ x)
    return new
