"""The marks that earlier sheets held. Any other mark on the platform was typed there."""

import json
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from lecture_lib.grading import files
from lecture_lib.grading.platforms import rosters
from lecture_lib.grading.platforms.rosters import Person
from lecture_lib.grading.platforms.sheets import Sheet
from lecture_lib.grading.spreadsheets import number


@dataclass
class Offered:
    """By the platform's id: each student's `marks`, oldest first. Any may have been uploaded.

    `roster` is a fingerprint of the latest roster, and `changed` lists whose mark is not simply
    that of the first sheet made from it.
    """

    marks: dict[str, list[float]] = field(default_factory=dict)
    roster: str = ""
    changed: list[str] = field(default_factory=list)

    def typed_there(self, sheet: Sheet, person: Person, mark: float) -> bool:
        """Whether the platform holds something that is neither `mark` nor an earlier one."""
        ours = [*self.marks.get(person.platform_id, []), mark]
        return bool(sheet.present(person)) and not any(sheet.shows(person, m) for m in ours)

    def add(self, sheet: Sheet, marks: Mapping[Person, float]) -> None:
        """Note a new sheet's marks."""
        # No upload can have been made while every sheet was empty, as it is before any marking.
        same_roster = bool(self.marks) and self.roster == _fingerprint(sheet)
        if not same_roster:
            self.roster, self.changed = _fingerprint(sheet), []
        for person, mark in marks.items():
            earlier = self.marks.setdefault(person.platform_id, [])
            shown = [place for place, old in enumerate(earlier) if sheet.shows(person, old)]
            if shown and not same_roster:  # Older marks can come back only by being typed there.
                del earlier[: shown[0]]
            if earlier[-1:] != [mark]:
                earlier.append(mark)
                if same_roster and person.platform_id not in self.changed:
                    self.changed.append(person.platform_id)

    def save(self, out: Path, platform: str) -> None:
        files.write(_path(out), json.dumps(_stored(out) | {platform: asdict(self)}))


def load(out: Path, sheet: Sheet, path: Path) -> Offered:
    """What the folder remembers. One of version 1 has only its last sheet, in `path`."""
    if stored := _stored(out).get(sheet.roster.platform):
        return Offered(**stored)
    if not path.exists():
        return Offered()
    try:
        old = rosters.read(path)
    except ValueError:  # It has no rows.
        return Offered()
    cells = {p.platform_id: p.row[old.layout.grade if old.layout else -1] for p in old.people}
    marks = {id_: [mark] for id_, cell in cells.items() if (mark := number(cell)) is not None}
    return Offered(marks, _fingerprint(sheet))


def _fingerprint(sheet: Sheet) -> str:
    """Of the marks that the roster shows, so that it is the same for a roster of blanks."""
    held = [f"{p.platform_id} {cell}" for p in sheet.roster.people if (cell := sheet.present(p))]
    return files.digest(sheet.title, *sorted(held))


def _stored(out: Path) -> dict[str, Any]:
    return json.loads(_path(out).read_bytes()) if _path(out).exists() else {}


def _path(out: Path) -> Path:
    return out / ".records" / "uploads.json"
