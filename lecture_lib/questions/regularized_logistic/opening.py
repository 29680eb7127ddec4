"""The introduction, and what several questions share."""

from collections.abc import Iterator

import numpy as np

from lecture_lib.checks.authoring import Assignment, Case, Mistake, Rng
from lecture_lib.questions.mistakes import inputs

assignment = Assignment(
    "regularized-logistic",
    "Regularized logistic regression",
    """
    A microscope photographs thousands of cells, and a program draws an outline around each one.
    Many outlines are bad, and they spoil the measurements. A technician has looked at 80 cells and
    marked each outline as bad ($y = 1$) or good ($y = 0$). She does not want to look at any more.

    You will build a classifier that finds the bad outlines from 56 measurements of each cell.
    With 56 features and 80 examples, it can easily be sure and wrong. Your job is to prevent that.

    This assignment follows chapter 5, and takes about 80 minutes. `X` has shape (m, n), `y` has
    shape (m,) and holds 0 and 1, `w` has shape (n,), and `b` is a number. No function may
    change the arrays that it is given.
    """,
)

# The scores are 0, 2 and −1.
X_TINY, Y_TINY = np.array([[0.0, 1.0], [1.0, 1.0], [0.0, 2.0]]), np.array([1.0, 0.0, 0.0])
W_TINY, B_TINY = np.array([2.0, -1.0]), 1.0
TINY = X_TINY, Y_TINY, W_TINY, B_TINY


def moderate_scores(rng: Rng) -> Iterator[Case]:
    yield from inputs.classification(rng)
    # Scores between 0 and 1 have a logarithm, so a forgotten sigmoid gives a number here.
    X, w = np.abs(inputs.numbers(rng, 5, 2)) / 5, np.abs(inputs.numbers(rng, 2)) / 2
    yield Case(X, inputs.labels(rng, 5), w, 0.11, 2.37)


def extreme_scores(rng: Rng, exposes: Mistake) -> Iterator[Case]:
    yield from moderate_scores(rng)
    X = np.array([[1000.0, 1], [-900, 2], [800, -1], [-1000, 3], [1, 1]])
    w = np.abs(inputs.numbers(rng, 2)) + 1
    when = "some scores are in the thousands"
    yield Case(X, np.array([0.0, 1, 1, 0, 1]), w, 0.5, 1.57, when=when, exposes=exposes)
