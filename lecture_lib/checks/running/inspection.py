"""What a student's function shows without being run.

`facts` come from its compiled code, which is always there. The rest needs its source.
"""

import ast
import dis
import inspect
import linecache
import numbers
import sys
import textwrap
import tokenize
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from types import CodeType

import numpy as np


@dataclass(frozen=True)
class Facts:
    """The names that the code reads, whether a loop never repeats, and `default_rng()`."""

    global_names: frozenset[str]
    local_names: frozenset[str]
    has_single_pass_loop: bool
    has_seedless_generator: bool


@lru_cache(maxsize=256)
def facts(code: CodeType) -> Facts:
    """Read one function's instructions."""
    instructions = list(dis.get_instructions(code))
    global_names = {step.argval for step in instructions if step.opname == "LOAD_GLOBAL"}
    local_names = set(code.co_cellvars)
    for step in instructions:
        if "LOAD_FAST" in step.opname:  # From Python 3.13, one instruction can load two names.
            local_names.update(step.argval if isinstance(step.argval, tuple) else [step.argval])
    # A loop whose body always returns has no jump back to its start (or to the prefix before it).
    targets = {step.argval for step in instructions if step.opname.startswith("JUMP_BACKWARD")}
    single_pass = any(
        step.opname == "FOR_ITER" and not targets & {step.offset, step.offset - 2}
        for step in instructions
    )
    steps = [step for step in instructions if step.opname not in ("PRECALL", "PUSH_NULL")]
    seedless = any(
        load.argval == "default_rng" and (call.opname, call.arg) == ("CALL", 0)
        for load, call in pairwise(steps)
    )
    return Facts(frozenset(global_names), frozenset(local_names), single_pass, seedless)


def has_empty_loop(code: CodeType) -> bool:
    """Whether an instruction jumps to itself. From Python 3.13, a jump is two units long."""
    jump, length = dis.opmap["JUMP_BACKWARD"], 2 if sys.version_info >= (3, 13) else 1
    return (jump, length) in zip(code.co_code[::2], code.co_code[1::2], strict=True)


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


def kind_of_data(value: object) -> str | None:
    """Whether a variable holds a "number" or an "array"; None for anything else."""
    if isinstance(value, numbers.Number):
        return "number"
    if isinstance(value, list) and value:
        return "array" if isinstance(value[0], numbers.Number | list | np.ndarray) else None
    return "array" if hasattr(type(value), "__array__") else None
