"""A page as the passages that a search can find: plain text, one for each heading."""

import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

from docutils import nodes

# These only repeat or test what a section teaches, and would crowd it out.
_REPEATS = ("Summary", "Quiz", "Next")
_SIGNS = {"cdot": "·", "times": "×", "approx": "≈", "le": "≤", "ge": "≥", "partial": "∂"}
_SIGNS |= {"sum": "Σ", "dots": "…", "top": "T", "log": "log ", "lambda": "λ", "infty": "∞"}
_SMALL = {
    "_": dict(zip("0123456789ijknmr", "₀₁₂₃₄₅₆₇₈₉ᵢⱼₖₙₘᵣ", strict=True)),
    "^": dict(zip("0123456789-()iT", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁽⁾ⁱᵀ", strict=True)),
}


class Passage(NamedTuple):
    link: str
    title: str
    page: str
    text: str


def passages(docname: str, doctree: nodes.document) -> Iterator[Passage]:
    """The prose under each heading. Code, outputs, figures and displayed equations are left out."""
    page = ""
    for section in doctree.findall(nodes.section):
        title = plain(section[0])
        link = f"{docname}.html#{section['ids'][0]}" if page else f"{docname}.html"
        page = page or title
        text = " ".join(_prose(section))
        if text and title not in _REPEATS:
            yield Passage(link, title, page, text)


def _prose(parent: nodes.Element) -> Iterator[str]:
    for child in parent.children:
        if isinstance(child, nodes.paragraph):
            yield plain(child)
        elif isinstance(child, nodes.Element) and not isinstance(child, nodes.section):
            yield from () if child.get("nb_element") else _prose(child)


def plain(node: nodes.Node) -> str:
    """The text of a title or a paragraph, with its formulas in Unicode."""
    if isinstance(node, nodes.math):
        return formula(node.astext())
    if isinstance(node, nodes.raw):
        return ""
    return "".join(map(plain, node.children)) if node.children else node.astext().replace("\n", " ")


def formula(tex: str) -> str:
    r"""A short formula in Unicode, or an ellipsis if it is too involved for one line of text.

    >>> formula(r"1 - \alpha\lambda/m"), formula(r"\mathbf{w}_j^2"), formula(r"\frac{a+b}{c}")
    ('1 − αλ/m', 'wⱼ²', '…')
    """
    text = re.sub(r"\\(?:mathbf|boldsymbol|text|mathrm)(?:\{([^{}]*)\})?|\\[,;!]", r"\1", tex)
    text = re.sub(r"\\([a-z]+)", lambda match: _SIGNS.get(match[1]) or _greek(match[1]), text)
    text = re.sub(r"([_^])(?:\{([^{}]*)\}|(.))", _lowered_or_raised, text)
    return "…" if re.search(r"[\\{}_^]", text) else text.replace("-", "−")


def _greek(name: str) -> str:
    try:
        return unicodedata.lookup(f"GREEK SMALL LETTER {name}")
    except KeyError:
        return "\\"


def _lowered_or_raised(match: re.Match[str]) -> str:
    return "".join(_SMALL[match[1]].get(letter, "\\") for letter in match[2] or match[3] or "")
