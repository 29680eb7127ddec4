"""How alike two draws of one problem are, judged from their text and their worked solutions."""

import re
from typing import NamedTuple

from lecture_lib.checks.model import ChoiceQuestion, NumberQuestion
from lecture_lib.problems.model import Drawn, prompt

_NUMBER = re.compile(r"\d+(?:\.\d+)?")
_WORD = re.compile(r"[^\W\d_]{2,}")  # A single letter only names something, as in "Model A".


class Profile(NamedTuple):
    """`case` changes with the reasoning that a draw needs, and `effort` with its arithmetic."""

    case: frozenset[str]
    effort: tuple[float, ...]
    answers: tuple[float | None, ...]
    given: frozenset[str]

    def other_case(self, other: "Profile") -> int:
        return len(self.case ^ other.case)

    def other_effort(self, other: "Profile") -> float:
        return sum(abs(a - b) for a, b in zip(self.effort, other.effort, strict=True))

    def shared_answers(self, other: "Profile") -> int:
        pairs = zip(self.answers, other.answers, strict=True)
        return sum(a is not None and a == b for a, b in pairs)


def profile(drawn: Drawn) -> Profile:
    """Only draws whose parts are of the same kinds can be compared."""
    text = " ".join([drawn.text, *map(prompt, drawn.parts), drawn.solution])
    case = set(_WORD.findall(text))
    numbers = _NUMBER.findall(text)
    effort = [
        sum(map(_digits, numbers)) / 2,
        len(re.findall("[-−]", text)),
        sum(float(number) in (0, 1) for number in numbers),
    ]
    answers: list[float | None] = []
    for k, part in enumerate(drawn.parts):
        case.add(f"{k}: {len(part.wrong)} traps")
        answers.append(round(part.answer, 9) if isinstance(part, NumberQuestion) else None)
        if isinstance(part, NumberQuestion):
            case.add(f"{k}: zero is {answers[-1] == 0}")
            length = _digits(f"{abs(part.answer):.4g}".partition("e")[0])
            effort += [3 * length, 4 * (part.answer < 0), 4 * (round(part.answer, 9) % 1 > 0)]
        elif isinstance(part, ChoiceQuestion):
            case |= {f"{k}: {word}" for word in _WORD.findall(part.options[part.answer])}
        else:
            effort.append(len(part.answer))
    given = frozenset(map(repr, drawn.given.items()))
    return Profile(frozenset(case), tuple(effort), tuple(answers), given)


def _digits(number: str) -> int:
    return len(number.replace(".", "").strip("0"))
