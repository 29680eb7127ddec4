"""The class list: a Canvas gradebook, a Moodle worksheet, or any table with ids or names."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from lecture_lib.grading import files, spreadsheets
from lecture_lib.grading.records import Record
from lecture_lib.grading.spreadsheets import Row, heading

_ID = re.compile(
    r"(student|sisuser|sislogin|user|login|matriculation)?(id|idnumber|number)|studentno|sid|"
    r"username|login|e?mail(address)?|학번|아이디|사용자(id|이름|명)|이메일(주소)?|matrikelnummer"
)
_NAME = re.compile(r"student|(student|full)?name|이름|성명|학생(명|이름)?")
_NAME_PART = re.compile(r"(last|family|first|given|sur)name|성")


@dataclass(frozen=True, eq=False)
class Person:
    """A row of the roster. `platform_id` is the number that the platform puts in file names."""

    name: str
    ids: tuple[str, ...]
    platform_id: str
    row: Row


@dataclass(frozen=True)
class Roster:
    """`platform` is "Canvas", "Moodle" or empty. `points` is Canvas's "Points Possible" row."""

    platform: str
    header: Row
    people: list[Person]
    points: Row | None = None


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
        if (first := _moodle_identifier(header, [row for _, row in body])) is not None:
            platform, key, named = "Moodle", first, named or [first + 1]
            body = [(line, row) for line, row in body if re.search(r"\d\s*$", row[first])]
        elif not ids and not named:
            continue
        elif named and {"id", "section"} <= {*titles} and {"student", "sisloginid"} & {*titles}:
            platform, key = "Canvas", titles.index("id")
            points = next((r for _, r in body if heading(r[named[0]]) == "pointspossible"), None)
            body = [(line, row) for line, row in body if row is not points and row[key].strip()]
        people = [_person(f"{path}, line {line}", row, named, ids, key) for line, row in body]
        if people := [person for person in people if person.name or person.ids]:
            return Roster(platform, header, people, points)
    raise ValueError(
        f"{path} has no list of students that I can find. It needs a header row with a column "
        "such as student_id, ID, username, email, name, 학번 or 이름, and a row for each student"
    )


def moodle_grade_column(header: Row, rows: list[Row]) -> int | None:
    """Where the grade goes. Moodle translates its headers, so the layout has to tell.

    The maximum follows the grade and is the same in every row, and a later header repeats the
    grade's own, as "Last modified (grade)" does.
    """
    titles = [heading(cell) for cell in header]
    for column, title in enumerate(titles[:-2]):
        maxima = {spreadsheets.number(row[column + 1]) for row in rows} - {None}
        if title and len(maxima) == 1 and any(title in later for later in titles[column + 2 :]):
            return column
    return None


def match(roster: Roster, records: Iterable[Record]) -> dict[str, Person]:
    """Each student's row. What the platform says outranks what a student typed.

    Two submissions with an equal claim to one row both stay unmatched.
    """
    index: dict[tuple[str, str], set[Person]] = defaultdict(set)
    for person in roster.people:
        index[roster.platform, person.platform_id].add(person)
        for id_ in person.ids:
            index["id", _id(id_)].add(person)
            index["id", _id(id_.partition("@")[0])].add(person)
        words = person.name.replace(",", " ").split()
        for turn in range(len(words)):  # Family name first or last.
            index["name", heading("".join(words[turn:] + words[:turn]))].add(person)
    claims: dict[Person, dict[int, list[str]]] = defaultdict(lambda: defaultdict(list))
    for record in records:
        for strength, clue in enumerate(_clues(record, roster.platform)):
            if clue[1] and len(people := index.get(clue, set())) == 1:
                claims[next(iter(people))][strength].append(record.student)
                break
    strongest = {person: claim[min(claim)] for person, claim in claims.items()}
    return {students[0]: person for person, students in strongest.items() if len(students) == 1}


def _clues(record: Record, platform: str) -> list[tuple[str, str]]:
    """Ways to look a submission up, the most trustworthy first."""
    if platform and record.platform == platform:
        return [(platform, record.platform_id)]
    login = record.platform_id if record.platform == "Blackboard" else ""
    stem = record.file.rpartition(".")[0]
    from_file = [] if record.platform else [*stem.split("/"), *re.findall(r"\d{5,}", stem)]
    return [
        ("id", _id(login)),
        ("name", heading(record.name)),
        ("id", _id(record.typed_id)),
        ("name", heading(record.typed_id)),
        *(("id", _id(part)) for part in from_file),
        *(("name", heading(part)) for part in from_file),
    ]


def _id(text: str) -> str:
    """An id without what spreadsheets add or drop: leading zeros, separators and decimals."""
    if re.fullmatch(r"[\d\W]+", text):
        text = re.sub(r"\W", "", re.sub(r"[.,]00?$", "", text))
    return text.casefold().lstrip("0")


def _moodle_identifier(header: Row, rows: list[Row]) -> int | None:
    titles = [heading(cell) for cell in header]
    if {"identifier", "grade"} <= {*titles}:
        return titles.index("identifier")
    first = next(column for column, cell in enumerate(header) if files.clean(cell))
    numbered = rows and re.fullmatch(r"\D+\d+", files.clean(rows[0][first]))
    return first if numbered and moodle_grade_column(header, rows) is not None else None


def _person(place: str, row: Row, named: list[int], ids: list[int], key: int | None) -> Person:
    cells = [files.clean(cell) for cell in row]
    for column in ids:
        if re.fullmatch(r"\d([.,]\d+)?E\+\d+", cells[column], re.I):
            raise ValueError(
                f"{place}: the id {cells[column]} was rounded by a spreadsheet; "
                "download the list again, or format the column as text"
            )
    return Person(
        " ".join(cells[column] for column in named).strip(),
        tuple(cells[column] for column in ids if cells[column]),
        "" if key is None else _id(re.sub(r"^\D+", "", cells[key])),
        row,
    )
