"""Bias and variance, estimated by fitting many resampled training sets."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import ArrayLike

from lecture_lib import arguments
from lecture_lib.arguments import Array, Rows
from lecture_lib.selection import pooled, splits
from lecture_lib.selection.results import BiasVariance, require_finite
from lecture_lib.solvers import ridge
from lecture_lib.solvers.columns import triangle, typical
from lecture_lib.solvers.fits import Fits
from lecture_lib.solvers.kernel import Kernel
from lecture_lib.solvers.notices import progress
from lecture_lib.solvers.table import Table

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
    X, y = arguments.data(X, y)
    (m, n), lambdas = X.shape, arguments.penalties(lambdas)
    X_test = arguments.matrix(X_test, "X_test")
    y_test = arguments.vector("y_test", y_test, len(X_test), "test row")
    if X_test.shape[1] != n:
        raise ValueError(f"X_test has {X_test.shape[1]} columns, but X has {n}; make them the same")
    room = min(MAX_RESAMPLES, MAX_ENTRIES // (len(lambdas) * n))
    resamples = arguments.count("resamples", resamples, minimum=2, maximum=room)
    size = m if size is None else arguments.count("size", size, maximum=max(m, MAX_ENTRIES // n))
    rng, origin = splits.generator(seed), typical(X)
    W, (b, level) = np.empty((len(lambdas), resamples, n)), np.empty((2, len(lambdas), resamples))
    with np.errstate(all="ignore"):
        shortcut = _Resampler(X, y, lambdas, standardize, size)
        for start in progress(range(0, resamples, shortcut.batch), "Batch of resamples"):
            samples = rng.integers(m, size=(min(shortcut.batch, resamples - start), size))
            for r, fits in enumerate(shortcut.fits(samples.astype(np.intp)), start):
                W[:, r], b[:, r] = fits.W, fits.b
                level[:, r] = fits.W @ (origin - fits.origin) + fits.level
    # Only the products of the test columns matter, and a QR triangle has the same in fewer rows.
    R = triangle(np.column_stack([X_test - origin, np.ones(len(X_test)), y_test]))
    bias_squared, variance = np.empty((2, len(lambdas)))
    with np.errstate(over="ignore", invalid="ignore"):
        for k in range(len(lambdas)):
            f = np.column_stack([W[k], level[k]]) @ R[:, :-1].T
            mean = f.mean(axis=0)
            bias_squared[k] = ((mean - R[:, -1]) ** 2).sum() / len(X_test)
            variance[k] = ((f - mean) ** 2).sum() / (resamples * len(X_test))
    errors = require_finite(bias_squared + variance)
    return BiasVariance(lambdas, bias_squared, variance, errors, W, b)


class _Resampler:
    """Ridge fits to samples of the rows, sharing what work they can. A repeat becomes a weight."""

    def __init__(self, X: Array, y: Array, lambdas: Array, standardize: bool, size: int) -> None:
        (m, n), self._problem = X.shape, (X, y, lambdas, standardize)
        self.batch = max(1, 100_000 // ((n + 2) * (n + 2 + len(lambdas)) + size))
        self._table = Table(X, y) if size > n + 1 and m > n + 1 else None
        self._kernel = Kernel(X) if n >= m - 1 and not standardize else None

    def fits(self, samples: Rows) -> Iterator[Fits]:
        """The fits to each row of `samples`."""
        X, y, lambdas, standardize = self._problem
        if table := self._table:
            # Counting the repeats takes longer than a few short rows do.
            parts = [(rows,) if len(rows) < 2000 else _repeats(rows) for rows in samples]
            sums = np.array([table.sums(*part) for part in parts])
            stack = pooled.Pooled(table, sums, lambdas, standardize)
        for r, rows in enumerate(samples):
            if table and stack.trusted[r]:
                yield Fits.through(stack.W[r], table.origin[:-1], stack.level[r] + table.origin[-1])
            elif self._kernel and (solution := self._kernel.solve(y, lambdas, *_repeats(rows))):
                yield self._kernel.fits(*solution, lambdas)
            else:
                yield ridge.path(X[rows], y[rows], lambdas, standardize)


def _repeats(rows: Rows) -> tuple[Rows, Array]:
    """The distinct rows, and how often each occurs."""
    counts = np.bincount(rows)
    distinct = np.flatnonzero(counts)
    return distinct, counts[distinct].astype(float)
