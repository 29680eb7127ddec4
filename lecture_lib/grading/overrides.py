"""Marks that the instructor sets by hand, which every regrade keeps."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path

from lecture_lib.grading import files, spreadsheets
from lecture_lib.grading.records import Record
from lecture_lib.grading.spreadsheets import heading

HEADER = ["student", "question", "points", "comment"]
TOTAL = "total"


@dataclass(frozen=True)
class Override:
    """Points for one question or for the total; the student sees the comment."""

    points: float
    comment: str


def read(
    out: Path, records: Iterable[Record], points: Mapping[str, float]
) -> dict[str, dict[str, Override]]:
    """`overrides.csv` by student and question; the last line about a mark counts."""
    path = out / "overrides.csv"
    records = list(records)
    known: dict[str, set[str]] = defaultdict(set)
    for record in records:
        for alias in record.student, record.platform_id, record.name, record.typed_id:
            known[_alias(alias)].add(record.student)
    exact = {record.student for record in records}
    found: dict[str, dict[str, Override]] = defaultdict(dict)
    for line, (student, question, value, comment) in _lines(path, HEADER):
        place, question = f"{path}, line {line}", question or TOTAL
        students = {student} if student in exact else known[_alias(student)] if student else set()
        if len(students) != 1:
            count = "several students are" if students else "no student is"
            raise ValueError(f"{place}: {count} called {student!r}; copy the name from grades.csv")
        question, number = _mark(place, question, value, points)
        found[min(students)][question] = Override(number, comment)
    return dict(found)


def _mark(place: str, question: str, value: str, points: Mapping[str, float]) -> tuple[str, float]:
    maxima = {**points, TOTAL: sum(points.values())}
    id_ = next((id_ for id_ in maxima if id_.lower() == question.lower()), None)
    if id_ is None:
        raise ValueError(f"{place}: {question!r} is not one of {', '.join(maxima)}")
    number = spreadsheets.number(value)
    # Room for a bonus, but not for a slipped decimal point.
    if number is None or not 0 <= number <= 2 * maxima[id_]:
        raise ValueError(f"{place}: {value!r} is not a mark; {id_} is out of {maxima[id_]:g}")
    return id_, number


def adopt_edits(out: Path, points: Mapping[str, float]) -> int:
    """Copy marks that were typed into `grades.csv` to `overrides.csv`, and count them."""
    path, edits = out / "overrides.csv", []
    grades, columns = out / "grades.csv", ["student", *points, TOTAL]
    ours = [copy for copy in _copies(out) if copy.exists()]
    if grades.exists() and ours and all(grades.read_bytes() != c.read_bytes() for c in ours):
        exact = {row[0]: row for _, row in _lines(ours[0], columns)}
        written = {_alias(student): row for student, row in exact.items()}
        for line, row in _lines(grades, columns):
            old = exact.get(row[0]) or written.get(_alias(row[0]))
            if old is None:
                raise ValueError(
                    f"{grades}, line {line}: {row[0]!r} was added or renamed by hand and would be "
                    "lost. Undo that, or move the file away to have it written afresh"
                )
            changed = {
                column: new
                for column, new, was in list(zip(columns, row, old, strict=True))[1:]
                if new
                and (
                    spreadsheets.number(new) is None
                    or spreadsheets.number(new) != spreadsheets.number(was)
                )
            }
            marks = [spreadsheets.number(cell) or 0 for cell in row[1:]]
            if len(changed) > 1 and abs(sum(marks[:-1]) - marks[-1]) < 0.005:
                changed.pop(TOTAL, None)  # It only follows the other changes.
            for column, value in changed.items():
                _mark(f"{grades}, line {line}", column, value, points)
                edits.append([old[0], column, value, ""])
        edited = grades.read_bytes()  # It may also hold remarks, or columns of the instructor's.
        files.write(out / f"grades-edited-{files.digest(edited)[:6]}.csv", edited)
    rows = [row for _, row in _lines(path, HEADER)]
    latest = {(row[0], row[1]): row[2] for row in rows}
    edits = [edit for edit in edits if latest.get((edit[0], edit[1])) != edit[2]]
    if not path.exists() or (edits and not spreadsheets.read(path)):
        files.write(path, spreadsheets.render([HEADER, *edits]))
    elif edits:
        _append(path, edits)
    return len(edits)


def write_grades(out: Path, content: bytes) -> None:
    """Write `grades.csv` and a copy. At every moment one of two copies equals the file."""
    copy, coming = _copies(out)
    files.write(coming, content)
    files.write(out / "grades.csv", content)
    coming.replace(copy)


def _copies(out: Path) -> tuple[Path, Path]:
    return out / ".records" / "written.csv", out / ".records" / "coming.csv"


def _alias(text: str) -> str:
    return text.casefold().lstrip("0")  # Spreadsheets drop an id's leading zeros.


def _append(path: Path, edits: list[list[str]]) -> None:
    """Add lines in the file's own order of columns, keeping whatever else it holds."""
    rows = [row for _, row in spreadsheets.read(path)]
    titles = next(t for row in rows if "student" in (t := [heading(cell) for cell in row]))
    added = [[dict(zip(HEADER, edit, strict=True)).get(t, "") for t in titles] for edit in edits]
    files.write(path, spreadsheets.render(rows + added))


def _lines(path: Path, columns: list[str]) -> list[tuple[int, list[str]]]:
    """The named columns of each row below the header."""
    rows = spreadsheets.read(path) if path.exists() else []
    wanted = [heading(column) for column in columns]
    for position, (_, header) in enumerate(rows):
        titles = [heading(cell) for cell in header]
        if {"student", "question", "points", "total"} & set(wanted) <= set(titles):
            places = [titles.index(title) if title in titles else None for title in wanted]
            return [
                (line, ["" if place is None else files.clean(row[place]) for place in places])
                for line, row in rows[position + 1 :]
                if row != header
            ]
    if rows:
        raise ValueError(f"{path} has lost its header row: {','.join(columns)}")
    return []
