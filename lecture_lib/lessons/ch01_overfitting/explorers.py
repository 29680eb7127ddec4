"""Explorers for chapter 1: what the degree does to a fit."""

from collections.abc import Callable

import numpy as np

from lecture_lib import datasets, features, logistic
from lecture_lib.arguments import Array
from lecture_lib.explorers import Choice, Explorer, Slider, Steps, explore
from lecture_lib.figures import colors, panels, plot_boundary, plot_data, plot_fit
from lecture_lib.lessons.ch01_overfitting.figures import class_axes
from lecture_lib.lessons.shared.house_fits import TEST, TRAIN, Curve, describe, errors, up_to
from lecture_lib.lessons.shared.house_panels import (
    error_axes,
    error_curves,
    error_legend,
    house_axes,
)


def degree_and_error() -> Explorer:
    """The degree against the curve, the training error and the test error."""
    degrees = up_to(11)
    curves = [Curve.fit(TRAIN, up_to(degree)) for degree in degrees]
    both = np.array([errors(curve) for curve in curves])

    fig, (left, right) = panels(2)
    house_axes(left, held_out=TEST)
    plot_data(left, *TRAIN)
    error_axes(right)
    right.set(xlim=(0.5, 11.8), xticks=degrees, xlabel="degree")
    error_legend(right, "upper left")

    def draw(degree: int) -> str:
        plot_fit(left, curves[degree - 1])
        error_curves(right, degrees[:degree], both[:degree])
        return f"{degree + 1} parameters for 12 houses. {describe(*both[degree - 1])}"

    alt = (
        "As the degree rises, the training error falls to 0. The test error is lowest at "
        "degree 3, and very large at degree 11."
    )
    return explore(fig, draw, alt, degree=Slider("Degree", degrees, start=3))


def redraw_the_sample() -> Explorer:
    """Fits to one new sample after another, and their predictions for one house."""
    count, degrees, house = 20, (1, 3, 11), np.array([[1.5]])
    truth = datasets.toy_price(house)[0]
    samples = [datasets.toy_houses(seed=seed) for seed in range(count)]
    curves = {d: [Curve.fit(sample, up_to(d)) for sample in samples] for d in degrees}
    prices = {d: np.array([curve(house)[0] for curve in curves[d]]) for d in degrees}
    grid = np.linspace(0.5, 3.5, 120)
    # A NaN after each curve lets all the earlier ones be drawn as one line.
    traces = {d: [np.append(c(grid[:, None]), np.nan) for c in curves[d]] for d in degrees}

    fig, (left, right) = panels(2)
    house_axes(left)
    left.axvline(1.5, color=colors.MUTED, linestyle=":", linewidth=1)
    right.set(xlim=(0, count + 1), xticks=[1, 5, 10, 15, 20], xlabel="sample", ylim=(240, 440))
    right.set(ylabel="price at 1500 ft² (1000 dollars)")
    right.plot([], [], "o", color=colors.MODEL, markersize=4, label="prediction")
    right.plot([], [], color=colors.INK, linewidth=1, label="average")
    right.axhline(truth, color=colors.TRUTH, linestyle="--", label="true price")
    right.legend(loc="upper center", ncols=3, handlelength=1.2, columnspacing=0.7)

    def draw(degree: int, sample: int) -> str:
        so_far = prices[degree][:sample]
        x, earlier = np.tile(np.append(grid, np.nan), sample - 1), traces[degree][: sample - 1]
        left.plot(x, np.ravel(earlier), color=colors.MUTED, linewidth=0.7, alpha=0.5, zorder=1)
        plot_fit(left, curves[degree][sample - 1])
        left.plot(*samples[sample - 1], "o", color=colors.TRAIN, markersize=5)
        right.plot(np.arange(sample) + 1, so_far, "o", color=colors.MODEL, markersize=4)
        right.plot([0, count + 1], [so_far.mean()] * 2, color=colors.INK, linewidth=1)
        spread = f" (from {so_far.min():.0f} to {so_far.max():.0f})" if sample > 1 else ""
        return f"Average prediction so far: {so_far.mean():.0f}{spread}. True price: {truth:.0f}."

    alt = (
        "Fits to 20 samples. The lines agree but miss the true price: high bias. "
        "The degree-11 curves disagree: high variance. Degree 3 has little of either."
    )
    sample = Steps("Sample", up_to(count))
    return explore(fig, draw, alt, degree=Choice("Degree", degrees), sample=sample)


def degree_and_boundary() -> Explorer:
    """The degree against the decision boundary and the two error rates."""
    degrees = up_to(8)
    train, test = datasets.two_classes(), datasets.two_classes(2000, seed=100)
    scores = [_fit_score(train, degree) for degree in degrees]
    rates = 100 * np.array([[np.mean((z(X) >= 0) != y) for X, y in (train, test)] for z in scores])

    fig, (left, right) = panels(2, height=3.2)
    class_axes(left, *train)
    right.set(xlim=(0.5, 8.5), xticks=degrees, xlabel="degree")
    right.set(ylim=(-1.5, 50), ylabel="wrong labels (%)")
    error_legend(right, "upper right")

    def draw(degree: int) -> str:
        plot_boundary(left, scores[degree - 1])
        on_train, on_test = rates[degree - 1]
        error_curves(right, degrees[:degree], rates[:degree])
        n = len(features.polynomial_names(train.features, degree))
        return f"{n} features. Training error {on_train:.0f}%, test error {on_test:.0f}%."

    alt = (
        "As the degree rises, the boundary twists around single examples. The training error "
        "falls to 0, but the test error is lowest at degree 2."
    )
    return explore(fig, draw, alt, degree=Slider("Degree", degrees, start=2))


def _fit_score(data: datasets.Data, degree: int) -> Callable[[Array], Array]:
    # From degree 5 the classes are separable, and λ = 0 has no finite optimum.
    w, b = logistic.fit(features.polynomial(data.X, degree), data.y, lambda_=1e-8)
    return lambda X: features.polynomial(X, degree) @ w + b
