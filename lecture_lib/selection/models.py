"""The three models as `selection` sees them: how to fit a path, make folds and measure error."""

from collections.abc import Callable
from types import ModuleType
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from lecture_lib import arguments, lasso, linear, logistic
from lecture_lib.arguments import Array, Rows
from lecture_lib.selection import splits
from lecture_lib.solvers import classification, ridge, sparse
from lecture_lib.solvers.columns import blocks, typical
from lecture_lib.solvers.fits import Fits


class Model(NamedTuple):
    """`path(X, y, lambdas, standardize)` fits the model; `classifies` says y holds labels."""

    path: Callable[[Array, Array, Array, bool], Fits]
    classifies: bool = False

    def data(self, X: ArrayLike, y: ArrayLike) -> tuple[Array, Array]:
        """X and y, checked."""
        X, y = arguments.data(X, y)
        if self.classifies:
            classification.require_both_classes(arguments.labels(y))
        return X, y

    def folds(self, y: Array, folds: int | ArrayLike, seed: int) -> Rows:
        """A label 0, 1, … for each row, from a number of folds or the reader's own labels."""
        if np.ndim(folds) == 0:
            count = arguments.count("folds", folds, minimum=2)
            if self.classifies:
                return splits.stratified_folds(y.astype(int), count, seed=seed)
            return splits.fold_labels(len(y), count, seed=seed)
        labels = splits.categories("folds", folds)
        if len(labels) != len(y):
            raise ValueError(
                f"folds has {len(labels)} labels, but X has {len(y)} rows; "
                "pass one label per row, or the number of folds"
            )
        if not labels.any():
            raise ValueError("folds has only one label; use at least two folds")
        for label in (0, 1) if self.classifies else ():
            if np.ptp(labels[y == label]) == 0:
                raise ValueError(
                    f"folds puts every example of class {label} in one fold, so the other folds "
                    "cannot learn it; spread the class, for example with stratified_folds"
                )
        return labels

    @np.errstate(over="ignore", invalid="ignore")  # See `results.require_finite`.
    def errors(self, fits: Fits, X: Array, y: Array) -> Array:
        """Each fit's mean log loss or mean squared error on these rows."""
        total = np.zeros(len(fits.W))
        for rows in blocks(len(X), X.shape[1] + len(fits.W)):
            z, target = fits.scores(X[rows]), y[rows, None]
            loss = np.logaddexp(0, z * (1 - 2 * target)) if self.classifies else (z - target) ** 2
            total += loss.sum(axis=0)
        return total / len(X)


RIDGE = Model(ridge.path)
_MODELS = {linear: RIDGE, logistic: Model(classification.path, True), lasso: Model(sparse.path)}


def lookup(model: ModuleType) -> Model:
    """The `Model` for one of the library's modules."""
    if not isinstance(model, ModuleType) or model not in _MODELS:
        raise ValueError(
            f"model is a {type(model).__name__}; pass one of the modules linear, logistic and "
            "lasso from lecture_lib, without quotes"
        )
    return _MODELS[model]


def from_typical(model: Model, y: Array) -> Array:
    """A target less one of its middling values, which changes no error but keeps their digits."""
    return y if model.classifies else y - typical(y)
