"""Running a notebook one statement at a time. An error costs that statement and nothing else."""

import contextlib
import inspect
import random
import sys
from collections.abc import Generator, Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby
from typing import Any, NamedTuple

import numpy as np
from numpy.random import seed  # NumPy would import it anew in each student's process.

from lecture_lib.cells import magics, versions
from lecture_lib.cells.statements import Step
from lecture_lib.cells.versions import Namespace


class Outcome(NamedTuple):
    """What a step raised; or else its value, if it is an expression."""

    step: Step
    value: Any = None
    error: BaseException | None = None


@dataclass(eq=False)
class _Early:
    """A cell that used undefined names, and the notebook's variables around its first run."""

    steps: list[Step]
    before: Namespace
    after: Namespace
    missing: dict[str, Outcome]


def prepare(namespace: Namespace) -> Namespace:
    """Give a new namespace what Jupyter's has, and NumPy, whose import may have been deleted."""
    # Code that forgot a seed must earn the same every time.
    random.seed(0)
    seed(0)  # noqa: NPY002
    shell = magics.Shell(namespace)
    namespace.update(__name__="__main__", np=np, get_ipython=lambda: shell, display=_display)
    namespace.update(exit=sys.exit, quit=sys.exit)
    return namespace


def execute(step: Step, namespace: Namespace) -> Outcome:
    """Run one step."""
    if isinstance(step.code, Exception):
        return Outcome(step, error=step.code)
    try:
        value = eval(step.code, namespace)
        if step.code.co_flags & inspect.CO_COROUTINE:
            import asyncio

            value = asyncio.run(value)
    except BaseException as error:
        return Outcome(step, error=error)
    return Outcome(step, value)


def run_all(steps: Iterable[Step], namespace: Namespace) -> Iterator[Step | Outcome]:
    """Run the steps, yielding each before it starts and its outcome afterwards.

    A cell that lacks a name is run again once a later cell has defined it, as its student did.
    Such a NameError is yielded only at the end, if it remains.
    """
    early = []
    for _, in_cell in groupby(steps, lambda step: step.cell):
        own, before = list(in_cell), dict(namespace)
        if missing := (yield from _cell(own, namespace)):
            early.append(_Early(own, before, dict(namespace), missing))
    while due := next((cell for cell in early if cell.missing.keys() & namespace.keys()), None):
        waited = due.missing.keys() & namespace.keys()
        yield from _again(due, namespace)
        if not due.missing or waited & due.missing.keys():
            early.remove(due)
            yield from due.missing.values()
    for waiting in early:
        yield from waiting.missing.values()


def _cell(
    steps: list[Step], namespace: Namespace
) -> Generator[Step | Outcome, None, dict[str, Outcome]]:
    missing: dict[str, Outcome] = {}
    for step in steps:
        yield step
        outcome = execute(step, namespace)
        if type(outcome.error) is NameError:
            missing.setdefault(outcome.error.name or "", outcome)
        else:
            yield outcome
    if pyplot := sys.modules.get("matplotlib.pyplot"):  # As Jupyter does after each cell.
        with contextlib.suppress(Exception):
            pyplot.close("all")
    return missing


def _again(cell: _Early, namespace: Namespace) -> Iterator[Step | Outcome]:
    """Run a cell from where it first started. It does not undo what later cells did."""
    checked, now = dict(versions.kept(namespace)), dict(namespace)
    start = now | _filled(cell.before)
    namespace.update(start)
    cell.missing = yield from _cell(cell.steps, namespace)
    made = _changed(start, namespace).keys() - _changed(cell.after, _filled(now)).keys()
    namespace.update({name: value for name, value in now.items() if name not in made})
    cell.after |= {name: namespace[name] for name in made}
    versions.kept(namespace).update(checked)


def _filled(variables: Namespace) -> Namespace:
    return {name: value for name, value in variables.items() if value is not ...}


def _changed(old: Namespace, new: Namespace) -> Namespace:
    return {name: value for name, value in new.items() if name not in old or old[name] is not value}


def _display(*values: Any, **options: Any) -> None:
    print(*values, sep="\n")
