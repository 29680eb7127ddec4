"""One column as numbers or as categories, with everything that is wrong in it."""

import re
from contextlib import suppress
from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from lecture_lib.csvdata import spelling
from lecture_lib.csvdata.column_names import rows
from lecture_lib.csvdata.spelling import BLANK, MISSING, TRUTH, plain

_NONE = pd.Series([], dtype=object)


@dataclass
class Column:
    """`numbers` is NaN for a gap and for `text`, which holds the cells that are not numbers."""

    name: str
    numbers: pd.Series
    text: pd.Series
    unit: str = ""
    problems: list[str] = field(default_factory=list)

    @property
    def mostly_text(self) -> bool:
        return not self.text.empty and len(self.text) > self.numbers.count()

    @property
    def labelled(self) -> bool:
        """Whether it is text, or a few levels such as 0, 1 and "2+" of which none is a slip."""
        if self.text.empty or self.mostly_text:
            return self.mostly_text
        levels = self.text.nunique() + self.numbers.nunique()
        return levels <= 10 and self.text.value_counts().min() >= max(3, len(self.numbers) / 20)

    @property
    def gaps(self) -> pd.Index:
        blank = np.isnan(self.numbers.to_numpy())
        return self.numbers.index[blank].difference(self.text.index) if blank.any() else _NONE.index


@dataclass(frozen=True)
class Marks:
    """The decimal mark that the reader gave, those that the file shows, and its delimiter."""

    given: str | None
    shown: str
    delimiter: str

    @property
    def usual(self) -> str:
        """One mark, unless there is doubt. Where commas are decimals, they do not part cells."""
        return self.given or self.shown or ("." if self.delimiter in ", " else "")


def numbers(name: str, cells: pd.Series, marks: Marks) -> Column:
    """What pandas could not convert is read here, each different cell once."""
    if cells.dtype.kind == "O" and _holds_names(cells):
        return Column(name, pd.Series(np.nan, cells.index), cells.dropna())
    if cells.dtype.kind == "O" and marks.usual == ".":
        with suppress(TypeError, ValueError):  # A note, gone by now, may have been the only text.
            if "_" not in "".join(cells.dropna().tolist()):  # Python reads 1_0 as 10.
                cells = cells.astype(object).astype(float)
    if cells.dtype.kind in "iufb":
        column = Column(name, cells if cells.dtype == float else cells.astype(float), _NONE)
    else:
        codes, unique = pd.factorize(cells)
        texts = [plain(str(cell)) for cell in unique]
        values, units, doubts = _convert(texts, marks)
        words = np.isnan(values) & np.array([t.lower() not in MISSING for t in texts], dtype=bool)
        # The code of a gap is -1, which picks the appended entry.
        column = Column(name, pd.Series(np.append(values, np.nan)[codes], cells.index), _NONE)
        column.text = cells[np.append(words, False)[codes]]
        if not column.mostly_text:
            column.problems += _in_doubt(name, cells, np.isin(codes, doubts))
            column.unit = _one_unit(column, np.append(units, "")[codes])
    if (infinite := np.isinf(column.numbers.to_numpy())).any():
        column.numbers = column.numbers.mask(infinite, 0)
        column.problems.append(
            f"column {name!r} has a number that is infinite or too large in "
            f"{rows(cells.index[infinite])}"
        )
    return column


def categories(cells: pd.Series, known: pd.Series | None = None) -> tuple[pd.Series, list[str]]:
    """Labels, in which "oil", "Oil" and "oil " are one, and the spellings that were replaced.

    The spelling is that of the `known` labels, or else the most common one.
    """
    codes, unique = pd.factorize(cells)
    texts = [plain(str(cell)) for cell in unique]
    order = np.argsort(np.bincount(codes[codes >= 0], minlength=len(texts)), kind="stable")
    usual = {texts[k].casefold(): texts[k] for k in order}
    usual |= {
        label.casefold(): label for label in (() if known is None else known.dropna().unique())
    }
    labels = [np.nan if text in BLANK else usual[text.casefold()] for text in texts]
    replaced = [t for t, label in zip(texts, labels, strict=True) if t != label and t not in BLANK]
    chosen = np.array([*labels, np.nan], dtype=object)[codes]
    return pd.Series(chosen, cells.index, dtype=object), sorted(set(replaced))


def _holds_names(cells: pd.Series) -> bool:
    """Whether a sample from all over a long column shows hundreds of words, and no number."""
    sample = cells.iloc[:: len(cells) // 500 + 1].dropna().unique()
    return len(sample) > 200 and not any(spelling.is_number(plain(str(cell))) for cell in sample)


def _convert(texts: list[str], marks: Marks) -> tuple[np.ndarray, list[str], list[int]]:
    """Each text's value and unit, and the positions of those that have two readings."""
    parts = [spelling.split_unit(text) for text in texts]
    fits = [spelling.decimal_marks(digits) for digits, _ in parts]
    own = set(fits) - {"", ".,"}
    usual = marks.given or "".join(own | set(marks.shown)) or marks.usual
    # 1,250 means thousands only if its column shows this, or it had to be quoted for its comma.
    grouped = any(fit and re.search(r"[.,].*[.,]", t) for t, fit in zip(texts, fits, strict=True))
    grouped |= marks.delimiter == "," and marks.shown == "." and not own
    values, doubts = np.full(len(texts), np.nan), []
    for k, ((digits, _), mark) in enumerate(zip(parts, fits, strict=True)):
        if len(mark) == 2 and re.search("[.,]", digits):
            mark = usual
            if len(mark) != 1 or not (marks.given or mark in digits or grouped):
                doubts.append(k)
                mark = "."  # Any value will do: the file is refused.
        values[k] = spelling.value(digits, mark[0]) if mark else TRUTH.get(digits.lower(), np.nan)
    units = [unit for _, unit in parts]
    if len({unit for unit, fit in zip(units, fits, strict=True) if fit and unit}) > 2:
        values[np.array(units) != ""] = np.nan  # Labels, such as 2027 Q1.
    return values, units, doubts


def _in_doubt(name: str, cells: pd.Series, doubtful: np.ndarray) -> list[str]:
    if not doubtful.any():
        return []
    first = cells[doubtful].iloc[:1]
    return [
        f"column {name!r} has {first.iloc[0]!r} in {rows(first.index)}, where the mark could stand "
        "for decimals or for thousands; pass decimal='.' or decimal=','"
    ]


def _one_unit(column: Column, units: np.ndarray) -> str:
    """The unit that the numbers share. 12% among plain numbers could be 12 or 0.12."""
    found = pd.Series(units, column.numbers.index)[column.numbers.notna()]
    if found.empty:
        return ""
    usual = found.value_counts().index[0]
    if len(other := found[found != usual]):
        column.problems.append(
            f"column {column.name!r} mixes units: {other.iloc[0] or 'none'} in {rows(other.index)}"
            f", and {usual or 'none'} elsewhere; write every number in one unit"
        )
    return str(usual)
