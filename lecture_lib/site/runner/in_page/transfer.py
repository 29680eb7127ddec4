"""The reader's answers as a notebook, and back."""

import json
import re
from collections.abc import Mapping
from typing import Any, NamedTuple

from lecture_lib.checks.authoring import Assignment
from lecture_lib.checks.model import Question
from lecture_lib.handouts import dumps, handout
from lecture_lib.site.runner.in_page.answers import MAX_ANSWER, QUOTES, Refused, filled, to_typed
from lecture_lib.site.runner.in_page.steps import Step, needed, parse

Json = dict[str, Any]

MAX_CODE = 20 * MAX_ANSWER
_TYPED_ID = re.compile(r"""student_id[\w :]*= *(?:(["'])(?!\1)(.+?)\1|(\d+))""")


class Cell(NamedTuple):
    """A code cell. `label` is the question whose answer cell it is, if its metadata survived."""

    source: str
    label: str
    steps: tuple[Step, ...]

    @property
    def defines(self) -> set[str]:
        return {name for step in self.steps for name in step.changes}


def export(assignment: Assignment, typed: Mapping[str, str], student: str) -> str:
    """The text of the filled-in handout."""
    student = student.strip()
    if len(student) > 100 or not student.isprintable() or set(student) & {*QUOTES, "\\"}:
        raise Refused("A student id has at most 100 characters, and no quotes or backslashes.")
    return dumps(filled(assignment, typed, student))


def restore(assignment: Assignment, text: str) -> Json:
    """The `answers` to type into the page, and the `student` id. No code of the notebook is run.

    An answer gets its whole cell, and what it needs from the cells that the student added.
    Questions that the notebook leaves untouched are left out.
    """
    questions, cells = assignment.questions, _code_cells(text)
    steps = [step for cell in cells for step in cell.steps]
    if not any(questions.keys() & {cell.label, *cell.defines} for cell in cells):
        raise Refused(f"This notebook holds no question of “{assignment.title}”.")
    homes = {id: home for id in questions if (home := _home(questions[id], cells))}
    parts = {id: _part(id, home, homes) for id, home in homes.items()}
    placed = {step for part in parts.values() for step in part.steps}
    ours = [cell["source"] for cell in handout(assignment)["cells"] if cell["cell_type"] == "code"]
    given = {step.text for source in ours for step in parse("given", source)}
    answers = {}
    for id, part in parts.items():
        end = steps.index(part.steps[-1]) + 1 if part.steps else 0
        before = [step for step in steps[:end] if step not in part.steps]
        others = questions.keys() - {id}
        helpers = [
            step
            for step in needed(before, part.steps, steps[end:])
            if step not in placed and step.text not in given and step.replaces.isdisjoint(others)
        ]
        placed.update(helpers)
        source = "\n\n".join([*dict.fromkeys(step.text for step in helpers), part.source])
        answers[id] = to_typed(questions[id], source)
    return {"answers": answers, "student": _student(steps)}


def _code_cells(text: str) -> list[Cell]:
    try:
        cells = [cell for cell in json.loads(text)["cells"] if cell["cell_type"] == "code"]
        sources = ["".join(cell["source"]).replace("\r\n", "\n") for cell in cells]
        roles = [cell.get("metadata", {}).get("lecture", {}) for cell in cells]
        labels = [str(role.get("question")) * (role.get("role") == "answer") for role in roles]
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
        raise Refused("This is not a notebook (.ipynb), or the file is damaged.") from None
    if sum(map(len, sources)) > MAX_CODE:
        raise Refused(f"This notebook holds more than {MAX_CODE:,} characters of code.")
    return [
        Cell(source, label, parse(f"cell {k}", source))
        for k, (source, label) in enumerate(zip(sources, labels, strict=True))
    ]


def _home(question: Question, cells: list[Cell]) -> Cell | None:
    """The cell with the answer: the last that defines it, or else a broken attempt at it."""
    id = question.id
    written = [cell for cell in cells if cell.source.strip() not in ("", question.starter)]
    marked = [cell for cell in written if cell.label == id]
    # A copy inside another question's answer stays there, and is not the answer itself.
    defining = [c for c in written if id in c.defines and (c.label in ("", id) or not marked)]
    broken = [c for c in written if re.search(rf"^(def +{id}\b|{id} *=)", c.source, re.MULTILINE)]
    found = defining or marked or broken
    return found[-1] if found else None


def _part(id: str, home: Cell, homes: dict[str, Cell]) -> Cell:
    """The cell itself; or, if it holds several answers, the statements of this one."""
    steps = tuple(step for step in home.steps if id in step.changes)
    if home.label == id or not steps or list(homes.values()).count(home) == 1:
        return home
    return Cell("\n\n".join(step.text for step in steps), id, steps)


def _student(steps: list[Step]) -> str:
    typed = (_TYPED_ID.match(step.text) for step in steps)
    ids = [match[2] or match[3] for match in typed if match]
    return ids[-1][:100] if ids else ""
