"""Sums of products of the columns of the data, gathered a block of rows at a time."""

from typing import NamedTuple

import numpy as np

from lecture_lib.arguments import Array, Rows
from lecture_lib.solvers.columns import blocks, offset, typical

_TINY = 1e-100


class Moments(NamedTuple):
    """The centred sums of products of [X, y], for one set of rows or a stack of sets.

    `mean` is measured from `origin`. `drift` is how much centring magnified rounding errors; it
    is infinite if the sums overflowed or underflowed. `flat` says that some column is constant.
    """

    rows: Array
    origin: Array
    mean: Array
    scatter: Array
    drift: Array
    flat: bool


class Table:
    """Sums of products of the columns [1, X, y], which add up over disjoint sets of rows."""

    def __init__(self, X: Array, y: Array) -> None:
        self.X, self.y, self._height = X, y, blocks(*X.shape)[0].stop
        small = len(X) <= self._height
        self.origin = np.concatenate([typical(X) if small else offset(X), typical(y[:, None])])
        self._whole = None
        if small:
            self._whole = self.shifted(slice(None))

    def sums(self, rows: Rows | None = None, counts: Array | None = None) -> Array:
        """The (n + 2, n + 2) sums over `rows`, each taken `counts` times; by default, over all."""
        if self._whole is not None:
            A = self._whole if rows is None else self._whole.take(rows, axis=0)
            return A.T @ (A if counts is None else A * counts[:, None])
        total = np.zeros((len(self.origin) + 1,) * 2)
        for block in blocks(len(self.X if rows is None else rows), self.X.shape[1]):
            Z, y = self._columns(block if rows is None else rows[block])
            root = np.ones(len(y)) if counts is None else np.sqrt(counts[block])
            if counts is not None:
                Z *= root[:, None]  # Picking the rows has made a copy.
            total[1:-1, 1:-1] += Z.T @ Z
            ends = np.array([root, root * y])
            total[0, 1:-1] += ends[0] @ Z
            total[-1, 1:-1] += ends[1] @ Z
            total[:: len(total) - 1, :: len(total) - 1] += ends @ ends.T
        total[:, 0], total[:, -1] = total[0], total[-1]
        return total

    def shifted(self, rows: slice) -> Array:
        """These rows of [1, X, y], measured from `origin`."""
        if self._whole is not None:
            return self._whole[rows]
        y = self.y[rows]
        A = np.empty((len(y), len(self.origin) + 1))
        A[:, 0], A[:, -1] = 1, y - self.origin[-1]
        np.subtract(self.X[rows], self.origin[:-1], out=A[:, 1:-1])
        return A

    def moments(self, sums: Array) -> Moments:
        """Centre one matrix of `sums`, or a stack of them."""
        rows, totals = sums[..., 0, :1], sums[..., 0, 1:]
        mean = totals / rows
        scatter = sums[..., 1:, 1:] - totals[..., None] * mean[..., None, :]
        raw = sums.diagonal(0, -2, -1)[..., 1:]
        ratio = raw / abs(scatter.diagonal(0, -2, -1))
        if flat := bool(raw.min() < _TINY**2):
            ratio[raw == 0] = 1
        if not raw.max() < _TINY**-2 or (flat and self._underflowed(raw)):
            ratio[...], scatter[...], flat = np.inf, 0, True
        return Moments(rows, self.origin, mean, scatter, ratio.max(axis=-1), flat)

    def _columns(self, rows: Rows | slice) -> tuple[Array, Array]:
        """These rows of X and y, measured from `origin`, and not copied unless they must be."""
        Z, origin = self.X[rows], self.origin[:-1]
        return Z - origin if origin.any() else Z, self.y[rows] - self.origin[-1]

    def _underflowed(self, squares: Array) -> bool:
        """Whether a minute sum of squares comes from a column that is not really constant."""
        for j in np.flatnonzero(np.atleast_2d(squares).min(axis=0) < _TINY**2):
            size = np.abs((self.X[:, j] if j < self.X.shape[1] else self.y) - self.origin[j])
            if ((size > 0) & (size < _TINY)).any():
                return True
        return False
