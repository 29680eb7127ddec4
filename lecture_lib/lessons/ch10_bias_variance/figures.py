"""Figures for bias, variance and learning curves."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from lecture_lib.arguments import Array
from lecture_lib.figures import Picture, colors, panels, show
from lecture_lib.selection import LearningCurve


def cross_section(predictions: dict[float, Array], truth: float) -> Picture:
    """A histogram of the predictions at one size, for each of two λ values."""
    fig, axes = panels(2, height=2.5)
    bins = np.histogram_bin_edges(list(predictions.values()), 36)
    top = max(np.histogram(f, bins)[0].max() for f in predictions.values())
    for ax, (lambda_, f) in zip(axes, predictions.items(), strict=True):
        ax.hist(f, bins, color=colors.MODEL, alpha=0.5, histtype="stepfilled")
        ax.axvline(f.mean(), color=colors.INK, label="average")
        ax.axvline(truth, color=colors.TRUTH, ls="--", label="truth")
        ax.set(title=f"λ = {lambda_:g}", ylim=(0, 1.1 * top), xlim=(bins[0], bins[-1]))
        ax.set(xlabel="predicted price (1000 dollars)", ylabel="students")
        ax.legend(loc="upper right")
    return show(
        fig,
        "Without a penalty the predictions spread widely around the truth. "
        "With a large penalty they are closer together, and all too low.",
    )


def learning_axes(ax: Axes, floor: float, ticks: list[int]) -> None:
    """Error against the number of examples, with the noise floor and a legend."""
    ax.set(xscale="log", xlim=(0.9 * ticks[0], 1.1 * ticks[-1]), ylim=(0, 4000))
    ax.set(xlabel="training examples m", ylabel="mean squared error")
    ax.set_xticks(ticks, map(str, ticks))
    ax.minorticks_off()
    ax.plot([], [], "s-", ms=3, color=colors.TEST, label="held out")
    ax.plot([], [], "o-", ms=3, color=colors.TRAIN, label="training")
    ax.axhline(floor, color=colors.MUTED, ls=":", label="noise floor")
    ax.legend(loc="upper right")


def plot_learning(ax: Axes, counts: Array, trained: Array, held_out: Array) -> None:
    """The two lines of a learning curve. A triangle marks an error too large to draw."""
    top = 0.97 * ax.get_ylim()[1]
    ax.plot(counts, np.minimum(held_out, top), "s-", ms=3, color=colors.TEST)
    ax.plot(counts, np.where(held_out > top, top, np.nan), "^", ms=8, color=colors.TEST)
    ax.plot(counts, trained, "o-", ms=3, color=colors.TRAIN)


def two_learning_curves(curves: dict[str, LearningCurve], floor: float) -> Picture:
    """The learning curves of a simple and a flexible model."""
    fig, axes = panels(2)
    for ax, (title, curve) in zip(axes, curves.items(), strict=True):
        learning_axes(ax, floor, curve.sizes.tolist())
        plot_learning(ax, curve.sizes.astype(float), curve.train_errors, curve.validation_errors)
        ax.set_title(title)
    return show(
        fig,
        "For the line, both errors settle far above the noise floor. "
        "For the flexible model, a wide gap closes at the floor as examples are added.",
    )


def two_methods(a: Array, b: Array, truth: float) -> Figure:
    """The predictions of two methods for one alloy, each on its own line."""
    fig, ax = panels(height=2.2)
    for height, f in enumerate([b, a]):
        ax.plot(f, np.full(len(f), height), "o", color=colors.MODEL, alpha=0.6)
    ax.axvline(truth, color=colors.TRUTH, ls="--", label="truth")
    ax.set(xlabel="predicted strength (MPa)", xlim=(truth - 80, truth + 80), ylim=(-0.6, 1.9))
    ax.set_yticks([0, 1], ["method B", "method A"])
    ax.legend(loc="upper right")
    return fig


def errors_by_count(counts: Array, train: Array, held_out: Array) -> Figure:
    """A learning curve with no noise floor, on a grid from which values can be read."""
    fig, ax = panels()
    ax.plot(counts, held_out, "s-", color=colors.TEST, label="held out")
    ax.plot(counts, train, "o--", color=colors.TRAIN, label="training")
    ax.set(xscale="log", xlabel="training specimens m", ylabel="mean squared error")
    ax.set(ylim=(0, 100), yticks=range(0, 101, 10))
    ax.set_xticks(counts, map(str, counts))
    ax.minorticks_off()
    ax.grid(True, alpha=0.4)
    ax.legend(loc="upper right")
    return fig
