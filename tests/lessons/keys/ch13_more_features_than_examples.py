"""The keys of chapter 13, found again by ranks, simulation and scikit-learn."""

from functools import cache

import numpy as np
from sklearn.linear_model import Ridge


@cache
def perfect_fits(m, n):
    rng = np.random.default_rng(0)
    X, y = np.c_[np.ones(m), rng.normal(size=(m, n))], rng.normal(size=m)
    w, _, rank, _ = np.linalg.lstsq(X, y)
    return "None" if not np.allclose(X @ w, y) else "Exactly" if rank == n + 1 else "many"


def count_the_perfect_fits(m, n):
    return perfect_fits(m, n), next(k for k in range(m - 4, 2 * m) if perfect_fits(m, k) != "None")


def shortest_weights(x1, x2, y):
    return lambda w1: np.polyval(np.array([-x1, y]) / x2, w1), (np.linalg.pinv([[x1, x2]]) @ [y])[1]


@cache
def magnification(m, n):
    """The squared length of the weights that noise of size 1 gives, on average."""
    X = np.random.default_rng(0).normal(size=(m, n))
    s = np.linalg.svd(X - X.mean(axis=0), compute_uv=False)
    return np.sum(1 / s[s > 1e-9] ** 2)


def move_the_peak(study, m, n):
    worst = np.argmax([magnification(int(a), int(b)) for a, b in zip(m, n, strict=True)])
    return f"Study {study[worst]}", "Variance"


def tame_the_weak_direction(s, sigma, lambda_):
    pattern = np.array([1, -1]) / np.sqrt(2)
    return tuple(Ridge(a).fit(s * pattern[:, None], sigma * pattern).coef_[0] for a in (0, lambda_))
