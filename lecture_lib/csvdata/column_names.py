"""Finding a column by its name, and naming columns and rows in a message."""

from collections.abc import Iterable

from lecture_lib.table_files import name_key


def find_name(name: str, names: list[str]) -> str:
    """The column that `name` means, whatever its case and spacing."""
    matches = [name] if name in names else [n for n in names if name_key(n) == name_key(str(name))]
    if len(matches) != 1:
        problem = "could mean" if matches else "is not among the columns"
        raise ValueError(f"{name!r} {problem} {listed(matches or names)}; copy the exact name")
    return matches[0]


def listed(names: Iterable[object], most: int = 30) -> str:
    """The first names, in quotes."""
    shown = [repr(str(name)[:40]) for name in names]
    return _some(shown, most) or "missing"


def rows(numbers: Iterable[int]) -> str:
    """Row numbers as a spreadsheet counts them.

    >>> rows([4]), rows(range(2, 20))
    ('row 4', 'rows 2, 3, 4, 5, 6, 7, 8, 9 and 10 more')
    """
    shown = [str(number) for number in numbers]
    return f"{'rows' if len(shown) > 1 else 'row'} {_some(shown, 8)}"


def _some(items: list[str], most: int) -> str:
    rest = f" and {len(items) - most} more" if len(items) > most else ""
    return ", ".join(items[:most]) + rest
