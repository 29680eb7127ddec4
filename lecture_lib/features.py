"""Making features: powers and products, and a common scale."""

import math
from collections import Counter
from collections.abc import Callable, Sequence
from functools import wraps
from itertools import combinations_with_replacement
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from lecture_lib import arguments
from lecture_lib.arguments import EPSILON, Array
from lecture_lib.moments import moments

MAX_DEGREE = 1_000
MAX_TERMS = 1_000_000
MAX_ENTRIES = 1_000_000_000
_SUPERSCRIPT = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


def polynomial(X: ArrayLike, degree: int) -> Array:
    """Every product of up to `degree` features, with no column of ones."""
    X = arguments.variables(X)
    m, n = X.shape
    terms = _terms(n, degree, m)  # (0, 0, 1) stands for x₁·x₁·x₂.
    largest = max(X.max(), -X.min())
    if largest > 1 and degree * math.log(largest) >= math.log(np.finfo(float).max):
        raise ValueError("the powers of X overflow; standardize X first, or lower degree")
    result = np.empty((m, len(terms)), order="F")  # So that each column is one run of memory.
    result[:, :n] = X
    column = dict(zip(terms, result.T, strict=True))
    for term in terms[n:]:
        np.multiply(column[term[:-1]], column[term[-1:]], out=column[term])
    return result


def polynomial_names(names: Sequence[str], degree: int) -> list[str]:
    """A name for each column of `polynomial`.

    >>> polynomial_names(["x₁", "x₂"], 2)
    ['x₁', 'x₂', 'x₁²', 'x₁x₂', 'x₂²']
    """
    joint = "" if all(len(name) <= 2 for name in names) else "·"
    return [
        joint.join(
            names[j] + (str(power).translate(_SUPERSCRIPT) if power > 1 else "")
            for j, power in Counter(term).items()
        )
        for term in _terms(len(names), degree)
    ]


def _keeps_float32(transform: Callable[..., Array]) -> Callable[..., NDArray[Any]]:
    """Return float32 if any column is. In float64, a fit would take rounding errors for data."""

    @wraps(transform)
    def wrapper(self: Any, X: ArrayLike) -> NDArray[Any]:
        result = transform(self, X)
        return result.astype(np.float32) if arguments.precision(X).max() > EPSILON else result

    return wrapper


class Standardizer:
    """Gives each feature mean 0 and standard deviation 1 on the training rows.

    The standard deviation divides by m. A constant feature becomes 0. If `fit` and `transform`
    both get DataFrames, their columns are matched by name. The result is float32 if any column is.

    >>> Standardizer().fit([[1], [3]]).transform([[2], [5]])
    array([[0.],
           [3.]])
    """

    mean: Array
    scale: Array

    def fit(self, X: ArrayLike) -> Self:
        """Remember each column's mean and standard deviation."""
        self.mean, deviation = moments(arguments.matrix(X))
        self._columns = getattr(X, "columns", None)
        varies = deviation > 1e-15 * np.abs(self.mean)  # Less is only rounding.
        self.scale = np.where(varies, deviation, 1.0)
        return self

    def _matching(self, X: ArrayLike) -> tuple[Self, Array]:
        self._require_fitted()
        X = arguments.matrix(arguments.by_name(X, self._columns))
        if X.shape[1] != len(self.mean):
            raise ValueError(
                f"X has {X.shape[1]} columns, but fit saw {len(self.mean)}; pass the same features"
            )
        return self, X

    @_keeps_float32
    @arguments.checked(_matching)
    def transform(self, X: Array) -> Array:
        """(x − mean) / scale, with the numbers remembered by `fit`."""
        return (X - self.mean) / self.scale

    def original_units(self, w: ArrayLike, b: float) -> tuple[Array, float]:
        """Turn (w, b) for standardized features into the same model for raw ones."""
        self._require_fitted()
        w = arguments.vector("w", w, len(self.scale), "column") / self.scale
        return w, arguments.number("b", b) - float(w @ self.mean)

    def _require_fitted(self) -> None:
        if not hasattr(self, "mean"):
            raise ValueError("this Standardizer is not fitted; call fit(X_train) first")


def _terms(n: int, degree: int, rows: int = 1) -> list[tuple[int, ...]]:
    """The features multiplied in each column, lowest degree first."""
    degree = arguments.count("degree", degree, maximum=MAX_DEGREE)
    total = math.comb(n + degree, degree) - 1
    if total > MAX_TERMS or total * max(rows, degree * 10) > MAX_ENTRIES:
        raise ValueError(
            f"degree {degree} of {n} features makes too many columns (the limits are "
            f"{MAX_TERMS:,} columns and {MAX_ENTRIES:,} numbers); lower degree or drop features"
        )
    return [
        term
        for power in range(1, degree + 1)
        for term in combinations_with_replacement(range(n), power)
    ]
