"""Question 5: Judge every degree."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from lecture_lib import linear
from lecture_lib.checks.authoring import Array, Case, Mistake, Rng, Slips
from lecture_lib.questions.mistakes import common, held_out
from lecture_lib.questions.mistakes.pairs import paired_only
from lecture_lib.questions.overfitting.opening import FITTING, Pair, assignment
from lecture_lib.questions.overfitting.q02_model_rmse import model_rmse
from lecture_lib.questions.overfitting.q03_power_columns import power_columns

REFITTED = common.FITTED_ON_TEST.worded(
    "You fit a second model to the test set. The test error must come from the model that was "
    "fitted to the training set.",
    "1#judging-a-model-on-held-out-data",
)
TEST_ONLY = REFITTED._replace(message="You fit to the test set. Fit to the training set only.")
ALL_ROWS = common.FITTED_ON_ALL.worded(
    "The test examples take part in your fit, so they are not held out.",
    "1#judging-a-model-on-held-out-data",
)
TRAIN_TWICE = Mistake("training-error-twice", "Both of your errors are for the training set.")
TEST_TWICE = Mistake("test-error-twice", "Both of your errors are for the test set.")
TRAINING_M = common.WRONG_COUNT.worded(
    "Your test error is divided by the number of training examples."
)
DEGREES: dict[Mistake, Callable[[int], Any]] = {
    Mistake(
        "last-degree-missing", "You leave out `max_degree`. `range(1, d)` stops before d."
    ): lambda top: range(1, top),
    Mistake(
        "degrees-from-zero", "Your degrees run from 0 to `max_degree` − 1. Start at 1."
    ): lambda top: range(top),
    Mistake("degree-zero", "You include degree 0. Start at 1."): lambda top: range(top + 1),
    Mistake(
        "same-degree", "Every model has `max_degree`. Use the loop variable as the degree."
    ): lambda top: [top] * top,
    Mistake(
        "list-reset", "Only the last degree is in your lists. Look at what is inside the loop."
    ): lambda top: [top],
}


def curve(rng: Rng, m: int) -> Pair:
    x = np.round(rng.permutation(np.linspace(-1.2, 1.8, m)) + rng.uniform(-0.1, 0.1, m), 2)
    return x, np.round(3 + 2 * np.sin(2 * x) + rng.normal(size=m), 2)


def two_samples(rng: Rng) -> Iterator[Case]:
    yield Case(*curve(rng, 9), *curve(rng, 6), 2)
    yield Case(*curve(rng, 8), *curve(rng, 8), 4)
    yield Case(*curve(rng, 6), *curve(rng, 9), 1, when="`max_degree` is 1")


def flawed_errors(
    slip: Slips, x: Array, y: Array, x_test: Array, y_test: Array, max_degree: int
) -> Pair:
    train, test = (x, y), (x_test, y_test)
    pooled = np.append(x, x_test), np.append(y, y_test)
    sources = {REFITTED: (train, test), TEST_ONLY: (test, test), ALL_ROWS: (pooled, pooled)}
    fitted = slip.pick((train, train), sources)
    measured = slip.pick((train, test), {TRAIN_TWICE: (train, train), TEST_TWICE: (test, test)})
    degrees = slip.pick(lambda top: range(1, top + 1), DEGREES)(max_degree)
    powers, errors = np.arange(1, max_degree + 1), []
    for side, ((x_fit, y_fit), (x_on, y_on)) in enumerate(zip(fitted, measured, strict=True)):
        if side == 0 or fitted[0] is not fitted[1]:
            W, b = np.zeros((len(degrees), max_degree)), np.zeros(len(degrees))
            for k, d in enumerate(degrees):
                W[k, :d], b[k] = held_out.ridge(x_fit[:, None] ** powers[:d], y_fit, 0.0)
        f = held_out.predict(slip, x_on[:, None] ** powers, W, b)
        errors.append(held_out.rmse(slip, f, y_on))
    return errors[0], errors[1] * (np.sqrt(len(y_test) / len(y)) if slip(TRAINING_M) else 1)


@assignment.function(
    title="Judge every degree",
    points=3,
    section="1#judging-a-model-on-held-out-data",
    text="""
    Now the engineer can test her colleague's curve. For each degree 1, 2, …, `max_degree`, fit a
    polynomial with no penalty. Return the training RMSE and the test RMSE of each fit, in order
    of degree. The training set is `x`, `y`. The test set is `x_test`, `y_test`.

    From here on, use `w, b = linear.fit(X, y)` to fit, and call your own earlier functions.
    """,
    hints=(
        "Each pass of the loop makes two tables of powers, but only one fit.",
        "Start with two empty lists. In each pass, call `model_rmse` twice with the same w and b.",
    ),
    inputs=two_samples,
    example=Case(
        np.array([0.0, 1.0, 2.0]),
        np.array([0.0, 3.0, 0.0]),
        np.array([3.0, 0.5, 1.5]),
        np.array([2.0, 1.0, 3.0]),
        1,
    ),
    flawed=paired_only(
        flawed_errors,
        "fitted-on-test",
        "fitted-on-all",
        "training-error-twice",
        "last-degree-missing",
        "degrees-from-zero",
        "same-degree",
        "bias-missing",
        "no-root",
        "half-kept",
        "no-m",
        "root-before-mean",
    ),
    returns=("training_errors", "test_errors"),
    allow=FITTING,
)
def errors_by_degree(x: Array, y: Array, x_test: Array, y_test: Array, max_degree: int) -> Pair:
    """Return (training_errors, test_errors): two lists or arrays of max_degree numbers."""
    training_errors, test_errors = [], []
    for degree in range(1, max_degree + 1):
        X, X_test = power_columns(x, degree), power_columns(x_test, degree)
        w, b = linear.fit(X, y)
        training_errors.append(model_rmse(X, y, w, b))
        test_errors.append(model_rmse(X_test, y_test, w, b))
    return np.array(training_errors), np.array(test_errors)
