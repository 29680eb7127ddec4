"""Figures for the chapter on gradient descent with the penalty."""

from collections.abc import Callable, Mapping

import numpy as np
from matplotlib.figure import Figure
from numpy.typing import ArrayLike

from lecture_lib.figures import colors
from lecture_lib.figures.drawing import Array
from lecture_lib.figures.layout import panels


def chord(cost: Callable[[float], float], w: float, h: float) -> Figure:
    """The cost along w₁, and the straight line through its values at w ± h."""
    fig, ax = panels()
    grid = np.linspace(w - 3 * h, w + 2 * h, 80)
    ends = [cost(w - h), cost(w + h)]
    ax.plot(grid, [cost(value) for value in grid], color=colors.INK, label="cost J")
    ax.plot([w - h, w + h], ends, "o-", color=colors.WEIGHT, label="line through two points")
    ax.plot([w - h, w + h, w + h], [ends[0], *ends], ":", color=colors.MUTED)
    ax.plot(w, cost(w), "s", color=colors.INK, label="where we want the slope")
    for text, place in ("2h", (w, ends[0])), ("change in J", (w + h, sum(ends) / 2)):
        ax.annotate(text, place, xytext=(4, 3), textcoords="offset points")
    ax.set(xlabel="w₁", ylabel="cost J", ylim=(0, None), title="A slope from two costs")
    ax.legend(loc="upper left")
    return fig


def repeated_shrinking(histories: Mapping[str, ArrayLike]) -> Figure:
    """One titled panel for each history of a weight."""
    fig, _ = panels(len(histories), height=2.1)
    for ax, (title, history) in zip(fig.axes, histories.items(), strict=True):
        ax.axhline(0, color=colors.MUTED, linewidth=0.8)
        ax.plot(history, "o-", color=colors.WEIGHT, markersize=4)
        ax.set(title=title, xlabel="step", ylabel="weight", ylim=(-3, 3))
    return fig


def cost_history(costs: Array) -> Figure:
    """The cost after each step."""
    fig, ax = panels()
    ax.plot(np.arange(1, len(costs) + 1), costs, color=colors.TRAIN)
    ax.set(xlabel="step", ylabel="cost J", ylim=(0, None), title="Is this run finished?")
    return fig


def weight_history(weights: Array) -> Figure:
    """A weight at each step, on a grid from which values can be read."""
    fig, ax = panels()
    ax.axhline(0, color=colors.MUTED, linewidth=0.8)
    ax.plot(weights, "o-", color=colors.WEIGHT)
    ax.set(xlabel="step", xticks=range(len(weights)), ylabel="weight")
    ax.locator_params(axis="y", nbins=11, integer=True)
    ax.grid(True, alpha=0.4)
    return fig
