"""Figures for the analysis of any table: validation curves, residuals and weights."""

from collections.abc import Mapping, Sequence

import numpy as np
from matplotlib.axes import Axes

from lecture_lib.arguments import Array
from lecture_lib.figures import Picture, colors, panels, show
from lecture_lib.selection import ValidationCurve

# Lines differ in marker and dash as well as in colour.
_LOOKS = [(colors.TEST, "s-"), (colors.PENALTY, "o--"), (colors.TRUTH, "^-.")]


def literal(text: str) -> str:
    """A column's name, made safe from being typeset as mathematics."""
    return text.replace("$", r"\$")


def plot_rmse(ax: Axes, curves: Mapping[str, ValidationCurve], unit: str) -> None:
    """The root of each cross-validation error against λ > 0, with a ring at its lowest point."""
    for (name, curve), (color, line) in zip(curves.items(), _LOOKS, strict=False):
        shown, rmse = curve.lambdas > 0, np.sqrt(curve.errors)
        ax.semilogx(curve.lambdas[shown], rmse[shown], line, ms=3, color=color, label=name)
        ax.plot(curve.best_lambda, rmse.min(), "o", ms=10, mfc="none", color=colors.INK)
    ax.set(xlabel="λ", ylabel=f"held-out RMSE ({literal(unit)})")


def validation_curves(
    curves: Mapping[str, ValidationCurve], baselines: Mapping[str, float], unit: str, alt: str
) -> Picture:
    """Up to three validation curves, and a level line for each baseline's RMSE."""
    fig, ax = panels()
    plot_rmse(ax, curves, unit)
    for (name, level), dashes in zip(baselines.items(), [":", "--"], strict=False):
        ax.axhline(level, color=colors.MUTED, ls=dashes, lw=1.2, label=name)
    ax.set_ylim(0, 1.1 * ax.get_ylim()[1])
    ax.legend(loc="best")
    return show(fig, alt)


def prediction_axes(ax: Axes, low: float, high: float, target: str) -> None:
    """Axes for predictions against measurements, with the line of perfect agreement."""
    ax.plot([low, high], [low, high], color=colors.MUTED, lw=1, label="perfect prediction")
    ax.set(xlim=(low, high), ylim=(low, high))
    ax.set(xlabel=f"true {literal(target)}", ylabel=f"predicted {literal(target)}")


def residuals(f: Array, y: Array, target: str, alt: str) -> Picture:
    """Held-out predictions against the truth, and their residuals f − y against the prediction."""
    fig, (left, right) = panels(2)
    low, high = min(f.min(), y.min()), max(f.max(), y.max())
    margin = 0.05 * (high - low) or 1
    prediction_axes(left, low - margin, high + margin, target)
    size, alpha = (2.5, 0.5) if len(y) > 300 else (4, 0.8)
    for ax, across, up in (left, y, f), (right, f, f - y):
        ax.plot(across, up, "o", ms=size, mew=0, alpha=alpha, color=colors.TEST)
        far = np.abs(f - y) > 5 * np.std(f - y)  # Faint dots would hide what matters most.
        ax.plot(across[far], up[far], "o", ms=4.5, mew=0, color=colors.TEST)
    left.legend(loc="best")
    right.axhline(0, color=colors.MUTED, lw=1)
    right.set(xlabel=f"predicted {literal(target)}", ylabel="residual f − y")
    return show(fig, alt)


def largest_weights(w: Array, names: Sequence[str], label: str, alt: str) -> Picture:
    """The ten weights of largest size, each under its feature's name."""
    order = np.argsort(-np.abs(w))[:10]
    fig, ax = panels(height=1 + 0.32 * len(order))
    places = -np.arange(len(order))
    ax.barh(places, w[order], height=0.32, color=colors.WEIGHT)
    ax.vlines(np.zeros(len(order)), places - 0.25, places + 0.25, color=colors.MUTED, lw=1)
    for place, j in zip(places, order, strict=True):
        ax.axhline(place - 0.33, color="0.8", lw=0.6, zorder=0)
        name = literal(names[j])
        ax.text(0.01, place + 0.24, name, fontsize=9, transform=ax.get_yaxis_transform())
    ax.set(yticks=[], ylim=(places[-1] - 0.33, 0.7), xlabel=literal(label))
    ax.spines["left"].set_visible(False)
    return show(fig, alt)


def plot_curve(ax: Axes, curve: ValidationCurve) -> None:
    """The cross-validation error, with bars of one standard error."""
    ax.errorbar(
        curve.lambdas,
        curve.errors,
        curve.standard_errors,
        fmt="s-",
        ms=3,
        elinewidth=0.8,
        color=colors.TEST,
    )
    ax.set(xscale="log", xlabel="λ", ylabel="cross-validation error")
