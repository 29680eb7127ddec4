"""A function's source as a student would write it: no decorator, no annotations."""

import ast
import inspect
import linecache
import textwrap
from collections.abc import Callable
from typing import Any

PLACEHOLDER = "    raise NotImplementedError  # Replace this line with your code."


def plain_source(function: Callable[..., Any]) -> tuple[str, str]:
    """The function's `def` line with its docstring, and its whole source."""
    function = inspect.unwrap(function)
    code = function.__code__
    lines = linecache.getlines(code.co_filename, function.__globals__)[code.co_firstlineno - 1 :]
    start = next(
        k for k, line in enumerate(lines) if line.lstrip().startswith(f"def {code.co_name}(")
    )
    block = textwrap.dedent("".join(inspect.getblock(lines[start:]))).splitlines(keepends=True)
    node = ast.parse("".join(block)).body[0]
    assert isinstance(node, ast.FunctionDef)
    if ast.get_docstring(node) is None:
        raise ValueError(f"Give {code.co_name} a docstring: students see it in the starter code.")
    for argument in ast.walk(node.args):
        if isinstance(argument, ast.arg):
            argument.annotation = None
    header = f"def {code.co_name}({ast.unparse(node.args)}):\n"
    docstring = node.body[0]
    opening = header + "".join(block[docstring.lineno - 1 : docstring.end_lineno])
    return opening, (opening + "".join(block[docstring.end_lineno :])).rstrip()


def dedent(text: str) -> str:
    """A triple-quoted string without its indentation and outer blank lines."""
    return textwrap.dedent(text).strip("\n").rstrip()
