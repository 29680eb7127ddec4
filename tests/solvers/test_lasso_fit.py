"""The `lasso` module."""

import hard_problems as hard
import numpy as np
import pytest
import solver_oracles as oracle
from scipy.optimize import linprog
from sklearn.linear_model import Lasso

from lecture_lib import MinimumNormWarning, features, lasso

pytestmark = hard.any_norm


def test_cost_and_soft_threshold_by_hand():
    assert lasso.cost([[1, 0], [0, 1]], [0, 0], [1, -2], 1, lambda_=2) == (4 + 1) / 4 + 2 * 3 / 2
    assert lasso.soft_threshold([-3, -1, 0.5, 4], 1).tolist() == [-2, 0, 0, 3]


@pytest.mark.parametrize("seed", hard.SEEDS)
@pytest.mark.parametrize("name", hard.PROBLEMS)
def test_fit_and_path_are_optimal_in_high_precision(name, seed):
    X, y = hard.regression(name, seed)
    lambdas = np.append((lasso.lambda_max(X, y) or 1) * np.array([1.01, 1e-8, 0.7, 0.01]), 1)
    for lambda_, w, b in zip(lambdas, *lasso.path(X, y, lambdas), strict=True):
        expected = oracle.lasso(X, y, lambda_, np.sign(w))
        oracle.assert_same_model(X, (w, b), expected)
        oracle.assert_same_model(X, lasso.fit(X, y, lambda_=lambda_), expected)


@pytest.mark.parametrize("shape", [(50, 10), (9_000, 30), (400, 220), (60, 2_000)])
def test_ordinary_data_agrees_with_scikit_learn(shape):
    X, y = hard.ordinary(*shape, seed=1)
    lambdas = lasso.lambda_max(X, y) * np.array([0.5, 0.1, 0.02])
    for lambda_, w, b in zip(lambdas, *lasso.path(X, y, lambdas), strict=True):
        peer = Lasso(alpha=lambda_ / len(y), tol=1e-13, max_iter=100_000).fit(X, y)
        assert oracle.distance(np.append(w, b), np.append(peer.coef_, peer.intercept_)) < 1e-8
        assert ((w == 0) == (peer.coef_ == 0)).all()


@pytest.mark.parametrize("name", ["plain", "offsets", "copies", "wide"])
def test_lambda_max_is_where_the_first_weight_appears(name):
    X, y = hard.regression(name)
    W, _ = lasso.path(X, y, lasso.lambda_max(X, y) * np.array([1, 1 - 1e-9]))
    assert W.any(axis=1).tolist() == [False, True]


@pytest.mark.parametrize("lambda_", [1e-3, 1e6])
def test_a_raw_polynomial_of_degree_12(lambda_):
    rng = np.random.default_rng(0)
    size = rng.uniform(800, 4000, 40)
    X, y = features.polynomial(size, 12), 50 + 0.1 * size + 25 * rng.normal(size=40)
    w, b = lasso.fit(X, y, lambda_=lambda_)
    expected = oracle.predict(X, *oracle.lasso(X, y, lambda_, np.sign(w)))
    np.testing.assert_allclose(oracle.predict(X, w, b), expected, rtol=1e-6)


def tied(rng, kind):
    m, n = rng.integers(3, 20), rng.integers(2, 30)
    return [
        rng.integers(0, 2, (m, n)),
        rng.normal(size=(m, n))[:, rng.integers(0, n, n)],
        np.hstack([np.eye(k)[rng.integers(0, k, m)] for k in (2, 4, 6)]),
        np.eye(m),
        rng.integers(-4, 5, (m, 4)) @ rng.integers(-2, 3, (4, n)) / 2,
        np.linalg.qr(np.column_stack([np.ones(m), np.eye(m)[:, : m // 2]]))[0][:, 1:],
    ][kind]


@pytest.mark.parametrize("seed", hard.SEEDS)
@pytest.mark.parametrize("kind", range(6))
def test_ties_give_the_optimum_of_minimum_norm(kind, seed):
    rng = np.random.default_rng(seed)
    for _ in range(12):
        X = tied(rng, kind)
        y, Z = rng.permutation(len(X)) % 3, X - X.mean(axis=0)
        lambdas = max(lasso.lambda_max(X, y), 1e-3) * np.array([0.5, 0.25, 1e-3])
        for lambda_, w, b in zip(lambdas, *lasso.path(X, y, lambdas), strict=True):
            pull = (y - X @ w - b) @ Z / lambda_
            assert np.abs(pull).max() < 1 + 1e-9
            np.testing.assert_allclose(pull[w != 0], np.sign(w[w != 0]))
            # Among the optima, |w| has least norm just when it is max(Aᵀu, 0) for some u.
            useful = np.abs(pull) > 1 - 1e-8
            A, size = (Z * np.sign(pull))[:, useful].T, np.abs(w[useful])
            if size.any():
                rows, bounds = np.vstack([A, -A[size > 0]]), np.append(size, -size[size > 0])
                assert linprog(np.zeros(len(X)), rows, bounds + 1e-7, bounds=(None, None)).success


def test_no_penalty_is_least_squares_with_its_warning():
    x = np.arange(4.0)
    with pytest.warns(MinimumNormWarning):
        W, b = lasso.path(np.column_stack([x, 2 * x]), 5 * x, [0, 1e-9])
    np.testing.assert_allclose(np.column_stack([W, b]), [[1, 2, 0], [0, 2.5, 0]], atol=1e-9)


def test_a_constant_target():
    w, b = lasso.fit(hard.ordinary(20, 3)[0], np.full(20, 0.1), lambda_=1)
    assert (w.tolist(), b) == ([0, 0, 0], 0.1)
