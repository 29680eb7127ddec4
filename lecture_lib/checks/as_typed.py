"""What the source of a student's function shows, where its compiled code does not."""

import ast
import inspect
import linecache
import textwrap
import tokenize
from types import CodeType


def source(code: CodeType) -> str:
    """The text of the function; "" if it is gone."""
    lines = linecache.getlines(code.co_filename)[code.co_firstlineno - 1 :]
    try:
        return textwrap.dedent("".join(inspect.getblock(lines)))
    except (SyntaxError, tokenize.TokenError):
        return ""


def definition(code: CodeType, text: str = "") -> ast.FunctionDef | None:
    """The function's `def`, or the one in `text`, with the line numbers of its cell."""
    try:
        body = ast.parse(text or source(code)).body
    except SyntaxError:  # A string that spans lines can prevent dedenting.
        return None
    if body and isinstance(body[0], ast.FunctionDef) and body[0].name == code.co_name:
        return ast.increment_lineno(body[0], code.co_firstlineno - 1)
    return None


def is_begun(code: CodeType) -> bool:
    """Whether the function holds more than the starter's docstring and `raise`."""
    tree = definition(code)
    return tree is not None and not all(
        isinstance(step, ast.Raise | ast.Pass)
        or (isinstance(step, ast.Expr) and isinstance(step.value, ast.Constant))
        for step in tree.body
    )


def has_stray_return(code: CodeType) -> bool:
    """Whether a `return` stands below the function, at the left margin."""
    below = linecache.getlines(code.co_filename)[code.co_firstlineno :]
    return any(line.startswith(("return ", "return(")) for line in below)
