"""Columns that say which specimen a row is, or when it was made, and nothing about it."""

import re

import pandas as pd

_SPECIMEN, _NUMBER = "sample|specimen|시편|시료", r"id|no\.?|nr\.?|number|name|#|번호"
_ID = re.compile(
    rf"({_SPECIMEN})[ _]?({_NUMBER})?|(test|run)[ _]?({_NUMBER})|(.*[ _])?id|no\.|#|번호", re.I
)
_YEAR, _TWO = r"(19|20)\d\d", r"\d\d?[-./] ?\d\d?"
_DATE = re.compile(
    rf"({_YEAR}[-./] ?{_TWO}|{_TWO}[-./] ?{_YEAR})(\D.*)?|{_YEAR}(0[1-9]|1[0-2])[0-3]\d(\.0)?"
)
_MANY = 10  # Fewer "samples" than this are kinds of material.


def is_id(name: str, cells: pd.Series) -> bool:
    """Whether the name says so, and the entries are many, and are no measurements."""
    if not _ID.fullmatch(name) or (cells.dtype == float and (cells % 1).any()):
        return False
    return bool(cells.nunique() >= _MANY)


def counts_rows(numbers: pd.Series) -> bool:
    """Whether they rise in steps of 1, or are 1, 2, 3, … in any order, with a few deleted."""
    if numbers.diff().iloc[1:].eq(1).all():
        return True
    some = numbers.dropna()
    dense = 0 <= some.min() <= 2 and some.max() <= 1.25 * len(some)
    return bool(dense and len(some) >= _MANY and some.is_unique and not (some % 1).any())


def holds_dates(cells: pd.Series) -> bool:
    """Whether the first entries are dates with a full year. 1-2-4 may be a mixing ratio."""
    entries = (str(cell) for cell in cells.to_numpy()[:100] if pd.notna(cell))
    return bool(_DATE.fullmatch(next(entries, ""))) and all(map(_DATE.fullmatch, entries))


def holds_remarks(cells: pd.Series) -> bool:
    """Whether so few entries repeat that a new row would have none of them."""
    some = cells.iloc[:5000]
    different, filled = some.nunique(), some.count()
    return bool(different > max(6, 0.6 * filled) or 0 < different == filled)
