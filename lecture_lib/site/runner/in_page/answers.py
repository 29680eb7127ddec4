"""Between what a reader types in the page and the answer cell of the notebook."""

import ast
import json
from collections.abc import Mapping
from copy import copy
from typing import Any

from lecture_lib.cells.notebooks import QUOTES, defines
from lecture_lib.checks.authoring import Assignment, Code
from lecture_lib.checks.model import ChoiceQuestion, FunctionQuestion, Question
from lecture_lib.checks.short_answers.typed_numbers import python
from lecture_lib.handouts import fill

MAX_ANSWER = 100_000


class Refused(ValueError):
    """A request that cannot be met; the text is for the reader."""


def within_limit(code: str) -> str:
    """The code, unless it is too long."""
    if len(code) > MAX_ANSWER:
        raise Refused(f"This is longer than the limit of {MAX_ANSWER:,} characters.")
    return code


def blank(question: Question) -> str:
    """What the question's box holds at first."""
    return question.starter if isinstance(question, FunctionQuestion) else ""


def to_cell(question: Question, typed: str) -> str:
    """The cell for a typed answer. A bare number, calculation or letter is given its name."""
    if isinstance(question, FunctionQuestion):
        return typed
    if not (value := typed.strip()):
        return question.starter
    if defines(value, question.id):
        return value
    if isinstance(question, ChoiceQuestion):
        return f"{question.id} = {json.dumps(value.strip(QUOTES))}"
    return f"{question.id} = {python(value, question.text)}"


def to_typed(question: Question, cell: str) -> str:
    """What to type to get this cell: the reverse of `to_cell`."""
    if isinstance(question, FunctionQuestion):
        return cell
    value = cell.removeprefix(f"{question.id} = ").strip()
    if "\n" in value or value == cell.strip():
        return cell
    value = value.removesuffix(question.starter.partition("...")[2])
    if isinstance(question, ChoiceQuestion):
        try:
            letter = ast.literal_eval(value)
        except (SyntaxError, ValueError, TypeError, RecursionError):
            return cell
        return letter if isinstance(letter, str) else cell
    return value if to_cell(question, value) == f"{question.id} = {value}" else cell


def filled(assignment: Assignment, typed: Mapping[str, str]) -> dict[str, Any]:
    """The handout with the typed answers in it. A given cell's edit is under its id, "part-K"."""
    questions, edited = assignment.questions, copy(assignment)
    edited.parts = [
        Code(typed[f"part-{k}"]) if f"part-{k}" in typed else part
        for k, part in enumerate(assignment.parts)
    ]
    cells = {id: to_cell(questions[id], text) for id, text in typed.items() if id in questions}
    return fill(edited, cells)
