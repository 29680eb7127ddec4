"""What a student may have meant by a statement, or by its place, each with advice."""

import ast
from collections.abc import Iterator

from lecture_lib.checks.one_edit.nodes import at, changed
from lecture_lib.checks.one_edit.wrong_expressions import operators


def blocks(block: list[ast.stmt]) -> Iterator[tuple[int, int, str, list[ast.stmt]]]:
    """(rank, line, advice, block), with a statement left out or moved in or out of another."""
    for k, step in enumerate(block):
        before, after = block[:k], block[k + 1 :]
        if isinstance(step, ast.Break | ast.Continue | ast.Assign | ast.AugAssign):
            rank = 1 if isinstance(step, ast.Break | ast.Continue) else 4
            yield (
                rank,
                step.lineno,
                "Does this line belong?",
                [*before, at(step, ast.Pass()), *after],
            )
        if isinstance(step, ast.Assign | ast.AugAssign) and after:
            advice = "This line and the next are in the wrong order."
            yield 4, step.lineno, advice, [*before, after[0], step, *after[1:]]
        if isinstance(step, ast.For | ast.While | ast.If):
            advice = (
                f"Should this line be inside the `{type(step).__name__.lower()}` or outside it?"
            )
            advice += " Check its place and its indentation."
            yield from ((1, line, advice, new) for line, new in _moves(before, step, after))
        if isinstance(step, ast.While):
            advice = "This line runs only once, before the loop. Does each pass need it anew?"
            for first in (first for first in before if isinstance(first, ast.Assign)):
                again = changed(step, body=[*step.body, first])
                yield 2, first.lineno, advice, [*before, again, *after]
        if isinstance(step, ast.If) and not step.orelse and after and isinstance(after[0], ast.If):
            advice = "This `if` starts a new choice, so its branches can overwrite the one above."
            yield 1, after[0].lineno, advice, [*before, changed(step, orelse=after[:1]), *after[1:]]


def _moves(
    before: list[ast.stmt], step: ast.For | ast.While | ast.If, after: list[ast.stmt]
) -> Iterator[tuple[int, list[ast.stmt]]]:
    body = step.body
    for cut in range(1, len(body)):
        yield body[cut].lineno, [*before, changed(step, body=body[:cut]), *body[cut:], *after]
    if body[1:]:
        yield body[0].lineno, [*before, body[0], changed(step, body=body[1:]), *after]
    for cut in range(1, min(len(after), 2) + 1):
        yield after[0].lineno, [*before, changed(step, body=body + after[:cut]), *after[cut:]]
    for j in range(max(0, len(before) - 4), len(before)):
        longer = changed(step, body=[before[j], *body])
        yield before[j].lineno, [*before[:j], *before[j + 1 :], longer, *after]


def assignments(step: ast.stmt) -> Iterator[tuple[int, str, ast.stmt]]:
    """(rank, advice, replacement) for an assignment, or a call that lacks one."""
    advice = "Should this line replace the old value, or add to it?"
    if isinstance(step, ast.AugAssign):
        yield 1, advice, at(step, ast.Assign([step.target], step.value))
        yield from ((1, why, changed(step, op=op)) for why, op in operators(step.op))
    elif isinstance(step, ast.Expr) and isinstance(step.value, ast.Call):
        advice = "The result of this line is thrown away. Should it be stored, or returned?"
        yield 3, advice, at(step, ast.Return(step.value))
        for changes in *step.value.args[:1], getattr(step.value.func, "value", None):
            if isinstance(changes, ast.Name):
                target = changed(changes, ctx=ast.Store())
                yield 3, advice, at(step, ast.Assign([target], step.value))
    elif isinstance(step, ast.Assign) and len(step.targets) > 1:
        advice = "`a = b = ...` gives one object two names, so they change together."
        names = at(step, ast.Tuple(step.targets, ast.Store()))
        values = at(step, ast.Tuple([step.value] * len(step.targets), ast.Load()))
        yield 1, advice, changed(step, targets=[names], value=values)
    elif isinstance(step, ast.Assign) and isinstance(pair := step.targets[0], ast.Tuple):
        advice = "Check the order of the names on the left of `=`."
        # With both sides written out, the two names are more often exchanged where they are used.
        rank = 4 if isinstance(step.value, ast.Tuple) else 1
        yield rank, advice, changed(step, targets=[changed(pair, elts=pair.elts[::-1])])
    elif isinstance(step, ast.Assign) and isinstance(step.targets[0], ast.Name | ast.Subscript):
        # `a += a + [x]` would double a list on every pass.
        read = {ast.unparse(node) for node in ast.walk(step.value) if isinstance(node, ast.Name)}
        if ast.unparse(step.targets[0]) not in read:
            yield 1, advice, at(step, ast.AugAssign(step.targets[0], ast.Add(), step.value))
