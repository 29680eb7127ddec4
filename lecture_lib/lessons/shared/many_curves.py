"""Axes and bundles of curves for the toy houses of Part II."""

import numpy as np
from matplotlib.axes import Axes

from lecture_lib import datasets
from lecture_lib.arguments import Array
from lecture_lib.figures import colors, plot_fit

GRID = np.linspace(0.5, 3.5, 61)[:, None]


def house_axes(ax: Axes, *, truth: bool = True) -> None:
    """Price against size, with the true curve unless the reader should not know it."""
    ax.set(xlim=(0.45, 3.55), ylim=(0, 600))
    ax.set(xlabel="size (1000 ft²)", ylabel="price (1000 dollars)")
    if truth:
        plot_fit(ax, datasets.toy_price, color=colors.TRUTH, ls="--", lw=1.5, label="true curve")


def plot_curves(ax: Axes, curves: Array, *, alpha: float) -> None:
    """Many fits on `GRID`, joined into one line with gaps because that draws faster."""
    gaps = np.full((len(curves), 1), np.nan)
    x = np.tile(np.append(GRID, np.nan), len(curves))
    ax.plot(x, np.hstack([curves, gaps]).ravel(), color=colors.MODEL, lw=0.9, alpha=alpha)
