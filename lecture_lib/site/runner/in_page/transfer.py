"""Finding the reader's answers in a notebook."""

import re
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from lecture_lib.cells import notebooks, statements
from lecture_lib.cells.flow import Flow, is_sure
from lecture_lib.cells.statements import Step
from lecture_lib.checks.authoring import Assignment
from lecture_lib.checks.model import Question
from lecture_lib.handouts import handout, written
from lecture_lib.handouts.wording import IMPORT_GUARD
from lecture_lib.site.runner.in_page.answers import Refused, to_typed

Json = dict[str, Any]

_GUARD = IMPORT_GUARD.partition(":  #")[0]  # The rest differs from one site to another.
_CHECK = re.compile(r"""^check\(["'](\w+)["'], *(.+?)(?:, *seed *= *\d+)?\)[ \t]*$""", re.M)


class Cell(NamedTuple):
    """A code cell. `label` is the question whose answer cell it is, if its metadata survived."""

    source: str
    label: str
    steps: list[Step]

    @property
    def defines(self) -> set[str]:
        return {name for step in self.steps if step.node for name in _changes(step)}


def restore(assignment: Assignment, text: str) -> Json:
    """The `answers` to type into the page, and the `student` id. No code of the notebook is run.

    An answer gets its whole cell, and what it needs from the cells that the student added.
    Questions that the notebook leaves untouched are left out.
    """
    questions, work = assignment.questions, _read(text)
    cells = list(_cells(questions, work))
    homes = {
        id: home
        for id, q in questions.items()
        if (home := _home(q, _until_checked(id, cells, id in work.passed)) or _home(q, cells))
    }
    if not homes and not any(questions.keys() & {cell.label, *cell.defines} for cell in cells):
        raise Refused(f"This notebook holds no question of “{assignment.title}”.")
    flow = Flow([step for cell in cells for step in cell.steps])
    parts = {id: _part(id, home, homes) for id, home in homes.items()}
    placed = {step for part in parts.values() for step in part.steps}
    ours = [("given", c["source"]) for c in handout(assignment)["cells"] if "outputs" in c]
    given = {step.text for step in statements.steps(ours)}
    answers = {id: text for id, text in written.answers(assignment, work).items() if text}
    for id, part in parts.items():
        end = flow.steps.index(part.steps[-1]) + 1 if part.steps else 0
        later = [(name, end) for step in part.steps for name in step.names.later]
        others = questions.keys() - {id}
        helpers = [
            step
            for step in flow.makers([*flow.uses(part.steps), *later])
            if step not in placed and step.text not in given and not step.text.startswith(_GUARD)
            if not (is_sure(step) and step.names.binds & others)
        ]
        placed.update(helpers)
        source = "\n\n".join([*dict.fromkeys(step.text for step in helpers), part.source])
        answers[id] = to_typed(questions[id], source)
    return {"answers": answers, "student": work.student_id}


def _read(text: str) -> notebooks.Work:
    try:
        work = notebooks.read(text)
    except notebooks.NotANotebookError as error:
        raise Refused(f"This file cannot be loaded: {error}.") from None
    if work.damage:
        raise Refused(f"This is not a notebook that can be loaded: {work.damage}.")
    return work


def _cells(questions: Mapping[str, Question], work: notebooks.Work) -> Iterator[Cell]:
    """The code cells. Without another answer, `check("slope", 2.5)` stands for `slope = 2.5`."""
    unnamed = questions.keys() - work.written({id: q.starter for id, q in questions.items()})

    def named(check: re.Match[str]) -> str:
        id, answer = check.groups()
        return f"{id} = {answer}" if id in unnamed and answer not in questions else check[0]

    for k, cell in enumerate(work.every):
        if cell.kind == "code":
            source, label = _CHECK.sub(named, cell.source), cell.question * (cell.role == "answer")
            yield Cell(source, label, statements.steps([(f"{k}", source)]))


def _changes(step: Step) -> set[str]:
    return step.names.binds | step.names.alters


def _until_checked(id: str, cells: list[Cell], has_passed: bool) -> list[Cell]:
    """The cells up to the answer's last `check`, unless a later one may be a better answer."""
    checks = [k for k, cell in enumerate(cells) if id in dict(_CHECK.findall(cell.source))]
    end = checks[-1] + 1 if checks else len(cells)
    later = (step for cell in cells[end:] for step in cell.steps)
    is_rewritten = any(is_sure(s) and id in s.names.binds - s.names.reads for s in later)
    return cells if is_rewritten and not has_passed else cells[:end]


def _home(question: Question, cells: list[Cell]) -> Cell | None:
    """The cell with the answer: the last that defines it, or else a broken attempt at it."""
    id = question.id
    written = [cell for cell in cells if cell.source.strip() not in ("", question.starter)]
    marked = [cell for cell in written if cell.label == id]
    # A copy inside another question's answer stays there, and is not the answer itself.
    defining = [c for c in written if id in c.defines and (c.label in ("", id) or not marked)]
    broken = [c for c in written if any(id in step.names.binds for step in c.steps)]
    found = defining or marked or broken
    return found[-1] if found else None


def _part(id: str, home: Cell, homes: dict[str, Cell]) -> Cell:
    """The cell itself; or, if it holds several answers, the statements of this one."""
    steps = [step for step in home.steps if id in _changes(step)]
    if home.label == id or not steps or list(homes.values()).count(home) == 1:
        return home
    return Cell("\n\n".join(step.text for step in steps), id, steps)
