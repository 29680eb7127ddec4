"""Which answers depend on something that only the student's own Jupyter could do."""

import ast
import re
from collections.abc import Collection, Mapping, Sequence

from lecture_lib.cells import variables
from lecture_lib.cells.statements import Step
from lecture_lib.grading.sandbox.inside.flow import Flow

_HISTORY = re.compile(r"_{1,3}|_\d+|Out")


def reason(error: BaseException) -> str | None:
    """Why the statement that raised `error` may have worked elsewhere."""
    if isinstance(error, EOFError):
        return "waits for the keyboard"
    if isinstance(error, ModuleNotFoundError | OSError | MemoryError):
        return f"cannot run here ({type(error).__name__}: {str(error)[:100]})"
    return None


def find(steps: Sequence[Step], failed: Mapping[int, str], ids: Collection[str]) -> dict[str, str]:
    """A sentence for each such answer. `failed` holds reasons by the steps' numbers."""
    names = {name for step in steps for name in step.code.co_names}
    if not (failed or any(map(_HISTORY.fullmatch, names)) or any(map(_uses_check, steps))):
        return {}
    flow, assigned = Flow(), set[str]()
    for step in steps:
        nodes, why = list(variables.running(step.statement)), failed.get(step.number)
        assigned.update(variables.bound(nodes))
        if any(map(_HISTORY.fullmatch, set(variables.read(nodes)) - assigned)):
            why = "uses the output of an earlier cell"
        elif _uses_check(step):
            why = why or "uses the result of `check`, which does nothing here"
        place = f"code cell {step.cell + 1}, line {step.statement.lineno}"
        flow.follow(step.statement, step.code, why and f"{place}, which {why}")
    return {id_: origin for id_ in ids if (origin := flow.origin([id_]))}


def _uses_check(step: Step) -> bool:
    return "check" in step.code.co_names and not isinstance(
        step.statement, ast.Expr | ast.ImportFrom
    )
