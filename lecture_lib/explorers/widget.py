"""An explorer as ipywidgets, which draws each position when it is asked for."""

import traceback
from html import escape
from typing import Any

import ipywidgets as widgets

from lecture_lib.explorers import static
from lecture_lib.explorers.controls import Choice, Control, Steps, Toggle
from lecture_lib.explorers.frames import Frames


def bundle(explorer: Frames) -> dict[str, Any]:
    """The widget, and a still picture for viewers that cannot run it."""
    return {
        **build(explorer)._repr_mimebundle_(),
        "text/html": static.styles() + static.still(explorer),
    }


def build(explorer: Frames) -> Any:
    """A box of controls above the readout and the picture."""
    rows, inputs = zip(*map(_control, explorer.controls.values()), strict=True)
    view = widgets.HTML(static.readout(explorer.first.readout) + explorer.picture(explorer.first))
    view.add_class("explorer-view")
    longest = explorer.first.readout

    def update(_: Any) -> None:
        nonlocal longest
        try:
            frame = explorer.frame([int(getattr(widget, trait)) for widget, trait in inputs])
        except Exception:
            # An error raised in a callback would reach only JupyterLab's hidden log.
            trace = escape(traceback.format_exc())
            view.value = f"<pre class='explorer-error' role='alert'>{trace}</pre>"
        else:
            longest = max(longest, frame.readout, key=len)
            view.value = static.readout(frame.readout, longest) + explorer.picture(frame)

    for widget, trait in inputs:
        widget.observe(update, trait)
    css = widgets.HTML(static.styles(), layout={"display": "none"})
    return widgets.VBox([css, *rows, view]).add_class("explorer").add_class("explorer-widget")


def _control(control: Control) -> tuple[Any, tuple[Any, str]]:
    """The row to show, and the widget and trait that hold the control's index."""
    common: dict[str, Any] = {
        "description": control.label,
        "style": {"description_width": "initial"},
    }
    if isinstance(control, Toggle):
        box = widgets.Checkbox(bool(control.start), indent=False, **common)
        return box, (box, "value")
    options = [(text, index) for index, text in enumerate(control.texts)]
    common |= {"options": options, "index": control.start}
    if isinstance(control, Choice):
        menu = widgets.Dropdown(layout={"width": "max-content"}, **common)
        return menu, (menu, "index")
    slider = widgets.SelectionSlider(layout={"width": "min(98%, 36em)"}, **common)
    if not isinstance(control, Steps):
        return slider, (slider, "index")
    last = len(options) - 1
    play = widgets.Play(control.start, max=last, interval=min(600, max(80, 8000 // last)))
    widgets.link((play, "value"), (slider, "index"))

    def button(text: str, step: int) -> Any:
        made = widgets.Button(description=text, layout={"width": "5em"})
        made.on_click(lambda _: setattr(slider, "index", min(max(slider.index + step, 0), last)))
        return made

    row = [slider, button("Back", -1), button("Step", 1), play]
    return widgets.HBox(row, layout={"flex_flow": "row wrap"}), (slider, "index")
