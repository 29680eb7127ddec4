"""Costs and gradients against scikit-learn, mpmath, finite differences and the lecture."""

import mpmath
import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.linear_model import Ridge
from sklearn.metrics import log_loss, mean_squared_error

from lecture_lib import datasets, linear, logistic, loops


@st.composite
def problems(draw):
    rng = np.random.default_rng(draw(st.integers(0, 2**32)))
    m, n = draw(st.integers(1, 20)), draw(st.integers(1, 5))
    X, y = rng.normal(size=(m, n)), rng.integers(0, 2, m).astype(float)
    return X, y, rng.normal(size=n), rng.normal(), draw(st.sampled_from([0, 0.3, 20]))


@given(problems())
def test_costs_match_scikit_learn(problem):
    X, y, w, b, lambda_ = problem
    penalty = lambda_ * np.sum(w**2) / (2 * len(y))
    squared = mean_squared_error(y, X @ w + b) / 2 + penalty
    assert_allclose(linear.cost(X, y, w, b, lambda_=lambda_), squared)
    assert_allclose(loops.cost(X, y, w, b, lambda_=lambda_), squared)
    logged = log_loss(y, logistic.predict_proba(X, w, b), labels=[0, 1]) + penalty
    assert_allclose(logistic.cost(X, y, w, b, lambda_=lambda_), logged)


@pytest.mark.parametrize("model", [linear, logistic, loops])
@given(problems())
def test_gradient_matches_finite_differences(model, problem):
    X, y, w, b, lambda_ = problem
    theta, before = np.append(w, b), (X.copy(), y.copy(), w.copy())

    def J(theta):
        return model.cost(X, y, theta[:-1], theta[-1], lambda_=lambda_)

    slopes = [(J(theta + h) - J(theta - h)) / 2e-6 for h in 1e-6 * np.eye(len(theta))]
    assert_allclose(np.append(*model.gradient(X, y, w, b, lambda_=lambda_)), slopes, atol=1e-6)
    for original, argument in zip(before, (X, y, w), strict=True):
        assert_array_equal(original, argument)


@given(problems())
def test_normal_equation_matches_ridge(problem):
    X, y, _, _, lambda_ = problem
    peer = Ridge(alpha=lambda_ + 0.1).fit(X, y)
    w, b = linear.normal_equation(X, y, lambda_=lambda_ + 0.1)
    assert_allclose([*w, b], [*peer.coef_, peer.intercept_], atol=1e-9)


@given(st.floats(-700, 700))
def test_sigmoid_matches_mpmath(z):
    assert_allclose(logistic.sigmoid(z), float(1 / (1 + mpmath.exp(-z))), rtol=1e-12)


def test_logistic_loss_far_on_the_wrong_side():
    assert logistic.cost([[1000], [-1000]], [0, 1], [1], 0) == 1000
    assert_array_equal(logistic.sigmoid([-np.inf, np.inf]), [0, 1])
    assert_array_equal(logistic.predict([[-1e-30], [0], [5]], [1], 0), [0, 1, 1])


@pytest.mark.parametrize("model", [linear, loops])
def test_the_lectures_predictions(model):
    X, _ = datasets.lecture_houses()
    assert_allclose(model.predict(X, [0.1, 4, 10, -2], 80), [230.4, 173.6, 205.4, 111.2])
    assert_allclose(model.predict([[10, 20, 30]], [1.0, 2.5, -3.3], 4), [-35])


def test_lists_integers_and_frames_give_the_same_cost():
    rows = [[100, 2], [3, 120], [5, 6]]
    expected = linear.cost(np.array(rows, float), [1, 2, 3], [100, 100], 1, lambda_=2)
    for X in rows, np.array(rows, np.int8), pd.DataFrame(rows).convert_dtypes():
        w = np.array([100, 100], np.int8)
        assert linear.cost(X, pd.Series([1, 2, 3]), w, 1, lambda_=2) == expected


GOOD = {"X": [[1.0], [2.0]], "y": [0, 1], "w": [1], "b": 0, "lambda_": 1}


@pytest.mark.parametrize("function", [linear.cost, logistic.gradient, loops.cost])
@pytest.mark.parametrize(
    ("name", "value", "message"),
    [
        ("X", [[1], [np.nan]], "X has a missing value .* row 1"),
        ("X", np.ma.masked_equal([[1], [2]], 2), "X has a missing value"),
        ("X", pd.DataFrame({"age": [1, np.inf]}), "X has an infinite .* column 'age'"),
        ("X", pd.DataFrame({"city": ["a", "b"]}), "X has 'a' in row 0, column 'city'"),
        ("X", [[1], ["two"]], "X has 'two' in row 1"),
        ("X", [[1], [2j]], "X has .* not a real number"),
        ("X", [[1], [None]], "X has None"),
        ("X", [[1], [2, 3]], "X has rows of different lengths"),
        ("X", np.empty((0, 1)), "X has no rows"),
        ("X", [1, 2], r"X has shape \(2,\).*reshape"),
        ("y", [[0], [1]], r"y has shape \(2, 1\).*ravel"),
        ("y", [0, 1, 1], "y has shape .* X has 2 rows"),
        ("w", [1, 2], "w has shape .* X has 1 column"),
        ("b", [1, 2], "b has shape"),
        ("b", np.nan, "b has a missing"),
        ("lambda_", -1, "lambda_ is -1"),
        ("lambda_", "1", "lambda_ has '1'"),
    ],
)
def test_bad_input_is_named(function, name, value, message):
    with pytest.raises(ValueError, match=message):
        function(**GOOD | {name: value})


def test_labels_must_be_zero_or_one():
    with pytest.raises(ValueError, match="y has the label -1"):
        logistic.cost(**GOOD | {"y": [-1, 1]})


def test_a_checked_function_is_called_like_any_other():
    assert linear.cost(b=1, w=[2], y=[0], X=[[1]], lambda_=3) == 10.5
    for placed, named in [((1, 3), {}), ((), {}), ((1,), {"b": 1}), ((1,), {"lam": 1})]:
        with pytest.raises(TypeError, match=r"cost\(\)"):
            linear.cost([[1]], [0], [2], *placed, **named)
