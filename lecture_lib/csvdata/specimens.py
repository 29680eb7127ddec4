"""A table with categories and gaps, as pandas objects that a scikit-learn pipeline can take."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd

from lecture_lib.csvdata import bookkeeping, values
from lecture_lib.csvdata.column_names import listed, rows
from lecture_lib.csvdata.reading import NUMBER_OR_GAP, Options, Reading
from lecture_lib.csvdata.repeats import identical_rows
from lecture_lib.csvdata.values import Column

# The least that five folds inside five folds can work with.
FEWEST_ROWS, FEWEST_GROUPS, FEWEST_IN_A_CLASS = 10, 4, 7


@dataclass(eq=False, repr=False)
class Specimens:
    """What `read` gives. X is a DataFrame and y a Series, indexed by the file's row numbers.

    A column of X holds numbers or text, with NaN for a gap. If the target has two `classes`, y is
    0 for the first and 1 for the second; otherwise `classes` is empty. Rows with the same entry
    in `groups` belong on one side of a split. `units` gives a column's unit if the file does, and
    `notes` lists all that was repaired or left out.
    """

    X: pd.DataFrame
    y: pd.Series
    groups: np.ndarray
    classes: tuple[str, ...]
    units: dict[str, str]
    notes: list[str]
    path: Path
    options: Options

    def __repr__(self) -> str:
        m, n = self.X.shape
        return f"Specimens(m={m}, n={n}, target={self.y.name!r})"


def assemble(
    file: Reading, target: str, features: list[str], group: str | None, labels: Sequence[str]
) -> Specimens:
    """The examples that have a target. `labels` are categories, whatever they hold."""
    notes: list[str] = []
    columns = {name: file.numbers(name) for name in [target, *features] if name not in labels}
    file.refuse_summaries(list(columns.values()))
    y, classes = _target(file, target, columns.get(target), notes)
    known = y.notna().to_numpy()
    if not known.all():
        notes.append(f"Left out, with no {target!r}: {rows(y.index[~known])}.")
    found = {name: _feature(file, name, columns.get(name), features, notes) for name in features}
    kept = {name: column for name, column in found.items() if column is not None}
    if not kept:
        file.problems.append(f"no column is left as a feature. {' '.join(notes)}")
    column = group or _repeated_id(file, [name for name in features if name not in kept], notes)
    groups = file.groups(column)[known] if column else None
    file.finish()

    X, y = pd.DataFrame(kept), y.rename(target)
    if not known.all():
        X, y = X[known], y[known]
    X.index = y.index = y.index.rename("row")
    if groups is None:
        groups = _repeats(X, notes)
    elif not group:  # Several specimens of one recipe must stay together too.
        recipes = _repeats(X, said := list[str]())
        if pd.Series(recipes).groupby(groups).nunique().max() == 1:
            groups, notes = recipes, notes + said
    _require_enough(y, classes, groups)
    if len(gaps := X.isna().sum().loc[lambda count: count > 0]):
        notes.append(f"Gaps: {', '.join(f'{n} in {name!r}' for name, n in gaps.items())}.")
    if "±" in file.file.text or "+/-" in file.file.text:
        notes.append("Of a value such as 200 ± 5, only the first number is used.")
    units = {n: c.unit for n, c in columns.items() if c.unit and not c.mostly_text}
    y = y.astype(int) if classes else y
    return Specimens(X, y, groups, classes, units, notes, file.path, file.options)


def _feature(
    file: Reading, name: str, column: Column | None, features: list[str], notes: list[str]
) -> pd.Series | None:
    """The column as numbers or as categories, or None if it cannot help."""
    if column and not file.keeps(name) and (why := _useless(column, file.text(name), features)):
        notes.append(f"Left out {name!r}: {why}. To use it, pass keep=[{name!r}].")
        return None
    if column is None or column.labelled:
        found, replaced = values.categories(file.text(name))
        if replaced:
            notes.append(f"In {name!r}, {listed(replaced, 5)} took the usual spelling.")
        if column and column.numbers.count():
            notes.append(f"{name!r} holds text, so its numbers count as categories too.")
    else:
        found = column.numbers
        way_out = f"or pass drop=[{name!r}] or categories=[{name!r}]"
        file.refuse_text(column, f"{NUMBER_OR_GAP}, {way_out}")
    if not found.count():
        notes.append(f"Left out {name!r}: it is empty.")
        return None
    return found


def _useless(column: Column, cells: pd.Series, features: list[str]) -> str:
    """Why the column says nothing about a new specimen, or ""."""
    first_of_several = column.name == features[0] and len(features) > 1
    if first_of_several and bookkeeping.counts_rows(column.numbers):
        return "it only counts the rows"
    if bookkeeping.is_id(column.name, cells):
        return "it only names the specimens"
    if bookkeeping.holds_dates(cells):
        return "it holds dates"
    if column.labelled and bookkeeping.holds_remarks(cells):
        return "nearly every entry is different, as names and remarks are"
    return ""


def _repeated_id(file: Reading, names: list[str], notes: list[str]) -> str | None:
    """The column that shows several rows to come from one specimen, if there is one."""
    for name in names:
        cells = file.text(name)
        if bookkeeping.is_id(name, cells) and cells.nunique() < cells.count() == len(cells):
            notes.append(f"Rows with the same {name!r} stay in one fold.")
            return name
    return None


def _target(
    file: Reading, name: str, column: Column | None, notes: list[str]
) -> tuple[pd.Series, tuple[str, ...]]:
    """y, with NaN for a gap, and the names of its two classes if it has them."""
    if column is None or column.mostly_text:
        y = values.categories(file.text(name))[0]
    else:
        y = column.numbers
        file.refuse_text(column)
    if y.dtype != object and y.iloc[:1000].nunique() > 10:
        return y, ()
    levels = sorted(y.dropna().unique(), key=str.casefold if y.dtype == object else None)
    if len(levels) == 2:
        classes = tuple(level if isinstance(level, str) else f"{level:g}" for level in levels)
        notes.append(f"{name!r} has two classes: y is 1 for {classes[1]!r}, 0 for {classes[0]!r}.")
        return (y == levels[1]).astype(float).where(y.notna()), classes
    counting = list(range(len(levels))), list(range(1, len(levels) + 1))
    coded = len(levels) <= min(10, len(y) / 3) and levels in counting
    if len(levels) < 2:
        file.problems.append(f"the target {name!r} never changes, so there is nothing to predict")
    elif y.dtype == object:
        file.problems.append(
            f"the target {name!r} has {len(levels)} classes, {listed(levels, 6)}, and this book's "
            "models tell only two apart; keep the rows of two classes, or merge the others into one"
        )
    elif coded and not file.keeps(name):
        file.problems.append(
            f"the target {name!r} holds only the whole numbers {levels[0]:g} to {levels[-1]:g}. If "
            "they name classes, reduce them to two: this book's models tell only two apart. If "
            f"they are a count or a rating, pass keep=[{name!r}]"
        )
    return y, ()


def _repeats(X: pd.DataFrame, notes: list[str]) -> np.ndarray:
    """Rows with identical features are one group, unless that leaves too few to split."""
    # A gap becomes infinity, which sorts faster than NaN.
    columns = (pd.factorize(c)[0] if c.dtype == object else c.fillna(np.inf) for _, c in X.items())
    groups = identical_rows(map(np.asarray, columns), len(X))
    count = groups.max(initial=0) + 1
    if count < min(len(X), 2 * FEWEST_ROWS):
        notes.append(
            f"The features have only {count} different settings. Each row counts as a specimen of "
            "its own, so the errors hold for these settings, and not for new ones."
        )
        return np.arange(len(X))
    if count < len(X):
        notes.append(
            f"Rows that repeat another's features, and stay in its fold: {len(X) - count}."
        )
    return groups


def _require_enough(y: pd.Series, classes: tuple[str, ...], groups: np.ndarray) -> None:
    count = len(pd.unique(groups))
    if len(y) < FEWEST_ROWS or count < FEWEST_GROUPS:
        raise ValueError(
            f"there are {len(y)} usable rows in {count} groups; choosing λ and testing it needs at "
            f"least {FEWEST_ROWS} rows in {FEWEST_GROUPS} groups"
        )
    for label, name in enumerate(classes):
        if (held := len(pd.unique(groups[y == label]))) < min(FEWEST_IN_A_CLASS, count):
            raise ValueError(
                f"the class {name!r} has only {held} separate examples; every fold needs both "
                f"classes, so collect at least {FEWEST_IN_A_CLASS}"
            )
