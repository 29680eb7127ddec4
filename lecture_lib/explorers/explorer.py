"""`explore`, and how its result shows itself."""

from collections.abc import Callable
from os import PathLike
from pathlib import Path
from typing import Any

from matplotlib.figure import Figure

from lecture_lib.explorers import static
from lecture_lib.explorers.controls import Control
from lecture_lib.explorers.frames import Frames
from lecture_lib.figures.display import is_static


class Explorer(Frames):
    """What `explore` returns. It displays as widgets in a notebook and as HTML on the site.

    A position is a tuple with one index for each control.
    """

    def __init__(
        self, figure: Figure, draw: Callable[..., Any], alt: str, controls: dict[str, Control]
    ) -> None:
        super().__init__(figure, draw, alt, controls)
        self._html = ""
        if is_static():
            # An error raised during display would be printed, and the build would carry on.
            self.html()

    def html(self) -> str:
        """Every position, for a page that includes figure.css, explorer.css and explorer.js."""
        self._html = self._html or static.fragment(self)
        return self._html

    def save(self, path: str | PathLike[str]) -> None:
        """Write a page that needs no other file, no server and no Python."""
        Path(path).write_text(static.standalone(self.alt, self.html()), encoding="utf-8")

    def __repr__(self) -> str:
        return f"<Explorer: {self.alt}>"

    def _ipython_display_(self) -> None:
        from IPython.display import display

        from lecture_lib.explorers.widget import bundle

        shown = {"text/html": self.html()} if is_static() else bundle(self)
        display({**shown, "text/plain": repr(self)}, raw=True)


def explore(
    fig: Figure, draw: Callable[..., str | None], alt: str, /, **controls: Control
) -> Explorer:
    """Give a figure controls; make this the last line of a cell.

    What is already in `fig` stays fixed, and so do its axis limits. `draw` gets each control's
    value by keyword, adds the part that changes, and returns the current numbers as text.
    `alt` describes the figure to those who cannot see it.

    >>> from lecture_lib.explorers import Slider
    >>> from lecture_lib.figures import panels
    >>> fig, ax = panels()
    >>> _ = ax.set(xlim=(0, 1), ylim=(0, 3))
    >>> def draw(w):
    ...     ax.plot([0, 1], [0, w])
    ...     return f"f(1) = {w}"
    >>> explore(fig, draw, "A line of slope w.", w=Slider("Slope", [1, 2, 3])).readout(w=3)
    'f(1) = 3'
    """
    return Explorer(fig, draw, alt, controls)
