"""The introduction, and what several questions share."""

import numpy as np

from lecture_lib.checks.authoring import Assignment

assignment = Assignment(
    "lasso",
    "Lasso",
    """
    A food company measures the fat in meat with a spectrometer. It now wants a cheap hand-held
    instrument, with one optical filter for each band of wavelengths that it reads. Every filter
    costs money, so a small weight is not enough. The company needs weights that are exactly 0.

    You will fit the lasso in two ways, write a test that proves a fit is right, and build two
    rival methods. At the end, your own functions choose the filters from real spectra.

    This assignment follows chapter 11, and takes about 90 minutes. `X` has shape (m, n), `y` has
    shape (m,), and `w` has shape (n,). No function may change the arrays that it is given.
    """,
)
assignment.code("from lecture_lib import linear")
THRESHOLD = ("lecture_lib.lasso.soft_threshold", "lecture_lib.linear.gradient")
X4, Y4 = np.array([[2.0, 1], [1, 2], [-1, -2], [-2, -1]]), np.array([5.0, 4, -4, -5])
