"""Everything needed to write a problem. docs/problems.md is the guide."""

import inspect
import math
import re
import sys
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from lecture_lib import sections
from lecture_lib.checks.model import Mistake
from lecture_lib.problems import parts
from lecture_lib.problems.filling import as_shown, fill, show
from lecture_lib.problems.model import Drawn, Part, Problem, Sketch, generator

ATTEMPTS = 200
T = TypeVar("T")


def problem(
    section: str, *, minutes: float, judgement: bool = False
) -> Callable[[Callable[["Draft"], None]], Problem]:
    """Make a problem from a function that fills in a `Draft`. Its docstring is the title.

    The id is the section's chapter and the function's name: "3-shrunk-weight".
    """
    place = sections.find(section)

    def decorate(write: Callable[[Draft], None]) -> Problem:
        id = f"{place.chapter}-{write.__name__.replace('_', '-')}"
        if not write.__doc__:
            raise ValueError(f"Problem {id} needs a docstring, which is its title.")

        def draw(seed: int) -> Drawn:
            rng = generator(id, seed)
            for _ in range(ATTEMPTS):
                draft = Draft(rng, place.number)
                try:
                    write(draft)
                    return draft.finished()
                except parts.Redraw as redraw:
                    reason = str(redraw)
                except Exception as error:
                    error.add_note(f"In problem {id}, with seed {seed}.")
                    raise
            raise ValueError(f"Problem {id} had {ATTEMPTS} poor draws. In the last, {reason}.")

        title = write.__doc__.strip().splitlines()[0].removesuffix(".")
        return Problem(id, title, place.number, minutes, draw, judgement)

    return decorate


class Draft:
    """One draw, while it is written. In any text, `@m` is the caller's variable `m`."""

    def __init__(self, rng: np.random.Generator, section: str) -> None:
        self.rng = rng
        self._section = section
        self._text: list[str] = []
        self._solution: list[str] = []
        self._parts: list[Part] = []
        self._figure: Sketch | None = None
        self._given: dict[str, Any] = {}

    def pick(self, *options: T) -> T:
        """One of the options."""
        return options[self.rng.integers(len(options))]

    def integer(self, low: int, high: int) -> int:
        """A whole number from `low` to `high`, both included."""
        return int(self.rng.integers(low, high + 1))

    def integers(self, low: int, high: int, *shape: int) -> NDArray[Any]:
        """An array of whole numbers from `low` to `high`, both included."""
        return self.rng.integers(low, high + 1, shape)

    def require(self, condition: Any) -> None:
        """Draw again unless this holds."""
        if not condition:
            raise parts.Redraw(f"the requirement in line {sys._getframe(1).f_lineno} failed")

    def text(self, markdown: str) -> None:
        """Add to the statement."""
        self._text.append(_fill(markdown, _variables(), self._given))

    def table(self, **headings: str) -> None:
        """Add a table to the statement. Each keyword names the variable that holds a column."""
        values = _variables()
        self._given |= {name: as_shown(name, values[name]) for name in headings}
        columns = [[show(value) for value in values[name]] for name in headings]
        rows = [headings.values(), ["--:"] * len(columns), *zip(*columns, strict=True)]
        self._text.append("\n".join(f"| {' | '.join(row)} |" for row in rows))

    def figure(self, draw: Callable[..., Any], alt: str, **data: Any) -> None:
        """Show the Figure `draw(**data)` under the statement. `alt` says what can be read in it."""
        self._given |= data
        self._figure = Sketch(partial(draw, **data), _fill(alt, _variables()))

    def number(
        self,
        prompt: str,
        answer: Any,
        wrong: Mapping[str, Any],
        *,
        decimals: int | None = None,
        within: float | None = None,
    ) -> None:
        """Ask for a number. `wrong` maps each message to the value that its mistake gives.

        An `int` must be exact and a float right to 3 digits, unless a precision is given.
        """
        values = _variables()
        known = list(zip(wrong.values(), self._mistakes([*wrong], values), strict=True))
        prompt = _fill(prompt, values, self._given)
        self._parts.append(parts.number(prompt, self._section, answer, known, decimals, within))

    def choice(
        self, prompt: str, answer: str, wrong: Mapping[str, str], *, shuffle: bool = True
    ) -> None:
        """Ask for an option. `wrong` maps the others to their messages, and may hold `answer` too.

        Options that are not shuffled stand in alphabetical order.
        """
        values = _variables()
        wrong = {option: message for option, message in wrong.items() if option != answer}
        texts = [_fill(option, values, self._given) for option in [answer, *wrong]]
        options = list(zip(texts, [None, *self._mistakes([*wrong.values()], values)], strict=True))
        order = self.rng.permutation(len(texts)) if shuffle else np.argsort(texts)
        prompt = _fill(prompt, values, self._given)
        self._parts.append(parts.choice(prompt, self._section, [options[k] for k in order]))

    def formula(
        self,
        prompt: str,
        answer: str,
        wrong: Mapping[str, str],
        *,
        symbols: str = "",
        positive: str = "",
        ranges: Mapping[str, tuple[float, float]] | None = None,
    ) -> None:
        """Ask for a formula. `wrong` maps each message to the formula that its mistake gives.

        `symbols` take any value, such as "w b", and `positive` ones only values above 0.
        """
        values = _variables()
        limits = dict.fromkeys(symbols.split(), (-math.inf, math.inf))
        limits |= dict.fromkeys(positive.split(), (0, math.inf)) | dict(ranges or {})
        key, *others = (fill(f"`{text}`", values, {})[1:-1] for text in [answer, *wrong.values()])
        known = list(zip(others, self._mistakes([*wrong], values), strict=True))
        prompt = _fill(prompt, values, self._given)
        self._parts.append(parts.formula(prompt, self._section, key, known, limits))

    def solution(self, markdown: str) -> None:
        """Add to the worked solution."""
        self._solution.append(_fill(markdown, _variables()))

    def finished(self) -> Drawn:
        if not self._parts or not self._solution:
            raise ValueError("A problem needs a number, a choice or a formula, and a solution.")
        text, solution = "\n\n".join(self._text), "\n\n".join(self._solution)
        return Drawn(text, self._figure, tuple(self._parts), solution, self._given)

    def _mistakes(self, messages: list[str], values: Mapping[str, Any]) -> list[Mistake]:
        return [
            parts.mistake(f"wrong-{k}", _fill(message, values), self._section)
            for k, message in enumerate(messages, start=1)
        ]


def _variables() -> Mapping[str, Any]:
    """The variables of the function that called a method of `Draft`, as in pandas' `query`."""
    caller = sys._getframe(2)
    return {**caller.f_globals, **caller.f_locals}


def _fill(text: str, values: Mapping[str, Any], given: dict[str, Any] | None = None) -> str:
    # At the start of a line, "@m." would begin a numbered list.
    return fill(re.sub(r"(?<=\S)\n@", " @", inspect.cleandoc(text)), values, given)
