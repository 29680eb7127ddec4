"""Notebooks as plain dictionaries, in Markdown that any notebook program can show."""

import hashlib
import json
import textwrap
from collections.abc import Iterator, Mapping
from itertools import count
from pathlib import Path
from typing import Any

from lecture_lib.checks.authoring import Assignment, Code
from lecture_lib.checks.model import Question, Written
from lecture_lib.handouts import written
from lecture_lib.handouts.wording import (
    CLOSING,
    IMPORT_GUARD,
    opening,
    statement,
    written_statement,
)

Json = dict[str, Any]

FORMAT = 1
CHECKER = "from lecture_lib import check\nfrom lecture_lib.checks import ready, summary"
_INSTRUCTIONS = """\
**How to work.** Run the cells from top to bottom. Write each answer in the cell that is provided,
and keep its name. Then run the `check` cell below it, as often as you like. It names your mistake
and the section to reread. You may add cells and helper functions."""


def setup_cell(checker: str = CHECKER) -> str:
    """The first code cell. `checker` is the code that defines check, ready and summary."""
    return f"{IMPORT_GUARD}\n\nimport numpy as np\n\n{checker}"


def handout(assignment: Assignment, *, setup: str = "") -> Json:
    """The student's notebook. `setup` replaces the usual first code cell."""
    return _sealed(fill(assignment, {}, setup=setup))


def solutions(assignment: Assignment) -> Json:
    """The handout with every reference solution filled in."""
    answers = {id: question.solution for id, question in assignment.questions.items()}
    return _sealed(fill(assignment, answers, student_id="solutions"))


def fill(
    assignment: Assignment,
    answers: Mapping[str, str],
    student_id: str = "",
    *,
    setup: str = "",
) -> Json:
    """The handout, with `answers[id]` as the source of that question's answer cell.

    Each cell's `metadata["lecture"]` has its `role` (text, setup, id, given, answer, check,
    written or summary) and, where it belongs to one, its `question`.
    """
    if unknown := sorted(answers.keys() - {*assignment.questions, *assignment.written_questions}):
        raise ValueError(f"{assignment.name} has no question called {', '.join(unknown)}.")
    quoted = json.dumps(student_id, ensure_ascii=False)
    cells = [
        cell("opening", "text", f"{opening(assignment)}\n\n{_INSTRUCTIONS}"),
        cell("setup", "setup", setup or setup_cell()),
        cell("student-id", "id", f"student_id = {quoted}  # Type your student id in the quotes."),
    ]
    for position, part in enumerate(assignment.parts):
        if isinstance(part, str):
            cells.append(cell(f"part-{position}", "text", part))
        elif isinstance(part, Code):
            cells.append(cell(f"part-{position}", "given", _guarded(part)))
        elif isinstance(part, Written):
            answer = written.answer_cell(part, answers.get(part.id, ""))
            cells.append(
                cell(f"part-{position}", "text", written_statement(part), question=part.id)
            )
            cells.append(cell(f"written-{position}", "written", answer, question=part.id))
        else:
            cells += _question(assignment, part, answers.get(part.id, part.starter))
    cells.append(cell("closing", "text", CLOSING))
    cells.append(cell("summary", "summary", f'summary("{assignment.name}", globals())'))
    return notebook(cells, lecture={"assignment": assignment.name, "format": FORMAT})


def dumps(notebook: Json) -> str:
    """The text of an .ipynb file, laid out as Jupyter saves it."""
    cells = [item | {"source": item["source"].splitlines(True)} for item in notebook["cells"]]
    text = json.dumps(notebook | {"cells": cells}, indent=1, sort_keys=True, ensure_ascii=False)
    return f"{text}\n"


def write(notebook: Json, path: Path) -> str:
    """Write the file, and say what was done. A notebook that was edited is first moved aside."""
    report = f"Wrote {path}"
    if path.exists() and _was_edited(path):
        spares = (path.with_name(f"{path.stem}-edited-{k}.ipynb") for k in count(1))
        spare = path.rename(next(spare for spare in spares if not spare.exists()))
        report += f"; the edited notebook that was there is now {spare.name}"
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(dumps(notebook), encoding="utf-8", newline="\n")
    return report


def notebook(cells: list[Json], **metadata: Json) -> Json:
    """A Python notebook of these cells."""
    metadata["kernelspec"] = {"display_name": "Python 3", "language": "python", "name": "python3"}
    metadata["language_info"] = {"name": "python"}
    return {"cells": cells, "metadata": metadata, "nbformat": 4, "nbformat_minor": 5}


def cell(id: str, role: str, source: str, **about: str) -> Json:
    """A Markdown cell if its role is "text" or "written", and otherwise a code cell."""
    common = {"id": id, "metadata": {"lecture": {"role": role, **about}}, "source": source}
    if role in ("text", "written"):
        return common | {"cell_type": "markdown"}
    return common | {"cell_type": "code", "execution_count": None, "outputs": []}


def _fingerprint(cells: list[Json]) -> str:
    """Changes when the text of a cell does, but not when the notebook is merely run and saved.

    Handouts that are in use carry it, so it must stay as it is.
    """
    text = json.dumps(["".join(item["source"]) for item in cells])
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def _sealed(notebook: Json) -> Json:
    notebook["metadata"]["lecture"]["fingerprint"] = _fingerprint(notebook["cells"])
    return notebook


def _was_edited(path: Path) -> bool:
    try:
        old = json.loads(path.read_bytes())
        return old["metadata"]["lecture"]["fingerprint"] != _fingerprint(old["cells"])
    except (ValueError, KeyError, TypeError):
        return True


def _question(assignment: Assignment, question: Question, answer: str) -> Iterator[Json]:
    id, number = question.id, list(assignment.questions).index(question.id) + 1
    hints = [
        f"<details><summary>Hint {k}</summary>\n\n{hint}\n\n</details>"
        for k, hint in enumerate(question.hints, start=1)
    ]
    text = "\n\n".join([statement(assignment, question), *hints])
    yield cell(f"question-{number}", "text", text, question=id)
    yield cell(f"answer-{number}", "answer", answer, question=id)
    yield cell(f"check-{number}", "check", f'check("{id}", {id})', question=id)


def _guarded(code: Code) -> str:
    if not code.needs:
        return code.source
    ids = ", ".join(f'"{id}"' for id in code.needs)
    return f"if ready(globals(), {ids}):\n{textwrap.indent(code.source, '    ')}"
