"""The toy houses' fits and errors, shared by the Welcome page and Parts I and II."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from lecture_lib import datasets, features, linear, selection
from lecture_lib.arguments import Array

TRAIN = datasets.toy_houses()
TEST = datasets.toy_houses(200, seed=100)


class Polynomial:
    """Training houses, and the given powers of their size, standardized, in `Z`."""

    def __init__(self, sizes: Array, prices: Array, powers: Sequence[int]) -> None:
        self.sizes, self.prices, self._powers = sizes, prices, np.array(powers)
        self._scaler = features.Standardizer().fit(sizes**self._powers)
        self.Z = self.columns(sizes)

    def columns(self, sizes: Array) -> Array:
        """The powers of other sizes, on the training houses' scale."""
        return self._scaler.transform(sizes**self._powers)

    def predictions(self, sizes: Array, lambdas: ArrayLike) -> Array:
        """The ridge predictions at `sizes`, one row for each λ."""
        W, b = selection.ridge_path(self.Z, self.prices, lambdas)
        return W @ self.columns(sizes).T + b[:, None]


@dataclass(frozen=True, eq=False)
class Curve:
    """A polynomial in size, as a function of a (k, 1) array. `w` is for standardized powers."""

    polynomial: Polynomial
    w: Array
    b: float

    @classmethod
    def fit(cls, data: datasets.Data, powers: Sequence[int], lambda_: float = 0) -> Self:
        """The best curve that uses only these powers of size."""
        polynomial = Polynomial(data.X, data.y, powers)
        return cls(polynomial, *linear.fit(polynomial.Z, data.y, lambda_=lambda_))

    def __call__(self, size: Array) -> Array:
        return self.polynomial.columns(size) @ self.w + self.b


def up_to(degree: int) -> range:
    """The powers 1, …, degree."""
    return range(1, degree + 1)


def errors(curve: Curve, train: datasets.Data = TRAIN) -> tuple[float, float]:
    """The root mean squared error on the training houses, and on the test houses."""
    first, second = (float(np.sqrt(np.mean((curve(X) - y) ** 2))) for X, y in (train, TEST))
    return first, second


def describe(train: float, test: float) -> str:
    """The two errors, for a readout."""
    return f"Training error {train:.0f}, test error {test:.0f} (thousand dollars)."
