"""Judge what a reader typed or chose, in a notebook or in the browser."""

from typing import Any, NamedTuple

import numpy as np

from lecture_lib.checks.model import ChoiceQuestion, FormulaQuestion, Mistake, NumberQuestion
from lecture_lib.checks.short_answers import formulas
from lecture_lib.checks.short_answers.formula_tokens import within_length
from lecture_lib.checks.short_answers.judging import judge_short
from lecture_lib.checks.short_answers.typed_numbers import python
from lecture_lib.problems.model import Part
from lecture_lib.problems.parts import fields


class Verdict(NamedTuple):
    """`passed` is None if the answer could not be read. `reading` is TeX for how it was read."""

    passed: bool | None
    message: str = ""
    section: str = ""
    reading: str = ""


def verdict(part: Part, typed: str) -> Verdict:
    """The verdict on one part. A choice is given by its letter."""
    if not typed.strip():
        blank = "Choose an option." if isinstance(part, ChoiceQuestion) else "Type an answer."
        return Verdict(None, blank)
    try:
        value, reading = _read(part, typed)
    except ValueError as error:
        return Verdict(None, str(error))
    if not (mistakes := judge_short(part, value)):
        return Verdict(True, reading=reading)
    return Verdict(False, mistakes[0].message, mistakes[0].section or part.section, reading)


def to_plain(part: NumberQuestion | FormulaQuestion) -> dict[str, Any]:
    """What judging needs of a part, as JSON can hold it. `from_plain` makes the part again."""
    wrong = [(value, why.key, why.message, why.section) for value, why in part.wrong]
    plain = {"section": part.section, "text": part.text, "answer": part.answer, "wrong": wrong}
    if isinstance(part, NumberQuestion):
        return plain | {"tolerance": part.tolerance, "margin": part.margin}
    # JSON has no infinity.
    return plain | {"symbols": {name: [*map(str, ends)] for name, ends in part.symbols.items()}}


def from_plain(plain: dict[str, Any]) -> Part:
    """The part that `to_plain` described."""
    wrong = [(value, Mistake(*why)) for value, *why in plain["wrong"]]
    whole: dict[str, Any] = fields(plain["text"], plain["section"]) | plain | {"wrong": wrong}
    if "symbols" not in plain:
        return NumberQuestion(**whole)
    whole["symbols"] = {name: tuple(map(float, ends)) for name, ends in plain["symbols"].items()}
    return FormulaQuestion(**whole)


def _read(part: Part, typed: str) -> tuple[Any, str]:
    if isinstance(part, ChoiceQuestion):
        return typed, ""
    if isinstance(part, FormulaQuestion):
        return typed, formulas.parse(typed, part.symbols).bare
    calculation, _, _unit = python(within_length(typed), part.text).partition("#")
    with np.errstate(all="ignore"):
        return float(formulas.parse(calculation).at({})), ""
