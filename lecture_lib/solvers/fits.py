"""What every solver returns."""

from typing import NamedTuple

import numpy as np

from lecture_lib.arguments import Array, Rows
from lecture_lib.solvers.columns import power_of_two
from lecture_lib.solvers.extended import Sliced
from lecture_lib.solvers.notices import warn_not_unique


class Fits(NamedTuple):
    """One model per λ: weights W (len(lambdas), n) and biases b.

    `level` is each model's score at the point `origin`, which lies among the data. Predicting
    from there avoids the cancellation in w·x + b when a feature has a large offset.
    `unique` is False if some λ was 0 and other weights fit equally well. `cancels` says that
    the terms of a score are far larger than their sum, as in a raw polynomial of high degree.
    """

    W: Array
    b: Array
    origin: Array
    level: Array
    unique: bool = True
    cancels: bool = False

    @classmethod
    def through(cls, W: Array, origin: Array, level: Array, unique: bool = True) -> "Fits":
        """The models with weights W whose scores at `origin` are `level`."""
        return cls(W, level - W @ origin, origin, level, unique)

    def scores(self, X: Array) -> Array:
        """w·x + b, with a row for each row of X and a column for each model."""
        Z = X - self.origin
        if not self.cancels:
            return Z @ self.W.T + self.level
        unit = power_of_two(abs(Z).max(axis=0))
        high, low = Sliced(Z / unit, 2).times((self.W * unit).T)
        return high + self.level + low

    def overwrite(self, models: Rows, better: "Fits", columns: Rows | None = None) -> None:
        """Put `better` fits, perhaps to only some `columns`, in the place of these `models`."""
        columns = np.arange(self.W.shape[1]) if columns is None else columns
        self.W[np.ix_(models, columns)], self.b[models] = better.W, better.b
        self.level[models] = better.scores(self.origin[None, columns])[0]

    def all(self) -> tuple[Array, Array]:
        """(W, b) for the reader, with a warning if other weights fit equally well."""
        if not (np.isfinite(self.W).all() and np.isfinite(self.b).all()):
            raise ValueError("the weights are too large for floating point; rescale X or y")
        if not self.unique:
            warn_not_unique()
        return self.W, self.b

    def one(self) -> tuple[Array, float]:
        """As `all`, for a single λ: (w, b)."""
        W, b = self.all()
        return W[0], float(b[0])
