"""End-of-chapter quizzes. They are HTML and CSS alone, so they work wherever a page is shown."""

import re
import tomllib
from html import escape
from pathlib import Path
from typing import Any

from IPython.display import HTML

from lecture_lib import sections
from lecture_lib.packing import LIBRARY


def questions(name: str) -> list[dict[str, Any]]:
    """The questions in quiz.toml of the lesson for chapters/NAME.md."""
    path = LIBRARY / "lessons" / f"ch{name.replace('-', '_')}" / "quiz.toml"
    if not path.is_file():
        raise ValueError(f"there is no quiz named {name!r}; it would be {path}")
    return tomllib.loads(sections.cite(path.read_text("utf-8")))["question"]


def quiz(name: str) -> HTML:
    """The quiz of chapters/NAME.md. Choosing an option shows why it is right or wrong."""
    style = Path(__file__).with_name("quiz.css").read_text("utf-8")
    body = "".join(_question(name, number, q) for number, q in enumerate(questions(name), start=1))
    return HTML(f'<style>{style}</style><div class="quiz mathjax_ignore">{body}</div>')


def _question(name: str, number: int, question: dict[str, Any]) -> str:
    if sum(option.get("correct", False) for option in question["options"]) != 1:
        raise ValueError(f"question {number} of quiz {name} needs exactly one correct option")
    options = "".join(
        _option(f"quiz-{name}-{number}", position, **option)
        for position, option in enumerate(question["options"])
    )
    legend = f"<legend>{number}. {_markup(question['ask'])}</legend>"
    # A form of its own keeps the radio buttons apart from a second copy of the quiz.
    return f"<form><fieldset>{legend}{options}</fieldset></form>"


def _option(group: str, position: int, text: str, why: str, correct: bool = False) -> str:
    kind, verdict = ("right", "✓ Right.") if correct else ("wrong", "✗ Not quite.")
    return (
        f'<div class="option {kind}"><label>'
        f'<input type="radio" name="{group}" aria-describedby="{group}-{position}">'
        f"<span>{_markup(text)}</span></label>"
        f'<p class="why" id="{group}-{position}"><b>{verdict}</b> {_markup(why)}</p></div>'
    )


def _markup(text: str) -> str:
    return re.sub(r"`([^`]+)`", r"<code>\1</code>", escape(text))
