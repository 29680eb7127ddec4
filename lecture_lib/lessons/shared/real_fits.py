"""Ridge fits for the explorers of real data."""

import numpy as np
from numpy.typing import ArrayLike

from lecture_lib import features, selection
from lecture_lib.arguments import Array, Rows


def fit_rows(X: Array, y: Array, rows: Rows, lambdas: ArrayLike) -> tuple[Array, Array]:
    """Standardize and fit on `rows`. For each λ: the weights, and a prediction for all of X."""
    Z = features.Standardizer().fit(X[rows]).transform(X)
    W, b = selection.ridge_path(Z[rows], y[rows], lambdas)
    return W, W @ Z.T + b[:, None]


def rmse(f: Array, y: Array) -> Array:
    """The root mean squared error of each row of f."""
    return np.sqrt(np.mean((f - y) ** 2, axis=-1))
