"""What a student may have meant by a call: another function, axis or argument."""

import ast
from collections.abc import Iterator

from lecture_lib.checks.one_edit.nodes import Rewrite, at, changed, numpy

CLOSING = "A function's bracket closes in the wrong place. What belongs inside it?"
AXIS = "Along which `axis` should this work?"
_CONFUSED = (
    {"sum", "mean"},
    {"mean", "median"},
    {"max", "min", "maximum", "minimum"},
    {"argmax", "argmin"},
    {"std", "var"},
    {"any", "all"},
    {"ones", "zeros", "eye"},
    {"ceil", "floor"},
    {"log", "log1p"},
    {"sqrt", "square", "abs"},
    {"hstack", "vstack", "column_stack", "concatenate"},
)
_WITH_AXIS = {
    *("sum", "mean", "std", "var", "max", "min", "norm"),
    *("argmax", "argmin", "diff", "concatenate"),
}


def calls(node: ast.Call) -> Iterator[Rewrite]:
    """(rank, advice, replacement)."""
    field = "attr" if isinstance(node.func, ast.Attribute) else "id"
    name, one = getattr(node.func, field, ""), at(node, ast.Constant(1))
    if name in _WITH_AXIS and field == "attr" and not node.keywords:
        for axis in 0, 1:
            keyword = at(node, ast.keyword("axis", at(node, ast.Constant(axis))))
            yield 1, AXIS, changed(node, keywords=[keyword])
    for other in sorted(
        {other for group in _CONFUSED if name in group for other in group} - {name}
    ):
        renamed = changed(node.func, **{field: other})
        yield 1, f"Is `{name}` the function that you need?", changed(node, func=renamed)
    if name == "len":
        advice = "`len` counts every entry, whether it is True or False."
        yield 4, advice, changed(node, func=numpy(node, "sum"))
    if name == "len" and node.args and isinstance(node.args[0], ast.Name):
        advice = "`len` of a table counts its rows. Do you need its columns?"
        yield 3, advice, changed(node, func=numpy(node, "size"), args=[*node.args, one])
    if node.args and isinstance(inner := node.args[0], ast.BinOp):
        yield 3, CLOSING, changed(inner, left=changed(node, args=[inner.left, *node.args[1:]]))
    if len(node.args) == 2 and name != "range":
        advice = f"Check the order of the arguments of `{name}`."
        yield 3, advice, changed(node, args=node.args[::-1])
    if name == "range" and 1 <= len(node.args) <= 2:
        *start, stop = node.args
        advice = "Write down the first and the last value that this `range` gives."
        for op in ast.Add(), ast.Sub():
            yield 0, advice, changed(node, args=[*start, at(node, ast.BinOp(stop, op, one))])
        yield 0, advice, changed(node, args=[stop] if start else [one, stop])
    elif len(node.args) == 1 and name and not isinstance(node.args[0], ast.Constant):
        yield 4, f"Does `{name}` belong here?", node.args[0]
