"""An explorer for weight decay in a network. It never uses the test mixes."""

from functools import cache

import numpy as np

from lecture_lib import datasets, features, selection
from lecture_lib.arguments import Array
from lecture_lib.explorers import Explorer, Slider, explore
from lecture_lib.figures import colors, panels
from lecture_lib.lessons.shared.real_fits import rmse

LAMBDAS = (0, 0.3, 1, 3, 10, 30, 100, 1000)
UNITS, ALPHA, STEPS = 20, 0.2, 4000
WATER = np.linspace(140, 230, 46)
CEMENT = (200, 300, 400)


def decay_against_the_fit() -> Explorer:
    """Weight decay smooths the predictions, then straightens them, then flattens them."""
    curves, training, validation = _results()
    fig, (left, right) = panels(2)
    lines = [":", "--", "-"]
    for cement, line in zip(CEMENT[::-1], lines[::-1], strict=True):
        left.plot([], [], line, color=colors.MODEL, label=f"{cement} kg/m³ cement")
    left.set(xlim=WATER[[0, -1]], ylim=(0, 80))
    left.set(xlabel="water (kg/m³)", ylabel="predicted strength (MPa)")
    left.legend(loc="upper right")
    right.plot(validation, "s-", ms=3, color=colors.TEST, label="validation")
    right.plot(training, "o--", ms=3, color=colors.TRAIN, label="training")
    right.set_xticks(range(len(LAMBDAS)), [f"{value:g}" for value in LAMBDAS])
    right.set(xlabel="λ", ylabel="RMSE (MPa)", ylim=(0, 18))
    right.legend(loc="upper left")

    def draw(lambda_: float) -> str:
        k = LAMBDAS.index(lambda_)
        for curve, line in zip(curves[k], lines, strict=True):
            left.plot(WATER, curve, line, lw=2, color=colors.MODEL)
        right.axvline(k, color=colors.INK, lw=1)
        return f"Training RMSE {training[k]:.1f} MPa, validation RMSE {validation[k]:.1f} MPa."

    return explore(
        fig,
        draw,
        "With no decay, the predicted strength bends, and rises at the end. A moderate decay gives "
        "smooth, falling curves and the lowest validation error. A huge one gives a flat line.",
        lambda_=Slider("λ", LAMBDAS),
    )


@cache
def _results() -> tuple[Array, Array, Array]:
    """For each λ: the curves against water, and the two errors, in MPa."""
    data = datasets.concrete()
    assert data.groups is not None
    work, _ = selection.grouped_split(data.groups, 0.25)
    fitted, held = (work[part] for part in selection.grouped_split(data.groups[work], 0.5))
    trials = [[cement, 0, 0, water, 0, 1000, 800, 28] for cement in CEMENT for water in WATER]
    table = np.vstack([data.X, trials])
    table[:, 7] = np.log(table[:, 7])
    Z, y = features.Standardizer().fit(table[fitted]).transform(table), data.y[fitted]
    f = _every_network(Z[fitted], (y - y.mean()) / y.std(), Z)
    f = y.mean() + y.std() * f
    curves = f[:, len(data.y) :].reshape(len(LAMBDAS), len(CEMENT), len(WATER))
    return curves, rmse(f[:, fitted], y), rmse(f[:, held], data.y[held])


def _every_network(X: Array, y: Array, X_new: Array) -> Array:
    """The chapter's `train` for all λ at once, along a first axis, then `predict`."""
    m, n = X.shape
    shrink = 1 - ALPHA * np.reshape(LAMBDAS, (-1, 1, 1)) / m
    U = np.random.default_rng(0).normal(size=(n, UNITS)) / np.sqrt(n) * np.ones_like(shrink)
    c, b = np.zeros_like(U[:, :1]), np.zeros_like(shrink)
    w = c.swapaxes(1, 2)
    for _ in range(STEPS):
        A = np.tanh(X @ U + c)
        step = ALPHA * (A @ w + b - y[:, None]) / m
        back = step * w.swapaxes(1, 2) * (1 - A**2)
        U, c = shrink * U - X.T @ back, c - back.sum(axis=1, keepdims=True)
        w, b = shrink * w - A.swapaxes(1, 2) @ step, b - step.sum(axis=1, keepdims=True)
    return (np.tanh(X_new @ U + c) @ w + b)[..., 0]
