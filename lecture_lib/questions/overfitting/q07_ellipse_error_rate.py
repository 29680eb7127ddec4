"""Question 7: Pass or fail."""

from collections.abc import Iterator

import numpy as np

from lecture_lib.checks.authoring import Array, Case, Mistake, Rng, Slips
from lecture_lib.questions.mistakes import common, held_out, inputs
from lecture_lib.questions.overfitting.opening import assignment

ACCURACY = Mistake("accuracy", "You count the labels that are right. Count those that are wrong.")
COUNT = common.NO_M.worded("You give the number of wrong labels. Give their fraction.")
PERCENT = Mistake("percent", "You give a percentage. Give a fraction between 0 and 1.")
HALF = common.THRESHOLD_HALF.worded(
    "You compare z with 0.5. That is for a probability; z changes sides at 0."
)
STRICT = Mistake("boundary-tie", "A point exactly on the boundary, with z = 0, gets the label 1.")
SIGMOID = Mistake(
    "threshold-on-probability",
    "You predict 1 for every point. A probability is always above 0; compare the score z with 0.",
)
CANCEL = Mistake("errors-cancel", "You average prediction minus label, so opposite errors cancel.")
ONE_KIND = Mistake("one-kind", "You count only a 1 predicted as 0. The opposite is wrong too.")
OTHER_KIND = Mistake("one-kind", "You count only a 0 predicted as 1. The opposite is wrong too.")
NO_LABELS = Mistake(
    "no-threshold",
    "Your error rate is always 1. Do you compare the score itself with y, and not a label 0 or 1? "
    "Or do you count every example, and not only the wrong ones?",
)
WEIGHTINGS = {
    Mistake("term-order", "You exchange the weights of x₁x₂ and x₂². Follow the formula."): (
        lambda w: w[[0, 1, 2, 4, 3]]
    ),
    common.TERM_MISSING.worded("Your score leaves out the product x₁x₂."): (
        lambda w: w * [1, 1, 1, 0, 1]
    ),
    common.TERM_MISSING.worded("Your score has only the terms of degree 1."): (
        lambda w: w * [1, 1, 0, 0, 0]
    ),
    common.TIMES_FOR_POWER.worded("Your squares are doubled values. A power is `**`, not `*`."): (
        lambda w: np.array([w[0] + 2 * w[2], w[1] + 2 * w[4], 0, w[3], 0])
    ),
    common.FEATURES_SWAPPED.worded("You exchange x₁ and x₂. x₁ is column 0."): (
        lambda w: w[[1, 0, 4, 3, 2]]
    ),
}


def inspections(rng: Rng) -> Iterator[Case]:
    # A rate takes few values, so it needs many points to tell mistakes apart.
    for m in 97, 131, 113, 149:
        w = inputs.numbers(rng, 5)
        yield Case(rng.normal(size=(m, 2)).round(3), inputs.labels(rng, m), w, -0.7 * w[2] + 1e-4)
    X, y = np.array([[1.0, 1.0], [0.0, 0.0], [2.0, 0.0]]), np.array([1.0, 0.0, 0.0])
    yield Case(X, y, np.array([1.0, 2.0, 1.0, -1.0, 1.0]), -4.0, when="a point has z = 0 exactly")


def flawed_rate(slip: Slips, X: Array, y: Array, w: Array, b: float) -> float:
    x1, x2 = X.T
    z = slip.pick(np.asarray, WEIGHTINGS)(w) @ [x1, x2, x1 * x1, x1 * x2, x2 * x2]
    z = z + b * slip.pick(1, {held_out.NO_BIAS: 0, held_out.BIAS_SUBTRACTED: -1})
    label = z >= slip.pick(0.0, {HALF: 0.5, STRICT: 1e-12, SIGMOID: -np.inf})
    miss = (label[:, None] if slip(held_out.BROADCAST) else label) - y
    counted = {ACCURACY: miss == 0, CANCEL: miss, ONE_KIND: miss < 0, OTHER_KIND: miss > 0}
    rate = np.mean(slip.pick(miss != 0, {**counted, NO_LABELS: z != y}))
    return rate * slip.pick(1, {COUNT: len(y), PERCENT: 100})


@assignment.function(
    title="Pass or fail",
    points=2,
    section="1#overfitting-in-classification",
    text=r"""
    The laboratory also inspects finished beams: label 1 passes, and label 0 fails. `X` has two
    columns, $x_1$ and $x_2$. A classifier of degree 2 has five weights, and its score is

    $$
    \begin{aligned}
    z = {} & w_1 x_1 + w_2 x_2 + w_3 x_1^2 \\
    & + w_4 x_1 x_2 + w_5 x_2^2 + b
    \end{aligned}
    $$

    It predicts the label 1 where $z \ge 0$, and 0 elsewhere. Return its error rate: the fraction
    of the labels in `y` that it gets wrong. You may use `features.polynomial(X, 2)` here. Its
    columns are in the order of the formula.
    """,
    hints=(
        "`X[:, 0]` is x₁ for all beams, and `w[0]` is w₁.",
        "A comparison gives an array of True and False. Its mean is the fraction that is True.",
    ),
    inputs=inspections,
    example=Case(
        np.array([[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 2.0]]),
        np.array([1.0, 0.0, 0.0, 0.0]),
        np.array([0.0, 0.0, -1.0, 0.0, -2.0]),
        2.0,
    ),
    flawed=flawed_rate,
    allow=("lecture_lib.features", "lecture_lib.logistic.predict", "sklearn.preprocessing"),
)
def ellipse_error_rate(X: Array, y: Array, w: Array, b: float) -> float:
    """Return the fraction of wrong labels, a number from 0 to 1."""
    x1, x2 = X[:, 0], X[:, 1]
    z = np.column_stack([x1, x2, x1**2, x1 * x2, x2**2]) @ w + b
    return np.mean((z >= 0) != y)
