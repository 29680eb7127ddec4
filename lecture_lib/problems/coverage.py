"""Choose problems for an exam of a given length."""

from collections.abc import Iterable, Sequence
from typing import Protocol, TypeVar

import numpy as np


class Listed(Protocol):
    """What choosing needs to know of a problem."""

    @property
    def section(self) -> str: ...
    @property
    def chapter(self) -> int: ...
    @property
    def minutes(self) -> float: ...
    @property
    def fixed(self) -> bool: ...


P = TypeVar("P", bound=Listed)


def cover(
    problems: Iterable[P], minutes: float, rng: np.random.Generator, given: Sequence[P] = ()
) -> list[P]:
    """`given`, and problems that fill the rest of at most `minutes`, in the book's order.

    The chapters share the time evenly. Within one, a new section comes before a second problem
    on an old one, and a problem that draws its numbers before a quiz question.
    """
    pool, chosen = [problem for problem in problems if problem not in given], list(given)
    pool = [pool[k] for k in rng.permutation(len(pool))]
    shortest = {p.chapter: p.minutes for p in sorted(pool, key=lambda p: -p.minutes)}

    def left() -> float:
        return minutes - sum(problem.minutes for problem in chosen)

    def crowds_out(problem: P) -> bool:
        """Whether it would leave no time for a chapter that has no problem yet."""
        waiting = shortest.keys() - {p.chapter for p in [*chosen, problem]}
        return problem.minutes + sum(shortest[chapter] for chapter in waiting) > left()

    def priority(p: P) -> tuple[float, ...]:
        spent = sum(old.minutes for old in chosen if old.chapter == p.chapter)
        asked = sum(old.section == p.section for old in chosen)
        return spent, crowds_out(p) and p.minutes, asked, p.fixed

    while pool := [problem for problem in pool if problem.minutes <= left()]:
        chosen.append(best := min(pool, key=priority))
        pool.remove(best)
    return in_book_order(chosen)


def in_book_order(problems: Iterable[P]) -> list[P]:
    """Sorted by section, so that 3.9 comes before 3.10."""
    return sorted(problems, key=lambda p: [int(number) for number in p.section.split(".")])
