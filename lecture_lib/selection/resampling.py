"""Bias and variance, estimated by fitting many resampled training sets."""

import numpy as np
from numpy.typing import ArrayLike

from lecture_lib import arguments
from lecture_lib.selection import splits
from lecture_lib.selection.models import RIDGE
from lecture_lib.selection.progress import progress
from lecture_lib.selection.results import BiasVariance, require_finite
from lecture_lib.selection.row_sets import Part
from lecture_lib.solvers import ridge

MAX_RESAMPLES = 1_000_000
MAX_ENTRIES = 500_000_000


def bias_variance(
    X: ArrayLike,
    y: ArrayLike,
    X_test: ArrayLike,
    y_test: ArrayLike,
    lambdas: ArrayLike,
    *,
    resamples: int = 200,
    size: int | None = None,
    standardize: bool = False,
    seed: int = 0,
) -> BiasVariance:
    """Split ridge regression's mean squared error on the test rows into bias² and variance.

    Each resample is `size` rows of X (by default m), drawn with replacement. With f̄ the mean of
    their predictions f, bias² is the mean of (f̄ − y_test)² and variance is the mean of (f − f̄)².
    If `y_test` is noisy, its noise is part of bias². If X has many more rows than `size`, the
    resamples are as good as fresh samples.

    >>> from lecture_lib import datasets
    >>> X, y = datasets.toy_houses(30)
    >>> parts = bias_variance(X, y, X, datasets.toy_price(X[:, 0]), [0, 1000])
    >>> parts.W.shape, np.allclose(parts.errors, parts.bias_squared + parts.variance)
    ((2, 200, 1), True)
    """
    problem, lambdas = RIDGE.problem(X, y, standardize), arguments.penalties(lambdas)
    m, n, origin = problem.m, problem.n, problem.origin[:-1]
    X_test = arguments.by_name(X_test, getattr(X, "columns", None), "X_test")
    X_test = arguments.matrix(X_test, "X_test")
    y_test = arguments.vector("y_test", y_test, len(X_test), "test row")
    if X_test.shape[1] != n:
        raise ValueError(f"X_test has {X_test.shape[1]} columns, but X has {n}; make them the same")
    room = min(MAX_RESAMPLES, MAX_ENTRIES // (len(lambdas) * n))
    resamples = arguments.count("resamples", resamples, minimum=2, maximum=room)
    size = m if size is None else arguments.count("size", size, maximum=max(m, MAX_ENTRIES // n))
    rng = splits.generator(seed)
    W, (b, level) = np.empty((len(lambdas), resamples, n)), np.empty((2, len(lambdas), resamples))
    for r in progress(range(resamples), "Resample"):
        rows = np.sort(rng.integers(m, size=size).astype(np.intp))  # In order, for the cache.
        fits = ridge.path(Part(problem, rows), lambdas)
        W[:, r], (b[:, r], level[:, r]) = fits.W, fits.scores(np.array([0 * origin, origin])).T
    # Only the products of the test columns matter, and a QR triangle has the same in fewer rows.
    R = np.column_stack([X_test - origin, np.ones(len(X_test)), y_test])
    R = np.asarray(np.linalg.qr(R, "r")) if len(R) > n + 2 else R
    bias_squared, variance = np.empty((2, len(lambdas)))
    with np.errstate(over="ignore", invalid="ignore"):
        for k in range(len(lambdas)):
            f = np.column_stack([W[k], level[k]]) @ R[:, :-1].T
            mean = f.mean(axis=0)
            bias_squared[k] = ((mean - R[:, -1]) ** 2).sum() / len(X_test)
            variance[k] = ((f - mean) ** 2).sum() / (resamples * len(X_test))
    errors = require_finite(bias_squared + variance)
    return BiasVariance(lambdas, bias_squared, variance, errors, W, b)
