"""Dividing the rows: once into training and test rows, or into folds."""

from itertools import pairwise

import numpy as np
from numpy.typing import ArrayLike, NDArray

from lecture_lib import arguments
from lecture_lib.arguments import Rows


def split(m: int, test_fraction: float = 0.25, *, seed: int = 0) -> tuple[Rows, Rows]:
    """(train, test): the row numbers 0 … m − 1, divided at random, each part in rising order.

    >>> train, test = split(8)
    >>> len(train), len(test)
    (6, 2)
    """
    m = arguments.count("m", m, minimum=2)
    held_out = _test_size(m, test_fraction)
    return _parts(generator(seed).permutation(m) < held_out)


def stratified_split(
    y: ArrayLike, test_fraction: float = 0.25, *, seed: int = 0
) -> tuple[Rows, Rows]:
    """As `split`, but each class in y keeps its share of both parts, and appears in both.

    >>> y = np.array([0, 0, 0, 0, 0, 0, 1, 1])
    >>> train, test = stratified_split(y, 0.5)
    >>> y[test].tolist()
    [0, 0, 0, 1]
    """
    classes, rng = _classes(y), generator(seed)
    is_test = np.zeros(len(classes), dtype=bool)
    for rows in members(classes):
        is_test[rng.permutation(rows)[: _test_size(len(rows), test_fraction)]] = True
    return _parts(is_test)


def grouped_split(
    groups: ArrayLike, test_fraction: float = 0.25, *, seed: int = 0
) -> tuple[Rows, Rows]:
    """As `split`, but rows with the same label in `groups` stay together.

    Groups are drawn at random until the test part is as near as it gets to its share of the rows.

    >>> groups = np.array(["a", "a", "b", "b", "c", "c", "d", "d"])
    >>> train, test = grouped_split(groups)
    >>> set(groups[train]) & set(groups[test])
    set()
    """
    group = categories("groups", groups)
    sizes = np.bincount(group)
    if len(sizes) < 2:
        raise ValueError("groups has only one label; a split needs at least two groups")
    order = generator(seed).permutation(len(sizes))
    miss = np.abs(np.cumsum(sizes[order])[:-1] - _test_size(len(group), test_fraction))
    return _parts(np.isin(group, order[: miss.argmin() + 1]))


def fold_labels(m: int, folds: int = 10, *, seed: int = 0) -> Rows:
    """A fold label 0 … folds − 1 for each of m rows, at random; sizes differ by at most one.

    >>> np.bincount(fold_labels(7, 3)).tolist()
    [3, 2, 2]
    """
    m = arguments.count("m", m, minimum=2)
    return (generator(seed).permutation(m) % _fold_count(folds, m, "rows")).astype(np.intp)


def stratified_folds(y: ArrayLike, folds: int = 10, *, seed: int = 0) -> Rows:
    """As `fold_labels`, but each class in y is spread evenly over the folds.

    >>> y = np.array([0, 0, 0, 0, 1, 1])
    >>> np.bincount(stratified_folds(y, 2), weights=y).tolist()
    [1.0, 1.0]
    """
    classes = _classes(y)
    m = len(classes)
    labels = np.empty(m, dtype=np.intp)
    by_class = np.lexsort((generator(seed).permutation(m), classes))
    labels[by_class] = np.arange(m) % _fold_count(folds, m, "rows")
    return labels


def grouped_folds(groups: ArrayLike, folds: int = 10, *, seed: int = 0) -> Rows:
    """As `fold_labels`, but rows with the same label in `groups` share a fold.

    >>> labels = grouped_folds(["a", "a", "b", "c"], 2)
    >>> labels.tolist()
    [0, 0, 1, 1]
    """
    group = categories("groups", groups)
    sizes = np.bincount(group)
    filled = np.zeros(_fold_count(folds, len(sizes), "groups"))
    fold_of = np.empty(len(sizes), dtype=np.intp)
    # Largest group first, each into the emptiest fold; chance orders groups of equal size.
    for g in np.lexsort((generator(seed).permutation(len(sizes)), -sizes)):
        fold_of[g] = filled.argmin()
        filled[fold_of[g]] += sizes[g]
    return fold_of[group]


def generator(seed: int) -> np.random.Generator:
    """The random numbers for a checked seed."""
    return np.random.default_rng(arguments.count("seed", seed, minimum=0))


def categories(name: str, labels: ArrayLike) -> Rows:
    """Labels of any one kind, renumbered 0, 1, … in sorted order."""
    array = np.asarray(labels)
    if array.ndim != 1 or not array.size:
        raise ValueError(f"{name} has shape {array.shape}; pass a flat list, one label per row")
    if array.dtype.kind == "i" and array.min() >= 0 and array.max() < len(array):
        # Counting spares the sort.
        return (np.bincount(array.astype(np.intp)) > 0).cumsum()[array] - 1
    try:
        if (array == array).all():  # NaN differs from itself.
            return np.unique(array, return_inverse=True)[1]
    except TypeError:  # None, or labels that cannot be compared.
        pass
    raise ValueError(f"{name} has missing labels, or mixes text and numbers; label every row alike")


def members(labels: Rows) -> list[Rows]:
    """The row numbers that carry label 0, label 1, and so on."""
    ends = np.cumsum(np.bincount(labels)).tolist()
    # Small integers sort in linear time.
    order = np.argsort(labels.astype(np.min_scalar_type(len(ends))), kind="stable")
    return [order[start:end] for start, end in pairwise([0, *ends])]


def _classes(y: ArrayLike) -> Rows:
    classes = categories("y", y)
    alone = np.bincount(classes)[classes] < 2
    if alone.any():
        raise ValueError(
            f"y has only one example of class {np.asarray(y)[alone.argmax()]}, so it cannot be "
            "both learned and tested; each class needs at least two"
        )
    return classes


def _fold_count(folds: int, available: int, what: str) -> int:
    folds = arguments.count("folds", folds, minimum=2)
    if folds > available:
        raise ValueError(
            f"folds is {folds}, but there are only {available} {what}; use fewer folds"
        )
    return folds


def _test_size(m: int, test_fraction: float) -> int:
    fraction = arguments.number("test_fraction", test_fraction)
    if not 0 < fraction < 1:
        raise ValueError(f"test_fraction is {fraction:g}; use a number between 0 and 1")
    return min(max(round(m * fraction), 1), m - 1)


def _parts(is_test: NDArray[np.bool_]) -> tuple[Rows, Rows]:
    return np.flatnonzero(~is_test), np.flatnonzero(is_test)
