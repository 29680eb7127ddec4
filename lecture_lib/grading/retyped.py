"""Marks that are given outside `overrides.csv`, and are moved into it.

A spreadsheet may have opened `grades.csv` before a regrade. So each row names its `revision`,
and an edit is what differs from the row as that revision was written.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from lecture_lib.grading import files, overrides, spreadsheets, version1
from lecture_lib.grading.directory import alias
from lecture_lib.grading.grades import Grade
from lecture_lib.grading.overrides import TOTAL, Line
from lecture_lib.grading.spreadsheets import heading, number
from lecture_lib.grading.store import Store

Revision = dict[str, Any]


def write_grades(store: Store, grades: Sequence[Grade], maxima: Mapping[str, float]) -> None:
    """Write `grades.csv`, after noting its rows."""
    about = ["name", "student_id", "file", "note", "revision"]
    rows: list[list[str | float | None]] = [["student", "status", TOTAL, "max", *maxima, *about]]
    revisions = _history(store)["rows"]
    for grade in grades:
        student, attempt = grade.student, grade.attempt
        points = {id_: grade.points(id_) for id_ in maxima}
        added = grade.adjusted(0)
        noted = {"student": student.key, "marks": points | {TOTAL: grade.total}}
        noted_too = {"added": added, "factor": grade.adjusted(1) - added}
        name = f"r{files.digest(repr([noted, noted_too]))[:8]}"
        revisions.pop(name, None)  # The newest come last.
        revisions[name] = noted | noted_too
        known = student.person or student.sender
        marks = [grade.total, sum(maxima.values()), *points.values()]
        source = [attempt.typed_id, attempt.file.path] if attempt else ["", ""]
        rows.append(
            [
                student.key,
                grade.status,
                *marks,
                known.name if known else "",
                *source,
                grade.note,
                name,
            ]
        )
    content, path = spreadsheets.render(rows), store.out / "grades.csv"
    # If the run stops between the next two steps, the old file must not look edited.
    ours = [files.digest(content), files.digest(path.read_bytes() if path.exists() else b"")]
    store.remember("revisions", {"files": ours, "rows": revisions})
    files.write(path, content)


def adopt(store: Store, maxima: Mapping[str, float]) -> list[str]:
    """Take in what was typed into `grades.csv` or saved from a marking page, and say so."""
    out, said = store.out, []
    overrides.append(out / "overrides.csv", [])
    saved = [*out.glob("marks-*.csv"), *out.glob("marking/marks-*.csv")]
    for path in sorted(saved, key=lambda path: (path.stat().st_mtime, path.stem)):
        count = _add(store, overrides.read(path, maxima), maxima)
        files.write(
            store.folder / f"adopted/{files.digest(data := path.read_bytes())[:8]}.csv", data
        )
        path.unlink()
        said.append(f"Marks moved from {path.name} to overrides.csv: {count}.")
    path, history = out / "grades.csv", _history(store)
    if path.exists() and files.digest(data := path.read_bytes()) not in history["files"]:
        lines = [overrides.checked(line, maxima) for line in _typed(store, history["rows"], maxima)]
        # It may also hold remarks, or columns of the instructor's.
        files.write(out / f"grades-edited-{files.digest(data)[:6]}.csv", data)
        said.append(f"Marks moved from grades.csv to overrides.csv: {_add(store, lines, maxima)}.")
    return said


def _add(store: Store, lines: list[Line], maxima: Mapping[str, float]) -> int:
    """Append the lines, apart from those that a run that was stopped has appended already."""
    path = store.out / "overrides.csv"
    last = {(line.student, line.question): line for line in overrides.read(path, maxima)}

    def is_new(line: Line) -> bool:
        old = last.get((line.student, line.question))
        if old is None or ((line.comment or line.stamp) and line.comment != old.comment):
            return True
        return (old.value, old.stamp) != (line.value, line.stamp)

    overrides.append(path, new := list(filter(is_new, lines)))
    return len(new)


def _history(store: Store) -> dict[str, Any]:
    if history := store.recall("revisions"):
        return history
    rows = {
        f"version 1, row {k}": {
            "student": row["student"],
            "marks": {title: number(cell) for title, cell in row.items()},
            "added": 0,
            "factor": 1,
        }
        for k, row in enumerate(version1.last_rows(store.folder))
    }
    copies = [store.folder / "written.csv", store.folder / "coming.csv"]
    return {"files": [files.digest(c.read_bytes()) for c in copies if c.exists()], "rows": rows}


def _typed(
    store: Store, revisions: dict[str, Revision], maxima: Mapping[str, float]
) -> Iterator[Line]:
    path = store.out / "grades.csv"
    by_student = defaultdict(list)
    for revision in reversed(revisions.values()):
        by_student[alias(revision["student"])].append(revision)
    titles: list[str] = []
    for line, row in (rows := spreadsheets.read(path)):
        if {"student", TOTAL} <= set(headings := [heading(cell) for cell in row]):
            titles = headings
        elif titles:
            cells = {title: files.clean(cell) for title, cell in zip(titles, row, strict=True)}
            marks = {id_: cell for id_ in [*maxima, TOTAL] if (cell := cells.get(heading(id_)))}
            own, named = (
                by_student[alias(cells["student"])],
                revisions.get(cells.get("revision", "")),
            )
            if not own:
                raise ValueError(
                    f"{path}, line {line}: {cells['student']!r} was added or renamed by hand and "
                    "would be lost. Move that mark to overrides.csv, and delete the row"
                )
            exact = [revision for revision in own if revision["student"] == cells["student"]]
            # Without the column, the row is taken to come from the revision that is most like it.
            old = (
                named if named in own else min(exact or own, key=lambda r: len(_changed(marks, r)))
            )
            assert old
            for id_, value in _as_overrides(marks, old).items():
                yield Line(f"{path}, line {line}", old["student"], id_, value)
    if rows and not titles:
        raise ValueError(f"{path} has lost its header row; restore it, or delete the file")


def _changed(marks: dict[str, str], old: Revision) -> dict[str, str]:
    def same(cell: str, was: float | None) -> bool:
        return was is not None and number(cell) == round(was, 2)

    return {id_: cell for id_, cell in marks.items() if not same(cell, old["marks"].get(id_))}


def _as_overrides(marks: dict[str, str], old: Revision) -> dict[str, str]:
    changed = _changed(marks, old)
    if (total := number(changed.get(TOTAL, ""))) is None or old["factor"] <= 0:
        return changed
    before = (total - old["added"]) / old["factor"]  # The adjustments will be applied again.
    parts = sum(number(cell) or 0 for id_, cell in marks.items() if id_ != TOTAL)
    if len(changed) > 1 and abs(parts - before) < 0.01:
        del changed[TOTAL]  # It only follows the other changes.
    else:
        changed[TOTAL] = f"{before:g}"
    return changed
