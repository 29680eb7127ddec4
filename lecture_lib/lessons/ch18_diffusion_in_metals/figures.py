"""Figures for the activation energies of diffusion."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lecture_lib.arguments import Array
from lecture_lib.figures import Picture, colors, panels, show
from lecture_lib.figures.case_studies import prediction_axes

FIFTH_ROW = ("Y", "Zr", "Nb", "Mo", "Tc", "Ru", "Rh", "Pd", "Ag", "Cd")  # Its transition metals.


def barrier() -> Picture:
    """A sketch of one jump: the atoms, and the energy along the way."""
    fig, (left, right) = panels(2, height=2.4)
    sites = np.array([(i + j % 2 / 2, 0.87 * j) for i in range(-1, 3) for j in (-1, 0, 1)])
    hosts = sites[[site not in ([0, 0], [1, 0]) and site[0] < 2.2 for site in sites.tolist()]]
    left.plot(*hosts.T, "o", ms=27, mew=0, color="0.75")
    left.plot(0, 0, "o", ms=27, mew=0, color=colors.TRAIN)
    left.plot(1, 0, "o", ms=27, mfc="none", mew=0.8, color=colors.MUTED)
    left.annotate("", (1, 0), (0.3, 0), arrowprops={"arrowstyle": "->", "color": colors.INK})
    for name, x in ("host", -1), ("solute", 0), ("vacancy", 1):
        left.text(x, -0.46, name, ha="center", va="center", fontsize=9)
    left.set(xlim=(-1.6, 2.6), ylim=(-1.3, 1.3))
    left.axis("off")
    way = np.linspace(-0.25, 1.25, 80)
    right.plot(way, np.sin(np.pi * way) ** 2, lw=2, color=colors.INK)
    right.plot(0, 0.08, "o", ms=12, mew=0, color=colors.TRAIN)
    right.annotate("", (0.5, 1), (0.5, 0), arrowprops={"arrowstyle": "<->", "color": colors.INK})
    right.text(0.53, 0.2, "barrier", fontsize=9)
    right.set(yticks=[], ylim=(-0.05, 1.1), ylabel="energy")
    right.set_xticks([0, 1], ["old place", "vacancy"])
    return show(fig, "A solute atom jumps into an empty place. It must cross an energy barrier.")


def across_the_table(pairs: Sequence[str], y: Array) -> Picture:
    """The target for the solutes of one row of the periodic table, in three hosts."""
    fig, ax = panels()
    energy = dict(zip(pairs, y, strict=True))
    for host, line in ("Al", "o-"), ("Ni", "s--"), ("W", "^:"):
        known = [k for k, solute in enumerate(FIFTH_ROW) if f"{solute} in {host}" in energy]
        values = [energy[f"{FIFTH_ROW[k]} in {host}"] for k in known]
        ax.plot(known, values, line, ms=5, lw=1.2, color=colors.TRAIN, label=f"in {host}")
    ax.axhline(0, color=colors.MUTED, lw=0.8)
    ax.set_xticks(range(len(FIFTH_ROW)), FIFTH_ROW)
    ax.set(xlabel="solute, in the order of the periodic table", ylabel="y = Q − Q of host (eV)")
    ax.legend(loc="upper right")
    return show(
        fig,
        "In aluminium the energies form a hill, 1.8 eV high at Mo. In nickel the hill is low, "
        "and in tungsten there is a valley.",
    )


def errors_by_host(f: Array, y: Array, host: NDArray[Any]) -> Picture:
    """Held-out predictions against the truth, and their residuals host by host."""
    fig, (left, right) = panels(2)
    prediction_axes(left, -1, 2.1, "y (eV)")
    left.plot(y, f, "o", ms=3, mew=0, alpha=0.7, color=colors.TEST)
    left.legend(loc="upper left")
    names, place = np.unique(host, return_inverse=True)
    right.plot(place, f - y, "o", ms=3, mew=0, alpha=0.6, color=colors.TEST)
    means = np.bincount(place, f - y) / np.bincount(place)
    right.plot(means, "_", ms=16, mew=2, color=colors.INK, label="mean")
    right.axhline(0, color=colors.MUTED, lw=0.8)
    right.set_xticks(range(len(names)), names)
    right.set(xlabel="held-out host", ylabel="residual f − y (eV)", xlim=(-0.6, len(names) - 0.4))
    right.legend(loc="lower center")
    return show(
        fig,
        "The highest energies are predicted far too low. The residuals of one host lean to one "
        "side: platinum's are mostly negative, and tungsten's mostly positive.",
    )


def scores_by_host(errors: Mapping[str, Array], host: NDArray[Any]) -> Picture:
    """The RMSE of three models on each test host."""
    fig, ax = panels()
    names, place = np.unique(host, return_inverse=True)
    looks = [("x", colors.MUTED), ("s", colors.PENALTY), ("o", colors.TEST)]
    for shift, (model, error), (marker, color) in zip(
        [-0.15, 0, 0.15], errors.items(), looks, strict=True
    ):
        rmse = np.sqrt(np.bincount(place, error**2) / np.bincount(place))
        ax.plot(np.arange(len(names)) + shift, rmse, marker, ms=6, color=color, label=model)
    ax.set_xticks(range(len(names)), names)
    ax.set(xlabel="test host", ylabel="test RMSE (eV)", ylim=(0, 0.9))
    ax.vlines(np.arange(len(names) - 1) + 0.5, 0, 0.9, color="0.85", lw=0.6)
    ax.legend(loc="upper right")
    return show(
        fig,
        "Each of the two models is better on three hosts. On lead, the five features do worse "
        "than the mean.",
    )
