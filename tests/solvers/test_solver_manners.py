"""Bad input, untouched arguments, progress and memory."""

import tracemalloc

import hard_problems as hard
import numpy as np
import pandas as pd
import pytest

from lecture_lib import lasso, linear, logistic, selection
from lecture_lib.selection import progress

CALLS = {
    "linear.fit": lambda X, y, v: linear.fit(X, y, lambda_=v)[0],
    "logistic.fit": lambda X, y, v: logistic.fit(X, y, lambda_=v)[0],
    "lasso.fit": lambda X, y, v: lasso.fit(X, y, lambda_=v)[0],
    "lasso.path": lambda X, y, v: lasso.path(X, y, [v, 2])[0],
    "ridge_path": lambda X, y, v: selection.ridge_path(X, y, [v, 2])[0],
    "leave_one_out": lambda X, y, v: selection.leave_one_out(X, y, [v, 2]).errors,
    "ridge folds": lambda X, y, v: selection.cross_validate(linear, X, y, [v, 2], 3, True).errors,
    "lasso folds": lambda X, y, v: selection.cross_validate(lasso, X, y, [v, 2], 3, True).errors,
    "logistic folds": lambda X, y, v: selection.cross_validate(logistic, X, y, [v], 3).errors,
    "learning": lambda X, y, v: selection.learning_curve(linear, X, y, [9], lambda_=v).train_errors,
    "resamples": lambda X, y, v: selection.bias_variance(X, y, X, y, [v], resamples=3).errors,
}
X, y = hard.ordinary(20, 2)
y = (y > 5) * 1.0


@pytest.mark.parametrize("name", CALLS)
@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((np.where(X > 0, np.nan, X), y, 1), "X has a missing"),
        ((X, np.where(y, np.inf, y), 1), "y has an infinite"),
        ((X.astype(str), y, 1), "X has .* not a real number"),
        ((X[:0], y[:0], 1), "X has no rows"),
        ((X, y[1:], 1), "y has shape"),
        ((X, y[:, None], 1), "ravel"),
        ((X, y, -1), "lambda.*negative"),
        ((X, y, np.nan), "lambda.*NaN"),
    ],
)
def test_bad_data_is_named(name, arguments, message):
    with pytest.raises(ValueError, match=message):
        CALLS[name](*arguments)


@pytest.mark.parametrize("shape", [(12_000, 10), (30, 4_000), (200_000, 1)])
@pytest.mark.parametrize("value", [np.nan, np.inf])
def test_bad_values_in_a_large_matrix_are_found_too(shape, value):
    X, y = hard.ordinary(*shape)
    for row in (0, 7):
        spoiled = X.copy()
        spoiled[row, 0] = value
        with pytest.raises(ValueError, match=f"X has .* in row {row}, column 0"):
            linear.fit(spoiled, y, lambda_=1)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: logistic.fit(X, y + 1), "labels must be 0 or 1"),
        (lambda: linear.fit(X * 1e-200, y * 1e200), "too large"),
        (lambda: selection.ridge_path(X, y, []), "lambdas has shape"),
        (lambda: selection.leave_one_out(X[:1], y[:1], [1]), "one row"),
        (lambda: selection.leave_one_out(X, y * 1e200, [1]), "too large"),
        (lambda: selection.cross_validate("linear", X, y, [1]), "model is a str"),
        (lambda: selection.cross_validate(logistic, X, y + 1, [1]), "labels must be"),
        (lambda: selection.cross_validate(linear, X, y, [1], folds=21), "only 20 rows"),
        (lambda: selection.cross_validate(linear, X, y, [1], folds=2.5), "whole number"),
        (lambda: selection.cross_validate(linear, X, y, [1], folds=[0, 1]), "2 labels"),
        (lambda: selection.cross_validate(linear, X, y, [1], folds=[3] * 20), "one label"),
        (lambda: selection.cross_validate(linear, X, y, [1], seed=None), "seed"),
        (lambda: selection.learning_curve(linear, X, y, [0.5]), "from 1 to 16"),
        (lambda: selection.learning_curve(linear, X, y, [17]), "from 1 to 16"),
        (lambda: selection.bias_variance(X, y, X[:, :1], y, [1]), "X_test has 1 columns"),
        (lambda: selection.bias_variance(X, y, X, y, [1], resamples=10**9), "at most"),
        (lambda: selection.forward_selection(X, y, 3), "at most 2"),
        (lambda: selection.split(10, 1), "between 0 and 1"),
        (lambda: selection.grouped_folds([1, 2, np.nan], 2), "missing labels"),
        (lambda: selection.grouped_split(["a", None, "b"]), "missing labels"),
        (lambda: selection.grouped_split(["a", "a"]), "two groups"),
    ],
)
def test_bad_options_are_named(call, message):
    with pytest.raises(ValueError, match=message):
        call()


@pytest.mark.parametrize("shape", [(20, 2), (20, 50), (9_000, 15)])
@pytest.mark.parametrize("name", CALLS)
def test_any_container_works_and_nothing_is_changed(name, shape):
    X, y = hard.ordinary(*shape)
    X, y = (X * 20).round(), (y > 5) * 1.0
    X.flags.writeable = y.flags.writeable = False
    frame = pd.DataFrame(X.astype(np.int32), index=np.arange(len(X))[::-1])
    found = CALLS[name](frame, y.astype(bool).tolist(), 1)
    np.testing.assert_allclose(found, CALLS[name](X, y, 1), atol=1e-11)


@pytest.mark.parametrize(
    ("static", "wait", "shown"), [("", 0, True), ("1", 0, False), ("", 60, False)]
)
def test_progress_shows_on_long_runs_but_not_in_a_build(monkeypatch, capsys, static, wait, shown):
    monkeypatch.setenv("LECTURE_STATIC", static)
    monkeypatch.setattr(progress, "QUIET_SECONDS", wait - 1)
    selection.cross_validate(logistic, X, y, [1], folds=3)
    out, err = capsys.readouterr()
    assert not out and (err.endswith("Fold: 3 of 3\n") if shown else not err)


@pytest.mark.parametrize("shape", [(30_000, 50), (150, 6_000)])
@pytest.mark.parametrize("name", CALLS)
def test_peak_memory_is_within_three_times_the_data(name, shape):
    X, y = hard.ordinary(*shape)
    y = (y > 5) * 1.0
    tracemalloc.start()
    CALLS[name](X, y, 5)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 3 * X.nbytes
