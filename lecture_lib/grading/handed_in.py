"""The code in a handed-in file. Metadata, cell ids and outputs are never needed."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from lecture_lib.grading import files
from lecture_lib.grading.downloads import File, UnreadableError

MAX_CODE = 2_000_000

_TYPED_ID = re.compile(
    r"""^[ \t]*student_id[ \t]*(?::[ \t]*\w+[ \t]*)?=[ \t]*(?:["'“‘](.*?)["'”’]|(\w*\d\w*))""", re.M
)


@dataclass(frozen=True)
class Work:
    """Code cells in order. `damage` says why some may be missing; `prose` is the other cells."""

    cells: list[str]
    damage: str = ""
    prose: Sequence[str] = ()

    @property
    def student_id(self) -> str:
        """The last id typed. It is read, not run, so it is known even if the code fails."""
        typed = ("".join(groups) for cell in self.cells for groups in _TYPED_ID.findall(cell))
        ids = [files.clean(text)[:100] for text in typed if re.search(r"\w", text)]
        return ids[-1] if ids else ""

    def answered(self, ids: Iterable[str]) -> list[str]:
        """The questions that the code defines or checks."""
        code = "\n".join(self.cells)
        return [id_ for id_ in ids if defines(code, id_) or re.search(rf"check\(.{id_}\b", code)]

    def written(self, starters: Mapping[str, str]) -> frozenset[str]:
        """The questions that the code defines by something other than their starter code."""
        code = "\n".join(self.cells)
        return frozenset(
            id_ for id_, starter in starters.items() if defines(code.replace(starter, ""), id_)
        )

    def stranded(self, ids: Iterable[str]) -> list[str]:
        """The questions whose answer is only in a cell that was turned into text."""
        code, text = "\n".join(self.cells), "\n".join(c for c in self.prose if "```" not in c)
        missing = (id_ for id_ in ids if not defines(code, id_))
        return [id_ for id_ in missing if re.search(rf"^(def {id_}\(|{id_} *=)", text, re.M)]

    def mentions(self, module: str) -> bool:
        """Whether the code may import or run the file `module`."""
        return any(module.removesuffix(".py") in cell for cell in self.cells)


def defines(code: str, name: str) -> bool:
    """Whether `code` seems to give `name` a value."""
    if name not in code:
        return False
    return bool(
        re.search(
            rf"\bdef\s+{name}\b|^[\w, \t]{{0,99}}\b{name}\b[\w, \t:]{{0,99}}=(?!=)", code, re.M
        )
    )


def read(file: File) -> Work:
    """The work in a notebook, whatever its extension, or in a Python script."""
    data = file.read()
    text = data.decode(json.detect_encoding(data), errors="replace").lstrip("\ufeff \t\r\n")
    if not text:
        raise UnreadableError("it is empty")
    if text.startswith("{"):
        work = _notebook(text)
    elif file.suffix == ".py":
        work = Work([text])
    elif text.startswith("%PDF"):
        raise UnreadableError("it is a PDF, not a notebook")
    elif text.startswith("<"):
        raise UnreadableError("it is a web page, not a notebook")
    else:
        raise UnreadableError("it is not a notebook")
    if sum(map(len, work.cells)) > MAX_CODE:
        raise UnreadableError(f"it holds more than the limit of {MAX_CODE:,} characters of code")
    return Work([re.sub(r"\r\n?", "\n", cell) for cell in work.cells], work.damage, work.prose)


def _notebook(text: str) -> Work:
    """Decode cell by cell, so that a file that is cut short still gives its first cells."""
    start = re.search(r'"cells"\s*:\s*\[', text)
    if not start:
        raise UnreadableError("it is not a notebook, or is cut short before its first cell")
    cells: list[str] = []
    prose: list[str] = []
    try:
        for cell in _items(text, start.end()):
            kind = prose if cell.get("cell_type") in ("markdown", "raw") else cells
            kind.append("".join(cell.get("source") or cell.get("input") or ""))
    except (ValueError, TypeError, AttributeError, RecursionError):
        return Work(cells, f"it is cut short or damaged after {len(cells)} code cells")
    return Work(cells, prose=prose)


def _items(text: str, position: int) -> Iterator[Any]:
    decoder, gap = json.JSONDecoder(strict=False), re.compile(r"[\s,]*")
    while (match := gap.match(text, position)) and not text.startswith("]", match.end()):
        item, position = decoder.raw_decode(text, match.end())
        yield item
