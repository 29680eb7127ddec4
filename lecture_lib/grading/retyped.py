"""`grades.csv`, and the marks that the instructor types into it.

A spreadsheet may have opened `grades.csv` before a regrade. So each row names its `revision`,
and an edit is what differs from the row as that revision was written.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from lecture_lib.grading import files, overrides, spreadsheets, version1
from lecture_lib.grading.grades import Grade
from lecture_lib.grading.overrides import TOTAL, Line
from lecture_lib.grading.spreadsheets import alias, heading, number
from lecture_lib.grading.store import Store

# What a spreadsheet makes of a letter that its encoding lacks, and of a long id.
_SPOILT = re.compile(r"\?|^\d[.,]?\d*E\+\d+$")


@dataclass
class Revision:
    """A row as it was written. Its adjustments multiply a total by `factor`, and add `added`.

    Its total `follows` its questions unless it is lacking or was given by the instructor.
    `taken` holds the edits that are in `overrides.csv` already, since the sheet may be saved again.
    """

    student: str
    marks: dict[str, float | None]
    follows: bool
    factor: float = 1
    added: float = 0
    taken: dict[str, str] = field(default_factory=dict)

    def changed(self, cells: Mapping[str, str]) -> dict[str, str]:
        """The cells that hold something else than this row did."""
        old = {id_: round(mark, 2) for id_, mark in self.marks.items() if mark is not None}
        return {id_: c for id_, c in cells.items() if id_ not in old or number(c) != old[id_]}

    def edits(self, cells: Mapping[str, str]) -> dict[str, str]:
        """The same, as the values of overrides."""
        changed = self.changed(cells)
        if (total := number(changed.get(TOTAL, ""))) is None or self.factor <= 0:
            return changed
        before = (total - self.added) / self.factor  # The adjustments will be applied again.
        parts = sum(number(cell) or 0 for id_, cell in cells.items() if id_ != TOTAL)
        if self.follows and len(changed) > 1 and abs(parts - before) < 0.01:
            del changed[TOTAL]  # The other changes bring it about.
        else:
            changed[TOTAL] = f"{before:g}"
        return changed


def write_grades(store: Store, grades: Sequence[Grade], maxima: Mapping[str, float]) -> None:
    """Write `grades.csv`, after noting its rows."""
    about = ["name", "student_id", "file", "note", "revision"]
    rows: list[list[str | float | None]] = [["student", "status", TOTAL, "max", *maxima, *about]]
    _, revisions = _history(store)
    for grade in grades:
        student, attempt = grade.student, grade.attempt
        points = {id_: grade.points(id_) for id_ in maxima}
        follows = grade.total is not None and TOTAL not in grade.overridden
        factor, added = grade.adjusted(1) - grade.adjusted(0), grade.adjusted(0)
        revision = Revision(student.key, points | {TOTAL: grade.total}, follows, factor, added)
        name = f"r{files.digest(repr(revision))[:8]}"
        revisions.pop(name, None)  # The newest come last.
        revisions[name] = revision
        known = student.person or student.sender
        marks = [grade.total, sum(maxima.values()), *points.values()]
        source = [attempt.typed_id, attempt.file.path] if attempt else ["", ""]
        details = [known.name if known else "", *source, grade.note, name]
        rows.append([student.key, grade.status, *marks, *details])
    content, path = spreadsheets.render(rows), store.out / "grades.csv"
    # If the run stops between the next two steps, the old file must not look edited.
    ours = [files.digest(content), files.digest(path.read_bytes() if path.exists() else b"")]
    _keep(store, ours, revisions)
    files.write(path, content)


def adopt(store: Store, maxima: Mapping[str, float]) -> list[str]:
    """Move the edits into `overrides.csv`, and say so."""
    path, (ours, revisions) = store.out / "grades.csv", _history(store)
    if not path.exists() or files.digest(data := path.read_bytes()) in ours:
        return []
    lines = []
    for place, old, cells in _rows(store, revisions, maxima):
        for id_, value in old.edits(cells).items():
            if old.taken.get(id_) != value:
                lines.append(overrides.checked(Line(place, old.student, id_, value), maxima))
                old.taken[id_] = value
    # It may also hold remarks, or columns of the instructor's.
    files.write(copy := store.out / f"grades-edited-{files.digest(data)[:6]}.csv", data)
    overrides.append(store.out / "overrides.csv", lines, maxima)
    _keep(store, ours, revisions)
    return [f"Marks moved from grades.csv to overrides.csv: {len(lines)}. Your copy is {copy}."]


def _rows(
    store: Store, revisions: dict[str, Revision], maxima: Mapping[str, float]
) -> Iterator[tuple[str, Revision, dict[str, str]]]:
    """For each row of `grades.csv`: its place, the revision that it was, and its marks now."""
    path = store.out / "grades.csv"
    by_student = defaultdict(list)
    for revision in reversed(revisions.values()):
        by_student[alias(revision.student)].append(revision)
    titles: list[str] = []
    for line, row in (rows := spreadsheets.read(path)):
        if {"student", TOTAL} <= set(headings := [heading(cell) for cell in row]):
            titles = headings
        elif titles:
            cells = {title: files.clean(cell) for title, cell in zip(titles, row, strict=True)}
            marks = {id_: cell for id_ in [*maxima, TOTAL] if (cell := cells.get(heading(id_)))}
            old, own = revisions.get(cells.get("revision", "")), by_student[alias(cells["student"])]
            if old and not own and _SPOILT.search(cells["student"]):
                own = [old]
            if not own:
                raise ValueError(
                    f"{path}, line {line}: {cells['student']!r} was added or renamed by hand and "
                    "would be lost. Move that mark to overrides.csv, and delete the row"
                )
            if old is None or old not in own:  # Then it is the revision that is most like it.
                exact = [revision for revision in own if revision.student == cells["student"]]
                old = min(exact or own, key=lambda revision: len(revision.changed(marks)))
            yield f"{path}, line {line}", old, marks
    if rows and not titles:
        raise ValueError(f"{path} has lost its header row; restore it, or delete the file")


def _history(store: Store) -> tuple[list[str], dict[str, Revision]]:
    """The fingerprints by which an unedited `grades.csv` is known, and the revisions by name."""
    history = store.recall("revisions") or version1.revisions(store.folder)
    return history["files"], {name: Revision(**row) for name, row in history["rows"].items()}


def _keep(store: Store, ours: list[str], revisions: Mapping[str, Revision]) -> None:
    rows = {name: vars(revision) for name, revision in revisions.items()}
    store.remember("revisions", {"files": ours, "rows": rows})
