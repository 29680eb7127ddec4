"""Question 5: A test set for free."""

import numpy as np

from lecture_lib.checks.authoring import Array, Case
from lecture_lib.questions.bias_variance.opening import assignment
from lecture_lib.questions.mistakes import variance_parts


@assignment.function(
    title="A test set for free",
    points=4,
    section="10#estimating-bias-and-variance",
    text="""
    A bootstrap sample misses about a third of the rows. These rows are **out of bag** for that
    fit. It has not seen their noise, so they can test it.

    `F` and `draws` are as in the last question. For each row i, average the predictions of those
    fits whose sample does **not** contain i. Return the mean squared error of these averages
    against `y`. If a row is in every sample, skip it completely. At least one row remains.
    """,
    hints=(
        "Loop over the rows. For row i, `(draws == i).any(axis=1)` says which fits saw it.",
        "Use the opposite of that mask to pick from column i of `F`. If nothing is picked, go on "
        "to the next row. Average first, then subtract `y[i]` and square.",
    ),
    inputs=variance_parts.bags,
    example=Case(
        np.array([[1.0, 5, 6], [2, 4, 8], [3, 7, 2]]),
        np.array([2.0, 5, 4]),
        np.array([[0, 1, 1], [1, 0, 0], [2, 2, 0]]),
    ),
    flawed=variance_parts.out_of_bag,
    allow=("sklearn.metrics",),
)
def out_of_bag_error(F: Array, y: Array, draws: Array) -> float:
    """Return the mean squared error of the out-of-bag averages, one number."""
    squares = []
    for i in range(len(y)):
        unseen = ~(draws == i).any(axis=1)
        if unseen.any():
            squares.append((F[unseen, i].mean() - y[i]) ** 2)
    return np.mean(squares)
