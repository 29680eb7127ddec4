"""A cell as top-level statements, so that an accident costs one statement and not the cell."""

import __future__

import ast
import linecache
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from types import CodeType

from lecture_lib.cells import magics, variables
from lecture_lib.cells.variables import Names

_STARTS = re.compile(r"^(?![\s#)\]}]|(?:else|elif|except|finally)\b)(?=.)", re.M)
_ATTEMPT = re.compile(r"(?:def +|(?=\w+ *=))(\w+)")
_UNPARSABLE = (SyntaxError, ValueError, RecursionError, MemoryError)
_POSTPONED = __future__.annotations.compiler_flag


@dataclass(frozen=True, eq=False)
class Step:
    """A statement at `line` of the cell called `cell`.

    If it is not Python, it has no `node`, and `code` is the error.
    """

    cell: str
    line: int
    text: str
    node: ast.stmt | None
    code: CodeType | Exception
    names: Names


def steps(cells: Iterable[tuple[str, str]]) -> list[Step]:
    """The statements of these cells, each given as its name and its source.

    >>> [(step.text, bool(step.node)) for step in steps([("mine", "a = 1\\nb = (\\n%time c = 3")])]
    [('a = 1', True), ('b = (', False), ('%time c = 3', True)]
    """
    found: list[Step] = []
    flags = ast.PyCF_ALLOW_TOP_LEVEL_AWAIT
    for name, source in cells:
        linecache.cache[f"<{name}>"] = len(source), None, source.splitlines(True), f"<{name}>"
        if re.search("^from __future__ import annotations", source, re.M):
            flags |= _POSTPONED
        found += _compiled(name, source, flags)
    return found


@lru_cache(maxsize=256)
def _compiled(cell: str, source: str, flags: int) -> list[Step]:
    source = magics.whole_cell(source)
    found, lines = [], source.split("\n")
    for first, last, part in _split(source):
        text = "\n".join(lines[first - 1 : last]).rstrip()
        try:
            if isinstance(part, Exception):
                raise part
            # An expression is evaluated, so that its value can be shown.
            if isinstance(part, ast.Expr):
                code = compile(ast.Expression(part.value), f"<{cell}>", "eval", flags)
            else:
                code = compile(ast.Module([part], []), f"<{cell}>", "exec", flags)
            found.append(Step(cell, first, text, part, code, variables.names(part, code)))
        except _UNPARSABLE as error:
            meant = Names(binds={match[1]} if (match := _ATTEMPT.match(text)) else set())
            found.append(Step(cell, getattr(error, "lineno", 0) or first, text, None, error, meant))
    return found


def _split(cell: str) -> Iterator[tuple[int, int, ast.stmt | Exception]]:
    """Each statement, or the error of a part that is not Python, after its first and last line."""
    cuts = [0, len(cell)]
    if isinstance(part := _parse(cell, 0), Exception):
        cuts = sorted({*cuts, *(start.start() for start in _STARTS.finditer(cell))})
    first = 0
    while first < len(cuts) - 1:
        line, errors = cell.count("\n", 0, cuts[first]), []
        # A decorator, a long string or a bracket may continue in the first column.
        for last in range(first + 1, min(first + 40, len(cuts))):
            if len(cuts) > 2:
                part = _parse(cell[cuts[first] : cuts[last]], line)
            if not isinstance(part, Exception):
                for node in part:
                    start = min(n.lineno for n in (node, *getattr(node, "decorator_list", ())))
                    yield start, node.end_lineno or start, node
                first = last
                break
            errors.append(part)
        else:
            first += 1
            yield line + 1, cell.count("\n", 0, cuts[first] - 1) + 1, errors[0]


def _parse(code: str, line: int) -> list[ast.stmt] | Exception:
    try:
        return ast.parse("\n" * line + code).body
    except _UNPARSABLE as error:
        try:
            return ast.parse("\n" * line + magics.translate(code)).body
        except _UNPARSABLE:
            return error
