"""The ways in which plain code changes a value, for `Flow` to follow through the book's own cells.

The grader cannot rely on these rules, since a student may write anything. The book is held to them
by the test that runs every live cell against its built output.
"""

import ast
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from lecture_lib.cells.statements import Step
from lecture_lib.cells.variables import ANY

_SHOWS = {"print", "display", "table", "source", "show"}
_LOOKS = {*dir(np.ndarray), *dir(str), "transform", "predict", "items", "keys", "values", "get"}
_DRAWERS = {"figures", "case_studies", "explorers"}
_SETTINGS = {"set_printoptions", "seterr", "seed", "simplefilter", "filterwarnings"}
_STREAMS = {"default_rng", "RandomState", "iter"}  # Whatever is given one of these uses it up.


def with_changes(steps: list[Step]) -> Iterator[Step]:
    """The steps, altering what their calls may change, and reading only what they inherit."""
    streams: set[str] = set()
    for step in steps:
        nodes = list(ast.walk(step.node)) if step.node else []
        changed = set(streams)
        for node in nodes:
            match node:
                case ast.Assign(targets, ast.Call(function)) if _called(function) in _STREAMS:
                    streams.update(*map(_mentioned, targets))
                case ast.Expr(ast.Call(function)) if _called(function) in _SETTINGS:
                    changed.add(ANY)
                case ast.Expr(ast.Call(ast.Attribute(ast.Name(module)))) if module in _DRAWERS:
                    pass  # Drawing changes no argument.
                case ast.Expr(ast.Call(function, given)) if _called(function) not in _SHOWS:
                    changed.update(*map(_mentioned, given if _called(function) != "append" else ()))
                case ast.Call(ast.Attribute(owner, method)) if method not in _LOOKS:
                    changed |= _mentioned(owner)
                case ast.keyword("out", value):
                    changed |= _mentioned(value)
        names = step.names
        alters = names.alters | changed & {*names.reads, ANY}
        effects = names.effects | changed & names.later
        reads = names.reads & _inherited([step.node], set()) if step.node else names.reads
        yield replace(step, names=replace(names, reads=reads, alters=alters, effects=effects))


def _inherited(body: Sequence[ast.AST], assigned: set[str]) -> set[str]:
    """The names that may be read before they are assigned. Most of a loop's are its own.

    >>> sorted(_inherited(ast.parse("for k in a: b = k; c = c + b").body, set()))
    ['a', 'c']
    """
    found: set[str] = set()
    for node in body:
        if isinstance(node, ast.For):
            found |= _inherited([node.iter, node.target, *node.orelse], assigned)
            found |= _inherited(node.body, assigned | _names(node.target, ast.Store))
        elif isinstance(node, ast.Assign):
            found |= _names(node, ast.Load) - assigned
            assigned = assigned.union(*(_names(target, ast.Store) for target in node.targets))
        else:  # An expression only loads; a statement such as `a += 1` reads what it stores.
            kind = ast.Load if isinstance(node, ast.expr) else ast.expr_context
            found |= _names(node, kind) - assigned
    return found


def _names(node: ast.AST, kind: type[ast.expr_context]) -> set[str]:
    return {n.id for n in ast.walk(node) if isinstance(n, ast.Name) and isinstance(n.ctx, kind)}


def _called(function: ast.expr) -> str:
    return getattr(function, "attr", "") or getattr(function, "id", "")


def _mentioned(node: ast.expr) -> set[str]:
    """The variable that this is, or is a part of."""
    while isinstance(node, ast.Attribute | ast.Subscript):
        node = node.value
    return {node.id} if isinstance(node, ast.Name) else set()
