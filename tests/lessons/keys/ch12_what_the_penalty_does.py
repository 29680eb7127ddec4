"""The keys of chapter 12, found again by fitting data that has the stated spread."""

import numpy as np
import sympy
from scipy.linalg import helmert
from sklearn.linear_model import Ridge


def spread(squares, m):
    """m centred rows, whose columns are at right angles and have these squared lengths."""
    return helmert(m)[: len(squares)].T * np.sqrt(squares)


def what_is_well_measured(x1, x2):
    X = np.c_[x1, x2] - [x1.mean(), x2.mean()]
    covariance = np.linalg.inv(X.T @ X)
    kept = np.linalg.solve(X.T @ X + np.eye(2), X.T @ X)
    mixtures = {"sum": np.array([1, 1]), "difference": np.array([1, -1]), "alone": np.array([1, 0])}
    return (
        min(mixtures, key=lambda name: mixtures[name] @ covariance @ mixtures[name]),
        min(["sum", "difference"], key=lambda name: mixtures[name] @ kept @ mixtures[name]),
    )


def shrink_each_direction(strong, weak, free, lambda_):
    X = spread([strong, weak], 3) @ np.array([[1, 1], [1, -1]]) / np.sqrt(2)
    w = Ridge(lambda_).fit(X, X @ free).coef_
    return w.sum() / free.sum(), w[1]


def correct_the_training_error(squares, lambda_, m, train, sigma):
    X = spread(squares, m)
    hat = Ridge(lambda_).fit(X, np.eye(m)).predict(X)
    on_new, on_old = np.sum(hat**2) + m, np.sum((hat - np.eye(m)) ** 2)  # For noise of size 1.
    return np.trace(hat), train + sigma**2 * (on_new - on_old) / m


def top_of_the_posterior(y, sigma, tau):
    w, noise, prior = sympy.symbols("w sigma tau")
    slope = sympy.diff((w - y) ** 2 / noise**2 + w**2 / prior**2, w)
    top = -slope.subs(w, 0) / sympy.diff(slope, w)
    return top, y / top.subs({noise: sigma, prior: tau}) - 1  # Ridge gives y/(1 + λ).


def stop_early(alpha, m, square, steps):
    def learned(square, steps):
        x, w = spread([square], m)[:, 0], 0.0
        for _ in range(steps):
            w -= alpha * (w * x - x) @ x / m
        return w

    weak = 1e-7  # The match is exact for a direction with almost no spread.
    return lambda t: 1 - (1 - learned(square, 1)) ** t, weak / learned(weak, steps) - weak
