"""A problem's Markdown as HTML."""

import re
from collections.abc import Callable
from html import escape
from typing import Any

from latex2mathml.converter import convert
from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin

from lecture_lib import sections

_FORMULA_AND_MARK = re.compile(r'\(?<span class="math inline">[^<]*</span>[.,;:?!)]+')


def tex(source: str, display: bool) -> str:
    """Mathematics for a page that has MathJax, or for a course platform."""
    return rf"\[{escape(source)}\]" if display else rf"\({escape(source)}\)"


def mathml(source: str, display: bool) -> str:
    """Mathematics that a browser sets by itself. Notebooks do not all typeset their widgets."""
    return convert(source, display="block" if display else "inline")


class Prose:
    r"""`math` writes each formula. With `root`, the way to the site, a cited section is a link.

    >>> print(Prose(tex).inline("Is $a < b$? Read [[3#why-b-is-left-out]]."))
    Is <span class="math inline">\(a &lt; b\)</span>? Read 3.4.
    """

    def __init__(self, math: Callable[[str, bool], str], root: str | None = None) -> None:
        def write(source: str, options: dict[str, Any]) -> str:
            return math(source, options["display_mode"])

        self._root = root
        self._markdown = MarkdownIt("commonmark", {"html": False}).enable("table")
        self._markdown.use(dollarmath_plugin, renderer=write, double_inline=True)

    def block(self, text: str) -> str:
        """Paragraphs, equations, tables and code."""
        return self._unbroken(self._markdown.render(self._cited(text)).strip())

    def inline(self, text: str) -> str:
        """A prompt, an option or a message."""
        return self._unbroken(self._markdown.renderInline(self._cited(text)))

    def see(self, section: str) -> str:
        """The sentence that sends the reader to a section."""
        found = sections.find(section)
        return self.inline(f"See section [[{found.name}]].") if found.in_book else ""

    def _unbroken(self, html: str) -> str:
        """On the site, a line could otherwise break between a formula and its full stop."""
        if self._root is None:
            return html
        return _FORMULA_AND_MARK.sub(r'<span class="unbroken">\g<0></span>', html)

    def _cited(self, text: str) -> str:
        if self._root is None:
            return sections.cite(text)
        return sections.cite(
            text, lambda to: f"[{to.number}]({self._root}{to.link})" if to.in_book else to.number
        )


SITE = Prose(tex, "../")
NOTEBOOK = Prose(mathml)
