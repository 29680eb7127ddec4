"""From one student's code to marks. The judging is `check`'s own, done outside their process.

Every answer first runs on `check`'s practice inputs, and the feedback comes from there. Only then
do the hidden inputs enter the process, so nothing that a student reads can quote one.
"""

import contextlib
from dataclasses import dataclass
from functools import cache, partial

from lecture_lib.cells.notebooks import Work, defines
from lecture_lib.checks.authoring import Assignment
from lecture_lib.checks.cases import make_cases
from lecture_lib.checks.checker import not_allowed
from lecture_lib.checks.judge import failure, judge
from lecture_lib.checks.kinds import BASICS
from lecture_lib.checks.model import FunctionQuestion, Mistake, Question
from lecture_lib.checks.result import Result
from lecture_lib.checks.running.transport import Json
from lecture_lib.checks.scoring.follow_through import Earlier
from lecture_lib.checks.second_look import with_one_edit
from lecture_lib.grading import uncredited
from lecture_lib.grading.loans import loans
from lecture_lib.grading.records import Mark, Marking
from lecture_lib.grading.sandbox.inside.limits import Limits
from lecture_lib.grading.sandbox.restarts import Accident, Execution, ExhaustedError
from lecture_lib.grading.sandbox.session import Runner, StoppedError

PRACTICE_SEED = 0
_UNJUDGED = Mistake("unjudged", "The result could not be judged.")
_FRESH = Mistake(
    "fresh-inputs",
    "Your answer does better on the inputs of `check` than on the fresh inputs used for grading. "
    "Try other ones with `check(..., seed=1)`.",
)
_cases = cache(make_cases)


@dataclass(frozen=True)
class Marker:
    """Marks submissions of one assignment, one at a time."""

    assignment: Assignment
    seed: int
    private: bool
    runner: Runner
    limits: Limits

    def mark(self, work: Work, helpers: dict[str, str]) -> Marking:
        assignment, marking = self.assignment, Marking()
        cells, ids = self._without_spare_starters(work.cells), list(assignment.questions)
        run = Execution(self.runner, self.limits, cells, helpers, ids, assignment.withheld)
        practice, hidden = _Round(self, run, PRACTICE_SEED), _Round(self, run, self.seed)
        with contextlib.closing(run):
            try:
                run.run()
                for question in assignment.questions.values():
                    practice.begin(question)
                chosen = {id_: practice.best(q) for id_, q in assignment.questions.items()}
                for id_, (result, version) in chosen.items():
                    question = assignment.questions[id_]
                    if isinstance(question, FunctionQuestion) and _is_promising(result):
                        result = _lower(question, result, hidden.result(question, version))
                    else:
                        hidden.plain[id_] = practice.plain[id_]
                    if result.mistake == _UNJUDGED.key:
                        marking.problems.append(f"The result of {id_} could not be judged.")
                        continue
                    result = _with_cause(result, question, run)
                    earns = partial(practice.earns, question)
                    marking.problems += uncredited.reasons(assignment, work, run, result, earns)
                    mistakes = [(m.key, m.section or "", m.message) for m in result.mistakes]
                    marking.marks[id_] = Mark(
                        result.points, result.message, mistakes, result.earned
                    )
            except ExhaustedError:
                marking.problems.append("The notebook was stopped too often, or ran too long.")
        marking.accidents = [str(a) for a in run.accidents if not _is_expected(a)][:20]
        return marking

    def _without_spare_starters(self, cells: list[str]) -> list[str]:
        """An untouched copy of an answer cell must not replace the answer."""
        for id_, question in self.assignment.questions.items():
            defining = [k for k, cell in enumerate(cells) if defines(cell, id_)]
            untouched = [k for k in defining if cells[k].strip() == question.starter.strip()]
            for k in untouched if len(untouched) < len(defining) else ():
                cells[k] = ""
        return cells


class _Round:
    """A student's answers on the inputs of one seed.

    They are taken in order, so an answer is judged before a later one is lent a right version of
    it. `plain` holds each result as the notebook leaves the answer, without any loan.
    """

    def __init__(self, marker: Marker, run: Execution, seed: int) -> None:
        self.marker, self.run, self.seed = marker, run, seed
        self.plain: dict[str, Result] = {}
        self._unaided = cache(self._attempt)

    def begin(self, question: Question) -> None:
        """Run the answer without loans. Done first for all, no words of theirs can quote a loan."""
        for version in range(self._versions(question)):
            result, _ = self._unaided(question, question.id, version)
            self.plain.setdefault(question.id, result)
            if result.passed:
                break

    def best(self, question: Question) -> tuple[Result, int]:
        """The result that `summary` gives, and which version of the answer it is for."""
        result = self.result(question, 0)
        if objection := self.run.objections.get(question.id):
            return not_allowed(question, objection), 0
        if self._versions(question) == 2 and not result.passed:
            checked = self.result(question, 1)
            if checked.points > result.points:
                return checked, 1
        return result, 0

    def result(self, question: Question, version: int) -> Result:
        def attempt(ids: list[str]) -> tuple[Result, Json]:
            if not ids:
                result, seen = self._unaided(question, question.id, version)
                self.plain.setdefault(question.id, result)
                return result, seen
            result, seen = self._attempt(question, question.id, version, *ids)
            if self.marker.private and result.mistakes:
                # The student's words could carry what a private reference has returned.
                said = _our_words(result) or [Mistake("unknown", "It is still not right.")]
                result = _reworded(question, result, said)
            return result, seen

        return self._earlier(question).follow(attempt)

    def earns(self, question: Question, name: str) -> bool:
        """Whether the variable `name` would earn points as the answer."""
        return self._attempt(question, name, 0)[0].points > 0

    def _versions(self, question: Question) -> int:
        # A private number or choice cannot be checked, so a second version would be a second guess.
        is_guess = self.marker.private and not isinstance(question, FunctionQuestion)
        return 1 if is_guess else self.run.versions[question.id]

    def _earlier(self, question: Question) -> Earlier:
        return Earlier(self.marker.assignment.questions, question.id, self.plain.__getitem__)

    def _attempt(
        self, question: Question, name: str, version: int, *ids: str
    ) -> tuple[Result, Json]:
        earlier = self._earlier(question)
        lent = loans([earlier.functions[id_] for id_ in ids], self.marker.limits.seconds)
        try:
            seen = self.run.observe(_cases(question, self.seed), name, version, lent)
        except StoppedError as stop:
            return failure(question, Mistake("stopped", f"Your function {stop}.", BASICS)), {}

        def again(job: Json) -> Json:
            try:
                return self.run.observe(job, name, version, lent)
            except StoppedError:  # By one of our edits, so the student is not to blame.
                return {}

        try:
            hidden = self.seed != PRACTICE_SEED
            result = judge(question, self.seed, earlier.blame_caller(seen), hidden=hidden)
            result = with_one_edit(question, self.seed, seen, result, again)
            return result, {"names": set(seen.get("names", ()))}
        except (ExhaustedError, OSError):
            raise
        except Exception:  # The reply may be forged, or the judge at fault: a person decides.
            return failure(question, _UNJUDGED), {}


def _is_expected(accident: Accident) -> bool:
    """Starter code raises on purpose. A package that is not here matters only to an answer that
    needs it, which goes to review."""
    is_absent = accident.kind == "ModuleNotFoundError" and "'lecture_lib" not in accident.text
    return is_absent or accident.kind == "NotImplementedError"


def _is_promising(result: Result) -> bool:
    return result.points > 0 or not result.mistakes


def _lower(question: FunctionQuestion, practice: Result, hidden: Result) -> Result:
    """The result that counts. Answers that compete for a score are scored on the hidden inputs."""
    if hidden.mistake == _UNJUDGED.key or (question.judge and not hidden.mistakes):
        return hidden
    if hidden.points >= practice.points:
        return practice
    known = {mistake.key for mistake in practice.mistakes}
    more = [mistake for mistake in _our_words(hidden) if mistake.key not in known]
    return _reworded(question, hidden, [*practice.mistakes, _FRESH, *more])


def _our_words(result: Result) -> list[Mistake]:
    """The mistakes whose messages hold nothing that the student's code supplied."""
    # Names, lines and errors are quoted in backticks; these two keys show a returned value.
    ours = [m for m in result.mistakes if m.key not in ("unknown", "unanswered")]
    return [mistake for mistake in ours if "`" not in mistake.message]


def _reworded(question: Question, result: Result, mistakes: list[Mistake]) -> Result:
    return failure(question, *mistakes, points=result.points, earned=result.earned)


def _with_cause(result: Result, question: Question, run: Execution) -> Result:
    """An answer that is missing because its cell failed should say so."""
    for accident in run.accidents if result.mistake == "unanswered" else ():
        cell = run.cells[accident.cell] if 0 <= accident.cell < len(run.cells) else ""
        if defines(cell, question.id) and accident.kind != "NotImplementedError":
            message = f"The cell with this answer did not run.\n{accident}"
            return failure(question, Mistake("cell-failed", message, BASICS))
    return result
