"""Question 3: Features that stay calm far away."""

from collections.abc import Iterator

import numpy as np

from lecture_lib.checks import kinds
from lecture_lib.checks.authoring import Array, Case, Mistake, Rng, Slips
from lecture_lib.questions.capstone.opening import assignment
from lecture_lib.questions.mistakes import common, inputs

NO_MINUS = common.WRONG_SIGN.worded("Your bumps grow with the distance. Is the minus sign there?")
NO_EXP = Mistake("exp-missing", "You return the exponent. Apply `np.exp` to it.")
NO_TWO = common.NO_HALF.worded("The 2 in the denominator is missing.")
FLAT_WIDTH = Mistake("width-not-squared", "You divide by the width, and not by its square.")
TWO_SQUARED = Mistake("two-squared", "You square the 2 together with the width.")
NO_WIDTH = Mistake("width-missing", "Your bumps do not depend on `width`.")
BRACKETS = kinds.BRACKETS.worded("Python reads `/ 2 * s**2` as `(… / 2) * s**2`. Add brackets.")
OUTSIDE = kinds.BRACKETS.worded("You divide by 2s² after `np.exp`. It belongs in the exponent.")
EACH_FEATURE = Mistake(
    "exp-before-sum", "You apply `np.exp` to each feature and then add. Add first."
)
SQUARED_APART = common.DIFFERENCE_OF_SQUARES.worded(
    "You square z and c, and then subtract. Subtract first."
)
ROOTED = Mistake("distance-not-squared", "You use the distance. The formula has its square.")
TWICE = Mistake("squared-twice", "You square a distance that is already squared.")
MEAN_DISTANCE = common.MEAN_FOR_SUM.worded("You average over the features. The formula adds them.")
SUM_FIRST = Mistake("square-of-sum", "You add the differences and then square. Square each first.")
ABSOLUTE = common.ABSOLUTE_FOR_SQUARE.worded("You add absolute differences. Add their squares.")
PLUS = Mistake("plus-centre", "You add the centre to the row. A distance needs their difference.")


def neighbours(rng: Rng) -> Iterator[Case]:
    edges = (3, 3, 3, "`Z` and `centres` have one shape"), (1, 2, 4, "there is only one row")
    for m, k, n, when in (5, 3, 2, ""), (4, 6, 3, ""), *edges, (4, 1, 2, "there is one centre"):
        width = int(rng.integers(12, 19)) / 10
        yield Case(inputs.numbers(rng, m, n), inputs.numbers(rng, k, n), width, when=when)


def flawed_bumps(slip: Slips, Z: Array, centres: Array, width: float) -> Array:
    gaps = Z[:, None] + (centres if slip(PLUS) else -centres)
    squares = (gaps**2).sum(2)
    distances = {
        SQUARED_APART: (Z[:, None] ** 2 - centres**2).sum(2),
        ROOTED: squares**0.5,
        TWICE: squares**2,
        MEAN_DISTANCE: squares / Z.shape[1],
        SUM_FIRST: gaps.sum(2) ** 2,
        ABSOLUTE: abs(gaps).sum(2),
    }
    scales = {
        NO_TWO: width**2,
        FLAT_WIDTH: 2 * width,
        TWO_SQUARED: 4 * width**2,
        BRACKETS: 2 / width**2,
        NO_WIDTH: 2,
    }
    exponent = slip.pick(squares, distances) / slip.pick(2 * width**2, scales)
    exponent = exponent if slip(NO_MINUS) else -exponent
    others = {
        NO_EXP: exponent,
        OUTSIDE: np.exp(-squares) / (2 * width**2),
        EACH_FEATURE: np.exp(-(gaps**2) / (2 * width**2)).sum(2),
    }
    return slip.pick(np.exp(exponent), others)


@assignment.function(
    title="Features that stay calm far away",
    points=3,
    section="15#concrete-choosing-and-testing-a-model",
    text=r"""
    A cubic can follow a curve, but it grows quickly outside the training data. One unusual recipe
    can then get an absurd prediction. A **bump** is a feature that measures how similar a row $z$
    is to one chosen row $c$, its centre:

    $$
    \exp\left(-\frac{\sum_j (z_j - c_j)^2}{2 s^2}\right)
    $$

    It is 1 at the centre, and falls to 0 far away. The `width` $s$ says how far it reaches. A
    weighted sum of many bumps can follow almost any smooth surface, and it is still linear in its
    weights. Return a table whose entry `[i, k]` is the bump of `Z[i]` with the centre `centres[k]`.
    Use `Z` as it is given.
    """,
    hints=(
        "Loop over the centres. For one centre `c`, the array `Z - c` has the shape of `Z`.",
        "Square that array and add along `axis=1`. That gives the sums for one column.",
    ),
    inputs=neighbours,
    example=Case(np.array([[0.0, 0], [3, 4]]), np.array([[0.0, 0], [3, 0], [3, 4]]), 5.0),
    flawed=flawed_bumps,
)
def bump_features(Z: Array, centres: Array, width: float) -> Array:
    """Return an array of shape (m, k). Z has shape (m, n), and centres has shape (k, n)."""
    squared = np.sum((Z[:, None, :] - centres) ** 2, axis=2)
    return np.exp(-squared / (2 * width**2))


assignment.text(
    """
    ## A workbench

    Do your experiments here. The cell compares two tables of features by cross-validation, with
    folds made by mix. Add your own tables to the list. For bumps, standardize first, so that
    every feature has the same say in the distance. Take some of the training rows as centres.
    """
)
assignment.code(
    """
    concrete = datasets.concrete()
    by_mix = selection.grouped_folds(concrete.groups, 5)
    for name, table in [
        ("as recorded", concrete.X),
        ("mix_features", mix_features(concrete.X)),
    ]:
        curve = selection.cross_validate(
            linear, table, concrete.y, np.logspace(-3, 3, 13),
            folds=by_mix, standardize=True,
        )
        print(f"{name:<14}RMSE {curve.errors.min()**0.5:4.1f} MPa")
    """,
    needs=["mix_features"],
)
