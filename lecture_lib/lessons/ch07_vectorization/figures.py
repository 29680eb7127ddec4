"""The figures of the chapter on vectorization."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle
from numpy.typing import ArrayLike

from lecture_lib.arguments import Array
from lecture_lib.datasets.lecture import PRICE
from lecture_lib.figures import colors, panels, plot_data

LOOP, VECTOR = colors.MUTED, colors.MODEL


def two_times(loop: float, vector: float) -> Figure:
    """Two bars of seconds."""
    fig, ax = panels(height=1.7)
    bars = ax.barh(["vectorized", "loops"], [vector, loop], color=[VECTOR, LOOP], height=0.6)
    ax.bar_label(bars, [f"{vector:.1f} s", f"{loop:.0f} s"], padding=4)
    ax.set(xlabel="time (seconds)", xlim=(0, 1.2 * max(loop, vector)), title="10,000 gradients")
    return fig


def two_products(X: Array, w: Array, error: Array) -> Figure:
    """Xw and Xᵀe as tables of numbers, with the entries that make the first result marked."""
    fig, axes = panels(2, height=2.1)
    products = [
        (X, w, ["X", "w", "X @ w"], "One result for each example"),
        (X.T, error, ["X.T", "e", "X.T @ e"], "One result for each feature"),
    ]
    for ax, (matrix, vector, names, title) in zip(axes, products, strict=True):
        rows, columns = matrix.shape
        first = np.arange(rows)[:, None] == 0
        _numbers(ax, matrix, 0, first, names[0])
        _numbers(ax, vector[:, None], columns + 1, True, names[1])
        _numbers(ax, (matrix @ vector)[:, None], columns + 3, first, names[2])
        for x, sign in [(columns + 0.5, "@"), (columns + 2.5, "=")]:
            ax.text(x, 0, sign, ha="center", va="center", fontsize=12)
        _plain(ax, columns + 4, title)
    return fig


def broadcast(f: Array, y: Array) -> Figure:
    """f − y for a flat y and for a column, with the true errors marked."""
    m = len(y)
    fig, (left, right) = panels(2, height=2.8)
    _numbers(left, (f - y)[None], 0, True, f"shape ({m},)", below=1)
    _plain(left, m, "f − y, with y flat", reach=2.8)
    _numbers(right, f - y[:, None], 0, np.eye(m, dtype=bool), f"shape ({m}, {m})")
    for i in range(m):
        right.text(-0.2, m / 2 - i - 0.5, f"y = {y[i]:g}", ha="right", va="center")
        right.text(i + 0.5, m / 2 + 0.25, f"f = {f[i]:g}", ha="center", va="center")
    _plain(right, m, "f − y, with y a column", reach=2.8)
    return fig


def growing_times(sizes: Sequence[int], loop: Sequence[float], vector: Sequence[float]) -> Figure:
    """Both times against the number of examples, and their ratio."""
    fig, (left, right) = panels(2)
    left.loglog(sizes, loop, "s-", color=LOOP, label="loops")
    left.loglog(sizes, vector, "o-", color=VECTOR, label="vectorized")
    left.set(xlabel="number of examples m", ylabel="time (seconds)", title="One gradient")
    left.legend()
    ratios = np.divide(loop, vector)
    right.loglog(sizes, ratios, "o-", color=colors.INK)
    for size, ratio in zip(sizes, ratios, strict=True):
        label = f"{ratio:.{1 if ratio < 10 else 0}f}"
        offset = (0, -15) if size == sizes[-1] else (-6, 7)  # The last two points are close.
        right.annotate(label, (size, ratio), offset, textcoords="offset points", ha="center")
    right.margins(0.1, 0.15)
    right.set(xlabel="number of examples m", ylabel="loop time ÷ vectorized time", title="The gain")
    return fig


def wrong_minimum(
    X: Array, y: Array, slopes: Array, right: Sequence[float], wrong: Sequence[float]
) -> Figure:
    """The right and the broadcast cost against the slope, and the line that each prefers."""
    fig, (costs, lines) = panels(2)
    plot_data(lines, X, y)
    ends = np.array([X.min(), X.max()])
    for values, name, color, style in [
        (right, "right cost", colors.MODEL, "-"),
        (wrong, "broadcast cost", colors.INK, "--"),
    ]:
        k = int(np.argmin(values))
        costs.plot(slopes, values, style, color=color, label=name)
        costs.plot(slopes[k], values[k], "o", color=color)
        lines.plot(ends, slopes[k] * (ends - X.mean()) + y.mean(), style, color=color, label=name)
    costs.set(xlabel="slope w", ylabel="cost", ylim=(0, None), title="Two costs")
    costs.legend(loc="upper center")
    lines.set(xlabel="size (1000 ft²)", ylabel=PRICE, title="The line at each minimum")
    lines.legend(loc="lower right")
    return fig


def _numbers(
    ax: Axes, values: Array, left: float, marked: ArrayLike, name: str, below: float = 1.95
) -> None:
    """A table of unit squares that starts at x = `left` and is centred on y = 0."""
    rows, columns = values.shape
    marks = np.broadcast_to(marked, values.shape)
    for (i, j), value in np.ndenumerate(values):
        x, y = left + j, rows / 2 - i - 1
        fill = (colors.MODEL, 0.25) if marks[i, j] else "none"
        ax.add_patch(Rectangle((x, y), 1, 1, facecolor=fill, edgecolor=colors.MUTED))
        text = f"{value:g}".replace("-", "−")
        ax.text(x + 0.5, y + 0.5, text, ha="center", va="center", fontsize=11)
    ax.text(left + columns / 2, -below, name, ha="center", va="center")


def _plain(ax: Axes, width: float, title: str, reach: float = 4) -> None:
    ax.set(xlim=(width / 2 - reach, width / 2 + reach), ylim=(-2.3, 2), title=title)
    ax.set_axis_off()
