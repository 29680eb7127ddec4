"""Whose mark has changed since the last run that ended, from what to what, and why."""

from collections.abc import Mapping, Sequence
from typing import Any

from lecture_lib.grading import version1
from lecture_lib.grading.grades import Grade
from lecture_lib.grading.store import Store

State = dict[str, Any]


def since_last_run(store: Store, grades: Sequence[Grade], basis: Mapping[str, str]) -> list[str]:
    """The lines to print. `basis` has a fingerprint for each thing that marks depend on."""
    last = store.recall("announced") or version1.announced(store.folder)
    old, new = dict(last["students"]), {grade.student.key: _state(grade) for grade in grades}
    causes = [
        name for name in basis if name in last["basis"] and basis[name] != last["basis"][name]
    ]
    cause = f"a change in {' and '.join(causes)}" if causes else "the upgrade"
    if not old:
        said = [f"New marks: {sum(grade.total is not None for grade in grades)}."]
    else:
        lines, gone = [], {key: state for key, state in old.items() if key not in new}
        for grade in grades:
            now = new[key := grade.student.key]
            renamed = (gone.pop(k) for k in list(gone) if _same_student(gone[k], now))
            was = old.get(key) or next(renamed, None)
            if was is None or (was["total"], was["status"]) != (now["total"], now["status"]):
                why = "; ".join(_why(grade, was, now, cause))
                lines.append(f"  {now['who']}: {_mark(was)} -> {_mark(now)}: {why}")
        for was in gone.values():
            lines.append(f"  {was['who']}: {_mark(was)} -> no mark: no work is theirs any more")
        said = [f"Marks changed: {len(lines)}.", *lines] if lines else ["No mark changed."]
    store.remember("announced", {"students": new, "basis": dict(basis)})
    return said


def _state(grade: Grade) -> State:
    student = grade.student
    return {
        "who": student.key if student.name == student.key else f"{student.name} ({student.key})",
        "person": [student.person.name, *student.person.ids] if student.person else None,
        "total": grade.total,
        "status": grade.status,
        "work": grade.attempt.work if grade.attempt else "",
        "marks": {id_: mark.points for id_, mark in grade.marking.marks.items()},
        "overrides": sorted(
            [f"{id_} {points:g}" for id_, points in grade.overridden.items()]
            + [f"adjust {line.value}" for line in grade.adjustments]
        ),
    }


def _same_student(was: State, now: State) -> bool:
    return any(was.get(clue) and was[clue] == now[clue] for clue in ("person", "work"))


def _mark(state: State | None) -> str:
    if state is None:
        return "no mark"
    if state["total"] is None:
        return "review"
    return f"{state['total']:g}" + " (review)" * (state["status"] == "review")


def _why(grade: Grade, was: State | None, now: State, cause: str) -> list[str]:
    if was and "work" not in was:
        if grade.attempt and not grade.attempt.carried:
            return [f"{grade.attempt.file.name} was graded by this version", *grade.reasons[:1]]
        was = now | {"total": was["total"], "overrides": []}  # Version 1 noted only the total.
    was, why = was or {"work": "", "marks": {}, "overrides": []}, []
    if grade.attempt and was["work"] != now["work"]:
        why.append(f"{grade.attempt.file.name} {'came in' if grade.problems else 'counts now'}")
    elif was["marks"] != now["marks"]:
        ids = [i for i in was["marks"] | now["marks"] if was["marks"].get(i) != now["marks"].get(i)]
        why.append(f"{', '.join(ids)} regraded after {cause}")
    if was["overrides"] != now["overrides"]:
        why.append(f"the overrides are now {', '.join(now['overrides']) or 'none'}")
    why += [reason.removesuffix(".") for reason in grade.reasons[:1]]
    if not why and grade.unmarked:
        why.append(f"{', '.join(grade.unmarked)} is to be marked")
    return why or [
        "the doubt is settled" if was["total"] == now["total"] else "the questions changed"
    ]
