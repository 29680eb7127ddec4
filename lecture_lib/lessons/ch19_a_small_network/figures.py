"""Figures for a network with one hidden layer."""

from collections.abc import Callable, Mapping

import numpy as np

from lecture_lib.arguments import Array
from lecture_lib.figures import Picture, colors, panels, show


def layers_and_hill(units: Callable[[Array], Array], w: Array) -> Picture:
    """A network with one feature and two hidden units, and the curve that it makes."""
    fig, (left, right) = panels(2, height=2.7)
    places = {"x": (0, 0), "a₁": (1, 0.7), "a₂": (1, -0.7), "f": (2, 0)}
    links = {"u₁": ("x", "a₁"), "u₂": ("x", "a₂"), "w₁": ("a₁", "f"), "w₂": ("a₂", "f")}
    for weight, ends in links.items():
        across, up = np.transpose([places[end] for end in ends])
        left.plot(across, up, color=colors.WEIGHT, lw=2)
        left.text(across.mean(), 1.6 * up.mean(), weight, ha="center", va="center")
    for name, place in places.items():
        left.plot(*place, "o", ms=26, mfc="white", mec=colors.INK)
        left.text(*place, name, ha="center", va="center")
    for x, layer in enumerate(["feature", "hidden layer", "prediction"]):
        left.text(x, -1.25, layer, ha="center", fontsize=9)
    left.set(xlim=(-0.4, 2.4), ylim=(-1.35, 1.1))
    left.axis("off")
    grid = np.linspace(-3, 3, 121)
    A = units(grid[:, None])
    for a, line, name in zip(A.T, ["--", ":"], ["a₁", "a₂"], strict=True):
        right.plot(grid, a, line, color=colors.MUTED, label=name)
    right.plot(grid, A @ w, lw=2, color=colors.MODEL, label="f")
    right.set(xlabel="x", ylabel="value", ylim=(-1.1, 2.2))
    right.legend(loc="lower right")
    return show(fig, "Two hidden units each make an S-shaped curve. Their difference is a hill.")


def histories(runs: Mapping[str, Array], baseline: float, alt: str) -> Picture:
    """A panel for each run, whose rows are (step, training RMSE, validation RMSE)."""
    fig, axes = panels(len(runs))
    for ax, (title, run) in zip(np.atleast_1d(axes), runs.items(), strict=True):
        steps, training, validation = run.T
        ax.semilogx(steps, validation, lw=2, color=colors.TEST, label="validation")
        ax.axhline(baseline, color=colors.MUTED, ls=":", lw=1.2, label="validation, ridge")
        ax.semilogx(steps, training, "--", lw=2, color=colors.TRAIN, label="training")
        ax.set(title=title, xlabel="step (log scale)", ylabel="RMSE (MPa)", ylim=(2, 9))
        ax.legend(loc="lower left")
    return show(fig, alt)


def decay(with_l2: Array, with_decay: Array, noise_sizes: Array) -> Picture:
    """Three weights under Adam, with the L2 penalty and with weight decay."""
    fig, axes = panels(2)
    for ax, title, W in zip(axes, ["Adam with L2", "AdamW"], [with_l2, with_decay], strict=True):
        steps = np.arange(1, len(W) + 1)[::10]
        for w, size, style in zip(W[::10].T, noise_sizes, ["-", "--", ":"], strict=True):
            ax.plot(steps, w, style, lw=2, color=colors.WEIGHT, label=f"gradient ±{size:g}")
        ax.set(title=title, xlabel="step", ylabel="weight", ylim=(-0.05, 1.05))
    axes[1].legend(loc="upper right")
    return show(
        fig,
        "With L2, the weight with the largest gradients hardly shrinks. "
        "With AdamW, all three follow the same falling curve.",
    )
