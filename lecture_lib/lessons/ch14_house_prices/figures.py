"""A first look at the Ames sales, and residuals to diagnose."""

import numpy as np
from matplotlib.figure import Figure

from lecture_lib.arguments import Array
from lecture_lib.figures import Picture, colors, panels, show


def first_look(size: Array, price: Array) -> Picture:
    """The spread of house prices, and price against size."""
    fig, (left, right) = panels(2)
    left.hist(price, np.arange(0, 801, 20), color=colors.TRAIN)
    left.set(xlabel="price (1000 dollars)", ylabel="number of houses")
    right.plot(size, price, "o", ms=2.5, mew=0, alpha=0.5, color=colors.TRAIN)
    odd = (size > 4000) & (price < 300)
    right.plot(size[odd], price[odd], "o", ms=10, mfc="none", color=colors.INK)
    right.set(xlabel="size (ft²)", ylabel="price (1000 dollars)")
    return show(fig, "Price rises with size, but two very large houses sold for ordinary prices.")


def residual_plot(f: Array, residuals: Array) -> Figure:
    """The residuals of predicted strengths."""
    fig, ax = panels()
    ax.axhline(0, color=colors.MUTED, lw=1)
    ax.plot(f, residuals, "o", ms=4, mew=0, color=colors.TEST)
    ax.set(xlabel="predicted strength (MPa)", ylabel="residual f − y (MPa)")
    return fig
