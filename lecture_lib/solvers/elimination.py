"""Gram–Schmidt one column at a time, keeping track of which columns have become redundant."""

import numpy as np

from lecture_lib.arguments import Array, Rows
from lecture_lib.solvers.columns import norms


class Elimination:
    """Splits each column of R as R[:, pivots] @ mix + rest, with `rest` orthogonal to the pivots.

    `noise` is the length of the error that rounding may have put in each column. A column whose
    rest is no longer than the noise of its terms is redundant, and its `length` is exactly 0.
    """

    def __init__(self, R: Array, noise: Array) -> None:
        self.rest, self._noise = R.copy(), noise
        self._pivots, self._mix = np.zeros(len(R), dtype=np.intp), np.zeros(R.shape)
        self._count = 0
        self.length = self._full_length = norms(R)
        self._measure()

    @property
    def pivots(self) -> Rows:
        """The columns taken so far, in order."""
        return self._pivots[: self._count]

    @property
    def mix(self) -> Array:
        """The least-squares weights that predict each column from the pivots."""
        return self._mix[: self._count]

    def take(self, j: int) -> None:
        """Make column j the next pivot."""
        products = self.rest[:, j] @ self.rest
        share, mix = products / products[j], self.mix
        self.rest -= self.rest[:, j, None] * share
        mix -= mix[:, j, None] * share
        self._pivots[self._count], self._mix[self._count] = j, share
        self._count += 1
        self._measure()

    def _measure(self) -> None:
        before, self.length, noise = self.length, norms(self.rest), self._noise
        redundant = self.length**2 <= noise**2 + noise[self.pivots] ** 2 @ self.mix**2
        # Earlier arithmetic, such as standardizing °C and kelvin, may have added more noise. Such a
        # column vanishes at one stroke, whereas the powers of a polynomial fade step by step.
        redundant |= self.length < np.minimum(1e-13 * self._full_length, 1e-6 * before)
        # Left in, the rounding error of a large column would pass for a small column.
        self.rest[:, redundant & (self.length > 0)] = 0
        self.length[redundant] = 0
