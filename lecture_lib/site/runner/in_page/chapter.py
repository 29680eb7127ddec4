"""A chapter with the reader's edits in it. Run replays only what its cell depends on."""

import ast
import sys
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

import numpy as np

from lecture_lib import packing
from lecture_lib.cells import running, statements
from lecture_lib.cells.flow import Flow
from lecture_lib.cells.statements import Step
from lecture_lib.cells.variables import ANY
from lecture_lib.site.runner.in_page.answers import MAX_ANSWER, within_limit
from lecture_lib.site.runner.in_page.running import CHECK, GIVEN, Cells, Run

_SHOWS = {"print", "display", "table", "source", "show"}
_LOOKS = {*dir(np.ndarray), *dir(str), "transform", "predict", "items", "keys", "values", "get"}
_DRAWERS = {"figures", "case_studies", "explorers"}
_SETTINGS = {"set_printoptions", "seterr", "seed", "simplefilter", "filterwarnings"}
_STREAMS = {"default_rng", "RandomState", "iter"}  # Whatever is given one of these uses it up.


class Chapter:
    """The `book`'s cells, each as its id and source, and the reader's `edits` by id.

    `Flow.needed` suspects every statement that mentions an array of changing it, and so replays
    most of a chapter. Here only the reader's statements are suspected so. The book's are read for
    the ways in which plain code changes a value.
    """

    def __init__(self, book: Sequence[tuple[str, str]], edits: Mapping[str, str]) -> None:
        self.book, self.edits = dict(book), edits
        self.texts = {id: edits.get(id, source) for id, source in book}
        steps = statements.steps(c for c in self.texts.items() if len(c[1]) <= MAX_ANSWER)
        self.flow = Flow(list(_with_changes(steps)))

    def own(self, cell: str) -> list[Step]:
        """A cell's steps, less the book's imports for later figures, which it does not use."""
        steps = [step for step in self.flow.steps if step.cell == cell]
        used = {name for step in steps for name in step.names.reads | step.names.later}
        given = self.book[cell]
        return [s for s in steps if not lacking(s) or s.names.binds & used or s.text not in given]

    def before(self, cell: str) -> list[Step]:
        """The steps of other cells that give this one its state."""
        own = self.own(cell)
        edited = [step for step in self.flow.steps if step.cell in self.edits.keys() - {cell}]
        if edited:
            edited = [*{*edited} & {*self.flow.needed(self.flow.uses(own))}]
        wanted = {*edited, *self.flow.makers(self.flow.uses([*own, *edited]))}
        earlier = self.flow.steps[: self.flow.steps.index(own[0])] if own else []
        return [step for step in earlier if step in wanted]

    def run(self, cell: str, run: Run) -> None:
        """Run a cell as Run All would."""
        within_limit(self.texts[cell])
        cells = Cells(cell, self._name, self._seconds)
        run.others(self.before(cell), lambda left: running.run_all(left, run.namespace), cells)
        run.own(self.own(cell), self._seconds(cell))

    def _name(self, cell: str) -> str:
        start = self.texts[cell].strip().partition("\n")[0][:60]
        return f"an earlier cell ({start} …)"

    def _seconds(self, cell: str) -> int:
        return CHECK if cell in self.edits else GIVEN


def lacking(step: Step) -> list[str]:
    """The modules that a step imports and the browser does not have.

    >>> (step,) = statements.steps([("", "from lecture_lib import csvdata, linear, check")])
    >>> lacking(step)
    ['lecture_lib.csvdata']
    """
    modules = []
    for node in ast.walk(step.node) if step.node and "import" in step.text else ():
        if isinstance(node, ast.Import):
            modules += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            modules += [f"{node.module}.{alias.name}" for alias in node.names]
    return [module for module in modules if not _is_here(*module.split("."))]


def _is_here(package: str, part: str = "", *rest: str) -> bool:
    if package != "lecture_lib":
        return package == "numpy" or package in sys.stdlib_module_names
    is_file = (packing.LIBRARY / f"{part}.py").is_file()
    return is_file or part in ("", *packing.BROWSER, *sys.modules[package].__all__)


def _with_changes(steps: list[Step]) -> Iterator[Step]:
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
