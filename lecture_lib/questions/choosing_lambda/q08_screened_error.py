"""Question 8: Find the faults."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from lecture_lib import features, linear
from lecture_lib.checks.authoring import Array, Case, Mistake, Rng, Slips
from lecture_lib.questions.choosing_lambda.opening import FITTING, assignment
from lecture_lib.questions.choosing_lambda.q04_fold_error_table import LAST_FOLD, one_fold, tests
from lecture_lib.questions.mistakes import common, inputs, standardizing
from lecture_lib.questions.mistakes.pairs import paired_only

assignment.text(
    """
    The consultant's program does not use all its features. It keeps those that rise or fall most
    strongly with the target. This helper is correct, and you will need it.
    """
)


@assignment.given
def strongest(X: Array, y: Array, count: int) -> Array:
    """The numbers of the `count` columns that are most correlated with y."""
    Z = (X - X.mean(axis=0)) / X.std(axis=0)
    return np.argsort(-np.abs((y - y.mean()) @ Z))[:count]


SELECTED_ON_ALL = Mistake(
    "selected-before-split",
    "Your features are selected with all the rows, so the held-out targets help to choose them. "
    "Every step that learns from the data belongs inside the fold, with its training rows only.",
    "9#leakage",
)
SELECTED_ON_TEST = Mistake(
    "selected-on-test",
    "You select the features with the held-out rows. Use the training rows.",
    "9#leakage",
)
SELECTED_TWICE = SELECTED_ON_TEST.worded(
    "You select again for the held-out rows. They need the columns that the model was fitted to."
)
NOT_SELECTED = Mistake(
    "not-selected", "You use every feature. Keep the `count` strongest.", "9#leakage"
)
SELECTED_ONCE = SELECTED_ON_ALL._replace(
    message="You select once, without fold 0, and use those features in every fold. The other "
    "folds helped to choose them. Select again inside each fold."
)
BEST_FOLD = common.BEST_FOLD.worded(
    "You report the luckiest fold. Every fold counts equally.", "9#cross-validation"
)
FOLDS: dict[Mistake, Callable[[Array, Array], Any]] = {
    BEST_FOLD: lambda errors, sizes: errors.min(),
    Mistake(
        "worst-fold", "You report the worst fold. Every fold counts equally.", "9#cross-validation"
    ): (lambda errors, sizes: errors.max()),
    common.MEDIAN_FOR_MEAN.worded(
        "You take the median of the folds. Take their mean.",
        "9#cross-validation",
    ): (lambda errors, sizes: np.median(errors)),
    Mistake(
        "folds-summed", "You add the errors of the folds. Take their mean.", "9#cross-validation"
    ): (lambda errors, sizes: errors.sum()),
    Mistake(
        "last-fold-only", "Only the last fold counts. Check the indentation.", "9#cross-validation"
    ): (lambda errors, sizes: errors[-1]),
    Mistake(
        "rows-pooled",
        "You average over all rows. Here each fold counts equally.",
        "9#cross-validation",
    ): (lambda errors, sizes: errors @ sizes / sizes.sum()),
    LAST_FOLD: lambda errors, sizes: errors[:-1].mean(),
}


def screenings(rng: Rng) -> Iterator[Case]:
    for counts, count, lambda_, worst in (
        ((7, 5), 3, 1.37, 0),
        ((5, 7, 6), 2, 0.47, 2),
        ((4, 6, 5), 4, 2.17, 1),
    ):
        X, y, fold = tests(rng, counts, 16)
        # One fold is much noisier, so the last fold is not always the best, or always the worst.
        yield Case(X, y + 8 * (fold == worst) * inputs.numbers(rng, len(y)), fold, count, lambda_)


def flawed_screening(
    slip: Slips, X: Array, y: Array, fold: Array, count: int, lambda_: float
) -> float:
    errors, sizes = [], np.bincount(fold)
    for r in range(len(sizes)):
        out = fold == r
        seen = {SELECTED_ON_ALL: fold >= 0, SELECTED_ON_TEST: out, SELECTED_ONCE: fold != 0}
        rows = slip.pick(~out, seen)
        kept = X if slip(NOT_SELECTED) else X[:, strongest(X[rows], y[rows], count)]
        if slip(SELECTED_TWICE):
            kept = np.where(out[:, None], X[:, strongest(X[out], y[out], count)], kept)
        errors.append(one_fold(slip, kept, y, out, lambda_))
    return slip.pick(lambda errors, sizes: errors.mean(), FOLDS)(np.array(errors), sizes)


@assignment.function(
    title="Find the faults",
    points=4,
    section="9#leakage",
    text="""
    Here is the consultant's program. It should give the cross-validation error of this method:
    keep the `count` strongest features, standardize them, and fit with the penalty `lambda_`.
    That error is the plain mean of the errors of the folds.

    The program has **three** faults. With them, it finds a good model even in pure noise. Repair
    it, so that no held-out row has any influence on the model that predicts it.
    """,
    hints=(
        "Mark every line that learns something from data. Which rows does it see? "
        "Then read the last line.",
        "Selecting and standardizing are both parts of training. Each must be done again in every "
        "fold, from that fold's training rows.",
    ),
    starter="""
    columns = strongest(X, y, count)
    errors = []
    for r in range(fold.max() + 1):
        out = fold == r
        train, held = X[~out][:, columns], X[out][:, columns]
        Z_train = features.Standardizer().fit(train).transform(train)
        Z_held = features.Standardizer().fit(held).transform(held)
        w, b = linear.fit(Z_train, y[~out], lambda_=lambda_)
        errors.append(np.mean((Z_held @ w + b - y[out]) ** 2))
    return np.min(errors)
    """,
    bugs=(SELECTED_ON_ALL, standardizing.OWN, BEST_FOLD),
    inputs=screenings,
    example=Case(
        np.array([[0.0, 1], [1, 0], [2, 2], [1, 0], [0, 2], [5, 4]]),
        np.array([0.0, 1, 2, 1, 2, 3]),
        np.array([0, 0, 0, 1, 1, 1]),
        1,
        3.0,
    ),
    flawed=paired_only(
        flawed_screening,
        "selected-before-split",
        "selected-on-test",
        "own-statistics",
        "scaled-before-split",
        "best-fold",
        "folds-summed",
        "rows-pooled",
        "root-taken",
    ),
    allow=FITTING,
)
def screened_error(X: Array, y: Array, fold: Array, count: int, lambda_: float) -> float:
    """Return the cross-validation error, one number."""
    errors = []
    for r in range(fold.max() + 1):
        out = fold == r
        kept = X[:, strongest(X[~out], y[~out], count)]
        Z = features.Standardizer().fit(kept[~out]).transform(kept)
        w, b = linear.fit(Z[~out], y[~out], lambda_=lambda_)
        errors.append(np.mean((Z[out] @ w + b - y[out]) ** 2))
    return float(np.mean(errors))
