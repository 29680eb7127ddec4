"""From one student's code to marks. The judging is `check`'s own, done outside their process.

Every answer first runs on `check`'s practice inputs, and the feedback comes from there. Only then
do the hidden inputs enter the process, so nothing that a student reads can quote one.
"""

import contextlib
import re
from dataclasses import dataclass
from functools import cache

from lecture_lib.checks.authoring import Assignment
from lecture_lib.checks.cases import make_cases
from lecture_lib.checks.judge import failure, judge
from lecture_lib.checks.model import FunctionQuestion, Mistake, Question
from lecture_lib.checks.result import Result
from lecture_lib.grading import handed_in
from lecture_lib.grading.records import Mark, Marking
from lecture_lib.grading.sandbox.inside.limits import Limits
from lecture_lib.grading.sandbox.restarts import Accident, Execution, ExhaustedError
from lecture_lib.grading.sandbox.session import Runner, StoppedError

PRACTICE_SEED = 0
_FRESH = Mistake(
    "fresh-inputs",
    "Your answer passes on the inputs of `check`, but not on the fresh inputs used for grading. "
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

    def mark(self, cells: list[str], helpers: dict[str, str]) -> Marking:
        questions, marking = self.assignment.questions, Marking()
        cells = self._without_spare_starters(cells)
        run = Execution(self.runner, self.limits, cells, helpers, list(questions))
        with contextlib.closing(run):
            try:
                run.run()
                practice = {id_: self._practise(run, q) for id_, q in questions.items()}
                for id_, (result, version) in practice.items():
                    if result is not None and not result.mistakes:
                        result = self._examine(run, questions[id_], version, result)
                    if result is None:
                        marking.problems.append(f"The result of {id_} could not be judged.")
                    else:
                        marking.marks[id_] = _mark(_with_cause(result, questions[id_], run))
            except ExhaustedError:
                marking.problems.append("The notebook was stopped too often, or ran too long.")
        # Starter code raises NotImplementedError on purpose, and Colab's own module is never here.
        accidents = [a for a in run.accidents if not re.search("NotImplem|'google", str(a))]
        marking.accidents = [str(accident) for accident in accidents[:20]]
        marking.problems += _lacking(accidents, marking) or _doubted(run.doubts, marking)
        return marking

    def _without_spare_starters(self, cells: list[str]) -> list[str]:
        """An untouched copy of an answer cell must not replace the answer."""
        cells = list(cells)
        for id_, question in self.assignment.questions.items():
            defining = [k for k, cell in enumerate(cells) if handed_in.defines(cell, id_)]
            untouched = [k for k in defining if cells[k].strip() == question.starter.strip()]
            for k in untouched if len(untouched) < len(defining) else ():
                cells[k] = ""
        return cells

    def _practise(self, run: Execution, question: Question) -> tuple[Result | None, int]:
        """The result that `check` gives, and which version of the answer it is for."""
        result = self._judge(run, question, 0, PRACTICE_SEED)
        # A private number or choice cannot be checked, so a second version would be a second guess.
        guess = self.private and not isinstance(question, FunctionQuestion)
        if run.versions[question.id] == 2 and not guess and (result is None or result.mistakes):
            checked = self._judge(run, question, 1, PRACTICE_SEED)
            if checked is not None and not checked.mistakes:
                return checked, 1
        return result, 0

    def _examine(
        self, run: Execution, question: Question, version: int, practice: Result
    ) -> Result | None:
        """The result on the hidden inputs, without any words that the student's code supplied."""
        if not isinstance(question, FunctionQuestion):
            return practice
        result = self._judge(run, question, version, self.seed)
        if result is None or not result.mistakes:
            return result
        # Names, lines and errors are quoted in backticks; these two keys show a returned value.
        ours = [m for m in result.mistakes if m.key not in ("unknown", "unanswered")]
        return failure(question, _FRESH, *(m for m in ours if "`" not in m.message))

    def _judge(self, run: Execution, question: Question, version: int, seed: int) -> Result | None:
        try:
            seen = run.observe(_cases(question, seed), version)
        except StoppedError as stop:
            return failure(
                question, Mistake("stopped", f"Your function {stop}.", "0#the-numpy-you-need")
            )
        try:
            return judge(question, seed, seen, hidden=seed != PRACTICE_SEED)
        except Exception:  # The reply may be forged, or the judge at fault: a person decides.
            return None


def _with_cause(result: Result, question: Question, run: Execution) -> Result:
    """An answer that is missing because its cell failed should say so."""
    for accident in run.accidents if result.mistake == "unanswered" else ():
        cell = run.cells[accident.cell] if 0 <= accident.cell < len(run.cells) else ""
        if handed_in.defines(cell, question.id) and accident.kind != "NotImplementedError":
            message = f"The cell with this answer did not run.\n{accident}"
            return failure(question, Mistake("cell-failed", message, "0#the-numpy-you-need"))
    return result


def _mark(result: Result) -> Mark:
    mistakes = [(m.key, m.section or "", m.message) for m in result.mistakes]
    return Mark(result.points, result.message, mistakes)


def _doubted(doubts: dict[str, str], marking: Marking) -> list[str]:
    """An answer that fails here, but rests on a step that may have worked in Jupyter."""
    failed = [id_ for id_, mark in marking.marks.items() if mark.mistakes and id_ in doubts]
    return [f"{id_} depends on {doubts[id_]}." for id_ in failed]


def _lacking(accidents: list[Accident], marking: Marking) -> list[str]:
    """Marks lost for want of a package or a file may have been earned on the student's computer."""
    absent = ("ModuleNotFoundError", "FileNotFoundError")
    causes = [str(accident) for accident in accidents if accident.kind in absent]
    for mark in marking.marks.values():
        keys = {mistake[0] for mistake in mark.mistakes}
        raised = [mark.message.partition("\n")[0]] * any(kind in mark.message for kind in absent)
        if (causes and keys & {"undefined-name", "cell-failed"}) or raised:
            return [
                f"An answer may need a package or file that is not here. {(causes + raised)[0]}"
            ]
    return []
