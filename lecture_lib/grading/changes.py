"""Whose mark has changed since the last run that ended, from what to what, and why."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from lecture_lib.grading import version1
from lecture_lib.grading.grades import Grade
from lecture_lib.grading.store import Store


@dataclass
class State:
    """A student's mark at the end of a run, and what it rested on.

    A `carried` mark is version 1's, and has no `work`. Version 1 itself noted no `marks`.
    """

    who: str = ""
    total: float | None = None
    status: str = ""
    person: list[str] | None = None
    work: str = ""
    carried: bool = False
    marks: dict[str, float] | None = None
    overrides: list[str] = field(default_factory=list)
    in_doubt: bool = False
    unmarked: list[str] = field(default_factory=list)

    def __str__(self) -> str:
        if self.total is None:
            return self.status or "no mark"
        return f"{self.total:g}" + " (review)" * (self.status == "review")


def since_last_run(store: Store, grades: Sequence[Grade], basis: Mapping[str, str]) -> list[str]:
    """The lines to print. `basis` has a fingerprint for each thing that marks depend on."""
    last = store.recall("announced") or version1.announced(store.folder)
    old = {key: State(**state) for key, state in last["students"].items()}
    new = {grade.student.key: _state(grade) for grade in grades}
    states = {key: vars(state) for key, state in new.items()}
    store.remember("announced", {"students": states, "basis": dict(basis)})
    if not old:
        return [f"New marks: {sum(grade.total is not None for grade in grades)}."]

    causes = [name for name in basis if last["basis"].get(name, basis[name]) != basis[name]]
    cause = f"a change in {' and '.join(causes)}" if causes else "the upgrade"
    lines, gone = [], {key: state for key, state in old.items() if key not in new}
    for grade in grades:
        now = new[key := grade.student.key]
        renamed = (gone.pop(k) for k in list(gone) if _same_student(gone[k], now))
        was = old.get(key) or next(renamed, State())
        if (was.total, was.status) != (now.total, now.status):
            lines.append(f"  {now.who}: {was} -> {now}: {'; '.join(_why(grade, was, now, cause))}")
    lines += [f"  {was.who}: {was} -> no mark: no work is theirs any more" for was in gone.values()]
    return [f"Marks changed: {len(lines)}.", *lines] if lines else ["No mark changed."]


def _state(grade: Grade) -> State:
    student, attempt = grade.student, grade.attempt
    return State(
        who=student.key if student.name == student.key else f"{student.name} ({student.key})",
        total=grade.total,
        status=grade.status,
        person=[student.person.name, *student.person.ids] if student.person else None,
        work=attempt.work if attempt and not attempt.carried else "",
        carried=bool(attempt and attempt.carried),
        marks={id_: mark.points for id_, mark in grade.marking.marks.items()},
        overrides=[f"{line.question} {line.value}" for line in grade.lines if line.value],
        in_doubt=bool(grade.reasons),
        unmarked=grade.unmarked,
    )


def _same_student(was: State, now: State) -> bool:
    if was.person and now.person:  # The members of a group have the same work.
        return was.person == now.person
    return bool(was.work and was.work == now.work)


def _why(grade: Grade, was: State, now: State, cause: str) -> list[str]:
    why = []
    if (attempt := grade.attempt) and was.work != now.work:
        event = "came in" if grade.problems else "counts now"
        event = "was graded by this version" if was.carried and attempt.old else event
        why.append(f"{attempt.file.name} {event}")
    elif was.marks and now.marks and was.marks != now.marks:
        ids = [id_ for id_ in was.marks | now.marks if was.marks.get(id_) != now.marks.get(id_)]
        why.append(f"{', '.join(ids)} regraded after {cause}")
    before, after = Counter(was.overrides), Counter(now.overrides)
    for words, lines in ("now has", after - before), ("no longer has", before - after):
        if lines:
            why.append(f"overrides.csv {words} {', '.join(lines.elements())}")
    why += [reason.removesuffix(".") for reason in grade.reasons[:1]]
    if waiting := [id_ for id_ in now.unmarked if id_ not in was.unmarked]:
        why.append(f"{', '.join(waiting)} is to be marked")
    return why or ["the doubt is settled" if was.in_doubt else "the questions changed"]
