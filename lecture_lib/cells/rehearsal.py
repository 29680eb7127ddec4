"""A notebook run for its answers alone: `check` only remembers, and demonstrations are left out."""

import ast
from collections.abc import Callable, Collection, Iterable, Iterator
from typing import Any

from lecture_lib.cells import running, versions
from lecture_lib.cells.flow import Flow, Use
from lecture_lib.cells.running import Outcome
from lecture_lib.cells.statements import Step
from lecture_lib.cells.versions import Namespace


class Rehearsal:
    """Runs some of a notebook's steps, and leaves its answers for `versions.of` to find."""

    def __init__(self, flow: Flow, namespace: Namespace, ids: Collection[str]) -> None:
        self.flow, self.namespace, self.ids = flow, running.prepare(namespace), ids
        self._checked: set[str] = set()
        self._step: Step | None = None
        self._wanted: Collection[Step] = ()

    def checks(self, id: str) -> list[Step]:
        """The steps that seem to check this answer."""
        calling = (step for step in self.flow.steps if "check" in step.names.reads)
        return [step for step in calling if f'"{id}"' in step.text.replace("'", '"')]

    def uses(self, id: str) -> list[Use]:
        """What the answer is made of, at the end and wherever it is checked."""
        return [(id, self.flow.end), *self.flow.uses(self.checks(id))]

    def stand_ins(self, result: Callable[[str], Any], summary: Any) -> dict[str, Any]:
        """`check`, `ready` and `summary` for the notebook. The first gives `result(id)`."""

        def check(id: str, answer: Any, *, seed: int = 0) -> Any:
            if id in self.ids:
                versions.remember(self.namespace, id, answer)
                self._checked.add(id)
            return result(id)

        # An `if ready(...):` block is slow and carries no points. It runs only if it is of use.
        def ready(*arguments: Any) -> bool:
            return self._step in self._wanted

        return {"check": check, "ready": ready, "summary": lambda *arguments: summary}

    def run(self, steps: Iterable[Step], uses: Iterable[Use]) -> Iterator[Step | Outcome]:
        """As `running.run_all`, for the sake of the values in `uses`."""
        self._wanted = {*self.flow.makers(uses), *(s for id in self.ids for s in self.checks(id))}
        defined: set[str] = set()
        for event in running.run_all(steps, self.namespace):
            if isinstance(event, Step):
                if self._step and self._step.cell != event.cell:
                    # If its `check` cell is gone, a function counts as its own cell left it.
                    for id in defined - self._checked:
                        versions.remember(self.namespace, id, self.namespace.get(id))
                    defined = set()
                self._step = event
                if isinstance(event.node, ast.FunctionDef) and event.node.name in self.ids:
                    defined |= set() if self.checks(event.node.name) else {event.node.name}
            yield event
