"""Question 4: Cross-validation."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from lecture_lib import features, linear
from lecture_lib.checks.authoring import Array, Case, Mistake, Rng, Slips
from lecture_lib.questions.choosing_lambda.opening import FITTING, assignment
from lecture_lib.questions.mistakes import common, held_out, inputs, standardizing
from lecture_lib.questions.mistakes.pairs import paired_only

TRAINED_ON_ALL = common.FITTED_ON_ALL.worded(
    "You fit all the rows, so the fold that you measure on is not held out.",
    "9#cross-validation",
)
EXCHANGED = Mistake(
    "folds-exchanged",
    "You train on one fold and measure on the others. It must be the other way round.",
    "9#cross-validation",
)
ON_TRAINING = common.TRAINING_ERROR.worded(
    "You measure on the rows that you trained on. Use the held-out fold.",
    "9#cross-validation",
)
ON_ALL = Mistake(
    "measured-on-all",
    "You measure on all the rows. Use only the held-out fold.",
    "9#cross-validation",
)
ON_HELD_OUT = common.FITTED_ON_TEST.worded(
    "You fit the held-out fold itself. Fit the other rows.", "9#cross-validation"
)
SCALED_ONCE = standardizing.POOLED._replace(section="9#leakage")
FOLD_BY_M = common.WRONG_COUNT.worded(
    "You divide by the number of all rows. Average over the held-out rows.",
    "9#cross-validation",
)
WITH_PENALTY = common.PENALTY_IN_ERROR.worded(
    "Your error includes the penalty. The penalty helps to find a model, but not to judge it.",
    "9#training-validation-and-test-sets",
)
FULL_COST = WITH_PENALTY._replace(message=f"You measure with the cost J. {WITH_PENALTY.message}")


def roles(slip: Slips, out: Array) -> tuple[Array, Array]:
    """Which rows train and which are measured, when the rows `out` are held out."""
    every = out | ~out
    wrong = {TRAINED_ON_ALL: (every, out), EXCHANGED: (out, ~out), ON_TRAINING: (~out, ~out)}
    return slip.pick((~out, out), {**wrong, ON_ALL: (~out, every), ON_HELD_OUT: (out, out)})


FITTED_ON_ALL = Mistake(
    "trained-on-all",
    "You scale with the training rows, but then fit to all the rows. The model must not see the "
    "held-out fold.",
    "9#leakage",
)


def one_fold(slip: Slips, X: Array, y: Array, out: Array, lambdas: Any) -> Any:
    """The error on the rows `out`, for one λ or several."""
    train, measured = roles(slip, out)
    if slip(SCALED_ONCE):
        Z, Z_out = (standardizing.for_fit(slip, X[rows], X, X) for rows in (train, measured))
    else:
        Z, Z_out = standardizing.both(slip, X[train], X[measured])
    targets = y[train]
    if slip(FITTED_ON_ALL):
        Z, targets = np.concatenate([Z, Z_out]), np.append(targets, y[measured])
    W, b = held_out.ridge(Z, targets, lambdas * (not slip(held_out.NO_PENALTY)))
    error = held_out.mse(slip, held_out.predict(slip, Z_out, W, b), y[measured])
    share, divisor = slip.pick((0, 1), {WITH_PENALTY: (1, 1), FULL_COST: (1, 2)})
    if share:
        error = (error + lambdas * (W * W).sum(axis=-1) / len(Z_out)) / divisor
    return error * len(Z_out) / len(y) if slip(FOLD_BY_M) else error


AVERAGED = Mistake(
    "folds-averaged", "You average over the folds. Keep each fold's errors, one row for each."
)
LAST_FOLD = Mistake(
    "last-fold-skipped",
    "You leave out the last fold. The largest fold number is k − 1.",
    "7#counting-from-1-and-from-0",
)
FIRST_FOLD = Mistake("first-fold-skipped", "You leave out fold 0.", "7#counting-from-1-and-from-0")
SORTED_LAMBDAS = Mistake("lambdas-sorted", "Your columns are sorted by λ. Keep the given order.")
FIRST_LAMBDA = common.ONE_LAMBDA.worded("Every column uses the first λ. Use the loop variable.")
POSITION = common.INDEX_FOR_VALUE.worded("You fit with the position of each λ, and not its value.")
BLOCK_FOLDS = Mistake(
    "fold-ignored", "You cut the rows into your own blocks. Use the array `fold`."
)


def tests(rng: Rng, counts: tuple[int, ...], n: int) -> tuple[Array, Array, Array]:
    """(X, y, fold), with `counts[r]` rows in fold r."""
    fold = rng.permutation(np.repeat(np.arange(len(counts)), counts))
    return standardizing.table(rng, len(fold), n), 2 * inputs.numbers(rng, len(fold)) + 3, fold


def validations(rng: Rng) -> Iterator[Case]:
    yield Case(*tests(rng, (7, 5), 2), np.array([2.7, 0.3, 11.0]))
    yield Case(*tests(rng, (5, 6, 7), 3), np.array([0.0, 1.7]))
    yield Case(*tests(rng, (4, 1, 4), 2), np.array([1.3]), when="a fold has only one row")
    yield Case(*tests(rng, (3, 4, 3, 3, 4, 3), 2), np.array([0.7, 4.3]), when="there are six folds")


def flawed_table(slip: Slips, X: Array, y: Array, fold: Array, lambdas: Array) -> Array:
    k = fold.max() + 1
    wrong = {SORTED_LAMBDAS: np.sort(lambdas), FIRST_LAMBDA: 0 * lambdas + lambdas[0]}
    lambdas = slip.pick(lambdas, {**wrong, POSITION: np.arange(len(lambdas))})
    fold = np.arange(len(y)) * k // len(y) if slip(BLOCK_FOLDS) else fold
    folds = slip.pick(range(k), {LAST_FOLD: range(k - 1), FIRST_FOLD: range(1, k)})
    table = np.array([one_fold(slip, X, y, fold == r, lambdas) for r in folds])
    return table.mean(axis=0) if slip(AVERAGED) else table


@assignment.function(
    title="Cross-validation",
    points=4,
    section="9#cross-validation",
    text="""
    `fold` holds a fold number for each row. Every number from 0 to k − 1 occurs, but the folds may
    differ in size. `lambdas` is an array of L values, in any order.

    Return a table of shape (k, L). Its entry `[r, c]` is the error on fold r of a model that was
    trained on all the other rows, with the penalty `lambdas[c]`.

    The features are raw, so standardize them before each fit (σ divides by the number of rows).
    Nothing about the held-out fold may influence its model. No feature is constant on any set of
    training rows. Try it with the book closed.
    """,
    hints=(
        "`out = fold == r` marks the held-out rows, and `~out` the others. k is `fold.max() + 1`.",
        "For each fold, fit one `Standardizer` and use it twice. Then loop over the values of λ.",
    ),
    inputs=validations,
    example=Case(
        np.array([[0.0], [2.0], [1.0], [5.0]]),
        np.array([1.0, 5.0, 2.0, 6.0]),
        np.array([0, 0, 1, 1]),
        np.array([0.0, 2.0, 6.0]),
    ),
    flawed=paired_only(
        flawed_table,
        "own-statistics",
        "scaled-before-split",
        "not-standardized",
        "test-not-scaled",
        "fitted-on-all",
        "folds-exchanged",
        "training-error",
        "root-taken",
        "half-kept",
        "no-m",
        "penalty-missing",
        "last-fold-skipped",
        "folds-averaged",
    ),
    allow=FITTING,
)
def fold_error_table(X: Array, y: Array, fold: Array, lambdas: Array) -> Array:
    """Return the held-out errors: one row for each fold, one column for each λ."""
    table = np.zeros((fold.max() + 1, len(lambdas)))
    for r in range(len(table)):
        out = fold == r
        Z = features.Standardizer().fit(X[~out]).transform(X)
        for c, lambda_ in enumerate(lambdas):
            w, b = linear.fit(Z[~out], y[~out], lambda_=lambda_)
            table[r, c] = np.mean((Z[out] @ w + b - y[out]) ** 2)
    return table
