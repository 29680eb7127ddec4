"""The small slips that a function may hold, each as the edit that would undo it."""

import ast
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

from lecture_lib.checks.one_edit.missing_steps import omissions
from lecture_lib.checks.one_edit.wrong_expressions import at, changed, operators, rewrites

_UNLIKELY = 5
Slot = tuple[Any, int | str]  # A list and a position in it, or a node and one of its fields.


class Edit(NamedTuple):
    """Put new code in some slots. The advice says what to look at."""

    rank: int
    line: int
    advice: str
    changes: list[tuple[Slot, Any]]

    @contextmanager
    def made(self) -> Iterator[None]:
        """The function has this edit until the block ends."""
        originals = [(slot, _swap(slot, new)) for slot, new in self.changes]
        try:
            yield
        finally:
            for slot, original in reversed(originals):
                _swap(slot, original)


def _swap(slot: Slot, new: Any) -> Any:
    holder, place = slot
    items: Any = holder if isinstance(place, int) else vars(holder)
    old, items[place] = items[place], new
    return old


def edits(function: ast.FunctionDef) -> Iterator[Edit]:
    """Every edit of the function's body. The likeliest have the lowest rank, and come first."""
    nodes = list(ast.walk(function))
    stored = [node.id for node in nodes if isinstance(node, ast.Name) and not _is_read(node)]
    names = list(dict.fromkeys([argument.arg for argument in function.args.args] + stored))
    read = {node.id for node in nodes if isinstance(node, ast.Name) and _is_read(node)}
    unused = [name for name in names if name not in read and name != "_"]
    found = []
    alike: dict[tuple[object, ...], list[Edit]] = defaultdict(list)
    for node in nodes:
        for field, block in ast.iter_fields(node):
            if isinstance(block, list) and block and isinstance(block[0], ast.stmt):
                for rank, line, advice, moved in _blocks(block):
                    found.append(Edit(rank, line, advice, [((node, field), moved)]))
    for parent, slot, item in _items(nodes):
        if isinstance(item, ast.stmt):
            others: Any = _assignments(item)
        else:
            others = rewrites(item, parent, names, unused)
        for rank, advice, new in others:
            found.append(Edit(rank, item.lineno, advice, [(slot, new)]))
            named = getattr(new, "func", new)
            kind = (
                type(new),
                type(getattr(new, "op", 0)),
                getattr(named, "id", getattr(named, "attr", 0)),
            )
            alike[advice, type(parent), *kind].append(found[-1])
    # A slip is often made twice, once for each of two results.
    for first, second in (pair for pair in alike.values() if len(pair) == 2):
        if first.changes[0][0] != second.changes[0][0]:
            advice = f"{first.advice} The same slip is made twice."
            found.append(Edit(first.rank + 1, first.line, advice, first.changes + second.changes))
    yield from sorted((edit for edit in found if edit.rank < _UNLIKELY), key=_likelihood)
    # Making the rest takes time, and the search has often ended before they are needed.
    found = [edit for edit in found if edit.rank >= _UNLIKELY]
    for parent, slot, item in _items(nodes):
        for rank, advice, source in omissions(item, parent, names, unused):
            new = ast.parse(source, mode="eval").body
            for part in ast.walk(new):
                at(item, part)
            found.append(Edit(rank, item.lineno, advice, [(slot, new)]))
    yield from sorted(found, key=_likelihood)


def _likelihood(edit: Edit) -> tuple[int, int]:
    return edit.rank, edit.line


def _items(nodes: list[ast.AST]) -> Iterator[tuple[ast.AST, Slot, ast.expr | ast.stmt]]:
    """Each statement, and each expression that is read, with its parent and its slot."""
    for node in nodes:
        for field, value in ast.iter_fields(node):
            for k, item in enumerate(value if isinstance(value, list) else [value]):
                if isinstance(item, ast.expr | ast.stmt) and _is_read(item) and field != "func":
                    yield node, (value, k) if isinstance(value, list) else (node, field), item


def _is_read(node: ast.AST) -> bool:
    return not isinstance(getattr(node, "ctx", None), ast.Store | ast.Del)


def _blocks(block: list[ast.stmt]) -> Iterator[tuple[int, int, str, list[ast.stmt]]]:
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
    for j in range(max(0, len(before) - 2), len(before)):
        longer = changed(step, body=[before[j], *body])
        yield before[j].lineno, [*before[:j], *before[j + 1 :], longer, *after]


def _assignments(step: ast.stmt) -> Iterator[tuple[int, str, ast.stmt]]:
    advice = "Should this line replace the old value, or add to it?"
    if isinstance(step, ast.AugAssign):
        yield 1, advice, at(step, ast.Assign([step.target], step.value))
        yield from ((1, why, changed(step, op=op)) for why, op in operators(step.op))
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
