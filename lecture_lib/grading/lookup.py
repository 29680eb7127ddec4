"""Who is meant by a name in overrides.csv, and which file by a file's name."""

import time
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace

from lecture_lib.grading import students
from lecture_lib.grading.attempts import Attempt
from lecture_lib.grading.grouping import bare
from lecture_lib.grading.overrides import EVERYONE, FILE, PAPER, Line
from lecture_lib.grading.platforms import rosters
from lecture_lib.grading.platforms.rosters import Person, Roster
from lecture_lib.grading.spreadsheets import alias, heading
from lecture_lib.grading.students import Student, key_apart

# What the folder has called a student, what a platform has, and what their own files say.
_TIERS = "label", "given", "typed"


class Directory:
    """Finds students by any name or id that the report shows."""

    def __init__(self, students: Iterable[Student], roster: Roster | None) -> None:
        self._roster = roster
        self._people: dict[Person | None, Student] = {}
        self._index: dict[tuple[str, str], list[Student]] = defaultdict(list)
        for student in students:
            self._people[student.person] = student
            sent = [student.sender, *(attempt.sender for attempt in student.attempts)]
            labels = {student.key, *(a.former for a in student.attempts)}
            labels |= {sender.label for sender in sent if sender}
            # A file may have been marked in a row of its own, before its owner was known.
            labels |= {key_apart(a) for a in student.attempts if not a.sender}
            given = {text for sender in sent if sender for text in (sender.id, sender.name)}
            paths = {p for a in student.attempts for p in (a.file.path, bare(a.file.path))}
            typed = set() if student.problems else student.typed_ids
            self._index["key", student.key].append(student)
            for tier, texts in zip(_TIERS, (labels, given, typed | paths), strict=True):
                for text in set(map(alias, texts - {""})):
                    self._index[tier, text].append(student)

    def find(self, text: str) -> list[Student]:
        """Those with the best claim to `text`: the roster is believed before a typed id."""
        listed, group = [], []
        if self._roster:
            listed = [self._people[person] for person in rosters.called(self._roster, text)]
            group = [self._people[person] for person in rosters.members(self._roster, text)]
        labelled, given, typed = (self._index.get((tier, alias(text)), []) for tier in _TIERS)
        official = list(dict.fromkeys(listed + given))
        # Once Lee, Ann has left the roster, only the start of her file's name is left: leeann.
        left = self._index.get(("given", heading(text)), [])
        return self._index.get(("key", text)) or labelled or official or typed or group or left

    def meant(self, line: Line) -> list[Student]:
        """One student, or the members of one group."""
        found = self.find(line.student)
        senders = {student.sender for student in found}
        if len(found) == 1 or (len(senders) == 1 and None not in senders):
            return found
        if found:
            keys = ", ".join(repr(student.key) for student in found)
            raise ValueError(f"{line.place}: several students are called {line.student!r}: {keys}")
        raise ValueError(
            f"{line.place}: no student is called {line.student!r}; copy the name from the report, "
            "or delete the line if they have left the roster. "
            f"For work on paper, pass --roster or add the line {line.student},{FILE},{PAPER}"
        )


def assemble(
    attempts: Sequence[Attempt], roster: Roster | None, handout: str, lines: Sequence[Line]
) -> list[tuple[Student, list[Line]]]:
    """Everyone who handed in or has an override, each with the lines that are about them."""
    found = _with_choices(attempts, roster, handout, [x for x in lines if x.question == FILE])
    directory = Directory(found.values(), roster)
    shared = [line for line in lines if line.student == EVERYONE]
    own: dict[Student, list[Line]] = defaultdict(list)
    for line in lines:
        if line.student != EVERYONE:
            for student in directory.meant(line):
                own[student].append(line)
    present = [student for student in found.values() if student.attempts or student in own]
    present.sort(key=lambda student: student.key)
    return [(student, shared + own[student]) for student in present]


def _with_choices(
    attempts: Sequence[Attempt], roster: Roster | None, handout: str, choices: Sequence[Line]
) -> students.Class:
    """The class, once the `file` lines have added work on paper and given files to their owners."""
    first = students.sort(attempts, roster, handout)
    directory = Directory(first.values(), roster)
    on_paper = [line.student for line in choices if line.value == PAPER]
    papers: students.Class = {
        ("paper", alias(name)): Student(name) for name in on_paper if not directory.find(name)
    }
    first |= papers
    directory = Directory(first.values(), roster)
    picks = [
        (student, _named_file(line, student, attempts))
        for line in choices
        if line.value != PAPER
        for student in directory.meant(line)
    ]
    # A file that has been given to its owner no longer casts doubt on anyone else.
    placed = {attempt.file.copy for _, attempt in picks if not attempt.sender}
    rest = [attempt for attempt in attempts if attempt.sender or attempt.file.copy not in placed]
    found = students.sort(rest, roster, handout) | papers if placed else first
    identities = {student: identity for identity, student in first.items()}
    for student, attempt in picks:
        owner = found.setdefault(identities[student], replace(student, attempts=[]))
        owner.key, owner.chosen, owner.problems = student.key, attempt, []
        owner.attempts = [*owner.attempts, attempt]
    return found


def _named_file(line: Line, student: Student, attempts: Sequence[Attempt]) -> Attempt:
    """The file with this name or code, looked for first among those that may be the student's.

    A mailed file may be anyone's, and is often called like the upload that it is to replace.
    """
    mailed = [attempt for attempt in attempts if attempt.file.path == line.value]
    for among in [*student.attempts, *student.rivals, *mailed], attempts:
        fits = {
            item.file.code: attempt.choosing(item)
            for attempt in sorted(among, key=lambda attempt: attempt.when)
            for item in attempt.items
            if line.value in (item.file.path, item.file.name, item.original.name, item.file.code)
        }
        if len(fits) > 1:
            choices = "".join(f"\n  {_described(attempt)}" for attempt in list(fits.values())[-10:])
            raise ValueError(
                f"{line.place}: several files are called {line.value!r}; write the code of the "
                f"right one in place of that name:{choices}"
            )
        if fits:
            return fits.popitem()[1]
    raise ValueError(
        f"{line.place}: no file called {line.value!r} has been graded into this folder"
    )


def _described(attempt: Attempt) -> str:
    """Enough to choose by: the report of the last run may not have this file yet."""
    file, typed = attempt.file, f", with the id {attempt.typed_id}" * bool(attempt.typed_id)
    saved = time.strftime("%Y-%m-%d %H:%M", time.localtime(file.modified))
    return f"{file.path} of {saved}, from {attempt.download.source}{typed}: {file.code}"
