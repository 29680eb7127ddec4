"""What a problem's parts ask, when they stand together."""

from collections.abc import Sequence
from typing import NamedTuple

from lecture_lib.checks.model import NumberQuestion
from lecture_lib.problems.model import Part, prompt
from lecture_lib.problems.parts import USUAL_PRECISION


class Asked(NamedTuple):
    """`precision` is a sentence on all the numbers, or "" if each prompt has its own."""

    precision: str
    prompts: list[str]


def asked(parts: Sequence[Part]) -> Asked:
    """The prompts, in which a precision that several numbers share is not repeated."""
    numbers = [part for part in parts if isinstance(part, NumberQuestion)]
    stated = [part.note for part in numbers if part.note]
    if len(stated) < 2 or any(_precision(part) != stated[0] for part in numbers):
        return Asked("", [*map(prompt, parts)])
    return Asked(f"*Give each number {stated[0]}.*", without_precision(parts))


def without_precision(parts: Sequence[Part]) -> list[str]:
    """The prompts, with a note only on the symbols of a formula."""
    return [part.text if isinstance(part, NumberQuestion) else prompt(part) for part in parts]


def _precision(part: NumberQuestion) -> str:
    # A whole number has no note, and must be exact. Below 1000, three digits make it so.
    return part.note or (USUAL_PRECISION if abs(part.answer) < 1000 else "exactly")
