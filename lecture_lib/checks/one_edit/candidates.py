"""The small slips that a function may hold, each as the edit that would undo it."""

import ast
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

from lecture_lib.checks.one_edit.missing_steps import omissions
from lecture_lib.checks.one_edit.nodes import at
from lecture_lib.checks.one_edit.survey import Survey
from lecture_lib.checks.one_edit.wrong_expressions import rewrites
from lecture_lib.checks.one_edit.wrong_statements import assignments, blocks

_UNLIKELY = 5
_VALUE = ast.Name | ast.BinOp | ast.Call | ast.Subscript | ast.Attribute
Slot = tuple[Any, int | str]  # A list and a position in it, or a node and one of its fields.


class Edit(NamedTuple):
    """Put new code, as nodes or as text, in some slots. The advice says what to look at."""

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
    if isinstance(new, str):  # Parsed only now, since most edits are never tried.
        new = ast.parse(new, mode="eval").body
        for part in ast.walk(new):
            at(items[place], part)
    old, items[place] = items[place], new
    return old


def noting(function: ast.FunctionDef, survey: Survey) -> Edit:
    """The edit with which the function shows its values to the survey."""
    items = _items([node for step in function.body for node in ast.walk(step)])
    changes = [(slot, survey.noting(item)) for _, slot, item in items if isinstance(item, _VALUE)]
    return Edit(0, function.lineno, "", changes)


def edits(function: ast.FunctionDef, survey: Survey) -> Iterator[Edit]:
    """Every edit of the function's body. The likeliest have the lowest rank, and come first."""
    nodes = list(ast.walk(function))
    stored = [node.id for node in nodes if isinstance(node, ast.Name) and not _is_read(node)]
    names = list(dict.fromkeys([argument.arg for argument in function.args.args] + stored))
    read = {node.id for node in nodes if isinstance(node, ast.Name) and _is_read(node)}
    unused = [name for name in names if name not in read and name != "_"]
    found = [*_of_blocks(nodes), *_of_items(nodes, names, unused, survey)]
    found.sort(key=lambda edit: (edit.rank, edit.line))
    yield from (edit for edit in found if edit.rank < _UNLIKELY)
    # Making the rest takes time, and the search has often ended before they are needed.
    found = [*(edit for edit in found if edit.rank >= _UNLIKELY), *_omitted(nodes, unused, survey)]
    # A shape could be put right at any line after its cause, and a factor at any line before.
    direction = 1 if survey.is_misshapen else -1
    found.sort(key=lambda edit: (edit.rank, direction * edit.line))
    yield from (edit._replace(rank=max(edit.rank, _UNLIKELY)) for edit in found)


def _of_blocks(nodes: list[ast.AST]) -> Iterator[Edit]:
    for node in nodes:
        for field, block in ast.iter_fields(node):
            if isinstance(block, list) and block and isinstance(block[0], ast.stmt):
                for rank, line, advice, moved in blocks(block):
                    yield Edit(rank, line, advice, [((node, field), moved)])


def _of_items(
    nodes: list[ast.AST], names: list[str], unused: list[str], survey: Survey
) -> Iterator[Edit]:
    alike: dict[tuple[object, ...], list[Edit]] = defaultdict(list)
    for parent, slot, item in _items(nodes):
        if isinstance(item, ast.stmt):
            others: Any = assignments(item)
        else:
            others = rewrites(item, parent, names, unused)
        for rank, advice, new in others:
            named = getattr(new, "func", new)
            name = getattr(named, "id", getattr(named, "attr", ""))
            old, other = survey.kinds.get(item), survey.variables.get(name)
            differs = old and other and old.axes != other.axes
            if rank >= _UNLIKELY and differs and not isinstance(parent, ast.Subscript):
                continue  # A vector is seldom written for a number, except as an index.
            name = str(new.value) if isinstance(new, ast.Constant) else name
            yield (edit := Edit(rank, item.lineno, advice, [(slot, new)]))
            alike[advice, type(parent), type(new), type(getattr(new, "op", 0)), name].append(edit)
    yield from _repeated(alike.values())


def _omitted(nodes: list[ast.AST], unused: list[str], survey: Survey) -> Iterator[Edit]:
    alike: dict[tuple[object, ...], list[Edit]] = defaultdict(list)
    for parent, slot, item in _items(nodes):
        text = ast.unparse(item) if item in survey.kinds else ""
        for rank, advice, source in omissions(item, parent, survey, unused):
            yield (edit := Edit(rank, item.lineno, advice, [(slot, source)]))
            if rank <= 3 or isinstance(parent, ast.Tuple | ast.AugAssign):
                alike[type(parent), source.replace(text, "", 1)].append(edit)
            elif isinstance(parent, ast.Subscript):
                alike[ast.Subscript, source].append(edit)
    yield from _repeated(alike.values())


def _repeated(groups: Iterable[list[Edit]]) -> Iterator[Edit]:
    """A slip is often made again, as for each of two results, or in the slices of X and of y."""
    for first, *others in groups:
        if 1 <= len(others) <= 3 and all(e.changes[0][0] != first.changes[0][0] for e in others):
            often = "twice" if len(others) == 1 else "several times"
            changes = [change for edit in (first, *others) for change in edit.changes]
            line = min(edit.line for edit in (first, *others))
            advice = next(edit.advice for edit in (first, *others) if edit.line == line)
            yield Edit(first.rank + 1, line, f"{advice} The same slip is made {often}.", changes)


def _items(nodes: list[ast.AST]) -> Iterator[tuple[ast.AST, Slot, ast.expr | ast.stmt]]:
    """Each statement, and each expression that is read, with its parent and its slot."""
    for node in nodes:
        for field, value in ast.iter_fields(node):
            for k, item in enumerate(value if isinstance(value, list) else [value]):
                if isinstance(item, ast.expr | ast.stmt) and _is_read(item) and field != "func":
                    yield node, (value, k) if isinstance(value, list) else (node, field), item


def _is_read(node: ast.AST) -> bool:
    return not isinstance(getattr(node, "ctx", None), ast.Store | ast.Del)
