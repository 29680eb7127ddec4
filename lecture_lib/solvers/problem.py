"""What every solver takes, a `Problem`, and what it returns, `Fits`."""

import sys
import warnings
from functools import cached_property
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from lecture_lib import arguments
from lecture_lib.arguments import EPSILON, Array
from lecture_lib.moments import lengths, middling

SMALL = 4096  # Up to this many entries in X, every last digit takes a fraction of a millisecond.
_LIBRARIES = ("lecture_lib.", "numpy.")


class MinimumNormWarning(UserWarning):
    """Many weights fit the data equally well, and the smallest of them were returned."""


class Fits(NamedTuple):
    """One model for each λ: a row of weights in `W`, and the score `level` at the point `origin`.

    Predicting from a point among the data avoids the cancellation in w·x + b when a feature has a
    large offset. `unique` is False if some λ is 0 and other weights fit equally well.
    """

    W: Array
    origin: Array
    level: Array
    unique: bool = True

    def scores(self, X: Array) -> Array:
        """w·x + b, with a row for each model and a column for each row of X."""
        return self.W @ (X - self.origin).T + self.level[:, None]

    def all(self) -> tuple[Array, Array]:
        """(W, b) for the reader, with a warning if other weights fit equally well."""
        with np.errstate(all="ignore"):
            b = self.level - self.W @ self.origin
        if not np.isfinite(b).all():
            raise ValueError("the weights are too large for floating point; rescale X or y")
        if not self.unique:
            frame, depth = sys._getframe(), 1  # The warning should point at the reader's own line.
            while frame.f_back and frame.f_globals.get("__name__", "").startswith(_LIBRARIES):
                frame, depth = frame.f_back, depth + 1
            message = (
                "many weights fit equally well (X has a constant or redundant column, or too few "
                "rows), so these are the ones of minimum norm; use lambda_ > 0 for a unique answer"
            )
            warnings.warn(message, MinimumNormWarning, stacklevel=depth)
        return self.W, b

    def one(self) -> tuple[Array, float]:
        """As `all`, for a single λ: (w, b)."""
        W, b = self.all()
        return W[0], float(b[0])


class Frame(NamedTuple):
    """[X, y] = origin + shift + scale·Z, where the columns of Z have mean 0 and this `length`.

    The solvers work on Z, whose last column is y. Centring keeps b out of the penalty.
    """

    origin: Array
    shift: Array
    scale: Array
    length: Array

    def fits(self, V: Array, unique: bool = True) -> Fits:
        """The models of X and y, from a row of weights for Z per model."""
        W = V / self.scale[:-1]
        level = self.origin[-1] + (self.shift[-1] - W @ self.shift[:-1])
        return Fits(W, self.origin[:-1], level, unique)


class Problem:
    """X and y. With `standardize`, the penalty applies to the standardized weights."""

    scores_only = False  # True if only the predictions of a fit will be used, not its weights.

    def __init__(self, X: ArrayLike, y: ArrayLike, standardize: bool = False) -> None:
        self.X, self.y = arguments.data(X, y)
        (self.m, self.n), self.small = self.X.shape, self.X.size <= SMALL
        self.standardize, self.precision = standardize, np.full(self.n + 1, EPSILON)
        self.precision[:-1] = arguments.precision(X)

    @cached_property
    def origin(self) -> Array:
        """The point from which `sums` measures [X, y]."""
        return np.append(middling(self.X), middling(self.y))

    @cached_property
    def sums(self) -> Array:
        """AᵀA for A = [[X, y] − origin, 1]. The sums of disjoint sets of rows add up."""
        total, height = np.zeros((self.n + 2, self.n + 2)), max(1024, 4 * self.n)
        by_column = self.n < 16 or self.X.flags.f_contiguous
        block = np.empty((min(height, self.m), self.n + 2), order="F" if by_column else "C")
        for start in range(0, self.m, height):  # A block of rows stays in the processor's cache.
            A, rows = block[: self.m - start], slice(start, start + height)
            np.subtract(self.X[rows], self.origin[:-1], out=A[:, :-2])
            A[:, -2], A[:, -1] = self.y[rows] - self.origin[-1], 1
            total += A.T @ A
        for j in np.flatnonzero(total.diagonal()[:-1] < 1e-280):
            if ((self.X[:, j] if j < self.n else self.y) != self.origin[j]).any():
                return total * np.nan  # Its squares have underflowed, so no route may use them.
        return total

    @cached_property
    def products(self) -> tuple[Array, Array, Frame]:
        """(ZᵀZ, size, frame) without forming Z. Rounding errors are in proportion to `size`."""
        shift, size = self.sums[-1, :-1] / self.m, self.sums.diagonal()[:-1]
        G = self.sums[:-1, :-1] - shift[:, None] * self.sums[-1, :-1]
        frame = self._frame(self.origin, shift, np.sqrt(G.diagonal()))
        if self.standardize:
            G, size = G / frame.scale / frame.scale[:, None], size / frame.scale**2
        return G, size, frame

    def centred(self, order: Literal["C", "F"] = "C") -> tuple[Array, Frame]:
        """(Z, frame), for any units and offsets."""
        Z = np.empty((self.m, self.n + 1), order=order)
        origin = np.append(middling(self.X), middling(self.y))
        np.subtract(self.X, origin[:-1], out=Z[:, :-1])
        Z[:, -1] = self.y - origin[-1]
        Z -= (shift := np.ones(self.m) @ Z / self.m)
        if not (length := lengths(Z)).max() < 1e307:
            raise ValueError("X or y is too large for floating point; rescale it")
        frame = self._frame(origin, shift, length)
        return np.divide(Z, frame.scale, out=Z) if self.standardize else Z, frame

    def noise(self, frame: Frame) -> Array:
        """The length of the error that rounding may have put in each column of Z."""
        offset = self.precision * np.sqrt(self.m) * abs(frame.origin + frame.shift) / frame.scale
        # An offset uses up stored digits. The cap keeps exact data with a huge one, such as times.
        offset = np.minimum(offset, np.cbrt(self.precision) * frame.length)
        return offset + (2 * self.precision + 30 * EPSILON) * frame.length

    def _frame(self, origin: Array, shift: Array, length: Array) -> Frame:
        scale = np.ones(self.n + 1)
        if self.standardize:
            scale[:-1] = np.where(length == 0, 1, length / np.sqrt(self.m))[:-1]
        return Frame(origin, shift, scale, length / scale)
