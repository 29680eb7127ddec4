"""Figures for concrete and for near-infrared spectra."""

from collections.abc import Mapping

import numpy as np

from lecture_lib.arguments import Array, Rows
from lecture_lib.figures import Picture, colors, panels, show
from lecture_lib.figures.case_studies import plot_rmse
from lecture_lib.selection import ValidationCurve


def hardening(age: Array, strength: Array, mix: Rows) -> Picture:
    """Strength against age for five mixes that were tested at five or more ages."""
    fig, (left, right) = panels(2)
    mixes = [k for k in np.unique(mix) if len(set(age[mix == k])) == (mix == k).sum() >= 5]
    mixes.sort(key=lambda k: strength[mix == k].mean())
    for place, marker in zip(np.linspace(0, len(mixes) - 1, 5), "os^Dv", strict=True):
        rows = np.flatnonzero(mix == mixes[round(place)])
        rows = rows[age[rows].argsort()]
        for ax in left, right:
            ax.plot(age[rows], strength[rows], marker=marker, ms=4, lw=1, color=colors.TRAIN)
    left.set(xlabel="age (days)", ylabel="strength (MPa)", ylim=(0, None))
    right.set(xlabel="age (days, log scale)", ylabel="strength (MPa)", ylim=(0, None), xscale="log")
    right.set_xticks([3, 7, 28, 90, 365], ["3", "7", "28", "90", "365"])
    return show(fig, "Each mix gains strength fast, then slowly. On a log axis it is straighter.")


def two_kinds_of_fold(
    random: Mapping[str, ValidationCurve], by_mix: Mapping[str, ValidationCurve]
) -> Picture:
    """The same models, judged by random folds and by folds that keep each mix together."""
    fig, axes = panels(2)
    for ax, title, curves in zip(
        axes, ["Random folds", "Folds by mix"], [random, by_mix], strict=True
    ):
        plot_rmse(ax, curves, "MPa")
        ax.set(title=title, ylim=(4, 15))
        ax.legend(loc="upper center")
    return show(fig, "Random folds hide the overfitting of degree 3. Folds by mix show it clearly.")


def spectra(absorbance: Array, fat: Array, ylabel: str, alt: str) -> Picture:
    """The spectra of the eight leanest and the eight fattest samples."""
    fig, ax = panels()
    order, channels = fat.argsort(), np.arange(1, absorbance.shape[1] + 1)
    for rows, color, line in (order[:8], colors.TRAIN, "-"), (order[-8:], colors.PENALTY, "--"):
        lines = ax.plot(channels, absorbance[rows].T, line, lw=1, color=color)
        lines[0].set_label(f"{fat[rows].min():.0f} to {fat[rows].max():.0f}% fat")
    ax.set(xlabel="channel (850 to 1050 nm)", ylabel=ylabel)
    ax.legend(loc="upper left")
    return show(fig, alt)
