"""What a check gives back, and how it shows itself."""

import html
import re
from dataclasses import dataclass

from lecture_lib.checks.model import Mistake


@dataclass(frozen=True, repr=False)
class Result:
    """The outcome of one question. `message` is plain text, with code between backticks.

    Each of `mistakes` has a stable `key` and a `section`; the main one comes first. A wrong answer
    can have some `points`; `earned` is then the line of the message that says why.
    """

    question: str
    passed: bool
    message: str
    points: float = 0
    max_points: float = 0
    mistakes: tuple[Mistake, ...] = ()
    earned: str = ""

    @property
    def mistake(self) -> str | None:
        """The key of the main mistake: "unanswered" for untouched starter code."""
        return self.mistakes[0].key if self.mistakes else None

    @property
    def section(self) -> str | None:
        """The number of the section to reread for the main mistake."""
        return self.mistakes[0].section if self.mistakes else None

    @property
    def headline(self) -> str:
        """One line: the mark, the question and its points."""
        mark = "✓" if self.passed else "○" if self.mistake == "unanswered" else "✗"
        points = f": {self.points:g} of {self.max_points:g} points" if self.max_points else ""
        return f"{mark} {self.question}{points}"

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        return f"{self.headline}\n{self.message}"

    def _repr_html_(self) -> str:
        colour = "#009e73" if self.passed else "#888" if self.mistake == "unanswered" else "#d55e00"
        message = re.sub(r"`([^`\n]+)`", r"<code>\1</code>", html.escape(self.message))
        return (
            f'<div class="tex2jax_ignore mathjax_ignore" style="border-left:4px solid {colour};'
            f'padding:.3em .8em;white-space:pre-wrap"><b>{html.escape(self.headline)}</b>\n'
            f"{message}</div>"
        )


@dataclass(frozen=True, repr=False)
class Summary:
    """The results of a whole assignment."""

    results: tuple[Result, ...]
    note: str = ""

    @property
    def points(self) -> float:
        """The points earned so far."""
        return round(sum(result.points for result in self.results), 6)

    @property
    def max_points(self) -> float:
        """The points of the whole assignment."""
        return sum(result.max_points for result in self.results)

    def __repr__(self) -> str:
        total = f"Total: {self.points:g} of {self.max_points:g} points"
        return "\n".join([*(result.headline for result in self.results), total, self.note]).strip()
