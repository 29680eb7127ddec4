"""Question 5: A test for any gradient."""

from collections.abc import Callable, Iterator

import numpy as np

from lecture_lib.checks import kinds
from lecture_lib.checks.authoring import Array, Case, Given, Mistake, Rng, Slips
from lecture_lib.questions.mistakes import common, inputs
from lecture_lib.questions.regularized_linear.opening import assignment

ONE_SIDED = Mistake(
    "one-sided", "Your difference moves to one side only. Compare J at +h with J at −h."
)
BY_H = Mistake("step-width", "The two points are 2h apart, but you divide by h.")
TIMES_H = kinds.BRACKETS.worded("Python reads `/ 2 * h` as `(… / 2) * h`. Add brackets.")
ALL_MOVED = Mistake(
    "all-moved", "You move all the weights together. For entry j, move only weight j."
)
NOT_RESTORED = Mistake(
    "not-restored", "A weight stays moved when you go on to the next. Start from w each time."
)
BACKWARDS = common.WRONG_SIGN.worded("Your difference is reversed. Subtract J at −h from J at +h.")
ALIASED = Mistake(
    "same-array",
    "All your slopes are 0. Either they are never stored, or both your calls of J see the same "
    "weights. `up = w` does not copy an array, nor does `w[:]`: both names then change together.",
)


def curved_functions(rng: Rng) -> Iterator[Case]:
    # A quadratic would hide the value of h, and a sum of separate terms an unrestored weight.
    for n, h in (3, 0.1), (4, 0.05), (2, 0.2), (1, 0.1):
        J = Given(
            "lambda w: np.exp(c @ w / 3) + np.sum(np.power(w, 3))",
            {"c": inputs.numbers(rng, n)},
        )
        yield Case(J, inputs.numbers(rng, n), h, when="there is only one weight" * (n == 1))


def flawed_slopes(slip: Slips, J: Callable[[Array], float], w: Array, h: float) -> Array:
    n = len(w)
    moves = h * (np.ones((n, n)) if slip(ALL_MOVED) else np.eye(n))
    starts = w + (np.tri(n, k=-1) * -h if slip(NOT_RESTORED) else np.zeros((n, n)))
    back = 0 if slip(ONE_SIDED) else 1
    rises = [
        J(start + move) - J(start - back * move) for start, move in zip(starts, moves, strict=True)
    ]
    width = slip.pick((1 + back) * h, {BY_H: h, TIMES_H: 2 / h})
    return np.array(rises) / width * slip.pick(1, {BACKWARDS: -1, ALIASED: 0})


@assignment.function(
    title="A test for any gradient",
    points=3,
    section="4#checking-a-gradient-with-finite-differences",
    text=r"""
    Outside this course there is no `check`. How would you know that a gradient is right? Measure
    the slope. Move weight $j$ a little up and a little down, and keep the others where they are:

    $$
    \frac{\partial J}{\partial w_j} \approx \frac{J(w_j + h) - J(w_j - h)}{2h}
    $$

    Here `J` is a function: `J(w)` gives the cost for a whole array of weights. Return the measured
    slope for every weight. The caller's `w` must be unchanged afterwards.
    """,
    hints=(
        "Loop over j. Each pass calls `J` twice.",
        "Make `move = np.zeros(len(w))` and set `move[j] = h`. Then `w + move` is a new array.",
    ),
    inputs=curved_functions,
    example=Case(Given("lambda w: w[0] ** 2 * w[1]"), np.array([3.0, 2.0]), 0.5),
    flawed=flawed_slopes,
)
def measured_slopes(J: Callable[[Array], float], w: Array, h: float) -> Array:
    """Return the slope of J along each weight, an array of shape (n,)."""
    slopes = np.zeros(len(w))
    for j in range(len(w)):
        move = np.zeros(len(w))
        move[j] = h
        slopes[j] = (J(w + move) - J(w - move)) / (2 * h)
    return slopes


assignment.text("Use it on your own work. The two lines should agree.")
assignment.code(
    """
    rng = np.random.default_rng(0)
    X_demo, y_demo = rng.normal(size=(20, 3)), rng.normal(size=20)
    w_demo = rng.normal(size=3)

    def demo_cost(w):
        return np.squeeze(linear_cost(X_demo, y_demo, w, 1.0, 5.0))

    print("formula: ", np.array(linear_gradient(X_demo, y_demo, w_demo, 1.0, 5.0)[0]))
    print("measured:", np.array(measured_slopes(demo_cost, w_demo, 1e-5)))
    """,
    needs=["linear_cost", "linear_gradient", "measured_slopes"],
)
