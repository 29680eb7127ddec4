"""A total that the instructor gave goes to review when the work or the marks beneath it change.

It cannot simply move with them: it may be a penalty, or may have made up for that very change.
"""

from collections.abc import Sequence

from lecture_lib.grading.grades import Grade
from lecture_lib.grading.overrides import ADJUST, TOTAL
from lecture_lib.grading.spreadsheets import alias
from lecture_lib.grading.store import Store


def flag(store: Store, grades: Sequence[Grade]) -> None:
    """Fill in `stale_total`. The folder notes how things stand when it first sees such a line."""
    earlier, noted = store.recall("totals") or {}, {}
    for grade in (grade for grade in grades if TOTAL in grade.overridden):
        lines = [line for line in grade.lines if line.question == TOTAL and line.value]
        key = repr([alias(grade.student.name), *((line.student, line.points) for line in lines)])
        now = {"earned": round(grade.earned - grade.regained, 2), "works": _works(grade)}
        then = noted[key] = earlier.get(key, now)
        has_moved = now["earned"] != then["earned"] and grade.earned != grade.before_adjusting
        if has_moved or now["works"] > then["works"]:
            grade.stale_total = _advice(grade, then["earned"], has_moved)
    store.remember("totals", noted)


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
