"""Figures made of equal panels, each complete with its labels, so that they can be restacked."""

from typing import Any, NamedTuple

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backend_bases import RendererBase
from matplotlib.figure import Figure
from matplotlib.legend import Legend
from matplotlib.lines import Line2D
from matplotlib.patches import Patch
from matplotlib.text import Text
from matplotlib.transforms import Bbox

from lecture_lib.figures import colors

# A panel in inches, by how many stand in a row. A point is then about a pixel or more, in the
# book's column and when the panels are stacked on a phone.
_SIZES = {1: (4.6, 3.1), 2: (3.6, 3.0), 3: (2.7, 2.9)}
_PAD = 4  # Points between a panel's labels and its edge.
_LEGEND = {
    "fontsize": 9,
    "handlelength": 1.6,
    "handletextpad": 0.5,
    "labelspacing": 0.3,
    "columnspacing": 1.0,
    "borderaxespad": 0.3,
    "edgecolor": "0.85",
    "framealpha": 0.85,
}


class Panel(Axes):
    """Ordinary axes with a compact legend."""

    held = False  # An explorer's limits never move, so it need not track the extent of its data.

    def add_line(self, line: Line2D) -> Any:
        return self.add_artist(line) if self.held else super().add_line(line)

    def add_patch(self, p: Patch) -> Any:
        return self.add_artist(p) if self.held else super().add_patch(p)

    def legend(self, *args: Any, **kwargs: Any) -> Legend:
        return super().legend(*args, **{**_LEGEND, **kwargs})


class PanelFigure(Figure):
    """A figure that knows which part of it each panel fills."""

    cells: list[Bbox]  # In figure coordinates.
    columns: int


class Piece(NamedTuple):
    """A part of a figure that moves as one: its extent in pixels, and the axes in it."""

    box: Bbox
    axes: list[Axes]


def panels(count: int = 1, *, height: float | None = None) -> tuple[Figure, Any]:
    """A figure and its `count` equal panels: one axes, or a tuple of them.

    Up to three panels stand in a row and four make a square; on a phone they are stacked.
    `height` is each panel's height in inches, about 3 by default.

    >>> fig, (left, right) = panels(2)
    """
    if count not in range(1, 7):
        raise ValueError(f"count is {count!r}; a figure holds 1 to 6 panels")
    columns = 2 if count == 4 else min(count, 3)
    rows = -(-count // columns)
    width, usual_height = _SIZES[columns]
    figure = PanelFigure((columns * width, rows * (height or usual_height)), dpi=72)
    figure.set_layout_engine("none")
    figure.columns, figure.cells = columns, []
    for index in range(count):
        row, column = divmod(index, columns)
        cell = Bbox.from_bounds(column / columns, 1 - (row + 1) / rows, 1 / columns, 1 / rows)
        inner = cell.expanded(0.72, 0.72)
        grid = figure.add_gridspec(left=inner.x0, right=inner.x1, bottom=inner.y0, top=inner.y1)
        ax = figure.add_subplot(grid[0], axes_class=Panel)
        ax.spines[["top", "right"]].set_visible(False)
        ax.spines[:].set_color("0.4")
        ax.tick_params(which="both", color="0.4", labelsize=9.5, pad=2.5)
        ax.set_prop_cycle(color=colors.SERIES)
        figure.cells.append(cell)
    return figure, figure.axes[0] if count == 1 else tuple(figure.axes)


def loose_artists(figure: Figure) -> list[Artist]:
    """What belongs to the figure and to none of its axes, such as a suptitle."""
    return [a for a in figure.get_children() if a is not figure.patch and not isinstance(a, Axes)]


def arrange(figure: Figure, renderer: RendererBase) -> list[Piece]:
    """Make room for the labels, and say how the figure may be cut up."""
    if not isinstance(figure, PanelFigure):
        if engine := figure.get_layout_engine():
            engine.execute(figure)
        box: Any = figure.get_tightbbox(renderer).transformed(figure.dpi_scale_trans)
        box = Bbox.intersection(box, figure.bbox.expanded(2, 2)) or figure.bbox
        return [Piece(box.padded(_PAD), figure.axes)]
    if loose_artists(figure):
        raise ValueError(
            "Panels are restacked on a phone, so a title, legend or text must belong to one "
            "of them: use ax.set_title, ax.legend or ax.text in place of the figure's methods"
        )
    pieces = [Piece(cell.transformed(figure.transFigure), []) for cell in figure.cells]
    for ax in figure.axes:
        centre = _place(ax).get_points().mean(axis=0)
        distances = [abs(piece.box.get_points().mean(axis=0) - centre).sum() for piece in pieces]
        pieces[distances.index(min(distances))].axes.append(ax)
    filled = [piece for piece in pieces if any(ax.get_visible() for ax in piece.axes)]
    for _ in range(2):  # Moving the axes can change their ticks.
        margins = [_margins(piece, renderer) for piece in filled]
        bottom, top = (max((margin[side] for margin in margins), default=0) for side in (1, 3))
        for piece, (left, _, right, _) in zip(filled, margins, strict=True):
            _fit(piece, left, bottom, right, top)
    for piece in filled:
        for ax in piece.axes:
            ax.get_tightbbox(renderer, bbox_extra_artists=[])  # Settles aspect and title.
            for label in (ax.title, ax.xaxis.label, ax.yaxis.label):
                shrink_to_fit(label, piece.box, renderer)
    return pieces


def _place(ax: Axes) -> Bbox:
    return ax.get_position(original=True).transformed(ax.figure.transSubfigure)


def _margins(piece: Piece, renderer: RendererBase) -> list[float]:
    """The room that labels need on the left, below, on the right and above."""
    boxes = []
    for ax in piece.axes:
        # A note on a point that is far off the scale gets no room.
        lost = [t for t in ax.texts if not t.get_window_extent(renderer).overlaps(piece.box)]
        extra = [artist for artist in ax.get_default_bbox_extra_artists() if artist not in lost]
        boxes.append(ax.get_tightbbox(renderer, bbox_extra_artists=extra, for_layout_only=True))
    outer = Bbox.union([box for box in boxes if box is not None])
    inner = Bbox.union([ax.bbox for ax in piece.axes])
    needs = [inner.x0 - outer.x0, inner.y0 - outer.y0, outer.x1 - inner.x1, outer.y1 - inner.y1]
    least, most = [0, 0, 6, 2], [0.45 * piece.box.width, 0.4 * piece.box.height] * 2
    return [_PAD + min(max(n, low), high) for n, low, high in zip(needs, least, most, strict=True)]


def _fit(piece: Piece, left: float, bottom: float, right: float, top: float) -> None:
    """Stretch the piece's axes, together, to fill all but the margins."""
    places = [_place(ax) for ax in piece.axes]
    old = Bbox.union(places)
    new = Bbox(piece.box.get_points() + np.array([(left, bottom), (-right, -top)]))
    for ax, place in zip(piece.axes, places, strict=True):
        corners = (place.get_points() - old.p0) / old.size * new.size + new.p0
        ax.set_position(Bbox(corners / ax.figure.bbox.size))
        ax.set_in_layout(True)


def shrink_to_fit(label: Text, box: Bbox, renderer: RendererBase) -> None:
    """Make a centred title or axis label smaller if it would run out of `box`."""
    along = int(label.get_rotation() == 90)
    start, end = label.get_window_extent(renderer).get_points()[:, along]
    low, high = box.get_points()[:, along]
    room = min(2 * high - start - end, start + end - 2 * low) - _PAD
    if end - start > room > 0:
        label.set_fontsize(float(label.get_fontsize()) * room / (end - start))
