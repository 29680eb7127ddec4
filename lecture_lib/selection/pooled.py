"""Ridge regression on many overlapping sets of rows, by adding up the sums of their parts."""

import numpy as np

from lecture_lib.arguments import Array, Rows
from lecture_lib.selection.models import RIDGE
from lecture_lib.solvers import gram
from lecture_lib.solvers.fits import Fits
from lecture_lib.solvers.pencil import LOSS_LIMIT
from lecture_lib.solvers.table import Table


def suits(X: Array, smallest: int, sets: int, fits: int = 1) -> bool:
    """Whether every set has more rows than columns, and all their sums fit in little memory."""
    n = X.shape[1]
    return smallest > n + 1 and sets * (n + 2) * (n + 2 + fits) <= max(X.size // 8, 250_000)


def all_but_one(sums: Array) -> Array:
    """For each part, the total of the others. Subtracting it from the whole could cancel."""
    others = np.zeros_like(sums)
    others[1:] = np.cumsum(sums[:-1], axis=0)
    others[:-1] += np.cumsum(sums[:0:-1], axis=0)[::-1]
    return others


class Pooled:
    """The fits for a stack of sums. `trusted` says which of them kept their digits.

    `level` is the prediction at the table's origin, less the origin of y.
    """

    def __init__(self, table: Table, sums: Array, lambdas: Array, standardize: bool) -> None:
        self._table = table
        self.W, self.level, loss = gram.path(table.moments(sums), lambdas, standardize)
        self.trusted = loss < LOSS_LIMIT

    def errors(self, sums: Array, rows: list[Rows]) -> Array:
        """Each set's mean squared errors on its own entry of `rows`, whose `sums` are given."""
        theta = np.empty((*self.level.shape, self.W.shape[-1] + 2))
        theta[..., 0], theta[..., 1:-1], theta[..., -1] = self.level, self.W, -1
        squares = np.einsum("kli,kli->kl", theta @ sums, theta)
        terms = ((theta * theta) @ sums.diagonal(0, -2, -1)[..., None])[..., 0]
        errors = squares / sums[..., :1, 0]
        # For a nearly perfect fit the terms cancel, and only the rows themselves give the error.
        for k in np.flatnonzero(self.trusted & ~(terms < LOSS_LIMIT * squares).all(axis=1)):
            X, y, origin = self._table.X, self._table.y, self._table.origin
            fits = Fits.through(self.W[k], origin[:-1], self.level[k])
            errors[k] = RIDGE.errors(fits, X[rows[k]], y[rows[k]] - origin[-1])
        return errors
