"""A chapter's quiz.toml as problems, each with one choice and no numbers to draw."""

import tomllib
from pathlib import Path
from typing import Any

from lecture_lib import sections
from lecture_lib.problems import parts
from lecture_lib.problems.model import Drawn, Problem, generator


def read(path: Path) -> list[Problem]:
    """The questions of a quiz, in order."""
    try:
        entries = tomllib.loads(path.read_text("utf-8-sig")).get("question", [])
    except tomllib.TOMLDecodeError as error:
        raise ValueError(f"{path}: {error}") from None
    if not entries:
        raise ValueError(f"{path} has no [[question]].")
    found = []
    for number, entry in enumerate(entries, 1):
        if missing := {"id", "section", "ask", "options"} - entry.keys():
            raise ValueError(f"Question {number} of {path} lacks {' and '.join(sorted(missing))}.")
        if sum(option.get("correct", False) for option in entry["options"]) != 1:
            raise ValueError(f"Question {number} of {path} needs exactly one correct option.")
        found.append(_problem(entry))
    return found


def _problem(entry: dict[str, Any]) -> Problem:
    place = sections.find(entry["section"])
    id = f"{place.chapter}-{entry['id']}"
    (solution,) = (option["why"] for option in entry["options"] if option.get("correct"))
    options = [
        (o["text"], None if o.get("correct") else parts.mistake(f"wrong-{k}", o["why"], place.name))
        for k, o in enumerate(entry["options"], start=1)
    ]

    def draw(seed: int) -> Drawn:
        # Seed 0, which the chapter shows, keeps the author's order.
        order = generator(id, seed).permutation(len(options)) if seed else range(len(options))
        part = parts.choice(entry["ask"], place.number, [options[k] for k in order])
        return Drawn("", None, (part,), solution, {})

    return Problem(id, place.title, place.number, 1, draw, fixed=True)
