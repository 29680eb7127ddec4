"""The fast route for more columns than rows: w = Xᵀα, and α needs only the m × m matrix XXᵀ."""

from typing import NamedTuple

import numpy as np

from lecture_lib.arguments import Array, Rows
from lecture_lib.solvers import pencil
from lecture_lib.solvers.columns import norms
from lecture_lib.solvers.fits import Fits


class Centred(NamedTuple):
    """K = ZZᵀ for centred rows Z, and the `means` of the products before centring.

    Centring makes K singular along a direction that no centred y contains, so `K` is given the
    eigenvalue `filler` there. `drift` is as in `Moments`.
    """

    K: Array
    means: Array
    filler: float
    drift: float


class Kernel:
    """The `products` of the rows of X, which serve a fit to any sample of those rows."""

    def __init__(self, X: Array, standardize: bool = False) -> None:
        m, n = X.shape
        self.origin, self._centre, self._factor = np.zeros(n), np.zeros(n), np.ones(n)
        maybe = np.flatnonzero(X[0] == X[-1])
        self._factor[maybe[(X[:, maybe] == X[0, maybe]).all(axis=0)]] = 0  # Constant columns.
        sample = X[:: m // 4 + 1]
        if standardize or 30 * np.square(sample - X[-1]).sum() < np.square(sample).sum():
            self.origin, X = X[0].copy(), X - X[0]
        if standardize:
            self._centre = np.full(m, 1 / m) @ X
            X -= self._centre
            scale = np.where(self._factor, norms(X) / np.sqrt(m), 1)
            self._factor /= np.where((scale > 1e-100) & (scale < 1e100), scale, np.nan)
            X *= self._factor
        self._rows, self.products = X, X @ X.T

    def centred(self, rows: Rows | None = None, counts: Array | None = None) -> Centred | None:
        """For these rows, each taken `counts` times. None after an overflow or underflow."""
        K = self.products if rows is None else self.products[rows][:, rows]
        share = np.full(len(K), 1 / len(K)) if counts is None else counts / counts.sum()
        means, raw = K @ share, K.diagonal() @ share
        spread = raw - means @ share
        if not (1e-200 < raw < 1e200 and raw < 1e3 * spread):
            return None
        K = K - means
        K -= (means - means @ share - spread / len(K))[:, None]
        if counts is not None:
            K *= np.sqrt(counts * counts[:, None])
        return Centred(K, means, spread, raw / spread)

    def solve(
        self, y: Array, lambdas: Array, rows: Rows | None = None, counts: Array | None = None
    ) -> tuple[Array, Array] | None:
        """Ridge's (α, level), whose scores are α @ products + level; None if digits are lost."""
        if not (centred := self.centred(rows, counts)):
            return None
        chosen = slice(None) if rows is None else rows
        K, y = centred.K, y[chosen]
        weight = np.ones(len(y)) if counts is None else counts
        mean, root = (y - y[0]) @ weight / weight.sum(), np.sqrt(weight)
        target = (y - y[0] - mean) * root
        if len(lambdas) == 1:
            np.fill_diagonal(K, K.diagonal() + lambdas[0])
            solved, size = pencil.solve(K, target)
            solved, loss = solved[None] * root, size * K.diagonal().max()
        else:
            band = pencil.spectrum(K, lambdas)
            solved, loss = band.solve(target) * root, band.loss
        if not loss * centred.drift < pencil.LOSS_LIMIT:
            return None
        solved -= solved.mean(axis=1, keepdims=True)
        alpha = np.zeros((len(lambdas), len(self.products)))
        alpha[:, chosen] = solved
        return alpha, y[0] + (mean - solved @ centred.means)

    def fits(self, alpha: Array, level: Array, lambdas: Array) -> Fits:
        """The models whose scores are α @ products + level."""
        W = alpha @ self._rows
        W *= self._factor
        m, n = self._rows.shape
        return Fits.through(W, self.origin, level - W @ self._centre, n < m or bool(lambdas.all()))
