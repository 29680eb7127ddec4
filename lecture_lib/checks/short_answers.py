"""Judge a number, a choice or a formula. No message gives the answer, or says where it lies."""

from typing import Any

from lecture_lib.checks import formula_points, formulas, kinds
from lecture_lib.checks.compare import as_array, describe, same, same_shape
from lecture_lib.checks.model import (
    ChoiceQuestion,
    FormulaQuestion,
    Mistake,
    NumberQuestion,
    Question,
)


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
        return [
            kinds.WRONG_FORM.worded(
                f"The answer is {form}, but you gave {describe(value)}.{advice}"
            )
        ]

    def matches(target: Any) -> bool:
        pairs = zip(given.flat, as_array(target).flat, strict=True)
        return all(
            abs(a - b) <= question.margin or same(a, b, question.tolerance) for a, b in pairs
        )

    def is_rounded(target: Any) -> bool:
        exact = as_array(target).ravel()
        roundings = ([float(f"{x:{form}}") for x in exact] for form in (".2g", ".3g", ".2f"))
        return any(same(given.ravel(), as_array(rounded), 1e-9) for rounded in roundings)

    if matches(answer):
        return []
    known = [mistake for wrong, mistake in question.wrong if matches(wrong)]
    # A count is never rounded, and a student who is one off must not be told that it is close.
    if is_rounded(answer) and (answer % 1).any():
        known.append(Mistake("rounded", "You have rounded too much. Give more digits."))
    known += [m for wrong, m in question.wrong if (as_array(wrong) % 1).any() and is_rounded(wrong)]
    advice = (
        "That is not the value. Write the formula first, then put in the numbers, and round last."
    )
    return known[:1] or [kinds.UNKNOWN.worded(advice)]


def judge_choice(question: ChoiceQuestion, value: Any) -> list[Mistake]:
    """The mistake behind the chosen option, if it is a wrong one."""
    letter = value.strip(" ().").lower() if isinstance(value, str) else ""
    if letter not in question.options:
        letters = ", ".join(f'"{letter}"' for letter in question.options)
        return [kinds.WRONG_FORM.worded(f"Give one letter, in quotes: one of {letters}.")]
    return [] if letter == question.answer else [question.wrong[letter]]


def judge_formula(question: FormulaQuestion, text: str) -> list[Mistake]:
    """The mistake in a formula, if it has one. Text that is no formula raises `Unreadable`."""
    given = formulas.parse(text, list(question.symbols))

    def matches(target: str, tolerance: float = 1e-6) -> bool:
        known = formulas.parse(target, list(question.symbols))
        return formula_points.agree(question, known, given, tolerance)

    if matches(question.answer):
        return []
    known = [mistake for wrong, mistake in question.wrong if matches(wrong)]
    if "." in text and matches(question.answer, 0.02):
        known.append(Mistake("rounded", "A number is rounded. Write it exactly, as a fraction."))
    advice = "That is not the formula. Check how it was read, then try it on small numbers."
    return known[:1] or [kinds.UNKNOWN.worded(advice)]
