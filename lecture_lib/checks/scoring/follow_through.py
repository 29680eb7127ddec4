"""One slip costs once: an answer is not blamed for the earlier answers that it calls."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from itertools import pairwise, takewhile

from lecture_lib.checks.model import FunctionQuestion, Question
from lecture_lib.checks.result import Result
from lecture_lib.checks.running.transport import Json

# The result of an answer, and what was seen of it, when these earlier answers are made right.
Attempt = Callable[[list[str]], tuple[Result, Json]]
Verdict = Callable[[str], Result]  # The result of an earlier answer, as it stands.


class Earlier:
    """The functions that come before a question."""

    def __init__(self, questions: Mapping[str, Question], id: str, verdict: Verdict) -> None:
        before = takewhile(lambda question: question.id != id, questions.values())
        self.functions = {q.id: q for q in before if isinstance(q, FunctionQuestion)}
        self._verdict = verdict

    def wrong(self, seen: Json) -> list[str]:
        """Those that the answer used, and that have a mistake."""
        used = (id for id in self.functions if id in seen.get("names", ()))
        return [id for id in used if self._is_mistaken(id)]

    def blame_caller(self, seen: Json) -> Json:
        """`seen`, with each error inside an answer that passes moved to the line that called it.

        It also lists the `earlier` answers, so that no edit of one is offered as a repair.
        """
        seen["earlier"] = list(self.functions)
        for error in filter(None, (run["error"] for run in seen.get("runs", ()))):
            for caller, place in pairwise(error["stack"]):
                if (id := place["function"]) in self.functions and self._verdict(id).passed:
                    error |= {"place": caller, "inside": id}
                    break
        return seen

    def follow(self, attempt: Attempt) -> Result:
        """The answer's result as it stands, or with right functions to call if that is better."""
        (first, seen), lent = attempt([]), list[str]()
        best = first
        while not best.passed and (more := [id for id in self.wrong(seen) if id not in lent]):
            lent += more
            again, seen = attempt(lent)
            if not again.passed and any(map(self._is_blank, lent)):
                continue  # Its partial credit might be for nothing but the loan.
            # With equal points, the second result is the one that tells this answer's own mistake.
            if (again.points, again.mistake != "unknown") > (best.points, False):
                best = again
        if not lent:
            return first
        note = f"{self.described(lent)} "
        if best is first:
            note += "Put that right first. This answer would not pass with a right one, either."
        else:
            note += "That costs points only once, so this answer was checked with a right one."
        return replace(best, message=f"{note}\n{best.message}")

    def described(self, ids: list[str]) -> str:
        """Sentences that name these earlier answers."""
        states = (
            "written" if self._is_blank(id) and not self.functions[id].has_bug else "right"
            for id in ids
        )
        faults = (f"`{id}` is not {state} yet" for id, state in zip(ids, states, strict=True))
        return f"This answer uses an earlier one, and {' and '.join(faults)}."

    def _is_blank(self, id: str) -> bool:
        return self._verdict(id).mistake == "unanswered"

    def _is_mistaken(self, id: str) -> bool:
        # Where answers compete, a wrapper around a blank must not win the reference's score.
        if self.functions[id].judge and self._is_blank(id):
            return False
        return bool(self._verdict(id).mistakes)
