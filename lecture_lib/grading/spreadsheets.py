"""The cells of rosters and mark sheets, and tables that spreadsheets open safely."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable, Sequence
from pathlib import Path

from lecture_lib import table_files
from lecture_lib.grading import files

Row = list[str]

# A row with one of these titles shows where the cells end, whatever the other rows hold.
_TITLES = ("student", "question", "points", "id", "student id", "identifier", "name", "학번")
_FORMULA = re.compile(r"(?!-?[\d.,]*$)\s*[=+\-@]")
_NUMBER = re.compile(r"[+-]?(\d+[.,]?\d*|[.,]\d+)(E[+-]\d\d)?")


def read(path: Path) -> list[tuple[int, Row]]:
    """Each row that is not blank with its line number, all padded to one width."""
    rows = table_files.read(path, _TITLES).rows()
    width = max(map(len, rows), default=0)
    return [
        (line, [_unquoted(cell) for cell in row] + [""] * (width - len(row)))
        for line, row in enumerate(rows, start=1)
        if any(map(files.clean, row))
    ]


def delimiter(path: Path) -> str:
    """What separates the cells of the file; a comma for a workbook."""
    return table_files.read(path, _TITLES).delimiter


def render(rows: Iterable[Sequence[str | float | None]]) -> bytes:
    """CSV that Excel opens as UTF-8, in which no text can become a formula."""
    text = io.StringIO()
    csv.writer(text).writerows([_cell(value) for value in row] for row in rows)
    return text.getvalue().encode("utf-8-sig", errors="replace")


def number(cell: str) -> float | None:
    """The marks in a cell, with a decimal point or comma; None if it holds something else.

    >>> number("2,5"), number(" 10.00"), number("absent")
    (2.5, 10.0, None)
    """
    cell = unicodedata.normalize("NFKC", files.clean(cell)).replace("−", "-")
    return float(cell.replace(",", ".")) if _NUMBER.fullmatch(cell) else None


def heading(cell: str) -> str:
    """A column's title without case, spaces or punctuation."""
    return re.sub(r"[\W_]", "", files.clean(cell).casefold())


def alias(text: str) -> str:
    """A name without its case, or the leading zeros that spreadsheets drop from an id."""
    return re.sub(r"^0+(?=.)", "", text.casefold())


def _cell(value: str | float | None) -> str:
    if isinstance(value, str):
        return f"'{value}" if _FORMULA.match(value) else value
    return "" if value is None else f"{round(value, 2):g}"


def _unquoted(cell: str) -> str:
    """Undo the two ways of telling a spreadsheet that a cell is text."""
    if match := re.fullmatch(r'="(.*)"', cell):
        return match[1]
    return cell[1:] if cell[:1] == "'" and re.match(r"\s*[=+\-@\d]", cell[1:]) else cell
