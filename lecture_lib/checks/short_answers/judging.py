"""Judge a number, a choice or a formula. No message gives the answer, or says where it lies."""

import math
from decimal import ROUND_DOWN, Context
from itertools import product
from typing import Any

import numpy as np

from lecture_lib.checks import kinds
from lecture_lib.checks.compare import as_array, describe, same_shape
from lecture_lib.checks.model import (
    ChoiceQuestion,
    FormulaQuestion,
    Mistake,
    NumberQuestion,
    Question,
)
from lecture_lib.checks.short_answers import formula_points, formulas

ROUNDED = Mistake("rounded", "You have rounded too much. Give more digits.")


def judge_short(question: Question, value: Any) -> list[Mistake]:
    """The mistake in the answer to an assignment's question, a problem's part or a quiz."""
    if isinstance(question, NumberQuestion):
        return judge_number(question, value)
    if isinstance(question, ChoiceQuestion):
        return judge_choice(question, value)
    assert isinstance(question, FormulaQuestion)
    return judge_formula(question, value)


def judge_number(question: NumberQuestion, value: Any) -> list[Mistake]:
    """The mistake in a numeric answer, if it has one."""
    answer, given = as_array(question.answer), as_array(value)
    if given is None or not same_shape(given, answer):
        form = f"a list of {len(answer)} numbers" if answer.ndim else "one number"
        advice = " Write it without quotes." if isinstance(value, str) else ""
        message = f"The answer is {form}, but you gave {describe(value)}.{advice}"
        return [kinds.WRONG_FORM.worded(message)]

    def distance(target: Any) -> float:
        return float(np.abs(given.ravel() - as_array(target).ravel()).max())

    known = [(wrong, why) for wrong, why in question.wrong if matches(question, given, wrong)]
    nearest = min((distance(wrong) for wrong, _ in known), default=math.inf)
    if all(right_entries(question, given)) and distance(answer) <= nearest:
        return []
    if known:
        return [known[0][1]]
    if _is_rounded(given, answer):
        return [ROUNDED]
    if rounded := [why for wrong, why in question.wrong if _is_rounded(given, wrong)]:
        return rounded[:1]
    ranks = answer.ravel().argsort().argsort()
    if all(right_entries(question, np.sort(given.ravel())[ranks])):
        return [kinds.WRONG_ORDER.worded("Your numbers are right, but not their order.")]
    advice = (
        "That is not the value. Write the formula first, then put in the numbers, and round last."
    )
    return [kinds.UNKNOWN.worded(advice)]


def matches(question: NumberQuestion, given: Any, target: Any) -> bool:
    """Whether each number is within the question's leeway. NaN and ±inf count as one value."""
    pairs = zip(as_array(given).flat, as_array(target).flat, strict=True)
    return all(
        abs(a - b) <= question.leeway(b) if math.isfinite(b) else not math.isfinite(a)
        for a, b in pairs
    )


def right_entries(question: NumberQuestion, given: Any) -> list[bool]:
    """For each entry of an answer that has the right shape, whether it is close enough."""

    def is_right(theirs: float, ours: float) -> bool:
        if question.digits and ours and math.isfinite(ours):
            last = question.digits - 1 - math.floor(math.log10(abs(ours)))  # As `round` counts.
            if theirs % 1 == ours % 1 == 0:  # A count that is one off is not close: it is wrong.
                return any(theirs == round(ours, place) for place in range(min(last, 0), 1))
            if ours % 1 and abs(theirs - ours) <= 0.500001 * 10.0**-last:
                return True
        return matches(question, theirs, ours)

    return list(map(is_right, given.flat, as_array(question.answer).flat))


def _is_rounded(given: Any, target: Any) -> bool:
    # A count is never rounded, and a student who is one off must not be told that it is close.
    exact = as_array(target).ravel()
    if not (exact % 1).any() or not given.any():
        return False
    # Python rounds a tie to the even digit, and people round it up.
    sizes = product((1, 1 + 1e-12), (".2g", ".3g", ".2f"))
    roundings = [[float(f"{x * nudge:{form}}") for x in exact] for nudge, form in sizes]
    cut = Context(prec=3, rounding=ROUND_DOWN).create_decimal
    roundings.append([float(cut(f"{x:.12g}")) for x in exact])
    return any(np.allclose(given.ravel(), rounded, rtol=1e-12, atol=0) for rounded in roundings)


def judge_choice(question: ChoiceQuestion, value: Any) -> list[Mistake]:
    """The mistake behind the chosen option, if it is a wrong one."""
    letter = value.strip(" ().").lower() if isinstance(value, str) else ""
    if letter not in question.options:
        letters = ", ".join(f'"{letter}"' for letter in question.options)
        return [kinds.WRONG_FORM.worded(f"Give one letter, in quotes: one of {letters}.")]
    return [] if letter == question.answer else [question.wrong[letter]]


def judge_formula(question: FormulaQuestion, text: str) -> list[Mistake]:
    """The mistake in a formula, if it has one. Text that is no formula raises `Unreadable`."""
    given = formulas.parse(text, question.symbols)

    def equals(target: str, tolerance: float = 1e-6) -> bool:
        known = formulas.parse(target, question.symbols)
        return formula_points.agree(question, known, given, tolerance)

    if equals(question.answer):
        return []
    known = [mistake for wrong, mistake in question.wrong if equals(wrong)]
    if "." in text and equals(question.answer, 0.02):
        known.append(ROUNDED.worded("A number is rounded. Write it exactly, as a fraction."))
    advice = "That is not the formula. Check how it was read, then try it on small numbers."
    return known[:1] or [kinds.UNKNOWN.worded(advice)]
