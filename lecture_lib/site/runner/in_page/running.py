"""Run one cell of an assignment or a chapter, in a fresh namespace, and check an answer."""

import contextlib
import io
import linecache
import sys
import time
import traceback
import warnings
import zlib
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from lecture_lib.checks import Result
from lecture_lib.checks.authoring import Assignment
from lecture_lib.checks.cases import make_cases
from lecture_lib.checks.compare import show
from lecture_lib.checks.errors import endless
from lecture_lib.checks.judge import failure, judge
from lecture_lib.checks.model import FunctionQuestion, Mistake, Question
from lecture_lib.checks.nearby import sharpen
from lecture_lib.checks.observe import observe
from lecture_lib.checks.transport import decode
from lecture_lib.site.runner.in_page.answers import MAX_ANSWER, Refused, filled
from lecture_lib.site.runner.in_page.steps import Step, needed, parse

Json = dict[str, Any]
Tell = Callable[[Json], object]

MAX_OUTPUT = 20_000
# The page ends the worker when one of these passes, in seconds.
STATEMENT, CHECK, GIVEN = 10, 30, 180
_ONLY_NUMPY = "This page has NumPy and lecture_lib only. For other packages, use the notebook."


class Output(io.StringIO):
    """Sends printed text to the page as it comes, up to a limit."""

    def __init__(self, tell: Tell) -> None:
        super().__init__()
        self.send, self.room = tell, MAX_OUTPUT

    def write(self, text: str) -> int:
        if text and self.room >= 0:
            cut = "\n… (the rest is not shown)\n" * (len(text) > self.room)
            self.send({"printed": text[: self.room] + cut})
            self.room -= len(text)
        return len(text)


class Run:
    """One press of a button. Before each step it tells the page how long that may take.

    The page asks again, with a step's key in `skip`, if another cell's step did not finish.
    """

    def __init__(self, tell: Tell, skip: Iterable[str] = ()) -> None:
        self.tell, self.skip, self.output = tell, set(skip), Output(tell)
        self.scope: Json = {"__name__": "__main__"}
        self.errors: list[str] = []
        self.used: list[str] = []

    def code(self, source: str) -> None:
        """Run a cell that stands alone."""
        for step in _load("cell", source):
            if not self._own(step, CHECK):
                break

    def cell(self, assignment: Assignment, typed: Mapping[str, str], name: str) -> None:
        """Run the answer or the given cell called `name`, after the steps that it depends on."""
        cells: dict[str, tuple[Step, ...]] = {}
        short = {id: text for id, text in typed.items() if id == name or len(text) <= MAX_ANSWER}
        for cell in filled(assignment, short)["cells"]:
            about = cell["metadata"]["lecture"]
            if about["role"] in ("setup", "given", "answer"):
                key = about.get("question", cell["id"])
                cells[key] = _load(key, cell["source"])
        names, answers = list(cells), assignment.questions
        place = names.index(name)
        before = [step for key in names[:place] for step in cells[key]]
        after = [step for key in names[place + 1 :] if key in answers for step in cells[key]]
        steps = needed(before, cells[name], after)
        self.used = sorted({name, *(step.cell for step in steps)} & answers.keys())
        for step in steps:
            self._other(step, step.cell in answers)
        for step in cells[name]:
            # The grader also goes on after an error in an answer's cell.
            if not self._own(step, STATEMENT if name in answers else GIVEN) and name not in answers:
                break

    def check(self, question: Question) -> Result:
        """Judge the answer that `cell` has run, as `lecture_lib.check` does."""
        answer = self.scope.get(question.id)
        if answer is None and self.errors:
            return failure(question, Mistake("exception", self.errors[0], "0#the-numpy-you-need"))
        if question.id not in self.scope:
            advice = f"Your code does not define `{question.id}`. Keep the name that was given."
            return failure(question, Mistake("unanswered", advice))
        started = time.process_time()
        result = judge(question, 0, self._observe(question, make_cases(question, 0)))
        return sharpen(question, 0, answer, result, started)

    def try_out(self, question: Question) -> None:
        """Call the function that `cell` has defined on its first input, and print the result."""
        if not isinstance(question, FunctionQuestion) or question.id not in self.scope:
            return
        job = make_cases(question, 0)
        for run in self._observe(question, job | {"inputs": job["inputs"][:1]}).get("runs", []):
            start = f"On {'the example' if question.example else 'a test input'}, {question.id}"
            if run["timeout"]:
                self.output.write(f"{endless(run).message}\n")
            elif error := run["error"]:
                line = f" in line {error['place']['line']}" if error["place"] else ""
                cause = f"{error['type']}{line}: {error['text']}".removesuffix(": ")
                self.output.write(f"{start} raises {cause}\n")
            else:
                self.output.write(f"{start} returns {show(decode(run['value']))}\n")

    def _observe(self, question: Question, job: Json) -> Json:
        self.tell({"seconds": CHECK})
        seen = observe(self.scope[question.id], job)
        for run in seen.get("runs", [])[:1]:
            self.output.write(run["printed"])
        return seen

    def _own(self, step: Step, seconds: int) -> bool:
        self.tell({"seconds": seconds})
        if error := self._execute(step, self.output):
            self.errors.append(error)
            self.output.write(f"{error}\n")
        return not error

    def _other(self, step: Step, is_answer: bool) -> None:
        key = f"{step.cell}:{zlib.crc32(step.text.encode(errors='replace'))}"
        if key in self.skip:
            error = "Some of it did not finish, and was left out."
        else:
            self.tell({"seconds": STATEMENT if is_answer else GIVEN, "key": key})
            error = self._execute(step, Output(lambda _: None))
        if error:
            whose = f"your answer {step.cell}" if is_answer else "a given cell"
            self.output.write(f"This uses {whose}, which has a fault. {error}\n")

    def _execute(self, step: Step, output: Output) -> str:
        """Run the step, and describe its error if it has one."""
        if isinstance(step.code, Exception):
            return _describe(step.code, step.cell)
        keyboard, sys.stdin = sys.stdin, io.StringIO()
        try:
            with (
                contextlib.redirect_stdout(output),
                contextlib.redirect_stderr(output),
                warnings.catch_warnings(),
            ):
                if (value := eval(step.code, self.scope)) is not None and value is not ...:
                    print(repr(value))
        except BaseException as error:
            return _describe(error, step.cell)
        finally:
            sys.stdin = keyboard
        return ""


def _load(cell: str, source: str) -> tuple[Step, ...]:
    if len(source) > MAX_ANSWER + 200:  # A number or a letter has gained its name.
        raise Refused(f"This is longer than the limit of {MAX_ANSWER:,} characters.")
    linecache.cache[f"<{cell}>"] = len(source), None, source.splitlines(True), f"<{cell}>"
    return parse(cell, source)


def _describe(error: BaseException, cell: str) -> str:
    frames = traceback.walk_tb(error.__traceback__)
    lines = [line for frame, line in frames if frame.f_code.co_filename == f"<{cell}>"]
    text = str(error)
    if isinstance(error, SyntaxError) and not lines:
        text, lines = error.msg, [error.lineno or 1]
    message = f"{type(error).__name__}: {text[:500]}".removesuffix(": ")
    if lines:
        source = linecache.getline(f"<{cell}>", lines[-1]).strip()
        message += f"\nLine {lines[-1]}: {source[:200]}"
    return f"{message}\n{_ONLY_NUMPY}" if isinstance(error, ModuleNotFoundError) else message
