"""The small slips that a function may hold, each as the edit that would undo it."""

import ast
from collections.abc import Iterator
from functools import partial
from typing import Any, NamedTuple

from lecture_lib.checks.omissions import omissions
from lecture_lib.checks.rewrites import at, changed, operators, rewrites

_UNLIKELY = 5


class Edit(NamedTuple):
    """Set `node.field` to `value`. The advice says what to look at, and never what to write."""

    rank: int
    line: int
    advice: str
    node: ast.AST
    field: str
    value: Any


def edits(function: ast.FunctionDef) -> Iterator[Edit]:
    """Every edit of the function's body. The likeliest have the lowest rank, and come first."""
    nodes = list(ast.walk(function))
    stored = [node.id for node in nodes if isinstance(node, ast.Name) and not _is_read(node)]
    names = list(dict.fromkeys([argument.arg for argument in function.args.args] + stored))
    read = {node.id for node in nodes if isinstance(node, ast.Name) and _is_read(node)}
    unused = [name for name in names if name not in read and name != "_"]
    found = []
    for node in nodes:
        for field, value in ast.iter_fields(node):
            if isinstance(value, list) and value and isinstance(value[0], ast.stmt):
                found += [Edit(1, line, why, node, field, new) for line, why, new in _blocks(value)]
    for node, field, item, put in _expressions(nodes):
        for rank, advice, new in rewrites(item, node, names, unused):
            found.append(Edit(rank, item.lineno, advice, node, field, put(new)))
    yield from sorted((e for e in found if e.rank < _UNLIKELY), key=_likelihood)
    # Making these takes time, and the search has often ended before they are needed.
    found = [edit for edit in found if edit.rank >= _UNLIKELY]
    for node, field, item, put in _expressions(nodes):
        for rank, advice, source in omissions(item, node, names, unused):
            new = ast.parse(source, mode="eval").body
            for part in ast.walk(new):
                at(item, part)
            found.append(Edit(rank, item.lineno, advice, node, field, put(new)))
    yield from sorted(found, key=_likelihood)


def _likelihood(edit: Edit) -> tuple[int, int]:
    return edit.rank, edit.line


def _expressions(nodes: list[ast.AST]) -> Iterator[tuple[ast.AST, str, ast.expr, Any]]:
    """(parent, field, expression, put), where `put(new)` is the field with `new` in its place."""
    for node in nodes:
        for field, value in ast.iter_fields(node):
            for k, item in enumerate(value if isinstance(value, list) else [value]):
                if isinstance(item, ast.expr) and _is_read(item) and field != "func":
                    yield node, field, item, partial(_put, value, k)


def _put(value: Any, k: int, new: ast.expr) -> Any:
    return [*value[:k], new, *value[k + 1 :]] if isinstance(value, list) else new


def _is_read(node: ast.expr) -> bool:
    return not isinstance(getattr(node, "ctx", None), ast.Store | ast.Del)


def _blocks(block: list[ast.stmt]) -> Iterator[tuple[int, str, list[ast.stmt]]]:
    """The block with one statement changed, or moved across the edge of a loop or an `if`."""
    for k, step in enumerate(block):
        before, after = block[:k], block[k + 1 :]
        for advice, new in _assignments(step):
            yield step.lineno, advice, [*before, new, *after]
        if not isinstance(step, ast.For | ast.While | ast.If):
            continue
        advice = f"Should this line be inside the `{type(step).__name__.lower()}` or outside it?"
        advice += " Check its place and its indentation."
        body = step.body
        for cut in range(1, len(body)):
            yield (
                body[cut].lineno,
                advice,
                [*before, changed(step, body=body[:cut]), *body[cut:], *after],
            )
        if body[1:]:
            yield body[0].lineno, advice, [*before, body[0], changed(step, body=body[1:]), *after]
        for cut in range(1, min(len(after), 2) + 1):
            longer = changed(step, body=body + after[:cut])
            yield after[0].lineno, advice, [*before, longer, *after[cut:]]
        for j in range(max(0, k - 2), k):
            longer = changed(step, body=[block[j], *body])
            yield block[j].lineno, advice, [*before[:j], *before[j + 1 :], longer, *after]


def _assignments(step: ast.stmt) -> Iterator[tuple[str, ast.stmt]]:
    advice = "Should this line replace the old value, or add to it?"
    if isinstance(step, ast.AugAssign):
        yield advice, at(step, ast.Assign([step.target], step.value))
        yield from ((why, changed(step, op=op)) for why, op in operators(step.op))
    elif isinstance(step, ast.Assign) and isinstance(step.targets[0], ast.Name | ast.Subscript):
        # `a += a + [x]` would double a list on every pass.
        read = {ast.unparse(node) for node in ast.walk(step.value) if isinstance(node, ast.Name)}
        if ast.unparse(step.targets[0]) not in read:
            yield advice, at(step, ast.AugAssign(step.targets[0], ast.Add(), step.value))
