"""Figures for the lasso and forward selection."""

from collections.abc import Sequence

import numpy as np
from matplotlib.figure import Figure

from lecture_lib import lasso
from lecture_lib.arguments import Array
from lecture_lib.figures import Picture, colors, panels, plot_contours, plot_weights, show
from lecture_lib.selection import ForwardSelection


def weights_and_truth(ridge_w: Array, lasso_w: Array, truth: Sequence[float]) -> Picture:
    """The weights of the two models, each with the true ones."""
    fig, axes = panels(2)
    for ax, title, w in zip(axes, ["Ridge", "Lasso"], [ridge_w, lasso_w], strict=True):
        ax.set(xlim=(0, len(w) + 1), ylim=(-25, 35), xticks=[1, 5, 10, 15, 20])
        ax.set(title=title, xlabel="additive", ylabel="weight (MPa)")
        plot_weights(ax, w, label="fitted")
        ax.plot(range(1, len(w) + 1), truth, "o", ms=3.5, color=colors.TRUTH, label="truth")
        ax.legend(loc="upper right")
    return show(fig, "Ridge gives all additives a weight. The lasso sets most of them to zero.")


def staircase(visited: Array, X: Array, y: Array, lambda_: float) -> Picture:
    """The steps of coordinate descent on the contours of the lasso cost."""
    fig, ax = panels()
    ax.set(xlim=(-0.2, 2.4), ylim=(-0.4, 1.2), xlabel="w₁", ylabel="w₂", aspect="equal")
    plot_contours(ax, np.vectorize(lambda u, v: lasso.cost(X, y, [u, v], 0, lambda_=lambda_)), 12)
    ax.plot(*visited.T, "o-", ms=2.5, color=colors.WEIGHT, label="coordinate descent")
    ax.plot(*visited[0], "s", color=colors.INK, label="start")
    ax.plot(*visited[-1], "*", ms=11, color=colors.MODEL, label="minimum")
    ax.legend(loc="upper right")
    return show(fig, "Coordinate descent reaches the minimum by a staircase of shrinking steps.")


def forward_errors(search: ForwardSelection) -> Picture:
    """Training and held-out error against the number of features kept."""
    fig, ax = panels()
    counts = np.arange(len(search.errors))
    ax.plot(counts, search.errors, "s-", ms=3, color=colors.TEST, label="cross-validation")
    ax.plot(counts, search.train_errors, "o-", ms=3, color=colors.TRAIN, label="training")
    ax.set(xlabel="features kept", ylabel="mean squared error (MPa²)", ylim=(0, None))
    ax.legend(loc="upper right")
    return show(
        fig,
        "The training error falls with every feature. "
        f"The held-out error is lowest with {len(search.features)}.",
    )


def named_paths(names: Sequence[str], lambdas: Array, W: Array) -> Figure:
    """A few weights against λ, on a grid from which values can be read."""
    fig, ax = panels()
    for name, w, color, marker in zip(names, W.T, colors.SERIES, "os^D", strict=False):
        ax.plot(lambdas, w, marker=marker, ms=4, color=color, label=name)
    ax.set(xlabel="λ", ylabel="weight (MPa)", xticks=lambdas, ylim=(-11, 11))
    ax.grid(True, alpha=0.4)
    ax.legend(loc="upper right", ncols=2)
    return fig
