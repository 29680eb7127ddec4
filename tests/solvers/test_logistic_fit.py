"""`logistic.fit`."""

import hard_problems as hard
import numpy as np
import pytest
import solver_oracles as oracle
from scipy.optimize import linprog
from sklearn.linear_model import LogisticRegression

from lecture_lib import MinimumNormWarning, features, logistic
from lecture_lib.solvers import newton

pytestmark = hard.any_norm


def check(X, y, lambda_):
    found = logistic.fit(X, y, lambda_=lambda_)
    oracle.assert_same_model(X, found, oracle.logistic(X, y, lambda_, found))


@pytest.mark.parametrize("seed", hard.SEEDS)
@pytest.mark.parametrize("name", hard.PROBLEMS)
def test_matches_high_precision(name, seed):
    check(*hard.classification(name, seed), 0)
    X, score = hard.regression(name, seed)
    check(X, score > np.median(score), 0.01)


@pytest.mark.parametrize("seed", [0, 30])
@pytest.mark.parametrize("shape", [(80, 5), (12_000, 12), (40, 300)])
def test_ordinary_data_agrees_with_scikit_learn(shape, seed):
    X, y = hard.ordinary(*shape, seed)
    mean = X.mean(axis=0)
    peer = LogisticRegression(C=0.5, solver="newton-cholesky", tol=1e-13).fit(X - mean, y > 5)
    w, b = logistic.fit(X, y > 5, lambda_=2)
    assert (
        oracle.distance(np.append(w, b + mean @ w), np.append(peer.coef_, peer.intercept_)) < 1e-8
    )


def test_a_rare_feature_that_a_sample_of_the_rows_would_miss():
    X, y = hard.ordinary(12_000, 12)
    X[:, 0], y[1:4] = 0, [0, 9, 9]
    X[1:4, 0] = 1
    w, b = logistic.fit(X, y > 5)
    assert np.abs(np.hstack(logistic.gradient(X, y > 5, w, b))).max() < 1e-12


def test_large_units():
    w, b = logistic.fit(np.arange(1, 7)[:, None] * 1e6, [0, 0, 1, 0, 1, 1])
    np.testing.assert_allclose([w[0], b], [1.214028e-6, -4.249097], rtol=1e-6)


@pytest.mark.parametrize(
    ("x", "y", "lambda_"),
    [
        ([-1, 1e-11, -1e-11, 1], [0, 0, 1, 1], 0),
        ([1, 2, 3, 4, 5, 1e12], [0, 1, 0, 1, 1, 1], 0),
        ([-1, 0, 0, 1], [0, 0, 1, 1], 1e-40),
        ([1, 2, 3, 4], [0, 0, 1, 1], 1e-100),
        ([1, 2, 3, 4], [0, 1, 1, 1], 1e200),
    ],
)
def test_barely_finite_optima_are_found(x, y, lambda_):
    check(np.reshape(x, (-1, 1)), y, lambda_)


def test_a_raw_polynomial_of_degree_12():
    rng = np.random.default_rng(0)
    size = rng.uniform(800, 4000, 80)
    X, y = features.polynomial(size, 12), size + 900 * rng.logistic(size=80) > 2400
    found = logistic.fit(X, y, lambda_=1)
    expected = oracle.predict(X, *oracle.logistic(X, y, 1, found))
    assert oracle.distance(oracle.predict(X, *found), expected) < 1e-6


@pytest.mark.parametrize("seed", hard.SEEDS)
def test_raises_exactly_when_a_linear_program_finds_the_classes_separable(seed):
    rng, outcomes = np.random.default_rng(seed), set()
    for trial in range(120):
        m, n = rng.integers(4, 40), rng.integers(1, 5)
        X = rng.integers(-2, 3, (m, n))
        z = X @ rng.integers(-2, 3, n) + trial % 2 * rng.integers(-3, 4, m)
        y = np.where(z == 0, rng.integers(0, 2, m), z > 0)
        y[:2] = (0, 1) if y.min() == y.max() else y[:2]
        A = np.column_stack([X, np.ones(m)]) * (2 * y - 1)[:, None]
        separable = linprog(-A.sum(axis=0), -A, np.zeros(m), bounds=(-1, 1)).fun < -1e-7
        if trial % 3:
            X = (X + rng.choice([0, 1e3, 1e9], n)) * 2.0 ** rng.integers(-60, 60, n)
        if separable:
            with pytest.raises(ValueError, match=r"no finite optimum.*lambda_ > 0"):
                logistic.fit(X, y)
        else:
            logistic.fit(X, y)
        outcomes.add(separable)
    assert outcomes == {False, True}


@pytest.mark.parametrize("shape", [(10, 40), (12_000, 12)])
def test_separable_wide_and_tall_data(shape):
    X, _ = hard.ordinary(*shape)
    with pytest.raises(ValueError, match="separable"):
        logistic.fit(X, X[:, 0] > 0)


def test_one_class_has_no_optimum_even_with_a_penalty():
    with pytest.raises(ValueError, match="only the class 1"):
        logistic.fit([[1], [2]], [1, 1], lambda_=1)


def test_redundant_columns_warn():
    with pytest.warns(MinimumNormWarning):
        logistic.fit(*hard.classification("copies"))


def test_giving_up_is_an_error(monkeypatch):
    monkeypatch.setattr(newton, "MAX_STEPS", 2)
    with pytest.raises(ValueError, match="did not converge"):
        logistic.fit(*hard.classification("plain"))


@pytest.mark.parametrize("seed", hard.SEEDS)
def test_a_penalty_gives_separable_polynomials_their_optimum(seed):
    rng = np.random.default_rng(seed)
    for degree in (2, 5, 8, 10):
        size = rng.uniform(800, 4000, 25)
        X, y, lambda_ = features.polynomial(size, degree), size > 2400, 10 ** rng.uniform(-8, 2)
        found = logistic.fit(X, y, lambda_=lambda_)
        expected = oracle.predict(X, *oracle.logistic(X, y, lambda_, found))
        assert oracle.distance(oracle.predict(X, *found), expected) < 1e-6


@pytest.mark.parametrize("degree", [15, 20])
@pytest.mark.parametrize("noise", [0, 200, 900])
@pytest.mark.parametrize("m", [25, 80])
@pytest.mark.parametrize("seed", hard.SEEDS)
def test_a_higher_degree_fits_at_least_as_well_as_degree_5(degree, noise, m, seed):
    rng = np.random.default_rng(seed)
    size = rng.uniform(800, 4000, m)
    X, y = features.polynomial(size, degree), size + noise * rng.logistic(size=m) > 2400
    lower = logistic.cost(X[:, :5], y, *logistic.fit(X[:, :5], y, lambda_=1))
    assert logistic.cost(X, y, *logistic.fit(X, y, lambda_=1)) < lower + 1e-12


def test_a_fit_that_had_to_give_up_columns_says_so():
    size = np.random.default_rng(1).uniform(800, 4000, 30)
    X, y = features.polynomial(size, 20), size > 2400
    with pytest.warns(MinimumNormWarning, match="standardize X"):
        w, b = logistic.fit(X, y, lambda_=0.01)
    assert (logistic.predict(X, w, b) == y).all()


def test_an_optimum_that_rounding_hides_is_found_or_refused_but_not_called_separable():
    rng, refused = np.random.default_rng(0), 0
    for _ in range(8):
        X = rng.integers(-2, 3, (30, 3))
        z = X @ [1, -2, 1]
        y = np.where(z == 0, rng.integers(0, 2, 30), z > 0)
        try:
            found = logistic.fit(X, y, lambda_=1e-22)
        except ValueError as error:
            assert "did not converge" in str(error)
            refused += 1
        else:
            oracle.assert_same_model(X, found, oracle.logistic(X, y, 1e-22, found), 1e-4)
    assert refused
