"""Labels as SVG text, measured in the font that a browser will use for them."""

import re
import unicodedata
from functools import cache, lru_cache
from html import escape
from pathlib import Path
from typing import NamedTuple

import matplotlib
from matplotlib.font_manager import FontProperties
from matplotlib.ft2font import LoadFlags
from matplotlib.mathtext import MathTextParser

_MATH_SIZE = 100  # Mathematics is laid out once, at this size, and then scaled.
_HEADROOM = 0.2  # Above a formula, in ems, so that an exponent stays clear of its tick mark.
_PARSER = MathTextParser("path")


class Label(NamedTuple):
    """The content of a <text> element and its extent, in units of the font size."""

    markup: str
    width: float
    height: float
    descent: float


@cache
def _ascii_widths() -> dict[str, float]:
    """Helvetica's widths, which Arial and Liberation Sans share."""
    metrics = Path(matplotlib.get_data_path(), "fonts/pdfcorefonts/Helvetica.afm").read_text()
    rows = re.findall(r"^C (\d+) ; WX (\d+)", metrics, re.MULTILINE)
    return {chr(int(code)): int(width) / 1000 for code, width in rows if int(code) < 127}


@cache
def _width(character: str) -> float:
    if character in _ascii_widths():
        return _ascii_widths()[character]
    if unicodedata.combining(character):
        return 0
    if unicodedata.east_asian_width(character) in "WF" or character in "←→↔—…≈∞":
        return 1
    return 0.4 if unicodedata.decomposition(character).startswith(("<sub", "<super")) else 0.62


def plain(text: str) -> Label:
    """A label with no mathematics in it.

    >>> plain("a<b").markup
    'a&lt;b'
    """
    return Label(escape(text, quote=False), sum(map(_width, text)), 0.93, 0.21)


@lru_cache(maxsize=1024)
def mathematics(text: str) -> Label | None:
    """A label with $...$ in it, or None if it needs rules or glyphs that text cannot give."""
    parts = re.split(r"(?<!\\)\$", text)
    labels = []
    for index, part in enumerate(parts):
        label = _formula(part) if index % 2 and part else plain(part.replace(r"\$", "$"))
        if label is None:
            return None
        labels.append(label)
    descent = max(label.descent for label in labels)
    return Label(
        "".join(label.markup for label in labels),
        sum(label.width for label in labels),
        max(label.height - label.descent for label in labels) + descent,
        descent,
    )


def _formula(tex: str) -> Label | None:
    parsed = _PARSER.parse(f"${tex}$", 72, FontProperties(size=_MATH_SIZE))
    if parsed.rects or any(glyph[0].family_name != "DejaVu Sans" for glyph in parsed.glyphs):
        return None
    runs: list[list[str]] = []
    end = baseline = width = widest = 0.0
    previous = None
    for font, size, code, *_, x, y in parsed.glyphs:
        italic = "Oblique" in font.style_name
        bold = "Bold" in font.style_name
        # The browser advances by its own widths; only matplotlib's extra gaps are kept.
        gap = x - end if abs(x - end) > 0.08 * _MATH_SIZE else 0
        if gap or previous != (size, y, italic, bold):
            attributes = f" dx='{gap / _MATH_SIZE:.2f}em'" if gap else ""
            attributes += f" dy='{(baseline - y) / _MATH_SIZE:.3f}em'" if y != baseline else ""
            attributes += "><tspan"  # The step is the line's, whatever size a page gives the run.
            attributes += f" font-size='{size / _MATH_SIZE:.0%}'" if size != _MATH_SIZE else ""
            attributes += " font-style='italic'" * italic + " font-weight='bold'" * bold
            runs.append([attributes, ""])
        runs[-1][1] += escape(chr(code), quote=False)
        font.set_size(size, 72)
        end = x + font.load_char(code, LoadFlags.NO_HINTING).linearHoriAdvance / 65536
        width += gap + size * _width(chr(code))
        widest, baseline, previous = max(widest, width), y, (size, y, italic, bold)
    markup = "".join(f"<tspan{attributes}>{run}</tspan></tspan>" for attributes, run in runs)
    if baseline:  # A zero-width space carries the step back down to the line.
        markup += f"<tspan dy='{baseline / _MATH_SIZE:.3f}em'>&#8203;</tspan>"
    height = parsed.height / _MATH_SIZE + _HEADROOM
    return Label(markup, widest / _MATH_SIZE, height, parsed.depth / _MATH_SIZE)
