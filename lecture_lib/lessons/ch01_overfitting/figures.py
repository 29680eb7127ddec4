"""Fits and boundaries that are too simple, just right and too flexible."""

from collections.abc import Mapping, Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from lecture_lib.arguments import Array
from lecture_lib.figures import colors
from lecture_lib.figures.drawing import (
    plot_boundary,
    plot_classes,
    plot_data,
    plot_fit,
)
from lecture_lib.figures.layout import panels
from lecture_lib.lessons.shared.house_panels import Model, house_axes

_VERDICTS = ("underfit", "just right", "overfit")


def class_axes(ax: Axes, X: Array, y: Array) -> None:
    """The square of the two features, with the labelled examples and a legend above them."""
    ax.set(xlim=(-1.05, 1.05), ylim=(-1.05, 1.05), xlabel="x₁", ylabel="x₂")
    ax.set(xticks=[-1, 0, 1], yticks=[-1, 0, 1])
    plot_classes(ax, X, y)
    ax.legend(loc="lower left", bbox_to_anchor=(0, 1), ncols=2, frameon=False)


def three_fits(X: Array, y: Array, fits: Mapping[int, Model]) -> Figure:
    """Three models by degree, from too simple to too flexible, each with a thermometer."""
    fig, axes = panels(3)
    heats = [("too cold", 0.25), ("warm", 0.62), ("too hot", 1.0)]
    for ax, (degree, fit), verdict, heat in zip(axes, fits.items(), _VERDICTS, heats, strict=True):
        house_axes(ax)
        plot_data(ax, X, y)
        plot_fit(ax, fit)
        _thermometer(ax, *heat)
        ax.set_title(f"Degree {degree}: {verdict}")
    return fig


def bundles(fits: Mapping[int, Sequence[Model]]) -> Figure:
    """For three degrees, from too simple to too flexible, the fits to many samples."""
    fig, axes = panels(3)
    verdicts = ("high bias", "just right", "high variance")
    for ax, (degree, curves), verdict in zip(axes, fits.items(), verdicts, strict=True):
        house_axes(ax, training=False)
        for curve in curves:
            plot_fit(ax, curve, linewidth=0.7, alpha=0.5, zorder=1)
        ax.set_title(f"Degree {degree}: {verdict}")
    return fig


def three_boundaries(X: Array, y: Array, scores: Mapping[int, Model]) -> Figure:
    """Three classifiers by degree, from too simple to too flexible."""
    fig, axes = panels(3, height=3)
    for ax, (degree, score), verdict in zip(axes, scores.items(), _VERDICTS, strict=True):
        class_axes(ax, X, y)
        plot_boundary(ax, score)
        ax.set_title(f"Degree {degree}: {verdict}", pad=24)
    return fig


def ageing_curve(hours: Array, hardness: Array, grid: Array, curve: Array) -> Figure:
    """Measured hardness against ageing time, and a model's values on `grid`."""
    fig, ax = panels()
    plot_data(ax, hours, hardness, label="specimens")
    ax.plot(grid, curve, color=colors.MODEL, linewidth=2, label="model")
    ax.set(xlabel="ageing time (hours)", ylabel="hardness (HV)")
    ax.legend(loc="lower center")
    return fig


def _thermometer(ax: Axes, word: str, level: float) -> None:
    """A small thermometer in the top left corner of `house_axes`, filled from 0 to 1."""
    x, bulb, length = 0.72, 430, 160
    for end, color, width in (1, "0.8", 7), (level, colors.INK, 3):
        ax.plot([x, x], [bulb, bulb + end * length], c=color, lw=width, solid_capstyle="round")
    ax.plot(x, bulb, "o", color=colors.INK, markersize=10)
    ax.hlines(np.linspace(bulb + 40, bulb + length, 5), x + 0.07, x + 0.13, colors.MUTED, lw=0.8)
    ax.text(x + 0.2, bulb + level * length, word, va="center")
