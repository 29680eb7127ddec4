"""A chapter with the reader's edits in it. Run replays only what its cell depends on."""

import ast
import sys
from collections.abc import Mapping, Sequence

from lecture_lib import packing
from lecture_lib.cells import running, statements
from lecture_lib.cells.flow import Flow
from lecture_lib.cells.statements import Step
from lecture_lib.site.runner.in_page.answers import MAX_ANSWER, within_limit
from lecture_lib.site.runner.in_page.plain_changes import with_changes
from lecture_lib.site.runner.in_page.press import CHECK, GIVEN, Cells, Run


class Chapter:
    """The `book`'s cells, each as its id and source, and the reader's `edits` by id.

    `Flow.needed` suspects every statement that mentions an array of changing it, and so replays
    most of a chapter. Here only the reader's statements are suspected so. For the book's,
    `plain_changes` is trusted.
    """

    def __init__(self, book: Sequence[tuple[str, str]], edits: Mapping[str, str]) -> None:
        self.book, self.edits = dict(book), edits
        self.texts = {id: edits.get(id, source) for id, source in book}
        steps = statements.steps(c for c in self.texts.items() if len(c[1]) <= MAX_ANSWER)
        self.flow = Flow(list(with_changes(steps)))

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
