"""A smaller least-squares problem with the same answers, for methods that pick columns."""

from typing import NamedTuple

import numpy as np

from lecture_lib.arguments import Array
from lecture_lib.solvers import basis, pencil
from lecture_lib.solvers.columns import norms
from lecture_lib.solvers.design import Design
from lecture_lib.solvers.fits import Fits
from lecture_lib.solvers.table import Table


class Reduced(NamedTuple):
    """`R` has at most n + 1 rows, and the same products of columns as the centred [X, y].

    Each column has been divided by its `length`; a constant column is 0. `noise` is the rounding
    error in each, `mean` is measured from `origin`, and `independent` rules out redundant columns.
    """

    R: Array
    length: Array
    noise: Array
    origin: Array
    mean: Array
    independent: bool

    def fits(self, V: Array) -> Fits:
        """The models for the original data, from a row of weights for R per model."""
        W = V * self.length[-1]
        W /= self.length[:-1]
        level = self.origin[-1] + (self.mean[-1] - W @ self.mean[:-1])
        return Fits.through(W, self.origin[:-1], level)


def reduce(X: Array, y: Array) -> Reduced:
    """By Cholesky's method where that is accurate, and otherwise by QR."""
    if len(X) > X.shape[1] + 1 and (reduced := _from_products(X, y)):
        return reduced
    design = Design(X, y)
    mean, R, noise = basis.centred(design)
    length, unit = norms(R), design.unit[1:]
    length[length == 0] = 1
    R /= length
    return Reduced(R, length * unit, noise / length, design.origin[1:], mean * unit, False)


def _from_products(X: Array, y: Array) -> Reduced | None:
    table = Table(X, y)
    moments = table.moments(table.sums())
    length = np.sqrt(moments.scatter.diagonal())
    S = moments.scatter / length / length[:, None]
    G, c = S[:-1, :-1], S[:-1, -1]
    w, loss = pencil.solve(G, c)
    if not (loss * moments.drift < pencil.LOSS_LIMIT / 100 and length.all()):
        return None
    R: Array = np.asarray(np.linalg.cholesky(G)).T
    R, noise = np.concatenate([R, R @ w[:, None]], axis=1), np.full(len(S), 8 * basis.EPSILON)
    return Reduced(R, length, noise, moments.origin, moments.mean, True)
