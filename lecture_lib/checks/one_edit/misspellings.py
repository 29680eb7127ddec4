"""Slips of notation. Whoever makes one makes it everywhere, so it is put right everywhere."""

import ast
import builtins
import difflib
import re
from collections.abc import Iterator
from types import FunctionType

from lecture_lib.checks.running import inspection
from lecture_lib.checks.running.inspection import facts

# The text is changed, and not the tree, because Python groups `^` and `**` differently.
_NOTATION = [
    (r"\^", "**", "In Python a power is `**`, not `^`."),
    (r"\bmath\.", "np.", "The functions of `math` take one number. An array needs NumPy's."),
    (
        r"(?<![.\w])(max|min)\(",
        r"np.\1imum(",
        "Python's own `max` and `min` cannot compare arrays.",
    ),
    (r"\band\b", "&", "`and` takes single values, and not arrays."),
]


def respelled(
    function: FunctionType, tree: ast.FunctionDef
) -> Iterator[tuple[int, str, ast.FunctionDef]]:
    """(the first line that changes, advice, the function's new `def`)."""
    code = function.__code__
    source = inspection.source(code)
    start = (tree.body[0].end_lineno or 0) if ast.get_docstring(tree) else 0
    steps = [(k, line) for k, line in enumerate(source.splitlines(), tree.lineno) if k > start]
    for pattern, new, advice in [*_NOTATION, *_names(function)]:
        # The docstring and the comments may hold the same signs.
        lines = [k for k, line in steps if re.search(pattern, line.partition("#")[0])]
        if lines and (other := inspection.definition(code, re.sub(pattern, new, source))):
            yield lines[0], advice, other


def _names(function: FunctionType) -> Iterator[tuple[str, str, str]]:
    """For each name that nothing has, those that were probably meant."""
    code = function.__code__
    for name in sorted(facts(code).global_names - {*function.__globals__, *dir(builtins)}):
        for meant in [
            *difflib.get_close_matches(name, code.co_varnames),
            name.swapcase(),
            f"np.{name}",
        ]:
            yield rf"(?<![.\w]){name}\b", meant, f"Check the spelling of `{name}`."
