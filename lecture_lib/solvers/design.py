"""The data with offsets and units taken out, without rounding a single entry."""

import numpy as np

from lecture_lib.arguments import Array
from lecture_lib.solvers.columns import power_of_two, scales
from lecture_lib.solvers.extended import Sliced
from lecture_lib.solvers.fits import Fits

BOUND = 2.0


class Design:
    """`table` is [1, X, y], each column moved by `origin` and divided by `unit`, to below BOUND.

    A model is a column θ of coefficients for `A`, the table without y. Its penalty is
    λ Σ (priceⱼ θⱼ)², where the price of the column of ones is 0.
    """

    def __init__(self, X: Array, y: Array, standardize: bool = False) -> None:
        m, n = X.shape
        table = np.empty((m, n + 2), order="F")
        table[:, 0], table[:, 1:-1], table[:, -1] = 1, X, y
        low, high = np.minimum.reduce(table), np.maximum.reduce(table)
        # The difference of two floats within a factor of 2 is exact. Any other column has an
        # offset no larger than its range, which does no harm.
        self.origin = table[0] * ((high / 2 <= low) | (low / 2 >= high))
        self.origin[0] = 0
        self.unit = power_of_two(np.maximum(high - self.origin, self.origin - low))
        table -= self.origin
        table /= self.unit
        self.table, self.A, self.target = table, table[:, :-1], table[:, -1]
        self.price = scales(self.A) if standardize else 1 / self.unit[:-1]
        self.price[0] = 0

    def fits(self, theta: Array, step: Array, unique: bool, cancels: bool = False) -> Fits:
        """The models θ + step in the units of X and y. A small `step` keeps b's last digits."""
        total = (theta + step) * self.unit[-1]
        W = np.ascontiguousarray(total[1:].T / self.unit[1:-1])
        level = total[0] + self.origin[-1]
        if not np.count_nonzero(self.origin):
            return Fits(W, level, self.origin[1:-1], level, unique, cancels)
        zero = -self.origin / self.unit  # The row of the table for x = 0 and y = 0.
        zero[0] = 1
        high, low = Sliced(zero[None], abs(zero).max()).times(with_target(theta))
        b = (high[0] + zero[:-1] @ step + low[0]) * self.unit[-1]
        return Fits(W, b, self.origin[1:-1], level, unique, cancels)


def with_target(theta: Array) -> Array:
    """θ with −1 for y, so that `table` times it is prediction − y."""
    extended = np.empty((len(theta) + 1, theta.shape[1]))
    extended[:-1], extended[-1] = theta, -1
    return extended
