"""Solving (G + λP) u = c for one λ or many, with an estimate of the digits lost.

Every matrix may be a stack of matrices, one for each fold.
"""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from lecture_lib.arguments import Array, Rows

# A shortcut is taken only if it magnifies rounding errors by less than this: 10 digits remain.
LOSS_LIMIT = 1e6


class Penalty(NamedTuple):
    """P = diag(size) · shape · diag(size), kept in factors because P itself may overflow."""

    shape: Array
    size: Array

    def pull(self, u: Array, lambdas: Array) -> Array:
        """λ·P·u, for a row of u per λ."""
        return (u * self.size) @ self.shape * lambdas[:, None] * self.size


class Band(NamedTuple):
    """(G + λP)⁻¹ = V · diag(gains[k]) · Vᵀ for λ = lambdas[served[k]].

    Rounding errors are magnified by the `condition` of the matrix that was factored, times the
    `stretch` from its λ to the one asked for.
    """

    served: Rows
    V: Array
    gains: Array
    condition: Array
    stretch: float = 1.0

    @property
    def loss(self) -> Array:
        """How much rounding errors are magnified at worst."""
        return self.condition * self.stretch

    def solve(self, c: Array) -> Array:
        """A row u for each λ, from one row c or a row for each λ."""
        return (c @ self.V * self.gains) @ self.V.swapaxes(-1, -2)


def spectrum(G: Array, lambdas: Array) -> Band:
    """Every λ from one eigendecomposition, for P = I. Suits columns of similar size."""
    values, V = np.linalg.eigh(G)
    gains, least = 1 / (values[..., None, :] + lambdas[:, None]), lambdas.min()
    condition = (values[..., -1] + least) / np.maximum(values[..., 0] + least, 0)
    return Band(np.arange(len(lambdas)), V, gains, condition)


def bands(G: Array, penalty: Penalty, lambdas: Array, span: float = 1e8) -> Iterator[Band]:
    """A `Band` for each group of λ within a factor `span`. The columns' units do not matter.

    With G + μP = LLᵀ for a central μ, one eigendecomposition of L⁻¹PL⁻ᵀ serves the whole group.
    Raises `LinAlgError` if G + μP is singular.
    """
    order = lambdas.argsort()
    rising = lambdas[order]
    if len(order) > 1 and (sizes := penalty.size[penalty.size > 0]).size:
        # The eigenvectors mix the columns, which would drown the weight of a minute one.
        span = span if sizes.max() < 1e10 * sizes.min() else 1
    start = 0
    while start < len(order):
        stop = int(rising.searchsorted(float(rising[start]) * span, side="right"))
        low, high = float(rising[start]) ** 0.5, float(rising[stop - 1]) ** 0.5
        H, P, scale = balanced(G, penalty, low * high)
        V = np.linalg.inv(np.linalg.cholesky(H).swapaxes(-1, -2))
        condition = (V * V).sum(axis=-1).max(axis=-1)  # The largest variance inflation factor.
        if low == high:
            gains, stretch = np.ones((stop - start, G.shape[-1])), 1.0
        else:
            shares, Q = np.linalg.eigh(V.swapaxes(-1, -2) @ P @ V)
            ratio = rising[start:stop, None] / (low * high)
            V, gains, stretch = V @ Q, 1 / (1 + (ratio - 1) * shares[..., None, :]), high / low
        yield Band(order[start:stop], V / scale[..., None], gains, condition, stretch)
        start = stop


def balanced(G: Array, penalty: Penalty, lambda_: float) -> tuple[Array, Array, Array]:
    """G + λP and λP, both divided on each side by `scale` so the diagonal is near 1; `scale`."""
    root = lambda_**0.5 * penalty.size
    scale = np.hypot(np.sqrt(G.diagonal(0, -2, -1)), root)
    root = root / scale
    P = penalty.shape * root[..., None] * root[..., None, :]
    return G / scale[..., None] / scale[..., None, :] + P, P, scale


def solve(H: Array, c: Array) -> tuple[Array, Array]:
    """H⁻¹c, and the size of H⁻¹ as a few fixed random vectors measure it."""
    sides = np.empty((*c.shape, 5))
    sides[..., 0], sides[..., 1:] = c, _probes(c.shape[-1])
    try:
        solved = np.linalg.solve(H, sides)
    except np.linalg.LinAlgError:
        return c, np.full(c.shape[:-1], np.inf)
    return np.asarray(solved[..., 0]), abs(solved[..., 1:]).max(axis=(-1, -2))


@lru_cache(maxsize=32)
def _probes(n: int) -> Array:
    return np.random.default_rng(0).standard_normal((n, 4))
