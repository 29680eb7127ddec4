"""A student's grade: the marking, the overrides and the roster, put together."""

from collections.abc import Mapping
from dataclasses import dataclass

from lecture_lib.grading import files
from lecture_lib.grading.overrides import TOTAL, Override
from lecture_lib.grading.platforms.rosters import Person
from lecture_lib.grading.records import Marking, Record


@dataclass(frozen=True)
class Grade:
    """`maxima` holds each question's points. A grade in review has no total, never a 0."""

    record: Record
    marking: Marking
    overrides: Mapping[str, Override]
    maxima: Mapping[str, float]
    person: Person | None = None

    @property
    def name(self) -> str:
        return self.person.name if self.person else self.record.name

    @property
    def page(self) -> str:
        return f"feedback/{files.slug(self.record.student)}.html"

    @property
    def problems(self) -> list[str]:
        """Why a person has to look. Setting the total, or every question, settles it."""
        if TOTAL in self.overrides or self.overrides.keys() >= self.maxima.keys():
            return []
        return self.record.problems + self.marking.problems

    def points(self, id_: str) -> float | None:
        """In review, a question that earned nothing has no mark yet."""
        if id_ in self.overrides:
            return self.overrides[id_].points
        mark = self.marking.marks.get(id_)
        return mark.points if mark and (mark.points or not self.problems) else None

    @property
    def earned(self) -> float:
        return round(sum(self.points(id_) or 0 for id_ in self.maxima), 2)

    @property
    def total(self) -> float | None:
        if TOTAL in self.overrides:
            return self.overrides[TOTAL].points
        return None if self.problems else self.earned

    @property
    def note(self) -> str:
        """What the instructor may want to know, the reason for a review first."""
        notes = list(self.problems)
        if self.problems and self.earned:
            notes.append(f"What could be run earns {self.earned:g}.")
        if self.overrides:
            notes.append(f"Overridden: {', '.join(self.overrides)}.")
        if self.record.late:
            notes.append("Late.")
        if self.record.others:
            notes.append(f"Not graded: {', '.join(self.record.others)}.")
        return files.clean(" ".join(notes + self.marking.accidents[:2]).replace("`", ""))

    def row(self) -> list[str | float | None]:
        """The line of `grades.csv` under `header`."""
        status = "review" if self.problems else "graded"
        marks = [self.total, sum(self.maxima.values()), *map(self.points, self.maxima)]
        about = [self.name, self.record.typed_id, self.record.file, self.note]
        return [self.record.student, status, *marks, *about]


def header(ids: Mapping[str, float]) -> list[str]:
    """The columns of `grades.csv`."""
    return ["student", "status", "total", "max", *ids, "name", "student_id", "file", "note"]
