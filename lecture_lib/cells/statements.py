"""A cell as top-level statements, so that an accident costs one statement and not the cell."""

import ast
import linecache
import re
from collections.abc import Callable, Iterator
from types import CodeType
from typing import Any, NamedTuple

# These run the rest of the cell as ordinary code.
_WRAPPER = re.compile(r"\A(?:\s*%%(?:time|capture|prun)\b.*)+")
_STARTS = re.compile(r"^(?![\s#)\]}]|(?:else|elif|except|finally)\b)(?=.)", re.M)
_UNPARSABLE = (SyntaxError, ValueError, RecursionError, MemoryError)


class Step(NamedTuple):
    """A statement, numbered through the whole notebook."""

    number: int
    cell: int
    statement: ast.stmt
    code: CodeType


def compiled(cell: str, name: str, shell: Any) -> Iterator[tuple[ast.stmt, CodeType] | Exception]:
    """Each statement with its code, as IPython's `shell` compiles it, or why it has none."""
    linecache.cache[name] = len(cell), None, cell.splitlines(keepends=True), name
    for part in split(cell, shell.transform_cell):
        if isinstance(part, Exception):
            yield part
            continue
        try:
            with shell.compile.extra_flags(ast.PyCF_ALLOW_TOP_LEVEL_AWAIT):
                code = shell.compile(ast.Module([part], []), name, "exec")
            yield part, code
        except _UNPARSABLE as error:
            yield error


def split(cell: str, translate: Callable[[str], str]) -> Iterator[ast.stmt | Exception]:
    """The statements of `cell`, and an error for each part that is not Python.

    `translate` turns IPython's syntax into Python. Line numbers stay those of the cell.

    >>> [type(part).__name__ for part in split("a = 1\\nb = (\\nc = 3", str)]
    ['Assign', 'SyntaxError', 'Assign']
    """
    cell = _WRAPPER.sub(lambda lines: "\n" * lines[0].count("\n"), cell)
    if not isinstance(whole := _parse(cell, 0, translate), Exception):
        yield from whole
        return
    cuts = sorted({0, len(cell), *(start.start() for start in _STARTS.finditer(cell))})
    first = 0
    while first < len(cuts) - 1:
        line, errors = cell.count("\n", 0, cuts[first]), []
        # A decorator, a long string or a bracket may continue in the first column.
        for last in range(first + 1, min(first + 40, len(cuts))):
            part = _parse(cell[cuts[first] : cuts[last]], line, translate)
            if not isinstance(part, Exception):
                yield from part
                first = last
                break
            errors.append(part)
        else:
            yield errors[0]
            first += 1


def _parse(code: str, line: int, translate: Callable[[str], str]) -> list[ast.stmt] | Exception:
    try:
        return ast.parse("\n" * line + code).body
    except _UNPARSABLE as error:
        line += code[: len(code) - len(code.lstrip())].count("\n")  # IPython drops blank lines.
        try:
            return ast.parse("\n" * line + translate(code)).body
        except _UNPARSABLE:
            return error
