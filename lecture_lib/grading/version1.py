"""A version 1 folder kept each student's last result, but not the file. Such a result stands in
for its file until that is given again. The old records are only read, never changed."""

import json
import re
from collections import defaultdict
from collections.abc import Sequence
from itertools import product
from pathlib import Path
from typing import Any

from lecture_lib.cells.notebooks import Work
from lecture_lib.checks.authoring import Assignment
from lecture_lib.checks.model import FunctionQuestion
from lecture_lib.grading import files, secret, spreadsheets
from lecture_lib.grading.attempts import Attempt, Download, Item, Kept
from lecture_lib.grading.contents import Contents
from lecture_lib.grading.grades import Grade
from lecture_lib.grading.platforms import senders
from lecture_lib.grading.platforms.senders import Sender
from lecture_lib.grading.records import Marking
from lecture_lib.grading.store import Store


def upgrade(options: dict[str, Any], assignment: Assignment, seed_file: Path | None) -> list[str]:
    """Settle the options that version 1 did not keep, and say how."""
    said = ["This folder is of version 1, and is being upgraded."]
    if not seed_file:
        if not secret.own().exists():
            raise ValueError(
                "this folder was graded with a secret that is not on this computer; "
                "name that file with --seed-file, this once"
            )
        options["seed_is_guessed"] = True
        said.append(f"  It does not record its secret, so {secret.own()} is taken.")
    if assignment.written_questions:
        options["written"] = False
        said.append("  Its totals had no written answers in them. They count only with --written.")
    return said


def confirm_seed(grades: Sequence[Grade], assignment: Assignment) -> None:
    """A score on hidden data shows whether a file has been run with the same seed as before."""
    questions = assignment.questions.items()
    scored = [id_ for id_, q in questions if isinstance(q, FunctionQuestion) and q.judge]
    for grade, id_ in product(grades, scored):
        old = grade.attempt and grade.attempt.old
        was, now = old and old.marks.get(id_), grade.marking.marks.get(id_)
        if was and now and was.points not in (0, now.points):
            raise ValueError(
                f"the marks for {id_} would change, so this folder may have been graded with "
                f"another secret; name it with --seed-file, this once (yours is {secret.own()})"
            )


def name_carried(store: Store, grades: Sequence[Grade], assignment: Assignment) -> list[str]:
    """Name those whose mark is from version 1, and cannot follow a change of the key."""
    carried = [(g, g.attempt) for g in grades if g.attempt and g.attempt.carried]
    old = _last_rows(store.folder)[:1] if carried else []
    outdated = any(
        spreadsheets.number(row["max"]) != assignment.points
        or not row.keys() >= assignment.questions.keys()
        for row in old
    )
    lines = []
    for grade, attempt in carried:
        if outdated and not grade.settled:
            grade.outdated = True
            grade.doubts.append("The questions have changed since this was marked.")
        lines.append(f"  {grade.student.key}: {attempt.file.path}, from {attempt.download.source}")
    advice = "These marks are kept from version 1. To regrade them, grade their files again:"
    return [advice, *lines] if lines else []


def merge(folder: Path, attempts: Sequence[Attempt]) -> list[Attempt]:
    """The attempts, and one for each old result whose file is not among them."""
    found, paths = list(attempts), sorted(folder.glob("students/*.json"))
    by_work = defaultdict(list)
    for attempt in attempts if paths else ():
        by_work[_fingerprint(attempt)].append(attempt)
    downloads: dict[str, Download] = {}
    for path in paths:
        try:
            saved = json.loads(path.read_bytes())
        except ValueError:
            continue  # Version 1 passed over a record that a power cut had emptied, too.
        record = saved["record"]
        download = downloads.setdefault(record["source"], Download(record["source"], []))
        result = _stand_in(saved, download)
        same = [attempt for attempt in by_work[record["work"]] if _belongs(attempt, result)]
        for attempt in same:
            attempt.former, attempt.old = result.former, result.old
            attempt.sender = attempt.sender or result.sender
        found += [] if same else [result]
        if result.main.holds.worked and not result.when[0]:  # Nothing else says which came later.
            earlier = [a for key in record["replaced"] for a in by_work[key] if _belongs(a, result)]
            found = [attempt for attempt in found if attempt not in earlier]
    return found


def revisions(folder: Path) -> dict[str, Any]:
    """Its last `grades.csv`, in the form in which `retyped` remembers such files."""
    rows = {
        f"version 1, row {k}": {
            "student": row["student"],
            "marks": {title: spreadsheets.number(cell) for title, cell in row.items()},
            "follows": bool(row["total"]) and not re.search(r"Overridden:.*\btotal", row["note"]),
        }
        for k, row in enumerate(_last_rows(folder))
    }
    copies = [folder / "written.csv", folder / "coming.csv"]
    return {"files": [files.digest(c.read_bytes()) for c in copies if c.exists()], "rows": rows}


def announced(folder: Path) -> dict[str, Any]:
    """Its last totals, in the form in which `changes` remembers a run."""
    students = {
        row["student"]: {
            "who": row["student"],
            "total": spreadsheets.number(row["total"]),
            "status": row["status"],
            "carried": True,
        }
        for row in _last_rows(folder)
    }
    return {"students": students, "basis": {}}


def _last_rows(folder: Path) -> list[dict[str, str]]:
    """The rows of the `grades.csv` that version 1 wrote last, by the titles of the columns."""
    path = folder / "written.csv"
    header, *rows = [row for _, row in spreadsheets.read(path)] if path.exists() else [[]]
    return [dict(zip(header, row, strict=True)) for row in rows]


def _fingerprint(attempt: Attempt) -> str:
    """What version 1 knew a file by."""
    work, modules = attempt.code() if attempt.main.holds.gradable else (Work([]), {})
    text = files.digest(*work.cells, *(part for pair in modules.items() for part in pair))
    return files.digest(attempt.file.name, text)


def _belongs(attempt: Attempt, old: Attempt) -> bool:
    if attempt.sender and old.sender:
        return attempt.sender.id == old.sender.id or attempt.file.path == old.file.path
    return attempt.file.path == old.file.path or attempt.typed_id == old.typed_id != ""


def _stand_in(saved: dict[str, Any], download: Download) -> Attempt:
    record, marking = saved["record"], Marking.from_json(saved["marking"])
    worked = [
        id_
        for id_, mark in marking.marks.items()
        if mark.points or any(key != "unanswered" for key, _, _ in mark.mistakes)
    ]
    holds = Contents(files.digest(record["work"]), bool(marking.marks), record["typed_id"])
    holds.worked = worked
    file = Kept(record["file"], 0, bytes, "")
    download.files.append(file)
    sender = Sender(record["platform"], record["platform_id"], record["name"], record["late"])
    item = Item(file, senders.parse(file.path) if sender.platform else None, holds)
    known = sender if sender.platform else None
    return Attempt(
        item, [item], download, known, record["problems"], [], record["student"], marking
    )
