"""Find problems: a chapter's, the whole book's, or those in an instructor's own file."""

import difflib
import runpy
from collections import Counter
from functools import cache
from os import PathLike
from pathlib import Path

from lecture_lib import sections
from lecture_lib.packing import LIBRARY
from lecture_lib.problems import quizzes
from lecture_lib.problems.model import Problem


def load(path: str | PathLike[str]) -> list[Problem]:
    """The problems in a Python file, or the questions in a quiz's TOML file, in its order."""
    path = Path(path)
    if path.suffix == ".toml":
        return quizzes.read(path)
    found = [value for value in runpy.run_path(str(path)).values() if isinstance(value, Problem)]
    if not found:
        raise ValueError(f"{path} has no function that is decorated with @problem.")
    return found


def by_id(problems: list[Problem]) -> dict[str, Problem]:
    """The problems by their ids, which must differ."""
    if twice := [id for id, count in Counter(p.id for p in problems).items() if count > 1]:
        raise ValueError(f"Two problems have the id {twice[0]!r}. Rename one.")
    return {problem.id: problem for problem in problems}


@cache
def chapter(number: int) -> dict[str, Problem]:
    """A chapter's problems, and then its quiz questions."""
    patterns = (f"lessons/ch{number:02}_*/{name}" for name in ("problems.py", "quiz.toml"))
    found = by_id([p for pattern in patterns for path in LIBRARY.glob(pattern) for p in load(path)])
    if strays := [id for id, problem in found.items() if problem.chapter != number]:
        raise ValueError(f"{strays[0]} is in chapter {number}'s folder, but tests another chapter.")
    return found


def chapters() -> list[int]:
    """The numbers of the book's chapters."""
    return sorted({section.chapter for section in sections.numbered().values() if section.in_book})


def everything() -> dict[str, Problem]:
    """Every problem and quiz question of the book."""
    return {id: problem for number in chapters() for id, problem in chapter(number).items()}


def find(id: str) -> Problem:
    """The problem with this id. Only its own chapter is loaded.

    >>> find("3-shrunk-weight").section
    '3.3'
    """
    number = id.partition("-")[0]
    known = chapter(int(number)) if number.isdecimal() else everything()
    if id not in known:
        close = difflib.get_close_matches(id, known, n=1)
        advice = f" Did you mean {close[0]!r}?" if close else ""
        raise ValueError(f"There is no problem {id!r}.{advice}")
    return known[id]
