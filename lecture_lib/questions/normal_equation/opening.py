"""The introduction, and what several questions share."""

from collections.abc import Iterator

import numpy as np

from lecture_lib.checks.authoring import Assignment, Case, Rng
from lecture_lib.questions.mistakes import inputs

assignment = Assignment(
    "normal-equation",
    "The normal equation",
    """
    A food laboratory measures the fat in meat by chemical analysis, which takes hours. A
    near-infrared spectrometer takes seconds. It gives the absorbance at 100 wavelengths, and a
    linear model can turn those into a fat content. But neighbouring wavelengths give almost the
    same reading, so gradient descent would need millions of steps.

    You will calibrate the instrument with no steps at all. Then the laboratory changes what it
    wants three times, and each time you derive a new normal equation.

    This assignment follows chapter 8, and takes about 90 minutes. `X` has shape (m, n) and no
    column of ones. `A` is `X` with that column in front, and
    $\\boldsymbol\\theta = (b, w_1, \\dots, w_n)$.
    Chapter 8 calls the table with the ones $X$; we call it $A$, because most functions here are
    given `X` without the ones and need a name for each table.
    No function may change the arrays that it is given.
    """,
)

X_TINY, Y_TINY = np.array([[0.0], [1.0], [2.0]]), np.array([1.0, 1.0, 7.0])


def data_sets(rng: Rng) -> Iterator[Case]:
    for m, n, lambda_, when in inputs.shapes(rng):
        # Spare rows keep λ = 0 well conditioned; a shift keeps X from being nearly centred.
        m += 4 * (lambda_ == 0)
        yield Case(inputs.numbers(rng, m, n) + 1, inputs.numbers(rng, m) + 3, lambda_, when=when)
