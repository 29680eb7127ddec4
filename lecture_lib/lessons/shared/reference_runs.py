"""The picture of a reference run, for chapters 4 and 5."""

from matplotlib.figure import Figure
from matplotlib.ticker import StrMethodFormatter

from lecture_lib.figures import colors
from lecture_lib.figures.drawing import Array
from lecture_lib.figures.layout import panels


def long_run(steps: Array, costs: Array, parameters: Array, stop: int) -> Figure:
    """The cost and (b, w₁, w₂) on a log axis of steps, with a line where a short run stopped."""
    fig, (left, right) = panels(2)
    left.plot(steps, costs, color=colors.TRAIN)
    left.set(ylabel="cost J", title="The cost")
    right.axhline(0, color=colors.MUTED, linewidth=0.8)
    looks = [("b", colors.INK, "-"), ("w₁", colors.WEIGHT, "-"), ("w₂", colors.WEIGHT, "--")]
    for values, (name, color, dashes) in zip(parameters.T, looks, strict=True):
        right.plot(steps, values, dashes, color=color, label=name)
    right.set(ylabel="value", title="The parameters")
    right.legend()
    for ax in left, right:
        ax.set(xscale="log", xlabel="step (log scale)")
        ax.xaxis.set_major_formatter(StrMethodFormatter("{x:.0f}"))
        ax.axvline(stop, color=colors.MUTED, linestyle=":")
    left.text(stop, 0.9, f" step {stop}", transform=left.get_xaxis_transform(), fontsize=9)
    return fig
