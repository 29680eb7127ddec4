"""Seeded data sets, one for each way in which a solver can go wrong."""

import numpy as np
import pytest

from lecture_lib import features


def _plain(rng, m=30, n=5):
    return rng.normal(size=(m, n))


def _with(X, *columns):
    return np.column_stack([X, *columns])


def _dummies(rng, m=30, levels=4):
    return np.eye(levels)[rng.permutation(m) % levels]


def _integers(rng, m=30, n=4):
    return rng.integers(-50, 50, size=(m, n)).astype(float)


def _units(rng, X, decades):
    """Powers of two, so that redundant columns stay exactly redundant."""
    return X * 2.0 ** np.round(3.32 * rng.uniform(-decades, decades, X.shape[1]))


def _outlier(rng):
    X = _plain(rng)
    X[rng.integers(30), 1] = 1e7
    return X


FULL_RANK = {
    "plain": _plain,
    "one column": lambda rng: _plain(rng, n=1),
    "units": lambda rng: _units(rng, _plain(rng), 4),
    "wild units": lambda rng: _units(rng, _plain(rng), 30),
    "huge": lambda rng: _plain(rng, n=3) * [1e160, 1, 1e100],
    "minute": lambda rng: _plain(rng, n=3) * [1e-170, 1, 1e-100],
    "offsets": lambda rng: _plain(rng) + np.array([1e9, -1e6, 0, 1e3, 1e12]),
    "correlated": lambda rng: _plain(rng, n=1) + 1e-2 * _plain(rng),
    "nearly equal": lambda rng: _plain(rng, n=1) + 1e-6 * _plain(rng),
    "polynomial": lambda rng: features.polynomial(rng.uniform(800, 4000, 30), 6),
    "years": lambda rng: features.polynomial(rng.integers(1950, 2020, 30), 3),
    "outlier": _outlier,
    "rare dummy": lambda rng: _with(_plain(rng), np.arange(30) == rng.integers(30)),
}
REDUNDANT = {
    "constant": lambda rng: _with(_plain(rng), np.full(30, 0.1), np.zeros(30)),
    "all constant": lambda rng: np.full((30, 2), 0.3),
    "copies": lambda rng: _plain(rng)[:, [0, 1, 0, 2, 0, 1]] * [1, 1, 1, 1, -1, 1],
    "copies in units": lambda rng: _units(rng, _plain(rng)[:, [0, 1, 0, 2, 3, 1]], 9),
    "copies with offsets": lambda rng: _integers(rng)[:, [0, 1, 0, 2]] + [0, 1e6, 1e9, 0],
    "sum": lambda rng: _units(rng, _with(X := _integers(rng), X[:, 0] + X[:, 2]), 3),
    "difference": lambda rng: _with(
        X := _integers(rng) + 1e4 * _integers(rng, n=1), X @ [1, -1, 0, 0]
    ),
    "dummies": lambda rng: _with(_dummies(rng), _dummies(rng, levels=3), 1e5 * _plain(rng, n=1)),
    "polynomial copy": lambda rng: FULL_RANK["polynomial"](rng)[:, [0, 1, 2, 3, 4, 2]],
}
WIDE = {
    "square": lambda rng: _plain(rng, 9, 8),
    "wide": lambda rng: _plain(rng, 8, 14),
    "wide units": lambda rng: _units(rng, _plain(rng, 8, 14), 6),
    "wide offsets": lambda rng: _plain(rng, 8, 14) + 1e8 * (np.arange(14) % 2),
    "wide constant": lambda rng: _with(_plain(rng, 8, 12), np.full(8, 0.7)),
    "wide copies": lambda rng: _plain(rng, 8, 9)[:, np.arange(14) % 9],
    "wide repeated rows": lambda rng: _plain(rng, 6, 14)[np.arange(9) % 6],
    "wide binary": lambda rng: (_plain(rng, 8, 16) > 0).astype(float),
    "two rows": lambda rng: _plain(rng, 2, 3),
}
PROBLEMS = FULL_RANK | REDUNDANT | WIDE

SEEDS = [0, *(pytest.param(seed, marks=pytest.mark.slow) for seed in (1, 2))]
any_norm = pytest.mark.filterwarnings("error", "ignore::lecture_lib.MinimumNormWarning")


def ordinary(m, n, seed=0):
    """(X, y) with unequal units and offsets, but nothing hard."""
    rng = np.random.default_rng(seed)
    Z = rng.normal(size=(m, n)) + 0.5 * rng.normal(size=(m, 1))
    y = Z @ rng.normal(size=n) / n**0.5 + rng.normal(size=m) + 5
    return Z * 10 ** rng.uniform(-1, 1, n) + seed * rng.normal(size=n), y


def regression(name, seed=0):
    """(X, y), where every column of X matters whatever its units."""
    rng = np.random.default_rng([seed, *name.encode()])
    X = PROBLEMS[name](rng)
    Z = features.Standardizer().fit(X).transform(X)
    return X, Z @ rng.normal(size=X.shape[1]) + rng.normal(size=len(X)) + 3


def classification(name, seed=0):
    """(X, y) with classes that overlap, since every row appears with both labels."""
    X, score = regression(name, seed)
    y = score > np.median(score)
    rows = np.tile(np.arange(len(X)), 3)
    return X[rows], np.r_[y, y, ~y].astype(float)
