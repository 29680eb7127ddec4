"""Question 6: Find the bugs in a learning curve."""

from collections.abc import Iterator

import numpy as np

from lecture_lib import linear
from lecture_lib.checks.authoring import Array, Case, Mistake, Rng, Slips
from lecture_lib.questions.bias_variance.opening import FITTING, assignment
from lecture_lib.questions.mistakes import common, held_out, inputs

ONE_SHORT = common.OFF_BY_ONE.worded(
    "Each fit gets one row too few. Where does a slice stop?",
    "7#counting-from-1-and-from-0",
)
ONE_MORE = common.OFF_BY_ONE.worded(
    "Each fit gets one row too many. Where does a slice stop?",
    "7#counting-from-1-and-from-0",
)
SKIPS_FIRST = common.FIRST_EXAMPLE_SKIPPED.worded(
    "Your fits never see the first row.", "7#counting-from-1-and-from-0"
)
FITS_ALL = Mistake("fit-on-all", "Every fit uses all the rows, whatever the size.")
TRAIN_ON_ALL = Mistake(
    "train-error-on-all", "Your training error includes rows that this fit was not trained on."
)
HELD_OUT_CUT = Mistake(
    "held-out-cut", "Your held-out set changes with the size. Every fit needs the same, whole test."
)
PENALIZED = common.PENALTY_IN_ERROR.worded(
    "Your training error includes the penalty.",
    "9#training-validation-and-test-sets",
)
BOTH_PENALIZED = PENALIZED._replace(message="Both of your errors include the penalty.")
HELD_PENALIZED = PENALIZED._replace(message="Your held-out error includes the penalty.")
TRAIN_HALVED = held_out.HALVED._replace(
    message="Your training error has the ½ of the cost J.",
    section="9#training-validation-and-test-sets",
)
HELD_HALVED = TRAIN_HALVED._replace(message="Your held-out error has the ½ of the cost J.")


def growing_samples(rng: Rng) -> Iterator[Case]:
    for m, n, sizes, lambda_ in (
        (9, 2, [4, 6, 9], 1.37),
        (12, 3, [6, 7, 8, 11], 2.57),
        (10, 1, [4, 7, 9], 0.0),
        (11, 2, [6, 8, 10], 0.0),
    ):
        X, y = rng.normal(size=(m + 8, n)).round(2), inputs.numbers(rng, m + 8) + 3
        yield Case(X[:m], y[:m], X[m:], y[m:], np.array(sizes), lambda_)
    unsorted = "`sizes` is not in rising order"
    yield Case(X[:m], y[:m], X[m:], y[m:], np.array([9, 5, 7]), 1.87, when=unsorted)


def flawed_curve(
    slip: Slips, X: Array, y: Array, X_held: Array, y_held: Array, sizes: Array, lambda_: float
) -> tuple[Array, Array]:
    errors = []
    for size in sizes:
        shifts = {
            ONE_SHORT: slice(size - 1),
            ONE_MORE: slice(size + 1),
            SKIPS_FIRST: slice(1, size),
        }
        rows, every = slip.pick(slice(size), shifts), slice(None)
        fitted = every if slip(FITS_ALL) else rows
        w, b = held_out.ridge(X[fitted], y[fitted], 0 if slip(held_out.NO_PENALTY) else lambda_)
        own, held = every if slip(TRAIN_ON_ALL) else rows, rows if slip(HELD_OUT_CUT) else every
        sets = (X[own], y[own]), (X_held[held], y_held[held])
        pair = np.array([held_out.mse(slip, A @ w + b, t) for A, t in sets])
        penalty = np.array([lambda_ * (w @ w) / len(t) for _, t in sets])
        where = {PENALIZED: (1, 0), HELD_PENALIZED: (0, 1), BOTH_PENALIZED: (1, 1)}
        halves = {TRAIN_HALVED: (2, 1), HELD_HALVED: (1, 2)}
        errors.append((pair + penalty * slip.pick((0, 0), where)) / slip.pick((1, 1), halves))
    train, held_errors = np.transpose(errors)
    return train, held_errors


@assignment.function(
    title="Find the bugs in a learning curve",
    points=3,
    section="10#learning-curves",
    text="""
    The manager wrote this to support his case. For each number in `sizes`, it should fit ridge
    regression to the first `size` rows of `X`. It should then record the error on those same
    rows, and the error on the whole held-out set. It runs, but it has **three** bugs, and its
    curves would mislead the laboratory. Repair it.
    """,
    hints=(
        "For each of the two errors, ask: on which rows is it measured, and what is measured?",
        "`linear.cost` is made for fitting. In which two ways does it differ from an error? Only "
        "one of them is corrected here.",
    ),
    starter="""
    train, held = [], []
    for size in sizes:
        w, b = linear.fit(X[:size], y[:size], lambda_=lambda_)
        train.append(2 * linear.cost(X, y, w, b, lambda_=lambda_))
        f = X_held[:size] @ w + b
        held.append(np.mean((f - y_held[:size]) ** 2))
    return np.array(train), np.array(held)
    """,
    bugs=(TRAIN_ON_ALL, PENALIZED, HELD_OUT_CUT),
    inputs=growing_samples,
    example=Case(
        np.array([[0.0], [2], [4]]),
        np.array([0.0, 4, 2]),
        np.array([[1.0], [3], [5]]),
        np.array([2.0, 3, 3]),
        np.array([2, 3]),
        2.0,
    ),
    flawed=flawed_curve,
    returns=("train", "held"),
    allow=FITTING,
)
def learning_errors(
    X: Array, y: Array, X_held: Array, y_held: Array, sizes: Array, lambda_: float
) -> tuple[Array, Array]:
    """Return (train, held): two arrays, each with one error for each size."""
    train, held = [], []
    for size in sizes:
        w, b = linear.fit(X[:size], y[:size], lambda_=lambda_)
        train.append(np.mean((X[:size] @ w + b - y[:size]) ** 2))
        held.append(np.mean((X_held @ w + b - y_held) ** 2))
    return np.array(train), np.array(held)
