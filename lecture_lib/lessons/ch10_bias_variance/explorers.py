"""Explorers for bias, variance and learning curves."""

import numpy as np

from lecture_lib import datasets
from lecture_lib.arguments import Array
from lecture_lib.datasets.container import Data
from lecture_lib.explorers import Choice, Explorer, explore, lambda_slider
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
    right.plot(bias_squared, "--", color=colors.PENALTY, label="bias²")
    right.plot(variance, "-.", color=colors.MODEL, label="variance")
    right.plot(total, color=colors.TEST, lw=2, label="their sum")
    right.set_xticks([0, 5, 13, 17, 21], [slider.texts[k] for k in (0, 5, 13, 17, 21)])
    right.set(ylim=(0, 1200), xlabel="λ", ylabel="squared error")
    right.legend(loc="upper center")

    def draw(lambda_: float) -> str:
        k = slider.index(lambda_)
        plot_curves(left, F[:20, k], alpha=0.55)
        left.plot(GRID, average[k], color=colors.INK, lw=2)
        right.plot([k, k], [0, 1200], ":", color=colors.INK, lw=1)
        return f"Bias²: {bias_squared[k]:.0f}. Variance: {variance[k]:.0f}. Sum: {total[k]:.0f}."

    return explore(
        fig,
        draw,
        "As λ grows, the bundle of fits narrows and its average moves away from the truth.",
        lambda_=slider,
    )


def learning_curves() -> Explorer:
    """Training and held-out error against the number of examples."""
    slider, counts = lambda_slider(1e-3, 10, count=5), [12, 16, 25, 50, 100, 200]
    degrees, test = [1, 2, 8], datasets.toy_houses(500, seed=999)

    def errors(problem: Polynomial) -> list[Array]:
        pairs = [(problem.sizes, problem.prices), (test.X, test.y)]
        return [np.mean((problem.predictions(X, slider.values) - y) ** 2, 1) for X, y in pairs]

    samples = [_samples(m, 30) for m in counts]
    curves, fits = {}, {}
    for degree in degrees:
        problems = [[Polynomial(data.X, data.y, up_to(degree)) for data in row] for row in samples]
        curves[degree] = np.array([np.mean([errors(p) for p in row], axis=0) for row in problems])
        fits[degree] = np.array([p.predictions(GRID, slider.values) for p in problems[0][:8]])

    fig, (left, right) = panels(2)
    learning_axes(left, 25**2, [12, 25, 50, 100, 200])
    left.set_title("Mean of 30 samples")
    house_axes(right)
    right.set_title("Eight of the fits at m = 12")
    right.legend(loc="lower right")

    def draw(degree: int, lambda_: float) -> str:
        k = slider.index(lambda_)
        trained, held_out = curves[degree][:, :, k].T
        plot_learning(left, np.array(counts), trained, held_out)
        plot_curves(right, fits[degree][:, k], alpha=0.8)
        return " ".join(
            f"m = {counts[i]}: training {trained[i]:.0f}, held out {held_out[i]:.0f}."
            for i in (0, -1)
        )

    return explore(
        fig,
        draw,
        "More examples close the gap of a flexible model, but do little for a straight line.",
        degree=Choice("Degree", degrees, start=8),
        lambda_=slider,
    )


def _samples(m: int, count: int) -> list[Data]:
    return [datasets.toy_houses(m, seed) for seed in range(count)]
