"""The linear model one number at a time, to compare with the vectorized `linear`."""

import numpy as np

from lecture_lib import arguments
from lecture_lib.arguments import Array


@arguments.checked(arguments.model)
def predict(X: Array, w: Array, b: float) -> Array:
    """f = w·x + b for every row x of X, with two loops."""
    m, n = X.shape
    f = np.zeros(m)
    for i in range(m):
        for j in range(n):
            f[i] += w[j] * X[i, j]
        f[i] += b
    return f


@arguments.checked(arguments.regression)
def cost(X: Array, y: Array, w: Array, b: float, *, lambda_: float = 0) -> float:
    """J(w, b), adding one example and one weight at a time."""
    m, n = X.shape
    f = predict(X, w, b)
    total = 0.0
    for i in range(m):
        total += (f[i] - y[i]) ** 2
    for j in range(n):
        total += lambda_ * w[j] ** 2
    return float(total / (2 * m))


@arguments.checked(arguments.regression)
def gradient(X: Array, y: Array, w: Array, b: float, *, lambda_: float = 0) -> tuple[Array, float]:
    """(∂J/∂w, ∂J/∂b), adding one example's share at a time."""
    m, n = X.shape
    f = predict(X, w, b)
    dj_dw, dj_db = lambda_ * w, 0.0
    for i in range(m):
        error = f[i] - y[i]
        for j in range(n):
            dj_dw[j] += error * X[i, j]
        dj_db += error
    return dj_dw / m, float(dj_db / m)
