"""Explorers for bias, variance and learning curves."""

import numpy as np

from lecture_lib import datasets
from lecture_lib.arguments import Array
from lecture_lib.datasets.container import Data
from lecture_lib.explorers import Choice, Explorer, Steps, explore, lambda_slider
from lecture_lib.figures import colors, panels
from lecture_lib.lessons.ch10_bias_variance.figures import learning_axes, plot_learning
from lecture_lib.lessons.shared.house_fits import Polynomial, up_to
from lecture_lib.lessons.shared.many_curves import GRID, house_axes, plot_curves


def bundle() -> Explorer:
    """Fits to 200 samples: λ narrows the bundle and moves its average from the truth."""
    slider = lambda_slider(1e-8, 100, count=21)
    problems = [Polynomial(data.X, data.y, up_to(6)) for data in _samples(12, 200)]
    F = np.array([problem.predictions(GRID, slider.values) for problem in problems])
    average = F.mean(axis=0)
    bias_squared = np.mean((average - datasets.toy_price(GRID)) ** 2, axis=1)
    variance = F.var(axis=0).mean(axis=1)
    total = bias_squared + variance

    fig, (left, right) = panels(2)
    house_axes(left)
    left.lines[0].set_zorder(4)
    left.plot([], [], color=colors.MODEL, lw=0.9, label="single fits")
    left.plot([], [], color=colors.INK, lw=2, label="average fit")
    left.legend(loc="lower right")
    parts = {
        "their sum": (total, "s-", colors.TEST),
        "variance": (variance, "o-.", colors.MODEL),
        "bias²": (bias_squared, "^--", colors.PENALTY),
    }
    for label, (_, style, color) in parts.items():
        right.plot([], [], style, ms=5, color=color, label=label)
    right.set_xticks([0, 5, 13, 17, 21], [slider.texts[k] for k in (0, 5, 13, 17, 21)])
    right.set(xlim=(-1, 22), ylim=(-30, 1200), xlabel="λ", ylabel="squared error")
    right.legend(loc="upper center", reverse=True)

    def draw(lambda_: float) -> str:
        k = slider.index(lambda_)
        plot_curves(left, F[:20, k], alpha=0.55)
        left.plot(GRID, average[k], color=colors.INK, lw=2)
        right.axvline(k, ls=":", color=colors.INK, lw=1)
        for errors, style, color in parts.values():
            right.plot(errors[: k + 1], style, ms=5, markevery=[k], color=color)
        return f"Bias²: {bias_squared[k]:.0f}. Variance: {variance[k]:.0f}. Sum: {total[k]:.0f}."

    return explore(
        fig,
        draw,
        "As λ grows, the bundle of fits narrows and its average moves away from the truth.",
        lambda_=slider,
    )


def learning_curves() -> Explorer:
    """Training and held-out error against the number of examples."""
    lambdas, counts = [0, 0.01, 10], [12, 16, 25, 50, 100, 200]
    degrees, test = [1, 8], datasets.toy_houses(500, seed=999)

    def errors(problem: Polynomial) -> list[Array]:
        pairs = [(problem.sizes, problem.prices), (test.X, test.y)]
        return [np.mean((problem.predictions(X, lambdas) - y) ** 2, 1) for X, y in pairs]

    samples = [_samples(m, 30) for m in counts]
    curves, fits = {}, {}
    for degree in degrees:
        problems = [[Polynomial(data.X, data.y, up_to(degree)) for data in row] for row in samples]
        curves[degree] = np.array([np.mean([errors(p) for p in row], axis=0) for row in problems])
        fits[degree] = np.array(
            [[p.predictions(GRID, lambdas) for p in row[:6]] for row in problems]
        )

    fig, (left, right) = panels(2)
    learning_axes(left, 25**2, [12, 25, 50, 100, 200])
    left.set_title("Mean of 30 samples")
    house_axes(right)
    right.set_title("Six of the fits")
    right.legend(loc="lower right")

    def draw(m: int, degree: int, lambda_: float) -> str:
        i, k = counts.index(m), lambdas.index(lambda_)
        trained, held_out = curves[degree][: i + 1, :, k].T
        plot_learning(left, np.array(counts[: i + 1]), trained, held_out)
        plot_curves(right, fits[degree][i, :, k], alpha=0.8)
        return f"Training error {trained[i]:.0f}. Held-out error {held_out[i]:.0f}."

    return explore(
        fig,
        draw,
        "More examples close the gap of a flexible model, but do little for a straight line.",
        m=Steps("Examples m", counts),
        degree=Choice("Degree", degrees, start=8),
        lambda_=Choice("λ", lambdas),
    )


def _samples(m: int, count: int) -> list[Data]:
    return [datasets.toy_houses(m, seed) for seed in range(count)]
