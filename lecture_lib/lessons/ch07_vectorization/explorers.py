"""An explorer for vectorization."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import PathPatch
from matplotlib.path import Path

from lecture_lib.arguments import Array
from lecture_lib.explorers import Choice, Explorer, Steps, explore
from lecture_lib.figures import colors, panels

_COUNT = 16
# One pass of the loop is one time step. The split is an illustration, not a measurement.
_INTERPRETER, _ARITHMETIC = 0.8, 0.2


def loop_against_vector() -> Explorer:
    """Sixteen updates on a timeline: a Python loop beside one NumPy statement."""
    j = np.arange(_COUNT, dtype=float)
    fig, (left, right) = panels(2)
    for ax, title in [(left, "Loop: w[j] = w[j] − 0.1 * d[j]"), (right, "Vector: w = w − 0.1 * d")]:
        ax.set(xlim=(0, _COUNT + 0.2), ylim=(_COUNT - 0.4, -0.6), title=title)
        ax.set(xlabel="time step", ylabel="index j of the weight")
        ax.set(xticks=range(0, _COUNT + 1, 4), yticks=range(0, _COUNT, 5))
        ax.plot([], [], lw=6, solid_capstyle="butt", color="0.72", label="interpreter")
        ax.plot([], [], lw=6, solid_capstyle="butt", color=colors.MODEL, label="arithmetic")
        ax.legend(loc="upper right")

    def timeline(ax: Axes, waits: Array, sums: Array, time: int) -> int:
        # Rows that share one wait join into one block.
        _blocks(ax, waits, _INTERPRETER, time, "0.72", 0.84 if waits.any() else 1)
        _blocks(ax, sums, _ARITHMETIC, time, colors.MODEL, 0.84)
        ax.plot([time, time], [-1, _COUNT], color=colors.INK, lw=0.8, ls=":", zorder=1)
        return int(np.sum(sums < time - _ARITHMETIC / 2))

    def draw(time: int, width: int) -> str:
        sums = _INTERPRETER + j // width * _ARITHMETIC
        by_loop = timeline(left, j, j + _INTERPRETER, time)
        by_vector = timeline(right, 0 * j, sums, time)
        finished = f", finished at time {sums[-1] + _ARITHMETIC:g}" if by_vector == _COUNT else ""
        return (
            f"Weights updated: {by_loop} of {_COUNT} by the loop, "
            f"{by_vector} of {_COUNT} by the vector form{finished}."
        )

    return explore(
        fig,
        draw,
        "A timeline of 16 updates. The loop waits for the interpreter before every update. "
        "The vector form waits once, and finishes much earlier.",
        time=Steps("Time step", range(_COUNT + 1), start=1),
        width=Choice("Numbers per instruction", [1, 4, 16]),
    )


def _blocks(ax: Axes, starts: Array, length: float, time: float, color: str, height: float) -> None:
    """A bar in row j from starts[j], cut off at `time`."""
    corners = np.zeros((_COUNT, 5, 2))
    corners[..., 0] = np.minimum(starts[:, None] + length * np.array([0, 1, 1, 0, 0]), time)
    corners[..., 1] = np.arange(_COUNT)[:, None] + height / 2 * np.array([-1, -1, 1, 1, -1])
    ax.add_artist(PathPatch(Path.make_compound_path_from_polys(corners), color=color, lw=0))
