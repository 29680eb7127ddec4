"""The cells of a student's file. Metadata and outputs are used if they are there, never needed."""

import json
import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

MAX_CODE = 2_000_000
QUOTES = "\"'“”‘’"

_TYPED_ID = re.compile(
    rf"^[ \t]*student_id[ \t]*(?::[ \t]*\w+[ \t]*)?=[ \t]*"
    rf"(?:(?:[{QUOTES}]{{3}}|[{QUOTES}])(.*?)[{QUOTES}](?!\w)|([\w@.-]*\d[\w@.-]*))",
    re.M,
)
_PASS = re.compile(r"✓ (\w+): [\d.]+ of")


class NotANotebookError(ValueError):
    """The text completes "This file cannot be read: ..."."""


class Cell(NamedTuple):
    """`kind` is "code" or "text". `role` and `question` are the handout's, or empty."""

    kind: str
    source: str
    role: str = ""
    question: str = ""


@dataclass(frozen=True)
class Work:
    """`damage` says why cells may be missing. `passed` are the questions shown with a tick."""

    every: list[Cell]
    damage: str = ""
    passed: list[str] = field(default_factory=list)

    @property
    def cells(self) -> list[str]:
        """The code cells."""
        return [cell.source for cell in self.every if cell.kind == "code"]

    @property
    def student_id(self) -> str:
        """The last id typed. It is read, not run, so it is known even if the code fails.

        >>> [script(f"student_id = {id}").student_id for id in ("s2027001", "“A 7”  # Mine.", "''")]
        ['s2027001', 'A 7', '']
        """
        typed = ("".join(groups) for cell in self.cells for groups in _TYPED_ID.findall(cell))
        last = [text for text in typed if re.search(r"\w", text)][-1:]
        words = " ".join(unicodedata.normalize("NFC", "".join(last)).split())
        return "".join(filter(str.isprintable, words))[:100]

    def answered(self, ids: Iterable[str]) -> list[str]:
        """The questions that the code defines or checks."""
        code = "\n".join(self.cells)
        return [id_ for id_ in ids if defines(code, id_) or check_call(id_).search(code)]

    def written(self, starters: Mapping[str, str]) -> frozenset[str]:
        """The questions that the code defines by something other than their starter code."""
        code = "\n".join(self.cells)
        return frozenset(
            id_ for id_, starter in starters.items() if defines(code.replace(starter, ""), id_)
        )

    def mentions(self, module: str) -> bool:
        """Whether the code may import or run the file `module`."""
        return any(module.removesuffix(".py") in cell for cell in self.cells)


def defines(code: str, name: str) -> bool:
    """Whether `code`, which need not be valid Python, seems to give `name` a value."""
    pattern = rf"\bdef\s+{name}\b|^[\w, \t]{{0,99}}\b{name}\b[\w, \t:]{{0,99}}=(?!=)"
    return name in code and bool(re.search(pattern, code, re.M))


def check_call(id_: str) -> re.Pattern[str]:
    """How a call of `check` for this question begins."""
    return re.compile(rf"check\(.{id_}\b")


def script(*cells: str) -> Work:
    """Work that is only code."""
    return _within_limit(Work([Cell("code", _lines(cell)) for cell in cells]))


def read(text: str) -> Work:
    """Decode a notebook cell by cell, so that a file that is cut short gives its first cells."""
    text = text.lstrip("\ufeff \t\r\n")
    for start, what in ("%PDF", "a PDF"), ("<", "a web page"):
        if text.startswith(start):
            raise NotANotebookError(f"it is {what}, not a notebook")
    if not text.startswith("{"):
        raise NotANotebookError("it is not a notebook")
    if not (opening := re.search(r'"cells"\s*:\s*\[', text)):
        raise NotANotebookError("it is not a notebook, or is cut short before its first cell")
    cells: list[Cell] = []
    passed: set[str] = set()
    damage = ""
    try:
        for item in _items(text, opening.end()):
            cells.append(_cell(item))
            passed.update(_PASS.findall(str(item.get("outputs"))))
    except (ValueError, TypeError, AttributeError, RecursionError):
        damage = f"it is cut short or damaged after {len(Work(cells).cells)} code cells"
    return _within_limit(Work(cells, damage, sorted(passed)))


def _items(text: str, position: int) -> Iterator[Any]:
    decoder, gap = json.JSONDecoder(strict=False), re.compile(r"[\s,]*")
    while (match := gap.match(text, position)) and not text.startswith("]", match.end()):
        item, position = decoder.raw_decode(text, match.end())
        yield item


def _cell(item: dict[str, Any]) -> Cell:
    kind = "text" if item.get("cell_type") in ("markdown", "raw") else "code"
    source = _lines("".join(item.get("source") or item.get("input") or ""))
    match item:
        case {"metadata": {"lecture": {"role": str(role)} as about}}:
            return Cell(kind, source, role, str(about.get("question", "")))
    return Cell(kind, source)


def _lines(source: str) -> str:
    return re.sub(r"\r\n?", "\n", source)


def _within_limit(work: Work) -> Work:
    if sum(map(len, work.cells)) > MAX_CODE:
        raise NotANotebookError(f"it holds more than the limit of {MAX_CODE:,} characters of code")
    return work
