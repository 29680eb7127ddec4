"""A version 1 folder kept each student's last result, but not the file. Such a result stands in
for its file until that is given again. The old records are only read, never changed."""

import json
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from lecture_lib.cells.notebooks import Work
from lecture_lib.checks.authoring import Assignment
from lecture_lib.grading import files, secret, spreadsheets
from lecture_lib.grading.attempts import Attempt, Download, Item, Kept
from lecture_lib.grading.contents import Contents
from lecture_lib.grading.platforms import senders
from lecture_lib.grading.platforms.senders import Sender
from lecture_lib.grading.store import marking_from


def upgrade(options: dict[str, Any], assignment: Assignment, seed_file: Path | None) -> list[str]:
    """Settle the options that version 1 did not keep, and say how."""
    said = ["This folder is of version 1, and is being upgraded."]
    if not seed_file:
        if not secret.own().exists():
            raise ValueError(
                "this folder was graded with a secret that is not on this computer; "
                "name that file with --seed-file, this once"
            )
        said.append(
            f"  It does not record its secret, so {secret.own()} is taken. "
            "If you graded it with --seed-file, run this again with that file."
        )
    if assignment.written_questions:
        options["written"] = False
        said.append("  Its totals had no written answers in them. They count only with --written.")
    return said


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
        old = _stand_in(saved, download)
        same = [attempt for attempt in by_work[record["work"]] if _belongs(attempt, old)]
        for attempt in same:
            attempt.former, attempt.sender = old.former, attempt.sender or old.sender
        found += [] if same else [old]
        if old.main.holds.worked and not old.when[0]:  # Nothing else says which came later.
            earlier = [a for key in record["replaced"] for a in by_work[key] if _belongs(a, old)]
            found = [attempt for attempt in found if attempt not in earlier]
    return found


def last_rows(folder: Path) -> list[dict[str, str]]:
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
    record, marking = saved["record"], marking_from(saved["marking"])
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
    attempt = Attempt(item, [item], download, sender if sender.platform else None)
    attempt.problems, attempt.former, attempt.carried = (
        record["problems"],
        record["student"],
        marking,
    )
    return attempt
