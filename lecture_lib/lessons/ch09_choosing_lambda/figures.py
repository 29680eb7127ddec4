"""Figures for choosing λ."""

import numpy as np

from lecture_lib.arguments import Array
from lecture_lib.figures import Picture, colors, panels, plot_data, plot_fit, show
from lecture_lib.figures.case_studies import plot_curve
from lecture_lib.selection import ValidationCurve


def one_split(lambdas: Array, trained: Array, held_out: Array) -> Picture:
    """Training and validation error against λ."""
    fig, ax = panels()
    ax.semilogx(lambdas, trained, "o-", ms=3, color=colors.TRAIN, label="training")
    ax.semilogx(lambdas, held_out, "s-", ms=3, color=colors.TEST, label="validation")
    best = lambdas[held_out.argmin()]
    ax.axvline(best, color=colors.MUTED, ls=":", label="chosen λ")
    ax.set(xlabel="λ", ylabel="mean squared error", ylim=(0, None))
    ax.legend(loc="upper center")
    return show(
        fig, f"The training error rises with λ. The validation error is lowest at λ = {best:.2g}."
    )


def leave_one(
    x: Array, y: Array, with_all: tuple[Array, float], without_last: tuple[Array, float]
) -> Picture:
    """A line fitted with and without the last point, and that point's two errors."""
    fig, ax = panels()
    ax.set(xlim=(-0.2, 3.9), ylim=(-0.4, 3.5), xlabel="x", ylabel="y", xticks=range(4))
    plot_data(ax, x[:-1], y[:-1])
    plot_data(ax, x[-1], y[-1], color=colors.TEST, marker="s", s=36, label="the last point")
    for (w, b), style, label in [
        (with_all, "-", "fit with it"),
        (without_last, "--", "without it"),
    ]:
        plot_fit(ax, np.poly1d([w[0], b]), ls=style, label=label)
        f = x[-1] @ w + b
        ax.plot([x[-1, 0]] * 2, [y[-1], f], ":", color=colors.INK, marker="o", ms=3)
        text = f"error {f - y[-1]:.2f}".replace("-", "−")
        ax.annotate(text, (x[-1, 0], f), (5, -9), textcoords="offset points", fontsize=9)
    ax.legend(loc="upper left")
    return show(fig, "The line passes much closer to the last point when it is fitted with it.")


def one_standard_error(curve: ValidationCurve) -> Picture:
    """The bottom of a validation curve, with the limit and the two choices of λ."""
    fig, ax = panels()
    plot_curve(ax, curve)
    best = np.argmin(curve.errors)
    limit = curve.errors[best] + curve.standard_errors[best]
    ax.axhline(limit, color=colors.INK, lw=1, ls="--", label="lowest error + 1 SE")
    ax.axvline(curve.best_lambda, color=colors.MUTED, ls=":", label="λ with the lowest error")
    ax.axvline(curve.one_se_lambda, color=colors.PENALTY, label="λ of the one-SE rule")
    ax.set(xlim=(curve.best_lambda / 200, curve.one_se_lambda * 15), ylim=(0, 2.5 * limit))
    ax.legend(loc="lower left")
    return show(
        fig,
        f"The error is lowest at λ = {curve.best_lambda:.2g}. The largest λ with an error "
        f"below the limit is {curve.one_se_lambda:.2g}.",
    )
