"""An explorer as HTML that holds every position. explorer.js swaps between them."""

import json
import zlib
from html import escape

from lecture_lib.explorers.controls import Choice, Control, Steps, Toggle
from lecture_lib.explorers.frames import Frames
from lecture_lib.figures.display import asset

MAX_POSITIONS = 2000
MAX_BYTES = 250_000  # Gzipped, as a web server sends it.
_ADVICE = (
    "Give the controls fewer values, drop a control, draw fewer points, "
    "or draw whatever does not change before draw."
)


def fragment(explorer: Frames) -> str:
    """The controls, the first picture, and the layers of all the others."""
    controls = list(explorer.controls.values())
    if explorer.count > MAX_POSITIONS:
        sizes = " × ".join(f"{len(control.values)} ({control.label})" for control in controls)
        raise ValueError(
            f"This explorer has {sizes} = {explorer.count:,} positions, and a page can hold "
            f"{MAX_POSITIONS:,}. {_ADVICE}"
        )
    layers: dict[str, int] = {}  # Each distinct layer is stored once.
    frames, readouts = [], []
    packer, size = zlib.compressobj(), 0
    for done, position in enumerate(explorer.positions()):
        frame = explorer.first if position == explorer.start else explorer.frame(position)
        new = "".join(svg for panel in frame.panels for svg in panel if svg not in layers)
        size += len(packer.compress(new.encode()))
        _check_size(size, f"after {done + 1} of its {explorer.count} positions")
        frames.append([[layers.setdefault(s, len(layers)) for s in p] for p in frame.panels])
        readouts.append(frame.readout)
    if frames.count(frames[0]) == len(frames):
        raise ValueError("No control changes the picture: draw must draw on this figure's axes")
    explorer.scene.check_repeats(explorer.values(explorer.start))
    data = {
        "texts": [control.texts for control in controls],
        "layers": list(layers),
        "frames": frames,
        "readouts": readouts,
    }
    script = json.dumps(data, ensure_ascii=False, separators=(",", ":"))
    script = script.replace("</", "<\\/").replace("<!", "\\u003c!")
    html = (
        f"<div class='explorer mathjax_ignore'><form class='explorer-controls' autocomplete='off'>"
        f"{''.join(_control(name, control) for name, control in explorer.controls.items())}</form>"
        f"{still(explorer, max(readouts, key=len), layers)}"
        f"<script type='application/json'>{script}</script></div>"
    )
    _check_size(len(zlib.compress(html.encode())), "in all")
    return html


def still(explorer: Frames, longest: str = "", numbers: dict[str, int] | None = None) -> str:
    """The first position: its settings in words, its readout and its picture."""
    settings = ", ".join(f"{c.label}: {c.texts[c.start]}" for c in explorer.controls.values())
    return (
        f"<p class='explorer-settings'>{escape(settings)}</p>"
        f"{readout(explorer.first.readout, longest)}{explorer.picture(explorer.first, numbers)}"
    )


def readout(text: str, longest: str = "") -> str:
    """The readout, with room kept for the longest one so that the figure does not jump."""
    return (
        f"<div class='explorer-readout mathjax_ignore' data-longest='{escape(longest)}'>"
        f"<span role='status'>{escape(text)}</span></div>"
    )


def styles() -> str:
    """The style sheets that an explorer needs."""
    return f"<style>{asset('figures/figure.css')}{asset('explorers/explorer.css')}</style>"


def standalone(alt: str, html: str) -> str:
    """A whole page around a `fragment`."""
    return (
        "<!doctype html><html lang='en' style='color-scheme:light dark'><meta charset='utf-8'>"
        "<meta name='viewport' content='width=device-width,initial-scale=1'>"
        f"<title>{escape(alt)}</title>{styles()}"
        f"<script>{asset('explorers/explorer.js')}</script>"
        "<main style='max-width:50rem;margin:auto;font-family:system-ui,sans-serif'>"
        f"<h1 style='font-size:1rem;font-weight:400'>{escape(alt)}</h1>"
        f"{html}</main></html>"
    )


def _check_size(size: int, when: str) -> None:
    if size > MAX_BYTES:
        raise ValueError(
            f"This explorer takes {size // 1000} kB gzipped {when}, and a page can hold "
            f"{MAX_BYTES // 1000} kB. {_ADVICE}"
        )


def _control(name: str, control: Control) -> str:
    """Labels wrap their inputs and the form scopes their names, so no id is needed."""
    label, name = escape(control.label), escape(name)
    title = f"<span class='explorer-label'>{label}</span>"
    if isinstance(control, Toggle):
        box = f"<input type='checkbox' name='{name}'{' checked' * control.start}>"
        return f"<div class='explorer-control'><label>{box}{title}</label></div>"
    if isinstance(control, Choice):
        options = "".join(
            f"<label><input type='radio' name='{name}' value='{index}'"
            f"{' checked' * (index == control.start)}>{escape(text)}</label>"
            for index, text in enumerate(control.texts)
        )
        return (
            f"<div class='explorer-control' role='radiogroup' aria-label='{label}'>"
            f"{title}{options}</div>"
        )
    text = escape(control.texts[control.start])
    buttons = (
        f"<span class='explorer-buttons' role='group' aria-label='{label}'>"
        "<button type='button' data-step='-1'>Back</button>"
        "<button type='button' data-play>Play</button>"
        "<button type='button' data-step='1'>Step</button></span>"
    )
    return (
        f"<div class='explorer-control'><label class='explorer-slider'>{title}"
        f"<input type='range' name='{name}' min='0' max='{len(control.values) - 1}' "
        f"value='{control.start}' aria-valuetext='{text}'>"
        f"<span class='explorer-value' aria-hidden='true' "
        f"data-longest='{escape(max(control.texts, key=len))}'><span>{text}</span></span></label>"
        f"{buttons if isinstance(control, Steps) else ''}</div>"
    )
