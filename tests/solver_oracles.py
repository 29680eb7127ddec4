"""Answers worked out in high precision, by methods that share nothing with the solvers."""

import mpmath
import numpy as np

mp = mpmath.mp.clone()
exact = np.vectorize(lambda value: mp.mpf(float(value)), otypes=[object])


def solve(A, c):
    """Gaussian elimination for a positive definite A."""
    M = np.column_stack([A, c])
    for k in range(len(M)):
        M[k] = M[k] / M[k, k]
        for i in range(len(M)):
            if i != k:
                M[i] = M[i] - M[k] * M[i, k]
    return M[:, -1]


def _prepared(X, lambda_, standardize):
    """(mean, centred X, penalty per column). A minute λ stands for 0: the limit has least norm."""
    X = np.asarray(X, dtype=float)
    decades = int(np.abs(np.log10(np.abs(X[X != 0]))).max(initial=0))
    mp.dps = 130 + 6 * decades
    X = exact(X)
    mean = X.sum(axis=0) / len(X)
    Z = X - mean
    price = [v or 1 for v in (Z * Z).sum(axis=0) / len(X)] if standardize else [1] * X.shape[1]
    return mean, Z, np.array(price) * (mp.mpf(lambda_) or mp.mpf(10) ** -(50 + 2 * decades))


def ridge(X, y, lambda_=0, standardize=False):
    """(w, b) as mpmath numbers."""
    mean, Z, penalty = _prepared(X, float(lambda_), standardize)
    y = exact(y)
    level = y.sum() / len(y)
    w = solve(Z.T @ Z + np.diag(penalty), Z.T @ (y - level))
    return w, level - mean @ w


def logistic(X, y, lambda_, start, standardize=False):
    """(w, b) by damped Newton steps from `start`, which cannot change where they end."""
    mean, Z, penalty = _prepared(X, float(lambda_), standardize)
    A = np.column_stack([Z, exact(np.ones(len(Z)))]) * (2 * np.asarray(y, dtype=int) - 1)[:, None]
    penalty = np.append(penalty, 0)
    theta = np.append(exact(start[0]), mp.mpf(float(start[1])) + mean @ exact(start[0]))
    for _ in range(200):
        p = np.array([1 / (1 + mp.exp(t)) for t in A @ theta])
        step = solve((A.T * (p * (1 - p))) @ A + np.diag(penalty), p @ A - penalty * theta)
        size = max(abs(A @ step) / (1 + abs(A @ theta) / 100))
        theta = theta + step / max(1, size)
        if size < 1e-20:
            return theta[:-1], theta[-1] - mean @ theta[:-1]
    raise AssertionError("the oracle did not converge")


def lasso(X, y, lambda_, signs):
    """(w, b) for the given signs, after proving that they are those of an optimum."""
    mean, Z, penalty = _prepared(X, 0, False)
    y, on = exact(y), np.flatnonzero(signs)
    level, w = y.sum() / len(y), exact(np.zeros(len(signs)))
    if len(on):
        A = Z[:, on]
        pull = exact(signs[on]) * float(lambda_)
        w[on] = solve(A.T @ A + np.diag(penalty[on]), A.T @ (y - level) - pull)
    assert all(w[on] * signs[on] > 0), "a weight has the wrong sign"
    assert max(abs(Z.T @ (y - level - Z @ w))) <= lambda_ * (1 + 1e-8), "a column is missing"
    return w, level - mean @ w


def predict(X, w, b):
    """Predictions without the rounding error of a float dot product."""
    if np.asarray(w).dtype != object:
        w, b = exact(w), mp.mpf(float(b))
    return (exact(X) @ w + b).astype(float)


def held_out(X, y, labels, lambda_, standardize=False):
    """The mean squared error of each fold, by plain refitting."""
    errors = []
    for test in (labels == fold for fold in np.unique(labels)):
        w, b = ridge(X[~test], y[~test], lambda_, standardize)
        errors.append(float(((exact(X[test]) @ w + b - exact(y[test])) ** 2).sum() / test.sum()))
    return np.array(errors)


def distance(found, expected):
    """The largest difference, relative to the largest expected value."""
    expected = np.asarray(expected, dtype=float)
    return np.abs(found - expected).max() / (np.abs(expected).max() or 1)


def assert_same_model(X, found, expected, tolerance=1e-8):
    """The weights agree, and so do the predictions, as far as rounding the weights allows."""
    assert distance(found[0], expected[0]) < tolerance
    predictions = predict(X, *expected)
    rounding = 4e-16 * (np.abs(X) @ np.abs(found[0])).max()
    miss = np.abs(predict(X, *found) - predictions).max()
    assert miss <= tolerance * np.abs(predictions).max() + rounding
