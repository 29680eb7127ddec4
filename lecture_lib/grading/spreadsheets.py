"""Reading tables as spreadsheets save them, and writing tables that spreadsheets open safely."""

import csv
import io
import re
import unicodedata
import zipfile
from collections.abc import Iterable, Sequence
from pathlib import Path

from lecture_lib.decoding import decode
from lecture_lib.grading import files

MAX_BYTES = 50_000_000
Row = list[str]

_FORMULA = re.compile(r"(?!-?[\d.,]*$)\s*[=+\-@]")
_NUMBER = re.compile(r"[+-]?(\d+[.,]?\d*|[.,]\d+)(E[+-]\d\d)?")


def read(path: Path) -> list[tuple[int, Row]]:
    """Each row that is not blank with its line number, all padded to one width."""
    if path.stat().st_size > MAX_BYTES:
        raise ValueError(f"{path} is larger than {MAX_BYTES // 10**6} MB, too large for a table")
    rows = _workbook(path) if path.suffix.lower() == ".xlsx" else _delimited(path)
    width = max(map(len, rows), default=0)
    return [
        (line, [_unquoted(cell) for cell in row] + [""] * (width - len(row)))
        for line, row in enumerate(rows, start=1)
        if any(map(files.clean, row))
    ]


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


def _cell(value: str | float | None) -> str:
    if isinstance(value, str):
        return f"'{value}" if _FORMULA.match(value) else value
    return "" if value is None else f"{round(value, 2):g}"


def _unquoted(cell: str) -> str:
    """Undo the two ways of telling a spreadsheet that a cell is text."""
    if match := re.fullmatch(r'="(.*)"', cell):
        return match[1]
    return cell[1:] if cell[:1] == "'" and re.match(r"\s*[=+\-@\d]", cell[1:]) else cell


def _delimited(path: Path) -> list[Row]:
    text = decode(path.read_bytes())
    if "\0" in text or (not text and path.stat().st_size > 4):
        raise ValueError(f"{path} is not a table; save it as CSV or .xlsx")

    def split(delimiter: str) -> list[Row]:
        lines = io.StringIO(text, newline="")
        return list(csv.reader(lines, delimiter=delimiter, skipinitialspace=True))

    def evidence(rows: list[Row]) -> tuple[int, int]:
        widths = [len(row) for row in rows[:200] if len(row) > 1]
        usual = max(widths, key=widths.count, default=0)
        return widths.count(usual), usual

    csv.field_size_limit(MAX_BYTES)  # Moodle puts whole essays in one cell.
    return max(map(split, "\t;,|"), key=evidence)


def _workbook(path: Path) -> list[Row]:
    import openpyxl

    try:
        with zipfile.ZipFile(path) as archive:
            if sum(member.file_size for member in archive.infolist()) > MAX_BYTES:
                raise ValueError(f"{path} expands past {MAX_BYTES // 10**6} MB")
        sheet = openpyxl.load_workbook(path, data_only=True).worksheets[0]
    except (zipfile.BadZipFile, KeyError) as error:
        raise ValueError(f"{path} is not an Excel workbook; save it as CSV or .xlsx") from error
    return [["" if value is None else str(value) for value in row] for row in sheet.values]
