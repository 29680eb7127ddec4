"""Cells as top-level statements, and which of them an answer depends on.

Running only those keeps a check quick, and keeps a fault in one answer away from the others.
"""

import ast
import builtins
import dis
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from types import CodeType

from lecture_lib.cells import variables
from lecture_lib.cells.statements import split

_ANY_NAME, _ARGUMENTS = "*", "()"
_SURE = ast.Assign | ast.FunctionDef | ast.ClassDef | ast.Import | ast.ImportFrom


@dataclass(frozen=True, eq=False)
class Step:
    """One statement of the cell called `cell`. If it is not Python, `code` is the error.

    It reads `reads` as it runs; the functions that it defines read `later` when they are called.
    It may change the names in `changes`, and is sure to give new values to those in `replaces`.
    A call of the function that it defines may change `effects`.
    """

    cell: str
    text: str
    code: CodeType | Exception
    reads: frozenset[str] = frozenset()
    later: frozenset[str] = frozenset()
    changes: frozenset[str] = frozenset()
    replaces: frozenset[str] = frozenset()
    effects: frozenset[str] = frozenset()


@lru_cache(maxsize=256)
def parse(cell: str, source: str) -> tuple[Step, ...]:
    """The statements of a cell, split as the grader splits them."""
    steps = []
    for part in split(source, str):
        try:
            if isinstance(part, Exception):
                raise part
            steps.append(_step(cell, source, part))
        except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
            # An answer's cell has the name of its question, which this may have tried to define.
            steps.append(Step(cell, "", error, changes=frozenset([cell])))
    return tuple(steps)


def _step(cell: str, source: str, node: ast.stmt) -> Step:
    tree = ast.Expression(node.value) if isinstance(node, ast.Expr) else ast.Module([node], [])
    code = compile(tree, f"<{cell}>", "eval" if isinstance(node, ast.Expr) else "exec")
    binds = set(_names(code, "STORE_NAME", "STORE_GLOBAL"))
    reads = set(_names(code, "LOAD_NAME", "LOAD_GLOBAL"))
    inside = list(variables.inner(code))
    later = {name for inner in inside for name in _names(inner, "LOAD_NAME", "LOAD_GLOBAL")}
    altered = set(variables.altered(ast.walk(node)))
    if any(isinstance(item, ast.alias) and item.name == "*" for item in ast.walk(node)):
        altered.add(_ANY_NAME)
    changes = binds
    effects = {name for inner in inside for name in _names(inner, "STORE_GLOBAL")}
    if isinstance(node, ast.FunctionDef):
        effects |= altered & later
        effects |= {_ARGUMENTS for argument in node.args.args if argument.arg in altered}
    elif not isinstance(node, ast.ClassDef):
        changes = binds | altered | effects
    match node:
        case ast.If(test=ast.Call(func=ast.Name(id="ready"), args=arguments)):
            reads |= {str(a.value) for a in arguments if isinstance(a, ast.Constant)}
    start = min([node, *getattr(node, "decorator_list", [])], key=lambda item: item.lineno)
    text = "\n".join(_lines(source)[start.lineno - 1 : node.end_lineno])
    replaces = binds if isinstance(node, _SURE) else set()
    return Step(cell, text, code, *map(frozenset, (reads, later, changes, replaces, effects)))


@lru_cache(maxsize=1)
def _lines(source: str) -> list[str]:
    return source.split("\n")


def _names(code: CodeType, *operations: str) -> Iterator[str]:
    return (item.argval for item in dis.get_instructions(code) if item.opname in operations)


def _changes(steps: list[Step]) -> Iterator[set[str]]:
    """What each step may change, by itself or through the functions that it calls."""
    effects: dict[str, frozenset[str]] = {}
    for step in steps:
        called = {effect for name in step.reads for effect in effects.get(name, ())}
        given = step.reads - effects.keys() if _ARGUMENTS in called else set()
        yield {*step.changes, *called, *given}
        if step.effects or step.later:
            effects |= dict.fromkeys(step.replaces, step.effects)


def needed(before: list[Step], own: Iterable[Step], after: list[Step]) -> list[Step]:
    """The steps that `own` depends on, in an order in which they can run ahead of it.

    As in a notebook that has been run, a name that nothing earlier defines may come from `after`.

    >>> before = [*parse("a", "import math\\nwhile True: pass"), *parse("b", "k = 1\\nk = 2")]
    >>> [step.text for step in needed(before, parse("f", "def f(): return math.e * k"), [])]
    ['import math', 'k = 2']
    """
    steps = [*before, *own]
    end = len(steps)
    steps += after
    changes = list(_changes(steps))

    def sources(name: str, position: int) -> list[int]:
        found = []
        for k in reversed(range(position)):
            if name in changes[k] or _ANY_NAME in changes[k]:
                found.append(k)
                if name in steps[k].replaces:
                    break
        if found or hasattr(builtins, name):
            return found
        return [k for k in range(max(position, end), len(steps)) if name in changes[k]]

    # A pair is a step, and the position at which the functions that it defines may be called.
    waiting = [(k, end) for k in range(len(before), end)]
    seen = set(waiting)
    while waiting:
        k, called = waiting.pop()
        step = steps[k]
        pairs = {(j, at) for name in step.reads for j in sources(name, k) for at in (k, called)}
        pairs |= {(j, at) for name in step.later for at in (k, called) for j in sources(name, at)}
        waiting += pairs - seen
        seen |= pairs
    return [steps[k] for k in sorted({k for k, _ in seen}) if not len(before) <= k < end]
