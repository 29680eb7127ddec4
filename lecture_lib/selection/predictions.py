"""A held-out prediction for every row, for plots of residuals and of calibration."""

from types import ModuleType

import numpy as np
from numpy.typing import ArrayLike

from lecture_lib.arguments import Array, Rows, checked
from lecture_lib.features import Standardizer
from lecture_lib.selection import models


def _with_fold_labels(
    model: ModuleType, X: ArrayLike, y: ArrayLike, folds: int | ArrayLike, lambda_: float
) -> tuple[ModuleType, Array, Array, Rows]:
    kind = models.lookup(model)
    problem = kind.problem(X, y)
    return model, problem.X, problem.y, kind.folds(problem.y, folds, 0)


@checked(_with_fold_labels)
def held_out_scores(
    model: ModuleType, X: Array, y: Array, folds: Rows, *, lambda_: float = 0
) -> Array:
    """w·x + b for each row, from a fit that did not see that row's fold.

    `model` and `folds` are as in `cross_validate` with `standardize=True`. The result has shape
    (m,). For `logistic`, its sigmoid is the probability.

    >>> from lecture_lib import linear
    >>> held_out_scores(linear, [[0], [1], [2], [3]], [0, 1, 2, 5], [0, 0, 1, 1]).round(6)
    array([-4., -1.,  2.,  3.])
    """
    scores = np.empty(len(y))
    for fold in np.unique(folds):
        out = folds == fold
        X_train, y_train = X[~out], y[~out]
        scaler = Standardizer().fit(X_train)
        w, b = model.fit(scaler.transform(X_train), y_train, lambda_=lambda_)
        scores[out] = scaler.transform(X[out]) @ w + b
    return scores
