"""The three remedies, side by side."""

from collections.abc import Mapping

import numpy as np
from matplotlib.figure import Figure

from lecture_lib.arguments import Array
from lecture_lib.figures import colors
from lecture_lib.figures.drawing import (
    plot_data,
    plot_fit,
)
from lecture_lib.figures.layout import panels
from lecture_lib.lessons.shared.house_panels import Model, house_axes


def remedies(results: Mapping[str, tuple[Array, Array, Model]], before: Model) -> Figure:
    """One panel for each remedy's (X, y, model), with the overfitted model behind it."""
    fig, axes = panels(len(results))
    for ax, (title, (X, y, fit)) in zip(axes, results.items(), strict=True):
        ax.set(xlim=(0.5, 3.5), title=title)
        plot_fit(ax, before, color=colors.MUTED, linewidth=0.8, label="before")
        house_axes(ax)
        plot_data(ax, X, y, s=np.clip(600 / len(y), 5, 22), zorder=1)
        plot_fit(ax, fit)
        ax.legend(loc="lower right", ncols=2)
    return fig


def errors_by_count(counts: Array, train: Array, test: Array) -> Figure:
    """Training and test error against the number of specimens, on a grid."""
    fig, ax = panels()
    ax.plot(counts, train, "o--", color=colors.TRAIN, label="training error")
    ax.plot(counts, test, "s-", color=colors.TEST, label="test error")
    ax.set(xlabel="training specimens m", xticks=counts)
    ax.set(ylabel="RMSE (MPa)", ylim=(0, 100), yticks=range(0, 101, 10))
    ax.grid(True, alpha=0.4)
    ax.legend(loc="upper right")
    return fig
