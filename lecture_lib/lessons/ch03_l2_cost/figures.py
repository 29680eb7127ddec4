"""Figures for the chapter on the L2 cost."""

from collections.abc import Callable, Mapping

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from numpy.typing import ArrayLike

from lecture_lib import datasets
from lecture_lib.figures import colors
from lecture_lib.figures.drawing import Array, plot_data, plot_fit
from lecture_lib.figures.layout import panels

Curve = Callable[[Array], Array]
PRICE = "price (1000 dollars)"


def house_panel(ax: Axes, size: ArrayLike, price: ArrayLike) -> None:
    """The toy houses, on axes with room for a wavy fit."""
    ax.set(xlim=(0.5, 3.5), ylim=(0, 600), xlabel="size (1000 ft²)", ylabel=PRICE)
    plot_data(ax, size, price, label="training houses")


def weight_panel(ax: Axes, linear_below: float, ticks: list[float]) -> None:
    """Axes for four weights, logarithmic on both sides of 0."""
    ax.set_yscale("symlog", linthresh=linear_below, linscale=0.5)
    ax.set(xlim=(0.4, 4.6), ylim=(-3e4, 3e4), ylabel="weight (log scale)")
    ax.set_xticks([1, 2, 3, 4], ["w₁", "w₂", "w₃", "w₄"])
    heights = [*(-tick for tick in reversed(ticks)), 0, *ticks]
    ax.set_yticks(heights, [f"{height:g}".replace("-", "−") for height in heights])
    ax.minorticks_off()
    ax.axhline(0, color=colors.MUTED, linewidth=0.8)


def house_fits(size: ArrayLike, price: ArrayLike, fits: Mapping[str, Curve]) -> Figure:
    """One panel for each titled fit, with the true curve."""
    fig, _ = panels(len(fits))
    for ax, (title, predict) in zip(fig.axes, fits.items(), strict=True):
        house_panel(ax, size, price)
        plot_fit(ax, predict, label="model")
        plot_fit(ax, datasets.toy_price, color=colors.TRUTH, lw=1.2, ls="--", label="true curve")
        ax.set_title(title)
    fig.axes[0].legend(loc="lower right")
    return fig


def sum_of_terms(fit_term: Curve, penalty: Curve) -> Figure:
    """Two terms in one weight and their sum, each with a dot at its lowest point."""
    fig, ax = panels()
    w = np.linspace(-1, 4, 201)
    for label, cost, color, dashes in [
        ("fit term", fit_term(w), colors.TRAIN, "--"),
        ("penalty", penalty(w), colors.PENALTY, "-."),
        ("their sum", fit_term(w) + penalty(w), colors.INK, "-"),
    ]:
        ax.plot(w, cost, dashes, color=color, label=label)
        ax.plot(w[cost.argmin()], cost.min(), "o", color=color)
    ax.set(xlim=(-1, 4), ylim=(-1, 20), xlabel="weight w", ylabel="cost")
    ax.set_title("The penalty moves the lowest point towards 0")
    ax.legend(loc="upper center")
    return fig


def shifted_targets(
    size: ArrayLike, price: Array, shape: Curve, biases: Mapping[int, tuple[float, float]]
) -> Figure:
    """For each shift of the prices, the curve `shape` plus a free and a penalized bias."""
    fig, _ = panels(len(biases))
    x = np.linspace(0.5, 3.5, 60)
    curve = shape(x[:, None])
    for ax, (shift, (free, penalized)) in zip(fig.axes, biases.items(), strict=True):
        house_panel(ax, size, price + shift)
        ax.plot(x, curve + free, color=colors.MODEL, lw=2, label="b free")
        ax.plot(x, curve + penalized, "--", color=colors.PENALTY, lw=2, label="b penalized")
        ax.set(ylim=(shift - 50, shift + 550), title=f"Prices + {shift}" if shift else "Prices")
    fig.axes[0].legend(loc="lower right")
    return fig


def raw_and_scaled(feet: ArrayLike, price: ArrayLike, raw: Curve, scaled: Curve) -> Figure:
    """The lecture's four houses, with a fit on raw and a fit on standardized powers."""
    fig, ax = panels()
    ax.set(xlim=(750, 2200), ylim=(100, 450), xlabel="size (ft²)", ylabel=PRICE)
    plot_data(ax, feet, price, label="training houses")
    plot_fit(ax, raw, label="raw powers")
    plot_fit(ax, scaled, ls="--", label="standardized powers")
    ax.set_title("Two quartics, both with λ = 10¹⁰")
    ax.legend(loc="upper left")
    return fig


def errors_by_lambda(lambdas: Array, train: Array, test: Array) -> Figure:
    """Training and test error against λ, on a grid from which values can be read."""
    fig, ax = panels()
    ax.plot(lambdas, train, "o--", color=colors.TRAIN, label="training error")
    ax.plot(lambdas, test, "s-", color=colors.TEST, label="test error")
    ax.set(xscale="log", xlabel="λ", ylabel="RMSE", ylim=(0, 100), yticks=range(0, 101, 10))
    ax.set_xticks(lambdas[::2], [f"{value:,g}" for value in lambdas[::2]])
    ax.minorticks_off()
    ax.grid(True, alpha=0.4)
    ax.legend(loc="upper center")
    return fig
