"""The linear model one number at a time, to compare with the vectorized `linear`."""

import numpy as np
from numpy.typing import ArrayLike

from lecture_lib import arguments
from lecture_lib.arguments import Array


def predict(X: ArrayLike, w: ArrayLike, b: float) -> Array:
    """f = w·x + b for every row x of X, with two loops."""
    X, w = arguments.model(X, w, b)
    m, n = X.shape
    f = np.zeros(m)
    for i in range(m):
        for j in range(n):
            f[i] += w[j] * X[i, j]
        f[i] += b
    return f


def cost(X: ArrayLike, y: ArrayLike, w: ArrayLike, b: float, *, lambda_: float = 0) -> float:
    """J(w, b), adding one example and one weight at a time."""
    X, y, w = arguments.regression(X, y, w, b, lambda_)
    m, n = X.shape
    f = predict(X, w, b)
    total = 0.0
    for i in range(m):
        total += (f[i] - y[i]) ** 2
    for j in range(n):
        total += lambda_ * w[j] ** 2
    return float(total / (2 * m))


def gradient(
    X: ArrayLike, y: ArrayLike, w: ArrayLike, b: float, *, lambda_: float = 0
) -> tuple[Array, float]:
    """(∂J/∂w, ∂J/∂b), adding one example's share at a time."""
    X, y, w = arguments.regression(X, y, w, b, lambda_)
    m, n = X.shape
    f = predict(X, w, b)
    dj_dw, dj_db = lambda_ * w, 0.0
    for i in range(m):
        error = f[i] - y[i]
        for j in range(n):
            dj_dw[j] += error * X[i, j]
        dj_db += error
    return dj_dw / m, float(dj_db / m)
