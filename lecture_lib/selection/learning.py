"""Learning curves: how the errors change with the number of training examples."""

from types import ModuleType

import numpy as np
from numpy.typing import ArrayLike

from lecture_lib import arguments
from lecture_lib.arguments import Array, Rows
from lecture_lib.selection import models, row_sets, splits
from lecture_lib.selection.progress import progress
from lecture_lib.selection.results import LearningCurve, mean_and_error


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
    problem, lambdas = kind.problem(X, y, standardize), np.array([arguments.penalty(lambda_)])
    labels = kind.folds(problem.y, folds, seed)
    tests = splits.members(labels)
    sizes = _sizes(sizes, 2 if kind.classifies else 1, problem.m - max(map(len, tests)))
    shuffled = splits.generator(seed).permutation(problem.m)
    rising, place = np.unique(sizes, return_inverse=True)
    training, held_out = np.empty((2, len(tests), len(rising)))
    for k in progress(range(len(tests)), "Fold"):
        train = shuffled[labels[shuffled] != k]
        train = _stratify(train, problem.y) if kind.classifies else train
        for i, (part, rows) in enumerate(row_sets.growing(problem, train, rising)):
            fits = kind.path(part, lambdas)
            training[k, i] = kind.errors(fits, problem, rows)[0]
            held_out[k, i] = kind.errors(fits, problem, tests[k])[0]
    training, held_out = training[:, place], held_out[:, place]
    return LearningCurve(sizes, mean_and_error(training)[0], *mean_and_error(held_out))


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
