"""An assignment with the reader's answers in it: the notebook that they would download."""

from collections.abc import Collection, Mapping
from dataclasses import replace

import lecture_lib
from lecture_lib.cells import statements, versions, withheld
from lecture_lib.cells.flow import Flow, Use
from lecture_lib.cells.rehearsal import Rehearsal
from lecture_lib.cells.statements import Step
from lecture_lib.checks import Result, Summary
from lecture_lib.checks.cases import make_cases
from lecture_lib.checks.checker import Checker, not_allowed
from lecture_lib.checks.compare import show
from lecture_lib.checks.diagnosis.exceptions import endless
from lecture_lib.checks.judge import failure
from lecture_lib.checks.model import FunctionQuestion, Mistake, NumberQuestion, Question
from lecture_lib.checks.observe import observe
from lecture_lib.checks.running.transport import decode
from lecture_lib.site.runner.in_page.answers import MAX_ANSWER, filled, to_cell, within_limit
from lecture_lib.site.runner.in_page.press import CHECK, GIVEN, STATEMENT, Cells, Json, Run

_UNREADABLE = "This cannot be read as a number. Type one such as -3.5, or a calculation: 7 * 0.5."


class Sheet:
    """Of the whole notebook, only the steps that the cell called `name` depends on are run.

    That keeps a check quick, and keeps an endless loop in one answer away from the others.
    `used` are the answers that took part.
    """

    def __init__(self, checker: Checker, typed: Mapping[str, str], name: str, run: Run) -> None:
        self.checker, self.typed, self.name, self.run = checker, typed, name, run
        self.questions = checker.assignment.questions
        within_limit(typed.get(name, ""))
        short = {id: text for id, text in typed.items() if len(text) <= MAX_ANSWER}
        cells = []
        for cell in filled(checker.assignment, short)["cells"]:
            about = cell["metadata"]["lecture"]
            if about["role"] in ("given", "answer", "check"):
                prefix = "check-" if about["role"] == "check" else ""
                key = prefix + about.get("question", cell["id"])
                cells.append((key, cell["source"]))
        self.flow = Flow(statements.steps(cells))
        self.own = [step for step in self.flow.steps if step.cell == name]
        self.used: set[str] = set()

    def given(self) -> None:
        """Run a given cell."""
        uses = self.flow.uses(self.own)
        self._rehearse([step for step in self.flow.needed(uses) if step not in self.own], uses)
        self.run.namespace["ready"] = self.checker.ready
        self.run.own(self.own, GIVEN)

    def try_out(self, question: Question) -> None:
        """Run an answer, and call it on its first input."""
        self._run_answer(question, watched=self.own)
        version = versions.of(self.run.namespace, question.id)[-1]
        if not isinstance(question, FunctionQuestion) or version.answer is None:
            return
        start = f"On {'the example' if question.example else 'a test input'}, {question.id}"
        with version.restored(self.run.namespace):
            seen = self._first_call(question, version.answer)
            self.checker.earlier(question, self.run.namespace).blame_caller(seen)
        for run in seen.get("runs", []):
            if run["timeout"]:
                words = endless(run).message
            elif error := run["error"]:
                words = f"{start} raises {error['type']}{_place(error, question)}: {error['text']}"
            else:
                words = f"{start} returns {show(decode(run['value']))}"
            self.run.output.say(f"{words.removesuffix(': ')}\n")

    def check(self, question: Question) -> Result:
        """The result that the notebook's `summary` gives."""
        checked = self._run_answer(question)
        if objection := withheld.objection(self.flow, checked, self.checker.assignment.withheld):
            return not_allowed(question, objection)
        result = self._judge(question)
        final = [(question.id, self.flow.end)]
        if not result.passed and not {*self.flow.makers(final)} <= {*self.flow.needed(checked)}:
            # A later answer has redefined something, and the grader also tries the outcome.
            self.run = self.run.again()
            self._rehearse(self.flow.needed(final), final)
            self.run.tell({"seconds": CHECK})
            later = self.checker.best(question, self.run.namespace)
            return later if later.points > result.points else result
        return result

    def _judge(self, question: Question) -> Result:
        namespace, errors = self.run.namespace, self.run.errors
        answer = versions.of(namespace, question.id)[-1].answer
        if answer is None and errors:
            is_number = isinstance(question, NumberQuestion) and errors[0].startswith("Syntax")
            message = _UNREADABLE if is_number else errors[0]
            return failure(question, Mistake("exception", message, "0#the-numpy-you-need"))
        if answer is None and question.id not in namespace:
            advice = f"Your code does not define `{question.id}`. Keep the name that was given."
            return failure(question, Mistake("unanswered", advice))
        if callable(answer) and "print" in self.typed.get(question.id, ""):
            self._first_call(question, answer)
        self.run.tell({"seconds": CHECK})
        result = self.checker.best(question, namespace)
        typed = self.typed.get(question.id, "").strip()
        if isinstance(question, NumberQuestion) and typed not in (cell := to_cell(question, typed)):
            reading = f"Your answer was read as `{cell.partition('= ')[2]}`."
            return replace(result, message=f"{reading}\n{result.message}")
        return result

    def _run_answer(self, question: Question, watched: Collection[Step] = ()) -> list[Use]:
        """Run the answer and its `check` cell, after what they need. Returns what `check` uses."""
        (check,) = (step for step in self.flow.steps if step.cell == f"check-{question.id}")
        uses = self.flow.uses([check])
        wanted = {*self.flow.needed(self.flow.uses([*self.own, check])), *self.own, check}
        self._rehearse([step for step in self.flow.steps if step in wanted], uses, watched)
        return uses

    def _rehearse(self, steps: list[Step], uses: list[Use], watched: Collection[Step] = ()) -> None:
        run, answers = self.run, self.questions
        self.used |= {self.name, *(step.cell for step in steps)} & answers.keys()
        notebook = Rehearsal(self.flow, run.namespace, answers)
        run.namespace["lecture_lib"] = lecture_lib  # As the notebook's first cell would.
        run.namespace.update(notebook.stand_ins(lambda id: Result(id, False, ""), Summary(())))

        def name(cell: str) -> str:
            if cell.startswith("check-"):  # It fails if its answer is missing, which is said later.
                return ""
            return f"your answer {cell}" if cell in answers else "a given cell"

        cells = Cells(self.name, name, lambda c: STATEMENT if c in answers else GIVEN, watched)
        run.others(steps, lambda left: notebook.run(left, uses), cells)

    def _first_call(self, question: Question, answer: object) -> Json:
        self.run.tell({"seconds": CHECK})
        job = make_cases(question, 0)
        seen = observe(answer, job | {"inputs": job["inputs"][:1]})
        for run in seen.get("runs", []):
            self.run.output.say(run["printed"])
        return seen


def _place(error: Json, question: Question) -> str:
    if not (place := error["place"]):
        return ""
    if "inside" in error:
        return f" in line {place['line']}, where it calls {error['inside']}"
    owner = "" if place["function"] == question.id else f" of {place['function']}"
    return f" in line {place['line']}{owner}"
