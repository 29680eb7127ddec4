"""What one handed-in file holds, as far as can be told without running it."""

import json
from dataclasses import dataclass, field
from functools import cache

from lecture_lib.cells import notebooks
from lecture_lib.cells.notebooks import Work, defines
from lecture_lib.checks import catalogue
from lecture_lib.checks.authoring import Assignment
from lecture_lib.grading import files
from lecture_lib.grading.downloads import File, UnreadableError
from lecture_lib.handouts import solutions, written

MAX_SHOWN = 50_000


@dataclass(slots=True)
class Contents:
    """`work` is a fingerprint of the code and the written answers, but not of outputs.

    `worked` holds the questions that have more than their starter, and `answers` their text.
    A file that is not `gradable` has a `problem`; a `damaged` one was meant to be a notebook.
    """

    work: str
    gradable: bool = False
    typed_id: str = ""
    problem: str = ""
    damaged: bool = False
    is_solutions: bool = False
    worked: list[str] = field(default_factory=list)
    answers: dict[str, str] = field(default_factory=dict)


def work_in(file: File) -> Work:
    """The work in a notebook, whatever its extension, or in a Python script."""
    data = file.read()
    text = data.decode(json.detect_encoding(data), errors="replace").lstrip("\ufeff \t\r\n")
    if not text:
        raise UnreadableError("it is empty")
    try:
        is_script = file.suffix == ".py" and not text.startswith("{")
        return notebooks.script(text) if is_script else notebooks.read(text)
    except notebooks.NotANotebookError as error:
        raise UnreadableError(str(error)) from None


def read(file: File, assignment: Assignment) -> Contents:
    data = b""
    try:
        data = file.read()
        work = work_in(file)
    except UnreadableError as error:
        damaged = file.suffix in (".ipynb", ".zip")
        return Contents(files.digest(data), problem=str(error), damaged=damaged)
    starters = {id_: question.starter.strip() for id_, question in assignment.questions.items()}
    essays = {id_: text for id_, text in written.answers(assignment, work).items() if text}
    code = {id_: _cells_of(id_, work, starters[id_]) for id_ in sorted(work.written(starters))}
    count = len(work.answered(starters))
    found = Contents(
        files.digest(*work.cells, *essays.values()),
        gradable=bool(count or essays),
        typed_id=work.student_id,
        problem=work.damage,
        damaged=bool(work.damage),
        is_solutions=work.student_id == "solutions" or _seal(assignment) in data,
        worked=[*code, *essays],
        answers={id_: _shown(text) for id_, text in (code | essays).items()},
    )
    if not work.damage and (2 * count < len(starters) or not found.gradable):
        counts = {n: len(work.answered(catalogue.load(n).questions)) for n in catalogue.names()}
        if counts[best := max(counts, key=lambda name: counts[name])] > count:
            return Contents(
                found.work, typed_id=found.typed_id, problem=f"it is the assignment {best}"
            )
        if not found.gradable and not found.problem:
            found.problem = "it answers none of this assignment's questions"
    return found


def _cells_of(id_: str, work: Work, starter: str) -> str:
    own = [cell.strip() for cell in work.cells if defines(cell, id_)]
    return "\n\n".join(cell for cell in own if cell != starter)


def _shown(text: str) -> str:
    more = "\n\n(It goes on in the file that was handed in.)" * (len(text) > MAX_SHOWN)
    return text[:MAX_SHOWN] + more


@cache
def _seal(assignment: Assignment) -> bytes:
    """What the solutions notebook carries in its metadata, whatever id is typed into it."""
    return solutions(assignment)["metadata"]["lecture"]["fingerprint"].encode()
