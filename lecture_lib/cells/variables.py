"""Which variables a statement touches, as far as its text shows."""

import ast
from collections.abc import Iterable, Iterator
from types import CodeType


def running(node: ast.AST) -> Iterator[ast.AST]:
    """The nodes that run now: a function's body does not."""
    yield node
    for child in ast.iter_child_nodes(node):
        if not (isinstance(node, ast.FunctionDef) and isinstance(child, ast.stmt)):
            yield from running(child)


def read(nodes: Iterable[ast.AST]) -> Iterator[str]:
    """The names whose value is used."""
    for node in nodes:
        match node:
            case ast.Name(id=name, ctx=ast.Load()) | ast.AugAssign(target=ast.Name(id=name)):
                yield name


def bound(nodes: Iterable[ast.AST]) -> Iterator[str]:
    """The names that are given a value."""
    for node in nodes:
        match node:
            case ast.Name(id=name, ctx=ast.Store()) | ast.FunctionDef(name) | ast.ClassDef(name):
                yield name
            case ast.alias(name=name, asname=short):
                yield short or name.partition(".")[0]


def altered(nodes: Iterable[ast.AST]) -> Iterator[str]:
    """The `a` of `a[k] = ...`, `a.b = ...` and `a.append(...)`.

    >>> list(altered(ast.walk(ast.parse("a['k'].append(1); np.save(f, b)"))))
    ['a']
    """
    for node in nodes:
        match node:
            case ast.Subscript(ctx=ast.Store()) | ast.Attribute(ctx=ast.Store()):
                yield _root(node)
            case ast.Expr(ast.Call(func=ast.Attribute() as method)) if _root(method) != "np":
                yield _root(method)


def inner(code: CodeType) -> Iterator[CodeType]:
    """The code of every function, class and comprehension inside `code`."""
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield constant
            yield from inner(constant)


def _root(node: ast.expr) -> str:
    while isinstance(node, ast.Subscript | ast.Attribute):
        node = node.value
    return getattr(node, "id", "")
