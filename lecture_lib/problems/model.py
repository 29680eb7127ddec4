"""What a problem is made of. Every text is Markdown, with TeX between dollar signs."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from lecture_lib.checks.model import ChoiceQuestion, FormulaQuestion, NumberQuestion

Part = NumberQuestion | ChoiceQuestion | FormulaQuestion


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
        return repr((self.text, [part.text for part in self.parts], options, self.given))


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
