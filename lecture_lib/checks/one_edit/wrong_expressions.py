"""What a student may have meant by an expression: its near neighbours, each with advice."""

import ast
import re
from collections.abc import Iterator
from typing import Any

from lecture_lib.checks.one_edit.nodes import Rewrite, at, changed, numpy
from lecture_lib.checks.one_edit.wrong_calls import AXIS, CLOSING, calls

_SIGN = "Check the signs."
_SCALE = "Check what you multiply by and what you divide by."
_PRODUCT = "`*` multiplies entry by entry, and `@` also adds. Which does each product need?"
_LOGIC = "Must both conditions hold, or is one enough?"
_BRACKETS = "Python does not group this line as you mean it. Check the brackets."
_TRANSPOSE = (
    "A product has a factor the wrong way round: a transpose is missing or extra, or the order is "
    "reversed. Write down the shapes. The two sizes that meet at `@` must be equal."
)
_INDICES = "Which index is the row, and which is the column?"
_SIZE = "`shape[0]` counts the rows, and `shape[1]` the columns. Which do you need?"
_OPERATORS: dict[type, list[tuple[str, Any]]] = {
    ast.Add: [(_SIGN, ast.Sub)],
    ast.Sub: [(_SIGN, ast.Add)],
    ast.Mult: [(_PRODUCT, ast.MatMult), (_SCALE, ast.Div)],
    ast.Div: [(_SCALE, ast.Mult), ("`/` gives a float, even for whole numbers.", ast.FloorDiv)],
    ast.MatMult: [(_PRODUCT, ast.Mult)],
    ast.FloorDiv: [("`//` rounds down to a whole number.", ast.Div)],
    ast.And: [(_LOGIC, ast.Or)],
    ast.Or: [(_LOGIC, ast.And)],
    ast.BitAnd: [(_LOGIC, ast.BitOr)],
    ast.BitOr: [(_LOGIC, ast.BitAnd)],
}
_COMPARISONS: dict[type, tuple[Any, ...]] = {
    ast.Lt: (ast.LtE, ast.Gt),
    ast.LtE: (ast.Lt, ast.GtE),
    ast.Gt: (ast.GtE, ast.Lt, ast.NotEq),
    ast.GtE: (ast.Gt, ast.LtE),
    ast.Eq: (ast.NotEq,),
    ast.NotEq: (ast.Eq,),
}
_ALIKE = ({"m", "n", "k"}, {"i", "j", "k"}, {"r", "c"}, {"w", "b"}, {"train", "test", "held"})


def operators(op: ast.AST) -> list[tuple[str, Any]]:
    """The operators that this one is often written for."""
    return [(advice, other()) for advice, other in _OPERATORS.get(type(op), ())]


def rewrites(
    node: ast.expr, parent: ast.AST, names: list[str], unused: list[str]
) -> Iterator[Rewrite]:
    """(rank, advice, replacement), given the function's variables and those that it never reads."""
    match node:
        case ast.BinOp():
            yield from _arithmetic(node)
        case ast.BoolOp(op):
            yield from ((0, advice, changed(node, op=other)) for advice, other in operators(op))
        case ast.Compare(_, [op], [ast.BinOp(bound, ast.BitAnd() | ast.BitOr()) as both]):
            yield 0, _BRACKETS, changed(both, left=changed(node, comparators=[bound]))
        case ast.Compare(_, [op]):
            advice = "Check the comparison: its direction, and what happens when both are equal."
            for other in _COMPARISONS.get(type(op), ()):
                yield 0, advice, changed(node, ops=[other()])
        case ast.UnaryOp(op, operand):
            yield 1, _SIGN if isinstance(op, ast.USub) else "Is the condition reversed?", operand
            if isinstance(op, ast.Invert):
                advice = "`~` means “not” only for True and False. Does it get whole numbers here?"
                yield 2, advice, at(node, ast.Call(numpy(node, "logical_not"), [operand], []))
        case ast.Constant(int(value)) if 0 <= value <= 2 or isinstance(parent, ast.Subscript):
            is_axis = isinstance(parent, ast.keyword) and parent.arg == "axis"
            is_size = (
                isinstance(parent, ast.Subscript) and getattr(parent.value, "attr", "") == "shape"
            )
            advice = AXIS if is_axis else _SIZE if is_size else f"Check the number {value}."
            if isinstance(parent, ast.Slice) and value:
                yield (
                    2,
                    "Does this slice count from the start or the end?",
                    changed(node, value=-value),
                )
            for number in (value - 1, value + 1) if value else (1,):
                yield 1, advice, changed(node, value=number)
        case ast.Attribute(value, "T"):
            yield 1, _TRANSPOSE, value
        case ast.Subscript(ast.Subscript() as row, column):
            yield 1, _INDICES, changed(node, value=changed(row, slice=column), slice=row.slice)
        case ast.Subscript(ast.Call(ast.Attribute(_, "where" | "nonzero"), [mask])):
            yield 2, "This gives positions. Do you use them as a mask of True and False?", mask
        case ast.Subscript(ast.Name(), ast.Constant() | ast.Name() | ast.Slice() as row):
            column = at(row, ast.Tuple([at(row, ast.Slice()), row], ast.Load()))
            yield 1, "One index selects a row. Do you need a column?", changed(node, slice=column)
        case ast.Tuple([first, second]) if isinstance(parent, ast.Subscript):
            yield 1, _INDICES, changed(node, elts=[second, first])
            if not isinstance(first, ast.Slice) and not isinstance(second, ast.Slice):
                advice = "A comma separates two axes. The two ends of a slice need a colon."
                yield 3, advice, at(node, ast.Slice(first, second))
        case ast.Call():
            yield from calls(node)
        case ast.Name(name) if name in names:
            if isinstance(parent, ast.For | ast.comprehension):
                advice = f"`{name}` has repeats, so the loop visits some values more than once."
                yield 0, advice, _unique(node)
            is_counted = getattr(getattr(parent, "func", None), "id", "") == "len"
            if is_counted:
                yield 2, f"`len({name})` also counts the repeats in `{name}`.", _unique(node)
            if isinstance(parent, ast.Compare | ast.Call | ast.Tuple):
                yield 4, _SIGN, at(node, ast.UnaryOp(ast.USub(), node))
            for other in names:
                if other != name and (_alike(name, other) or other in unused or is_counted):
                    advice = f"Is `{name}` the variable that you mean?"
                    yield 2 if _alike(name, other) else 3, advice, changed(node, id=other)
                elif other != name:
                    yield 6, f"Is `{name}` the variable that you mean?", changed(node, id=other)
        case ast.Slice(_, upper) if upper is not None:
            advice = "Write down the first and the last position that this slice takes."
            for sign in ast.Add(), ast.Sub():
                moved = at(upper, ast.BinOp(upper, sign, at(upper, ast.Constant(1))))
                yield 2, advice, changed(node, upper=moved)


def _unique(node: ast.Name) -> ast.Call:
    return at(node, ast.Call(numpy(node, "unique"), [node], []))


def _arithmetic(node: ast.BinOp) -> Iterator[Rewrite]:
    left, op, right = node.left, node.op, node.right
    yield from ((2, advice, changed(node, op=other)) for advice, other in operators(op))
    if isinstance(op, ast.Pow):
        yield 2, "Check the power.", changed(node, right=at(right, ast.Constant(2)))
    if isinstance(op, ast.Sub):
        yield 2, "Check the order of the subtraction.", changed(node, left=right, right=left)
    if isinstance(op, ast.MatMult):
        yield 2, _TRANSPOSE, changed(node, left=right, right=left)
        for field, side in ("left", left), ("right", right):
            yield (
                2,
                _TRANSPOSE,
                changed(node, **{field: at(side, ast.Attribute(side, "T", ast.Load()))}),
            )
    # Regrouping must not build a tower of powers, which can be too large to compute.
    if isinstance(left, ast.BinOp) and not isinstance(op, ast.Pow):
        yield 3, _BRACKETS, changed(left, right=changed(node, left=left.right))
    if isinstance(left, ast.Call) and left.args:
        inside = changed(node, left=left.args[0])
        yield 3, CLOSING, changed(left, args=[inside, *left.args[1:]])
    if isinstance(right, ast.BinOp):
        yield 3, _BRACKETS, changed(right, left=changed(node, right=right.left))
    for kept, dropped in (left, right), (right, left):
        kind = "term" if isinstance(op, ast.Add | ast.Sub) else "factor"
        kind = "power" if isinstance(op, ast.Pow) else kind
        # A tiny term does no harm once it is moved, which would look like a slip of brackets.
        value = getattr(dropped, "value", None)
        rank = 2 if isinstance(value, float) and value < 1e-3 else 4
        yield rank, f"This line has a {kind} too many. Does `{ast.unparse(dropped)}` belong?", kept


def _alike(name: str, other: str) -> bool:
    """Whether two names are easily confused, as m and n are, `x1` and `x2`, or `X` and `X_test`."""
    first, second = (set(re.findall(r"[^\W\d_]+", word.lower())) for word in (name, other))
    return bool(first & second) or any({name, other} <= group for group in _ALIKE)
