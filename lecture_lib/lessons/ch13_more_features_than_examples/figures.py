"""Figures for models with more features than examples."""

from collections.abc import Sequence

from matplotlib.axes import Axes

from lecture_lib.arguments import Array
from lecture_lib.figures import Picture, colors, panels, show


def count_axes(ax: Axes, threshold: int, ylabel: str) -> None:
    """Logarithmic axes against the number of features, with the threshold marked."""
    ax.set(xscale="log", yscale="log", xlabel="number of features n", ylabel=ylabel)
    ticks = [1, 3, 10, threshold, 100, 400]
    ax.set_xticks(ticks, map(str, ticks))
    ax.yaxis.set_major_formatter("{x:g}")
    ax.minorticks_off()
    ax.set_xlim(0.85, 470)
    ax.axvline(threshold, color=colors.MUTED, ls=":", lw=1, label="threshold")


def cause_of_peak(counts: Sequence[int], smallest: Array, norms: Array, threshold: int) -> Picture:
    """The smallest singular value beside the norm of the weights."""
    fig, (left, right) = panels(2, height=2.7)
    count_axes(left, threshold, "smallest singular value")
    left.plot(counts, smallest, "o-", ms=3, color=colors.TRAIN)
    left.legend(loc="lower left")
    count_axes(right, threshold, "norm of the weights ‖w‖")
    right.set_ylim(0.1, 10)
    right.plot(counts, norms, "o-", ms=3, color=colors.WEIGHT)
    return show(
        fig, "At the threshold the smallest singular value collapses and the weights are largest."
    )


def tuned_against_none(
    counts: Sequence[int], plain: Array, tuned: Array, threshold: int
) -> Picture:
    """Test error against the number of features, without a penalty and with a tuned one."""
    fig, ax = panels()
    count_axes(ax, threshold, "median test error")
    ax.plot(counts, plain, "s--", ms=3, color=colors.MUTED, label="λ = 0")
    ax.plot(counts, tuned, "s-", ms=3, lw=2, color=colors.TEST, label="λ by leave-one-out")
    ax.set_ylim(0.1, 50)
    ax.legend(loc="upper left")
    return show(
        fig, "With λ = 0 the test error peaks at the threshold. With a tuned λ it does not."
    )
