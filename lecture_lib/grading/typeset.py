"""A student's Markdown as HTML with MathML. It can hold no markup, link or picture of theirs."""

import html
import re
from functools import cache, lru_cache
from typing import Any
from xml.etree import ElementTree

from latex2mathml.converter import convert_to_element
from markdown_it import MarkdownIt
from markupsafe import Markup
from mdit_py_plugins.dollarmath import dollarmath_plugin

MAX_FORMULA = 5_000
_LAYOUT = {
    *("display", "displaystyle", "scriptlevel", "mathvariant", "columnalign", "linethickness"),
    *("stretchy", "fence", "form", "accent", "movablelimits", "width"),
}
# Jupyter typesets these without dollar signs, too.
_BARE = re.compile(
    r"(```.*?```|`[^`\n]*`|\$\$.*?\$\$|\$[^$\n]*\$)|\\\((.{1,5000}?)\\\)|\\\[(.{1,5000}?)\\\]"
    r"|(\\begin\{(align|aligned|equation|gather)\*?\}.{1,5000}?\\end\{\5\*?\})",
    re.S,
)


@lru_cache(maxsize=1024)  # An answer is shown on three pages.
def typeset(text: str) -> Markup:
    def with_dollars(found: re.Match[str]) -> str:
        return found[1] or (f"${found[2].strip()}$" if found[2] else f"$${found[3] or found[4]}$$")

    return Markup(_markdown().render(_BARE.sub(with_dollars, text)))


@cache
def _markdown() -> MarkdownIt:
    markdown = MarkdownIt("commonmark", {"html": False}).enable("table")
    markdown.disable(["link", "image", "autolink", "reference"])
    return markdown.use(
        dollarmath_plugin,
        allow_labels=False,
        allow_digits=False,
        double_inline=True,
        renderer=_mathml,
    )


def _mathml(tex: str, options: dict[str, Any]) -> str:
    """A formula that cannot be read is shown as it was typed."""
    as_typed = f"<code>{html.escape(tex)}</code>"
    if len(tex) > MAX_FORMULA or re.search(r"\\(def|(re)?newcommand|newenvironment)\b", tex):
        return as_typed  # A macro can expand without end.
    tex = re.sub(r"(\\(?:begin|end))\{(?:aligned|align|gather|equation)\*?\}", r"\1{align*}", tex)
    try:
        math = convert_to_element(tex, display="block" if options["display_mode"] else "inline")
    except Exception:  # Its errors share no narrower class.
        return as_typed
    for element in math.iter():
        element.text = element.text and html.unescape(element.text)
        element.attrib = {name: value for name, value in element.items() if name in _LAYOUT}
    return ElementTree.tostring(math, encoding="unicode", short_empty_elements=False)
