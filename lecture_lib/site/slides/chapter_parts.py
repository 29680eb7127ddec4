"""Finding a figure, table, equation or prediction in a chapter, by words that it contains."""

import difflib
import re
from collections.abc import Iterator
from typing import NamedTuple

from nbformat import NotebookNode

from lecture_lib.site.author_checks import CHECK

_IN_PROSE = {
    "equation": re.compile(r"^\$\$.*?\$\$", re.MULTILINE | re.DOTALL),
    "table": re.compile(r"(?:^\|.*\n?)+", re.MULTILINE),
    "code": re.compile(r"(?<=^```python\n).*?(?=^```)", re.MULTILINE | re.DOTALL),
}
_BOX = r"^:{{3,}}\{{admonition\}} {}\n(?::.*\n)*((?s:.*?))^:{{3,}}$"
_PREDICTION = re.compile(
    f"{_BOX.format('Predict, then try')}((?s:.*?)){_BOX.format('What you should have seen')}",
    re.MULTILINE,
)
_IN_OUTPUT = {"explorer": "class='explorer ", "figure": "class='lecture-figure", "table": "<table"}


class Part(NamedTuple):
    kind: str
    text: str  # Where its name is looked for: the code of its cell, or its own Markdown.
    content: str
    answer: str = ""  # Of a prediction.


def parts(chapter: NotebookNode) -> list[Part]:
    """All that a slide can show of a chapter that has been run."""
    found = [part for cell in chapter.cells if cell.cell_type == "code" for part in _of_cell(cell)]
    prose = "\n\n".join(
        CHECK.sub("", cell.source) if cell.cell_type == "markdown" else f"    {cell.source!r}"
        for cell in chapter.cells
    )
    for kind, pattern in _IN_PROSE.items():
        found += [Part(kind, text, text) for text in pattern.findall(prose)]
    for question, cells, answer in _PREDICTION.findall(prose):
        found.append(Part("prediction", f"{question}\n{cells}", question, answer))
    return found


def _of_cell(cell: NotebookNode) -> Iterator[Part]:
    yield Part("code", cell.source, cell.source)
    if printed := "".join(output.get("text", "") for output in cell.outputs):
        yield Part("output", cell.source, printed)
    for output in cell.outputs:
        html = output.get("data", {}).get("text/html", "")
        kind = next((kind for kind, mark in _IN_OUTPUT.items() if mark in html), None)
        if kind and "data-problem" not in html and "data-quiz" not in html:
            yield Part(kind, cell.source, html)


def find(among: list[Part], kind: str, words: str) -> Part:
    """The one part of this kind whose text contains `words`."""
    candidates = [part for part in among if part.kind == kind]
    found = [part for part in candidates if words in " ".join(part.text.split())]
    if len(found) == 1:
        return found[0]
    if found:
        problem = f"more than one {kind} contains '{words}'. Use words from just one"
    else:
        names = {name for part in candidates for name in re.findall(r"\w+", part.text)}
        close = "".join(f" Did you mean '{n}'?" for n in difflib.get_close_matches(words, names, 1))
        problem = f"no {kind} contains '{words}'.{close} The chapter has {len(candidates)}"
    raise ValueError(problem + "".join(f"\n  - {_summary(part)}" for part in found or candidates))


def _summary(part: Part) -> str:
    lines = (line for line in part.text.splitlines() if not line.startswith(("from ", "import ")))
    return " ".join(" ".join(lines).split())[:150]
