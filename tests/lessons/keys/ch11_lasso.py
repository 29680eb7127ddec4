"""The keys of chapter 11, found again by scikit-learn, SymPy and searches."""

import numpy as np
import sympy
from sklearn.linear_model import Lasso, Ridge

from lecture_lib import lasso


def lasso_penalty(w, b, m, lambda_):
    return lasso.cost(np.zeros((m, 4)), np.full(m, b), w, b, lambda_=lambda_)


def spend_the_budget(first, second, budget):
    w1, w2 = np.mgrid[-10:10:0.25, -10:10:0.25].reshape(2, -1)
    distance = np.where(abs(w1) + abs(w2) <= budget, np.hypot(w1 - first, w2 - second), np.inf)
    best = distance.argmin()
    return "edge" if w2[best] else "corner", w1[best]


def subtract_or_divide(q, pull, lambda_):
    x = np.sqrt(q / 2) * np.array([[1], [-1]])
    y = pull / q * x[:, 0]
    return tuple(model.fit(x, y).coef_[0] for model in (Lasso(lambda_ / 2), Ridge(lambda_)))


def both_penalties(q, linear, side):
    w, lambda_, mu = sympy.symbols("w lambda mu")
    size = w if side == "positive" else -w
    slope = sympy.diff(q * w**2 / 2 + linear * w + lambda_ * size + mu * w**2 / 2, w)
    return -slope.subs(w, 0) / sympy.diff(slope, w)


def one_sweep(overlap, first, second, lambda_):
    X = np.linalg.cholesky([[10, overlap], [overlap, 10]]).T
    y = np.linalg.solve(X.T, [first, second])
    w, trial = np.zeros(2), np.arange(-60, 61) / 10
    for j in 0, 1:
        rest = (y - X @ w)[:, None] - np.outer(X[:, j], trial)
        w[j] = trial[np.argmin((rest**2).sum(axis=0) / 2 + lambda_ * abs(trial))]
    return tuple(w)


def read_the_path(lambdas, W, used):
    kept = sum(np.interp(used, lambdas, w) != 0 for w in W.T)
    return kept, min(lambdas[~W.any(axis=1)])


def greedy_pair(sets, errors):
    error = {frozenset(names.split(", ")): e for names, e in zip(sets, errors, strict=True)}
    kept = frozenset()
    for _ in range(2):
        kept = min((kept | {name} for name in {"C", "Mn", "Si"} - kept), key=error.get)
    return ", ".join(sorted(kept))


def twin_sensors(total, half, method):
    order = 2 if method == "ridge" else 1
    alone, split = (np.linalg.norm(w, order) for w in ([total, 0], [half, half]))
    return "tie" if alone == split else f"{half}, {half}" if split < alone else ", 0", "Given"
