"""Forward selection: add the most useful feature, one at a time."""

import numpy as np
from numpy.typing import ArrayLike

from lecture_lib import arguments
from lecture_lib.selection import splits
from lecture_lib.selection.models import RIDGE, from_typical
from lecture_lib.selection.results import ForwardSelection, mean_and_error
from lecture_lib.solvers import greedy, ridge
from lecture_lib.solvers.notices import progress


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
    X, y = arguments.data(X, y)
    (m, n), target = X.shape, from_typical(RIDGE, y)
    count = min(n, m - 1) if count is None else arguments.count("count", count, maximum=n)
    labels, table = RIDGE.folds(y, folds, seed), []
    for k, test in enumerate(progress(splits.members(labels), "Fold")):
        _, fits = greedy.forward(X[labels != k], target[labels != k], count)
        table.append(RIDGE.errors(fits, X[test], target[test]))
    errors, spread = mean_and_error(np.array(table))
    order, fits = greedy.forward(X, target, count)
    # A larger model must win by more than rounding error, and use the columns that it adds.
    best = (errors <= errors.min() * (1 + 1e-10) + 1e-26 * errors[0]).argmax()
    features = order[: min(best, np.count_nonzero(fits.W[-1]))]
    w, b = np.zeros(n), float(y[0] + (y - y[0]).mean())
    if len(features):
        w[features], b = ridge.path(X[:, features], y, np.zeros(1)).one()
    return ForwardSelection(order, RIDGE.errors(fits, X, target), errors, spread, features, w, b)
