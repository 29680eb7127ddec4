"""A notebook, run statement by statement in the student's process."""

import asyncio
import inspect
import random
import sys
from collections.abc import Generator, Iterator
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path
from types import ModuleType
from typing import Any

import numpy as np

import lecture_lib
from lecture_lib import checks
from lecture_lib.cells import statements
from lecture_lib.cells.statements import Step
from lecture_lib.grading.sandbox.inside import demonstrations, doubts
from lecture_lib.grading.sandbox.inside.shell import Shell, close_figures

Json = dict[str, Any]
Snapshot = tuple[Any, dict[str, Any]]  # An answer, and the notebook's variables at that time.


@dataclass(eq=False)
class _Early:
    """A cell that used undefined names, and the notebook's variables around its first run."""

    steps: list[Step]
    before: Json
    after: Json
    missing: dict[str, Json]


class Notebook:
    """Runs cells statement by statement, and remembers what each `check` was given."""

    def __init__(self, shell: Shell, helpers: dict[str, str]) -> None:
        self.shell, self.ready = shell, False
        self.checked: dict[str, Snapshot] = {}
        self.steps: list[Step] = []
        self.failed: dict[int, str] = {}  # Why a step may have worked on the student's computer.
        for name, text in helpers.items():
            Path(name).write_text(text, encoding="utf-8")
        sys.path.append(str(Path.cwd()))
        # A regrade must give the same marks to code that forgot a seed.
        random.seed(0)
        np.random.seed(0)  # noqa: NPY002
        idle: dict[str, Any] = {
            "check": self._check,
            "ready": lambda *_: self.ready,
            "summary": lambda *_: checks.Summary(()),
        }
        for namespace in vars(lecture_lib), vars(checks), shell.user_ns:
            namespace.update(idle)
        practice = sys.modules["lecture_lib.grading.practice"] = ModuleType("practice")
        vars(practice)["load"] = lambda path: tuple(idle.values())
        shell.user_ns["np"] = np  # The cell of imports may have been deleted after it ran.

    def run(self, cells: list[str], ids: list[str], skip: list[int]) -> Iterator[Json]:
        """Run all but the steps in `skip`, announcing each step before it and each error after."""
        steps = self.steps
        self.failed = dict.fromkeys(skip, "was stopped")
        for cell, source in enumerate(cells):
            for part in statements.compiled(source, f"<cell {cell + 1}>", self.shell):
                if isinstance(part, Exception):
                    yield _failure(cell, getattr(part, "lineno", None) or 1, part)
                else:
                    steps.append(Step(len(steps), cell, *part))
        self.ready = demonstrations.are_needed([(s.statement, s.code) for s in steps], ids)
        early = []
        for _, in_cell in groupby((s for s in steps if s.number not in skip), lambda s: s.cell):
            own, before = list(in_cell), dict(self.shell.user_ns)
            if missing := (yield from self._cell(own)):
                early.append(_Early(own, before, dict(self.shell.user_ns), missing))
        # A cell that was moved up may have needed a later one.
        while due := next((e for e in early if e.missing.keys() & self.shell.user_ns.keys()), None):
            waited = due.missing.keys() & self.shell.user_ns.keys()
            yield from self._again(due)
            if not due.missing or waited & due.missing.keys():
                early.remove(due)
                yield from due.missing.values()
        for waiting in early:
            yield from waiting.missing.values()

    def versions(self, id_: str) -> list[Snapshot]:
        """The answer as the notebook leaves it, then as its last `check` saw it if that differs."""
        variables = dict(self.shell.user_ns)
        final, checked = (variables.get(id_), variables), self.checked.get(id_)
        if checked is None:
            return [final]
        if checked[0] is final[0]:
            rebound = any(variables.get(name) is not value for name, value in checked[1].items())
            return [final, checked] if rebound and callable(final[0]) else [final]
        return [checked] if final[0] is None or final[0] is ... else [final, checked]

    def _check(self, id: str, answer: Any, *, seed: int = 0) -> checks.Result:
        self.checked[id] = answer, dict(self.shell.user_ns)
        return checks.Result(id, False, "Answers are not checked while a notebook is graded.")

    def _cell(self, steps: list[Step]) -> Generator[Json, None, dict[str, Json]]:
        """Run the steps. Errors about undefined names are returned, by name, and not announced."""
        missing: dict[str, Json] = {}
        for number, cell, statement, code in steps:
            yield {"step": number, "cell": cell, "line": statement.lineno}
            try:
                result = eval(code, self.shell.user_ns)
                if code.co_flags & inspect.CO_COROUTINE:
                    asyncio.run(result)
            except BaseException as error:
                failure = _failure(cell, statement.lineno, error)
                if reason := doubts.reason(error):
                    self.failed[number] = reason
                if type(error) is NameError:
                    missing.setdefault(error.name or "", failure)
                else:
                    yield failure
        close_figures()
        return missing

    def _again(self, cell: _Early) -> Iterator[Json]:
        """Run a cell from where it first started. It does not undo what later cells did."""
        variables, checked = self.shell.user_ns, dict(self.checked)
        now = dict(variables)
        start = now | _filled(cell.before)
        variables.update(start)
        cell.missing = yield from self._cell(cell.steps)
        made = _changed(start, variables).keys() - _changed(cell.after, _filled(now)).keys()
        variables.update({name: value for name, value in now.items() if name not in made})
        cell.after |= {name: variables[name] for name in made}
        self.checked.update(checked)


def _filled(variables: Json) -> Json:
    return {name: value for name, value in variables.items() if value is not ...}


def _changed(old: Json, new: Json) -> Json:
    return {name: value for name, value in new.items() if name not in old or old[name] is not value}


def _failure(cell: int, line: int, error: BaseException) -> Json:
    text = error.msg if isinstance(error, SyntaxError) else str(error)
    return {"error": type(error).__name__, "text": str(text)[:200], "cell": cell, "line": line}
