"""What an exam is made of."""

from dataclasses import dataclass
from string import ascii_uppercase

from lecture_lib.checks.model import ChoiceQuestion
from lecture_lib.exams.dealing import Hand
from lecture_lib.packing import fingerprint
from lecture_lib.problems.model import Problem


@dataclass(frozen=True)
class Task:
    """A problem of the exam, with its draws."""

    problem: Problem
    hand: Hand

    @property
    def points(self) -> list[int]:
        """Each part's points: a point a minute in all. Spare points go to what is not a choice."""
        parts = self.hand.versions[0].parts
        each, spare = divmod(max(round(self.problem.minutes), len(parts)), len(parts))
        order = sorted(range(len(parts)), key=lambda k: isinstance(parts[k], ChoiceQuestion))
        return [each + (k in order[:spare]) for k in range(len(parts))]


@dataclass(frozen=True)
class Exam:
    title: str
    minutes: int
    seed: int
    tasks: list[Task]

    @property
    def letters(self) -> str:
        return ascii_uppercase[: len(self.tasks[0].hand.versions)]

    @property
    def points(self) -> int:
        return sum(sum(task.points) for task in self.tasks)

    @property
    def code(self) -> str:
        """A name that ties papers to their keys, and keeps two exams apart on a platform."""
        draws = [drawn for t in self.tasks for drawn in t.hand.versions + t.hand.variants]
        return fingerprint({"": repr([drawn.wording for drawn in draws]).encode()})[:6]
