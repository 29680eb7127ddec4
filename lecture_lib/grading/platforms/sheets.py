"""The sheet to upload: which column takes the marks, and the least that each platform needs."""

import re
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from lecture_lib.grading import files, spreadsheets
from lecture_lib.grading.platforms.rosters import Person, Roster
from lecture_lib.grading.platforms.worksheet import Layout
from lecture_lib.grading.spreadsheets import Row, heading, number

_ENGLISH_TIME = re.compile(r"[A-Z][a-z]+day, ")


@dataclass(frozen=True)
class Sheet:
    """A roster and its `column` for marks out of `maximum`; None for one that Canvas lacks."""

    roster: Roster
    column: int | None
    title: str
    maximum: float

    def present(self, person: Person) -> str:
        """What the platform held for this person when the roster was downloaded."""
        return "" if self.column is None else files.clean(person.row[self.column])

    def locked(self, person: Person) -> bool:
        """Whether Moodle says that it will not change this mark."""
        cells = dict(zip(map(heading, self.roster.header), person.row, strict=True))
        return heading(cells.get("gradecanbechanged", "")) == "no"

    def shows(self, person: Person, mark: float) -> bool:
        """Whether that is `mark`, which Moodle rounds to as many decimals as its maximum has."""
        cell, decimals = self.present(person), 2
        if (layout := self.roster.layout) and layout.maximum is not None:
            texts = cell, files.clean(person.row[layout.maximum])
            decimals = min(2, max(len(re.sub(r"^\d*[.,]?", "", text)) for text in texts))
        return (held := number(cell)) is not None and abs(held - mark) < 0.501 * 10**-decimals

    def filled(self, marks: Mapping[Person, float], known_at: float) -> bytes:
        """The CSV file, with no row for anyone else: in Canvas, a blank cell clears a mark.

        Moodle leaves alone any row whose mark or comment was changed after the time `known_at`.
        """
        if layout := self.roster.layout:
            return spreadsheets.render(self._worksheet(layout, marks, known_at))
        return spreadsheets.render(self._gradebook(marks))

    def _gradebook(self, marks: Mapping[Person, float]) -> list[Sequence[str | float]]:
        """No other assignment's column: an old copy of it would undo newer marks.

        The name is always one column, since a byte-order mark spoils the title "LastName".
        """
        titles = [heading(cell) for cell in self.roster.header]
        about = ["SIS User ID", "SIS Login ID", "Section"]
        if not {"sisuserid", "sisloginid"} <= {*titles}:  # Canvas refuses the first alone.
            about = ["Section"]
        places = [titles.index(heading(title)) for title in about]
        rows: list[Sequence[str | float]] = [
            ["Student", "ID", *about, self.title],
            ["Points Possible", *[""] * (len(about) + 1), self.maximum],
        ]
        for person, mark in marks.items():
            rows.append([person.name, person.platform_id, *self._cells(person.row, places), mark])
        return rows

    def _worksheet(
        self, layout: Layout, marks: Mapping[Person, float], known_at: float
    ) -> list[Sequence[str | float]]:
        """No column of comments: Moodle would put its cells in place of those typed since."""
        assert layout.maximum is not None and layout.modified is not None
        before = [c for c in range(layout.grade) if self.roster.header[c].strip()][:2]
        keep = list(dict.fromkeys([layout.identifier, *before]))
        rows: list[Sequence[str | float]] = [
            self._cells(self.roster.header, [*keep, layout.grade, layout.maximum, layout.modified])
        ]
        for person, mark in marks.items():
            # Moodle reads its own "-" and its translated dates as 1970, and then skips the row.
            when = person.row[layout.modified].strip()
            if known_at != self.roster.saved or not _ENGLISH_TIME.match(when):
                when = time.strftime("%Y-%m-%dT%H:%M:%S+00:00", time.gmtime(known_at))
            rows.append([*self._cells(person.row, keep), mark, self.maximum, when])
        return rows

    @staticmethod
    def _cells(row: Row, columns: list[int]) -> Row:
        return [row[column].strip() for column in columns]


def plan(roster: Roster, titles: Sequence[str], points: float, column: str | None) -> Sheet:
    """Find where the marks go in a platform's roster; `titles` are the assignment's names."""
    if roster.layout:
        return _moodle(roster, roster.layout)
    return _canvas(roster, titles, points, column)


def _moodle(roster: Roster, layout: Layout) -> Sheet:
    maximum = layout.maximum is not None and number(roster.people[0].row[layout.maximum])
    if not maximum:
        raise ValueError(
            "the Moodle worksheet has no maximum grade; set the assignment's grade type to "
            "Point and download the grading worksheet again"
        )
    if layout.modified is None:
        raise ValueError(
            "the Moodle worksheet has lost its column 'Last modified (grade)'; download it again"
        )
    return Sheet(roster, layout.grade, roster.header[layout.grade].strip(), maximum)


def _canvas(roster: Roster, titles: Sequence[str], points: float, wanted: str | None) -> Sheet:
    """Only the very title or number counts: a column that is just alike may be an exam's."""
    assignments = {
        index: found
        for index, cell in enumerate(roster.header)
        if (found := re.fullmatch(r"(.*?) ?[(（](\d+)[)）]", files.clean(cell)))
    }
    if not assignments:
        return Sheet(roster, None, wanted or titles[0], points)
    sought = {heading(title) for title in ([wanted] if wanted else titles)}
    fits = [
        index
        for index, found in assignments.items()
        if sought & {heading(found[0]), *map(heading, found.groups())}
    ]
    if len(fits) != 1:
        choices = ", ".join(repr(assignments[index][0]) for index in fits or assignments)
        raise ValueError(
            f"say with --column which Canvas column takes the marks of {titles[0]!r}: {choices}. "
            "If it is none of these, add the assignment in Canvas and export the gradebook again"
        )
    title, stated = assignments[fits[0]][0], roster.points[fits[0]].strip() if roster.points else ""
    if (maximum := number(stated) if stated else points) is None:
        raise ValueError(f"Canvas's column {title!r} has {stated!r} as its points, not a number")
    return Sheet(roster, fits[0], title, maximum)
