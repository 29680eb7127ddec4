"""What deserves the instructor's eye although it changes no mark."""

from collections import defaultdict
from collections.abc import Sequence

from lecture_lib.grading.grades import Grade
from lecture_lib.grading.overrides import EVERYONE, stamp
from lecture_lib.grading.platforms import rosters
from lecture_lib.grading.platforms.rosters import Roster


def add(grades: Sequence[Grade], roster: Roster | None) -> None:
    """Fill in each grade's `remarks`."""
    by_work, by_id = defaultdict(list), defaultdict(list)
    for grade in grades:
        if attempt := grade.attempt:
            by_work[attempt.main.holds.work].append(grade)
            by_id[attempt.typed_id].append(grade)
    for grade in grades:
        grade.remarks += _above_maximum(grade) + _about_overrides(grade) + _not_run(grade)
        if not (attempt := grade.attempt):
            continue
        holds, typed, student = attempt.main.holds, attempt.typed_id, grade.student
        if holds.is_solutions:
            grade.remarks.append("This is the solutions notebook.")
        elif holds.worked and (same := _others(grade, by_work[holds.work])):
            grade.remarks.append(f"The same file as {same}.")
        twins = [a.file.name for a in student.attempts if not a.sender and a.work == attempt.work]
        if attempt.sender and twins and holds.worked:
            grade.remarks.append(f"{twins[0]}, with this student's id, is the same file.")
        if not typed or not attempt.sender or holds.is_solutions:
            continue
        owners = rosters.called(roster, typed) if roster else []
        team = {g.student.person for g in by_id[typed] if g.student.sender == student.sender}
        if owners and not team & set(owners):
            grade.remarks.append(f"The typed id, {typed}, is that of {owners[0].name}.")
        elif not owners and (typists := _others(grade, by_id[typed])):
            grade.remarks.append(f"The id {typed} was also typed by {typists}.")


def _others(grade: Grade, alike: list[Grade]) -> str:
    """Their names, apart from the student and the student's own group."""
    sender = grade.student.sender
    rest = [
        g.student for g in alike if g is not grade and not (sender and g.student.sender == sender)
    ]
    more = f" and {len(rest) - 3} more" * (len(rest) > 3)
    return ", ".join(student.name for student in rest[:3]) + more


def _above_maximum(grade: Grade) -> list[str]:
    remarks, maximum = [], sum(grade.maxima.values())
    if grade.total is not None and grade.total > maximum:
        remarks.append(f"The total, {grade.total:g}, is above the maximum of {maximum:g}.")
    for id_, limit in grade.maxima.items():
        if (points := grade.overridden.get(id_, 0)) > limit:
            remarks.append(f"The mark for {id_}, {points:g}, is above its maximum of {limit:g}.")
    return remarks


def _not_run(grade: Grade) -> list[str]:
    """A missing colon can cost a whole answer, which a person may want to read."""
    return [
        f"The answer to {id_} does not run, and earns nothing."
        for id_ in grade.maxima
        if id_ not in grade.overridden and not grade.settled
        if any(key == "cell-failed" for key, _, _ in grade.mistakes(id_))
    ]


def _about_overrides(grade: Grade) -> list[str]:
    """Lines that may have been written for other work than what is here now."""
    remarks = []
    for id_, mark in grade.marking.marks.items() if grade.not_graded else ():
        if mark.points > (given := grade.overridden.get(id_, mark.points)):
            remarks.append(
                f"overrides.csv gives {id_} {given:g}; this attempt earns {mark.points:g}."
            )
    if grade.earned not in (0, grade.before_adjusting) and not grade.stale:
        remarks.append(
            f"overrides.csv puts the total at {grade.before_adjusting:g}, and the questions "
            f"add up to {grade.earned:g}. For a total that follows them, use adjust."
        )
    for id_ in {line.question for line in grade.lines if line.stamp} & set(grade.unmarked):
        remarks.append(f"The answer to {id_} has changed since it was marked.")
    for id_ in grade.written:
        marks = [line for line in grade.current if line.question == id_ and line.value]
        texts = {stamp(a.main.holds.answers.get(id_, "")) for a in grade.student.attempts}
        if marks and not marks[-1].stamp and marks[-1].student != EVERYONE and len(texts) > 1:
            remarks.append(f"The answer to {id_} has changed; check that its mark is for this one.")
    chosen = grade.student.chosen
    if chosen and any(
        other.when[1] > chosen.when[1] and other.work != chosen.work
        for other in grade.student.attempts
        if other.main.holds.worked
    ):
        remarks.append(f"overrides.csv chooses {chosen.file.name}, although a file is newer.")
    return remarks
