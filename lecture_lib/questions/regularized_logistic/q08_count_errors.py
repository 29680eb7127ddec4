"""Question 8: Count the errors without a loop."""

from collections.abc import Iterator

import numpy as np

from lecture_lib.checks.authoring import Array, Case, Mistake, Rng, Slips
from lecture_lib.questions.mistakes import common, inputs, logistic, prediction
from lecture_lib.questions.regularized_logistic.opening import TINY, assignment
from lecture_lib.questions.regularized_logistic.q01_bad_outline_probability import (
    bad_outline_probability,
)

FIXED_THRESHOLD = common.THRESHOLD_IGNORED.worded(
    "You decide at 0.5. Use `threshold`.", "5#from-a-score-to-a-probability"
)
STRICT = Mistake(
    "threshold-strict",
    "A cell with f equal to the threshold is rejected too.",
    "5#from-a-score-to-a-probability",
)
FLIPPED = Mistake("decision-reversed", "You reject the cells with a low f. Reject the high ones.")
ALL_WRONG = Mistake(
    "errors-together",
    "You count both kinds of error together. Count each kind, with brackets around each "
    "comparison: `&` acts before `==`.",
)
EITHER = Mistake("or-for-and", "You count cells that meet either condition. Both must hold: `&`.")
SHARES = Mistake("shares", "You return shares of the cells. Return counts.")


def decisions(rng: Rng) -> Iterator[Case]:
    for m, threshold in (60, 0.2), (45, 0.7), (80, 0.35), (50, 0.85):
        X, w = inputs.numbers(rng, m, 3), inputs.numbers(rng, 3) / 2
        yield Case(
            X, inputs.labels(rng, m), w, float(inputs.numbers(rng)), threshold, loop_limit=20
        )
    X, when = np.array([[1.0], [1], [3]]), "a probability equals the threshold"
    yield Case(X, np.array([1.0, 0, 0]), np.array([2.0]), -2.0, 0.5, when=when, exposes=STRICT)


def flawed_counts(
    slip: Slips, X: Array, y: Array, w: Array, b: float, threshold: float
) -> tuple[float, float]:
    z = X @ w + (0 if slip(prediction.NO_BIAS) else b)
    f = z if slip(logistic.NO_SIGMOID) else logistic.sigmoid(z)
    threshold = 0.5 if slip(FIXED_THRESHOLD) else threshold
    rejected = slip.pick(f >= threshold, {STRICT: f > threshold, FLIPPED: f < threshold})
    bad = y == 1
    wrong = {ALL_WRONG: (bad != rejected,) * 2, EITHER: (bad | ~rejected, ~bad | rejected)}
    missed, alarms = slip.pick((bad & ~rejected, ~bad & rejected), wrong)
    total = len(y) if slip(SHARES) else 1
    return missed.sum() / total, alarms.sum() / total


@assignment.function(
    title="Count the errors without a loop",
    points=2,
    section="5#from-a-score-to-a-probability",
    text="""
    This function counts the two kinds of error. It is correct, but it is slow on a day's worth of
    cells. Rewrite it with operations on whole arrays, and **no loop**, also in what it calls.
    """,
    hints=(
        "`f >= threshold` compares every entry, and gives an array of True and False.",
        "For such arrays, `&` means and, `~` means not, and `np.sum` counts the True entries. "
        "Put brackets around each comparison.",
    ),
    starter="""
    f = bad_outline_probability(X, w, b)
    missed, false_alarms = 0, 0
    for i in range(len(y)):
        rejected = f[i] >= threshold
        if y[i] == 1 and not rejected:
            missed += 1
        if y[i] == 0 and rejected:
            false_alarms += 1
    return missed, false_alarms
    """,
    inputs=decisions,
    example=Case(*TINY, 0.5),
    flawed=flawed_counts,
    returns=("missed", "false_alarms"),
)
def count_errors(X: Array, y: Array, w: Array, b: float, threshold: float) -> tuple[int, int]:
    """Return (missed, false_alarms): bad outlines kept, and good outlines rejected."""
    rejected = bad_outline_probability(X, w, b) >= threshold
    return np.sum((y == 1) & ~rejected), np.sum((y == 0) & rejected)
