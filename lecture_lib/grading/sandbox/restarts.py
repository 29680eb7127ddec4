"""A student's notebook, running. If its process is stopped, it runs again without that step."""

import contextlib
import re
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from lecture_lib.checks.running.lending import Loan
from lecture_lib.checks.running.transport import Json
from lecture_lib.grading.sandbox.inside.calls import Channel
from lecture_lib.grading.sandbox.inside.limits import Limits
from lecture_lib.grading.sandbox.session import Runner, Session, StoppedError

MAX_STARTS = 25

# Slow imports that are made once for the class. Only these names ever reach the fork server.
_PRELOADED = {
    "lecture_lib.figures": r"lecture_lib\.figures|import .{0,99}\bfigures\b",
    "lecture_lib.explorers": r"lecture_lib\.explorers",
    "matplotlib.pyplot": r"pyplot|pylab",
    "matplotlib.backends.backend_agg": r"pyplot|pylab",
    "ipywidgets": r"ipywidgets",
    "IPython.display": r"IPython",
    "pandas": r"pandas",
    "scipy.special": r"scipy",
    "scipy.optimize": r"scipy",
    "sklearn.linear_model": r"sklearn",
}


class ExhaustedError(Exception):
    """The submission as a whole has passed its limits."""


@dataclass(frozen=True)
class Accident:
    """Something that went wrong in a cell. `cell` counts code cells from 0."""

    cell: int
    line: int
    kind: str
    text: str

    def __str__(self) -> str:
        error = ": ".join(filter(None, (self.kind, self.text)))
        what = f"`{error}`" if self.kind else f"it {self.text}, so it was skipped"
        return f"Code cell {self.cell + 1}, line {self.line}: {what}."


@dataclass
class Execution:
    """`accidents` come from the first complete run, which has not seen a hidden input.

    So do `doubts` and `objections`, by question, and `others`: the notebook's other variables,
    each with its number of parameters if it is a function.
    """

    runner: Runner
    limits: Limits
    cells: list[str]
    helpers: dict[str, str]
    ids: list[str]
    withheld: Sequence[str]
    accidents: list[Accident] = field(default_factory=list)
    versions: dict[str, int] = field(default_factory=dict)
    doubts: dict[str, str] = field(default_factory=dict)
    objections: dict[str, str] = field(default_factory=dict)
    others: dict[str, int | None] = field(default_factory=dict)
    _skip: list[int] = field(default_factory=list)
    _stack: contextlib.ExitStack = field(default_factory=contextlib.ExitStack)
    _session: Session | None = None
    _starts: int = 0
    _spent: float = 0
    _began: float = field(default_factory=time.monotonic)

    def run(self) -> Session:
        """Run the notebook, unless its process is still there."""
        while self._session is None:
            if self._starts >= MAX_STARTS or self._is_spent():
                raise ExhaustedError
            self._starts += 1
            self._attempt()
        return self._session

    def observe(self, job: Json, name: str, version: int, loans: Mapping[str, Loan]) -> Json:
        """What one version of a variable does on `job`; raises `StoppedError` if it is stopped.

        It may call the `loans`, which run here.
        """
        session = self.run()
        try:
            session.allow(self.limits.seconds * max(1, len(job["inputs"]) / 4))
            functions = {id_: loan.function for id_, loan in loans.items()}
            channel = Channel(session.send, session.receive, functions)
            lent = {id_: loan.parameters for id_, loan in loans.items()}
            return channel.ask({"job": job, "name": name, "version": version, "lent": lent})
        except StoppedError:
            self.close()
            if self._is_spent():
                raise ExhaustedError from None
            raise

    def close(self) -> None:
        self._stack.close()
        self._spent += self._session.spent if self._session else 0
        self._session = None

    def _is_spent(self) -> bool:
        is_late = time.monotonic() > self._began + self.limits.clock
        return is_late or self._spent > self.limits.total_seconds

    def _attempt(self) -> None:
        code = "\n".join(self.cells)
        modules = [module for module, sign in _PRELOADED.items() if re.search(sign, code)]
        session = self._session = self._stack.enter_context(self.runner.start(modules))
        try:
            session.receive()
        except StoppedError as stop:
            raise OSError(f"the process for a student's code did not start: it {stop}") from None
        session.ends = self._began + self.limits.clock
        errors: list[Accident] = []
        step = None
        try:
            session.allow(self.limits.seconds)
            job = {"cells": self.cells, "helpers": self.helpers, "ids": self.ids}
            session.send(job | {"skip": self._skip, "withheld": self.withheld})
            while True:
                match session.receive():
                    case {"step": int(number), "cell": int(cell), "line": int(line)}:
                        step = number, cell, line
                        session.allow(self.limits.seconds)
                    case {"error": str(kind), "text": str(text), "cell": int(at), "line": int(row)}:
                        if len(errors) < 200:
                            errors.append(Accident(at, row, kind[:60], text[:200]))
                    case {"versions": dict(counts), "doubts": dict(doubts)} as end:
                        break
                    case _:
                        raise StoppedError("disturbed the grader")
        except StoppedError as stop:
            self.close()
            if step is None or step[0] in self._skip:
                raise ExhaustedError from None
            self._skip.append(step[0])
            if not self.versions:
                self.accidents.append(Accident(step[1], step[2], "", str(stop)))
            return
        if not self.versions:
            self.versions = {id_: 2 if counts.get(id_) == 2 else 1 for id_ in self.ids}
            self.doubts = {id_: str(doubts[id_])[:300] for id_ in self.ids if id_ in doubts}
            match end:
                case {"objections": dict(objections), "others": dict(others)}:
                    self.objections = {id_: str(objections.get(id_, ""))[:400] for id_ in self.ids}
                    self.others = {k: n for k, n in others.items() if k[:80].isidentifier()}
            self.accidents = sorted(self.accidents + errors, key=lambda a: (a.cell, a.line))
