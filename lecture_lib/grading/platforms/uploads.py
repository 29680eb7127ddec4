"""What goes back to Canvas or Moodle. Uploading it again loses nothing that was typed there."""

import time
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from lecture_lib import packing
from lecture_lib.grading import files
from lecture_lib.grading.platforms import attachments, offered, sheets
from lecture_lib.grading.platforms.rosters import Person, Roster
from lecture_lib.grading.platforms.senders import Sender
from lecture_lib.grading.platforms.sheets import Sheet

FILES = ("canvas.csv", "moodle.csv", "canvas-changes.csv", "moodle-changes.csv", "feedback.zip")


@dataclass(frozen=True)
class Result:
    """One student's finished grade. `file` is the platform's path of their work, if it has one."""

    person: Person | None
    sender: Sender | None
    file: str
    total: float | None
    page: Path


@dataclass
class Advice:
    """`lines` say what to upload; `notes` say whose mark will not arrive as it is, and why."""

    lines: list[str] = field(default_factory=list)
    notes: dict[Person, str] = field(default_factory=dict)


def plan(
    roster: Roster | None, titles: Sequence[str], points: float, column: str | None
) -> Sheet | None:
    """The sheet, if the roster is a platform's. One that cannot be filled in is a ValueError."""
    return sheets.plan(roster, titles, points, column) if roster and roster.platform else None


def write(
    out: Path,
    roster: Roster | None,
    titles: Sequence[str],
    points: float,
    column: str | None,
    results: Sequence[Result],
) -> Advice:
    """Write the sheet and `feedback.zip`, and remove those of `FILES` that no longer hold."""
    advice, contents = Advice(), dict[str, bytes]()
    if not (roster and roster.platform):
        if any(result.sender and result.sender.platform == "Moodle" for result in results):
            # Only the worksheet tells a group's id from a student's.
            advice.lines.append("For files to upload, pass Moodle's grading worksheet as --roster.")
        roster, results = _from_file_names(results)
    if sheet := plan(roster, titles, points, column):
        marks = {
            result.person: round(result.total * (sheet.maximum or points) / points, 2)
            for result in results
            if result.person and result.total is not None
        }
        contents = _sheets(out, sheet, marks, advice) | _feedback(out, sheet, results, advice)
        if not marks:
            advice.lines = [f"No student has a total to upload to {sheet.roster.platform} yet."]
    for name in FILES:
        if name in contents:
            files.write(out / name, contents[name])
        else:
            (out / name).unlink(missing_ok=True)
    return advice


def _from_file_names(results: Sequence[Result]) -> tuple[Roster | None, list[Result]]:
    """Canvas imports by its own user id, which the file names give even without a gradebook."""
    named = [
        replace(result, person=Person(sender.name, (), sender.id, [sender.name, sender.id, ""]))
        for result in results
        if (sender := result.sender) and sender.platform == "Canvas"
    ]
    people = [result.person for result in named if result.person]
    return Roster("Canvas", ["Student", "ID", "Section"], people) if people else None, named


def _sheets(
    out: Path, sheet: Sheet, marks: dict[Person, float], advice: Advice
) -> dict[str, bytes]:
    platform = sheet.roster.platform
    whole, changes = f"{platform.lower()}.csv", f"{platform.lower()}-changes.csv"
    before = offered.load(out, sheet, out / whole)
    marks = _acceptable(sheet, marks, before, advice.notes)
    before.add(sheet, marks)
    before.save(out, platform)  # First, so that no sheet ever holds a mark that is not noted.

    contents = {whole: sheet.filled(marks, sheet.roster.saved)}
    advice.lines.append(f"Upload {out / whole}: {sheet.title!r}, out of {sheet.maximum:g}.")
    if sheet.column is None:
        advice.lines.append("  Canvas will ask which assignment that is.")
    advice.lines += [f"  {person.name}: {note}" for person, note in advice.notes.items()]
    if changed := {p: mark for p, mark in marks.items() if p.platform_id in before.changed}:
        contents[changes] = sheet.filled(changed, time.time())
        advice.lines += [
            f"  If you have uploaded it before, upload only {out / changes} now.",
            f"  That replaces what {platform} holds for: {_names(list(changed))}.",
            "  If you typed a mark there for one of them, first grade again with a newly "
            "downloaded --roster.",
        ]
    return contents


def _acceptable(
    sheet: Sheet, marks: dict[Person, float], before: offered.Offered, notes: dict[Person, str]
) -> dict[Person, float]:
    """The marks that may go on the sheet, in the roster's order. `notes` gets the exceptions."""
    platform, kept = sheet.roster.platform, {}
    for person in filter(marks.__contains__, sheet.roster.people):
        mark = marks[person]
        if platform == "Moodle" and mark > sheet.maximum:  # Moodle would skip the row.
            notes[person] = f"{mark:g} is above Moodle's maximum, so it gets {sheet.maximum:g}."
            mark = sheet.maximum
        if before.typed_there(sheet, person, mark):
            notes[person] = (
                f"{platform} has {sheet.present(person)}, which was set there and is kept; here "
                f"the mark is {mark:g}. To replace it, clear it there and download a new --roster."
            )
        elif sheet.locked(person) and not sheet.shows(person, mark):
            notes[person] = f"Moodle has locked this mark, so {mark:g} cannot be uploaded."
        else:
            kept[person] = mark
    return kept


def _feedback(
    out: Path, sheet: Sheet, results: Sequence[Result], advice: Advice
) -> dict[str, bytes]:
    pages, left_out = dict[str, bytes](), list[Person]()
    for result in results:
        page = result.page.read_text(encoding="utf-8")
        if sheet.roster.platform == "Canvas":
            pages |= (attached := attachments.for_canvas(result.file, page))
            left_out += [result.person] if result.person and not attached else []
        elif result.person:
            pages |= attachments.for_moodle(result.person.platform_id, page)
    if not pages:
        return {}
    advice.lines.append(f"Upload {out / 'feedback.zip'} to give students their feedback.")
    if left_out:
        advice.lines.append(f"  Canvas cannot attach a page for: {_names(left_out)}. Send theirs.")
    return {"feedback.zip": packing.zipped(pages)}


def _names(people: Sequence[Person]) -> str:
    more = f" and {len(people) - 20} more" if len(people) > 20 else ""
    return "; ".join(person.name for person in people[:20]) + more
