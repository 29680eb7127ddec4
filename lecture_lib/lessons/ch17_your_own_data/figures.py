"""Figures for the reader's own table, whose target may be a number or a class."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from lecture_lib.arguments import Array
from lecture_lib.figures import Picture, case_studies, colors, panels, show
from lecture_lib.figures.case_studies import literal


def nested_folds() -> Picture:
    """Five outer rounds, and the five inner rounds that choose λ for the first of them."""
    fig, (outer, inner) = panels(2, height=2.6)
    for turn in range(5):
        outer.barh(turn + 1, 5, height=0.7, color=colors.TRAIN)
        outer.barh(turn + 1, 1, left=4 - turn, height=0.7, color=colors.TEST)
        outer.text(4.5 - turn, turn + 1, "test", ha="center", va="center", fontsize=9)
        inner.barh(turn + 1, 4, height=0.7, color=colors.TRAIN)
        inner.barh(turn + 1, 0.8, left=0.8 * (4 - turn), height=0.7, color=colors.TEST)
    inner.text(4.5, 3, "test fold: not used", ha="center", va="center", rotation=90, fontsize=9)
    outer.set(title="Outer folds measure the error", ylabel="round")
    inner.set(title="Inside round 1, folds choose λ", ylabel="inner round")
    for ax in outer, inner:
        ax.set(xlim=(0, 5), ylim=(5.6, 0.4), xticks=[], yticks=range(1, 6))
        ax.set_xlabel("rows of the table")
    return show(
        fig,
        "In each of five outer rounds, another fifth of the rows is the test fold. The other four "
        "fifths are cut into five inner folds, which choose λ without seeing the test fold.",
    )


def error_curve(lambdas: Array, errors: Array, baseline: float, measure: str, unit: str) -> Picture:
    """The cross-validation error against λ, under the baseline's."""
    fig, ax = panels()
    ax.semilogx(lambdas, errors, "s-", ms=3, color=colors.TEST, label="model")
    ax.plot(lambdas[errors.argmin()], errors.min(), "o", ms=10, mfc="none", color=colors.INK)
    ax.axhline(baseline, color=colors.MUTED, ls=":", lw=1.2, label="baseline")
    ax.set(xlabel="λ", ylabel=f"held-out {measure}" + f" ({literal(unit)})" * bool(unit))
    ax.set_ylim(0, 1.1 * min(max(errors.max(), baseline), 3 * baseline))
    ax.legend(loc="lower right")
    return show(
        fig,
        f"The error is lowest at λ = {lambdas[errors.argmin()]:g}. There it is "
        f"{errors.min():.3g}, and the baseline's is {baseline:.3g}.",
    )


def held_out(f: pd.Series, y: pd.Series, classes: Sequence[str], unit: str) -> Picture:
    """Predictions and residuals or, for two classes, the probabilities that each class got."""
    if not classes:
        alt = f"Held-out predictions against the truth. Their correlation is {f.corr(y):.2f}."
        target = f"{y.name} ({unit})" if unit else str(y.name)
        return case_studies.residuals(f.to_numpy(), y.to_numpy(), target, alt)
    fig, ax = panels()
    edges = np.linspace(0, 1, 11)
    zeros, ones = (np.histogram(f[y == label], edges)[0] for label in (0, 1))
    first, second = (f"truly {literal(name)}" for name in classes)
    ax.stairs(zeros, edges, fill=True, alpha=0.45, color=colors.NEGATIVE, label=first)
    ax.stairs(ones, edges, lw=1.8, color=colors.POSITIVE, label=second)
    ax.set(xlabel=f"predicted probability of {literal(classes[1])}", ylabel="held-out rows")
    ax.set_ylim(0, 1.3 * ax.get_ylim()[1])
    ax.legend(loc="upper center")
    return show(
        fig,
        f"The mean probability of {classes[1]} is {f[y == 1].mean():.2f} for rows of that class, "
        f"and {f[y == 0].mean():.2f} for the others.",
    )


def weight_ranges(w: pd.Series, low: pd.Series, high: pd.Series, label: str) -> Picture:
    """The ten weights of largest size, each with a line from `low` to `high`."""
    names = w.abs().nlargest(10).index
    fig, ax = panels(height=1 + 0.36 * len(names))
    for place, name in enumerate(names):
        ax.plot([low[name], high[name]], [-place] * 2, lw=2.5, color=colors.WEIGHT)
        ax.plot(w[name], -place, "o", ms=6, color=colors.WEIGHT)
        ax.plot([0, 0], [-place - 0.3, -place + 0.22], lw=1, color=colors.INK)
        ax.axhline(-place - 0.33, color="0.8", lw=0.6, zorder=0)
        ax.text(0.01, 0.24 - place, literal(name), fontsize=9, transform=ax.get_yaxis_transform())
    ax.set(yticks=[], ylim=(0.67 - len(names), 0.7), xlabel=literal(label))
    ax.spines["left"].set_visible(False)
    steady = int((low[names] * high[names] > 0).sum())
    return show(
        fig,
        f"The largest weight is that of {names[0]}. For {steady} of the {len(names)} largest, the "
        "range stays on one side of 0.",
    )
