"""A figure, a drawing function and controls, drawn at any position of the controls."""

import inspect
import itertools
import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from types import FunctionType
from typing import Any

from matplotlib.figure import Figure

from lecture_lib.explorers.controls import Control
from lecture_lib.explorers.scene import Frame, Scene
from lecture_lib.figures.display import markup, take


class Frames:
    """An explorer's pictures, however they are shown.

    A position is a tuple with one index for each control.
    """

    def __init__(
        self, figure: Figure, draw: Callable[..., Any], alt: str, controls: dict[str, Control]
    ) -> None:
        take(figure, alt)
        _check(draw, controls)
        self.figure, self.draw, self.alt, self.controls = figure, draw, alt, controls
        self.start = tuple(control.start for control in controls.values())
        self.count = math.prod(len(control.values) for control in controls.values())
        self.scene = Scene(figure, _with_present_globals(draw), self.values(self.start))
        self.first = self.frame(self.start)

    def positions(self) -> Iterator[tuple[int, ...]]:
        """Every position; the last control changes fastest."""
        return itertools.product(*(range(len(c.values)) for c in self.controls.values()))

    def values(self, position: Sequence[int]) -> dict[str, Any]:
        """The drawing function's arguments at a position."""
        pairs = zip(self.controls.items(), position, strict=True)
        return {name: control.values[index] for (name, control), index in pairs}

    def frame(self, position: Sequence[int]) -> Frame:
        """Draw one position."""
        return self.scene.frame(self.values(position))

    def readout(self, **values: Any) -> str:
        """The readout for these values; a control that is left out is at its start."""
        with self.scene.drawn({**self.values(self.start), **values}) as readout:
            return readout

    def picture(self, frame: Frame, numbers: Mapping[str, int] | None = None) -> str:
        """A frame as HTML. With `numbers`, each layer is a numbered group for explorer.js."""
        drawings = [
            "".join(
                f"<g data-layer='{numbers[svg]}'>{svg}</g>" if numbers else svg for svg in panel
            )
            for panel in frame.panels
        ]
        return markup(self.figure, self.scene.pieces, drawings, self.alt)


def _with_present_globals(draw: Callable[..., Any]) -> Callable[..., Any]:
    """`draw`, and the functions beside it, reading the global variables as they are now.

    Later cells of a notebook reuse names such as `ax` and `X`. Without this, an earlier
    explorer would then draw other data on another figure.
    """
    if not isinstance(draw, FunctionType):
        return draw
    present = dict(draw.__globals__)

    def rebound(function: FunctionType) -> FunctionType:
        twin = FunctionType(
            function.__code__, present, None, function.__defaults__, function.__closure__
        )
        twin.__kwdefaults__, twin.__dict__ = function.__kwdefaults__, function.__dict__
        return twin

    for name, value in draw.__globals__.items():
        if isinstance(value, FunctionType) and value.__globals__ is draw.__globals__:
            present[name] = rebound(value)
    return rebound(draw)


def _check(draw: Callable[..., Any], controls: dict[str, Control]) -> None:
    if not controls:
        raise ValueError("explore needs a control, such as degree=Slider('Degree', range(1, 9))")
    for name, control in controls.items():
        if not isinstance(control, Control):
            raise TypeError(
                f"{name} must be a Slider, Steps, Choice or Toggle, not {type(control).__name__}"
            )
    try:
        inspect.signature(draw).bind(**controls)
    except TypeError as error:
        raise TypeError(f"draw must take the controls {', '.join(controls)}: {error}") from None
