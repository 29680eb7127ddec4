"""A CSV file or a workbook as rows of text: the one reader behind `csvdata` and the grader."""

import csv
import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from pathlib import Path

from bs4 import UnicodeDammit

from lecture_lib import workbooks

MAX_BYTES = 50_000_000
TOP = 250  # The header is among this many rows.

# What Excel writes. Without a byte-order mark, the first that fits the whole file is taken.
FOR_NAMES = ("utf-8", "cp949", "cp1252")
# Western "°C" and "µm" are also rare syllables in CP949. EUC-KR is CP949 without the rare ones.
FOR_MEASUREMENTS = ("utf-8", "euc_kr", "cp1252", "cp949")

Row = list[str]


@dataclass(frozen=True)
class TableFile:
    """A table as delimited text. `sheets` are those of a workbook that fit; this is the first."""

    path: Path
    text: str
    delimiter: str
    sheets: tuple[str, ...] = ()

    @cached_property
    def top(self) -> list[tuple[Row, int]]:
        """The first rows, each with the place in `text` where it ends. Fewer, if they are long."""
        found: list[tuple[Row, int]] = []
        for row, end in islice(self._records(self.text), TOP):
            found.append((row, end))
            if end > 30_000 and len(found) > 20:
                break
        return found

    def naming(self, names: Collection[str]) -> list[int]:
        """The positions of the first rows in which a cell is one of `names`."""
        keys = set(map(name_key, names))
        worded = ((i, row) for i, (row, _) in enumerate(self.top) if _may_name(row, keys))
        return [position for position, row in worded if keys.intersection(map(name_key, row))]

    def has_header(self, names: Collection[str]) -> bool:
        """Whether one of `names` stands in a row of several cells."""
        return any(len(self.top[position][0]) > 1 for position in self.naming(names))

    def rows(self) -> list[Row]:
        """Every row. A quotation mark that would swallow the rows below it is an error."""
        text, start = self.text + "\n\n", 0
        rows: list[Row] = []
        for row, end in self._records(text):
            rows.append(row)
            record, start = text[start:end], end
            if record.count("\n") > 1 and (end == len(text) or self._swallows(record, row)):
                raise ValueError(
                    f"{self.path}, line {len(rows)}: a quotation mark is not closed; "
                    "close it, or write out the value that it stands for"
                )
        return rows

    def _records(self, text: str) -> Iterator[tuple[Row, int]]:
        csv.field_size_limit(MAX_BYTES)  # Moodle puts whole essays in one cell.
        end = record_end = 0

        def lines() -> Iterator[str]:
            nonlocal end
            while end < len(text):
                start, end = end, text.find("\n", end) + 1 or len(text)
                line = text[start:end]
                yield self._unpadded(line) if start == record_end and ' "' in line else line

        spaces = self.delimiter == " "
        for row in csv.reader(lines(), delimiter=self.delimiter, skipinitialspace=spaces):
            yield row, (record_end := end)

    def _unpadded(self, line: str) -> str:
        """In a line typed as `1, "a, b"`, the mark opens a cell. In `1,I said, "a"` it is text."""
        mark = re.escape(self.delimiter)
        if not re.match(rf'("[^"]*"|[^"{mark}])*{mark} ', line):
            return line
        return re.sub(rf'("[^"]*")|(?<={mark}) +(?=")', r"\1", line)

    def _swallows(self, record: str, row: Row) -> bool:
        """Whether a cell of several lines comes from two stray marks, such as ditto marks."""
        try:
            next(csv.reader([record], delimiter=self.delimiter, skipinitialspace=True, strict=True))
        except csv.Error:
            return True
        edges = self.delimiter, "\n"
        for cell in (cell.strip(" ") for cell in row if "\n" in cell):
            per_line = cell.count(self.delimiter) / cell.count("\n")  # As many as a row has?
            if cell.startswith(edges) and cell.endswith(edges) and 0 < per_line <= len(row):
                return per_line >= len(row) - 2
        return False


def read(
    path: Path,
    names: Collection[str],
    *,
    delimiters: str = "\t;,|",
    likely: Sequence[str] = FOR_NAMES,
    encoding: str | None = None,
    sheet: str | None = None,
) -> TableFile:
    """The table in `path`. Any of `names` marks its header, and so its delimiter or its sheet.

    The text is in `encoding`, or else in one of the `likely` ones.
    """
    if not path.is_file():
        raise FileNotFoundError(f"there is no file {path.absolute()}; check its name and folder")
    if path.stat().st_size > MAX_BYTES:
        raise ValueError(f"{path} is larger than {MAX_BYTES // 10**6} MB; use fewer rows")
    data = path.read_bytes()
    if data.startswith(b"PK\3\4"):
        return _workbook(path, names, sheet)
    advice = "save the table as 'CSV UTF-8' or .xlsx"
    try:
        text = data.decode(encoding) if encoding else decode(data, likely)
    except LookupError:
        raise ValueError(f"encoding is {encoding!r}; use a name such as 'cp949'") from None
    except UnicodeError:
        raise ValueError(f"{path} is not {encoding} text; {advice}") from None
    if "\0" in text:
        raise ValueError(f"{path} is not text; {advice}")
    if "\r" in text:
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    for invisible in "\ufeff\u200b\x1a":
        text = text.replace(invisible, "")
    present = [d for d in delimiters if d in text or d == ","]  # A single column has none.
    return max((TableFile(path, text, d) for d in present), key=lambda t: _evidence(t, names))


def decode(data: bytes, likely: Sequence[str]) -> str:
    """The text in `data`, by its byte-order mark or the first of the `likely` encodings that fits.

    >>> decode("학번,이름".encode("cp949"), FOR_NAMES)
    '학번,이름'
    """
    return str(UnicodeDammit(data, user_encodings=[*likely]).unicode_markup) if data else ""


def name_key(name: str) -> str:
    """What is left of a name without its case and spacing.

    >>> name_key("# Hardness_HV ")
    'hardnesshv'
    """
    words = unicodedata.normalize("NFKC", name).casefold().removeprefix("# ").split()
    return "".join(words).replace("_", "")


def _may_name(row: Row, keys: set[str]) -> bool:
    """One look at the whole row, which spares a look at each cell of a wide one."""
    whole = name_key("".join(row))
    return any(key in whole for key in keys)


def _evidence(table: TableFile, names: Collection[str]) -> tuple[int, ...]:
    """How well the text splits into a table: its signs, from the most telling to the least."""
    rows = [row for row, _ in table.top if row]
    split = [row for row in rows if len(row) > 1]
    width, alike = max(Counter(map(len, split)).items(), key=lambda n: n[1], default=(0, 0))
    most_split = 2 * len(split) >= len(rows)
    not_spaces = table.delimiter != " "  # A title holds spaces too.
    has_header = table.has_header(names)
    has_name = has_header or bool(table.naming(names))  # As in a table of one column.
    return has_header, has_name, most_split, not_spaces, len(split), alike, width


def _workbook(path: Path, names: Collection[str], wanted: str | None) -> TableFile:
    keys = set(map(name_key, names))
    texts = workbooks.sheets_as_csv(path, lambda row: not keys.isdisjoint(map(name_key, row)))
    if wanted is not None and wanted not in texts:
        raise ValueError(f"{path} has no sheet {wanted!r}; its sheets are {', '.join(texts)}")
    named = [name for name in texts if TableFile(path, texts[name], ",").has_header(names)]
    fit = [wanted] if wanted else named or [max(texts, key=lambda name: len(texts[name]))]
    return TableFile(path, texts[fit[0]], ",", tuple(fit))
