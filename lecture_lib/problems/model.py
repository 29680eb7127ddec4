"""What a problem is made of. Every text is Markdown, with TeX between dollar signs."""

import zlib
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from lecture_lib.checks.model import ChoiceQuestion, FormulaQuestion, Mistake, NumberQuestion

Part = NumberQuestion | ChoiceQuestion | FormulaQuestion


def prompt(part: Part) -> str:
    """What a part asks when it stands alone: its text and its note."""
    return f"{part.text} *({part.note})*" if part.note else part.text


def wrong_answers(part: Part) -> Iterable[tuple[Any, Mistake]]:
    """Each known wrong number, letter or formula, with its mistake."""
    return part.wrong.items() if isinstance(part, ChoiceQuestion) else part.wrong


def generator(id: str, seed: int) -> np.random.Generator:
    """Random numbers that differ from those of every other problem."""
    return np.random.default_rng([seed, zlib.crc32(id.encode())])


class Sketch(NamedTuple):
    """A figure that is drawn only when it is needed: `draw()` gives a matplotlib Figure."""

    draw: Callable[[], Any]
    alt: str


@dataclass(frozen=True)
class Drawn:
    """A problem in one set of numbers. `given` holds them by name, exactly as they are shown."""

    text: str
    figure: Sketch | None
    parts: tuple[Part, ...]
    solution: str
    given: Mapping[str, Any]

    @property
    def wording(self) -> str:
        """What the reader is asked. Two draws are the same problem if they agree in this."""
        options = [sorted(p.options.values()) for p in self.parts if isinstance(p, ChoiceQuestion)]
        return repr((self.text, [*map(prompt, self.parts)], options, self.given))


@dataclass(frozen=True)
class Problem:
    """`draw(seed)` gives the same `Drawn` for the same seed. `section` is a number such as "3.2".

    A problem that asks for `judgement` needs more than putting numbers into a formula.
    A `fixed` one, from a quiz, changes only the order of its options.
    """

    id: str
    title: str
    section: str
    minutes: float
    draw: Callable[[int], Drawn]
    judgement: bool = False
    fixed: bool = False

    @property
    def chapter(self) -> int:
        return int(self.section.partition(".")[0])
