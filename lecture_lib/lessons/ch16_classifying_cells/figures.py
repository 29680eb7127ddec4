"""Figures for judging a classifier: its losses, its calibration and its mistakes."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from lecture_lib.arguments import Array
from lecture_lib.figures import Picture, colors, panels, show
from lecture_lib.figures.case_studies import plot_curve
from lecture_lib.selection import ValidationCurve


def plot_by_class(ax: Axes, values: Array, y: Array, edges: Array) -> None:
    """A histogram for each class: filled for y = 0, and an outline for y = 1."""
    good, poor = (np.histogram(values[y == label], edges)[0] for label in (0, 1))
    ax.stairs(good, edges, fill=True, alpha=0.45, color=colors.NEGATIVE, label="good (y = 0)")
    ax.stairs(poor, edges, lw=1.8, color=colors.POSITIVE, label="poor (y = 1)")


def two_features(X: Array, y: Array, names: list[str]) -> Picture:
    """How the two columns of X are spread in each class."""
    fig, axes = panels(2)
    for ax, values, name in zip(axes, X.T, names, strict=True):
        plot_by_class(ax, values, y, np.linspace(values.min(), values.max(), 25))
        ax.set(xlabel=name, ylabel="number of cells", ylim=(0, 1.3 * ax.get_ylim()[1]))
        ax.legend(loc="upper right")
    return show(
        fig, "Fibre width partly separates the classes. Poor cells gather at middle angles."
    )


def log_loss_curve(curve: ValidationCurve, baseline: float) -> Picture:
    """The cross-validation log loss against λ."""
    fig, ax = panels()
    plot_curve(ax, curve)
    ax.axhline(baseline, color=colors.MUTED, ls="--", lw=1.2, label="baseline")
    ax.axvline(curve.best_lambda, color=colors.MUTED, ls=":", label="chosen λ")
    ax.set(ylabel="cross-validation log loss", ylim=(0.35, 0.7))
    ax.legend(loc="center left", bbox_to_anchor=(0, 0.65))
    return show(fig, f"The log loss has a shallow minimum at λ = {curve.best_lambda:g}.")


def calibration_axes(ax: Axes) -> None:
    """Axes for a calibration curve, with the diagonal."""
    ax.plot([0, 1], [0, 1], color=colors.MUTED, lw=1, label="calibrated")
    ax.set(xlim=(-0.03, 1.03), ylim=(-0.03, 1.03))
    ax.set(xlabel="mean predicted probability", ylabel="share that is really poor")
    ax.legend(loc="upper left")


def plot_calibration(ax: Axes, p: Array, y: Array) -> None:
    """Five equal groups of examples, in order of p: each one's mean p against its mean y."""
    groups = np.array_split(p.argsort(), 5)
    ax.plot(*np.transpose([(p[g].mean(), y[g].mean()) for g in groups]), "s-", color=colors.MODEL)


def calibration_curve(said: Array, seen: Array) -> Figure:
    """Each group's mean probability against its share of poor examples."""
    fig, ax = panels()
    calibration_axes(ax)
    ax.plot(said, seen, "s-", color=colors.MODEL)
    return fig


def calibration_and_losses(p: Array, y: Array, losses: Array) -> Picture:
    """The calibration curve, and every example's loss from the largest to the smallest."""
    fig, (left, right) = panels(2)
    calibration_axes(left)
    plot_calibration(left, p, y)
    right.plot(np.arange(1, len(y) + 1), np.sort(losses)[::-1], ".", ms=3, color=colors.TEST)
    right.axhline(np.log(2), color=colors.MUTED, ls="--", lw=1, label="loss of p = 0.5")
    right.set(xlabel="cells, worst first", ylabel="log loss of the cell")
    right.legend(loc="upper right")
    return show(fig, "The test cells lie near the diagonal. A few cells have very large losses.")


def thresholds(grid: Array, false_alarms: Array, misses: Array, price: float) -> Picture:
    """The two kinds of mistake against the threshold, and their total when a miss costs `price`."""
    fig, (left, right) = panels(2)
    left.plot(grid, false_alarms, color=colors.NEGATIVE, label="false alarms")
    left.plot(grid, misses, "--", color=colors.POSITIVE, label="misses")
    left.set(xlabel="threshold t", ylabel="number of cells")
    left.legend(loc="upper center")
    right.plot(grid, false_alarms + price * misses, color=colors.TEST)
    right.axvline(1 / (1 + price), color=colors.MUTED, ls=":", label="t from the formula")
    right.set(xlabel="threshold t", ylabel=f"false alarms + {price:g} × misses", ylim=(0, None))
    right.legend(loc="upper center", bbox_to_anchor=(0.56, 1))
    return show(fig, "A higher threshold gives fewer false alarms and more misses.")
