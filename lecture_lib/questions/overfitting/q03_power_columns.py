"""Question 3: Features for a curve."""

from collections.abc import Iterator

import numpy as np

from lecture_lib.checks.authoring import Array, Case, Mistake, Rng, Slips
from lecture_lib.questions.mistakes import common, inputs
from lecture_lib.questions.overfitting.opening import assignment

WITH_ONES = Mistake(
    "ones-column",
    "You include x⁰, a column of ones. The bias b already does its job.",
    "1#polynomial-features",
)
FROM_ZERO = Mistake(
    "powers-from-zero",
    "Your powers run from 0 to degree − 1. `range(degree)` starts at 0; the powers start at 1.",
    "1#polynomial-features",
)
ONE_SHORT = Mistake(
    "last-power-missing",
    "The highest power is missing. `range(1, d)` stops before d.",
    "1#polynomial-features",
)
ONE_MORE = Mistake(
    "extra-power", "You make one power more than the degree asks for.", "1#polynomial-features"
)
DESCENDING = Mistake("powers-reversed", "Your highest power comes first. Start with x.")
MULTIPLES = common.TIMES_FOR_POWER.worded("Your columns are x, 2x, 3x, … A power is `**`, not `*`.")
BASE = Mistake("base-and-power", "You raise the column's number to the power x. Exchange the two.")
SAME_POWER = Mistake(
    "same-power",
    "Every column has the highest power. Is the loop variable unused, or is one array changed in "
    "place and appended each time?",
)
SQUARING = Mistake(
    "repeated-squaring", "You square the previous column, giving x, x², x⁴, … Multiply it by x."
)
COMPOUNDED = Mistake(
    "x-overwritten", "Each power is taken of the previous column. Does your loop overwrite x?"
)
LAST_EMPTY = ONE_SHORT._replace(message=f"Your last column is never filled. {ONE_SHORT.message}")
WRAPPED = Mistake(
    "column-index",
    "Your columns are one place off. The power k belongs in column k − 1.",
    "0#the-numpy-you-need",
)
RESHAPED = Mistake(
    "reshape-for-transpose",
    "You have the right numbers in the wrong places. `reshape` does not turn rows into columns: "
    "use `.T` or `np.column_stack`.",
)


def exponents(slip: Slips, degree: int) -> Array:
    ends = {WITH_ONES: (0, 1), FROM_ZERO: (0, 0), ONE_SHORT: (1, 0), ONE_MORE: (1, 2)}
    first, beyond = slip.pick((1, 1), ends)
    return np.arange(first, degree + beyond)


def flawed_powers(slip: Slips, x: Array, degree: int) -> Array:
    k, column = exponents(slip, degree), x[:, None] * 1.0
    changed = {SAME_POWER: 0 * k + degree, SQUARING: 2.0 ** (k - 1), COMPOUNDED: np.cumprod(k)}
    k = slip.pick(k, {DESCENDING: k[::-1], WRAPPED: np.roll(k, 1), **changed})
    table = slip.pick(column**k, {MULTIPLES: column * k, BASE: k**column})
    table = table * (k < degree) if slip(LAST_EMPTY) else table
    return table.T.reshape(table.shape) if slip(RESHAPED) else table


def one_feature(rng: Rng) -> Iterator[Case]:
    for m, degree in (5, 4), (7, 3), (3, 6):
        yield Case(inputs.numbers(rng, m), degree)
    yield Case(inputs.numbers(rng, 4), 1, when="the degree is 1")
    yield Case(inputs.numbers(rng, 1), 3, when="there is only one example")
    yield Case(np.array([0.0, 1.5, -2.0]), 2, when="x contains a 0")


@assignment.function(
    title="Features for a curve",
    points=2,
    section="1#polynomial-features",
    text=r"""
    A linear model can follow a curve if we give it the powers of $x$ as features. Build that table
    yourself, without `features.polynomial`. It has one row for each example. Its columns are
    $x, x^2, \dots, x^{\text{degree}}$, in that order. The degree is at least 1.
    """,
    hints=(
        "`x ** k` is one column. Which values must k take?",
        "Collect the columns in a list. `np.column_stack` puts them side by side.",
    ),
    inputs=one_feature,
    example=Case(np.array([2.0, 3.0]), 3),
    flawed=flawed_powers,
)
def power_columns(x: Array, degree: int) -> Array:
    """Return the powers of x, an array of shape (m, degree)."""
    return np.column_stack([x**k for k in range(1, degree + 1)])
