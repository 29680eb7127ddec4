"""Finding the table in a text: its separator, its header and its rows."""

import io

import pandas as pd

from lecture_lib.csvdata.column_names import listed, name_key
from lecture_lib.csvdata.values import MISSING, decimal_marks

MAX_CELLS = 25_000_000
MAX_TITLE_ROWS = 200

_SEPARATORS = (",", ";", "\t", "|", " ")
_PLAIN = {ord("−"): "-", **{code: chr(code - 0xFEE0) for code in range(0xFF01, 0xFF5F)}}  # ９ → 9
_SUMMARY = {"total", "totals", "sum", "mean", "average", "avg", "std", "합계", "평균"}


def _cells(text: str, separator: str, rows: int | None = None) -> pd.DataFrame:
    """Every cell as text. Naming enough columns lets pandas read rows of unequal length."""
    lines = text.split("\n")
    width = 1 + max(line.count(separator) for line in lines)
    if width * (rows or len(lines)) > MAX_CELLS:
        raise ValueError(f"the table has more than {MAX_CELLS:,} cells; use fewer rows or columns")
    cells = pd.read_csv(
        io.StringIO(text), sep=separator, names=range(width), nrows=rows, dtype=object,
        na_filter=False, skip_blank_lines=False, skipinitialspace=True,
    )  # fmt: skip
    cells = cells.set_axis(range(1, len(cells) + 1))
    return cells.map(lambda cell: " ".join(cell.translate(_PLAIN).split()))


def _header(text: str, target: str) -> tuple[str, int]:
    """The separator and row that give the longest list of names with `target` among them."""
    found: list[tuple[bool, int, int, str, list[str]]] = []
    lines = sum(map(bool, text.split("\n")))
    for separator in _SEPARATORS:
        # Titles and names hold spaces too, so they are the separator only if nothing else is.
        if separator == " " and any(f[0] or text.count(f[3]) >= lines for f in found):
            continue
        try:
            top = _cells(text, separator, MAX_TITLE_ROWS + 1)
        except pd.errors.ParserError:  # With the wrong separator, quotation marks do not pair.
            continue
        for row, *cells in top.itertuples():
            names = [cell for cell in cells if cell]
            named = len(names) > 1 and name_key(target) in map(name_key, names)
            size = sum(bool(named or not decimal_marks(name)) for name in names)
            found.append((named, size, -row, separator, names))
    named, _, row, separator, names = max(found, key=lambda f: f[:3], default=(False, 0, 0, "", []))
    if not named:
        raise ValueError(
            f"no header has the column {target!r} beside other columns; the names seem to be "
            f"{listed(names)}. Check the spelling, and that every quotation mark is closed. "
            "If the names look garbled, save the table as 'CSV UTF-8'"
        )
    return separator, -row


def read_table(text: str, target: str) -> tuple[pd.DataFrame, str]:
    """The rows under the header, indexed by row number, and the separator."""
    separator, start = _header(text, target)
    try:
        cells = _cells(text, separator)
    except pd.errors.ParserError as error:
        raise ValueError(f"a quotation mark is not closed; pandas says: {error}") from None
    header, filled = cells.loc[start], (cells != "").sum(axis=1)
    for row, *above in cells.loc[: start - 1].itertuples():
        if sum(bool(decimal_marks(cell)) for cell in above) > filled[start] / 2:
            raise ValueError(f"row {row} has numbers above the header; move the header to the top")
    # A note is a comment or a single piece of text, alone in its row, that holds no measurement.
    note = cells[0].str.match(r"#( |$)") | ((filled == 1) & cells[0].str.match(r"#|[^\W\d]"))
    note &= ~cells[0].map(name_key).isin(MISSING) & ~cells.iloc[:, 1:].map(decimal_marks).any(
        axis=1
    )
    repeated = (cells == header).all(axis=1)
    body = cells[(cells.index > start) & (filled > 0) & ~note & ~repeated]
    for place in header.index[header == ""]:
        used = body[place][body[place] != ""]
        counts = any(list(used) == [str(k + i) for i in range(len(body))] for k in (0, 1))
        if len(used) and not (counts and place < header.ne("").argmax()):  # pandas's row numbers.
            raise ValueError(
                f"row {used.index[0]} has {used.iloc[0]!r} in column {place + 1}, which has no "
                f"name; name or delete that column, or remove a stray {separator!r} from the row"
            )
    names = header[header != ""].str.replace(r"^# (?=.)", "", regex=True)
    if names.duplicated().any():
        raise ValueError(f"two columns are named {names[names.duplicated()].iloc[0]!r}; rename one")
    for row, label in body[names.index[0]].drop_duplicates(keep=False).items():
        if row in body.index[-3:] and name_key(label).rstrip(":") in _SUMMARY:
            raise ValueError(f"row {row} ({label!r}) summarizes the other rows; delete it")
    return body[names.index].set_axis(list(names), axis=1), separator
