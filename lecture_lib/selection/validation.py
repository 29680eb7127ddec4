"""Choosing λ by held-out error."""

from types import ModuleType

import numpy as np
from numpy.typing import ArrayLike

from lecture_lib import arguments
from lecture_lib.arguments import Array, Rows
from lecture_lib.selection import models, pooled, splits
from lecture_lib.selection.results import ValidationCurve, best_index, mean_and_error
from lecture_lib.solvers import leverage, ridge
from lecture_lib.solvers.notices import progress
from lecture_lib.solvers.table import Moments, Table


def ridge_path(X: ArrayLike, y: ArrayLike, lambdas: ArrayLike) -> tuple[Array, Array]:
    """`linear.fit` for every λ, at little more than the cost of one.

    Returns W of shape (len(lambdas), n) and b of shape (len(lambdas),), in the order of `lambdas`.

    >>> W, b = ridge_path([[0], [1], [2]], [1, 3, 5], [0, 2, 6])
    >>> W.ravel(), b
    (array([2. , 1. , 0.5]), array([1. , 2. , 2.5]))
    """
    return ridge.path(*arguments.data(X, y), arguments.penalties(lambdas)).all()


def leave_one_out(X: ArrayLike, y: ArrayLike, lambdas: ArrayLike) -> ValidationCurve:
    """Ridge regression's mean squared error on each row when it is fitted to all the others.

    The error on row i is rᵢ / (1 − hᵢ), from the residual rᵢ and leverage hᵢ of the one fit to all
    rows. It equals `cross_validate(linear, X, y, lambdas, folds=len(y))`.

    >>> leave_one_out([[0], [1], [2], [3]], [0, 1, 1, 3], [0]).errors.round(6)
    array([0.74263])
    """
    X, y = arguments.data(X, y)
    lambdas = arguments.penalties(lambdas)
    if len(y) < 2:
        raise ValueError("X has one row, so leaving it out leaves nothing; pass at least two")
    tally, refit = leverage.held_out(X, y, lambdas)
    errors, spread = tally.summary()
    return ValidationCurve(lambdas, errors, spread, *refit(best_index(lambdas, errors)).one())


def cross_validate(
    model: ModuleType,
    X: ArrayLike,
    y: ArrayLike,
    lambdas: ArrayLike,
    folds: int | ArrayLike = 10,
    standardize: bool = False,
    seed: int = 0,
) -> ValidationCurve:
    """For each λ, the error on each fold of a model fitted to the other folds.

    `model` is the module `linear`, `logistic` or `lasso`. The error is the mean over the folds of
    the mean squared error (with no ½), or of the mean log loss. `folds` is a label for each row,
    or a number: the rows are then shuffled by `seed`, and stratified for `logistic`. With
    `standardize`, each fit scales the features by its own training rows, so nothing leaks.

    >>> from lecture_lib import linear
    >>> X, y = [[0], [1], [2], [3], [4], [5]], [1, 0, 3, 2, 5, 3]
    >>> cross_validate(linear, X, y, [0.1, 3, 100], folds=[0, 1, 2, 0, 1, 2]).best_lambda
    3.0
    """
    kind = models.lookup(model)
    X, y = kind.data(X, y)
    lambdas, labels = arguments.penalties(lambdas), kind.folds(y, folds, seed)
    tests = splits.members(labels)
    table, moments = np.empty((len(tests), len(lambdas))), None
    remaining = np.arange(len(tests))
    smallest = len(y) - max(map(len, tests))
    if kind is models.RIDGE and pooled.suits(X, smallest, len(tests), len(lambdas)):
        table, remaining, moments = _from_sums(X, y, tests, lambdas, standardize)
    for k in progress(remaining, "Fold"):
        target = models.from_typical(kind, y)
        fits = kind.path(X[labels != k], target[labels != k], lambdas, standardize)
        table[k] = kind.errors(fits, X[tests[k]], target[tests[k]])
        del fits  # On wide data a path is as large as X.
    errors, spread = mean_and_error(table)
    best = lambdas[[best_index(lambdas, errors)]]
    if moments is None:
        final = kind.path(X, y, best, standardize)
    else:
        final = ridge.path(X, y, best, standardize, moments)
    return ValidationCurve(lambdas, errors, spread, *final.one())


@np.errstate(all="ignore")
def _from_sums(
    X: Array, y: Array, tests: list[Rows], lambdas: Array, standardize: bool
) -> tuple[Array, Rows, Moments]:
    """Ridge's errors for all folds at once; the folds to do again; the moments of all rows."""
    table = Table(X, y)
    sums = np.array([table.sums(rows) for rows in progress(tests, "Fold")])
    fits = pooled.Pooled(table, pooled.all_but_one(sums), lambdas, standardize)
    return fits.errors(sums, tests), np.flatnonzero(~fits.trusted), table.moments(sums.sum(axis=0))
