"""One press of Run or Check: the steps run in a fresh namespace, and the page hears of each."""

import contextlib
import io
import linecache
import sys
import traceback
import zlib
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from lecture_lib.book.tables import Table
from lecture_lib.cells import running
from lecture_lib.cells.running import Outcome
from lecture_lib.cells.statements import Step

Json = dict[str, Any]
Tell = Callable[[Json], object]
RunAll = Callable[[list[Step]], Iterator[Step | Outcome]]  # Such as `running.run_all`.

# The page ends the worker when one of these passes, in seconds.
STATEMENT, CHECK, GIVEN = 10, 30, 180
MAX_OUTPUT = 20_000
_ONLY_NUMPY = "This page has NumPy and lecture_lib only. For other packages, use the notebook."


class Cells(NamedTuple):
    """How to treat the cells of a run. Only the one that is `shown` is heard.

    `name` gives what to call a faulty cell, or "" to say nothing of it, and `seconds` the time for
    each of its steps. A `watched` step that does not finish ends the run, and is never left out.
    """

    shown: str
    name: Callable[[str], str]
    seconds: Callable[[str], int]
    watched: Collection[Step] = ()


class Output(io.StringIO):
    """Sends printed text to the page as it comes, up to a limit."""

    def __init__(self, tell: Tell) -> None:
        super().__init__()
        self.send, self.room, self.muted = tell, MAX_OUTPUT, False

    def write(self, text: str) -> int:
        if not self.muted:
            self.say(text)
        return len(text)

    def say(self, text: str) -> None:
        """Show the text, even while printing is muted."""
        if text and self.room >= 0:
            cut = "\n… (the rest is not shown)\n" * (len(text) > self.room)
            self.send({"printed": text[: self.room] + cut})
            self.room -= len(text)

    def display(self, *values: object) -> None:
        """Show values as a notebook would. A table is sent as text, never as HTML."""
        for value in () if self.muted else values:
            text = f"{value!r}\n"
            if isinstance(value, Table) and len(text) <= self.room:
                self.send({"table": vars(value)})
                self.room -= len(text)
            else:
                self.say(text)


class Run:
    """One press of a button. Before each step it tells the page how long that may take.

    If a step that was announced with a key does not finish, the page asks again with that key in
    `skip`. `errors` are those of the cell that the reader asked for.
    """

    def __init__(self, tell: Tell, skip: Iterable[str] = ()) -> None:
        self.tell, self.skip, self.output = tell, set(skip), Output(tell)
        self.namespace = running.prepare({})
        self.namespace["display"] = self.output.display
        self.errors: list[str] = []

    def again(self) -> "Run":
        """A fresh run for the same press, which prints nothing."""
        return Run(lambda told: "seconds" not in told or self.tell(told), self.skip)

    def own(self, steps: Sequence[Step], seconds: int) -> None:
        """Run a cell as Jupyter does: show its last value, and stop at its first error."""
        with self._captured():
            for step in steps:
                self.tell({"seconds": seconds})
                outcome = running.execute(step, self.namespace)
                if step is not steps[-1] or step.text.endswith(";"):
                    outcome = outcome._replace(value=None)
                if not self._report(outcome):
                    break

    def others(self, steps: Iterable[Step], run_all: RunAll, cells: Cells) -> None:
        """Run steps of several cells. An error, a crash or an endless loop costs only its step."""
        left = []
        for step in steps:
            if _key(step) in self.skip and step not in cells.watched:
                fault = f"Line {step.line} did not finish, so it was stopped and left out."
                self._fault(step, f"{fault} Is there an endless loop?", cells)
            else:
                left.append(step)
        with self._captured():
            for event in run_all(left):
                if isinstance(event, Step):
                    self.output.muted = event.cell != cells.shown
                    key = {} if event in cells.watched else {"key": _key(event)}
                    self.tell({"seconds": cells.seconds(event.cell), **key})
                elif event.step.cell == cells.shown:
                    self._report(event)
                elif event.error:
                    self._fault(event.step, describe(event.error, event.step.cell), cells)
        self.output.muted = False

    def _fault(self, step: Step, fault: str, cells: Cells) -> None:
        if step.cell == cells.shown:
            self._own_fault(fault)
        elif name := cells.name(step.cell):
            self.output.say(f"This uses {name}, which has a fault. {fault}\n")

    def _own_fault(self, fault: str) -> None:
        self.errors.append(fault)
        self.output.say(f"{fault}\n")

    def _report(self, outcome: Outcome) -> bool:
        step, value, error = outcome
        try:
            if not error and value is not None and value is not ...:
                self.output.display(value)
        except Exception as failure:  # The value's own `__repr__` is the reader's code too.
            error = failure
        if error:
            self._own_fault(describe(error, step.cell))
        return not error

    @contextlib.contextmanager
    def _captured(self) -> Iterator[None]:
        keyboard, sys.stdin = sys.stdin, io.StringIO()
        try:
            with contextlib.redirect_stdout(self.output), contextlib.redirect_stderr(self.output):
                yield
        finally:
            sys.stdin = keyboard


def _key(step: Step) -> str:
    """It changes with any line of the cell, which may be what ends the loop."""
    source = "".join(linecache.getlines(f"<{step.cell}>"))
    return f"{step.cell}:{step.line}:{zlib.crc32((source + step.text).encode(errors='replace'))}"


def describe(error: BaseException, cell: str) -> str:
    """The error, with the last line of this cell that led to it."""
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
