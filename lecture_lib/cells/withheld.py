"""Answers that rest on a data set which is not there while a class is graded."""

import ast
from collections.abc import Collection, Iterable

from lecture_lib.cells.flow import Flow, Use
from lecture_lib.cells.statements import Step


def objection(flow: Flow, uses: Iterable[Use], withheld: Collection[str]) -> str:
    """What to tell the student if these values come from such a data set; else nothing."""
    if not withheld:
        return ""
    for step in flow.makers(uses):
        if names := _loaded(step, withheld):
            return (
                f"This is not allowed: your answer uses a variable that was computed from "
                f"`datasets.{names[0]}()`, which is not there when you are graded. Type the value "
                "that you found into your answer, or compute it from your function's arguments."
            )
    return ""


def _loaded(step: Step, withheld: Collection[str]) -> list[str]:
    """A function that loads the data as it is checked is left to its question's own rule."""
    if step.node is None or isinstance(step.node, ast.FunctionDef):
        return []
    called = (node.func for node in ast.walk(step.node) if isinstance(node, ast.Call))
    names = (getattr(function, "attr", getattr(function, "id", "")) for function in called)
    return [name for name in names if name in withheld]
