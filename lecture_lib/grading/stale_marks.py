"""A mark that the instructor gave goes to review when its maximum changes.

So does a total, when the work or the marks beneath it change. It cannot simply move with them: it
may be a penalty, or may have made up for that very change.
"""

from collections.abc import Sequence

from lecture_lib.grading.grades import Grade
from lecture_lib.grading.overrides import ADJUST, TOTAL
from lecture_lib.grading.spreadsheets import alias
from lecture_lib.grading.store import Store


def flag(store: Store, grades: Sequence[Grade]) -> None:
    """Fill in `stale`. The folder notes how things stand when it first sees a mark's line."""
    earlier, noted = store.recall("given") or {}, {}
    for grade, id_ in ((g, id_) for g in grades for id_ in g.overridden):
        lines = [(x.student, x.points) for x in grade.lines if x.question == id_ and x.value]
        key = repr([alias(grade.student.name), id_, *lines])
        maximum = grade.maxima.get(id_, sum(grade.maxima.values()))
        earned = round(grade.earned - grade.regained, 2)
        now = {"maximum": maximum, "earned": earned, "works": _works(grade)}
        then = noted[key] = earlier.get(key, now)
        has_moved = earned != then["earned"] and grade.earned != grade.before_adjusting
        is_rescaled = maximum != then["maximum"] and grade.overridden[id_] > 0
        grade.outdated |= is_rescaled
        if id_ == TOTAL and (has_moved or now["works"] > then["works"]):
            grade.stale.append(_advice(grade, then["earned"], has_moved))
        elif is_rescaled:
            grade.stale.append(
                f"overrides.csv gave {id_} {grade.overridden[id_]:g} out of {then['maximum']:g}, "
                f"and it is now out of {maximum:g}. Change that line, or repeat it below."
            )
    store.remember("given", noted)


def _works(grade: Grade) -> int:
    """How many different attempts there are. Those that version 1 knew are not new."""
    attempts = grade.student.attempts + grade.student.rivals
    return 0 if grade.attempt and grade.attempt.old else len({a.work for a in attempts})


def _advice(grade: Grade, earned: float, has_moved: bool) -> str:
    given = grade.overridden[TOTAL]
    since = f"they now earn {grade.earned:g}" if has_moved else "more work has come in since"
    penalty = f" (for a penalty, write {ADJUST},{given - earned:g})" if given < earned else ""
    return (
        f"overrides.csv set the total to {given:g} when the questions earned {earned:g}, and "
        f"{since}. Remove that line{penalty}, or repeat it below."
    )
