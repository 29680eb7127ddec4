"""The class list: a Canvas gradebook, a Moodle worksheet, or any table with ids or names."""

import re
from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from lecture_lib.grading import files, spreadsheets
from lecture_lib.grading.platforms import worksheet
from lecture_lib.grading.platforms.senders import Sender
from lecture_lib.grading.spreadsheets import Row, heading, number

_ID = re.compile(
    r"(student|sisuser|sislogin|user|login|matriculation)?(id|idnumber|number)|studentno|sid|"
    r"username|login|e?mail(address)?|학번|아이디|사용자(id|이름|명)|이메일(주소)?|matrikelnummer"
)
_NAME = re.compile(r"student|(student|full)?name|이름|성명|학생(명|이름)?")
_NAME_PART = re.compile(r"(last|family|first|given|sur)name|성")


@dataclass(frozen=True, eq=False)
class Person:
    """A row of the roster. `platform_id` is the number that the platform puts in file names.

    `late` holds Moodle's words for a delay, such as "2 days 3 hours late".
    """

    name: str
    ids: tuple[str, ...]
    platform_id: str
    row: Row
    late: str = ""

    @property
    def is_made_up(self) -> bool:
        """Whether this is the row that Canvas adds for its Student View."""
        return bool(self.platform_id) and heading(self.name) in ("studenttest", "teststudent")


@dataclass(frozen=True)
class Roster:
    """`platform` is "Canvas", "Moodle" or empty, and `saved` is the time of the file.

    `points` is Canvas's "Points Possible" row, and `layout` describes Moodle's columns.
    """

    platform: str
    header: Row
    people: list[Person]
    saved: float = 0
    points: Row | None = None
    layout: worksheet.Layout | None = None

    @cached_property
    def index(self) -> dict[tuple[str, str], list[Person]]:
        """The people who answer to each clue, such as ("id", "123")."""
        found = defaultdict(list)
        for person in self.people:
            words = person.name.replace(",", " ").split()
            turns = ["".join(words[turn:] + words[:turn]) for turn in range(len(words))]
            clues = {(self.platform, person.platform_id)}
            clues |= {("id", _id(part)) for id_ in person.ids for part in (id_, id_.split("@")[0])}
            clues |= {("name", heading(name)) for name in turns}  # Family name first or last.
            if self.layout:
                clues |= {("group", _folder(person.row[column])) for column in self.layout.groups}
            for clue in clues:
                found[clue].append(person)
        return {clue: people for clue, people in found.items() if clue[1]}


def read(path: Path) -> Roster:
    """The roster in a CSV file or workbook; titles above the header are passed over."""
    rows = spreadsheets.read(path)
    for position, (_, header) in enumerate(rows[:20]):
        titles = [heading(cell) for cell in header]
        body = [(line, row) for line, row in rows[position + 1 :] if row != header]
        ids = [column for column, title in enumerate(titles) if _ID.fullmatch(title)]
        whole = [column for column, title in enumerate(titles) if _NAME.fullmatch(title)]
        parts = [column for column, title in enumerate(titles) if _NAME_PART.fullmatch(title)]
        named = sorted(parts + whole) if len(parts) == 1 else whole[:1] or parts
        platform, key, points = "", None, None
        layout = worksheet.layout(header, [row for _, row in body])
        if layout:
            platform, key, named = "Moodle", layout.identifier, named or [layout.identifier + 1]
            ids = [column for column in ids if column != key]
            body = [(line, row) for line, row in body if re.search(r"\d\s*$", row[key])]
        elif worksheet.is_edited([row for _, row in body], ids + named):
            raise ValueError(
                f"{path} looks like Moodle's grading worksheet, but its columns have been moved "
                "or a grade is not a number; download it again"
            )
        elif not ids and not named:
            continue
        elif named and _is_gradebook(header, titles):
            platform, key = "Canvas", titles.index("id")
            nobody = [row for _, row in body if not row[key].strip()]
            points = next(filter(_holds_points, nobody), None)
            body = [(line, row) for line, row in body if row[key].strip()]
        people = [_person(f"{path}, line {n}", row, named, ids, key, layout) for n, row in body]
        if people := [one for one in people if heading("".join([one.name, *one.ids]))]:
            return Roster(platform, header, people, path.stat().st_mtime, points, layout)
    raise ValueError(
        f"{path} has no list of students that I can find. It needs a header row with a column "
        "such as student_id, ID, username, email, name, 학번 or 이름, and a row for each student"
    )


def find(roster: Roster, sender: Sender | None, typed_id: str = "", path: str = "") -> list[Person]:
    """Whose submission this is: nobody known, one person, or the members of a Moodle group.

    What the platform says outranks what a student typed, and that outranks the file's name.
    """
    if sender and sender.platform == roster.platform:
        return _on_platform(roster, sender)
    stem = path.rpartition(".")[0]
    from_file = [] if sender else [*stem.split("/"), *re.findall(r"\d{5,}", stem)]
    clues = [
        ("id", _id(sender.id if sender and sender.platform == "Blackboard" else "")),
        ("name", heading(sender.name if sender else "")),
        ("id", _id(typed_id)),
        ("name", heading(typed_id)),
        *(("id", _id(part)) for part in from_file),
        *(("name", heading(part)) for part in from_file),
    ]
    return next((people for c in clues if len(people := roster.index.get(c, [])) == 1), [])


def called(roster: Roster, text: str) -> list[Person]:
    """Everyone who has this id, login or e-mail address or, failing that, this name."""
    clues = ("id", _id(text)), (roster.platform, _id(text)), ("name", heading(text))
    return next(filter(None, map(roster.index.get, clues)), [])


def members(roster: Roster, group: str) -> list[Person]:
    """Everyone in this Moodle group, as the worksheet or a folder spells it."""
    return roster.index.get(("group", _folder(group)), [])


def _is_gradebook(header: Row, titles: list[str]) -> bool:
    canvas_only = {"student", "sisloginid"} & {*titles} or header[:2] == ["LastName", "FirstName"]
    return {"id", "section"} <= {*titles} and bool(canvas_only)


def _holds_points(row: Row) -> bool:
    return any(heading(cell) == "pointspossible" or number(cell) is not None for cell in row)


def _on_platform(roster: Roster, sender: Sender) -> list[Person]:
    """Moodle names a group's folder like a student's, and the two kinds of id overlap."""
    people = roster.index.get((roster.platform, _id(sender.id)), [])[:1]
    if roster.layout is None:
        return people
    # Before version 4.1, each member had a folder of their own: "Group-Full Name_77".
    own = any(heading(sender.name).endswith(heading(person.name)) for person in people)
    group = members(roster, sender.name)
    if roster.layout.for_groups:
        return group or (people if own else [])
    return people if own else group or people


def _folder(group: str) -> str:
    """A group's name, without what Moodle changes or drops to make a folder's name."""
    return re.sub(r"&?amp;|[&<>\"`|':\\/_\s]", "", files.clean(group))


def _id(text: str) -> str:
    """An id without what spreadsheets add or drop: leading zeros, separators and decimals."""
    if re.fullmatch(r"[\d\W]+", text):
        text = re.sub(r"\W", "", re.sub(r"[.,]00?$", "", text))
    return text.casefold().lstrip("0")


def _person(
    place: str,
    row: Row,
    named: list[int],
    ids: list[int],
    key: int | None,
    layout: worksheet.Layout | None,
) -> Person:
    cells = [files.clean(cell) for cell in row]
    for column in ids:
        if re.fullmatch(r"\d([.,]\d+)?E\+\d+", cells[column], re.I):
            raise ValueError(
                f"{place}: the id {cells[column]} was rounded by a spreadsheet; "
                "download the list again, or format the column as text"
            )
    addresses = [cell for cell in cells if layout and re.fullmatch(r"\S+@\S+", cell)]
    return Person(
        " ".join(cells[column] for column in named).strip(),
        tuple(dict.fromkeys([*(cells[column] for column in ids if cells[column]), *addresses])),
        "" if key is None else _id(re.sub(r"^\D+", "", cells[key])),
        row,
        layout.late(row) if layout else "",
    )
