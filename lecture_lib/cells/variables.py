"""Which variables a statement touches, as far as its text shows."""

import ast
from collections.abc import Iterator
from dataclasses import dataclass, field
from types import CodeType
from typing import Any

ANY, ARGUMENTS = "*", "()"
_DEFINITIONS = ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda
_SCOPES = _DEFINITIONS | ast.ClassDef
_COMPREHENSIONS = ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp
_LEAVES = ast.Constant | ast.expr_context
_VIEWS = ast.Attribute | ast.Subscript | ast.Starred


@dataclass
class Names:
    """The variables of one statement.

    It `reads` some as it runs, `binds` some to new values and `alters` some in place. What it binds
    may be the same object as one that it `shares`. The functions that it defines read `later`,
    and change `effects`, when they are called. ANY stands for names that the text does not show,
    and ARGUMENTS for whatever such a function is given.
    """

    reads: set[str] = field(default_factory=set)
    binds: set[str] = field(default_factory=set)
    alters: set[str] = field(default_factory=set)
    shares: set[str] = field(default_factory=set)
    later: set[str] = field(default_factory=set)
    effects: set[str] = field(default_factory=set)


def names(statement: ast.stmt, code: CodeType) -> Names:
    """The variables of a statement that was compiled to `code`.

    >>> text = "a['k'].append(lambda x: x + b)"
    >>> found = names(ast.parse(text).body[0], compile(text, "", "exec"))
    >>> sorted(found.reads), found.alters, found.later
    (['a', 'b'], {'a'}, {'b'})
    """
    now, inside, parameters, declared = Names(), Names(), set[str](), set[str]()
    waiting: list[tuple[ast.AST, Names]] = [(statement, now)]
    while waiting:
        node, found = waiting.pop()
        if isinstance(node, ast.Name):
            (found.reads if isinstance(node.ctx, ast.Load) else found.binds).add(node.id)
        elif isinstance(node, ast.arg):
            parameters.add(node.arg)
        elif isinstance(node, ast.Global):
            declared.update(node.names)
        elif isinstance(node, ast.BinOp):
            waiting += (node.left, found), (node.right, found)
        elif not isinstance(node, _LEAVES):
            _note(node, found)
            body = _body(node)
            waiting += [(c, inside if c in body else found) for c in ast.iter_child_nodes(node)]
    own = {name for inner in _inner(code) for name in _global_names(inner)}
    now.later = inside.reads & own
    now.effects = declared | (inside.alters & own)
    if inside.alters & parameters:
        now.effects.add(ARGUMENTS)
    now.reads |= inside.reads & set(code.co_names)
    if not isinstance(statement, _DEFINITIONS):  # A comprehension or a class runs at once.
        now.reads |= now.later
        now.alters |= now.effects - {ARGUMENTS}
    if now.reads & {"get_ipython", "exec", "globals"} and not now.reads & {"ready", "summary"}:
        now.alters.add(ANY)
    return now


def _body(node: ast.AST) -> list[Any]:
    """The children of `node` that have a scope of their own."""
    if isinstance(node, _SCOPES):
        return node.body if isinstance(node.body, list) else [node.body]
    return list(ast.iter_child_nodes(node)) if isinstance(node, _COMPREHENSIONS) else []


def _note(node: ast.AST, found: Names) -> None:
    match node:
        case ast.FunctionDef(name) | ast.AsyncFunctionDef(name) | ast.ClassDef(name):
            found.binds.add(name)
        case ast.alias(name="*"):
            found.alters.add(ANY)
        case ast.alias(name=name, asname=short):
            found.binds.add(short or name.partition(".")[0])
        case ast.Subscript(ctx=ast.Store() | ast.Del()) | ast.Attribute(ctx=ast.Store()):
            found.alters.update(_roots(node))
        case ast.AugAssign(target=ast.Name(id=name)):
            found.reads.add(name)
            found.alters.add(name)
        case ast.Expr(ast.Call(func=ast.Attribute() as method)):
            found.alters.update(_roots(method))
        case ast.Assign(value=value) | ast.For(iter=value):
            found.shares.update(_roots(value))
        case ast.Call(func=ast.Name(id="ready"), args=arguments):
            found.reads.update(str(a.value) for a in arguments if isinstance(a, ast.Constant))


def _roots(node: ast.expr) -> Iterator[str]:
    """The `a` and `b` of `a.T[0], b`: variables that the value may be, or be a part of."""
    if isinstance(node, ast.Name):
        yield node.id
    elif isinstance(node, _VIEWS):
        yield from _roots(node.value)
    elif isinstance(node, ast.Tuple | ast.List):
        for item in node.elts:
            yield from _roots(item)


def _inner(code: CodeType) -> Iterator[CodeType]:
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield constant
            yield from _inner(constant)


def _global_names(code: CodeType) -> set[str]:
    return set(code.co_names).difference(code.co_varnames, code.co_cellvars, code.co_freevars)
