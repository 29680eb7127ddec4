"""Which problems an exam has."""

import traceback
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from pathlib import Path

import numpy as np

from lecture_lib import sections
from lecture_lib.packing import COURSE
from lecture_lib.problems import bank
from lecture_lib.problems.coverage import cover
from lecture_lib.problems.model import Problem
from lecture_lib.site.core_path import core


def named(ids: Sequence[str], files: Sequence[Path]) -> list[Problem]:
    """The problems with these ids, and then all those of each file of which no id names one."""
    loaded = [_load(path) for path in files]
    private = bank.by_id([problem for problems in loaded for problem in problems])
    listed = [private.get(id) or bank.find(id) for id in ids]
    if twice := [id for id in ids if ids.count(id) > 1]:
        raise ValueError(f"--problems names {twice[0]} twice")
    whole = [problems for problems in loaded if not any(p.id in ids for p in problems)]
    return listed + [problem for problems in whole for problem in problems]


def of_chapters(chapters: Sequence[int], optional: bool) -> list[Problem]:
    """The problems and quiz questions of these chapters."""
    known = bank.chapters()
    found = []
    for number in chapters:
        if number not in known:
            raise ValueError(f"the book has no chapter {number}; it has {known}")
        found += [p for p in bank.chapter(number).values() if optional or not is_optional(p)]
    return found


def is_optional(problem: Problem) -> bool:
    """Whether the book's problem stands in an optional section or subsection."""
    whole, needed = _chapter_text(sections.find(problem.section).page)
    marks = (f"\n## {problem.section} ", f'show_problem("{problem.id}")')
    return any(mark in whole and mark not in needed for mark in marks)


def fill(
    given: list[Problem],
    pool: list[Problem],
    minutes: float,
    seed: int,
    sound: Callable[[Problem], bool],
    *,
    stated: bool,
) -> list[Problem]:
    """`given`, and problems from `pool` for the rest of the time, in the book's order.

    One that is not `sound` is taken only for a chapter that has no better, or to fill a time
    that was `stated`. A quiz question, which all have seen, is only for a chapter with no other.
    """
    rng = np.random.default_rng(seed)
    taken = {problem.id for problem in given}
    drawing = {p.chapter for p in pool if not p.fixed}
    pool = [p for p in pool if p.id not in taken and not (p.fixed and p.chapter in drawing)]
    served = {p.chapter for p in pool if sound(p)}
    chosen = cover([p for p in pool if sound(p) or p.chapter not in served], minutes, rng, given)
    if {p.chapter for p in pool} - {p.chapter for p in chosen}:
        # The time is so short that covering every chapter needs any problem.
        return cover(pool, minutes, rng, given)
    return cover(pool, minutes, rng, chosen) if stated else chosen


@contextmanager
def blaming(what: str, files: Sequence[Path]) -> Iterator[None]:
    """Turn a fault in an author's code into a message, with its line if it is in one of `files`."""
    try:
        yield
    except Exception as error:
        frames = traceback.extract_tb(error.__traceback__)
        lines = [f", line {f.lineno} of {f.filename}" for f in frames if Path(f.filename) in files]
        place = lines[-1] if lines else ""
        raise ValueError(f"{what}{place}: {type(error).__name__}: {error}") from error


def _load(path: Path) -> list[Problem]:
    if not path.is_file() or path.suffix not in (".py", ".toml"):
        raise ValueError(f"--private needs a .py or .toml file that exists, and {path} is none")
    with blaming(f"cannot read {path}", [path]):
        return bank.load(path)


@cache
def _chapter_text(page: str) -> tuple[str, str]:
    whole = (COURSE / "chapters" / f"{page}.md").read_text("utf-8")
    return whole, core(whole)
