"""Slips of notation. Whoever makes one makes it everywhere, so it is put right everywhere."""

import ast
import builtins
import difflib
import re
from collections.abc import Iterator
from itertools import product
from types import CodeType, FunctionType

from lecture_lib.checks.running import inspection
from lecture_lib.checks.running.inspection import facts, kind_of_data

# The text is changed, and not the tree, because Python groups `^` and `**` differently.
_NOTATION = [
    (r"\^", "**", "In Python a power is `**`, not `^`."),
    (r"\*\* ?1 ?/ ?2\b", "**0.5", "Python reads `a ** 1/2` as `(a ** 1) / 2`. Add brackets."),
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
    for pattern, new, advice in [*_NOTATION, *_names(function), *_notebook_variables(function)]:
        # The docstring and the comments may hold the same signs.
        lines = [k for k, line in steps if re.search(pattern, line.partition("#")[0])]
        if lines and (other := inspection.definition(code, re.sub(pattern, new, source))):
            yield lines[0], advice, other


def _names(function: FunctionType) -> Iterator[tuple[str, str, str]]:
    """For each name that nothing has, those that were probably meant."""
    code = function.__code__
    for name in sorted(_globals(code) - {*function.__globals__, *dir(builtins)}):
        for meant in [
            *difflib.get_close_matches(name, code.co_varnames),
            name.swapcase(),
            f"np.{name}",
        ]:
            yield rf"(?<![.\w]){name}\b", meant, f"Check the spelling of `{name}`."


def _notebook_variables(function: FunctionType) -> Iterator[tuple[str, str, str]]:
    """For the notebook's data that the function reads, the arguments or sizes that were meant."""
    code, advice = function.__code__, "Use the arguments, and not the notebook's variables."
    parameters = code.co_varnames[: code.co_argcount + code.co_kwonlyargcount]
    read = sorted(n for n in _globals(code) if kind_of_data(function.__globals__.get(n)))
    if len(read) > 1:  # As `X_train` and `y_train` stand for `X` and `y`.
        yield rf"(?<![.\w])(?=(?:{'|'.join(read)})\b)({'|'.join(parameters)})_\w+", r"\1", advice
    for name, parameter in product(read, parameters):
        for meant in parameter, f"len({parameter})":
            yield rf"(?<![.\w]){name}\b", meant, advice


def _globals(code: CodeType) -> frozenset[str]:
    """The global names that a function reads, also in its comprehensions."""
    inner = (_globals(item) for item in code.co_consts if isinstance(item, CodeType))
    return facts(code).global_names.union(*inner)
