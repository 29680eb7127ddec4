"""Question 1: The column of ones."""

import numpy as np

from lecture_lib.checks.authoring import Array, Case, Mistake, Slips
from lecture_lib.questions.normal_equation.opening import assignment, data_sets

ONES_LAST = Mistake(
    "ones-last", "Your ones are the last column. θ starts with b, so put them first."
)
ONES_ROW = Mistake("ones-row", "You add a row of ones. Each example needs a 1, so add a column.")
ZEROS = Mistake("zeros-for-ones", "Your new column holds zeros, so b would have no effect.")
OVERWRITTEN = Mistake("ones-overwrite", "Your ones replace the first feature. Keep every feature.")


ONE_ADDED = Mistake(
    "one-added",
    "You add 1 to every entry. `+` joins lists, but it adds to an array's entries.",
    share=0,
)


def flawed_ones(slip: Slips, X: Array) -> Array:
    ones = np.ones(len(X))
    wrong = {ONES_LAST: np.c_[X, ones], ONES_ROW: np.vstack([np.ones(X.shape[1]), X])}
    wrong |= {ZEROS: np.c_[0 * ones, X], OVERWRITTEN: np.c_[ones, X[:, 1:]], ONE_ADDED: X + 1}
    return slip.pick(np.c_[ones, X], wrong)


@assignment.function(
    title="The column of ones",
    points=1,
    section="8#the-column-of-ones-and",
    text=r"""
    The bias is just the weight of a feature that is always 1. Build the matrix $A$ for which
    $A\boldsymbol\theta$ equals $X\mathbf{w} + b$.
    """,
    hints=(
        "b is the first entry of θ. Which column of A does it multiply?",
        "`np.ones(m)` makes the column, and `np.column_stack` joins columns side by side.",
    ),
    inputs=lambda rng: (case.with_arguments(case.arguments[0]) for case in data_sets(rng)),
    example=Case(np.array([[5.0, 7.0], [6.0, 8.0]])),
    flawed=flawed_ones,
)
def with_ones(X: Array) -> Array:
    """Return A, of shape (m, n + 1)."""
    return np.column_stack([np.ones(len(X)), X])
