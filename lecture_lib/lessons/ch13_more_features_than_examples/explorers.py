"""Explorers for models with more features than examples."""

import warnings

import numpy as np
from numpy.typing import ArrayLike

from lecture_lib import MinimumNormWarning, selection
from lecture_lib.arguments import Array
from lecture_lib.datasets.simulations import sensors
from lecture_lib.explorers import Explorer, Slider, explore, lambda_slider
from lecture_lib.figures import colors, panels
from lecture_lib.lessons.ch13_more_features_than_examples.figures import count_axes

_COUNTS = [1, 2, 3, 5, 7, 10, 15, 20, 25, 30, 35, 37, 39, 41, 45, 50, 60, 80, 100, 200, 400]
_THRESHOLD = 39


def _path(X: Array, y: Array, lambdas: ArrayLike) -> tuple[Array, Array]:
    with warnings.catch_warnings(action="ignore", category=MinimumNormWarning):
        return selection.ridge_path(X, y, lambdas)


def _median_errors(lambdas: ArrayLike) -> Array:
    """The median test error of 25 training sets, with a row for each count of sensors."""
    X_test, y_test = sensors(1000, seed=1000)
    errors = []
    for X, y in (sensors(40, seed) for seed in range(25)):
        for n in _COUNTS:
            W, b = _path(X[:, :n], y, lambdas)
            errors.append(np.mean((W @ X_test[:, :n].T + b[:, None] - y_test) ** 2, axis=1))
    return np.median(np.reshape(errors, (25, len(_COUNTS), -1)), axis=0)


def perfect_fits() -> Explorer:
    """The line of perfect fits, and the point on it that is nearest to the origin."""
    angle, ends = np.linspace(0, 2 * np.pi, 121), np.array([-6, 6])
    fig, ax = panels(height=3.6)
    ax.set(xlim=(-6, 6), ylim=(-4, 6), aspect="equal", xlabel="w₁", ylabel="w₂")
    ax.axhline(0, color=colors.MUTED, lw=0.6)
    ax.axvline(0, color=colors.MUTED, lw=0.6)
    ax.plot(ends, (5 - ends) / 2, color=colors.TRAIN, lw=2, label="perfect fits")
    ax.plot([], [], color=colors.PENALTY, label="same norm as w")
    ax.legend(loc="upper right")

    def draw(w1: float) -> str:
        w2 = (5 - w1) / 2
        norm = np.hypot(w1, w2)
        ax.plot(norm * np.cos(angle), norm * np.sin(angle), color=colors.PENALTY)
        ax.plot([0, w1], [0, w2], "o-", markevery=[1], color=colors.WEIGHT, lw=2)
        return (
            f"w = ({w1:g}, {w2:g}), ‖w‖² = {norm**2:.2f}. Prediction at (2, 1): {2 * w1 + w2:g}."
        ).replace("-", "−")

    return explore(
        fig,
        draw,
        "The perfect fits form a line. The smallest circle that reaches it touches at (1, 2).",
        w1=Slider("w₁", np.arange(-6, 11) / 2, start=4),
    )


def feature_count() -> Explorer:
    """Double descent, beside the predictions of one model."""
    errors = _median_errors([0])[:, 0]
    (X, y), (X_test, y_test) = sensors(40), sensors(1000, seed=1000)
    fits = [_path(X[:, :n], y, [0]) for n in _COUNTS]

    fig, (left, right) = panels(2)
    count_axes(left, _THRESHOLD, "test error")
    left.axhline(1, color=colors.MUTED, ls="--", lw=1, label="predicting the mean")
    left.set(ylim=(0.1, 50), title="Median of 25 training sets")
    left.legend(loc="upper left")
    right.set(xlim=(-3, 3), ylim=(-6, 6), title="One training set")
    right.set(xlabel="measured hardness", ylabel="predicted hardness")
    right.plot([-3, 3], [-3, 3], color=colors.MUTED, lw=1)
    right.plot([], [], "o", ms=3, color=colors.TRAIN, label="training")
    right.plot([], [], "s", ms=3, color=colors.TEST, label="test")
    right.legend(loc="upper left")

    def draw(n: int) -> str:
        k = _COUNTS.index(n)
        (w,), (b,) = fits[k]
        trained, tested = X[:, :n] @ w + b, X_test[:, :n] @ w + b
        # The curve grows with the slider, so that it does not give the prediction away.
        left.plot(_COUNTS[: k + 1], errors[: k + 1], "s-", markevery=[k], color=colors.TEST, lw=2)
        right.plot(y_test[:80], tested[:80], "s", ms=2.5, color=colors.TEST)
        right.plot(y, trained, "o", ms=3, color=colors.TRAIN)
        return (
            f"Median test error {errors[k]:.2f}. This training set: training error "
            f"{np.mean((trained - y) ** 2):.2f}, test error {np.mean((tested - y_test) ** 2):.2f}."
        )

    return explore(
        fig,
        draw,
        "The test error falls, peaks at 39 features, and then falls to its lowest value.",
        n=Slider("Sensors n", _COUNTS, start=15),
    )


def lambda_and_peak() -> Explorer:
    """A penalty flattens the peak of double descent."""
    slider = lambda_slider(1e-3, 1e3, count=13)
    errors = _median_errors(slider.values)
    fig, ax = panels()
    count_axes(ax, _THRESHOLD, "median test error")
    ax.plot(_COUNTS, errors[:, 0], "--", color=colors.MUTED, label="λ = 0")
    ax.plot([], [], color=colors.TEST, lw=2, label="this λ")
    ax.set_ylim(0.1, 50)
    ax.legend(loc="upper left")

    def draw(lambda_: float) -> str:
        curve = errors[:, slider.index(lambda_)]
        ax.plot(_COUNTS, curve, color=colors.TEST, lw=2)
        at_threshold = curve[_COUNTS.index(_THRESHOLD)]
        return f"Test error {at_threshold:.2f} with 39 features, {curve[-1]:.2f} with 400."

    return explore(
        fig,
        draw,
        "A moderate λ removes the peak. A very large λ underfits.",
        lambda_=slider,
    )
