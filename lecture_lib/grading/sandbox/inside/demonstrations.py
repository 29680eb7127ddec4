"""Whether a notebook's answers may depend on its `if ready(...):` blocks.

Those blocks put finished answers to work on real data. They carry no points and take most of a
notebook's time, so `ready` is false while grading, unless something they make is used.
"""

import ast
from collections.abc import Collection, Iterable
from types import CodeType

from lecture_lib.grading.sandbox.inside.flow import Flow


def are_needed(steps: Iterable[tuple[ast.stmt, CodeType]], ids: Collection[str]) -> bool:
    """True if in doubt.

    >>> def steps(code):
    ...     return [(s, compile(ast.unparse(s), "", "exec")) for s in ast.parse(code).body]
    >>> are_needed(steps("if ready(): w = fit()\\nw = 1\\nanswer = w"), ["answer"])
    False
    >>> are_needed(steps("if ready(): w = fit()\\nanswer = w"), ["answer"])
    True
    """
    flow = Flow()
    for statement, code in steps:
        if _is_block(statement):
            flow.follow(statement, code, "a block")
            if "check" in code.co_names:
                return True
        elif flow.follow(statement, code) or (
            "ready" in code.co_names and not isinstance(statement, ast.ImportFrom)
        ):
            return True
    return flow.origin(ids) is not None


def _is_block(statement: ast.stmt) -> bool:
    match statement:
        case ast.If(test=ast.Call(func=ast.Name(id="ready")), orelse=[]):
            return True
    return False
