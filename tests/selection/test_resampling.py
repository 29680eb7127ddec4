"""Learning curves, the bias–variance estimate and forward selection, against plain refitting."""

import hard_problems as hard
import numpy as np
import pandas as pd
import pytest

from lecture_lib import features, lasso, linear, logistic, selection

pytestmark = hard.any_norm
DATA = {
    "tall": hard.ordinary(60, 4, seed=1),
    "long": hard.ordinary(9_000, 15),
    "wide": hard.ordinary(20, 50, seed=20),
    **{name: hard.regression(name) for name in ("units", "rare dummy", "dummies", "constant")},
}


def predictions(model, X, y, X_test, lambda_, standardize=False):
    if standardize:
        scaler = features.Standardizer().fit(X)
        X, X_test = scaler.transform(X), scaler.transform(X_test)
    return linear.predict(X_test, *model.fit(X, y, lambda_=lambda_))


@pytest.mark.parametrize("standardize", [False, True])
@pytest.mark.parametrize(("model", "lambda_"), [(linear, 0), (linear, 2), (lasso, 0.3)])
@pytest.mark.parametrize("name", DATA)
def test_learning_curve(name, model, lambda_, standardize):
    X, y = DATA[name]
    labels, order = np.arange(len(y)) % 3, np.random.default_rng(4).permutation(len(y))
    sizes, table = [len(y) // 2, 1, 4, len(y) * 2 // 3, 4], np.empty((2, 3, 5))
    for k, i in np.ndindex(3, 5):
        rows = order[labels[order] != k][: sizes[i]]
        squares = (predictions(model, X[rows], y[rows], X, lambda_, standardize) - y) ** 2
        table[:, k, i] = squares[rows].mean(), squares[labels == k].mean()
    curve = selection.learning_curve(
        model, X, y, sizes, lambda_=lambda_, folds=labels, standardize=standardize, seed=4
    )
    np.testing.assert_allclose(curve.train_errors, table[0].mean(axis=0), atol=1e-14)
    np.testing.assert_allclose(curve.validation_errors, table[1].mean(axis=0))
    np.testing.assert_allclose(curve.standard_errors, table[1].std(axis=0, ddof=1) / 3**0.5)


def test_a_logistic_learning_curve_always_trains_on_both_classes():
    X, y = DATA["tall"][0], np.arange(60) < 5
    curve = selection.learning_curve(logistic, X, y, [2, 48], lambda_=1e12)
    assert curve.train_errors[0] == pytest.approx(np.log(2))
    whole = selection.cross_validate(logistic, X, y, [1e12], folds=5)
    assert curve.validation_errors[1] == pytest.approx(whole.errors[0])


@pytest.mark.parametrize("standardize", [False, True])
@pytest.mark.parametrize("size", [None, 5, 2_500])
@pytest.mark.parametrize("name", DATA)
def test_bias_and_variance(name, size, standardize):
    X, y = DATA[name]
    X_test, y_test, lambdas = X[:12] * 1.1, y[:12], [3, 0]
    samples = np.random.default_rng(7).integers(len(y), size=(4, size or len(y)))
    f = np.array(
        [
            [predictions(linear, X[r], y[r], X_test, v, standardize) for r in samples]
            for v in lambdas
        ]
    )
    parts = selection.bias_variance(
        X, y, X_test, y_test, lambdas, resamples=4, size=size, standardize=standardize, seed=7
    )
    np.testing.assert_allclose(parts.W @ X_test.T + parts.b[..., None], f, atol=1e-9)
    np.testing.assert_allclose(parts.variance, f.var(axis=1).mean(axis=1), atol=1e-12)
    np.testing.assert_allclose(parts.errors, ((f - y_test) ** 2).mean(axis=(1, 2)))


def greedy(X, y, count, X_test):
    """The order chosen, and the predictions after each choice."""
    order, f = [], [np.full(len(X_test), y.mean())]
    for _ in range(count):
        trials = [[*order, j] for j in range(X.shape[1]) if j not in order]
        costs = [linear.cost(X[:, c], y, *linear.fit(X[:, c], y)) for c in trials]
        order = trials[np.argmax(costs <= np.min(costs) * (1 + 1e-10))]
        f.append(predictions(linear, X[:, order], y, X_test[:, order], 0))
    return order, np.array(f)


@pytest.mark.parametrize(
    ("name", "count"),
    [("plain", 5), ("wild units", 5), ("polynomial", 6), ("copies", 3), ("wide", 3)],
)
def test_forward_selection(name, count):
    X, y = hard.regression(name)
    labels = np.arange(len(y)) % 4
    result = selection.forward_selection(X, y, count, folds=labels)
    order, f = greedy(X, y, count, X)
    assert result.order.tolist() == order
    np.testing.assert_allclose(result.train_errors, ((f - y) ** 2).mean(axis=1))
    tests = [labels == k for k in range(4)]
    table = [((greedy(X[~t], y[~t], count, X[t])[1] - y[t]) ** 2).mean(axis=1) for t in tests]
    np.testing.assert_allclose(result.errors, np.mean(table, axis=0))
    best = result.errors.argmin()
    assert result.features.tolist() == order[:best]
    np.testing.assert_allclose(X @ result.w + result.b, f[best])


def test_forward_selection_puts_useless_columns_last():
    X, y = hard.regression("plain")
    result = selection.forward_selection(np.column_stack([np.ones(30), X, X[:, 0]]), y)
    assert result.order[-2:].tolist() == [0, 6]
    assert result.errors[-1] == result.errors[-3]
    assert not selection.forward_selection(X, np.full(30, 0.1)).features.size


def test_the_test_columns_of_a_frame_are_matched_by_name():
    X, y = DATA["tall"]
    frame = pd.DataFrame(X, columns=list("abcd"))
    found = selection.bias_variance(frame, y, frame[list("dcab")], y, [1], resamples=3)
    np.testing.assert_allclose(
        found.errors, selection.bias_variance(X, y, X, y, [1], resamples=3).errors
    )
