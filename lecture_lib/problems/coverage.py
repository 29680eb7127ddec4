"""Choose problems for an exam of a given length."""

from collections import Counter
from collections.abc import Iterable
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


def cover(problems: Iterable[P], minutes: float, rng: np.random.Generator) -> list[P]:
    """Problems that fill at most `minutes`, in the book's order.

    The chapters share the time evenly. Within one, a new section comes before a second problem
    on an old one, and a problem that draws its numbers before a quiz question.
    """
    pool = list(problems)
    pool = [pool[k] for k in rng.permutation(len(pool))]
    shortest = {p.chapter: p.minutes for p in sorted(pool, key=lambda p: -p.minutes)}
    spent = dict.fromkeys(shortest, 0.0)
    asked: Counter[str] = Counter()
    chosen: list[P] = []

    def crowds_out(problem: P) -> bool:
        """Whether it would leave no time for a chapter that has no problem yet."""
        waiting = sum(shortest[c] for c in spent if not spent[c] and c != problem.chapter)
        return problem.minutes + waiting > minutes

    def priority(p: P) -> tuple[float, ...]:
        return spent[p.chapter], crowds_out(p) and p.minutes, asked[p.section], p.fixed

    while pool := [problem for problem in pool if problem.minutes <= minutes]:
        chosen.append(best := min(pool, key=priority))
        pool.remove(best)
        minutes -= best.minutes
        spent[best.chapter] += best.minutes
        asked[best.section] += 1
    return in_book_order(chosen)


def in_book_order(problems: Iterable[P]) -> list[P]:
    """Sorted by section, so that 3.9 comes before 3.10."""
    return sorted(problems, key=lambda p: [int(number) for number in p.section.split(".")])
