"""Explorers for diffusion. They never use the test hosts."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from lecture_lib import datasets, features, linear, selection
from lecture_lib.arguments import Array
from lecture_lib.datasets.simulations import BOLTZMANN, furnace_runs, true_diffusion
from lecture_lib.explorers import Explorer, Slider, explore
from lecture_lib.figures import colors, panels
from lecture_lib.lessons.shared.real_fits import fit_rows


def law_against_polynomial() -> Explorer:
    """Two fits that agree where there is data, and disagree outside it."""
    grid = np.linspace(600, 1400, 81)[:, None]
    truth = np.log10(true_diffusion(grid[:, 0]))
    fig, axes = panels(2)
    for ax, title in zip(axes, ["Arrhenius law", "Polynomial in T"], strict=True):
        ax.axvspan(1000, 1350, color=colors.TRAIN, alpha=0.1, lw=0)
        ax.plot(grid, truth, "--", color=colors.TRUTH, zorder=3, label="truth")
        ax.plot([], [], color=colors.MODEL, lw=2, label="fit")
        ax.plot([], [], "o", ms=4, color=colors.TRAIN, label="simulated runs")
        ax.set(title=title, xlim=(600, 1400), ylim=(-25, -9))
        ax.set(xlabel="temperature (K)", ylabel="log₁₀ of D (m²/s)")
        ax.legend(loc="lower right")

    def draw(degree: int, experiment: int) -> str:
        T, D = furnace_runs(seed=experiment - 1)
        y, both, misses = np.log10(D), np.vstack([T, grid]), []
        tables = 1 / (BOLTZMANN * both), features.polynomial((both - 1175) / 100, degree)
        for ax, F in zip(axes, tables, strict=True):
            f = linear.predict(F[len(T) :], *linear.fit(F[: len(T)], y))
            ax.plot(grid, f, color=colors.MODEL, lw=2)
            ax.plot(T, y, "o", ms=4, color=colors.TRAIN, zorder=4)
            misses.append(_factor(f[0] - truth[0]))
        return f"At 600 K, the law is {misses[0]}, and the polynomial is {misses[1]}."

    return explore(
        fig,
        draw,
        "The law stays near the truth below the measured range. Every polynomial leaves it.",
        degree=Slider("Degree", range(1, 6), start=2),
        experiment=Slider("Experiment", range(1, 6)),
    )


def _factor(powers_of_ten: float) -> str:
    side, size = "high" if powers_of_ten > 0 else "low", abs(powers_of_ten)
    if size > 6:
        return f"{size:.0f} powers of ten too {side}"
    return f"{float(f'{10**size:.2g}'):,g} times too {side}"


def two_kinds_of_validation() -> Explorer:
    """Random folds are best at a small λ. A new host needs a much larger one."""
    data = datasets.diffusion()
    assert data.groups is not None
    train, _ = selection.grouped_split(data.groups, 0.25)
    X, y, host = data.X[train], data.y[train], data.groups[train]
    lambdas = [10.0**power for power in range(-4, 6)]
    f_random, rmse_random = _held_out(X, y, selection.fold_labels(len(y), 9), lambdas)
    f_host, rmse_host = _held_out(X, y, host, lambdas)
    names, place = np.unique(host, return_inverse=True)

    fig, (left, right) = panels(2)
    left.semilogx([], [], "s-", ms=5, color=colors.TEST, label="folds by host")
    left.semilogx(lambdas, rmse_random, "o--", ms=3, color=colors.PENALTY, label="random folds")
    left.set(xlabel="λ", ylabel="held-out RMSE (eV)", ylim=(0, 1.05))
    left.legend(loc="upper right")
    right.axhline(0, color=colors.MUTED, lw=0.8)
    right.set_xticks(range(len(names)), names)
    right.set(xlabel="host", ylabel="residual f − y (eV)", xlim=(-0.6, 8.6), ylim=(-2.05, 2.05))

    def draw(lambda_: float) -> str:
        k = lambdas.index(lambda_)
        # This curve grows from the slider's start, so that it does not give the answer away.
        first, last = sorted([lambdas.index(10), k])
        shown = slice(first, last + 1)
        left.plot(lambdas[shown], rmse_host[shown], "s-", ms=5, color=colors.TEST)
        left.axvline(lambda_, color=colors.INK, lw=1)
        for f, shift, marker, color in [
            (f_random, -0.17, "o", colors.PENALTY),
            (f_host, 0.17, "s", colors.TEST),
        ]:
            residuals = (f[k] - y).clip(-2, 2)
            right.plot(place + shift, residuals, marker, ms=3, mew=0, alpha=0.6, color=color)
        return f"RMSE {rmse_random[k]:.2f} eV on random folds, and {rmse_host[k]:.2f} on new hosts."

    return explore(
        fig,
        draw,
        "Random folds are best at λ = 10. New hosts are best at λ = 1000, with a higher error.",
        lambda_=Slider("λ", lambdas, start=10),
    )


def _held_out(X: Array, y: Array, fold: NDArray[Any], lambdas: list[float]) -> tuple[Array, Array]:
    """For each λ: every row's held-out prediction, and the RMSE with one vote for each fold."""
    f, errors = np.empty((len(lambdas), len(y))), []
    for out in (fold == label for label in np.unique(fold)):
        f[:, out] = fit_rows(X, y, np.flatnonzero(~out), lambdas)[1][:, out]
        errors.append(np.mean((f[:, out] - y[out]) ** 2, axis=1))
    return f, np.sqrt(np.mean(errors, axis=0))
