"""A student's grade: what the attempt that counts has earned, and the overrides on top."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from lecture_lib.grading.attempts import Attempt, Kept
from lecture_lib.grading.files import clean, slug
from lecture_lib.grading.overrides import ADJUST, EVERYONE, FILE, TOTAL, Line
from lecture_lib.grading.records import Marking
from lecture_lib.grading.students import Student


@dataclass
class Grade:
    """`maxima` holds each question's points, and `written` the ids that a person marks.

    Work that cannot be marked has no total, never a 0. With `doubts` alone it keeps its total.
    `remarks` ask nothing, but the instructor should see them. An `outdated` total is out of
    another maximum. `stale` says why a mark that the instructor gave needs another look.
    """

    student: Student
    attempt: Attempt | None
    marking: Marking
    lines: Sequence[Line]
    maxima: Mapping[str, float]
    written: Sequence[str]
    doubts: list[str]
    remarks: list[str] = field(default_factory=list)
    outdated: bool = False
    stale: list[str] = field(default_factory=list)

    @property
    def page(self) -> str:
        return f"feedback/{slug(self.student.key)}.html"

    def answer(self, id_: str) -> str:
        return self.attempt.main.holds.answers.get(id_, "") if self.attempt else ""

    @cached_property
    def current(self) -> list[Line]:
        """The lines that hold. A marking page's lapses when the student hands in another text."""
        lines = [line for line in self.lines if line.question != FILE]
        return [line for line in lines if line.is_about(self.answer(line.question))]

    @cached_property
    def overridden(self) -> dict[str, float]:
        """The last line about a mark counts, and a student's own comes after those for all."""
        marks = (line for line in self.current if line.value and line.question != ADJUST)
        return {line.question: line.points for line in marks}

    def comment(self, id_: str) -> str:
        """The last comment given. Only the marking page, which shows it, can erase it."""
        about = [line for line in self.current if line.question == id_]
        return next((line.comment for line in reversed(about) if line.comment or line.stamp), "")

    @property
    def adjustments(self) -> list[Line]:
        return [line for line in self.lines if line.question == ADJUST]

    @cached_property
    def settled(self) -> bool:
        """Whether the instructor has given the total, or every question's mark."""
        own = {line.question for line in self.current if line.student != EVERYONE and line.value}
        whole = bool(own) and self.overridden.keys() >= self.maxima.keys() - set(self.written)
        return TOTAL in self.overridden or (whole and len(self.maxima) > len(self.written))

    @cached_property
    def problems(self) -> list[str]:
        """Why the work cannot be marked by running it."""
        if self.settled:
            return []
        if not self.attempt:
            return ["No file was handed in, and overrides.csv does not mark every question."]
        return self.student.problems + self.attempt.problems + self.marking.problems

    @cached_property
    def unmarked(self) -> list[str]:
        """The written questions that hold the total back."""
        waiting = [id_ for id_ in self.written if id_ not in self.overridden]
        return [] if TOTAL in self.overridden else waiting

    @property
    def reasons(self) -> list[str]:
        """Why a person has to look, apart from marking what is written."""
        return self.stale if self.settled else self.problems + self.doubts + self.stale

    @property
    def status(self) -> str:
        return "review" if self.reasons or self.unmarked else "graded"

    def points(self, id_: str) -> float | None:
        """Where there are problems, a question that earned nothing has no mark yet."""
        if id_ in self.overridden:
            return self.overridden[id_]
        mark = self.marking.marks.get(id_)
        sound = self.attempt and not self.attempt.problems and not self.marking.problems
        return mark.points if mark and (mark.points or sound) else None

    def mistakes(self, id_: str) -> list[tuple[str, str, str]]:
        """None where there is no mark, or where the instructor has given full marks."""
        mark, points = self.marking.marks.get(id_), self.points(id_)
        excused = self.overridden.get(id_, 0) >= self.maxima[id_]
        return mark.mistakes if mark and points is not None and not excused else []

    @cached_property
    def earned(self) -> float:
        return round(sum(self.points(id_) or 0 for id_ in self.maxima), 2)

    @cached_property
    def regained(self) -> float:
        """What appeals add to a given total that took points off.

        An appeal is a line of the student's own, below that total, which raises a question's mark.
        In version 1, a total outranked every other line, and its marks are kept.
        """
        places = [k for k, line in enumerate(self.lines) if line.question == TOTAL and line.value]
        if not places or self.lines[places[-1]].student == EVERYONE:
            return 0
        then = replace(self, lines=self.lines[: places[-1] + 1])
        if self.overridden[TOTAL] > then.earned or (self.attempt and self.attempt.old):
            return 0
        marks = [(then.points(id_), self.points(id_) or 0) for id_ in self.maxima]
        return max(0, sum(new - old for old, new in marks if old is not None))

    @property
    def before_adjusting(self) -> float:
        return round(self.overridden.get(TOTAL, self.earned) + self.regained, 2)

    def adjusted(self, total: float) -> float:
        """Each percentage is of the total before any adjustment, so their order does not matter."""
        return total + sum(line.change(total) for line in self.adjustments)

    @cached_property
    def total(self) -> float | None:
        if self.problems or self.unmarked:
            return None
        return max(0, round(self.adjusted(self.before_adjusting), 2))

    @cached_property
    def files(self) -> list[Kept]:
        """Each file that could be the one to count, oldest first."""
        attempts = sorted(self.student.attempts + self.student.rivals, key=lambda a: a.when)
        items = [i for a in attempts for i in a.items if i is a.main or i.holds.gradable]
        return list({item.file.code: item.file for item in items}.values())

    @cached_property
    def not_graded(self) -> list[str]:
        """The student's other files that hold answers. One may have the graded file's name."""
        if not self.attempt:
            return []
        graded = self.attempt.main
        items = [item for attempt in self.student.attempts for item in attempt.items]
        others = [i.file for i in items if i.holds.gradable and i.holds.work != graded.holds.work]
        return sorted({f.path + f" {f.code}" * (f.path == graded.file.path) for f in others})

    @cached_property
    def note(self) -> str:
        """What the instructor may want to know, the reason for a review first."""
        notes = self.reasons + self.remarks
        if self.attempt and self.attempt.carried:
            notes.append(f"A regrade needs {self.attempt.file.name} again.")
        if self.unmarked:
            notes.append(f"Waits for a mark for {', '.join(self.unmarked)}.")
        if self.total is None and self.earned:
            notes.append(f"What is marked so far earns {self.earned:g}.")
        if self.overridden:
            notes.append(f"Overridden: {', '.join(self.overridden)}.")
        if self.adjustments:
            notes.append(f"Adjusted: {', '.join(line.value for line in self.adjustments)}.")
        if (person := self.student.person) and person.late:
            notes.append(f"Late: {person.late}.")
        elif self.attempt and self.attempt.sender and self.attempt.sender.late:
            notes.append("Late.")
        if self.not_graded:
            notes.append(f"Not graded: {', '.join(self.not_graded)}.")
        return clean(" ".join(notes + self.marking.accidents[:2]).replace("`", ""))
