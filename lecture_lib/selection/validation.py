"""Choosing λ by held-out error."""

from types import ModuleType

import numpy as np
from numpy.typing import ArrayLike

from lecture_lib import arguments
from lecture_lib.arguments import Array
from lecture_lib.selection import models, row_sets
from lecture_lib.selection.progress import progress
from lecture_lib.selection.results import ValidationCurve, best_index, mean_and_error
from lecture_lib.solvers import leverage, ridge
from lecture_lib.solvers.problem import Problem


def ridge_path(X: ArrayLike, y: ArrayLike, lambdas: ArrayLike) -> tuple[Array, Array]:
    """`linear.fit` for every λ, at little more than the cost of one.

    Returns W of shape (len(lambdas), n) and b of shape (len(lambdas),), in the order of `lambdas`.

    >>> W, b = ridge_path([[0], [1], [2]], [1, 3, 5], [0, 2, 6])
    >>> W.ravel(), b
    (array([2. , 1. , 0.5]), array([1. , 2. , 2.5]))
    """
    return ridge.path(Problem(X, y), arguments.penalties(lambdas)).all()


@np.errstate(over="ignore", invalid="ignore")  # See `results.require_finite`.
def leave_one_out(X: ArrayLike, y: ArrayLike, lambdas: ArrayLike) -> ValidationCurve:
    """Ridge regression's mean squared error on each row when it is fitted to all the others.

    The error on row i is rᵢ / (1 − hᵢ), from the residual rᵢ and leverage hᵢ of the one fit to all
    rows. It equals `cross_validate(linear, X, y, lambdas, folds=len(y))`.

    >>> leave_one_out([[0], [1], [2], [3]], [0, 1, 1, 3], [0]).errors.round(6)
    array([0.74263])
    """
    problem, lambdas = Problem(X, y), arguments.penalties(lambdas)
    if problem.m < 2:
        raise ValueError("X has one row, so leaving it out leaves nothing; pass at least two")
    held_out = leverage.held_out(problem, lambdas)
    for i in progress(np.flatnonzero(np.isnan(held_out.sum(axis=0))), "Leaving out row"):
        missing = np.isnan(held_out[:, i])  # The formula would lose its digits here, so refit.
        fits = ridge.path(
            row_sets.Part(problem, np.delete(np.arange(problem.m), i)), lambdas[missing]
        )
        held_out[missing, i] = problem.y[i] - fits.scores(problem.X[[i]])[:, 0]
    errors, spread = mean_and_error(np.square(held_out, out=held_out).T)
    best = lambdas[[best_index(lambdas, errors)]]
    return ValidationCurve(lambdas, errors, spread, *ridge.path(problem, best).one())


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
    problem, lambdas = kind.problem(X, y, standardize), arguments.penalties(lambdas)
    labels = kind.folds(problem.y, folds, seed)
    table = np.array(
        [
            kind.errors(kind.path(train, lambdas), problem, test)
            for train, test in row_sets.folds(problem, labels)
        ]
    )
    errors, spread = mean_and_error(table)
    best = lambdas[[best_index(lambdas, errors)]]
    return ValidationCurve(lambdas, errors, spread, *kind.path(problem, best).one())
