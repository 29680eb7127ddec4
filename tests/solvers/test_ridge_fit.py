"""`linear.fit`, `selection.ridge_path` and `linear.normal_equation`."""

import functools
import warnings

import hard_problems as hard
import numpy as np
import pandas as pd
import pytest
import solver_oracles as oracle
from sklearn.linear_model import Ridge

from lecture_lib import MinimumNormWarning, features, lasso, linear, selection

pytestmark = hard.any_norm
LAMBDAS = [1.0, 0.0, 1e12, 1e-3, 1e-9]


@functools.cache
def solved(name, seed):
    X, y = hard.regression(name, seed)
    return X, y, [oracle.ridge(X, y, lambda_) for lambda_ in LAMBDAS]


@pytest.mark.parametrize("seed", hard.SEEDS)
@pytest.mark.parametrize("name", hard.PROBLEMS)
def test_fit_and_path_match_high_precision(name, seed, route):
    X, y, answers = solved(name, seed)
    for count in (1, 2, len(LAMBDAS)):
        W, b = selection.ridge_path(X, y, LAMBDAS[:count])
        for k in range(count):
            oracle.assert_same_model(X, (W[k], b[k]), answers[k])
    for lambda_, answer in zip(LAMBDAS, answers, strict=True):
        oracle.assert_same_model(X, linear.fit(X, y, lambda_=lambda_), answer)


@pytest.mark.parametrize("name", hard.PROBLEMS)
def test_the_warning_comes_exactly_when_the_optimum_is_not_unique(name, route):
    X, y = hard.regression(name)
    with warnings.catch_warnings(record=True, action="always") as caught:
        linear.fit(X, y, lambda_=1e-9)
        linear.fit(X, y)
        selection.ridge_path(X, y, [1, 0])
    unique = name in hard.FULL_RANK or name == "square"
    assert [w.category for w in caught] == ([] if unique else [MinimumNormWarning] * 2)
    assert all(w.filename == __file__ for w in caught)


@pytest.mark.parametrize("order", "CF")
@pytest.mark.parametrize("seed", [0, 30])
@pytest.mark.parametrize("shape", [(50, 10), (9_000, 30), (40, 300)])
def test_ordinary_data_agrees_with_scikit_learn(shape, seed, order):
    X, y = hard.ordinary(*shape, seed)
    X, lambdas = np.asarray(X, order=order), [1e-2, 3, 1e5]
    for lambda_, w, b in zip(lambdas, *selection.ridge_path(X, y, lambdas), strict=True):
        peer = Ridge(alpha=lambda_, solver="svd").fit(X, y)
        for found in (w, b), linear.fit(X, y, lambda_=lambda_):
            assert oracle.distance(np.hstack(found), np.append(peer.coef_, peer.intercept_)) < 1e-9


def nist_like(kind):
    """Problems of the kinds in NIST's Statistical Reference Datasets."""
    rng, x = np.random.default_rng(0), np.arange(21.0)
    powers = features.polynomial(x, 5)
    if kind == "Norris":  # An intercept a thousand times smaller than y.
        x = rng.uniform(0, 1000, 36).round(1)
        return x[:, None], (1.002 * x - 0.26 + rng.normal(size=36)).round(1)
    if kind == "Pontius":
        X = features.polynomial(np.tile(np.arange(1, 21), 2) * 150_000, 2)
        return X, (6.7e-4 + X @ [7.3e-7, -3.2e-15] + 2e-4 * rng.normal(size=40)).round(5)
    if kind == "Longley":  # Six series that follow one trend.
        trend = np.arange(16)[:, None] + rng.normal(size=(16, 6)) * [0.3, 0.2, 3, 5, 0.2, 0]
        X = (trend * [2, 2e4, 130, 60, 1400, 1] + [83, 2e5, 2e3, 2e3, 1e5, 1947]).round(1)
        return X, (6e4 + 700 * np.arange(16) + 300 * rng.normal(size=16)).round()
    if kind == "Filip":
        x = rng.uniform(-9, -3, 82)
        return features.polynomial(x, 10), 0.85 + np.tanh(x + 6.5) / 14 + rng.normal(size=82) / 300
    if kind == "Wampler2":
        return powers, (1 + powers @ 0.1 ** np.arange(1, 6)).round(5)
    # Sixth differences are orthogonal to every quintic, so any amount leaves the answer 1, …, 1.
    noise = np.convolve(rng.integers(-100, 100, 15), [1, -6, 15, -20, 15, -6, 1])
    return powers, 1 + powers.sum(axis=1) + {"Wampler1": 0, "Wampler3": 1, "Wampler5": 1e4}[
        kind
    ] * noise


@pytest.mark.parametrize(
    "kind", ["Norris", "Pontius", "Longley", "Filip", *(f"Wampler{k}" for k in (1, 2, 3, 5))]
)
def test_every_coefficient_has_thirteen_digits(kind):
    X, y = nist_like(kind)
    expected = np.hstack(oracle.ridge(X, y)).astype(float)
    W, b = selection.ridge_path(X, y, [1, 0])
    tolerance = 1e-11 if kind == "Filip" else 1e-13  # Rounding Filip's powers leaves only 8 digits.
    for found in linear.fit(X, y), (W[1], b[1]), lasso.fit(X, y):
        np.testing.assert_allclose(np.hstack(found), expected, rtol=tolerance)


@pytest.mark.parametrize("degree", [3, 8, 12])
def test_raw_polynomials_predict_to_six_digits(degree):
    rng = np.random.default_rng(degree)
    size = rng.uniform(800, 4000, 40)
    X, y = features.polynomial(size, degree), 50 + 0.1 * size + 25 * rng.normal(size=40)
    lambdas = [0, 1, 1e10, 1e40]
    for lambda_, w, b in zip(lambdas, *selection.ridge_path(X, y, lambdas), strict=True):
        expected = oracle.predict(X, *oracle.ridge(X, y, lambda_))
        for found in (w, b), linear.fit(X, y, lambda_=lambda_):
            np.testing.assert_allclose(oracle.predict(X, *found), expected, rtol=1e-6)


def test_a_small_column_beside_a_large_one():
    for solver in linear.fit, linear.normal_equation:
        w, b = solver([[0, 0], [1e7, 0], [0, 1], [1e7, 1]], [0, 0, 1, 1])
        np.testing.assert_allclose([1e7 * w[0], w[1], b], [0, 1, 0], atol=1e-14)


@pytest.mark.parametrize("m", [10, 20_000])
@pytest.mark.parametrize("standardized", [False, True])
def test_a_column_that_is_redundant_but_for_rounding_shares_the_weight(m, standardized):
    rng = np.random.default_rng(0)
    celsius, y = rng.normal(20, 5, m), rng.normal(size=m)
    X = np.column_stack([celsius, celsius + 273.15])
    X = features.Standardizer().fit(X).transform(X) if standardized else X
    with pytest.warns(MinimumNormWarning):
        w, _ = linear.fit(X, y)
    np.testing.assert_allclose(w, np.polyfit(X[:, 0], y, 1)[0] / 2, rtol=1e-9)


@pytest.mark.parametrize("shape", [(30, 3), (3000, 3), (5, 9)])
@pytest.mark.parametrize(("unit", "offset"), [(1e200, 0), (1e-200, 0), (1, 2.0**40)])
def test_the_units_and_offset_of_y_do_not_matter(shape, unit, offset):
    X, y = hard.ordinary(*shape)
    y = (y * 256).round() / 256
    expected = linear.fit(X, y, lambda_=1)[0]
    assert oracle.distance(linear.fit(X, y * unit + offset, lambda_=1)[0] / unit, expected) < 1e-11


def test_one_row_gives_a_flat_line():
    w, b = linear.fit([[3, 4]], [5], lambda_=1)
    assert (w.tolist(), b) == ([0, 0], 5)


@pytest.mark.parametrize("name", hard.PROBLEMS)
@np.errstate(over="ignore", invalid="ignore")
def test_the_normal_equation_raises_where_it_would_be_wrong_and_only_there(name):
    X, y, answers = solved(name, 0)
    A, spread = np.column_stack([np.ones(len(X)), X]), np.ptp(X, axis=0) + (np.ptp(X, axis=0) == 0)
    for lambda_, (w, b) in zip(LAMBDAS, answers, strict=True):
        try:
            found = linear.normal_equation(X, y, lambda_=lambda_)
        except ValueError as error:
            assert "linear.fit" in str(error)
            if lambda_ or name in hard.FULL_RANK:
                H = A.T @ A + np.diag([0] + [lambda_] * len(w))
                theta = np.linalg.solve(H, A.T @ y) if np.linalg.slogdet(H)[0] else np.nan * A[0]
                assert not oracle.distance(theta[1:] * spread, w * spread) < 1e-8
        else:
            assert lambda_ or name in hard.FULL_RANK or name == "square"
            assert oracle.distance(found[0] * spread, w * spread) < 1e-5
            assert oracle.distance(oracle.predict(X, *found), oracle.predict(X, w, b)) < 2e-6


def test_the_normal_equation_notices_a_large_offset_in_y():
    X, y = hard.ordinary(30, 3)
    with pytest.raises(ValueError, match=r"linear\.fit"):
        linear.normal_equation(X, y + 1e14)


@pytest.mark.parametrize("lambda_", [0, 1])
@pytest.mark.parametrize("m", [40, 400])
@pytest.mark.parametrize("degree", [15, 20])
@pytest.mark.parametrize("model", [linear, lasso])
def test_a_higher_degree_fits_at_least_as_well_as_degree_8(model, degree, m, lambda_):
    rng = np.random.default_rng(degree)
    size = rng.uniform(800, 4000, m)
    X, y = features.polynomial(size, degree), 50 + 0.1 * size + 25 * rng.normal(size=m)
    lower = linear.cost(X[:, :8], y, *linear.fit(X[:, :8], y))
    assert lower / 3 < linear.cost(X, y, *model.fit(X, y, lambda_=lambda_)) < lower


@pytest.mark.parametrize("m", [10, 20_000])
@pytest.mark.parametrize("container", ["array", "frame", "nullable", "standardized"])
def test_the_precision_of_float32_decides_what_is_redundant(m, container):
    rng = np.random.default_rng(0)
    celsius, other = rng.normal(20, 5, (2, m))
    y = 2 * celsius + other + rng.normal(size=m)
    X = np.column_stack([celsius, celsius + 273.15, other]).astype(np.float32)
    if container == "standardized":
        X = (X - X.mean(axis=0)) / X[:, 0].std()
    expected = linear.fit(np.array(X[:, ::2], dtype=float), y)[0][[0, 0, 1]] * [0.5, 0.5, 1]
    if container in ("frame", "nullable"):
        X = pd.DataFrame(X).astype({1: "Float32" if container == "nullable" else "f", 2: float})
    with pytest.warns(MinimumNormWarning):
        np.testing.assert_allclose(linear.fit(X, y)[0], expected, rtol=1e-4)
    np.testing.assert_allclose(selection.leave_one_out(X, y, [0]).w, expected, rtol=1e-4)
    with pytest.raises(ValueError, match="singular"):
        linear.normal_equation(X, y)


@pytest.mark.parametrize(
    "container", [np.asarray, pd.DataFrame, lambda X: pd.DataFrame(X).assign(dummy=False)]
)
def test_the_standardizer_does_not_hide_the_precision_of_float32(container):
    rng = np.random.default_rng(0)
    celsius, y = rng.normal(20, 5, (2, 50))
    X = container(np.column_stack([celsius, celsius + 273.15]).astype(np.float32))
    Z = features.Standardizer().fit(X).transform(X)
    with pytest.warns(MinimumNormWarning):
        w, _ = linear.fit(Z, y)
    np.testing.assert_allclose(w[:2], np.polyfit(celsius, y, 1)[0] * celsius.std() / 2, rtol=1e-4)


def test_a_float64_column_keeps_its_digits_beside_a_float32_one():
    X, y = hard.regression("nearly equal")
    frame = pd.DataFrame(X)
    frame[4] = np.arange(30, dtype=np.float32)
    oracle.assert_same_model(frame.to_numpy(), linear.fit(frame, y), oracle.ridge(frame, y))


@pytest.mark.parametrize("lambda_", [0, 1])
def test_wide_data_with_columns_sixteen_decades_apart(lambda_):
    rng = np.random.default_rng(0)
    X = rng.normal(size=(6, 70)) * np.repeat([2.0**27, 2.0**-27], [3, 67])
    X[:, 1], y = X[:, 0], rng.normal(size=6)
    oracle.assert_same_model(X, linear.fit(X, y, lambda_=lambda_), oracle.ridge(X, y, lambda_))
