"""Build pieces of a syntax tree that keep the place of those they replace."""

import ast
from typing import Any, TypeVar

Node = TypeVar("Node", bound=ast.AST)
Rewrite = tuple[int, str, ast.expr]


def at(place: ast.AST, node: Node) -> Node:
    """The new node, placed where an old one was."""
    return ast.copy_location(node, place)


def changed(node: Node, **fields: Any) -> Node:
    """A copy of the node, with other values in these fields."""
    return at(node, type(node)(**{**dict(ast.iter_fields(node)), **fields}))


def numpy(place: ast.AST, name: str) -> ast.Attribute:
    """`np.name`."""
    return at(place, ast.Attribute(at(place, ast.Name("np", ast.Load())), name, ast.Load()))
