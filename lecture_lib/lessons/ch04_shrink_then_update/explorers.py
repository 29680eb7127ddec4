"""Explorers for the chapter on gradient descent with the penalty: 50 concrete samples."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import StrMethodFormatter

from lecture_lib import datasets, features, linear
from lecture_lib.arguments import Array
from lecture_lib.explorers import Choice, Explorer, Slider, Steps, explore
from lecture_lib.figures import colors, panels


class _Bowl:
    """The cost over (w₁, w₂) for one λ. The features are centred, so the best b is mean(y)."""

    def __init__(self, lambda_: float) -> None:
        concrete = datasets.concrete()
        raw, y = concrete.X[1:1000:20, [0, 3]], concrete.y[1:1000:20]
        X = features.Standardizer().fit(raw).transform(raw)
        self.m = len(y)
        self.best, b = linear.fit(X, y, lambda_=lambda_)
        self.lowest = linear.cost(X, y, self.best, b, lambda_=lambda_)
        # J is quadratic, so its lowest point and its curvature give every slope and contour.
        self.curvature = (X.T @ X + lambda_ * np.eye(2)) / self.m

    def costs(self, path: Array) -> Array:
        offset = path - self.best
        return np.asarray(self.lowest + (offset @ self.curvature * offset).sum(axis=1) / 2)

    def path(self, alpha: float, steps: int) -> Array:
        """The weights at the start and after each step."""
        path = [np.array([11.0, 4.0])]
        for _ in range(steps):
            path.append(path[-1] - alpha * self.curvature @ (path[-1] - self.best))
        return np.array(path)

    def draw(self, ax: Axes, spacing: float) -> None:
        """Draw contours `spacing` apart, and the lowest point."""
        turn = np.append(np.exp(2j * np.pi * np.linspace(0, 1, 61)), np.nan)
        circles = np.outer(spacing * np.arange(1, 7), turn).ravel()
        stretch = np.linalg.inv(np.linalg.cholesky(self.curvature))
        rings = self.best + np.column_stack([circles.real, circles.imag]) @ stretch
        ax.plot(*rings.T, color=colors.MUTED, linewidth=0.7, alpha=0.6)
        ax.plot(*self.best, "*", color=colors.INK, markersize=9, zorder=3)


def _weight_plane(ax: Axes, xlim: tuple[float, float], ylim: tuple[float, float]) -> None:
    ax.set(xlim=xlim, ylim=ylim, xlabel="w₁ (cement)", ylabel="w₂ (water)", aspect="equal")


def _arrow(ax: Axes, start: Array, move: Array, color: str, head: float) -> None:
    if (length := float(np.linalg.norm(move))) > 0:
        tail, tip = complex(*start), complex(*(start + move))
        barb = (tail - tip) * min(head / length, 0.5)
        line = np.array([tail, tip, tip + barb * (1 + 0.5j), tip, tip + barb * (1 - 0.5j)])
        ax.plot(line.real, line.imag, color=color, linewidth=2, zorder=4)


def two_arrows() -> Explorer:
    """Each step of gradient descent as a shrink towards 0 and then the usual update."""
    alpha, last = 0.3, 15
    choice = Choice("Penalty λ", [0, 25, 50], start=25)
    bowls = {value: _Bowl(value) for value in choice.values}
    fig, (plane, close_up) = panels(2, height=3.2)
    _weight_plane(plane, (-1, 13), (-9, 5))
    plane.set(title="Shrink, then update (★ lowest cost)", xticks=[0, 4, 8, 12])
    plane.plot(0, 0, "+", color=colors.PENALTY, markersize=10, markeredgewidth=2)
    plane.text(0.5, 0.4, "w = 0", fontsize=9)
    close_up.set(xlim=(-3.6, 2), ylim=(-3.6, 2), xlabel="change in w₁", ylabel="change in w₂")
    close_up.set(title="Both arrows from one point", aspect="equal")
    close_up.plot(0, 0, "o", color=colors.INK, markersize=4, zorder=5)
    close_up.plot([], [], color=colors.PENALTY, linewidth=2, label="shrink")
    close_up.plot([], [], color=colors.TRAIN, linewidth=2, label="usual update")
    close_up.legend(loc="lower left")

    def draw(lambda_: float, step: int) -> str:
        bowl = bowls[lambda_]
        path, cut = bowl.path(alpha, step), alpha * lambda_ / bowl.m
        old, new = path[-2:]
        shrink = -cut * old
        update = new - old - shrink
        bowl.draw(plane, spacing=2.5)
        plane.plot(*path.T, ".:", color=colors.INK, linewidth=1, markersize=4)
        for start, move, color in (
            (old, shrink, colors.PENALTY),
            (old + shrink, update, colors.TRAIN),
        ):
            _arrow(plane, start, move, color, head=0.5)
            _arrow(close_up, np.zeros(2), move, color, head=0.25)
        return (
            f"Shrink factor {1 - cut:g}. Arrow lengths: shrink {np.linalg.norm(shrink):.2f}, "
            f"update {np.linalg.norm(update):.2f}. New w = ({new[0]:.2f}, {new[1]:.2f})."
        ).replace("-", "−")

    alt = "A step is a shrink arrow towards 0 plus an update arrow. At the lowest cost they cancel."
    return explore(fig, draw, alt, lambda_=choice, step=Steps("Step", range(1, last + 1)))


def learning_rate() -> Explorer:
    """α against the path of the weights and the cost curve, for a weak and a strong penalty."""
    bowls, last = {value: _Bowl(value) for value in (1, 50)}, 30
    fig, (plane, history) = panels(2, height=3.2)
    _weight_plane(plane, (-9, 21), (-21, 9))
    plane.set_title("The path (★ lowest cost)")
    history.set(yscale="log", xlim=(0, last), ylim=(75, 400), xlabel="step")
    history.set(yticks=[100, 200, 300, 400], ylabel="cost J (log scale)", title="The cost curve")
    history.yaxis.set_major_formatter(StrMethodFormatter("{x:.0f}"))
    history.minorticks_off()
    history.plot([], [], "--", color=colors.MUTED, label="lowest cost")
    history.legend(loc="upper right")

    def draw(lambda_: int, alpha: float) -> str:
        bowl = bowls[lambda_]
        path = bowl.path(alpha, last)
        costs, lowest = bowl.costs(path), bowl.lowest
        near = np.append(True, costs[:-1] < 400)  # Stop one step after leaving the panel.
        bowl.draw(plane, spacing=4)
        plane.plot(*path[near].T, ".-", color=colors.TRAIN, linewidth=0.8, markersize=4)
        history.plot([0, last], [lowest] * 2, "--", color=colors.MUTED)
        history.plot(costs[near], ".-", color=colors.TRAIN, markersize=4)
        if costs[-1] > costs[-2] * (1 + 1e-9):
            return f"Diverging: the cost is rising at step {last}."
        if (close := costs < 1.001 * lowest).any():
            return f"Within 0.1% of the lowest cost from step {close.argmax()}."
        return f"Slow: the cost is {costs[-1]:.1f} at step {last}; the lowest is {lowest:.1f}."

    alphas = [0.01, 0.03, 0.1, 0.2, 0.3, 0.5, 0.7, 0.9, 1, 1.2, 1.5, 1.7, 1.8, 2]
    alt = "A small α is slow and a large α diverges. A larger λ makes it diverge at a smaller α."
    alpha = Slider("Learning rate α", alphas, start=0.03)
    return explore(fig, draw, alt, lambda_=Choice("Penalty λ", list(bowls)), alpha=alpha)
