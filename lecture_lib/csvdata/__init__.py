"""Your own table as X and y. Whatever could be read in two ways is refused, with the reason."""

from collections.abc import Collection, Sequence
from pathlib import Path

import numpy as np
import pandas as pd

from lecture_lib.csvdata import specimens, values
from lecture_lib.csvdata.column_names import find_name, rows
from lecture_lib.csvdata.reading import Options, Reading
from lecture_lib.csvdata.repeats import identical_rows
from lecture_lib.csvdata.specimens import Specimens
from lecture_lib.datasets import Data

__all__ = ["Specimens", "load", "read", "read_new"]


def load(
    path: str | Path,
    target: str,
    *,
    drop: str | Sequence[str] = (),
    group: str | None = None,
    keep: Collection[int] = (),
    decimal: str | None = None,
    encoding: str | None = None,
    sheet: str | None = None,
) -> Data:
    """A CSV file or workbook of numbers as arrays: y is the column `target`, X the others.

    The header is the row that names `target`; letter case and spaces in a name do not matter.
    Titles, notes and a row of units are passed over. TRUE is 1, 12% and 12 ± 3 are 12, and 2×10^3
    is 2000. A file of numbers alone has the names "column 1", "column 2" and so on. Text or a gap
    in a used column is refused (`read` takes both), and so is a row that holds the totals or means
    of the table, or of a batch of up to 2,000 rows. One ValueError lists every problem, with rows
    as a spreadsheet counts them. The limits are 50 MB and 25 million cells.

    `drop` names columns to leave out. Rows with the same entry in the column `group` share a
    label in `.groups`; by default, rows with identical features do. The rest settle doubts:
    `keep` lists refused rows that are real examples, `decimal` ("." or ",") says what 1,250 means,
    and `sheet` names a workbook's sheet. Text is taken to be Unicode, or what Korean or Western
    Excel writes; if names look garbled, give `encoding`, such as "cp949", "cp1252" or "cp1251".

    >>> import tempfile
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     path = Path(folder, "bars.csv")
    ...     _ = path.write_text("Batch 7\\ncarbon;Hardness\\n0,2;150\\n0,45;212,5\\n")
    ...     data = load(path, "hardness")
    >>> data.X.tolist(), data.y.tolist()
    ([[0.2], [0.45]], [150.0, 212.5])
    """
    file = Reading.open(path, [str(target)], Options(keep, decimal, encoding, sheet))
    target, features, group = _roles(file, str(target), drop, group)
    file.parse([target, *features], [group] if group else [])
    columns = [file.numbers(name) for name in [target, *features]]
    file.refuse_summaries(columns)
    for column in columns:
        way_out = "" if column.name == target else f", or pass drop=[{column.name!r}]"
        file.refuse_text(column, f"write a plain number{way_out}")
        if len(column.gaps):
            file.problems.append(
                f"column {column.name!r} has a missing value in {rows(column.gaps)}; fill it in "
                f"or delete the row{way_out}"
            )
    groups = file.groups(group) if group else None
    file.finish()
    y, *arrays = (column.numbers.to_numpy() for column in columns)
    groups = identical_rows(arrays, len(y)) if groups is None else groups
    credit = f"Read from {file.path.name}."
    return Data(np.array(arrays).T, y.copy(), tuple(features), target, credit, groups)


def read(
    path: str | Path,
    target: str,
    *,
    drop: str | Sequence[str] = (),
    group: str | None = None,
    categories: str | Sequence[str] = (),
    keep: Collection[int | str] = (),
    decimal: str | None = None,
    encoding: str | None = None,
    sheet: str | None = None,
) -> Specimens:
    """As `load`, for a table with categories and gaps, and a target of numbers or two classes.

    Nothing is filled in or encoded: that belongs inside the folds. Rows without a target are left
    out. So are empty columns, columns of names, remarks or dates, and a first column that counts
    the rows; `.notes` says so, and `keep` may name such a column to use it after all. A column
    such as "Sample" or "ID" whose entries repeat is the `group`, unless you name another.
    `categories` names columns whose numbers are only labels, such as the steel grades 304 and 316.
    """
    file = Reading.open(path, [str(target)], Options(keep, decimal, encoding, sheet))
    target, features, group = _roles(file, str(target), drop, group)
    labels = file.find(categories)
    file.parse([target, *features], [*labels, *([group] if group else [])])
    return specimens.assemble(file, target, features, group, labels)


def read_new(
    path: str | Path,
    like: Specimens,
    *,
    decimal: str | None = None,
    encoding: str | None = None,
    sheet: str | None = None,
) -> pd.DataFrame:
    """The features of new specimens, found by name and arranged as in `like.X`.

    Other columns are passed over. A missing column, or one in another unit, is a ValueError.
    If `path` is the file that `like` came from, it is read with the same options.
    """
    same = Path(path).expanduser() == like.path and sheet is None
    options = like.options if same else Options((), decimal, encoding, sheet)
    file = Reading.open(path, list(like.X), options)
    found = {name: match[0] for name in like.X if (match := file.find(name))}
    labels = [there for name, there in found.items() if like.X[name].dtype == object]
    file.parse(list(found.values()), labels)
    columns = {}
    for name, there in found.items():
        if there in labels:
            columns[name] = values.categories(file.text(there), like.X[name])[0]
            continue
        column = file.numbers(there)
        columns[name], unit = column.numbers, like.units.get(name)
        file.refuse_text(column)
        if unit and column.unit and unit != column.unit:
            file.problems.append(f"column {there!r} is in {column.unit}; the model needs {unit}")
    file.finish()
    return pd.DataFrame(columns).rename_axis("row")


def _roles(
    file: Reading, target: str, drop: str | Sequence[str], group: str | None
) -> tuple[str, list[str], str | None]:
    """The target, the features and the group, as the file spells them."""
    target = find_name(target, list(file.head.places))
    aside, groups = file.find(drop), file.find(group)
    if target in (*groups, *aside):
        raise ValueError(f"{target!r} is the target, so it cannot also be in drop or group")
    if not (features := [n for n in file.head.places if n not in (target, *groups, *aside)]):
        raise ValueError(
            f"{file.path.name} needs at least one feature column and one row of numbers"
        )
    return target, features, groups[0] if groups else None
