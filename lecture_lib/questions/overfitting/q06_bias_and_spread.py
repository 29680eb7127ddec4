"""Question 6: Many laboratories."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from lecture_lib.checks.authoring import Array, Case, Mistake, Rng, Slips
from lecture_lib.questions.mistakes import common, inputs, standardizing
from lecture_lib.questions.overfitting.opening import Pair, assignment

ACROSS = "Each row is one laboratory, and you must average over the laboratories. Check `axis`."
WHOLE = "is one number for the whole table. Each mix needs its own: is `axis` missing?"
Statistics = dict[Mistake, Callable[[Array], Any]]
BIASES: Statistics = {
    common.WRONG_SIGN.worded("Your bias is truth minus prediction. Too high must be positive."): (
        lambda e: -e.mean(axis=0)
    ),
    Mistake("bias-absolute", "Your bias has lost its sign. Keep it: it tells high from low."): (
        lambda e: abs(e.mean(axis=0))
    ),
    Mistake("bias-squared", "Your bias is squared. Give the difference itself."): (
        lambda e: e.mean(axis=0) ** 2
    ),
    Mistake("error-for-bias", "You average absolute errors. In the bias, errors may cancel."): (
        lambda e: abs(e).mean(axis=0)
    ),
    Mistake("error-for-bias", "You average squared errors. In the bias, errors may cancel."): (
        lambda e: (e**2).mean(axis=0)
    ),
    Mistake("error-for-bias", "Your bias is the RMSE. In the bias, errors may cancel."): (
        lambda e: (e**2).mean(axis=0) ** 0.5
    ),
    common.NO_M.worded("Your bias is a sum over the laboratories. It must be their mean."): (
        lambda e: e.sum(axis=0)
    ),
    common.WRONG_AXIS.worded(f"Your bias averages along the rows. {ACROSS}"): lambda e: e.mean(
        axis=1
    ),
    common.AXIS_MISSING.worded(f"Your bias {WHOLE}"): np.mean,
}
SPREADS: Statistics = {
    common.VARIANCE_FOR_DEVIATION.worded("Your spread is the variance. Give its square root."): (
        lambda f: f.var(axis=0)
    ),
    standardizing.SAMPLE._replace(section="1#bias-and-variance"): lambda f: f.std(axis=0, ddof=1),
    common.NO_M.worded("Your spread adds the squares but does not divide by their number."): (
        lambda f: f.std(axis=0) * len(f) ** 0.5
    ),
    Mistake("spread-absolute", "Your spread averages absolute differences. Square them."): (
        lambda f: abs(f - f.mean(axis=0)).mean(axis=0)
    ),
    common.WRONG_AXIS.worded(f"Your spread is taken along the rows. {ACROSS}"): (
        lambda f: f.std(axis=1)
    ),
    common.AXIS_MISSING.worded(f"Your spread {WHOLE}"): np.std,
}
AROUND_TRUTH = Mistake(
    "spread-around-truth",
    "You measure the spread around the truth, so it contains the bias too. Measure how the "
    "predictions differ from their own average.",
)
NO_TRUTH = Mistake("truth-missing", "Your bias is the average prediction. Compare it with truth.")
GRAND_MEAN = common.AXIS_MISSING.worded(f"Your average prediction {WHOLE}")
NO_AXES = common.AXIS_MISSING.worded(f"Each of your two statistics {WHOLE}")
ROW_MEAN = common.WRONG_AXIS.worded(f"Your average prediction is taken along the rows. {ACROSS}")


def bundles(rng: Rng) -> Iterator[Case]:
    for labs, mixes, when in (6, 4, ""), (5, 5, ""), (3, 7, ""), (4, 1, "there is only one mix"):
        truth = inputs.numbers(rng, mixes) + 5
        yield Case(truth + inputs.numbers(rng, labs, mixes), truth, when=when)


def flawed_bundle(slip: Slips, predictions: Array, truth: Array) -> Pair:
    if slip(NO_AXES):
        return predictions.mean() - truth, predictions.std()
    if (axis := slip.pick(0, {GRAND_MEAN: None, ROW_MEAN: 1})) != 0:
        bias = predictions.mean(axis=axis) - truth
    else:
        error = predictions if slip(NO_TRUTH) else predictions - truth
        bias = slip.pick(lambda e: e.mean(axis=0), BIASES)(error)
    if slip(AROUND_TRUTH):
        return bias, np.sqrt(np.mean((predictions - truth) ** 2, axis=0))
    return bias, slip.pick(lambda f: f.std(axis=0), SPREADS)(predictions)


@assignment.function(
    title="Many laboratories",
    points=2,
    section="1#bias-and-variance",
    text="""
    Suppose that s laboratories each make their own 14 tests and fit their own curve. Then all of
    them predict the same k mixes. `predictions` has shape (s, k): one row for each laboratory and
    one column for each mix. `truth` has shape (k,), and holds the true strengths.

    For each mix, find the bias of the predictions. It is positive if they are too high on average.
    Also find their spread: the standard deviation of the s predictions, which divides by s.
    """,
    hints=(
        "Only one of the two results needs `truth`.",
        "`np.mean` and `np.std` take `axis=`. Which axis must disappear, to leave k numbers?",
    ),
    inputs=bundles,
    example=Case(np.array([[30.0, 41.0, 18.0], [34.0, 47.0, 20.0]]), np.array([35.0, 44.0, 15.0])),
    flawed=flawed_bundle,
    returns=("bias", "spread"),
)
def bias_and_spread(predictions: Array, truth: Array) -> Pair:
    """Return (bias, spread): two arrays of shape (k,)."""
    return predictions.mean(axis=0) - truth, predictions.std(axis=0)
