"""Learning curves: how the errors change with the number of training examples."""

from itertools import pairwise
from types import ModuleType

import numpy as np
from numpy.typing import ArrayLike

from lecture_lib import arguments
from lecture_lib.arguments import Array, Rows
from lecture_lib.selection import models, pooled, splits
from lecture_lib.selection.results import LearningCurve, mean_and_error
from lecture_lib.solvers.kernel import Kernel
from lecture_lib.solvers.notices import progress
from lecture_lib.solvers.table import Table


def learning_curve(
    model: ModuleType,
    X: ArrayLike,
    y: ArrayLike,
    sizes: ArrayLike,
    *,
    lambda_: float = 0,
    folds: int | ArrayLike = 5,
    standardize: bool = False,
    seed: int = 0,
) -> LearningCurve:
    """The training and held-out error of fits to `sizes[0]`, `sizes[1]`, … rows.

    Each fold is held out in turn. The other rows are shuffled, and the model is fitted to the
    first few, so each training set contains the smaller ones. For `logistic`, every training set
    has both classes, in about their overall shares. The errors, `model`, `folds` and
    `standardize` are as in `cross_validate`; no error includes the penalty.

    >>> from lecture_lib import datasets, linear
    >>> X, y = datasets.toy_houses(100)
    >>> curve = learning_curve(linear, X, y, [3, 80])
    >>> (curve.validation_errors - curve.train_errors).argmin().item()
    1
    """
    kind = models.lookup(model)
    X, y = kind.data(X, y)
    lambdas, labels = np.array([arguments.penalty(lambda_)]), kind.folds(y, folds, seed)
    tests, y = splits.members(labels), models.from_typical(kind, y)
    asked = _sizes(sizes, 2 if kind.classifies else 1, len(y) - max(map(len, tests)))
    rising, place = np.unique(asked, return_inverse=True)
    shuffled = splits.generator(seed).permutation(len(y))
    errors = np.full((2, len(tests), len(rising)), np.nan)
    m, n = X.shape
    # Ridge has two shortcuts: sums for training sets with many rows, a kernel for those with few.
    tall = (rising > n + 1) & (kind is models.RIDGE and pooled.suits(X, rising[-1], len(rising)))
    table = Table(X, y) if tall.any() else None
    with np.errstate(all="ignore"):
        kernel = Kernel(X) if kind is models.RIDGE and n >= m and not standardize else None
    for k in progress(range(len(tests)), "Fold"):
        train, test = shuffled[labels[shuffled] != k], tests[k]
        train = _stratify(train, y) if kind.classifies else train
        if table:
            errors[:, k, tall] = _from_sums(table, train, test, rising[tall], lambdas, standardize)
        elif kernel:
            errors[:, k] = _from_kernel(kernel, y, train, test, rising, lambdas)
        for i in np.flatnonzero(np.isnan(errors[0, k])):
            rows = train[: rising[i]]
            fits = kind.path(part := X[rows], y[rows], lambdas, standardize)
            errors[0, k, i] = kind.errors(fits, part, y[rows])[0]
            errors[1, k, i] = kind.errors(fits, X[test], y[test])[0]
    training, held_out = errors[..., place]
    return LearningCurve(asked, mean_and_error(training)[0], *mean_and_error(held_out))


def _sizes(sizes: ArrayLike, smallest: int, largest: int) -> Rows:
    array = arguments.finite("sizes", sizes)
    if array.ndim != 1 or not array.size:
        raise ValueError(f"sizes has shape {array.shape}; pass a flat list, such as [10, 20, 40]")
    wrong = (array % 1 != 0) | (array < smallest) | (array > largest)
    if wrong.any():
        raise ValueError(
            f"sizes has {array[wrong][0]:g}; use whole numbers of rows from {smallest} to "
            f"{largest}, which is what remains when a fold is held out"
        )
    return array.astype(np.intp)


def _stratify(rows: Rows, y: Array) -> Rows:
    """The rows reordered so that each class is spread evenly, starting with one of each."""
    position = np.empty(len(rows))
    for members in (y[rows] == 0, y[rows] == 1):
        position[members] = np.linspace(0, 1, members.sum(), endpoint=False)
    return rows[position.argsort(kind="stable")]


@np.errstate(all="ignore")
def _from_sums(
    table: Table, train: Rows, test: Rows, sizes: Rows, lambdas: Array, standardize: bool
) -> Array:
    """Ridge's (training, held-out) errors for all sizes at once; NaN where digits were lost."""
    added = [np.sort(train[a:b]) for a, b in pairwise([0, *sizes])]  # In order, for the cache.
    sums = np.cumsum([table.sums(rows) for rows in added], axis=0)
    fits = pooled.Pooled(table, sums, lambdas, standardize)
    training = fits.errors(sums, [train[:size] for size in sizes])
    held_out = fits.errors(table.sums(test)[None], [test] * len(sizes))
    return np.where(fits.trusted, np.hstack([training, held_out]).T, np.nan)


@np.errstate(all="ignore")
def _from_kernel(
    kernel: Kernel, y: Array, train: Rows, test: Rows, sizes: Rows, lambdas: Array
) -> Array:
    """As `_from_sums`, for wide data."""
    errors = np.full((2, len(sizes)), np.nan)
    for i, size in enumerate(sizes):
        if solution := kernel.solve(y, lambdas, train[:size]):
            (alpha,), (level,) = solution
            training = lambdas[0] * alpha  # A training row's residual is λα.
            held_out = kernel.products[test] @ alpha + level - y[test]
            errors[:, i] = training @ training / size, held_out @ held_out / len(test)
    return errors
