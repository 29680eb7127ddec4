"""The mean and the spread of each column, in any units."""

import numpy as np

from lecture_lib.arguments import Array


@np.errstate(over="ignore", invalid="ignore")
def moments(X: Array) -> tuple[Array, Array]:
    """Each column's mean and standard deviation; exact for a constant column."""
    (m, n), origin = X.shape, middling(X)
    height, (total, squares) = max(2**16 // n, 256), np.zeros((2, n))
    for start in range(0, m, height):  # A block of rows stays in the processor's cache.
        Z = X[start : start + height] - origin
        total += np.ones(len(Z)) @ Z
        squares += np.einsum("ij,ij->j", Z, Z)
    shift = total / m
    deviation = np.sqrt(squares / m - shift**2)
    if (extreme := ~((deviation > 1e-140) & (deviation < 1e140))).any():
        deviation[extreme] = lengths(X[:, extreme] - origin[extreme] - shift[extreme]) / np.sqrt(m)
    return origin + shift, deviation


def middling(X: Array) -> Array:
    """A middling entry of each column. Unlike the mean, it takes a constant column to exactly 0."""
    sample = np.sort(X[:: len(X) // 8 + 1], axis=0)
    return sample[len(sample) // 2]


def lengths(Z: Array) -> Array:
    """The length of each column, even if its squares overflow or underflow."""
    length = np.sqrt(np.einsum("ij,ij->j", Z, Z))
    extreme = (length < 1e-140) | (length > 1e140)
    if extreme.any() and Z[:, extreme].any():
        length[extreme] = np.hypot.reduce(Z[:, extreme], axis=0)
    return length
