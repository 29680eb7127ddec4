"""The three models as `selection` sees them: how to fit a path, make folds and measure error."""

from collections.abc import Callable
from types import ModuleType
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from lecture_lib import arguments, lasso, linear, logistic
from lecture_lib.arguments import Array, Rows
from lecture_lib.selection import splits
from lecture_lib.solvers import active_set, newton, ridge
from lecture_lib.solvers.problem import Fits, Problem


class Model(NamedTuple):
    """`path(problem, lambdas)` fits the model; `classifies` says y holds labels."""

    path: Callable[[Problem, Array], Fits]
    classifies: bool = False

    def problem(self, X: ArrayLike, y: ArrayLike, standardize: bool = False) -> Problem:
        """X and y, checked, for fitting to many parts."""
        problem = Problem(X, y, standardize)
        problem.X = np.ascontiguousarray(problem.X)  # A DataFrame's rows are slow to pick.
        if self.classifies:
            arguments.both_classes(problem.y)
        return problem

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
    def errors(self, fits: Fits, problem: Problem, rows: Rows) -> Array:
        """Each fit's mean log loss or mean squared error on these rows."""
        total = np.zeros(len(fits.W))
        for start in range(0, len(rows), 1024):
            block = rows[start : start + 1024]
            z, y = fits.scores(problem.X.take(block, axis=0)), problem.y[block]
            loss = np.logaddexp(0, z * (1 - 2 * y)) if self.classifies else (z - y) ** 2
            total += loss.sum(axis=1)
        return total / len(rows)


RIDGE = Model(ridge.path)
_MODELS = {linear: RIDGE, logistic: Model(newton.path, True), lasso: Model(active_set.path)}


def lookup(model: ModuleType) -> Model:
    """The `Model` for one of the library's modules."""
    if not isinstance(model, ModuleType) or model not in _MODELS:
        raise ValueError(
            f"model is a {type(model).__name__}; pass one of the modules linear, logistic and "
            "lasso from lecture_lib, without quotes"
        )
    return _MODELS[model]
