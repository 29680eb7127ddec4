"""Which of a student's attempts counts. In doubt it is the earlier one, and a person looks."""

from collections.abc import Callable
from dataclasses import replace

from lecture_lib.grading.attempts import Attempt
from lecture_lib.grading.records import Marking
from lecture_lib.grading.students import Student


def counting(
    student: Student, marking: Callable[[Attempt], Marking | None]
) -> tuple[Attempt | None, list[str]]:
    """The newest attempt that earns a total, or else the newest, and the doubts about it.

    If `marking` has no result yet for an attempt that could be the one, that attempt is returned.
    """
    order, doubts = _ranked(student)

    def problems(attempt: Attempt) -> list[str]:
        return attempt.problems or (marking(attempt) or Marking()).problems

    # A blank handout counts only where nothing else has, or may have, an answer in it.
    worked = [attempt for attempt in order if attempt.main.holds.worked]
    serious = worked or [attempt for attempt in order if attempt.problems] or order
    best = next((a for a in serious if not problems(a)), serious[0] if serious else None)
    if best is None:
        return None, doubts
    for later in order[: order.index(best)]:
        if later.work != best.work:
            why = problems(later) or [f"{later.file.name}: it is the blank handout."]
            doubts.append(f"A later attempt does not count. {why[0]}")
    return best, list(dict.fromkeys(doubts + best.doubts))


def _ranked(student: Student) -> tuple[list[Attempt], list[str]]:
    """The attempts from the one that should count downwards, and any doubts about that order."""
    if student.chosen:
        return [student.chosen], []
    doubts = [f"{rival.file.name} may be theirs too." for rival in student.rivals]
    sent = [attempt for attempt in student.attempts if attempt.sender]
    uploaded = _newest_first([a for a in sent if not any(_repeats(a, other) for other in sent)])
    known = {attempt.work for attempt in uploaded}
    mailed = _newest_first([a for a in student.attempts if not a.sender and a.work not in known])

    def since(attempt: Attempt) -> float:
        return min(other.when[1] for other in student.attempts if other.work == attempt.work)

    # A file's time changes when it is copied, so old work that comes again proves nothing.
    for order in uploaded, mailed:
        timed = [a for a in order if not a.when[0] and a.main.holds.worked and not a.problems]
        if timed and since(fresh := max(timed, key=since)) > since(timed[0]):
            doubts.append(f"The older work in {timed[0].file.name} has been saved again.")
            order.insert(0, order.pop(order.index(fresh)))
    if uploaded and mailed:
        # A download's times say only that the work had been handed in by then.
        last = uploaded[0]
        if since(mailed[0]) > since(last) or last.problems or not last.main.holds.worked:
            return mailed + uploaded, doubts
        doubts.append(f"{mailed[0].file.name} may be newer than the file on the platform.")
    return uploaded + mailed, doubts


def _repeats(attempt: Attempt, other: Attempt) -> bool:
    """Whether it is a numbered upload, downloaded again. It must not displace a mended copy."""
    (number, time), (other_number, other_time) = attempt.when, other.when
    return 0 < number == other_number and time > other_time and attempt.work == other.work


def _newest_first(attempts: list[Attempt]) -> list[Attempt]:
    """Of attempts that are equally new and differ, none can count."""
    order = sorted(
        attempts, key=lambda a: (a.when, not a.problems, not a.doubts, a.file.path, a.work)
    )
    for k, attempt in enumerate(order):
        twins = [a for a in attempts if a.when == attempt.when and a.work != attempt.work]
        if attempt.main.holds.worked and any(a.main.holds.worked and not a.problems for a in twins):
            problem = f"{attempt.file.name} and {twins[0].file.name} differ, and are equally new."
            order[k] = replace(attempt, problems=attempt.problems or [problem])
    return order[::-1]
