"""The introduction, and what several questions share."""

import numpy as np

from lecture_lib.checks.authoring import Assignment

assignment = Assignment(
    "regularized-linear",
    "Regularized linear regression",
    """
    An estate agent in Ames, Iowa has records of only 40 house sales. She wants a flexible price
    model, with 34 polynomial features. Without a penalty, that model fits her 40 houses well and
    is of little use for any other house.

    You will build the cure from nothing: the cost, its gradient, a test for the gradient, and a
    descent that knows when to stop. At the end, your own functions fit her data.

    This assignment follows chapters 3 and 4, and takes about 90 minutes. In every question, `X`
    has shape (m, n): m examples and n features. `y` has shape (m,), `w` has shape (n,), and `b`
    is a number. No function may change the arrays that it is given.
    """,
)

TINY = (
    np.array([[1.0, 2.0], [3.0, 0.0], [0.0, 1.0]]),
    np.array([1.0, 4.0, 5.0]),
    np.array([2.0, -1.0]),
    3.0,
)
