"""Panels of the toy houses and their errors, for the Welcome page and chapters 1 and 2."""

from collections.abc import Callable, Sequence
from typing import Literal

import numpy as np
from matplotlib.axes import Axes

from lecture_lib import datasets
from lecture_lib.arguments import Array
from lecture_lib.figures import colors
from lecture_lib.figures.drawing import (
    plot_fit,
    plot_weights,
)

Model = Callable[[Array], Array]

ERROR_LIMIT = 110  # Larger errors are written as numbers, so that the usual ones stay readable.
_CURVES = (("training error", colors.TRAIN, "o"), ("test error", colors.TEST, "s"))


def house_axes(ax: Axes, *, held_out: datasets.Data | None = None, training: bool = True) -> None:
    """Axes of size against price, with the true curve, a legend and any held-out houses."""
    ax.set(xlim=(0.5, 3.5), ylim=(-40, 620), xticks=[1, 2, 3], yticks=[0, 200, 400, 600])
    ax.set(xlabel="size (1000 ft²)", ylabel="price (1000 dollars)")
    if training:
        ax.plot([], [], "o", color=colors.TRAIN, markersize=5, label="training")
    if held_out is not None:
        X, y = held_out
        ax.plot(X, y, "o", color=colors.TEST, markersize=2.5, alpha=0.5, mew=0, label="test")
    ax.plot([], [], color=colors.MODEL, linewidth=2, label="model")
    plot_fit(ax, datasets.toy_price, color=colors.TRUTH, lw=1.4, ls="--", label="true curve")
    ax.legend(loc="lower right", ncols=1 if held_out is None else 2)


def error_axes(ax: Axes) -> None:
    """A vertical axis for errors in price."""
    ax.set(ylim=(-4, ERROR_LIMIT + 16), yticks=[0, 25, 50, 75, 100])
    ax.set_ylabel("RMSE (1000 dollars)")


def error_legend(ax: Axes, loc: Literal["upper left", "upper right"]) -> None:
    """The legend for `error_curves`."""
    for name, color, marker in _CURVES:
        ax.plot([], [], color=color, marker=marker, markersize=4, label=name)
    ax.legend(loc=loc)


def error_curves(ax: Axes, x: Sequence[float], errors: Array) -> None:
    """Training and test error against x, the last pair large. `errors` is (len(x), 2).

    An error that is off the scale becomes an arrow; the last one also gets its number.
    """
    for values, (_, color, marker) in zip(errors.T, _CURVES, strict=True):
        shown, off = np.minimum(values, ERROR_LIMIT), values > ERROR_LIMIT
        ax.plot(x, shown, color=color, marker=marker, markersize=3)
        if off.any():
            ax.plot(np.array(x)[off], shown[off], "^", color=color, markersize=8)
        if off[-1]:
            ax.text(x[-1], ERROR_LIMIT + 5, f"{values[-1]:.0f}", ha="center", va="bottom")
        else:
            ax.plot(x[-1], shown[-1], marker, color=color, markersize=7)


def bar_axes(ax: Axes) -> None:
    """Axes for `error_bars`."""
    error_axes(ax)
    ax.set(xlim=(0.4, 2.6), ylim=(0, ERROR_LIMIT + 14), ylabel="typical error (1000 dollars)")
    ax.set_xticks([1, 2], ["12 training\nhouses", "200 new\ntest houses"])


def error_bars(ax: Axes, train: float, test: float) -> None:
    """The two errors as bars, each with its number."""
    plot_weights(ax, [min(train, ERROR_LIMIT)], color=colors.TRAIN)
    plot_weights(ax, [0, min(test, ERROR_LIMIT)], color=colors.TEST)
    for x, error in (1, train), (2, test):
        text = f"{error:.0f}" + (" (off the scale)" if error > ERROR_LIMIT else "")
        ax.text(x, min(error, ERROR_LIMIT) + 2, text, ha="center", va="bottom")
