"""Draws that are made while the site is built, so that "Another one" needs no Python."""

import json
from typing import Any

from lecture_lib.checks.model import ChoiceQuestion
from lecture_lib.problems import markup
from lecture_lib.problems.model import Drawn, Problem
from lecture_lib.problems.prose import SITE
from lecture_lib.problems.verdicts import to_plain

DRAWS = 40
FIGURES = 16  # Fewer, as a figure takes time to draw and to download.
SHUFFLES = 4
OPENING = '<script type="application/json" class="problem-draws">'


def draws(problem: Problem) -> list[Drawn]:
    """Draws that all differ, starting with seed 0."""
    if problem.fixed:
        return [problem.draw(seed) for seed in range(SHUFFLES)]
    found: dict[str, Drawn] = {}
    for seed in range(5 * DRAWS):
        drawn = problem.draw(seed)
        found.setdefault(drawn.wording, drawn)
        if len(found) >= (FIGURES if drawn.figure else DRAWS):
            break
    return list(found.values())


def script(problem: Problem) -> str:
    """The draws, as data in a cell's output. `site.problem_pages` moves it to a file."""
    names = ("id", "title", "section", "chapter", "minutes", "fixed")
    data = {
        "about": {name: getattr(problem, name) for name in names},
        "draws": [_plain(problem, drawn) for drawn in draws(problem)],
    }
    return OPENING + json.dumps(data).replace("<", "\\u003c") + "</script>"


def _plain(problem: Problem, drawn: Drawn) -> dict[str, Any]:
    # The verdicts on a choice are in its HTML. What is typed is judged by Python in the browser.
    typed = {k: p for k, p in enumerate(drawn.parts) if not isinstance(p, ChoiceQuestion)}
    messages = [why.message for part in typed.values() for _, why in part.wrong]
    return {
        "html": markup.form(problem, drawn, SITE),
        "parts": [to_plain(typed[k]) if k in typed else None for k in range(len(drawn.parts))],
        "messages": {message: SITE.inline(message) for message in messages},
    }
