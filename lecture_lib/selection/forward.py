"""Forward selection: add the most useful feature, one at a time."""

import numpy as np
from numpy.typing import ArrayLike

from lecture_lib import arguments
from lecture_lib.arguments import Rows
from lecture_lib.selection import row_sets
from lecture_lib.selection.models import RIDGE
from lecture_lib.selection.results import ForwardSelection, mean_and_error
from lecture_lib.solvers.cholesky import losses, whitener
from lecture_lib.solvers.gram_schmidt import GramSchmidt
from lecture_lib.solvers.problem import Fits, Frame, Problem


def forward_selection(
    X: ArrayLike,
    y: ArrayLike,
    count: int | None = None,
    *,
    folds: int | ArrayLike = 10,
    seed: int = 0,
) -> ForwardSelection:
    """Choose up to `count` columns, each time the one that lowers the training error most.

    The fits are least squares with no penalty, so the features' units do not matter. The number
    of features to keep is judged on held-out rows, with the whole selection repeated inside each
    fold: choosing the columns first would leak. By default `count` is n, or m − 1 if that is less.

    >>> X = np.random.default_rng(0).normal(size=(40, 6))
    >>> forward_selection(X, 3 * X[:, 4] - X[:, 1]).features.tolist()
    [4, 1]
    """
    problem = RIDGE.problem(X, y)
    m, n = problem.m, problem.n
    count = min(n, m - 1) if count is None else arguments.count("count", count, maximum=n)
    labels, table = RIDGE.folds(problem.y, folds, seed), []
    for train, test in row_sets.folds(problem, labels):
        _, fits = _choose(train, count)
        table.append(RIDGE.errors(fits, problem, test))
    errors, spread = mean_and_error(np.array(table))
    order, fits = _choose(problem, count)
    # A larger model must win by more than rounding error, and use the columns that it adds.
    best = (errors <= errors.min() * (1 + 1e-10) + 1e-26 * errors[0]).argmax()
    size = min(int(best), int(np.count_nonzero(fits.W[-1])))
    train_errors, (W, b) = RIDGE.errors(fits, problem, np.arange(m)), fits.all()
    return ForwardSelection(
        order, train_errors, errors, spread, order[:size], W[size], float(b[size])
    )


@np.errstate(all="ignore")
def _choose(problem: Problem, count: int) -> tuple[Rows, Fits]:
    """The first `count` columns to be chosen, and the fits to the first 0, 1, … of them.

    A tie goes to the earlier column. Columns that can add nothing come last, with weight 0.
    """
    (split, frame), W = _shortened(problem), np.zeros((count + 1, problem.n))
    for k in range(1, count + 1):
        left = split.left[:-1]
        if left.any() and split.left[-1]:
            gain = np.where(left > 0, abs(split.rest[:, -1] @ split.rest[:, :-1]) / left, -1)
            best = np.flatnonzero(gain >= gain.max() * (1 - 1e-12))[:1]
            split.take(best, 1 / left[best, None])
        W[k, split.taken] = split.weights(np.array([-1]))[:, 0]
    order = np.append(split.taken, np.setdiff1d(np.arange(problem.n), split.taken))
    return order[:count], frame.fits(W)


def _shortened(problem: Problem) -> tuple[GramSchmidt, Frame]:
    """Only the products of the centred columns matter, and a few rows can have the same ones."""
    if problem.m > 4 * problem.n:
        G, size, frame = problem.products
        if losses(whitener(G), size).max() < 1e4:
            R = np.linalg.cholesky(G / 2).T
            table = np.concatenate([R, -R])  # Its columns have mean 0 and the products G.
            return GramSchmidt(Problem(table[:, :-1], table[:, -1])), frame
    split = GramSchmidt(problem, shorten=True)
    return split, split.frame
