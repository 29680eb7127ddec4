"""Figures for singular directions, priors and weight decay."""

import numpy as np
from matplotlib.figure import Figure

from lecture_lib.arguments import Array
from lecture_lib.figures import Picture, colors, panels, plot_data, show


def spread_and_scatter(X: Array, refits: Array) -> Picture:
    """Examples that spread along (1, 1), beside weights that scatter along (1, −1)."""
    fig, (left, right) = panels(2, height=3.4)
    plot_data(left, *X.T, s=40)
    plot_data(right, *refits.T, s=6, color=colors.WEIGHT, alpha=0.5, linewidth=0, zorder=1)
    left.set(title="The four examples", xlabel="x₁", ylabel="x₂")
    right.set(title=f"Weights from {len(refits)} noisy repeats", xlabel="w₁", ylabel="w₂")
    for ax, centre in [(left, X.mean(axis=0)), (right, refits.mean(axis=0))]:
        ax.set(xlim=centre[0] + np.array([-2.6, 2.6]), ylim=centre[1] + np.array([-2.6, 2.6]))
        ax.set_aspect("equal")
        for name, v in [("v₁", np.array([1, 1]) / 2**0.5), ("v₂", np.array([1, -1]) / 2**0.5)]:
            arrow = {"arrowstyle": "-|>", "color": colors.INK, "shrinkA": 0, "shrinkB": 0}
            ax.annotate("", centre + v, centre, arrowprops=arrow)
            ax.text(*(centre + v + [0.15, 0]), name, fontsize=12, va="center")
    return show(
        fig, "The examples spread along v₁. The fitted weights scatter at right angles, along v₂."
    )


def best_prior(lambdas: Array, misses: Array, predicted: float) -> Picture:
    """The distance from the true weights against λ, with the λ that the prior predicts."""
    fig, ax = panels(height=2.7)
    ax.semilogx(lambdas, misses, "o-", ms=4, color=colors.WEIGHT)
    ax.axvline(predicted, color=colors.PENALTY, ls="--", label="σ² / τ²")
    ax.set_xticks(lambdas, [f"{lambda_:g}" for lambda_ in lambdas])
    ax.minorticks_off()
    ax.set(xlabel="λ", ylabel="mean of ‖w − true w‖²")
    ax.legend(loc="upper right")
    best = lambdas[misses.argmin()]
    return show(fig, f"The weights are best at λ = {best:g}. The prior predicts {predicted:g}.")


def two_contents(x1: Array, x2: Array) -> Figure:
    """The centred chromium and nickel contents of a few steels."""
    fig, ax = panels()
    ax.plot(x1, x2, "o", color=colors.TRAIN)
    ax.set(xlabel="chromium x₁ (%)", ylabel="nickel x₂ (%)", aspect="equal")
    ax.set(xlim=(-5, 5), ylim=(-5, 5))
    ax.grid(True, alpha=0.4)
    return fig
