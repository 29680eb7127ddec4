"""Explorers for the lasso."""

import numpy as np
from matplotlib.patches import Polygon

from lecture_lib import features, lasso, selection
from lecture_lib.arguments import Array
from lecture_lib.datasets.simulations import ADDITIVE_EFFECTS, additives
from lecture_lib.explorers import Choice, Explorer, Slider, explore
from lecture_lib.figures import colors, panels

_PATHS = {"Ridge": selection.ridge_path, "Lasso": lasso.path}


def circle_and_diamond() -> Explorer:
    """The best fit within a budget, for the L2 and the L1 penalty."""
    X = np.array([[2.0, 1], [1, 2], [-1, -2], [-2, -1]])
    targets = {"x₁ matters more": (2.0, 1.0), "both matter equally": (1.5, 1.5)}
    # The lasso path is straight between its bends at 18, 27 and 28, so interpolation is exact.
    lambdas = np.union1d(np.geomspace(0.1, 1000, 80), [0, 18, 27, 28])[::-1]
    paths = {
        (name, best): path(X, X @ best, lambdas)[0]
        for name, path in _PATHS.items()
        for best in targets.values()
    }
    angle = np.linspace(0, 2 * np.pi, 121)
    circle = np.column_stack([np.cos(angle), np.sin(angle)])
    # Every point of this ellipse has ‖Xw‖ = 1.
    ellipse = circle @ np.linalg.inv(np.linalg.cholesky(X.T @ X))

    fig, axes = panels(2, height=3.5)
    for ax, name in zip(axes, _PATHS, strict=True):
        ax.set(xlim=(-1.7, 3.7), ylim=(-1.7, 3.7), aspect="equal")
        ax.set(title=name, xlabel="w₁", ylabel="w₂")
        ax.axhline(0, color=colors.MUTED, lw=0.6)
        ax.axvline(0, color=colors.MUTED, lw=0.6)
        ax.plot([], [], color=colors.TRAIN, label="equal fit term")
        ax.plot([], [], "+", color=colors.INK, label="least squares")
        ax.plot([], [], "o", color=colors.MODEL, label="best in budget")
        ax.legend(loc="upper right")

    def draw(budget: float, best: tuple[float, float]) -> str:
        readout = []
        for ax, name, power in zip(axes, _PATHS, [2, 1], strict=True):
            W = paths[name, best]
            spent = np.linalg.norm(W, power, axis=1)
            w = np.array([np.interp(budget, spent, column) for column in W.T])
            shape = budget * circle / np.linalg.norm(circle, power, axis=1)[:, None]
            ax.add_artist(Polygon(shape, fc=(colors.PENALTY, 0.25), ec=colors.PENALTY))
            ring = np.linalg.norm(X @ (w - best)) * ellipse
            ax.plot(*(best + ring).T, color=colors.TRAIN, lw=1.5)
            ax.plot(*w, "o", color=colors.MODEL)
            ax.plot(*best, "+", color=colors.INK)
            readout.append(f"{name}: w = ({w[0]:.2f}, {w[1]:.2f}).")
        return " ".join(readout)

    return explore(
        fig,
        draw,
        "An ellipse touches the circle away from the axes, but often touches the diamond "
        "at a corner, where one weight is zero.",
        budget=Slider("Budget t", np.arange(1, 16) / 5, start=1.6),
        best=Choice("Data", targets),
    )


def soft_thresholding() -> Explorer:
    """The minimum of the one-weight lasso cost stays in the corner at 0."""
    w = np.linspace(-3, 3, 121)

    def cost(w: Array, p: float) -> Array:
        return w**2 / 2 - p * w + np.abs(w)

    fig, (left, right) = panels(2)
    left.set(xlim=(-3, 3), ylim=(-2.5, 4), xlabel="w", ylabel="½w² − pw + |w|", title="Lasso cost")
    left.axvline(0, color=colors.MUTED, lw=0.6)
    right.plot(w, w, ":", color=colors.MUTED, label="no penalty")
    right.plot(w, w / 2, "--", color=colors.PENALTY, label="ridge")
    right.plot([], [], color=colors.MODEL, lw=2, label="lasso")
    right.set(xlabel="pull of the data, p", ylabel="best w", title="The best weight")
    right.legend(loc="upper left")

    def draw(p: float) -> str:
        best = lasso.soft_threshold(p, 1)
        left.plot(w, cost(w, p), color=colors.INK)
        left.plot(best, cost(best, p), "o", color=colors.MODEL)
        right.plot(p, p / 2, "s", ms=5, color=colors.PENALTY)
        pulls = np.append(p, w[w > p])
        right.plot(pulls, lasso.soft_threshold(pulls, 1), "o-", markevery=[0], c=colors.MODEL, lw=2)
        return f"Lasso: w = {best:.2f}. Ridge: w = {p / 2:.2f}.".replace("-", "−")

    return explore(
        fig,
        draw,
        "The lasso weight is exactly zero for every pull between −1 and 1.",
        p=Slider("Pull p", np.arange(-15, 16) / 5, start=3),
    )


def paths() -> Explorer:
    """Every weight against λ, for ridge and for the lasso."""
    X, y = additives(30, seed=2)
    Z = features.Standardizer().fit(X).transform(X)
    stops = [step * 10.0**power for power in range(-1, 3) for step in (1, 2, 3, 5, 7)] + [1000.0]
    lambdas = np.union1d(np.geomspace(0.1, 1000, 21), stops)
    weights = {name: path(Z, y, lambdas)[0] for name, path in _PATHS.items()}
    truth = (X.std(axis=0) * ADDITIVE_EFFECTS)[:3]  # For the standardized features.

    fig, axes = panels(2)
    for ax, name in zip(axes, weights, strict=True):
        for label, w in zip(["w₁", "w₂", "w₃"], truth, strict=True):
            ax.text(1200, w, label, va="center")
        ax.hlines(truth, 0.1, 1000, color=colors.TRUTH, ls="--", lw=1, label="true weights")
        ax.plot([], [], color=colors.MUTED, lw=0.6, label="the 17 false ones")
        ax.set(xscale="log", ylim=(-42, 48), title=name, xlabel="λ", ylabel="weight (MPa)")
        ax.legend(loc="lower right")

    def draw(lambda_: float) -> str:
        k = np.searchsorted(lambdas, lambda_)
        readout = []
        for ax, (name, W) in zip(axes, weights.items(), strict=True):
            ax.plot(lambdas[k:], W[k:, 3:], color=colors.MUTED, lw=0.6)
            ax.plot(lambdas[k:], W[k:, :3], color=colors.WEIGHT, lw=2)
            kept = W[k][W[k] != 0]
            ax.plot([lambda_] * 2, [-22, 48], ":", color=colors.INK, lw=1)
            ax.plot(np.full(len(kept), lambda_), kept, "o", ms=4, color=colors.MODEL)
            real = np.count_nonzero(W[k, :3])
            readout.append(f"{name} keeps {real} real and {len(kept) - real} false additives.")
        return " ".join(readout)

    return explore(
        fig,
        draw,
        "Ridge weights approach zero together and never reach it. "
        "Lasso weights reach zero one by one, and the three real ones last longest.",
        lambda_=Slider("λ", stops, start=1000),
    )
