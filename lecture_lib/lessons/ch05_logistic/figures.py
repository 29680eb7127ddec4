"""Figures for the chapter on regularized logistic regression."""

from collections.abc import Callable, Mapping

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from numpy.typing import ArrayLike

from lecture_lib.figures import colors
from lecture_lib.figures.drawing import Array, plot_boundary, plot_classes
from lecture_lib.figures.layout import panels


def class_panel(ax: Axes, points: ArrayLike, y: ArrayLike) -> None:
    """The two classes on their square, with a legend above it."""
    ax.set(xlim=(-1.05, 1.05), ylim=(-1.05, 1.05), xlabel="x₁", ylabel="x₂")
    ax.set(xticks=[-1, 0, 1], yticks=[-1, 0, 1])
    plot_classes(ax, points, y)
    ax.legend(loc="lower center", bbox_to_anchor=(0.5, 1), ncols=2, frameon=False, borderpad=0)


def boundaries(
    points: ArrayLike, y: ArrayLike, scores: Mapping[str, Callable[[Array], Array]]
) -> Figure:
    """One titled panel for each model's decision boundary."""
    fig, _ = panels(len(scores), height=3.4)
    for ax, (title, score) in zip(fig.axes, scores.items(), strict=True):
        class_panel(ax, points, y)
        plot_boundary(ax, score)
        ax.set_title(title, pad=18)
    return fig


def loss_curves() -> Figure:
    """The log loss of one example against f, for each label."""
    fig, ax = panels()
    f = np.linspace(0.002, 0.998, 250)
    ax.plot(f, -np.log(f), color=colors.POSITIVE, label="y = 1:  −log f")
    ax.plot(f, -np.log(1 - f), "--", color=colors.NEGATIVE, label="y = 0:  −log(1 − f)")
    ax.set(xlim=(0, 1), ylim=(0, 5), xlabel="predicted probability f", ylabel="loss")
    ax.set_title("The log loss of one example")
    ax.legend(loc="upper center")
    return fig


def cost_along_weight(w: Array, costs: Mapping[str, ArrayLike]) -> Figure:
    """Labelled costs against one weight, with a dot on each that has a lowest point inside."""
    fig, ax = panels()
    for (label, cost), dashes in zip(costs.items(), ["-", "--", "-."], strict=False):
        values, lowest = np.asarray(cost), int(np.argmin(cost))
        color = colors.TRAIN if dashes == "-" else colors.PENALTY
        ax.plot(w, values, dashes, color=color, label=label)
        if lowest < len(w) - 1:
            ax.plot(w[lowest], values[lowest], "o", color=color)
    ax.set(xlim=(w[0], w[-1]), ylim=(-0.02, 0.8), xlabel="weight w", ylabel="cost J")
    ax.set_title("The cost on separable data")
    ax.legend(loc="upper right")
    return fig


def crack_probability(w: float, b: float) -> Figure:
    """A logistic model of one feature, on a grid from which values can be read."""
    fig, ax = panels()
    x = np.linspace(0, 10, 201)
    ax.plot(x, 1 / (1 + np.exp(-(w * x + b))), color=colors.MODEL)
    ax.set(xlim=(0, 10), xticks=range(11), xlabel="load x (kN)")
    ax.set(yticks=[0, 0.25, 0.5, 0.75, 1], ylabel="probability of a crack, f")
    ax.grid(True, alpha=0.4)
    return fig
