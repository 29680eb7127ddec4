"""Restyle a figure for a black-and-white printer, where the book's colours look alike."""

from collections import defaultdict
from itertools import chain, cycle
from typing import Any

import numpy as np
from matplotlib.collections import Collection
from matplotlib.colors import LinearSegmentedColormap, to_hex, to_rgb, to_rgba
from matplotlib.contour import ContourSet
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Patch
from matplotlib.text import Text

DASHES = ("-", "--", ":", "-.", (0, (8, 2)), (0, (5, 1, 1, 1, 1, 1)))
MARKERS = ("o", "^", "s", "x", "D", "v", "+")
FILLS = (0.25, 1.0, 0.65, 0.0, 0.85, 0.45)
RAMP = LinearSegmentedColormap.from_list("ink", ["0.85", "0.1"])  # Its lightest end still shows.


def without_colour(figure: Figure) -> Figure:
    """The figure, in which what differed only in colour differs in dash, marker or shade."""
    _lines(figure.findobj(Line2D))
    _fills([*figure.findobj(Patch), *figure.findobj(Collection)])
    for text in figure.findobj(Text):
        if _coloured(text.get_color()):
            text.set_color("black")
    return figure


def _coloured(colour: Any) -> bool:
    return len(set(to_rgb(colour))) > 1


def _lines(lines: list[Any]) -> None:
    # A legend's samples are lines too, with the same look, so they change with their curves.
    looks: dict[tuple[str, str], dict[str, list[Any]]] = defaultdict(dict)
    for line in lines:
        if _coloured(line.get_color()) or to_hex(line.get_color()) == "#000000":
            look = line.get_linestyle(), str(line.get_marker())
            looks[look].setdefault(to_hex(line.get_color()), []).append(line)
    used = set(chain(*looks))
    dashes = cycle([dash for dash in DASHES if dash not in used])
    markers = cycle([marker for marker in MARKERS if marker not in used] or MARKERS)
    for (dash, marker), by_colour in looks.items():
        for k, colour in enumerate(sorted(by_colour)):
            change: dict[str, Any] = {}
            if k and marker != "None":
                change = {"marker": next(markers)}
            elif k and dash != "None":
                change = {"linestyle": next(dashes)}
            for line in by_colour[colour]:
                for side in ("markerfacecolor", "markeredgecolor"):
                    if _coloured(getattr(line, f"get_{side}")()):
                        line.set(**{side: "black"})
                line.set(color="black", **change)


def _fills(shapes: list[Any]) -> None:
    greys = cycle(FILLS)
    shades: dict[str, float] = defaultdict(lambda: next(greys))
    for shape in shapes:
        if isinstance(shape, ContourSet) and not shape.filled:
            shape.set_edgecolor("black")
            continue
        if isinstance(shape, Collection) and shape.get_array() is not None:
            shape.set_cmap(RAMP)
            continue
        faces, edges = (
            np.reshape(c, (-1, 4)) for c in (shape.get_facecolor(), shape.get_edgecolor())
        )
        if any(face[3] and _coloured(face) for face in faces):
            new = [to_rgba(str(shades[to_hex(c)]), c[3]) if _coloured(c) else c for c in faces]
            shape.set(facecolor=new if new[1:] else new[0], edgecolor="black", linewidth=0.7)
        elif any(edge[3] and _coloured(edge) for edge in edges):
            shape.set_edgecolor("black")
