"""The fast route for more rows than columns: everything follows from the `Moments` of the data."""

from collections.abc import Iterator

import numpy as np

from lecture_lib.arguments import Array
from lecture_lib.solvers import pencil
from lecture_lib.solvers.table import Moments


def path(moments: Moments, lambdas: Array, standardize: bool) -> tuple[Array, Array, Array]:
    """(W, level, loss) for each set of rows. `level` is the prediction at `origin`, less y's.

    `loss` is how much rounding errors were magnified; it is NaN or infinite for a failure.
    """
    G, c, factor = system(moments, standardize)
    if len(lambdas) == 1:
        shrink = (G.diagonal(0, -2, -1) + lambdas[0]) ** -0.5
        H = G * (shrink[..., None] * shrink[..., None, :])
        np.einsum("...ii->...i", H)[...] = 1
        u, loss = pencil.solve(H, c * shrink)
        W = (u * shrink)[..., None, :]
    else:
        W, loss = _many(G, c[..., None, :], lambdas)
    if factor is not None:
        W *= factor[..., None, :]
    level = moments.mean[..., -1:] - (W @ moments.mean[..., :-1, None])[..., 0]
    return W, level, loss * moments.drift


def system(moments: Moments, standardize: bool) -> tuple[Array, Array, Array | None]:
    """(G, c, factor): the weights are factor · (G + λI)⁻¹c, where None stands for 1."""
    G, c, factor = moments.scatter[..., :-1, :-1], moments.scatter[..., :-1, -1], None
    squares = G.diagonal(0, -2, -1)
    if standardize:
        factor = np.where(squares > 0, np.sqrt(moments.rows / squares), 0)
        G, c = G * (factor[..., None] * factor[..., None, :]), c * factor
    if moments.flat:  # A constant column is cut off from the rest, so any diagonal will do.
        filler = np.maximum(G.diagonal(0, -2, -1).max(axis=-1, keepdims=True), 1)
        G = G + np.eye(c.shape[-1]) * (filler * (squares == 0))[..., None]
        factor = np.sign(squares) if factor is None else factor
    return G, c, factor


def inverses(G: Array, lambdas: Array) -> Iterator[pencil.Band]:
    """(G + λI)⁻¹ for every λ, by the cheapest method that suits the columns' sizes."""
    squares = G.diagonal(0, -2, -1)
    if squares.max() < 100 * squares.min():
        yield pencil.spectrum(G, lambdas)
    else:
        n = G.shape[-1]
        yield from pencil.bands(G, pencil.Penalty(np.eye(n), np.ones(n)), lambdas)


def _many(G: Array, c: Array, lambdas: Array) -> tuple[Array, Array]:
    W, loss = np.empty((*c.shape[:-2], len(lambdas), c.shape[-1])), np.zeros(c.shape[:-2])
    try:
        for band in inverses(G, lambdas):
            w, lost = band.solve(c), band.loss
            if band.stretch > 1 or lost.max() > 1e3:
                # One correction leaves only the loss that the smallest λ would have by itself.
                chosen = lambdas[band.served, None]
                w += band.solve(c - w @ G - chosen * w)
                k = chosen.argmin()
                inverse_diagonal = (band.V**2 * band.gains[..., k, None, :]).sum(axis=-1)
                inflation = inverse_diagonal * (G.diagonal(0, -2, -1) + chosen[k])
                lost = np.where(lost < 1e10, inflation.max(axis=-1), np.inf)
            W[..., band.served, :], loss = w, np.maximum(loss, lost)
    except np.linalg.LinAlgError:
        return W, loss + np.inf
    return W, loss
