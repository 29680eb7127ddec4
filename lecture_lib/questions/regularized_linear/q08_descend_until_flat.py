"""Question 8: Stop when it has converged."""

from collections.abc import Callable, Iterator

import numpy as np

from lecture_lib.checks.authoring import Array, Case, Given, Mistake, Rng, Slips
from lecture_lib.questions.mistakes import common, gradient, inputs
from lecture_lib.questions.mistakes.gradient import Pair
from lecture_lib.questions.regularized_linear.opening import assignment

IGNORES_B = Mistake("stop-ignores-b", "You stop when the weights are flat, although b is not.")
IGNORES_W = Mistake("stop-ignores-w", "You stop when b is flat, although the weights are not.")
SIGNED = Mistake(
    "stop-signed", "A large negative slope counts as small in your test. Use absolute values."
)
SIGNED_W = SIGNED.worded(f"For the weights: {SIGNED.message}")
SIGNED_B = SIGNED.worded(f"For b: {SIGNED.message}")
MAX_FIRST = SIGNED.worded(
    "You take the largest slope and then its absolute value, which misses a steep negative one. "
    "Take the absolute values first."
)
MAX_OF_ALL = MAX_FIRST._replace(message=f"{MAX_FIRST.message} Do so for b too.")
LAST_ONLY = Mistake("stop-one-weight", "Only the last weight's slope is tested. Test each entry.")
ON_PARAMETERS = Mistake("stop-on-parameters", "You test w and b themselves. Test their slopes.")
BY_MEAN = Mistake("stop-mean", "You test the average size of the slopes. Test each entry.")
ANY_FLAT = Mistake("stop-any", "You stop when one slope is small. All of them must be.")
EITHER_FLAT = Mistake("stop-any", "You stop when w or b is flat. Both must be.")
BY_LENGTH = Mistake("stop-norm", "You test the length of the gradient. Test each entry.")
BY_LENGTH_W = BY_LENGTH.worded("You test the length of `dj_dw`. Test each entry.")
AT_TOLERANCE = Mistake(
    "stop-at-tolerance", "You stop at a slope that equals `tolerance`. It must be smaller."
)
BY_STEP = Mistake(
    "stop-on-step", "You test the size of the step, α times the slope. Test the slope."
)
NEVER_STOPS = Mistake(
    "never-stops", "You always take `max_steps` steps, even when the slope is flat."
)
LATE = Mistake("stop-late", "You take one step after the slope is flat. Test first, then step.")
COUNT_HIGH = common.OFF_BY_ONE.worded("Your count is one too high. Count only the steps taken.")
COUNT_LOW = common.OFF_BY_ONE.worded("Your count is one too low. A loop variable starts at 0.")
NOT_COUNTED = Mistake("steps-not-counted", "Your count stays at 0. Add 1 for each step.")
NO_LIMIT = Mistake("no-limit", "You go on past `max_steps`.")
PAST_LIMIT = Mistake("no-limit", "You take one step more than `max_steps`.")
LOW_AT_LIMIT = common.OFF_BY_ONE.worded(
    "At the limit, your count is one too low. After a `for` loop, its variable has its last value.",
)
Slope = Callable[[Array, float], Pair]


def bowls(rng: Rng) -> Iterator[Case]:
    pull = "0.05 * (b - 1 + np.sum(w - best))"
    source = f"lambda w, b: (k * (w - best) + {pull}, c * (b - 1) + {pull})"
    # Either b or w is the last to settle, from above or from below. Even distances tell the largest
    # slope from the gradient's length, and uneven ones tell it from the mean and the smallest.
    even, uneven = np.ones(3), np.array([0.3, 2.5, 0.5])
    for k, c, side, distances, limit in (
        (1.5, 0.6, 1, even, 40),
        (0.6, 1.5, -1, even, 40),
        (0.7, 0.7, 1, even, 40),
        (1.5, 0.6, -1, even, 40),
        (0.6, 0.6, -1, even, 4),
        (0.7, 1.5, 1, uneven, 40),
        (0.7, 1.5, -1, uneven, 40),
    ):
        best = inputs.numbers(rng, 3)
        w = best + side * (distances + rng.integers(0, 20, 3) / 100)
        when = "`max_steps` is reached before the slope is flat" * (limit == 4)
        yield Case(
            Given(source, {"k": k, "c": c, "best": best}),
            w,
            1.0 + side,
            0.5,
            0.05,
            limit,
            when=when,
        )
    slope = Given(source, {"k": 1, "c": 1, "best": best})
    yield Case(
        slope, best + 0.01, 1.0, 0.5, 0.05, 40, when="the slope is already flat at the start"
    )
    yield Case(slope, best + uneven, 2.0, 0.3, 0.2, 40, when="α is not 0.5")
    tie = "a slope is exactly at the tolerance"
    for w, b in (np.array([4.0, -1.0]), 2.0), (np.array([2.0, -1.0]), 4.0):
        yield Case(Given("lambda w, b: (w, b)"), w, b, 0.5, 1.0, 40, when=tie, exposes=AT_TOLERANCE)


def flawed_descent(
    slip: Slips, slope: Slope, w: Array, b: float, alpha: float, tolerance: float, max_steps: int
) -> tuple[Array, float, int]:
    measures: dict[Mistake, Callable[[Array], float]] = {
        IGNORES_B: lambda g: abs(g[:-1]).max(),
        IGNORES_W: lambda g: abs(g[-1]),
        SIGNED: lambda g: g.max(),
        SIGNED_W: lambda g: max(g[:-1].max(), abs(g[-1])),
        SIGNED_B: lambda g: max(abs(g[:-1]).max(), g[-1]),
        MAX_FIRST: lambda g: max(abs(g[:-1].max()), abs(g[-1])),
        MAX_OF_ALL: lambda g: abs(g.max()),
        LAST_ONLY: lambda g: abs(g[-2:]).max(),
        ON_PARAMETERS: lambda g: abs(np.append(w, b)).max(),
        BY_MEAN: lambda g: max(abs(g[:-1]).mean(), abs(g[-1])),
        ANY_FLAT: lambda g: abs(g).min(),
        EITHER_FLAT: lambda g: min(abs(g[:-1]).max(), abs(g[-1])),
        BY_LENGTH: lambda g: (g @ g) ** 0.5,
        BY_LENGTH_W: lambda g: max((g[:-1] @ g[:-1]) ** 0.5, abs(g[-1])),
        BY_STEP: lambda g: alpha * abs(g).max(),
        NEVER_STOPS: lambda g: np.inf,
    }
    measure = slip.pick(lambda g: abs(g).max(), measures)
    taken, late, limit = (
        0,
        slip(LATE),
        slip.pick(max_steps, {NO_LIMIT: 40, PAST_LIMIT: max_steps + 1}),
    )
    flat = False
    while taken < limit:
        flat = measure(np.append(*slope(w, b))) < tolerance
        if late or not flat:
            w, b = gradient.step(slip, slope, w, b, alpha)
            taken += 1
        if flat:
            break
    miscounts = {COUNT_HIGH: 1, COUNT_LOW: -1, LOW_AT_LIMIT: int(flat) - 1, NOT_COUNTED: -taken}
    return w, b, taken + slip.pick(0, miscounts)


@assignment.function(
    title="Stop when it has converged",
    points=3,
    section="4#has-it-converged",
    text=r"""
    A fixed number of steps is a guess, and chapter 4 showed how wrong the guess can be. Write a
    descent that looks at the slope. `slope(w, b)` is a function that returns `(dj_dw, dj_db)`.

    Before each step, test the gradient. If **every** entry, the one for b too, is smaller than
    `tolerance` in absolute value, stop. Otherwise take one step with the learning rate `alpha`.
    Never take more than `max_steps` steps. Return the parameters and the number of steps taken.
    """,
    hints=(
        "`np.max(np.abs(dj_dw))` is the steepest slope among the weights. Do not forget `dj_db`.",
        "Inside `for taken in range(max_steps)`, `taken` is the number of steps so far. Return "
        "from inside the loop if the slope is flat, and after the loop if it never is.",
    ),
    inputs=bowls,
    example=Case(Given("lambda w, b: (w, b)"), np.array([8.0, -2.0]), 4.0, 0.5, 1.5, 10),
    flawed=flawed_descent,
    returns=("w", "b", "taken"),
)
def descend_until_flat(
    slope: Slope, w: Array, b: float, alpha: float, tolerance: float, max_steps: int
) -> tuple[Array, float, int]:
    """Return (w, b, taken), where taken is the number of steps."""
    for taken in range(max_steps):
        dj_dw, dj_db = slope(w, b)
        if np.max(np.abs(dj_dw)) < tolerance and abs(dj_db) < tolerance:
            return w, b, taken
        w, b = w - alpha * dj_dw, b - alpha * dj_db
    return w, b, max_steps
