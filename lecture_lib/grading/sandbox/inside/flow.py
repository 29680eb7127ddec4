"""Following a value through a notebook, from the statement that made it."""

import ast
from collections.abc import Iterable
from types import CodeType

from lecture_lib.cells import variables


class Flow:
    """Which names may depend on certain statements. `origins` holds each one's statement.

    >>> flow = Flow()
    >>> for k, part in enumerate(ast.parse("a = input(); b = a * 2; a = 1").body):
    ...     _ = flow.follow(part, compile(ast.unparse(part), "", "exec"), None if k else "first")
    >>> flow.origin(["a"]), flow.origin(["b"])
    (None, 'first')
    """

    def __init__(self) -> None:
        self.origins: dict[str, str] = {}
        self._later: dict[str, set[str]] = {}  # What a function looks up when it is called.
        self._effects: dict[str, set[str]] = {}  # What a call of it may change.

    def origin(self, names: Iterable[str]) -> str | None:
        """Where one of `names`, or something that they look up, comes from."""
        return min(
            (self.origins[n] for n in self._reach(names) & self.origins.keys()), default=None
        )

    def follow(self, statement: ast.stmt, code: CodeType, origin: str | None = None) -> str | None:
        """Take the next statement, with a label if it is an origin; return what it depends on."""
        nodes = list(variables.running(statement))
        reached, bound = self._reach(variables.read(nodes)), set(variables.bound(nodes))
        if origin := origin or self.origin(reached):
            effects = (effect for name in reached for effect in self._effects.get(name, ()))
            self.origins |= dict.fromkeys([*bound, *variables.altered(nodes), *effects], origin)
        elif not isinstance(statement, ast.If | ast.Try):
            self.origins = {name: at for name, at in self.origins.items() if name not in bound}
        inside = {name for inner in variables.inner(code) for name in inner.co_names}
        later = inside.union(*(self._later.get(name, ()) for name in reached))
        self._later |= dict.fromkeys(bound, later)
        if isinstance(statement, ast.FunctionDef):
            body = list(ast.walk(statement))
            declared = {name for n in body if isinstance(n, ast.Global) for name in n.names}
            self._effects[statement.name] = declared | inside.intersection(variables.altered(body))
        return origin

    def _reach(self, names: Iterable[str]) -> set[str]:
        found, new = set[str](), set(names)
        while new:
            found |= new
            new = {other for name in new for other in self._later.get(name, ())} - found
        return found
