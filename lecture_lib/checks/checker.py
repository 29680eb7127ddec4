"""`check`, `ready` and `summary` for one assignment, in the process that holds the answers."""

import inspect
import sys
from collections.abc import Mapping
from dataclasses import replace
from functools import cache, partial
from typing import Any

from lecture_lib.calling import positional
from lecture_lib.cells import statements, versions, withheld
from lecture_lib.cells.flow import Flow
from lecture_lib.checks.authoring import Assignment
from lecture_lib.checks.cases import make_cases
from lecture_lib.checks.judge import failure, judge
from lecture_lib.checks.model import Mistake, Question
from lecture_lib.checks.observe import observe
from lecture_lib.checks.result import Result, Summary
from lecture_lib.checks.running.lending import Loan, lent
from lecture_lib.checks.running.transport import Json
from lecture_lib.checks.scoring.follow_through import Earlier
from lecture_lib.checks.second_look import behind_globals, with_one_edit

Namespace = dict[str, Any]

_CHANGED = (
    "{} counts as its last `check` saw it; something has changed since. Restart the kernel and run "
    "all cells, to see what the grader will."
)


class Checker:
    """A notebook and the page both check through this."""

    closing = ""  # The last words of a summary.

    def __init__(self, assignment: Assignment) -> None:
        self.assignment = assignment

    def check(self, id: str, answer: Any, *, seed: int = 0) -> Result:
        """See `lecture_lib.check`."""
        return self.check_in(sys._getframe(1).f_globals, id, answer, seed)

    def check_in(self, notebook: Namespace, id: str, answer: Any, seed: int) -> Result:
        """`check`, as called by the notebook that has these variables."""
        if not isinstance(id, str):
            return misused()
        if id not in self.assignment.questions:
            return Result(id, False, f"This assignment has no question called `{id[:100]}`.")
        versions.remember(notebook, id, answer)
        return self._assess(self.assignment.questions[id], answer, notebook, seed)

    def ready(self, answers: Mapping[str, Any], *ids: str) -> bool:
        """Whether these answers work as they stand. If some do not, say which."""
        waiting = [id for id in ids if not self.plain(id, answers).passed]
        if waiting:
            print(f"Run this cell again when these pass: {', '.join(waiting)}.")
        return not waiting

    def summary(self, assignment: str, answers: Mapping[str, Any]) -> Summary:
        """See `lecture_lib.checks.summary`."""
        notebook = answers if isinstance(answers, dict) else dict(answers)
        results, notes = [], [self.closing]
        for id, question in self.assignment.questions.items():
            tried = self._tried(question, notebook)
            results.append(_best(tried))
            if results[-1] is not tried[0]:
                notes.append(_CHANGED.format(id))
        if answers.get("student_id") in (None, ..., ""):
            notes.append("Fill in student_id before you hand this in.")
        return Summary(tuple(results), "\n".join(filter(None, notes)))

    def best(self, question: Question, notebook: Namespace) -> Result:
        """The better result of the answer as it is now, and as its last `check` saw it."""
        return _best(self._tried(question, notebook))

    def _tried(self, question: Question, notebook: Namespace) -> list[Result]:
        """The result of each version of the answer, until one passes."""
        results = []
        for version in versions.of(notebook, question.id):
            with version.restored(notebook):
                results.append(self._assess(question, version.answer, notebook))
            if results[-1].passed:
                break
        return results

    def _assess(
        self, question: Question, answer: Any, notebook: Namespace, seed: int = 0
    ) -> Result:
        """The result of one answer, in the notebook that defined it."""
        if objection := self._objection(question, notebook):
            return not_allowed(question, objection)
        home = getattr(inspect.unwrap(answer), "__globals__", {}) if callable(answer) else {}
        notebook = home if home.get("__name__") == "__main__" or question.id in home else notebook
        return self.follow(question, answer, notebook, seed)

    def follow(self, question: Question, answer: Any, notebook: Namespace, seed: int) -> Result:
        """Its result with follow-through: earlier answers that are wrong are lent right ones."""
        earlier = self.earlier(question, notebook, seed)

        def attempt(ids: list[str]) -> tuple[Result, Json]:
            rights = [earlier.functions[id] for id in ids]
            loans = {
                q.id: Loan(positional(q.reference, len(q.parameters)), q.parameters) for q in rights
            }
            with lent(notebook, loans):
                return self.attempt(question, answer, seed, earlier)

        return earlier.follow(attempt)

    def earlier(self, question: Question, notebook: Namespace, seed: int = 0) -> Earlier:
        """The functions before the question, each judged only if it is asked about."""
        verdict = cache(lambda id: self.plain(id, notebook, seed))
        return Earlier(self.assignment.questions, question.id, verdict)

    def attempt(
        self, question: Question, answer: Any, seed: int, earlier: Earlier
    ) -> tuple[Result, Json]:
        """One run of the answer: its result with every diagnosis, and what was seen."""
        seen = earlier.blame_caller(observe(answer, make_cases(question, seed)))
        result = self.judge(question, seed, seen)
        result = with_one_edit(question, seed, seen, result, partial(observe, answer))
        return behind_globals(question, seed, answer, result), seen

    def plain(self, id: str, answers: Mapping[str, Any], seed: int = 0) -> Result:
        """The result of an answer as it stands, without the finer diagnoses."""
        if (question := self.assignment.questions.get(id)) is None:
            return Result(id, False, "")
        return self.judge(question, seed, observe(answers.get(id), make_cases(question, seed)))

    def judge(self, question: Question, seed: int, seen: Json) -> Result:
        """`Released` overrides this, for the answers that it cannot mark."""
        return judge(question, seed, seen)

    def _objection(self, question: Question, notebook: Namespace) -> str:
        """Jupyter keeps the cells that were run in `In`, so they can be read as the grader will."""
        if not self.assignment.withheld or not isinstance(history := notebook.get("In"), list):
            return ""
        flow = Flow(statements.steps((f"In {k}", str(cell)) for k, cell in enumerate(history)))
        return withheld.objection(flow, [(question.id, flow.end)], self.assignment.withheld)


def _best(results: list[Result]) -> Result:
    return max(results, key=lambda result: result.points)


def not_allowed(question: Question, objection: str) -> Result:
    """The result of an answer that `cells.withheld` objects to."""
    return replace(failure(question, Mistake("withheld-data", objection)), message=objection)


def misused() -> Result:
    """What `check` says when it is not given a name."""
    usage = 'Give the name of the question first, in quotes: `check("name", name)`.'
    return Result("check", False, usage)
