"""Judge what a reader typed or chose, in a notebook or in the browser."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from lecture_lib.checks import formulas
from lecture_lib.checks.model import ChoiceQuestion, FormulaQuestion, Mistake
from lecture_lib.checks.short_answers import judge_short
from lecture_lib.problems.model import Part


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
    mistakes: list[Mistake] = judge_short(part, value)
    if not mistakes:
        return Verdict(True, reading=reading)
    return Verdict(False, mistakes[0].message, mistakes[0].section or part.section, reading)


def outcome(verdicts: Sequence[Verdict]) -> bool | None:
    """Whether a whole problem passed. While any part is unread, the attempt does not count."""
    passed = [verdict.passed for verdict in verdicts]
    return None if None in passed else all(passed)


def _read(part: Part, typed: str) -> tuple[Any, str]:
    if isinstance(part, ChoiceQuestion):
        return typed, ""
    if isinstance(part, FormulaQuestion):
        return typed, formulas.parse(typed, list(part.symbols)).bare
    with np.errstate(all="ignore"):
        return float(formulas.parse(typed).at({})), ""
