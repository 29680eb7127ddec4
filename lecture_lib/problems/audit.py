"""Test a problem in many draws, against keys that were computed in another way."""

import inspect
import re
from collections.abc import Callable
from typing import Any

import numpy as np

from lecture_lib import sections
from lecture_lib.checks.model import ChoiceQuestion, NumberQuestion
from lecture_lib.checks.short_answers import formula_points, formulas
from lecture_lib.problems.model import Drawn, Part, Problem, wrong_answers
from lecture_lib.problems.verdicts import verdict

SEEDS = 200
VARIETY = 8
_BROKEN = re.compile(r"\b(?:nan|inf)\b|np\.(?:float|int)\d|array\(\[|[\a\b\f\r\t\v]")


def audit(problem: Problem, key: Callable[..., Any], seeds: int = SEEDS) -> None:
    """Raise an AssertionError at the first fault. docs/problems.md says what `key` gives."""
    seen = set()
    for seed in range(seeds):
        drawn = problem.draw(seed)
        if drawn.wording in seen:
            continue
        seen.add(drawn.wording)
        try:
            _audit_draw(drawn, key)
        except Exception as error:
            error.add_note(f"In problem {problem.id}, with seed {seed}: {dict(drawn.given)}")
            raise
    assert len(seen) >= VARIETY, f"{problem.id} has only {len(seen)} different draws."


def _audit_draw(drawn: Drawn, key: Callable[..., Any]) -> None:
    names = inspect.signature(key).parameters
    hidden = [n for n in names if n not in drawn.given and names[n].default is names[n].empty]
    assert not hidden, f"The key needs {hidden}, which the reader is not shown."
    expected = key(**{name: drawn.given[name] for name in names if name in drawn.given})
    texts = [drawn.text, drawn.solution]
    for part, value in zip(drawn.parts, expected if drawn.parts[1:] else [expected], strict=True):
        _compare(part, value)
        answers = _answers(part)
        assert len(answers) > 1, f"No wrong answer is known for “{part.text}”"
        for typed, message in answers:
            found = verdict(part, typed)
            assert (found.passed, found.message) == (not message, message), f"{typed}: {found}"
        texts += [part.text, *(message for _, message in answers)]
        texts += part.options.values() if isinstance(part, ChoiceQuestion) else ()
    for text in map(sections.cite, texts):
        plain = re.sub(r"`[^`]*`|\\\$", "", text)
        assert not _BROKEN.search(plain), f"A bad number, or TeX in a string without r: {text!r}"
        assert plain.count("$") % 2 == 0, f"A dollar sign is not closed: {text}"


def _answers(part: Part) -> list[tuple[str, str]]:
    """What a reader would type, with its message: none for the key, which comes first."""
    wrong = [(str(value), why.message) for value, why in wrong_answers(part)]
    return [(str(part.answer), ""), *wrong]


def _compare(part: Part, expected: Any) -> None:
    if isinstance(part, NumberQuestion):
        slack = min(1e-8, 1e4 * part.leeway(0))  # A diffusivity may be far below 1e-8.
        close = np.isclose(part.answer, float(expected), rtol=1e-5, atol=slack)
        assert close, f"The key is {part.answer}, but the other way gives {expected}."
    elif isinstance(part, ChoiceQuestion):
        letters = [letter for letter, text in part.options.items() if text == str(expected)]
        letters = letters or [k for k, text in part.options.items() if str(expected) in text]
        assert letters == [part.answer], f"{expected!r} does not single out the right option."
    else:
        key = formulas.parse(part.answer, part.symbols)
        other = formulas.Formula("", lambda point: _evaluate(expected, point))
        assert formula_points.agree(part, key, other, 1e-5), f"{part.answer} is not {expected}."


def _evaluate(formula: Any, point: Any) -> Any:
    """A function of the symbols, or a SymPy expression, at these values."""
    if hasattr(formula, "free_symbols"):
        import sympy

        symbols = list(formula.free_symbols)
        return sympy.lambdify(symbols, formula)(*(point[symbol.name] for symbol in symbols))
    return formula(*(point[name.rstrip("_")] for name in inspect.signature(formula).parameters))
