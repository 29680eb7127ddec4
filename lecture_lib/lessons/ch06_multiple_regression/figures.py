"""The figures of the chapter on multiple linear regression."""

import numpy as np
from matplotlib.figure import Figure

from lecture_lib.arguments import Array
from lecture_lib.datasets.lecture import PRICE
from lecture_lib.figures import colors, panels, plot_data

FEATURES = ("size", "bedrooms", "floors", "age")


def size_is_not_enough(X: Array, y: Array, low: float, high: float) -> Figure:
    """Price against size, and against age for the houses with a size from `low` to `high`."""
    size, age = X[:, 0], X[:, 3]
    similar = (low <= size) & (size <= high)
    fig, (left, right) = panels(2)
    plot_data(left, size[~similar], y[~similar], s=7, color=colors.MUTED, alpha=0.5, lw=0)
    plot_data(left, size[similar], y[similar], s=9, lw=0)
    left.set(xlabel="size (ft²)", ylabel=PRICE, ylim=(0, None), title="Houses of all sizes")
    plot_data(right, age[similar], y[similar], s=14, lw=0)
    right.set(xlabel="age (years)", ylabel=PRICE, ylim=(0, None))
    right.set_title(f"Only {low:.0f} to {high:.0f} ft²")
    return fig


def running_sum(terms: Array, b: float, price: float) -> Figure:
    """A prediction as bars laid end to end: one for each feature's term, then the bias."""
    steps = np.append(terms, b)
    ends = np.cumsum(steps)
    fig, ax = panels()
    ax.bar([*FEATURES, "b"], steps, bottom=ends - steps, color=colors.WEIGHT, width=0.6)
    ax.bar("f", ends[-1], color=colors.MODEL, width=0.6)
    for j, (step, end) in enumerate(zip(steps, ends, strict=True)):
        ax.plot([j + 0.3, j + 0.7], [end, end], color=colors.MUTED, lw=0.8)
        ax.text(j, max(end, end - step) + 5, f"{step:+g}".replace("-", "−"), ha="center")
    ax.text(len(steps), ends[-1] + 5, f"{ends[-1]:g}", ha="center")
    ax.axhline(price, color=colors.TRAIN, ls="--")
    ax.text(-0.3, price + 5, f"real price: {price:g}", color=colors.TRAIN)
    ax.set(ylabel=PRICE, ylim=(0, 1.15 * price), title="One prediction, term by term")
    return fig


def predictions_and_errors(f: Array, y: Array) -> Figure:
    """Held-out predictions against the real prices, and a histogram of the errors."""
    fig, (left, right) = panels(2)
    top = 1.05 * max(f.max(), y.max())
    plot_data(left, y, f, s=8, color=colors.TEST, alpha=0.6, lw=0)
    left.plot([0, top], [0, top], color=colors.MUTED, ls="--", lw=1, label="perfect")
    left.set(xlim=(0, top), ylim=(0, top), title="Test houses")
    left.set(xlabel=f"real {PRICE}", ylabel="prediction (1000 dollars)")
    left.legend(loc="lower right")
    error = f - y
    right.hist(np.abs(error), np.arange(0, 210, 10), color=colors.TEST, rwidth=0.9)
    median = np.median(np.abs(error))
    right.axvline(median, color=colors.INK, ls="--", lw=1, label=f"median: {median:.0f}")
    right.legend(title=f"{(np.abs(error) > 200).sum()} errors above 200 not drawn")
    right.set(xlabel="size of the error (1000 dollars)", ylabel="number of houses")
    right.set_title("How wrong are they?")
    return fig


def cost_histories(raw: Array, scaled: Array, lowest: float) -> Figure:
    """The cost after each step, with raw and with standardized features."""
    fig, ax = panels()
    for costs, label, color in [
        (raw, "raw features", colors.MUTED),
        (scaled, "standardized", colors.MODEL),
    ]:
        ax.plot(np.arange(1, len(costs) + 1), costs, color=color, lw=2, label=label)
    ax.axhline(lowest, color=colors.INK, ls=":", lw=1, label="lowest possible cost")
    ax.set(xscale="log", xlabel="step (log scale)", ylabel="cost J", ylim=(0, 4 * lowest))
    ax.set_title("Gradient descent on the Ames sales")
    ax.legend()
    return fig


def valley(reach: Array) -> Figure:
    """The cost's contours for two unrelated features. The outer one has the half-axes `reach`."""
    fig, ax = panels(height=3.6)
    w1, w2 = np.meshgrid(np.linspace(-7, 7, 281), np.linspace(-7, 7, 281))
    distance = np.hypot(w1 / reach[0], w2 / reach[1])
    ax.contour(w1, w2, distance, [0.5, 1], colors=colors.MODEL)
    ax.set(aspect="equal", xticks=range(-6, 7, 2), yticks=range(-6, 7, 2))
    ax.set(xlabel="w₁ minus its best value", ylabel="w₂ minus its best value")
    ax.grid(True, alpha=0.4)
    return fig
