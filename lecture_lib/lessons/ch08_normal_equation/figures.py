"""The figures of the chapter on the normal equation."""

from collections.abc import Mapping, Sequence

import numpy as np
from matplotlib.figure import Figure

from lecture_lib.arguments import Array
from lecture_lib.figures import colors, panels, plot_contours, plot_data, plot_fit


def slow_arrival(costs: Array, lowest: float, stop: int) -> Figure:
    """A long run's cost, the step where a short run stops, and the lowest possible cost."""
    fig, ax = panels()
    steps = np.arange(1, len(costs) + 1)
    ax.plot(steps, costs, color=colors.MUTED, lw=2, label="gradient descent")
    ax.plot(stop, costs[stop - 1], "o", color=colors.INK, label=f"after {stop} steps")
    ax.axhline(lowest, color=colors.MODEL, ls="--", label="normal equation: no steps")
    ax.set(xlabel="step", ylabel="cost J", ylim=(0, 3 * lowest), title="Two ways to the minimum")
    ax.legend()
    return fig


def two_equations(X1: Array, y: Array, theta: Array) -> Figure:
    """For one feature: the lines on which each derivative is 0, and the fit where they cross."""
    fig, (left, right) = panels(2)
    A, c = X1.T @ X1, X1.T @ y
    left.set(xlim=theta[0] + np.array([-2, 2]), ylim=theta[1] + np.array([-1.2, 1.6]))
    plot_contours(left, lambda u, v: np.sum((np.stack([u, v], -1) @ X1.T - y) ** 2, -1), 7)
    ends = np.array(left.get_xlim())
    for j, (name, color, style) in enumerate(
        [("θ₀", colors.TRUTH, "-"), ("θ₁", colors.WEIGHT, "--")]
    ):
        line = (c[j] - A[j, 0] * ends) / A[j, 1]
        left.plot(ends, line, style, color=color, lw=2, label=f"∂J/∂{name} = 0")
    left.plot(*theta, "o", color=colors.MODEL, ms=8)
    left.set(xlabel="θ₀ (bias)", ylabel="θ₁ (weight)", title="Two equations, one crossing")
    left.legend(loc="upper right", framealpha=1)
    x = X1[:, 1]
    plot_data(right, x, y)
    plot_fit(right, lambda X: theta[0] + theta[1] * X, label="h")
    right.vlines(x, y, X1 @ theta, color=colors.INK, lw=1, label="errors")
    right.set(xlabel="x", ylabel="y", xticks=x, title="The fit at the crossing")
    right.legend()
    return fig


def solve_against_step(
    counts: Sequence[int], solve: Sequence[float], step: Sequence[float]
) -> Figure:
    """The time of the normal equation and of one gradient, and their ratio."""
    fig, (left, right) = panels(2)
    left.loglog(counts, solve, "o-", color=colors.MODEL, label="normal equation")
    left.loglog(counts, step, "s-", color=colors.MUTED, label="one step")
    left.set(xlabel="number of features n", ylabel="time (seconds)", title="Measured times")
    left.legend()
    right.semilogx(counts, np.divide(solve, step), "o-", color=colors.INK)
    right.set(xlabel="number of features n", ylabel="number of steps", ylim=(0, None))
    right.set_title("Steps that take the same time")
    return fig


def correct_digits(degrees: Sequence[int], digits: Mapping[str, Sequence[float]]) -> Figure:
    """Each method's correct digits against the degree of the polynomial."""
    fig, ax = panels(height=3.9)
    for (name, values), marker in zip(digits.items(), "vs^o", strict=False):
        ax.plot(degrees, values, marker=marker, ms=5, label=name, clip_on=False)
    ax.set(xlabel="degree", ylabel="correct digits", xticks=degrees, yticks=range(0, 17, 4))
    ax.set(ylim=(0, 22), title="The same problem, four methods")
    ax.spines["left"].set_bounds(0, 16)
    ax.legend(loc="upper center", ncols=2)
    return fig
