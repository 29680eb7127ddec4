"""A section of a chapter as a flat list of the things that a slide can show."""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from html import escape

from bs4 import BeautifulSoup, Tag

from lecture_lib.site.slides import sentences
from lecture_lib.site.slides.sentences import Sentence

CELL_LINES = 13  # A longer cell is left to the chapter.
LINE_LENGTH = 75
# Chapters break a long sum before a sign, to fit a phone.
_PHONE_BREAK = re.compile(r"\\\\(?:\[[\w.]+\])?\s*&\s*(?:\\q?quad\s*)*(?:\{\}\s*)?(?=[-+])")
_IMPORTS = re.compile(r'(?:(?<=\n)|(?<=<span></span>))<span class="kn">(?!.*\($).*\n+', re.M)
_DEFINITION = re.compile(r"def .*(\n( .*)?)*")
_TALL = re.compile(r"\\(?:d?frac|sum|underbrace)")


@dataclass
class Block:
    kind: str
    html: str = ""
    lines: float = 0  # Its height, roughly, in lines of text.
    title: str = ""
    text: list[Sentence] = field(default_factory=list)  # Of a paragraph: what no slide has taken.
    parts: list["Block"] = field(default_factory=list)  # Of a box.


def height(text: list[Sentence]) -> float:
    """The lines that a paragraph takes, with the space after it."""
    return math.ceil(sum(len(s.text) + 1 for s in text) / LINE_LENGTH) + 0.5 * bool(text)


def read(parent: Tag) -> list[Block]:
    """The blocks directly inside a section or a box."""
    return [block for tag in parent.find_all(recursive=False) for block in _blocks(tag)]


def _blocks(tag: Tag) -> Iterator[Block]:
    if tag.css.match("p:not(.admonition-title)"):
        text = sentences.split(tag)
        yield Block("text", sentences.paragraph(text), height(text), text=text)
    elif tag.css.match("div.math"):
        yield _equation(tag)
    elif tag.css.match("ul, ol"):
        yield Block("list", parts=list(_items(tag)))
    elif tag.css.match("div.admonition, details.fold"):
        kinds = {".tip": "prompt", ".warning": "pitfall", ".fold": "answer", "*": "note"}
        kind = next(kind for selector, kind in kinds.items() if tag.css.match(selector))
        title = tag.select(".admonition-title, summary")[0].decode_contents()
        parts = read(tag)
        for part in parts:
            part.html = part.html.replace("The next cell", "The following code")
        yield Block(kind, title=title, parts=parts)
    elif tag.css.match(".cell"):
        yield from _cell(tag)
    elif tag.css.match("table, .pst-scrollable-table-container"):
        yield _table(tag if tag.name == "table" else tag.select("table")[0])
    elif tag.css.match("div[class*=highlight-]"):
        yield _code("listing", tag.select("pre"))


def _equation(tag: Tag) -> Block:
    wide = _PHONE_BREAK.sub("", tag.text)
    lines = sum(2.6 if _TALL.search(row) else 1.3 for row in wide.split(r"\\")) + 0.7
    versions = {"wide": wide, "narrow": tag.text} if wide != tag.text else {"": wide}
    html = "".join(f'<div class="math {k}">{escape(tex)}</div>' for k, tex in versions.items())
    return Block("equation", html, lines)


def _items(tag: Tag) -> Iterator[Block]:
    for number, item in enumerate(tag.find_all("li", recursive=False), start=1):
        start = f' start="{number}"' if tag.name == "ol" else ""
        text = sentences.split(item.p or item)
        html = f"<{tag.name}{start}>{item}</{tag.name}>"
        yield Block("item", html, height(text))


def _table(table: Tag) -> Block:
    for cell in table.select("th"):
        if not cell.text.strip():
            cell.name = "td"
    lines = sum(2.3 if len(row.text) > LINE_LENGTH else 1.3 for row in table.select("tr"))
    return Block("table", f'<div class="table">{table}</div>', lines)


def _code(kind: str, listings: list[Tag]) -> Block:
    html = "".join(f'<div class="highlight">{pre}</div>' for pre in listings)
    return Block(kind, html, sum(0.8 * pre.text.count("\n") + 1 for pre in listings))


def _cell(cell: Tag) -> Iterator[Block]:
    if cell.select(".problem"):
        return
    shown = cell.select(".explorer, .lecture-figure:not(.explorer *), table, .quiz form")
    for tag in shown:
        if tag.name == "table":
            yield _table(tag)
        elif tag.name == "form":
            yield Block("question", f'<div class="quiz">{tag}</div>')
        elif tag.css.match(".explorer"):
            yield Block("explorer", str(tag))
        else:
            finding = escape(str(tag.select("svg")[0].get("aria-label", "")))
            yield Block("figure", f'{tag}<p class="finding" aria-hidden="true">{finding}</p>')
    if shown:
        return
    printed = cell.select(".cell_output pre")
    if listings := cell.select(".cell_output .highlight-python pre"):
        yield _code("listing", listings)
        return
    for code in cell.select(":scope > .cell_input pre"):
        pre = BeautifulSoup(_IMPORTS.sub("", str(code)), "html.parser")
        if pre.text.count("\n") <= CELL_LINES and (printed or _DEFINITION.fullmatch(pre.text)):
            yield _code("cell", [pre, *printed])
            return
    yield Block("omitted")
