"""The sheet to upload: Canvas's gradebook or Moodle's worksheet, with the totals filled in."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from lecture_lib.grading import spreadsheets
from lecture_lib.grading.platforms import rosters
from lecture_lib.grading.platforms.rosters import Person, Roster
from lecture_lib.grading.records import Record
from lecture_lib.grading.spreadsheets import Row, heading

# The columns that say who a student is, in the order that Canvas requires.
_CANVAS = "student lastname firstname id sisuserid sisloginid integrationid rootaccount section"


@dataclass(frozen=True)
class Sheet:
    """A roster, the columns of it to keep, and the one that takes grades out of `maximum`."""

    roster: Roster
    keep: list[int]
    column: int | None
    title: str
    maximum: float

    def filled(self, shares: Mapping[Person, float]) -> bytes:
        """The CSV file. Whoever has no share keeps what the platform already has for them."""

        def line(row: Row, value: str | float | None) -> list[str | float | None]:
            cells: list[str | float | None] = [*row, None]
            column = len(row) if self.column is None else self.column
            if value is not None:
                cells[column] = value
            return [cells[index] for index in dict.fromkeys([*self.keep, column])]

        rows = [line(self.roster.header, self.title)]
        if self.roster.platform == "Canvas":
            rows.append(["Points Possible", *[""] * (len(self.keep) - 1), self.maximum])
        for person in self.roster.people:
            share = shares.get(person)
            rows.append(line(person.row, None if share is None else share * self.maximum))
        return spreadsheets.render(rows)


def plan(roster: Roster, titles: Sequence[str], points: float, column: str | None) -> Sheet | None:
    """Find where the grades go, before any grading; `titles` are the assignment's names."""
    if roster.platform == "Moodle":
        return _moodle(roster)
    if roster.platform == "Canvas":
        return _canvas(roster, titles, points, column)
    return None


def canvas_roster(records: Sequence[Record]) -> Roster | None:
    """Canvas imports by its own user id, which the file names give even without a gradebook."""
    people = [
        Person(record.name, (), record.platform_id, [record.name, record.platform_id, ""])
        for record in records
        if record.platform == "Canvas"
    ]
    return Roster("Canvas", ["Student", "ID", "Section"], people) if people else None


def _moodle(roster: Roster) -> Sheet:
    rows = [person.row for person in roster.people]
    titles = [heading(cell) for cell in roster.header]
    column = rosters.moodle_grade_column(roster.header, rows)
    beside = 0 if column is None else column + 1
    if {"grade", "maximumgrade"} <= {*titles}:
        column, beside = titles.index("grade"), titles.index("maximumgrade")
    if column is None or not (
        maximum := max(spreadsheets.number(row[beside]) or 0 for row in rows)
    ):
        raise ValueError(
            "the Moodle worksheet has no maximum grade; set the assignment's grade type to "
            "Point and download the grading worksheet again"
        )
    keep = [index for index, title in enumerate(titles) if title]
    return Sheet(roster, keep, column, roster.header[column], maximum)


def _canvas(roster: Roster, titles: Sequence[str], points: float, wanted: str | None) -> Sheet:
    """Other assignments' columns are dropped: uploading old copies would undo newer grades."""
    headings = [heading(cell) for cell in roster.header]
    keep = [headings.index(title) for title in _CANVAS.split() if title in headings]
    assignments = {
        index: found
        for index, cell in enumerate(roster.header)
        if (found := re.fullmatch(r"\s*(.*?)\s*\((\d+)\)\s*", cell))
    }
    sought = [heading(title) for title in ([wanted] if wanted else titles)]
    fits = [i for i, found in assignments.items() if set(sought) & {*map(heading, found.groups())}]
    if not fits and not wanted:
        # A title that is only alike may be another assignment's, whose grades must not be lost.
        alike = [i for i in assignments if any(title in headings[i] for title in sought)]
        likely = alike or list(assignments)
        if len(likely) == 1 and not any(person.row[likely[0]].strip() for person in roster.people):
            fits = likely
    if len(fits) > 1 or (wanted and not fits):
        choices = ", ".join(repr(roster.header[index]) for index in fits or assignments)
        raise ValueError(f"say with --column which Canvas column takes the grades: {choices}")
    if not fits:
        return Sheet(roster, keep, None, titles[0], points)
    maximum = spreadsheets.number(roster.points[fits[0]]) if roster.points else None
    return Sheet(roster, keep, fits[0], roster.header[fits[0]], maximum or points)
