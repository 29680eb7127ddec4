"""Statistics of the columns of X."""

import numpy as np

from lecture_lib.arguments import Array


def moments(X: Array) -> tuple[Array, Array]:
    """Each column's mean and standard deviation; exact for a constant column, in any units."""
    shifted = X - X[0]
    # A power of two rescales without rounding, and keeps the squares in range.
    unit = power_of_two(np.maximum(shifted.max(axis=0), -shifted.min(axis=0)))
    shifted /= unit
    centre = shifted.mean(axis=0)
    shifted -= centre
    variance = np.einsum("ij,ij->j", shifted, shifted) / len(X)
    return X[0] + centre * unit, np.sqrt(variance) * unit


def power_of_two(size: Array) -> Array:
    """The largest power of two up to each size. Dividing by it rounds nothing."""
    return np.ldexp(0.5, np.frexp(size)[1])


def scales(X: Array) -> Array:
    """What standardizing divides by: the standard deviation, or 1 for a constant column."""
    deviation = moments(X)[1]
    return np.where(deviation > 0, deviation, 1.0)


def typical(X: Array) -> Array:
    """A middling entry of each column. Subtracting it makes a constant column exactly 0."""
    sample = np.sort(X[:: len(X) // 16 + 1], axis=0)
    return sample[len(sample) // 2]


def offset(X: Array) -> Array:
    """As `typical`, but all 0 if no column is far from 0 for its spread, which saves a copy."""
    middle = typical(X)
    spread = np.abs(X[:: len(X) // 16 + 1] - middle).max(axis=0)
    return middle if (np.abs(middle) > 2 * spread).any() else np.zeros_like(middle)


def norms(X: Array) -> Array:
    """The length of each column."""
    return np.sqrt(np.einsum("ij,ij->j", X, X))


def blocks(rows: int, width: int) -> list[slice]:
    """Runs of rows that fit in the cache, and keep temporary arrays small."""
    height = max(2**17 // (width + 1), 256)
    return [slice(start, start + height) for start in range(0, rows, height)]


def triangle(A: Array) -> Array:
    """A matrix with the same AᵀA and no more rows than columns: the R of a QR factorization."""
    m, n = A.shape
    height = max(4 * n, 2**16 // n)
    while len(A) > n:
        A = np.vstack([np.linalg.qr(A[i : i + height], "r") for i in range(0, m, height)])
        m = len(A)
    return A
