"""Random small tables that mix several difficulties, against high precision."""

import hard_problems as hard
import numpy as np
import pytest
import solver_oracles as oracle

from lecture_lib import features, lasso, linear, logistic, selection

pytestmark = hard.any_norm
SEEDS = [0, *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(1, 10))]


def tables(seed, count):
    """(X, y, λ): tall or wide, perhaps with repeats, and with columns up to 10¹⁶ apart."""
    rng = np.random.default_rng(seed)
    for _ in range(count):
        m, n = rng.choice([4, 8, 14]), rng.choice([2, 5, 10])
        X = [
            rng.normal(size=(m, n)),
            rng.random((m, n)) < 0.4,
            rng.integers(-9, 10, (m, 3)) @ rng.integers(-2, 3, (3, n)),
            rng.normal(size=(m, 1)) + 1e-4 * rng.normal(size=(m, n)),
        ][rng.integers(4)]
        X = X[:, rng.integers(n, size=n)] if rng.random() < 0.3 else X
        X = X[rng.integers(m, size=m)] if rng.random() < 0.3 else X
        X = X * 2.0 ** np.round(rng.uniform(-1, 1, n) * rng.choice([0, 10, 27]))
        y = features.Standardizer().fit(X).transform(X) @ rng.normal(size=n) + rng.normal(size=m)
        yield X, y, 10 ** rng.uniform(-6, 4)


@pytest.mark.parametrize("seed", SEEDS)
def test_ridge(seed):
    for X, y, lambda_ in tables(seed, 40):
        for value in 0, lambda_:
            found = linear.fit(X, y, lambda_=value)
            oracle.assert_same_model(X, found, oracle.ridge(X, y, value), 1e-7)


@pytest.mark.parametrize("seed", SEEDS)
def test_leave_one_out(seed):
    for X, y, lambda_ in tables(seed, 10):
        expected = [oracle.held_out(X, y, np.arange(len(y)), v).mean() for v in (0, lambda_)]
        found = selection.leave_one_out(X, y, [0, lambda_]).errors
        np.testing.assert_allclose(found, expected, rtol=1e-6)


@pytest.mark.parametrize("seed", SEEDS)
def test_lasso(seed):
    for X, y, share in tables(seed, 40):
        lambda_ = lasso.lambda_max(X, y) * share / 1e4 or 1
        w, b = lasso.fit(X, y, lambda_=lambda_)
        oracle.assert_same_model(X, (w, b), oracle.lasso(X, y, lambda_, np.sign(w)), 1e-6)


@pytest.mark.parametrize("seed", SEEDS)
def test_logistic(seed):
    for X, score, lambda_ in tables(seed, 20):
        y = score > np.median(score)
        found = logistic.fit(X, y, lambda_=lambda_)
        expected = oracle.predict(X, *oracle.logistic(X, y, lambda_, found))
        np.testing.assert_allclose(oracle.predict(X, *found), expected, rtol=1e-6, atol=1e-6)
