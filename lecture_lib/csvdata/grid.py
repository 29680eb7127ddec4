"""Finding the table in a file: its names, its units and the rows that are examples."""

import io
import re
from collections.abc import Collection
from dataclasses import dataclass
from itertools import zip_longest

import pandas as pd

from lecture_lib.csvdata.column_names import listed, rows
from lecture_lib.csvdata.spelling import BLANK, decimal_marks, is_number, plain
from lecture_lib.table_files import Row, TableFile, name_key
from lecture_lib.workbooks import MAX_CELLS

_WORD = r"#|[^\W\d]{3}"
_SENTENCE = r"[^\W\d].*(: | \S+ \S+ )"  # It has a colon, or at least four words.


@dataclass(frozen=True)
class Header:
    """`places` gives each name's position. The body starts after `row`, at `offset` in the text.

    `below` holds the body's first rows.
    """

    places: dict[str, int]
    units: dict[str, str]
    row: int
    offset: int
    below: list[Row]

    def sample(self, name: str, count: int = 20) -> list[str]:
        """The column's first cells."""
        place = self.places[name]
        return [plain(row[place]) for row in self.below[:count] if place < len(row)]


def header(file: TableFile, wanted: Collection[str]) -> Header:
    """The fullest row that has one of the `wanted` names, and a row of units below it."""
    lines = [row for row, _ in file.top]
    start = max(file.naming(wanted), key=lambda i: sum(map(bool, lines[i])), default=None)
    if start is not None:
        names = [re.sub(r"^# (?=.)", "", plain(cell)) for cell in lines[start]]
        names = names[1:] if names[0] == "#" and file.delimiter == " " else names  # np.savetxt.
        _refuse_numbers_above(lines[:start], sum(map(bool, names)))
        return _with_units(names, file.top, start)
    widest = max(lines, key=lambda row: sum(not is_number(plain(c)) for c in row if c), default=[])
    if widest and all(is_number(plain(cell)) for row in lines for cell in row if cell):
        widest = [f"column {place + 1}" for place in range(len(widest))]
        if {*map(name_key, wanted)} & {*map(name_key, widest)}:
            return Header({name: j for j, name in enumerate(widest)}, {}, 0, 0, lines)
    raise ValueError(
        f"no header has the column {listed(wanted, 3)}; the names seem to be "
        f"{listed(filter(None, widest))}. Check the spelling, and that every quotation mark is "
        "closed. If the names look garbled, save the table as 'CSV UTF-8', or pass encoding="
    )


def _refuse_numbers_above(lines: list[Row], width: int) -> None:
    for number, row in enumerate(lines, start=1):
        if sum(is_number(plain(cell)) for cell in row) > width / 2:
            raise ValueError(
                f"row {number} has numbers above the header; move the header to the top"
            )


def _with_units(names: Row, top: list[tuple[Row, int]], start: int) -> Header:
    if twice := [name for j, name in enumerate(names) if name and name in names[:j]]:
        raise ValueError(f"two columns are named {listed(twice)}; rename one")
    places = {name: place for place, name in enumerate(names) if name}
    lines = [row for row, _ in top]
    second = next((i for i in range(start + 1, len(top)) if any(lines[i])), start)
    units = {}
    if second > start and _holds_units(lines[second], lines[second + 1 :]):
        cells = [plain(cell).strip("()[] ") for cell in lines[second]]
        units = {n: u for n, u in zip(names, cells, strict=False) if n and u.strip("-–")}
        start = second
    return Header(places, units, start + 1, top[start][1], lines[start + 1 :])


def _holds_units(row: Row, below: list[Row]) -> bool:
    """No numbers, words where the next rows have numbers, and none of the next rows' words."""
    cells = [plain(cell) for cell in row]
    if any(is_number(cell) or cell.startswith(("<", ">")) for cell in cells):
        return False
    over_numbers = False
    for cell, *others in zip_longest(cells, *below[:20], fillvalue=""):
        column = [plain(other) for other in others if other.strip()]
        if 2 * sum(map(is_number, column)) > len(column):
            over_numbers |= cell not in BLANK
        elif cell.strip("-–") and cell in column:
            return False
    return over_numbers


def decimal_mark(head: Header, names: Collection[str]) -> str:
    """The decimal marks that the first rows of these columns show: none, one or both."""
    cells = {cell for name in names for cell in head.sample(name, max(3, 100 // len(names)))}
    return "".join(sorted({decimal_marks(cell) for cell in cells} - {"", ".,"}))


def body(file: TableFile, head: Header, mark: str, as_text: Collection[str]) -> pd.DataFrame:
    """The rows by number, and the columns by position. pandas converts those of plain numbers."""
    text = file.text[head.offset :]
    if f"0{mark}00000000" in text and re.search(r"0[.,]0{8,}[1-9]", text):
        mark = ""  # pandas 2 keeps 17 digits, and counts these zeros among them.

    def parse(width: int) -> pd.DataFrame:
        return pd.read_csv(
            io.BytesIO(text.encode()), sep=file.delimiter, names=range(width), low_memory=False,
            decimal=mark if mark in {".", ","} - {file.delimiter} else "\x01",  # Or else none.
            dtype={head.places[name]: object for name in as_text}, skipinitialspace=" " in text,
            na_values=BLANK, keep_default_na=False, skip_blank_lines=False,
            nrows=MAX_CELLS // width + 1,
        )  # fmt: skip

    try:
        frame = parse(max([1 + max(head.places.values()), *map(len, head.below)]))
    except pd.errors.ParserError:  # A longer row, or an open quotation mark, which `rows` names.
        frame = parse(max(map(len, file.rows())))
    if frame.size > MAX_CELLS:
        raise ValueError(f"the table has more than {MAX_CELLS:,} cells; use fewer rows")
    if '"' in text and len(frame) < text.count("\n") + (not text.endswith("\n")):
        file.rows()  # Some cell has several lines: make sure that it has swallowed no row.
    frame.index = pd.RangeIndex(head.row + 1, head.row + 1 + len(frame))
    return frame


def examples(frame: pd.DataFrame, head: Header, labels: Collection[str]) -> pd.DataFrame:
    """Without empty rows, notes and repeats of the header. `labels` are columns of any text."""
    places = list(head.places.items())
    (name, first), (last_name, last) = places[0], places[-1]
    # The first and the last column show which rows deserve a slower look.
    suspect = frame[last].isna()
    if frame[first].dtype.kind == frame[last].dtype.kind == "O":
        suspect |= frame[last].isin([last_name, head.units.get(last_name)])
        suspect |= frame[first].str.startswith("#", na=False)
    if not suspect.any():
        return frame
    if frame[first].dtype.kind != "O":  # Then the only rows to pass over are empty ones.
        empty = frame[suspect & frame[first].isna()].isna().all(axis=1)
        return frame.drop(index=empty.index[empty]) if empty.any() else frame
    odd = frame[suspect]
    filled = odd.notna().sum(axis=1)
    start = odd[first].astype(object).fillna("").astype(str).str.strip()
    has_numbers = odd.drop(columns=first).map(lambda cell: is_number(str(cell))).any(axis=1)
    comment = start.str.match("#( |$)")
    repeat = start.isin([name, head.units.get(name)]) & (filled > 1)
    # Alone in its row, "B" may be a specimen without readings; a sentence is a note.
    numeric = name not in labels and any(map(is_number, head.sample(name)))
    note = (filled == 1) & start.str.match(_WORD if numeric else _SENTENCE)
    skip = (filled == 0) | note | (~has_numbers & (comment | repeat))
    return frame.drop(index=odd.index[skip]) if skip.any() else frame


def strays(frame: pd.DataFrame, head: Header, delimiter: str) -> list[str]:
    """A sentence for each column that has entries but no name."""
    problems = []
    for place in sorted(set(frame.columns) - set(head.places.values())):
        used = frame[place].dropna()
        counts = pd.to_numeric(used, errors="coerce").diff().iloc[1:].eq(1).all()
        index = counts and len(used) == len(frame) and place < min(head.places.values())
        if len(used) and not index:  # pandas and R write row numbers without a name.
            problems.append(
                f"{rows(used.index[:1])} has '{used.iloc[0]}' in column {place + 1}, which has no "
                f"name; name or delete that column, or remove a stray {delimiter!r} from "
                f"{rows(used.index)}"
            )
    return problems


def split_numbers(
    frame: pd.DataFrame, head: Header, unused: Collection[str], keep: Collection[int | str]
) -> list[str]:
    """Rows such as 1,250,260 under area,price,note: a comma in a number has shifted the rest."""
    *_, (name, last) = head.places.items()
    share = sum(map(is_number, head.sample(name))) / max(1, len(head.below[:20]))
    if last < 2 or share > (0.9 if name in unused else 0.5):
        return []
    entries = frame[last].unique()
    held = frame[frame[last].isin([cell for cell in entries if str(cell)[:1].isdigit()])]
    held = held[pd.to_numeric(held[last], errors="coerce").notna()]
    rare = len(held) <= max(1, len(frame) * (0.5 if name in unused else 0.02))
    if held.empty or not (rare or (name in unused and len(held) < min(len(frame), 20))):
        return []
    # A number that was split leaves two whole numbers side by side.
    left = held.apply(pd.to_numeric, errors="coerce").iloc[:, :last]
    right = left.shift(-1, axis=1)
    pairs = (left % 1 == 0) & (right % 1 == 0)
    if not rare:  # Where the last column often has numbers, only thousands count.
        pairs &= (left < 10) & (right >= 100) & (right < 1000)
    if not (found := [row for row in held.index[pairs.any(axis=1)] if row not in keep]):
        return []
    return [
        f"column {name!r} has a number only in {rows(found)}, so a comma inside a number may have "
        f"shifted the cells; write it without the comma, or pass keep={found[:20]} if it is right"
    ]
