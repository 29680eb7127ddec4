"""The checker of a private assignment, on a student's computer, where no solution is."""

from dataclasses import replace

from lecture_lib.checks.checker import Checker, Namespace
from lecture_lib.checks.frozen import thaw
from lecture_lib.checks.model import Question
from lecture_lib.checks.result import Result
from lecture_lib.checks.running.transport import Json

_LATER = "Only the form of this answer can be checked here. It is marked after you hand it in."


class Released(Checker):
    """It knows the right results for a few seeds, and nothing of numbers and choices."""

    closing = "Questions shown without points are marked after you hand in."

    def __init__(self, frozen: bytes) -> None:
        self.assignment, self._markable, self._seeds = thaw(frozen)

    def judge(self, question: Question, seed: int, seen: Json) -> Result:
        result = super().judge(question, seed, seen)
        if question.id in self._markable or result.mistake not in (None, "unknown", "rounded"):
            return result
        return Result(question.id, True, _LATER)

    def follow(self, question: Question, answer: object, notebook: Namespace, seed: int) -> Result:
        """There is no right function to lend here, so this can only say what grading will do."""
        stored, before, after = seed % self._seeds, [], []
        earlier = self.earlier(question, notebook, stored)
        result, seen = self.attempt(question, answer, stored, earlier)
        if not result.passed and (wrong := earlier.wrong(seen)):
            before.append(
                f"{earlier.described(wrong)} Put that right first: "
                "what follows may be its doing. When you are graded, this answer is also tried "
                "with a right one, and keeps the better score."
            )
        if stored != seed:
            after.append(f"This assignment has no inputs for seed {seed}, so {stored} was used.")
        return replace(result, message="\n".join([*before, result.message, *after]))
