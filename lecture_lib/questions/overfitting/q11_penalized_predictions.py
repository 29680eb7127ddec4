"""Question 11: From measurements to predictions."""

from collections.abc import Iterator

import numpy as np

from lecture_lib import linear
from lecture_lib.checks.authoring import Array, Case, Mistake, Rng, Slips
from lecture_lib.questions.mistakes import common, held_out, inputs, standardizing
from lecture_lib.questions.overfitting.opening import FITTING, assignment
from lecture_lib.questions.overfitting.q03_power_columns import ONE_SHORT, power_columns
from lecture_lib.questions.overfitting.q05_errors_by_degree import curve
from lecture_lib.questions.overfitting.q10_standardize_both import standardize_both

SCALED_FIRST = Mistake(
    "scaled-before-powers",
    "You standardize x and then make the powers, so the columns differ in scale again. "
    "Make the powers first.",
    "2#standardize-the-features-first",
)
SCALED_TWICE = SCALED_FIRST._replace(
    message="You standardize x before you make its powers. Make the powers of the raw x."
)
FIT_RAW = common.TRAINING_NOT_SCALED.worded(
    "You fit the raw powers, but predict from standardized ones.",
    "2#standardize-the-features-first",
)
OLD_ROWS = Mistake("training-predictions", "You predict the training examples. Predict `x_new`.")
FIXED_LAMBDA = Mistake("lambda-fixed", "You always use λ = 0.01. Use the argument `lambda_`.")


def penalized(rng: Rng) -> Iterator[Case]:
    for m, new, degree, lambda_, when in (
        (9, 5, 3, 1.37, ""),
        (7, 7, 4, 0.27, ""),
        (8, 4, 2, 0.0, ""),
        (8, 1, 3, 2.17, "there is only one new example"),
    ):
        yield Case(*curve(rng, m), inputs.numbers(rng, new) + 0.5, degree, lambda_, when=when)


def flawed_pipeline(
    slip: Slips, x: Array, y: Array, x_new: Array, degree: int, lambda_: float
) -> Array:
    X, X_new = x[:, None], x_new[:, None]
    before, after = slip.pick(
        (False, True), {SCALED_FIRST: (True, False), SCALED_TWICE: (True, True)}
    )
    if before:
        X, X_new = standardizing.both(slip, X, X_new)
    powers = np.arange(1, degree if slip(ONE_SHORT) else degree + 1)
    X, X_new = X**powers, X_new**powers
    Z, Z_new = standardizing.both(slip, X, X_new) if after else (X, X_new)
    lambda_ = slip.pick(lambda_, {held_out.NO_PENALTY: 0.0, FIXED_LAMBDA: 0.01})
    w, b = held_out.ridge(X if slip(FIT_RAW) else Z, y, lambda_)
    return held_out.predict(slip, Z if slip(OLD_ROWS) else Z_new, w, b)


@assignment.function(
    title="From measurements to predictions",
    points=3,
    section="2#standardize-the-features-first",
    text="""
    Put the third remedy together. Fit a polynomial of the given degree to `x` and `y`, with the
    penalty `lambda_`, and return its predictions for the flat array `x_new`.

    The penalty must treat all the powers alike. So every column that the fit sees must have mean 0
    and standard deviation 1, and it must be a shifted and scaled power of the raw `x`. To fit with
    a penalty, call `linear.fit(Z, y, lambda_=lambda_)`.
    """,
    hints=(
        "There are four steps: powers, standardize, fit, predict. `x_new` skips only one of them.",
        "Call `power_columns` twice and `standardize_both` once.",
    ),
    inputs=penalized,
    example=Case(np.array([1.0, 5.0]), np.array([10.0, 30.0]), np.array([3.0, 7.0, 9.0]), 1, 2.0),
    flawed=flawed_pipeline,
    allow=FITTING,
)
def penalized_predictions(x: Array, y: Array, x_new: Array, degree: int, lambda_: float) -> Array:
    """Return one prediction for each entry of x_new, as a flat array."""
    Z, Z_new = standardize_both(power_columns(x, degree), power_columns(x_new, degree))
    w, b = linear.fit(Z, y, lambda_=lambda_)
    return Z_new @ w + b
