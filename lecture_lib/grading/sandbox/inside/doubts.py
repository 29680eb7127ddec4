"""Which answers depend on something that only the student's own Jupyter could do."""

import ast
import re
from collections.abc import Collection, Mapping

from lecture_lib.cells.rehearsal import Rehearsal
from lecture_lib.cells.statements import Step

_HISTORY = re.compile(r"_{1,3}|_\d+|Out")


def reason(error: BaseException) -> str | None:
    """Why the statement that raised `error` may have worked elsewhere."""
    if isinstance(error, EOFError):
        return "waits for the keyboard"
    if isinstance(error, ImportError | OSError | MemoryError):
        return f"cannot run here ({type(error).__name__}: {str(error)[:100]})"
    return None


def find(notebook: Rehearsal, failed: Mapping[Step, str], ids: Collection[str]) -> dict[str, str]:
    """A place and a reason for each such answer. `failed` holds the reasons of failed steps."""
    doubtful, assigned = {}, set[str]()
    for step in notebook.flow.steps:
        assigned |= step.names.binds
        if any(map(_HISTORY.fullmatch, step.names.reads - assigned)):
            doubtful[step] = "uses the output of an earlier cell"
        elif step in failed:
            doubtful[step] = failed[step]
        elif "check" in step.names.reads and not isinstance(step.node, ast.Expr):
            doubtful[step] = "uses the result of `check`, which does nothing here"
    found = {}
    for id_ in ids if doubtful else ():
        uses = [use for use in notebook.uses(id_) if use[0] != "check"]
        for step in filter(doubtful.__contains__, reversed(notebook.flow.makers(uses))):
            found[id_] = f"code {step.cell}, line {step.line}, which {doubtful[step]}"
    return found
