"""A held-out prediction for every row, for plots of residuals and of calibration."""

from types import ModuleType

import numpy as np
from numpy.typing import ArrayLike

from lecture_lib.arguments import Array, Rows
from lecture_lib.features import Standardizer
from lecture_lib.selection import models


def held_out_scores(
    model: ModuleType, X: ArrayLike, y: ArrayLike, folds: int | ArrayLike, *, lambda_: float = 0
) -> Array:
    """w·x + b for each row, from a model that was scaled and fitted without that row's fold.

    `model` and `folds` are as in `cross_validate` with `standardize=True`. The result has shape
    (m,). For `logistic`, its sigmoid is the probability.

    >>> from lecture_lib import linear
    >>> held_out_scores(linear, [[0], [1], [2], [3]], [0, 1, 2, 5], [0, 0, 1, 1]).round(6)
    array([-4., -1.,  2.,  3.])
    """
    X, y, fold = _checked(model, X, y, folds)
    scores = np.empty(len(y))
    for r in np.unique(fold):
        out = fold == r
        Z = Standardizer().fit(X[~out]).transform(X)
        w, b = model.fit(Z[~out], y[~out], lambda_=lambda_)
        scores[out] = Z[out] @ w + b
    return scores


def _checked(
    model: ModuleType, X: ArrayLike, y: ArrayLike, folds: int | ArrayLike
) -> tuple[Array, Array, Rows]:
    kind = models.lookup(model)
    X, y = kind.data(X, y)
    return X, y, kind.folds(y, folds, 0)
