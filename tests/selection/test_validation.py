"""Leave-one-out and cross-validation: each shortcut equals plain refitting."""

import functools

import hard_problems as hard
import numpy as np
import pytest
import solver_oracles as oracle
from sklearn.linear_model import Lasso, LogisticRegression, Ridge
from sklearn.model_selection import PredefinedSplit, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from lecture_lib import features, lasso, linear, logistic, selection
from lecture_lib.solvers import leverage
from lecture_lib.solvers.problem import Problem

pytestmark = hard.any_norm
LAMBDAS = [10, 1e-6, 0]


@functools.cache
def refitted(name, seed, folds, standardize=False):
    X, y = hard.regression(name, seed)
    X, y = X[:18], y[:18]
    labels = np.arange(len(y)) % folds
    table = [oracle.held_out(X, y, labels, lambda_, standardize) for lambda_ in LAMBDAS]
    return X, y, labels, np.array(table)


def assert_summarizes(curve, table):
    table = table[: len(curve.lambdas)]
    np.testing.assert_allclose(curve.errors, table.mean(axis=1), rtol=1e-7)
    spread = table.std(axis=1, ddof=1) / np.sqrt(table.shape[1])
    np.testing.assert_allclose(curve.standard_errors, spread, rtol=1e-6, atol=1e-7 * table.min())


@pytest.mark.parametrize("seed", hard.SEEDS)
@pytest.mark.parametrize("name", hard.PROBLEMS)
def test_leave_one_out_matches_high_precision(name, seed):
    X, y, _, table = refitted(name, seed, folds=18)
    for count in (1, 2, 3):
        curve = selection.leave_one_out(X, y, LAMBDAS[:count])
        assert_summarizes(curve, table)
        assert oracle.distance(curve.w, linear.fit(X, y, lambda_=curve.best_lambda)[0]) < 1e-8


@pytest.mark.parametrize("seed", hard.SEEDS)
@pytest.mark.parametrize("standardize", [False, True])
@pytest.mark.parametrize("name", hard.PROBLEMS)
def test_folds_match_high_precision(name, standardize, seed):
    X, y, labels, table = refitted(name, seed, 3, standardize)
    for count in (1, 2, 3):
        curve = selection.cross_validate(linear, X, y, LAMBDAS[:count], labels, standardize)
        assert_summarizes(curve, table)
    expected = oracle.ridge(X, y, curve.best_lambda, standardize)
    oracle.assert_same_model(X, (curve.w, curve.b), expected)


@pytest.mark.parametrize("standardize", [False, True])
@pytest.mark.parametrize("shape", [(60, 4), (9_000, 15), (24, 40)])
@pytest.mark.parametrize("model", [linear, logistic, lasso])
def test_folds_agree_with_a_scikit_learn_pipeline(model, shape, standardize):
    X, y = hard.ordinary(*shape, seed=2)
    X[:, 0], X[:, 1], X[0, 1] = 0.25, 0, 1  # Constant, and constant but for one fold.
    y, labels, lambdas = y > 5 if model is logistic else y, np.arange(len(y)) % 3, [3, 0.5, 40]

    def peer(lambda_, m):
        estimator = {
            linear: Ridge(alpha=lambda_),
            logistic: LogisticRegression(C=1 / lambda_, solver="newton-cholesky", tol=1e-12),
            lasso: Lasso(alpha=lambda_ / m, tol=1e-12, max_iter=1_000_000),
        }[model]
        return make_pipeline(StandardScaler(with_std=standardize), estimator)

    scoring, m = "neg_log_loss" if model is logistic else "neg_mean_squared_error", len(y) * 2 / 3
    folds = PredefinedSplit(labels)
    table = [-cross_val_score(peer(v, m), X, y, cv=folds, scoring=scoring) for v in lambdas]
    curve = selection.cross_validate(model, X, y, lambdas, labels, standardize)
    assert_summarizes(curve, np.array(table))
    final = peer(curve.best_lambda, len(y)).fit(X, y)
    scores = final.decision_function(X) if model is logistic else final.predict(X)
    assert oracle.distance(X @ curve.w + curve.b, scores) < 1e-7


@pytest.mark.parametrize("model", [linear, logistic, lasso])
def test_with_standardize_no_unit_or_offset_matters(model):
    X, y = hard.ordinary(60, 4)
    X, y = (X * 64).round(), y > 5 if model is logistic else y
    plain = selection.cross_validate(model, X, y, [0.1, 5], standardize=True)
    moved = X * [1e-170, 1e170, 1, 1] + [0, 0, 1e14, -1e9]
    curve = selection.cross_validate(model, moved, y, [0.1, 5], standardize=True)
    np.testing.assert_allclose(curve.errors, plain.errors, rtol=1e-9)


@pytest.mark.parametrize("m", [40, 9_000])
@pytest.mark.parametrize("noise", [0, 1e-7])
def test_a_nearly_perfect_fit_has_tiny_errors_that_are_not_negative(m, noise):
    X, y = hard.ordinary(m, 15)
    exact = X @ np.arange(15) + 7
    for method in selection.leave_one_out, functools.partial(selection.cross_validate, linear):
        found = method(X, exact + noise * y, [0, 1]).errors[0]
        assert found >= 0
        assert found == pytest.approx(noise**2 * method(X, y, [0]).errors[0], rel=1e-3, abs=1e-21)


def test_a_raw_polynomial_of_degree_12():
    rng = np.random.default_rng(0)
    size, labels = rng.uniform(800, 4000, 60), np.arange(60) % 3
    X, y = features.polynomial(size, 12), 50 + 0.1 * size + 25 * rng.normal(size=60)
    curve = selection.cross_validate(linear, X, y, [0, 1], labels)
    expected = [oracle.held_out(X, y, labels, lambda_).mean() for lambda_ in (0, 1)]
    np.testing.assert_allclose(curve.errors, expected, rtol=1e-6)
    each = selection.cross_validate(linear, X, y, [0, 1], folds=60)
    np.testing.assert_allclose(selection.leave_one_out(X, y, [0, 1]).errors, each.errors, rtol=1e-6)


def test_logistic_paths_on_many_rows_reach_the_optimum():
    X, y = hard.ordinary(12_000, 12)
    X, y, labels = X**3, y > 5, np.arange(12_000) % 4  # Cubes have heavy tails.
    lambdas, table = np.geomspace(1e-3, 1e5, 9), np.empty((9, 4))
    for k, fold in np.ndindex(9, 4):
        train, test = labels != fold, labels == fold
        w, b = logistic.fit(X[train], y[train], lambda_=lambdas[k])
        slope = logistic.gradient(X[train], y[train], w, b, lambda_=lambdas[k])[0]
        assert np.abs(slope / X.std(axis=0)).max() < 1e-10
        table[k, fold] = logistic.cost(X[test], y[test], w, b)
    assert_summarizes(selection.cross_validate(logistic, X, y, lambdas, labels), table)


def test_leave_one_out_is_one_fold_per_row():
    X, y = hard.ordinary(700, 100)  # Several blocks of rows.
    lambdas, rows = np.geomspace(1e-4, 1e6, 120), np.arange(700)
    curve = selection.leave_one_out(X, y, lambdas)
    A = np.column_stack([X - X.mean(axis=0), np.ones(700)])
    for k in (0, 70, 119):
        hat = A @ np.linalg.solve(A.T @ A + np.diag([lambdas[k]] * 100 + [0]), A.T)
        squares = ((y - hat @ y) / (1 - hat[rows, rows])) ** 2
        assert curve.errors[k] == pytest.approx(squares.mean(), rel=1e-9)
        assert curve.standard_errors[k] == pytest.approx(squares.std(ddof=1) / 700**0.5, rel=1e-9)
    each = selection.cross_validate(linear, X[:30, :3], y[:30], lambdas, folds=30)
    np.testing.assert_allclose(
        each.errors, selection.leave_one_out(X[:30, :3], y[:30], lambdas).errors
    )


def test_the_choice_of_lambda_and_the_note_on_the_edge():
    def curve(errors, lambdas=(10, 0.1, 100, 1)):
        return selection.ValidationCurve(np.array(lambdas), np.array(errors), np.ones(4), [], 0)

    inside = curve([5.9, 7, 6.1, 5])
    assert (inside.best_lambda, inside.one_se_lambda, inside.at_edge) == (1, 10, None)
    assert "edge" not in repr(inside)
    assert curve([2, 1, 3, 4]).at_edge == "smallest"
    assert curve([2, 1, 1, 4]).at_edge == "largest"
    assert "widen the grid" in repr(curve([2, 1, 3, 4]))
    assert "widen" not in repr(curve([2, 1, 3, 4], lambdas=(10, 0, 100, 1)))


def test_a_rare_class_is_spread_over_the_folds_or_named():
    X, y = np.arange(6.0)[:, None], [0, 0, 0, 0, 1, 1]
    for seed in range(10):
        assert np.isfinite(selection.cross_validate(logistic, X, y, [1], 3, seed=seed).errors)
    with pytest.raises(ValueError, match="class 1"):
        selection.cross_validate(logistic, X, y, [1], folds=[0, 0, 1, 1, 2, 2])
    with pytest.raises(ValueError, match="one example of class 1"):
        selection.cross_validate(logistic, X, [0, 0, 0, 0, 0, 1], [1], folds=3)


@pytest.mark.parametrize("kind", ["wide", "wide in units", "one-hot"])
def test_repeated_rows_and_lone_categories_need_no_refitting(kind):
    rng = np.random.default_rng(0)
    X, y, lambdas = rng.normal(size=(40, 200)), rng.normal(size=40), np.array([0, 1e-6, 1])
    if kind == "one-hot":
        X = np.column_stack([X[:, :2], np.eye(8)[np.minimum(np.arange(40), 7)]])
    X = X * np.geomspace(1e-3, 1e3, 200) if kind == "wide in units" else X
    X[-1] = X[-2]
    assert not np.isnan(leverage.held_out(Problem(X, y), lambdas)).any()
    each = selection.cross_validate(linear, X, y, lambdas, folds=40)
    np.testing.assert_allclose(selection.leave_one_out(X, y, lambdas).errors, each.errors)


@pytest.mark.parametrize("outlier", [1e9, 1e20])
def test_an_extreme_outlier_is_not_taken_for_a_lone_category(outlier):
    X, y = hard.ordinary(12, 2)
    X[3, 0] = outlier
    expected = [oracle.held_out(X, y, np.arange(12), lambda_).mean() for lambda_ in (0, 1)]
    np.testing.assert_allclose(selection.leave_one_out(X, y, [0, 1]).errors, expected)
