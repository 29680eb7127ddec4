"""The main route for more rows than columns: the normal equation, by Cholesky's factorization.

A route "whitens" the normal equation's matrix H = ZᵀZ + λI: it finds T with TᵀHT = I. Then H⁻¹ is
TTᵀ, and the weights are T·z with z = TᵀZᵀy.
"""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from lecture_lib.arguments import Array
from lecture_lib.solvers.problem import Frame, Problem

# A `loss` is the factor by which rounding errors grow. After this one, 9 of 16 digits are left.
SAFE_LOSS = 1e7
MAX_LOSS = 1e11  # Up to this one, correcting the answer from its residuals can bring them back.


class Route(NamedTuple):
    """A problem, prepared for any λ: `whiten(λ)` is (T, z), and `losses(T)` rates that T."""

    whiten: Callable[[float], tuple[Array, Array]]
    frame: Frame
    losses: Callable[[Array], Array]
    turned: bool = False  # Whether TᵀT is diagonal already: see `ridge.bands`.


def prepare(problem: Problem, lambdas: Array, limit: float = MAX_LOSS) -> Route | None:
    """The route for these λ, or None if its loss is above the `limit`."""
    products, size, frame = problem.products
    G, c, size = products[:-1, :-1], products[:-1, -1], size[:-1]
    # If all columns are equally long, G's own eigenvectors are as accurate, and serve every λ.
    if turned := problem.standardize and len(lambdas) > 1 and G.trace() < np.inf:
        d, U = np.linalg.eigh(G)

    @lru_cache(1)
    def whiten(lambda_: float) -> tuple[Array, Array]:
        T = U / np.sqrt(d + lambda_) if turned else whitener(G + lambda_ * np.eye(problem.n))
        return T, c @ T

    T = whiten(lambdas.min())[0]
    if not (loss := losses(T, size).max()) < limit:
        return None
    if loss > 1e3 and losses(T, problem.noise(frame)[:-1] ** 2).max() > 1e-3:
        return None  # What tells some columns apart may be mere rounding, as in float32.
    return Route(whiten, frame, lambda T: losses(T, size), turned)


def whitener(H: Array) -> Array:
    """The upper triangle T with TᵀHT = I; all NaN if H is singular."""
    try:
        return _inverse(np.asarray(np.linalg.cholesky(H)).T)
    except np.linalg.LinAlgError:
        return np.full(H.shape, np.nan)


def losses(T: Array, size: Array) -> Array:
    """The loss of each column of T, if the errors of H's diagonal are in proportion to `size`."""
    return size @ (T * T)


def _inverse(R: Array) -> Array:
    """The inverse of an upper triangle, by halves. NumPy's own would not skip the zeros."""
    if len(R) <= 32:
        return np.asarray(np.linalg.inv(R))
    k, T = len(R) // 2, np.zeros(R.shape)
    T[:k, :k], T[k:, k:] = _inverse(R[:k, :k]), _inverse(R[k:, k:])
    T[:k, k:] = -T[:k, :k] @ (R[:k, k:] @ T[k:, k:])
    return T
