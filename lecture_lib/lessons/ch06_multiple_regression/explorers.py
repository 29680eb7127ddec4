"""Explorers for multiple linear regression."""

import numpy as np
from matplotlib.axes import Axes

from lecture_lib import datasets, features, linear, selection
from lecture_lib.arguments import Array
from lecture_lib.explorers import Choice, Explorer, Slider, Steps, explore
from lecture_lib.figures import colors, panels
from lecture_lib.lessons.ch06_multiple_regression.figures import FEATURES

_STEPS = [*range(11), 15, 20, 30, 50, 100, 200, 300, 500, 1000]
_FRACTIONS = {"50% of its limit": 0.5, "90% of its limit": 0.9}


def move_one_weight() -> Explorer:
    """One parameter of the lecture's guessed model against its predictions and its cost."""
    X, y = datasets.lecture_houses()
    guess = np.array([0.1, 4, 10, -2, 80])
    symbols = ["w₁", "w₂", "w₃", "w₄", "b"]
    factors = np.arange(31) / 10
    houses = np.arange(1, 5)

    def model(j: int, factor: float) -> tuple[Array, float]:
        moved = guess * np.where(np.arange(5) == j, factor, 1)
        return moved[:-1], moved[-1]

    curves = [[linear.cost(X, y, *model(j, factor)) for factor in factors] for j in range(5)]
    fig, (left, right) = panels(2)
    left.plot(houses, y, "o", color=colors.TRAIN, label="price y", zorder=3)
    left.plot(houses, linear.predict(X, *model(0, 1)), "_", color=colors.MUTED, ms=18, mew=1.5)
    left.plot([], [], "D", color=colors.MODEL, label="prediction f")
    left.plot([], [], "_", color=colors.MUTED, ms=12, mew=1.5, label="first guess")
    left.set(xlim=(0.5, 4.5), ylim=(-70, 760), xticks=houses, xlabel="house")
    left.set(ylabel="price (1000 dollars)", title="The four predictions")
    left.legend(loc="upper right")
    for curve in curves:
        right.plot(factors, curve, color=colors.MUTED, lw=0.7)
    right.plot([], [], color=colors.WEIGHT, lw=2, label="this parameter")
    right.plot([], [], color=colors.MUTED, lw=0.7, label="the other four")
    right.set(xlim=(-0.1, 3.1), ylim=(0, 43_000), xlabel="multiplier", ylabel="cost J")
    right.set_title("The cost")
    right.legend(loc="upper center")

    def draw(j: int, factor: float) -> str:
        w, b = model(j, factor)
        f, J = linear.predict(X, w, b), linear.cost(X, y, w, b)
        gaps = np.column_stack([y, f, np.full(4, np.nan)]).ravel()
        left.plot(np.repeat(houses, 3), gaps, color=colors.MODEL, lw=1, ls=":")
        left.plot(houses, f, "D", color=colors.MODEL)
        right.plot(factors, curves[j], color=colors.WEIGHT, lw=2)
        right.plot([factor], [J], "D", color=colors.MODEL)
        predictions = ", ".join(f"{value:.1f}" for value in f)
        text = f"{symbols[j]} = {guess[j] * factor:zg}. Predictions: {predictions}. Cost {J:.0f}."
        return text.replace("-", "−")

    return explore(
        fig,
        draw,
        "The four houses' predictions and the cost, as one parameter changes. The weight of "
        "size moves the predictions the most, and no single parameter brings the cost to 0.",
        j=Choice("Parameter", {name: j for j, name in enumerate([*FEATURES, "bias b"])}),
        factor=Slider("Multiply it by", factors, start=1),
    )


class _Valley:
    """The cost of two centred features, drawn in one panel, and gradient descent on it."""

    def __init__(self, ax: Axes, X: Array, y: Array) -> None:
        self.ax = ax
        self.best = linear.fit(X, y)[0]
        self.curvature = X.T @ X / len(y)
        self.limit = 2 / np.linalg.eigvalsh(self.curvature)[-1]
        self.paths = {fraction: self._path(fraction) for fraction in _FRACTIONS.values()}

    def _path(self, fraction: float) -> Array:
        # With centred features the bias does not affect the weights' gradient.
        path = [np.zeros(2)]
        for _ in range(_STEPS[-1]):
            slope = self.curvature @ (path[-1] - self.best)
            path.append(path[-1] - fraction * self.limit * slope)
        return np.array(path)

    def prepare(self, title: str, unit: str, other_unit: str) -> None:
        """Draw the fixed part, with one scale on both axes so that shapes are true."""
        centre, reach = 0.7 * self.best, 0.82 * np.linalg.norm(self.best)
        low, high = centre - reach, centre + reach
        self.ax.set(xlim=(low[0], high[0]), ylim=(low[1], high[1]), aspect="equal", title=title)
        self.ax.set(xlabel=f"weight of size ({unit})", ylabel=f"weight of age ({other_unit})")
        # The rings are exact ellipses; contours from a grid are jagged in so narrow a valley.
        angle = np.linspace(0, 2 * np.pi, 121)
        circle = np.array([np.cos(angle), np.sin(angle)])
        root = np.linalg.cholesky(self.curvature).T
        through_start = np.linalg.norm(root @ self.best) * np.linalg.solve(root, circle)
        for size in (0.15, 0.35, 0.65, 1, 1.5):
            self.ax.plot(*(self.best[:, None] + size * through_start), color="0.65", lw=0.8)
        self.ax.plot(*self.best, "x", color=colors.INK, ms=9, mew=2, zorder=5)
        self.ax.annotate("start", (0, 0), (-5, 5), textcoords="offset points", ha="right")

    def draw(self, fraction: float, step: int) -> str:
        """Draw the run so far, and say how much of the distance is left."""
        path = self.paths[fraction][: step + 1]
        self.ax.plot(*path.T, color=colors.MODEL, lw=1.2)
        self.ax.plot(*path[-1], "o", color=colors.MODEL)
        left = np.linalg.norm(path[-1] - self.best) / np.linalg.norm(self.best)
        return f"{left:.1%}"


def contours_and_scaling() -> Explorer:
    """Gradient descent on the size and age of the Ames houses, without and with scaling."""
    X, y = datasets.ames()
    train, _ = selection.split(len(y), test_fraction=0.25, seed=0)
    X, y = X[train][:, [0, 3]], y[train]
    scaler = features.Standardizer().fit(X)
    fig, (left, right) = panels(2, height=3.4)
    raw, scaled = _Valley(left, X - scaler.mean, y), _Valley(right, scaler.transform(X), y)
    raw.prepare("Without scaling", "per ft²", "per year")
    scaled.prepare("Standardized", "per σ", "per σ")

    def draw(step: int, fraction: float) -> str:
        return (
            f"Distance left to the minimum: {raw.draw(fraction, step)} without scaling "
            f"(α = {fraction * raw.limit:.7f}), {scaled.draw(fraction, step)} standardized "
            f"(α = {fraction * scaled.limit:.2f})."
        )

    return explore(
        fig,
        draw,
        "Contours of the cost with the path of gradient descent. Without scaling the path "
        "crawls along a narrow valley. With standardized features it reaches the minimum quickly.",
        step=Steps("Step", _STEPS, start=1),
        fraction=Choice("α", _FRACTIONS),
    )
