"""Whose each attempt is, over all downloads. Nothing here depends on the order of arrival."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, field, replace

from lecture_lib.grading.attempts import Attempt
from lecture_lib.grading.grouping import bare, names_id, stem
from lecture_lib.grading.platforms import rosters
from lecture_lib.grading.platforms.rosters import Person, Roster
from lecture_lib.grading.platforms.senders import Sender


@dataclass(eq=False)
class Student:
    """A row of the grades, called `key`. Someone on the roster may have no attempts.

    A file that may not be theirs has a row of its own, with `problems`; it is one of `rivals`.
    `chosen` is the attempt that overrides.csv names.
    """

    key: str
    person: Person | None = None
    sender: Sender | None = None
    attempts: list[Attempt] = field(default_factory=list)
    rivals: list[Attempt] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)
    chosen: Attempt | None = None

    @property
    def name(self) -> str:
        known = self.person or self.sender
        return (known and known.name) or self.key

    @property
    def typed_ids(self) -> set[str]:
        return {attempt.typed_id for attempt in self.attempts} - {""}


# By whatever identifies them best: a roster's row, a platform's id, a typed id or a path.
Class = dict[Hashable, Student]


def sort(attempts: Sequence[Attempt], roster: Roster | None, handout: str) -> Class:
    """Give each attempt to its student. `handout` is the name that everybody's file starts with."""
    found: Class = {p: Student(_key(p, roster), p) for p in roster.people} if roster else {}
    _add_uploads(found, [attempt for attempt in attempts if attempt.sender], roster)
    loose = [attempt for attempt in attempts if not attempt.sender]
    for identity, own in _claims(found, loose, roster).items():
        _add_loose(found, identity, own, roster, handout)
    seen: Counter[str] = Counter()
    for student in found.values():
        seen[key := student.key] += 1
        student.key += f" #{seen[key]}" * (seen[key] > 1)
    return found


def key_apart(attempt: Attempt) -> str:
    """What to call the row of a file whose owner is in doubt."""
    return f"{attempt.typed_id or bare(attempt.file.path)} ({attempt.file.path})"


def _key(person: Person, roster: Roster) -> str:
    """What to call someone who has handed in no file; never a name that another shares."""
    if rosters.called(roster, person.name) == [person]:
        return person.name
    return " ".join([person.name, *(person.ids or [person.platform_id])]).strip()


def _add_uploads(found: Class, attempts: list[Attempt], roster: Roster | None) -> None:
    """What a platform says outranks what a student typed."""
    # A small Blackboard download does not show where the title ends and the login begins.
    titles = {_head(a).removesuffix(a.sender.id) for a in attempts if a.sender and _head(a)}
    rows: dict[tuple[str, str], Student] = {}
    for attempt in sorted(attempts, key=lambda attempt: attempt.when, reverse=True):
        assert attempt.sender
        title = min(filter(_head(attempt).startswith, titles), key=len, default="")
        sender = replace(attempt.sender, id=_head(attempt).removeprefix(title) or attempt.sender.id)
        row = rows.setdefault((sender.platform, sender.id), Student(sender.label, None, sender))
        row.attempts.append(attempt)
    members = _people(rows.values(), roster) if roster else {}
    for identity, row in sorted(rows.items()):
        if row not in members:
            found[identity] = row
        for person in members.get(row, ()):
            key = row.key if len(members[row]) == 1 else f"{row.key} ({person.name})"
            found[person] = Student(key, person, row.sender, list(row.attempts))


def _people(rows: Iterable[Student], roster: Roster) -> dict[Student, list[Person]]:
    """Who each sender is. Two with an equal claim to one person both stay unmatched."""
    claims: dict[Person, list[tuple[bool, Student]]] = defaultdict(list)
    for row in rows:
        sure = rosters.find(roster, row.sender)
        typed = next(filter(None, (attempt.typed_id for attempt in row.attempts)), "")
        for person in sure or rosters.find(roster, row.sender, typed):
            claims[person].append((bool(sure), row))
    members: dict[Student, list[Person]] = defaultdict(list)
    for person, claim in claims.items():
        if len(best := [row for sure, row in claim if sure] or [row for _, row in claim]) == 1:
            members[best[0]].append(person)
    return members


def _head(attempt: Attempt) -> str:
    return attempt.main.upload.head if attempt.main.upload else ""


def _claims(
    found: Class, loose: list[Attempt], roster: Roster | None
) -> dict[Hashable, list[Attempt]]:
    """The files that no platform named, by whose they say they are."""
    typists: dict[str, list[Hashable]] = defaultdict(list)
    for identity, student in found.items():
        for typed in student.typed_ids:
            typists[typed].append(identity)
    claims: dict[Hashable, list[Attempt]] = defaultdict(list)
    places: dict[str, list[tuple[Hashable, Attempt]]] = defaultdict(list)
    for attempt in sorted(loose, key=lambda a: (not a.typed_id, a.file.path, a.when, a.work)):
        typed, path = attempt.typed_id, attempt.file.path
        by_id: Sequence[Hashable] = rosters.find(roster, None, typed) if roster else []
        by_id = by_id or typists.get(typed, [])
        by_name = rosters.find(roster, None, "", path) if roster else []
        if attempt.former and by_id:
            by_name = []  # A version 1 folder keeps its marks.
        owners: list[Hashable] = list(dict.fromkeys([*by_id, *by_name]))
        if len(owners) > 1:
            _set_apart(found, attempt, [found[owner] for owner in owners])
            continue
        if not owners and not typed:
            owners = list({who for who, other in places[bare(path)] if _mends(other, attempt)})
        owner = owners[0] if len(owners) == 1 else ("id", typed) if typed else ("path", bare(path))
        claims[owner].append(attempt)
        if typed:
            places[bare(path)].append((owner, attempt))
    return claims


def _mends(new: Attempt, old: Attempt) -> bool:
    """Whether a file with an id took the place of one without, which has the same name."""
    in_place = new.download.source == old.download.source and old.when < new.when
    return in_place or not old.main.holds.gradable


def _add_loose(
    found: Class, identity: Hashable, own: list[Attempt], roster: Roster | None, handout: str
) -> None:
    """A typed id may be a classmate's, left in a borrowed notebook. Alone, it displaces nothing."""
    student = found.setdefault(identity, Student(""))
    if not student.sender:
        student.key = max(attempt.typed_id for attempt in own) or bare(own[0].file.path)
    uploaded = {attempt.work for attempt in student.attempts if _usable(attempt)}
    usable = [attempt for attempt in own if _usable(attempt)]
    named = [attempt for attempt in usable if _is_named(attempt, student, roster)]
    # The class's own download is believed before a single file.
    usable.sort(key=lambda a: (a not in named, -len(a.download.files), a.when, a.file.path))
    believed = named or ([] if uploaded else usable[:1])
    sure = [a for a in usable if a in believed or any(_again(a, b, handout) for b in believed)]
    unsure = [a for a in usable if a not in sure and a.work not in uploaded]
    if not named and {id(a.download) for a in sure} <= {id(a.download) for a in unsure}:
        sure, unsure = [], sure + unsure  # They came together, so neither has the better claim.
    student.attempts += [attempt for attempt in own if attempt not in usable]
    student.attempts += [a for a in usable if a in sure or a.work in uploaded]
    for attempt in {(attempt.file.path, attempt.work): attempt for attempt in unsure}.values():
        _set_apart(found, attempt, [student])


def _is_named(attempt: Attempt, student: Student, roster: Roster | None) -> bool:
    """Whether the file's name holds the typed id, or is this student's on the roster."""
    listed = rosters.find(roster, None, "", attempt.file.path) if roster else []
    return names_id(attempt.file.path, attempt.typed_id) or student.person in listed


def _usable(attempt: Attempt) -> bool:
    """Only a whole file with answers in it could displace other work."""
    return bool(attempt.main.holds.worked and not attempt.main.holds.damaged)


def _again(one: Attempt, other: Attempt, handout: str) -> bool:
    """Whether the names show two versions of one file. The handout's own name shows nothing."""
    name = stem(one.file.path)
    telling = name != stem(handout) or one.download.source == other.download.source
    renamed = one.work == other.work and one.download is not other.download
    return renamed or (name == stem(other.file.path) and telling)


def _set_apart(found: Class, attempt: Attempt, claimed: list[Student]) -> None:
    """Give the file a row of its own, and tell those whose it may be."""
    if (identity := ("rival", attempt.file.path, attempt.work)) in found:
        return
    names = " or ".join(sorted(student.name for student in claimed))
    problem = f"{attempt.file.name} may be the work of {names}, or of a classmate."
    found[identity] = Student(key_apart(attempt), attempts=[attempt], problems=[problem])
    for student in claimed:
        student.rivals.append(attempt)
