"""When the lasso has many optima: the one of minimum norm."""

import numpy as np

from lecture_lib.arguments import Array, Rows
from lecture_lib.solvers.active import ActiveSet

_ZERO = 1e-9  # Among numbers near 1, anything smaller is taken for rounding error.


def share(active: ActiveSet, sizes: Array, tied: Rows, signs: Array) -> Array:
    """The sizes of the active and then the tied columns' weights, for the optimum of least norm.

    A tied column has weight 0, but is as useful as it costs. Weight can move to such columns at
    no cost, so long as the predictions and all signs stay the same.
    """
    sizes = np.append(sizes, np.zeros(len(tied)))
    mix, rest = active.split(active.X[:, tied] * signs)
    _, lengths, turn = np.linalg.svd(rest, full_matrices=len(tied) > len(rest))
    rank = int((lengths > 1e-12 * np.abs(mix).max(initial=1)).sum())
    null = turn[rank:].T if rank else np.eye(len(tied))
    moves = np.vstack([-mix @ null, null])
    moves[np.abs(moves) < _ZERO] = 0
    free = moves.any(axis=1)
    price = active.price[np.append(active.columns, tied)][free]
    if sizes[free].any():
        price = price / price.max()  # The norm is that of the weights in X's own units.
        sizes[free] = _nearest(sizes[free] * price, moves[free] * price[:, None]) / price
    return sizes


def _nearest(start: Array, moves: Array) -> Array:
    """The shortest vector start + moves·t with no negative entry, by an active-set method."""
    N = np.linalg.qr(moves)[0]
    point, reach = start, np.linalg.norm(N, axis=1)
    walls = N / reach[:, None]
    held: list[int] = []  # The entries kept at 0.
    for _ in range(50 * len(start)):
        slope = point @ N
        push = np.linalg.lstsq(walls[held].T, slope)[0]
        step = N @ (walls[held].T @ push - slope)
        noise = 1e-13 * np.abs(start).max()
        step[held] = 0
        falling = np.flatnonzero(point + step < -noise * reach)
        if len(falling):
            fractions = point[falling] / -step[falling]
            held.append(falling[fractions.argmin()])
            point = np.maximum(point + fractions.min() * step, 0)
            continue
        point = point + step
        if push.min(initial=0) >= -noise:
            return np.where(point > noise * reach, point, 0)
        del held[push.argmin()]
    raise ValueError("the lasso did not converge; remove the redundant columns of X")
