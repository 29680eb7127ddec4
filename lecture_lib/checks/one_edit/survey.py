"""What sort of value each expression of a function has, on one input."""

import ast
import sys
from types import FrameType
from typing import Any, NamedTuple

import numpy as np

from lecture_lib.checks.compare import as_array
from lecture_lib.checks.one_edit.nodes import at

NOTE = "__note__"  # The name by which a copy of the function calls `Survey.note`.


class Kind(NamedTuple):
    """A single number has no axes. True and False are whole numbers."""

    axes: int
    is_whole: bool


class Survey:
    """The `kinds` of the expressions that gave numbers, and those of the `variables` at the end."""

    def __init__(self, function: ast.FunctionDef) -> None:
        self.kinds: dict[ast.AST, Kind] = {}
        self.lists: set[ast.AST] = set()  # Those of the expressions that gave no array.
        self.variables: dict[str, Kind] = {}
        self.indices = _indices(function)
        self.is_misshapen = False  # Whether the run raised an error, or gave the wrong shape.
        self._noted: list[ast.expr] = []
        self._frame: FrameType | None = None

    def noting(self, node: ast.expr) -> ast.expr:
        """An expression with the same value, which it shows to `note`."""
        self._noted.append(node)
        number = at(node, ast.Constant(len(self._noted) - 1))
        return at(node, ast.Call(at(node, ast.Name(NOTE, ast.Load())), [number, node], []))

    def note(self, number: int, value: Any) -> Any:
        """Record the value of a noted expression, and hand it back."""
        self._frame = self._frame or sys._getframe(1)
        if kind := _kind(value):
            self.kinds[self._noted[number]] = kind
            if isinstance(value, list | tuple):
                self.lists.add(self._noted[number])
        return value

    def finish(self, *, is_misshapen: bool) -> None:
        """Call this when the run has ended."""
        self.is_misshapen = is_misshapen
        # Only the frame has the variables that nothing reads.
        values = self._frame.f_locals.items() if self._frame else ()
        found = {name: kind for name, value in values if (kind := _kind(value))}
        found |= {node.id: kind for node, kind in self.kinds.items() if isinstance(node, ast.Name)}
        self.variables = dict(sorted(found.items()))


def _kind(value: Any) -> Kind | None:
    if not isinstance(value, int | float | list | tuple | np.ndarray | np.generic):
        return None
    array = as_array(value)
    return None if array is None else Kind(array.ndim, np.asarray(value).dtype.kind != "f")


def _indices(function: ast.FunctionDef) -> list[str]:
    """What the function indexes with or loops over, and the two parts of a vector such as θ."""
    found: list[ast.expr] = []
    for node in ast.walk(function):
        if isinstance(node, ast.Subscript | ast.For | ast.comprehension):
            index = node.slice if isinstance(node, ast.Subscript) else node.target
            found += index.elts if isinstance(index, ast.Tuple) else [index]
    texts = dict.fromkeys([*map(ast.unparse, found), "0", "1:"])
    return [text for text in texts if text not in (":", "None", "_") and text[0] != "*"]
