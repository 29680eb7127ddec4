"""The ways in which people write a number, a gap and a truth value."""

import re
import unicodedata

# Gaps in any column. "None" may be a treatment and "Na" an element, so case matters here.
BLANK = ["", "NA", "N/A", "n/a", "#N/A", "NaN", "nan", "NULL", "null", "?"]
# Gaps among numbers, in lower case.
MISSING = {*map(str.lower, BLANK), "none", "n.a.", "-", "--", "–", "—", "."}
TRUTH = {"true": 1.0, "false": 0.0}
# A number, for each decimal mark. The other mark, a space or an apostrophe may mark thousands.
NUMBER = {
    mark: re.compile(
        rf"[+-]?(?=[{mark}]?\d)(\d*|[1-9]\d{{0,2}}([{other} '’]\d{{3}})+)([{mark}]\d*)?"
        r"([eE][+-]?\d+)?"
    )
    for mark, other in (".,", ",.")
}

_FULL_WIDTH = {ord("−"): "-", **{code: chr(code - 0xFEE0) for code in range(0xFF01, 0xFF5F)}}
# 316L and 2nd are names, and not numbers with a unit.
_UNIT = re.compile(
    r"([$€£¥₩]?) ?(.*?\d\.?)"
    r"( ?[%‰°℃€][CF]?| [^\W\d_]\S{0,8}|(?!(?:st|nd|rd|th)$)[^\W\d_]{2,4}|)"
)
# 5x10 is the size of a specimen, so a power of ten needs its ^ or raised digits.
_POWER = re.compile(r"(?<=\d) ?[×xX*·] ?10(?:\^\(?([+-]?\d+)\)?|([⁻⁰¹²³⁴⁵⁶⁷⁸⁹]+))")
_RAISED = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻", "0123456789-")
_SCATTER = re.compile(r"(?<=\d) ?(?:±|\+/-) ?[\d.,]+")


def plain(cell: str) -> str:
    """A cell with ordinary digits, signs and spaces.

    >>> plain(" −９  mm ")
    '-9 mm'
    """
    if not cell.isascii():
        cell = unicodedata.normalize("NFC", cell).translate(_FULL_WIDTH)
    return " ".join(cell.split())


def split_unit(cell: str) -> tuple[str, str]:
    """The number and the unit beside it.

    >>> split_unit("12%"), split_unit("$1,200"), split_unit("316L")
    (('12', '%'), ('1,200', '$'), ('316L', ''))
    >>> split_unit("200 ± 5 MPa"), split_unit("1.2×10⁻¹²")
    (('200', 'MPa'), ('1.2e-12', ''))
    """
    cell = _POWER.sub(lambda power: f"e{power[1] or power[2].translate(_RAISED)}", cell)
    cell = _SCATTER.sub("", cell)
    found = _UNIT.fullmatch(cell) if len(cell) < 60 else None
    return (found[2], found[1] + found[3].strip()) if found else (cell, "")


def decimal_marks(cell: str) -> str:
    """The decimal marks with which this cell is a number: both for 12 and for 1,250."""
    digits = split_unit(cell)[0]
    return "".join(mark for mark, pattern in NUMBER.items() if pattern.fullmatch(digits))


def is_number(cell: str) -> bool:
    return bool(decimal_marks(cell))


def value(digits: str, mark: str) -> float:
    return float(re.sub(rf"[^\deE+\-{mark}]", "", digits).replace(",", "."))
