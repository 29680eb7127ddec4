"""Work that was plainly done but has earned nothing. A person must look at it."""

import difflib
import re
from collections.abc import Callable, Iterator
from itertools import pairwise

from lecture_lib.cells.notebooks import Cell, Work, check_call, defines
from lecture_lib.checks.authoring import Assignment
from lecture_lib.checks.model import ChoiceQuestion, FunctionQuestion, Question
from lecture_lib.checks.result import Result
from lecture_lib.grading.sandbox.restarts import Execution

_MISSING = {"unanswered", "cell-failed"}
_BROKEN = {*_MISSING, "undefined-name", "no-numpy"}
_LACKING = re.compile(r"ModuleNotFoundError|FileNotFoundError")
_PASTED = re.compile(r"TabError|invalid (non-printable )?character")
_MAX_TRIED = 8


def reasons(
    assignment: Assignment,
    work: Work,
    run: Execution,
    result: Result,
    earns: Callable[[str], bool],
) -> Iterator[str]:
    """Why the answer that got `result` needs review. `earns` tries a variable in its place."""
    question, id_ = assignment.questions[result.question], result.question
    keys = {mistake.key for mistake in result.mistakes}
    if not keys:
        return
    if "withheld-data" in keys:
        yield f"{id_} uses a variable that was computed from the withheld data."
    elif id_ in run.doubts:
        yield f"{id_} depends on {run.doubts[id_]}."
    if lacking := _LACKING.search(result.message):
        line = next(line for line in result.message.splitlines() if lacking[0] in line)
        yield f"{id_} may need a package or file that is not here. {line}"
    if keys & _BROKEN and id_ in work.passed:
        yield f"{id_} does not run, but the notebook's saved output shows that it once passed."
    if keys & {"raise-kept", "return-outside"} and not result.points:
        yield f"{id_} is written, but its `return` is never reached."
    if keys & _MISSING:
        if _is_in_text(assignment, question, work.every):
            yield f"The answer to {id_} may be in a text cell, which does not run."
        if name := _other_name(assignment, question, run, earns):
            yield f"{id_} is not answered, but `{name}` may be meant for it."
        elif _is_in_its_cell(assignment, question, work.every, result):
            yield f"{id_} gets no value that can be marked, but its cell may hold an answer."


def _is_in_its_cell(
    assignment: Assignment, question: Question, cells: list[Cell], result: Result
) -> bool:
    """Whether a value or a function's body was typed there, as in `17.5` with no name before it."""
    if isinstance(question, FunctionQuestion):
        # An ordinary syntax error is the student's to mend. A pasted character cannot be seen.
        if result.mistake == "cell-failed":
            return bool(_PASTED.search(result.message))
        sign = r"^[ \t#]*return\b"
    else:
        sign = r"\b[a-zA-Z]\b" if isinstance(question, ChoiceQuestion) else r"\d"
    others = assignment.questions.keys() - {question.id}
    comment = question.starter.partition("#")[2]
    for cell, below in pairwise([*cells, Cell("code", "")]):
        is_above_check = not cell.role and check_call(question.id).match(below.source)
        is_own = is_above_check or (cell.role, cell.question) == ("answer", question.id)
        if cell.kind == "code" and is_own and not any(defines(cell.source, o) for o in others):
            typed = cell.source
            for ours in *question.starter.splitlines(), comment, question.id:
                typed = typed.replace(ours, "")
            if re.search(sign, typed, re.M):
                return True
    return False


def _is_in_text(assignment: Assignment, question: Question, cells: list[Cell]) -> bool:
    """Whether the student's own text defines the answer, or stands next to its cell."""
    ours = [assignment.introduction, *(p for p in assignment.parts if isinstance(p, str))]
    ours += [text for q in assignment.questions.values() for text in (q.text, *q.hints)]
    lines = {line.strip() for text in [*ours, question.starter] for line in text.splitlines()}
    start = re.compile(rf"[\s`]*(def +{question.id}\(|{question.id} *=)")
    for k, cell in enumerate(cells):
        if cell.kind != "text":
            continue
        if cell.role == "answer" and cell.question == question.id:
            return cell.source.strip() != question.starter
        # The hints end the question's own text, so what follows them is the student's.
        _, hints_end, after = cell.source.rpartition("</details>")
        if cell.question == question.id and hints_end and after.strip():
            return True
        added = [line for line in cell.source.splitlines() if line.strip() not in {"", *lines}]
        if added and any(map(start.match, cell.source.splitlines())):
            quoted = any(map(start.match, (line for text in ours for line in text.splitlines())))
            if not quoted or any(map(start.match, added)):
                return True
        # The handout's own text has its metadata, or starts with a heading, or is in `ours`.
        if added and not cell.role and not cell.source.lstrip().startswith(("#", "**Your answer")):
            beside = [near.source for near in cells[max(k - 2, 0) : k + 2] if near.kind == "code"]
            if any(
                defines(code, question.id) or check_call(question.id).match(code) for code in beside
            ):
                return True
    return False


def _other_name(
    assignment: Assignment, question: Question, run: Execution, earns: Callable[[str], bool]
) -> str | None:
    """A variable that is spelt almost like the answer, or a function that does its job."""
    given = "\n".join(getattr(part, "source", "") for part in assignment.parts)
    others = {name: count for name, count in run.others.items() if not defines(given, name)}
    count = len(question.parameters) if isinstance(question, FunctionQuestion) else None
    alike = {name.lower(): name for name in others if (others[name] is None) == (count is None)}
    if close := difflib.get_close_matches(question.id.lower(), alike, 1, 0.85):
        return alike[close[0]]
    fitting = [name for name in others if count is not None and others[name] == count]
    return next(filter(earns, fitting[:_MAX_TRIED]), None)
