import inspect
import pickle
import sys
from collections import Counter

import numpy as np
import pytest
from numpy.testing import assert_allclose

from lecture_lib import (
    DivergenceError,
    arguments,
    datasets,
    gradient_descent,
    linear,
    logistic,
    loops,
)


def problem(m=40, n=3):
    rng = np.random.default_rng(m + n)
    X = rng.normal(size=(m, n))
    return X, (X.sum(axis=1) + rng.normal(size=m) > 0).astype(float)


@pytest.mark.parametrize(
    ("model", "start", "stopped", "cost", "optimum"),
    [
        (
            linear,
            datasets.linear_reference(),
            [0.121759, 0.203853, 0.356546],
            0.024331,
            [0.354095, -0.330136, 0.307997],
        ),
        (
            logistic,
            datasets.logistic_reference(),
            [-0.445883, 0.440170, 1.936035],
            0.692837,
            [1.397615, -0.803189, -0.446447],
        ),
    ],
)
def test_reference_runs(model, start, stopped, cost, optimum):
    X, y, w, b = start
    run = gradient_descent(model.cost, model.gradient, X, y, lambda_=0.1, w=w, b=b)
    assert_allclose([run.b, *run.w, run.costs[-1]], [*stopped, cost], atol=5e-7)
    assert not run.converged
    run = gradient_descent(model.cost, model.gradient, X, y, 1, 3000, lambda_=0.1, w=w, b=b)
    assert_allclose([run.b, *run.w], optimum, atol=5e-7)
    assert run.converged


@pytest.mark.parametrize("model", [linear, logistic, loops])
@pytest.mark.parametrize(("m", "n", "steps"), [(40, 3, 50), (40, 3, 2), (5, 9, 50), (3, 3, 50)])
def test_each_step_is_the_textbook_step(model, m, n, steps):
    X, y = problem(m, n)
    w, b, costs = np.ones(n), 0.5, []
    run = gradient_descent(model.cost, model.gradient, X, y, 0.1, steps, lambda_=2, w=w, b=b)
    for _ in range(steps):
        dj_dw, dj_db = model.gradient(X, y, w, b, lambda_=2)
        w, b = w - 0.1 * dj_dw, b - 0.1 * dj_db
        costs.append(model.cost(X, y, w, b, lambda_=2))
    assert_allclose([*run.w, run.b, *run.costs], [*w, b, *costs], rtol=1e-11)


@pytest.mark.parametrize("model", [linear, loops])
@pytest.mark.parametrize("steps", [2, 30, 300, 20_000])
def test_five_percent_above_the_limit_is_an_error(model, steps):
    X, y = problem(10)
    X += 2
    A = np.column_stack([X, np.ones(len(X))])
    limit = 2 / np.linalg.eigvalsh(A.T @ A / len(X))[-1]
    gradient_descent(model.cost, model.gradient, X, y, 0.95 * limit, min(steps, 300))
    with pytest.raises(DivergenceError, match="α") as caught:
        gradient_descent(model.cost, model.gradient, X, y, 1.05 * limit, steps)
    run = pickle.loads(pickle.dumps(caught.value)).run
    assert np.isfinite(run.costs).all() and run.costs[-1] > run.costs[0] and not run.converged


@pytest.mark.parametrize("model", [linear, loops])
def test_an_unstable_step_is_an_error_before_the_cost_rises(model):
    # The start is almost optimal along the unstable direction, so the cost falls for a while.
    X, y = np.array([[10, 0], [-10, 0], [0, 1], [0, -1.0]]), [1e-9, -1e-9, 1, -1]
    with pytest.raises(DivergenceError, match="α"):
        gradient_descent(model.cost, model.gradient, X, y, 1.05 * 2 / 50, 50)


@pytest.mark.parametrize("model", [linear, logistic])
def test_the_librarys_own_functions_run_at_every_step(model):
    calls = Counter()
    sys.setprofile(lambda frame, event, _: event == "call" and calls.update([frame.f_code]))
    try:
        gradient_descent(model.cost, model.gradient, *problem(), steps=100)
    finally:
        sys.setprofile(None)
    assert min(calls[inspect.unwrap(f).__code__] for f in (model.cost, model.gradient)) > 100


@pytest.mark.parametrize("noise", [0, 1e-3, 1])
@pytest.mark.parametrize("level", [0, 1e3])
@pytest.mark.parametrize("steps", [40, 100, 1000])
def test_a_cost_in_float32_does_not_look_like_divergence(noise, level, steps):
    def cost(X, y, w, b, lambda_):
        X, y, w, b = map(np.float32, (X, y, w, b))
        return float(np.mean((X @ w + b - y) ** 2) / 2) + lambda_ * float(w @ w) / (2 * len(y))

    X, _ = problem()
    y = X @ [1, 2, 3] + level + noise * np.random.default_rng(0).normal(size=len(X))
    run = gradient_descent(cost, linear.gradient, X, y, 0.3, steps, lambda_=noise)
    assert run.converged or steps < 1000


def test_a_gradient_that_leads_slowly_uphill_is_an_error():
    def uphill(X, y, w, b, lambda_):
        return [-part for part in logistic.gradient(X, y, w, b)]

    with pytest.raises(DivergenceError, match="gradient's formula"):
        gradient_descent(logistic.cost, uphill, *problem(), 1e-5)


def test_logistic_oscillation_is_an_error():
    with pytest.raises(DivergenceError):
        gradient_descent(logistic.cost, logistic.gradient, *problem(), 100, 501, lambda_=0.1)


@pytest.mark.parametrize("unit", [1e-9, 1, 1e9])
def test_converged_does_not_depend_on_units(unit):
    X, y = problem()
    assert gradient_descent(linear.cost, linear.gradient, X, y * unit, 0.3).converged
    assert not gradient_descent(linear.cost, linear.gradient, X, y * unit, 0.3, 5).converged
    assert not gradient_descent(linear.cost, linear.gradient, X * 1e-9, y * unit, 0.3).converged


@pytest.mark.parametrize("model", [linear, loops])
def test_noise_free_data_converges_without_negative_costs(model):
    X, _ = problem(10)
    run = gradient_descent(model.cost, model.gradient, X, X @ [1, 2, 3] + 1e3, 0.3, 2000)
    assert run.converged and run.costs.min() >= 0


def test_any_parameter_names_and_one_scan(monkeypatch):
    def cost(a, t, weights, bias, reg):
        return linear.cost(a, t, weights, bias, lambda_=reg)

    def gradient(a, t, weights, bias, *, strength):
        dj_dw, dj_db = linear.gradient(a, t, weights, bias, lambda_=strength)
        return list(dj_dw), dj_db

    X, y = problem()
    expected = gradient_descent(linear.cost, linear.gradient, X, y, steps=20, lambda_=3)
    sizes, vdot = [], np.vdot
    monkeypatch.setattr(arguments.np, "vdot", lambda a, b: sizes.append(a.size) or vdot(a, b))
    assert_allclose(gradient_descent(cost, gradient, X, y, steps=20, lambda_=3).w, expected.w)
    assert sizes.count(X.size) == 1


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"alpha": 0}, "alpha is 0"),
        ({"steps": 2.5}, "steps is 2.5"),
        ({"steps": 10**12}, "steps .* at most"),
        ({"cost": 0.3}, "cost is not a function"),
        ({"gradient": lambda X, y, w, b, lambda_: (0.0, w)}, "gradient must return"),
        ({"cost": lambda X, y, w, b, lambda_: np.nan}, "not finite at the start"),
    ],
)
def test_bad_arguments(change, message):
    X, y = problem()
    with pytest.raises(ValueError, match=message):
        gradient_descent(**{"cost": linear.cost, "gradient": linear.gradient} | change, X=X, y=y)
