"""Make the parts of a problem. They are the questions of an assignment, for the same judge."""

import math
import re
from collections.abc import Mapping, Sequence
from itertools import combinations
from numbers import Integral
from string import ascii_lowercase
from typing import Any

from lecture_lib import sections
from lecture_lib.checks.model import ChoiceQuestion, FormulaQuestion, Mistake, NumberQuestion
from lecture_lib.checks.short_answers import formula_points, formulas
from lecture_lib.checks.short_answers.formula_tokens import symbol_tex

USUAL_PRECISION = "exactly, or to 3 significant digits"
_SEE = re.compile(r"\s*See \[\[([^\]]+)\]\]\.$")


class Redraw(Exception):
    """These numbers make a poor problem, so others are drawn."""


def fields(text: str, section: str) -> dict[str, Any]:
    """What every question states. A part has no cell and no hints of its own."""
    blank = {"title": "", "hints": (), "starter": "", "solution": ""}
    return {"id": "part", "points": 1, "section": section, "text": text.strip(), **blank}


def mistake(key: str, message: str, section: str) -> Mistake:
    """A message that ends with "See [[name]]." points there, and any other to `section`."""
    see = _SEE.search(message)
    return Mistake(key, _SEE.sub("", message), sections.find(see[1] if see else section).number)


def number(
    prompt: str,
    section: str,
    answer: float,
    wrong: Sequence[tuple[float, Mistake]],
    decimals: int | None,
    within: float | None,
) -> NumberQuestion:
    """A number, whose note states the precision that is asked for."""
    tolerance, margin, note = 1e-9, 1e-12 * min(1, abs(answer) or 1), ""
    if within is not None:
        margin, note = within * (1 + 1e-9), f"to within {within:g}"
    elif decimals is not None:
        margin, note = 0.51 * 10.0**-decimals, f"to {decimals} decimal place{'s' * (decimals != 1)}"
    elif not isinstance(answer, Integral):
        tolerance, note = 0.005, USUAL_PRECISION
        if 0 < abs(answer) < 1e-12 * min((abs(value) for value, _ in wrong if value), default=0):
            raise ValueError(
                f"The answer {answer:g} may be a 0 with a rounding error. If so, round it. "
                "If not, give its precision with `within`."
            )
    values = [float(answer), *(float(value) for value, _ in wrong)]
    if not all(map(math.isfinite, values)):
        raise ValueError(f"The answers {values} are not all finite. Use `require` to avoid this.")
    part = NumberQuestion(
        **fields(prompt, section),
        note=note,
        answer=values[0],
        tolerance=tolerance,
        margin=margin,
        wrong=[(float(value), why) for value, why in wrong],
    )
    for a, b in combinations(values, 2):
        if abs(a - b) <= part.leeway(a) + part.leeway(b):
            raise Redraw(f"the answers {a:g} and {b:g} cannot be told apart")
    return part


def choice(
    prompt: str, section: str, options: Sequence[tuple[str, Mistake | None]]
) -> ChoiceQuestion:
    """A choice among options, in the order given. The right one has no mistake."""
    if len({text for text, _ in options}) < len(options):
        raise Redraw("two options are the same")
    lettered = dict(zip(ascii_lowercase, options, strict=False))
    (answer,) = (letter for letter, (_, why) in lettered.items() if why is None)
    return ChoiceQuestion(
        **fields(prompt, section),
        options={letter: text for letter, (text, _) in lettered.items()},
        answer=answer,
        wrong={letter: why for letter, (_, why) in lettered.items() if why},
    )


def formula(
    prompt: str,
    section: str,
    answer: str,
    wrong: Sequence[tuple[str, Mistake]],
    symbols: Mapping[str, tuple[float, float]],
) -> FormulaQuestion:
    """A formula, whose note lists the symbols that it may use."""
    *others, last = (f"${symbol_tex(name)}$" for name in symbols)
    listed = f"{', '.join(others)} and {last}" if others else last
    part = FormulaQuestion(
        **fields(prompt, section),
        note=f"a formula in {listed}",
        answer=answer,
        wrong=wrong,
        symbols=symbols,
    )
    read = {text: formulas.parse(text, symbols) for text in [answer, *dict(wrong)]}
    for a, b in combinations([answer, *(text for text, _ in wrong)], 2):
        if formula_points.agree(part, read[a], read[b]):
            raise Redraw(f"the formulas {a} and {b} are equal")
    return part
