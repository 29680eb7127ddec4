"""The sheets of an Excel workbook, as the CSV text that Excel would save."""

import csv
import io
import re
import warnings
import zipfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

MAX_UNPACKED_BYTES = 200_000_000
MAX_CELLS = 25_000_000

IsHeader = Callable[[list[str]], bool]


def sheets_as_csv(path: Path, is_header: IsHeader) -> dict[str, str]:
    """Each sheet's text, by its name. A merged cell counts in all its rows, except in a header."""
    import openpyxl

    try:
        with zipfile.ZipFile(path) as archive:
            size = sum(member.file_size for member in archive.infolist())
        if size > MAX_UNPACKED_BYTES:
            raise OverflowError
        with path.open("rb") as file, warnings.catch_warnings(action="ignore"):  # About styles.
            book = openpyxl.load_workbook(file, data_only=True, read_only=True)
            return {sheet.title: _as_csv(sheet, is_header) for sheet in book.worksheets}
    except OverflowError:
        raise ValueError(f"{path} is too large when unpacked; use fewer rows") from None
    except (zipfile.BadZipFile, KeyError, OSError, SyntaxError, ValueError):
        raise ValueError(f"{path} is not text or a workbook; save it as CSV or .xlsx") from None


def _as_csv(sheet: Any, is_header: IsHeader) -> str:
    sheet.reset_dimensions()  # Some programs state a wrong size.
    rows, cells = [], 0
    for row in sheet.iter_rows():
        if (cells := cells + len(row)) > MAX_CELLS:
            raise OverflowError
        rows.append([_shown(cell) for cell in row])
    _fill_merged(sheet, rows, is_header)
    csv.writer(text := io.StringIO(), lineterminator="\n").writerows(rows)
    return text.getvalue()


def _fill_merged(sheet: Any, rows: list[list[str]], is_header: IsHeader) -> None:
    """Give each row of a merged cell its value, which the file holds only in the first."""
    from openpyxl.utils import coordinate_to_tuple

    with sheet._get_source() as source:  # openpyxl lists them only if it loads the whole book.
        ranges = re.findall(rb'mergeCell ref="([A-Z]+\d+):[A-Z]+(\d+)"', source.read())
    for corner, last in ranges:
        number, column = coordinate_to_tuple(corner.decode())
        first, *others = rows[number - 1 : int(last)] or [[]]
        if column <= len(first) and not is_header(first):
            for row in filter(any, others):
                row.extend([""] * (column - len(row)))
                row[column - 1] = first[column - 1]


def _shown(cell: Any) -> str:
    """A cell as Excel would write it in a CSV file, but not rounded."""
    if type(cell.value) in (int, float) and "%" in re.sub(r'".*?"|\\.', "", cell.number_format):
        return f"{cell.value * 100:.15g}%"
    return "" if cell.value is None else str(cell.value)
