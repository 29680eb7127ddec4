"""New coordinates in which any problem is well conditioned, however bad X is.

A pivoted QR factorization gives a matrix C that makes the columns of A·C nearly orthonormal.
C has rounding errors, but that only makes it another change of coordinates: computed in extended
precision, A·C poses the very same problem. Pivoting by size in X's own units makes the penalty
well conditioned in these coordinates too, and so their sum is, for every λ.
"""

import numpy as np

from lecture_lib.arguments import Array, Rows
from lecture_lib.solvers import rounding
from lecture_lib.solvers.columns import blocks, norms, triangle
from lecture_lib.solvers.design import BOUND, Design
from lecture_lib.solvers.elimination import Elimination
from lecture_lib.solvers.extended import Sliced
from lecture_lib.solvers.fits import Fits
from lecture_lib.solvers.notices import progress
from lecture_lib.solvers.pencil import Penalty

EPSILON = float(np.finfo(np.float64).eps)


def coordinates(design: Design) -> Array:
    """C, with a column for each independent column of A. Every θ = C·u has minimum norm."""
    m, price = len(design.A), design.price[1:]
    mean, R, noise = centred(design)
    R, noise = R[:, :-1], noise[:-1]
    pivots, inverse, mix = _factor(R, noise, price, min(m - 1, len(price)))
    weights = np.zeros((len(price), len(pivots)))
    weights[pivots] = inverse
    others = np.setdiff1d(np.arange(len(price)), pivots)
    if len(others):
        # Share each weight with the columns that repeat it, so that the penalty is least.
        mix = mix[:, others]
        T = mix * price[pivots, None] / price[others]
        shared = np.linalg.solve(np.eye(len(T)) + T @ T.T, inverse * price[pivots, None])
        weights[others] = T.T @ shared / price[others, None]
        weights[pivots] -= mix @ weights[others]
    C = np.zeros((len(price) + 1, len(pivots) + 1))
    C[0, 0], C[0, 1:], C[1:, 1:] = 1, -mean[:-1] @ weights, weights
    return C


def transformed(A: Array, C: Array) -> Array:
    """A·C, correctly rounded although its terms cancel."""
    Y = np.empty((len(A), C.shape[1]))
    for rows in blocks(*A.shape):
        Y[rows] = Sliced(A[rows], BOUND).times(C)[0]
    return Y


def restored(C: Array, u: Array) -> tuple[Array, Array]:
    """θ = C·u, and what rounding it lost."""
    return Sliced(C, np.abs(C).max()).times(u)


def finish(design: Design, C: Array, theta: Array, lost: Array, lambdas: Array) -> Fits:
    """The models θ + lost, found in the coordinates C, as floats in the units of X and y."""
    cancels = rounding.compensate(design.A, theta, lost)
    return design.fits(theta, lost, C.shape[1] == len(C) or bool(lambdas.all()), cancels)


def penalty(design: Design, C: Array) -> Penalty:
    """The penalty as a function of u, where θ = C·u."""
    root = C * design.price[:, None]
    size = np.abs(root).max(axis=0)
    root /= np.where(size > 0, size, 1)
    return Penalty(root.T @ root, size)


def centred(design: Design) -> tuple[Array, Array, Array]:
    """For [X, y] in `design`: the means, the centred columns' triangle, and their noise."""
    table = design.table[:, 1:]
    m, mean = len(table), table.mean(axis=0)
    parts = [triangle(table[rows] - mean) for rows in blocks(*table.shape)]
    R = triangle(np.vstack(parts)) if len(parts) > 1 else parts[0]
    arithmetic = EPSILON * (1 + np.sqrt(m) / 4) * norms(table)
    # An offset costs stored digits. The cap keeps exact data with a huge offset.
    storage = EPSILON * np.sqrt(m) * np.abs(design.origin / design.unit)[1:]
    return mean, R, arithmetic + np.minimum(storage, 1e-6 * norms(R))


def _factor(R: Array, noise: Array, price: Array, rank: int) -> tuple[Rows, Array, Array]:
    """(pivots, inverse, mix): R[:, pivots] @ inverse is orthonormal; R[:, pivots] @ mix is R."""
    split, inverse = Elimination(R, noise), np.zeros((rank, rank))
    for k in progress(range(rank), "Factoring X, column"):
        if split.length.any():
            j = int((split.length / price).argmax())
            inverse[: k + 1, k] = np.append(-split.mix[:, j], 1) / split.length[j]
            split.take(j)
    rank = len(split.pivots)
    return split.pivots, inverse[:rank, :rank], split.mix
