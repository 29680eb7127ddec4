"""Explorers for "Before you start": the cost, gradient descent and the sigmoid."""

import numpy as np
from matplotlib.axes import Axes

from lecture_lib import linear, logistic
from lecture_lib.arguments import Array
from lecture_lib.explorers import Choice, Explorer, Slider, Steps, explore
from lecture_lib.figures import colors, panels, plot_contours, plot_data, plot_fit

_X, _Y = np.array([[1.0], [2.0], [3.0]]), np.array([240.0, 380.0, 400.0])
_START_W, _START_B = 20, 120


def line_and_cost() -> Explorer:
    """w and b against a line through three houses, and its place on the map of the cost."""
    fig, (left, right) = panels(2)
    _line_and_map(left, right)

    def draw(w: float, b: float) -> str:
        return _draw_line(left, right, w, b)

    alt = "Each line is one point on the map of the cost. The lowest cost is at w = 80, b = 180."
    w = Slider("Weight w", range(20, 141, 10), start=_START_W)
    return explore(fig, draw, alt, w=w, b=Slider("Bias b", range(80, 281, 20), start=_START_B))


def descent_steps() -> Explorer:
    """The learning rate against the path of gradient descent."""
    steps = 30
    paths = {alpha: _path(alpha, steps) for alpha in (0.01, 0.1, 0.33, 0.37)}
    fig, (left, right) = panels(2)
    _line_and_map(left, right)

    def draw(alpha: float, step: int) -> str:
        path = paths[alpha][: step + 1]
        right.plot(*path.T, ".-", color=colors.MODEL, linewidth=0.8, markersize=5, alpha=0.5)
        right.plot(*path[-2:].T, color=colors.INK, linewidth=1.2)
        w, b = path[-1]
        outside = "" if abs(w - 80) <= 100 else " The point has left the map."
        return _draw_line(left, right, w, b) + outside

    alt = (
        "Gradient descent on the map of the cost. A small learning rate is slow, a larger one "
        "jumps across the valley, and 0.37 diverges."
    )
    alpha = Choice("Learning rate α", list(paths), start=0.1)
    return explore(fig, draw, alt, alpha=alpha, step=Steps("Step", range(steps + 1), start=3))


def score_and_probability() -> Explorer:
    """w and b against the score z, the probability g(z) and the decision boundary."""
    fig, (left, right) = panels(2, height=2.6)
    left.set(xlim=(0, 8.5), ylim=(-10, 10), xlabel="load x", ylabel="score z = wx + b")
    right.set(xlim=(0, 8.5), ylim=(-0.03, 1.03), xlabel="load x", ylabel="probability g(z)")
    right.set_yticks([0, 0.5, 1])
    for ax, level in (left, 0), (right, 0.5):
        ax.axhline(level, color=colors.MUTED, linewidth=0.8)

    def draw(w: float, b: float) -> str:
        plot_fit(left, lambda x: w * x + b)
        plot_fit(right, lambda x: logistic.sigmoid(w * x + b))
        boundary = -b / w
        for ax, level in (left, 0), (right, 0.5):
            ax.plot([boundary] * 2, ax.get_ylim(), ":", color=colors.INK, linewidth=1)
            ax.plot(boundary, level, "o", color=colors.INK)
        left.text(boundary, 10.3, "boundary", ha="center", va="bottom", fontsize=9)
        probability = logistic.sigmoid(3 * w + b)
        return f"Boundary at x = {boundary:.2f}. At x = 3 the probability is {probability:.2f}."

    alt = (
        "The sigmoid bends the straight score into a probability between 0 and 1. "
        "The probability is 0.5 where the score is 0."
    )
    w = Slider("Weight w", np.arange(1, 5.1, 0.5), start=2)
    b = Slider("Bias b", range(-8, 0), start=-4)
    return explore(fig, draw, alt, w=w, b=b)


def _cost(w: float, b: float) -> float:
    return linear.cost(_X, _Y, [w], b)


def _path(alpha: float, steps: int) -> Array:
    """(w, b) at the start and after each step, even if the run diverges."""
    path = [np.array([_START_W, _START_B], dtype=float)]
    for _ in range(steps):
        w, b = path[-1]
        path.append(path[-1] - alpha * np.append(*linear.gradient(_X, _Y, [w], b)))
    return np.array(path)


def _line_and_map(left: Axes, right: Axes) -> None:
    left.set(xlim=(0, 3.5), ylim=(0, 720), xticks=[0, 1, 2, 3])
    left.set(xlabel="size x (1000 ft²)", ylabel="price y (1000 dollars)")
    plot_data(left, _X, _Y, s=36, label="houses")
    left.plot([], [], color=colors.MODEL, linewidth=2, label="line")
    left.plot([], [], ":", color=colors.INK, label="errors")
    left.legend(loc="upper left")
    right.set(xlim=(-20, 180), ylim=(60, 300), xlabel="weight w", ylabel="bias b")
    right.set_title("Map of the cost J(w, b)", fontsize=10)
    plot_contours(right, np.vectorize(_cost), levels=[450, 700, 1500, 4000, 9000, 17800, 32000])


def _draw_line(left: Axes, right: Axes, w: float, b: float) -> str:
    left.plot([0, 3.5], [b, 3.5 * w + b], color=colors.MODEL, linewidth=2)
    gaps = np.column_stack([_Y, linear.predict(_X, [w], b), np.full(3, np.nan)])
    left.plot(np.repeat(_X, 3), gaps.ravel(), ":", color=colors.INK)
    right.plot(w, b, "o", color=colors.MODEL, markersize=8)
    return f"w = {w:.0f}, b = {b:.0f}: the cost is J = {_cost(w, b):.0f}.".replace("-", "−")
