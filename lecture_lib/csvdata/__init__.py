"""Your own table as X and y. Whatever could be read in two ways is refused, with the reason."""

import re
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from lecture_lib.csvdata.column_names import find_name, name_key
from lecture_lib.csvdata.header import read_table
from lecture_lib.csvdata.values import NUMBER, decimal_marks, require_filled, to_numbers
from lecture_lib.datasets import Data
from lecture_lib.decoding import decode

__all__ = ["load"]

MAX_BYTES = 50_000_000


def load(
    path: str | Path,
    target: str,
    *,
    drop: str | Sequence[str] = (),
    group: str | None = None,
    decimal: str | None = None,
) -> Data:
    """A CSV file as data: y is the column `target`, and X holds the other columns.

    The header is the row that names `target`; letter case and spaces in a name do not matter.
    The separator, encoding and decimal mark are found from the file. Text or a missing value in
    a used column raises a ValueError that names the column and the row, as a spreadsheet counts.
    Some Western names, such as °C, are also valid in CP949 and may come out as Korean unless the
    file is UTF-8; this never changes a number.

    `drop` names columns to leave out. Rows with the same entry in the column `group` share a
    label in `.groups`; by default, rows with identical features do. `decimal` is "." or ",", and
    is needed only if the file does not show what a number such as 1,250 means.

    >>> import tempfile
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     path = Path(folder, "bars.csv")
    ...     _ = path.write_text("Batch 7\\ncarbon;Hardness\\n0,2;150\\n0,45;212,5\\n")
    ...     data = load(path, "hardness")
    >>> data.X.tolist(), data.y.tolist()
    ([[0.2], [0.45]], [150.0, 212.5])
    """
    if decimal not in (None, *NUMBER):
        raise ValueError(f"decimal is {decimal!r}; use '.' or ','")
    path = Path(path).expanduser()
    table, separator = read_table(_text(path), str(target))
    names = list(table.columns)
    target = find_name(str(target), names)
    aside = [find_name(name, names) for name in ([drop] if isinstance(drop, str) else drop)]
    group = None if group is None else find_name(group, names)
    features = [name for name in names if name not in (target, group, *aside)]
    if target in (group, *aside):
        raise ValueError(f"{target!r} is the target, so it cannot also be in drop or group")
    if not features or table.empty:
        raise ValueError(f"{path.name} needs at least one feature column and one row of numbers")
    if not any(map(decimal_marks, table.iloc[0])) and any(map(decimal_marks, table[target])):
        raise ValueError(
            f"row {table.index[0]} has no numbers; put units in the names, and delete it"
        )
    for name in [*features, target, *([group] if group else [])]:
        require_filled(table[name], numeric=name != group, droppable=name in features)
    values = to_numbers(table[[*features, target]], separator, decimal)
    X, y = values[:, :-1], values[:, -1]
    labels = table[group].map(name_key).to_numpy(dtype=str) if group else X
    groups = np.unique(labels, axis=0, return_inverse=True)[1].ravel()
    return Data(X, y, tuple(features), target, f"Read from {path.name}.", groups)


def _text(path: Path) -> str:
    if not path.is_file():
        raise FileNotFoundError(f"there is no file {path.absolute()}; check its name and folder")
    if path.stat().st_size > MAX_BYTES:
        raise ValueError(f"{path.name} is larger than {MAX_BYTES // 10**6} MB; use fewer rows")
    text = decode(path.read_bytes())
    if not text.strip() or "\0" in text:
        raise ValueError(f"{path.name} is empty or is not text; save the table as 'CSV UTF-8'")
    return re.sub(r"\r+\n|\r", "\n", re.sub("[\ufeff\u200b\x1a]", "", text))
