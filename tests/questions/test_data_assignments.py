"""The assignments overfitting, vectorization and choosing-lambda, on model-labelled answers."""

import textwrap
import warnings

import numpy as np
import pytest
from sklearn.linear_model import Ridge

from lecture_lib import MinimumNormWarning, linear, selection
from lecture_lib.checks import catalogue, check
from lecture_lib.checks.audit import solved

NAMES = "overfitting", "vectorization", "choosing-lambda"

DEGREES = """
a, c = [], []
for d in {}:
    P, Q = power_columns(x, d), power_columns(x_test, d)
    w, b = linear.fit(P, y); a.append(model_rmse(P, y, w, b))
    {}c.append(model_rmse(Q, y_test, w, b))
return a, c
"""
ALL = "range(1, max_degree + 1)"
SCORE = "z = features.polynomial(X, 2) @ w + b; return "
KEPT = "w = np.zeros(X.shape[1]); v, b = linear.fit(X[:, keep], y); "
POWERS = "P, Q = power_columns(x, degree), power_columns(x_new, degree); "
FIT = "; w, b = linear.fit(Z, y, lambda_=lambda_); return N @ w + b"
ERROR = "e = X @ w + b - y; "
TOGETHER = """
m, n = X.shape; W = np.zeros((len(lambdas), n)); b = np.zeros(len(lambdas))
for _ in range(steps):
    E = X @ W.T + b - y[:, None]
    W -= alpha * (E.T @ X / m + {} * W)
    b -= alpha * {}
return W, b
"""
FOLDS = """
rows = []
for r in np.unique(fold):
    A, B, ya, yb = X[fold != r], X[fold == r], y[fold != r], y[fold == r]
    Z, N = {}
    fits = [linear.fit(Z, ya, lambda_=value) for value in lambdas]
    rows.append([np.mean((N @ w + b - yb) ** 2) {} for w, b in fits])
return rows
"""
FITS = "[linear.fit(Z, ya, lambda_=value) for value in lambdas]"
SKLEARN = "[(r.coef_, r.intercept_) for r in (Ridge(value).fit(Z, ya) for value in lambdas)]"
HONEST = "standardize_both(A, B)"
LEAKY = "standardize_both(X, A)[1], standardize_both(X, B)[1]"
OWN = "[features.Standardizer().fit(T).transform(T) for T in (A, B)]"
RULE = "e = table.mean(0); j = e.argmin(); t = e[j] + {}; return lambdas[j], t, {}"
SE, LARGEST = "table[:, j].std(ddof=1) / len(table) ** 0.5", "max(lambdas[e <= t])"
HAT = """
m, n = X.shape; A = np.c_[X, np.ones(m)]
H = A @ np.linalg.inv(A.T @ A + lambda_ * {}) @ A.T; h = np.diag(H)
return h, np.mean({})
"""
FREE, SQUARES = "np.diag([1] * n + [0])", "((y - H @ y) / (1 - h)) ** 2"
SCREEN = """
errors = []
for r in set(fold):
    out = fold == r; kept = X[:, strongest({}, count)]; A, B = kept[~out], kept[out]
    Z, N = {}
    w, b = linear.fit(Z, y[~out], lambda_=lambda_)
    errors.append(np.mean((N @ w + b - y[out]) ** 2))
return {}(errors)
"""
INSIDE = "X[~out], y[~out]"

# For each question, the body of an answer and the keys of its mistakes; "" marks a right answer.
ANSWERS = {
    "model_rmse": {
        "return np.linalg.norm(y - X.dot(w) - b) / len(y) ** 0.5": "",
        "return np.mean((X @ w + b - y) ** 2)": "no-root",
        "return np.mean((X @ w - y) ** 2)": "no-root bias-missing",
        "return np.sqrt(np.mean((X @ w + b - y[:, None]) ** 2))": "broadcast",
        "return np.sqrt(np.mean((np.sum(X * w) + b - y) ** 2))": "star-for-matmul",
        "return np.sqrt(np.mean((X * w + b - y) ** 2))": "star-for-matmul",
        "return np.sqrt(np.sum((X @ w + b - y) ** 2) / len(w))": "m-n-swapped",
        "return np.sqrt(2 * linear.cost(X, y, w, b))": "delegated",
    },
    "power_columns": {
        "return [[v**k for k in range(1, degree + 1)] for v in x]": "",
        "return np.vander(x, degree + 1, increasing=True)[:, 1:]": "",
        "return x[:, None] ** np.arange(degree)": "powers-from-zero",
        "return np.column_stack([x**k for k in range(1, degree)])": "last-power-missing",
        "return np.vander(x, degree)": "powers-from-zero powers-reversed",
        "return np.array([x**k for k in range(1, degree + 1)])": "transposed",
        "return features.polynomial(x[:, None], degree)": "delegated",
    },
    "errors_by_degree": {
        DEGREES.format(ALL, ""): "",
        DEGREES.format(ALL, "w, b = linear.fit(Q, y_test); "): "fitted-on-test",
        DEGREES.format("range(1, max_degree)", ""): "last-degree-missing",
        DEGREES.format("range(1, max_degree)", "w, b = linear.fit(Q, y_test); "): (
            "last-degree-missing fitted-on-test"
        ),
        DEGREES.format(ALL, "").replace("a, c\n", "c, a\n"): "wrong-order",
    },
    "bias_and_spread": {
        "return (predictions - truth).mean(0), predictions.var(0) ** 0.5": "",
        "return truth - predictions.mean(0), predictions.var(0)": (
            "wrong-sign variance-for-deviation"
        ),
        "return predictions.mean(1) - truth, predictions.std(1)": "wrong-axis",
        "return predictions.mean() - truth, predictions.std()": "axis-missing",
    },
    "ellipse_error_rate": {
        SCORE + "1 - np.mean(np.where(z < 0, 0, 1) == y)": "",
        SCORE + "np.mean((z > 0) != y)": "boundary-tie",
        SCORE + "np.mean((z >= 0.5) == y)": "threshold-half accuracy",
    },
    "fit_kept_features": {
        KEPT + "w[keep] = v; return list(w), b": "",
        KEPT + "return v, b": "weights-not-expanded",
        KEPT + "w[np.isin(range(len(w)), keep)] = v; return w, b": "weights-misplaced",
        "w, b = linear.fit(X, y); return w * np.isin(range(len(w)), keep), b": "not-refitted",
    },
    "standardize_both": {
        "return [(T - X.mean(0)) / X.var(0) ** 0.5 for T in (X, X_new)]": "",
        "return [(T - T.mean(0)) / T.std(0) for T in (X, X_new)]": "own-statistics",
        "return [(T - T.mean()) / T.std(0) for T in (X, X_new)]": "own-statistics axis-missing",
        "return [(T - X.mean(0)) / X.var(0) for T in (X, X_new)]": "variance-for-deviation",
        "return [(T - T.mean(1)[:, None]) / T.std(1)[:, None] for T in (X, X_new)]": "wrong-axis",
    },
    "penalized_predictions": {
        POWERS + "Z, N = map(features.Standardizer().fit(P).transform, (P, Q))" + FIT: "",
        POWERS + "Z, N = P, Q" + FIT: "not-standardized",
        POWERS + "A, B = P, Q; Z, N = " + OWN + FIT: "own-statistics",
        POWERS + "Z, N = standardize_both(P, Q)[0], Q" + FIT: "test-not-scaled",
        "Z, N = (power_columns((v - x.mean()) / x.std(), degree) for v in (x, x_new))" + FIT: (
            "scaled-before-powers"
        ),
    },
    "fat_predictions": {
        "return X * w + b": "star-for-matmul floor-missing",
        "f = np.sum(X * w, axis=1) + b; f[f < 0] = 0; return f": "",
        "return np.maximum(X * w + b, 0)": "star-for-matmul",
        "return X @ w + b": "floor-missing",
        "return np.max(X @ w + b, 0)": "max-for-maximum",
        "return [max(row @ w + b, 0) for row in X]": "not-vectorized",
    },
    "repaired_cost": {
        "return np.sum((X * w + b - y.reshape(-1, 1)) ** 2) / 2 / len(y)": "star-for-matmul",
        "return np.sum((X * w + b - y) ** 2) / 2 / len(y)": "star-for-matmul",
        "return np.sum((np.sum(X * w, axis=0) + b - y) ** 2) / 2 / len(y)": "wrong-axis",
        "return np.mean(((X @ w + b)[:, None] - y.reshape(-1, 1)) ** 2) / 2": "",
        "return np.mean((X @ w + b - y) ** 2) / 2": "broadcast",
        "return np.sum(((X @ w + b)[:, None] - y) ** 2) / 2 / len(y)": "broadcast",
        "return np.sum((X @ w + b - y) ** 2) / 2 / X.shape[1]": "broadcast m-n-swapped",
        "return np.sum((np.sum(X * w) + b - y) ** 2) / 2 / len(y)": "star-for-matmul",
    },
    "standardize_rows": {
        "return ((X.T - X.mean(1)) / X.std(1)).T": "",
        "return (X - X.mean(1)) / X.std(1)": "broadcast-alignment",
        "return (X - X.mean(0)) / X.std(0)": "wrong-axis",
        "return (X - X.mean()) / X.std()": "axis-missing",
        "return (X - X.mean(1)[:, None]) / X.std(1)": "broadcast-alignment",
    },
    "trusted_gradient": {
        ERROR + "return np.average(X.T * e, 1, trust), np.average(e, weights=trust)": "",
        ERROR + "return X.T @ (trust * e) / len(y), np.mean(trust * e)": "divided-by-m",
        ERROR + "return X.T @ e / len(y), e.mean()": "trust-missing divided-by-m",
        ERROR + "t = trust / trust.sum(); return X.T * (t * e), t @ e": "star-for-matmul",
        ERROR + "t = trust / trust.sum(); return X @ (t * e), t @ e": "transpose-missing",
    },
    "raw_parameters": {
        "s = features.Standardizer().fit(X); return w / s.scale, b - w @ (s.mean / s.scale)": "",
        "return w / X.std(0), b": "bias-unchanged",
        "return w / X.std(0), b - w * X.mean(0) / X.std(0)": "star-for-matmul",
        "return features.Standardizer().fit(X).original_units(w, b)": "delegated",
    },
    "model_errors": {
        "return np.linalg.norm(X @ W.T + b - y[:, None], axis=0) / len(y) ** 0.5": "",
        "return np.sqrt(np.mean((X @ W.T + b - y) ** 2, axis=0))": "broadcast-alignment",
        "return np.sqrt(np.mean((W @ X.T + b - y) ** 2, axis=1))": "broadcast-alignment",
        "return np.sqrt(np.mean((W @ X.T + b[:, None] - y) ** 2, axis=0))": "wrong-axis",
        "return [model_rmse(X, y, w, c) for w, c in zip(W, b)]": "not-vectorized",
    },
    "descend_together": {
        TOGETHER.format("lambdas[:, None] / m", "E.mean(1)"): "wrong-axis",
        TOGETHER.format("lambdas[:, None] / m / alpha", "E.mean(0)"): "alpha-missing",
        TOGETHER.format("lambdas[:, None] / m", "E.mean(0)"): "",
        TOGETHER.format("lambdas / m", "E.mean(0)"): "broadcast-alignment",
        TOGETHER.format("lambdas[:, None]", "E.mean()"): "penalty-no-m axis-missing",
        TOGETHER.format("lambdas[:, None] / m", "(E.mean(0) + lambdas / m * b)"): "bias-penalized",
    },
    "folds_by_mix": {
        "order = sorted(set(groups)); return [order.index(g) % k for g in groups]": "",
        "order = list(set(groups)); return [order.index(g) % k for g in groups]": "not-sorted",
        "return groups % k": "label-for-position",
        "return selection.grouped_folds(groups, k)": "delegated",
    },
    "fold_error_table": {
        FOLDS.format(HONEST, "").replace(FITS, "zip(*selection.ridge_path(Z, ya, lambdas))"): "",
        FOLDS.format(HONEST, "").replace(FITS, SKLEARN): "",
        FOLDS.format(HONEST, ""): "",
        FOLDS.format(LEAKY, ""): "scaled-before-split",
        FOLDS.format(OWN, "** 0.5"): "own-statistics root-taken",
        FOLDS.format("A, B", "/ 2"): "not-standardized half-kept",
    },
    "one_se_choice": {
        RULE.format(SE, LARGEST): "",
        RULE.format(SE.replace("ddof=1", ""), LARGEST): "population-deviation",
        RULE.format(SE, "lambdas[e <= t][-1]"): "assumes-sorted",
        RULE.format(SE, "max(lambdas[e < t])"): "limit-tie",
    },
    "leave_one_out_error": {
        HAT.format(FREE, SQUARES): "",
        HAT.format("np.eye(n + 1)", SQUARES): "bias-penalized",
        HAT.format("np.diag([0] + [1] * n)", SQUARES): "first-weight-skipped",
        HAT.format(FREE, "(y - H @ y) ** 2 / (1 - h)"): "square-misplaced",
        HAT.format(FREE, "((y[:, None] - H @ y) / (1 - h)) ** 2"): "broadcast",
    },
    "screened_error": {
        SCREEN.format(INSIDE, HONEST, "np.mean"): "",
        SCREEN.format("X, y", HONEST, "np.mean"): "selected-before-split",
        SCREEN.format(INSIDE, OWN, "min"): "own-statistics best-fold",
        SCREEN.format("X, y", OWN, "np.mean"): "selected-before-split own-statistics",
    },
}


@pytest.fixture(scope="module")
def scope():
    return {key: value for name in NAMES for key, value in solved(catalogue.load(name)).items()}


@pytest.mark.parametrize("id", ANSWERS)
def test_right_answers_pass_and_wrong_ones_are_named(scope, id):
    header, faults = catalogue.find(id).starter.splitlines()[0], []
    for body, keys in ANSWERS[id].items():
        notebook = {**scope, "Ridge": Ridge}
        exec(f"{header}\n{textwrap.indent(body, '    ')}", notebook)
        result = check(id, notebook[id])
        found = {mistake.key for mistake in result.mistakes}
        if result.passed != (not keys) or not set(keys.split()) <= found:
            faults.append(f"{body}\n{keys!r}, but got {found}: {result.message}")
    assert not faults, "\n\n".join(faults)


def test_validation_solutions_agree_with_the_library(scope):
    rng = np.random.default_rng(1)
    X, y = rng.normal(size=(30, 4)) * [1, 10, 0.1, 3], rng.normal(size=30)
    fold, lambdas = scope["folds_by_mix"](rng.integers(0, 12, 30), 4), np.array([0.1, 9, 300])
    curve = selection.cross_validate(linear, X, y, lambdas, fold, standardize=True)
    table = scope["fold_error_table"](X, y, fold, lambdas)
    assert table.mean(axis=0) == pytest.approx(curve.errors)
    assert scope["one_se_choice"](table, lambdas)[::2] == (curve.best_lambda, curve.one_se_lambda)
    refitted = selection.cross_validate(linear, X, y, [9], np.arange(30)).errors[0]
    assert scope["leave_one_out_error"](X, y, 9)[1] == pytest.approx(refitted)


@pytest.mark.parametrize(
    ("name", "quoted"),
    [
        ("overfitting", ["8 4.5 27", "mean 15.0", "204 tests 8.3", "x² 9.9", "λ = 0.1 10.8"]),
        ("vectorization", ["0 1.9 2.1", "10 2.0 2.1", "10000 8.8 8.5"]),
        ("choosing-lambda", ["18 1168", "17 561", "by mix 100 60 60", "each fold: 1.20"]),
    ],
)
def test_last_step_prints_the_numbers_that_the_text_quotes(scope, name, quoted, capsys):
    notebook = dict(scope)
    for part in catalogue.load(name).parts:
        if getattr(part, "needs", ()):
            exec(part.source, notebook)
    printed = " ".join(capsys.readouterr().out.split())
    assert [words for words in quoted if words not in printed] == []
    if name == "vectorization":
        Z, fat, train, test = (notebook[key] for key in ("Z", "fat", "train", "test"))
        with warnings.catch_warnings(action="ignore", category=MinimumNormWarning):
            exact = linear.fit(Z[train], fat[train])
        errors = [scope["model_rmse"](Z[rows], fat[rows], *exact) for rows in (train, test)]
        assert [len(train), *np.round(errors, 1)] == [145, 0.7, 4.2]
