"""From a file to its columns, collecting every problem so that one run can list them all."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

import numpy as np
import pandas as pd

from lecture_lib import table_files
from lecture_lib.csvdata import grid, summaries, values
from lecture_lib.csvdata.column_names import find_name, listed, rows
from lecture_lib.csvdata.spelling import is_number
from lecture_lib.csvdata.values import Column
from lecture_lib.table_files import name_key

NUMBER_OR_GAP = "write a number or leave the cell empty"


@dataclass(frozen=True)
class Options:
    """How to read a file; `load` describes them."""

    keep: Collection[int | str] = ()
    decimal: str | None = None
    encoding: str | None = None
    sheet: str | None = None


@dataclass
class Reading:
    """An open file. Choose its columns, `parse` it, take the columns, and then `finish`."""

    file: table_files.TableFile
    head: grid.Header
    options: Options
    cells: pd.DataFrame = field(default_factory=pd.DataFrame)
    problems: list[str] = field(default_factory=list)
    _marks: values.Marks = field(init=False)

    @classmethod
    def open(cls, path: str | Path, wanted: Collection[str], options: Options) -> "Reading":
        if options.decimal not in (None, ".", ","):
            raise ValueError(f"decimal is {options.decimal!r}; use '.' or ','")
        if isinstance(options.keep, str | int):
            options = replace(options, keep=[options.keep])
        path = Path(path).expanduser()
        file = table_files.read(
            path,
            wanted,
            delimiters=",;\t| ",
            likely=table_files.FOR_MEASUREMENTS,
            encoding=options.encoding,
            sheet=options.sheet,
        )
        if not file.text or file.text.isspace():
            raise ValueError(f"{path.name} is empty")
        if len(file.sheets) > 1:
            raise ValueError(f"the sheets {listed(file.sheets)} all fit; choose one with sheet=")
        return cls(file, grid.header(file, wanted), options)

    @property
    def path(self) -> Path:
        return self.file.path

    def find(self, names: str | Iterable[str] | None) -> list[str]:
        """The columns that these names mean. One that means none is a problem."""
        found = []
        for name in [names] if isinstance(names, str) else () if names is None else names:
            try:
                found.append(find_name(name, list(self.head.places)))
            except ValueError as error:
                self.problems.append(str(error))
        return found

    def keeps(self, name: str) -> bool:
        """Whether the option `keep` names this column."""
        return any(name_key(str(kept)) == name_key(name) for kept in self.options.keep)

    def parse(self, used: Sequence[str], labels: Sequence[str]) -> None:
        """Read the rows. `labels` are text even where they look like numbers, as 1.10 does."""
        file, head, decimal = self.file, self.head, self.options.decimal
        shown = grid.decimal_mark(head, set(used) - set(labels))
        self._marks = values.Marks(decimal, shown, file.delimiter)
        unused = [name for name in head.places if name not in used]
        cells = grid.body(file, head, self._marks.usual, labels)
        self.cells = grid.examples(cells, head, [*labels, *unused])
        if self.cells.empty:
            raise ValueError(f"{file.path.name} needs at least one row of numbers under its names")
        self.problems += grid.strays(self.cells, head, file.delimiter)
        if file.delimiter == "," and not file.sheets:
            self.problems += grid.split_numbers(self.cells, head, unused, self.options.keep)

    def text(self, name: str) -> pd.Series:
        return self.cells[self.head.places[name]]

    def numbers(self, name: str) -> Column:
        column = values.numbers(name, self.text(name), self._marks)
        column.unit = column.unit or self.head.units.get(name, "")
        self.problems += column.problems
        return column

    def groups(self, name: str) -> np.ndarray:
        """A label from 0 up for each different entry in the column."""
        labels = values.categories(self.text(name))[0]
        if len(gaps := labels.index[labels.isna()]):
            self.problems.append(f"column {name!r} has a missing value in {rows(gaps)}; fill it in")
        codes, unique = pd.factorize(labels.fillna(""))
        return np.unique([label.casefold() for label in unique], return_inverse=True)[1][codes]

    def refuse_text(self, column: Column, advice: str = NUMBER_OR_GAP) -> None:
        """Any text among the column's numbers is a problem."""
        if len(column.text):
            found, where = listed(column.text.unique(), 4), rows(column.text.index)
            self.problems.append(
                f"column {column.name!r} has the text {found} in {where}; {advice}"
            )

    def refuse_summaries(self, columns: Sequence[Column]) -> None:
        """The target comes first in `columns`."""
        numeric = [column.numbers.to_numpy() for column in columns if not column.mostly_text]
        found = self.cells.index[summaries.find(numeric, self.cells) if numeric else []]
        found = found[~found.isin(list(self.options.keep))]
        if found.empty:
            return
        where, label = rows(found), self.cells.loc[found[0]].dropna().iloc[0]
        if isinstance(label, str) and not is_number(label):
            where += f" ({label!r})"
        self.problems.insert(
            0,
            f"{where} {'summarizes' if len(found) == 1 else 'summarize'} other rows, as a total or "
            "a mean does; delete every such row. For a real example, pass "
            f"keep={found[:20].tolist()}",
        )

    def finish(self) -> None:
        """Raise one ValueError with every problem, if there is any."""
        if len(self.problems) == 1:
            raise ValueError(self.problems[0])
        if self.problems:
            lines = "".join(f"\n{n}. {text}" for n, text in enumerate(self.problems, start=1))
            raise ValueError(f"{self.path.name} has {len(self.problems)} problems:{lines}")
