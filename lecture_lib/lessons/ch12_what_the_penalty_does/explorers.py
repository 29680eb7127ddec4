"""Explorers for what the L2 penalty does."""

import numpy as np
from matplotlib.axes import Axes

from lecture_lib import datasets
from lecture_lib.arguments import Array
from lecture_lib.explorers import Explorer, Slider, Steps, explore, lambda_slider
from lecture_lib.figures import colors, panels, plot_data, plot_weights
from lecture_lib.lessons.shared.house_fits import Polynomial, up_to
from lecture_lib.lessons.shared.many_curves import GRID, house_axes


class _Directions:
    """The chapter's twelve houses, fitted with any shrinkage factor for each direction."""

    def __init__(self) -> None:
        data, test = datasets.toy_houses(seed=1), datasets.toy_houses(1000, seed=999)
        self.data, problem = data, Polynomial(data.X, data.y, up_to(6))
        U, s, Vt = np.linalg.svd(problem.Z, full_matrices=False)
        self.squares = s**2
        parts = Vt.T * (U.T @ (data.y - data.y.mean()) / s)
        self._grid, self._test = problem.columns(GRID) @ parts, problem.columns(test.X) @ parts
        self._targets = test.y - data.y.mean()

    def ridge(self, lambda_: float) -> Array:
        return self.squares / (self.squares + lambda_)

    def curve(self, factors: Array) -> Array:
        return self._grid @ factors + self.data.y.mean()

    def test_error(self, factors: Array) -> float:
        return float(np.mean((self._test @ factors - self._targets) ** 2))

    def prepare(self, left: Axes, right: Axes) -> None:
        house_axes(left)
        plot_data(left, self.data.X, self.data.y)
        right.set(xlim=(0.4, 6.6), ylim=(0, 1.05), xticks=range(1, 7))
        right.set(xlabel="direction k (largest spread first)", ylabel="shrinkage factor")


def shrinkage_factors() -> Explorer:
    """λ switches the singular directions off, the weakest first."""
    houses = _Directions()
    fig, (left, right) = panels(2)
    houses.prepare(left, right)
    left.plot([], [], color=colors.MODEL, lw=2, label="fit")
    left.legend(loc="lower right")
    right.axhline(0.5, color=colors.MUTED, ls=":", lw=1)

    def draw(lambda_: float) -> str:
        factors = houses.ridge(lambda_)
        left.plot(GRID, houses.curve(factors), color=colors.MODEL, lw=2)
        plot_weights(right, factors, color=colors.PENALTY)
        return (
            f"Sum of the factors {factors.sum():.2f}. Test error {houses.test_error(factors):.0f}."
        )

    return explore(
        fig,
        draw,
        "As λ grows, the shrinkage factors fall one after another and the curve becomes smoother.",
        lambda_=lambda_slider(1e-9, 1e3, count=25),
    )


def prior_and_data() -> Explorer:
    """Prior times likelihood, for one weight measured to be 4 with noise σ = 1."""
    w = np.linspace(-3, 7, 201)
    fig, ax = panels()
    ax.set(xlim=(-3, 7), ylim=(0, 1.25), yticks=[0, 0.5, 1])
    ax.set(xlabel="weight w", ylabel="plausibility (top = 1)")
    looks = {
        "prior": (colors.PENALTY, "--"),
        "likelihood": (colors.TRAIN, ":"),
        "posterior": (colors.MODEL, "-"),
    }
    for label, (color, style) in looks.items():
        ax.plot([], [], style, color=color, lw=2, label=label)
    ax.legend(loc="upper center", ncols=3)

    def draw(tau: float, m: int) -> str:
        prior, likelihood = -(w**2) / (2 * tau**2), -m * (w - 4) ** 2 / 2
        exponents = [prior, likelihood, prior + likelihood]
        for exponent, (color, style) in zip(exponents, looks.values(), strict=True):
            ax.plot(w, np.exp(exponent - exponent.max()), style, color=color, lw=2)
        return f"The posterior is highest at w = {4 * m / (m + 1 / tau**2):.2f}."

    return explore(
        fig,
        draw,
        "The posterior lies between the prior and the likelihood, nearer to the narrower one.",
        tau=Slider("Prior width τ", [0.25, 0.35, 0.5, 0.7, 1, 1.4, 2, 3, 4], start=1),
        m=Slider("Measurements", [1, 2, 4, 8, 16]),
    )


def steps_against_lambda() -> Explorer:
    """Stopping after t steps gives nearly the ridge fit with λ = m / (αt)."""
    houses, alpha = _Directions(), 0.1
    m = len(houses.data.y)
    fig, (left, right) = panels(2)
    houses.prepare(left, right)
    left.plot([], [], color=colors.MODEL, lw=2, label="early stopping")
    left.plot([], [], "-.", color=colors.INK, lw=1.2, label="ridge")
    left.legend(loc="lower right")
    right.set_title("Bars: early stopping. Dots: ridge.", fontsize=10)

    def draw(steps: int) -> str:
        lambda_ = m / (alpha * steps)
        stopped = -np.expm1(steps * np.log1p(-alpha * houses.squares / m))
        ridge = houses.ridge(lambda_)
        left.plot(GRID, houses.curve(stopped), color=colors.MODEL, lw=2)
        left.plot(GRID, houses.curve(ridge), "-.", color=colors.INK, lw=1.2)
        plot_weights(right, stopped, color=colors.MODEL, alpha=0.7)
        right.plot(range(1, 7), ridge, "o", ms=5, color=colors.INK)
        return (
            f"Test error {houses.test_error(stopped):.0f} with early stopping, "
            f"{houses.test_error(ridge):.0f} with ridge at λ = {lambda_:.3g}."
        )

    counts = [step * 10**power for power in range(10) for step in (1, 3)]
    return explore(
        fig,
        draw,
        "More steps switch on more directions, as a smaller λ does. The two fits stay close.",
        steps=Steps("Steps t", counts, start=10, format="{:,}"),
    )
