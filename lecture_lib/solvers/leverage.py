"""Leave-one-out errors without refitting: eᵢ = rᵢ / (1 − hᵢ), where hᵢ is row i's leverage."""

from collections.abc import Callable

import numpy as np

from lecture_lib.arguments import Array, Rows
from lecture_lib.solvers import basis, gram, pencil, ridge
from lecture_lib.solvers.columns import blocks
from lecture_lib.solvers.design import Design
from lecture_lib.solvers.fits import Fits
from lecture_lib.solvers.kernel import Kernel
from lecture_lib.solvers.notices import progress
from lecture_lib.solvers.table import Moments, Table

# Dividing by 1 − h magnifies rounding errors further. This limit leaves 8 digits in the worst row.
_LOSS_LIMIT = 100 * pencil.LOSS_LIMIT


class Tally:
    """The mean and standard error of the squared errors for each λ, gathered block by block."""

    def __init__(self, m: int, count: int) -> None:
        self._m = m
        self._unit, self._sum, self._squares = np.zeros((3, count))

    def add(self, index: Rows, errors: Array) -> None:
        """Count a block of errors, with a column for each λ in `index`. Overwrites `errors`."""
        errors *= errors
        unit = self._unit[index]
        if not unit.all():  # Measuring in a typical error keeps fourth powers in range.
            self._unit[index] = unit = np.where(unit > 0, unit, errors.max(axis=0))
        errors *= 1 / np.maximum(unit, 1e-300)
        self._sum[index] += np.ones(len(errors)) @ errors
        self._squares[index] += np.einsum("ij,ij->j", errors, errors)

    def summary(self) -> tuple[Array, Array]:
        """(mean, standard error)."""
        mean, unit = self._sum / self._m, np.maximum(self._unit, 1e-300)
        variance = np.maximum(self._squares / self._m - mean**2, 0)
        return mean * unit, np.sqrt(variance / (self._m - 1)) * unit


@np.errstate(all="ignore")
def held_out(X: Array, y: Array, lambdas: Array) -> tuple[Tally, Callable[[int], Fits]]:
    """The errors for each λ, and a function that fits all rows at lambdas[k]."""
    m, n = X.shape
    kernel = moments = None
    if n >= m - 1:
        kernel = Kernel(X)
        tally = _wide(kernel, y, lambdas)
    else:
        table = Table(X, y)
        moments = table.moments(table.sums())
        tally = _tall(table, moments, lambdas)

    def refit(k: int) -> Fits:
        return ridge.path(X, y, lambdas[k : k + 1], moments=moments, kernel=kernel)

    return tally or _orthogonal(X, y, lambdas), refit


def _wide(kernel: Kernel, y: Array, lambdas: Array) -> Tally | None:
    """eᵢ = αᵢ / (K + λI)⁻¹ᵢᵢ, which holds even at λ = 0, where rᵢ and 1 − hᵢ are both 0."""
    if not (centred := kernel.centred()):
        return None
    band, shifted = pencil.spectrum(centred.K, lambdas), y - y[0]
    if not band.loss * centred.drift < _LOSS_LIMIT:
        return None
    diagonal = band.V**2 @ band.gains.T - 1 / (len(y) * (centred.filler + lambdas))
    tally = Tally(len(y), len(lambdas))
    tally.add(band.served, band.solve(shifted - shifted.mean()).T / diagonal)
    return tally


def _tall(table: Table, moments: Moments, lambdas: Array) -> Tally | None:
    m, n = table.X.shape
    G, c, _ = gram.system(moments, standardize=False)
    tally = Tally(m, len(lambdas))
    try:
        for band in gram.inverses(G, lambdas):
            # One product with the uncentred rows [1, X, y] gives Z·V, the ones and the centred y.
            turn = np.zeros((n + 2, n + 2))
            turn[1:-1, :n], turn[-1, -1] = band.V, 1
            turn[0] = -moments.mean @ turn[1:]
            turn[0, n] = m**-0.5
            gains, weights = np.ones((len(band.gains), n + 1)), np.zeros((len(band.gains), n + 1))
            gains[:, :n], weights[:, :n] = band.gains, band.gains * (c @ band.V)
            for rows in blocks(m, 2 * (n + len(gains))):
                Z = table.shifted(rows) @ turn
                errors, slack = _errors(Z[:, :-1], Z[:, -1], weights, gains)
                if not band.loss * moments.drift < _LOSS_LIMIT * slack.min():
                    return None
                tally.add(band.served, errors)
    except np.linalg.LinAlgError:
        return None
    return tally


def _orthogonal(X: Array, y: Array, lambdas: Array) -> Tally:
    """The shortcut in the coordinates of `basis`. A row with leverage near 1 is refitted."""
    design = Design(X, y)
    C = basis.coordinates(design)
    Y, tally = basis.transformed(design.A, C), Tally(len(y), len(lambdas))
    c, doubtful = design.target @ Y, np.zeros((len(y), len(lambdas)), dtype=bool)
    for band in pencil.bands(Y.T @ Y, basis.penalty(design, C), lambdas, span=1e4):
        weights = band.gains * (c @ band.V)
        for rows in blocks(*Y.shape):
            errors, slack = _errors(Y[rows] @ band.V, design.target[rows], weights, band.gains)
            doubtful[rows, band.served] = doubt = ~(band.loss < _LOSS_LIMIT * slack)
            tally.add(band.served, np.where(doubt, 0, errors * design.unit[-1]))
    for i in progress(np.flatnonzero(doubtful.any(axis=1)), "Leaving out row"):
        index = np.flatnonzero(doubtful[i])
        fits = ridge.path(np.delete(X, i, axis=0), np.delete(y, i) - y[i], lambdas[index])
        tally.add(index, fits.scores(X[[i]]))
    return tally


def _errors(Z: Array, y: Array, weights: Array, gains: Array) -> tuple[Array, Array]:
    """(e, 1 − h) for rows Z, in coordinates where the inverse matrix is diag(gains)."""
    errors = Z @ weights.T
    errors -= y[:, None]
    slack = Z**2 @ gains.T
    np.subtract(1, slack, out=slack)
    errors /= slack
    return errors, slack
