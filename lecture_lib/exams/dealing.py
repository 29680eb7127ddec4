"""Draw a problem's numbers: a matched set for the printed versions, and more for the banks."""

from collections import Counter
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from lecture_lib.checks.model import ChoiceQuestion
from lecture_lib.exams.likeness import Profile, profile
from lecture_lib.problems import bank, parts, prepared
from lecture_lib.problems.model import Drawn, Part, Problem, generator

SAMPLE = 100  # Draws to choose among, and 10 more for each version.
TRIES = 30  # Draws that are tried as the first version.
ENOUGH = 8  # With fewer variants that the site lacks, a bank takes some of the site's too.
SLACK = 4  # A difference in effort that is too small to matter: about one digit of an answer.


class Hand(NamedTuple):
    """`flaws` says how the versions fall short, if the problem has too few different draws."""

    versions: list[Drawn]
    variants: list[Drawn]
    flaws: list[str]


class _Candidate(NamedTuple):
    drawn: Drawn
    profile: Profile
    exposure: int  # 2 for the draw that the chapter shows, 1 for another on the site, or else 0.


class _Cost(NamedTuple):
    """What speaks against a set of versions, the worst first."""

    repeated: float
    other_case: float
    exposure: float
    shared_answers: float
    other_effort: float
    shared_numbers: float


def deal(problem: Problem, seed: int, versions: int, variants: int) -> Hand:
    """The same for the same arguments, whichever other problems the exam has."""
    rng = generator(problem.id, seed)
    pool = _sample(problem, rng, SAMPLE + 10 * versions + 2 * variants)
    sets = (_matched(first, pool, versions) for first in pool[:TRIES])
    cost, chosen = min(sets, key=lambda found: found[0])
    flaws = {
        "is the same in some versions": cost.repeated,
        "is another case in some versions": cost.other_case,
        "is on the site as it stands": cost.exposure,
    }
    # A bank may be used before the paper is, so it repeats the paper only if nothing else is left.
    spare = [c for c in pool if not any(c is used for used in chosen)] or pool
    unseen = [c for c in spare if not c.exposure]
    spare = unseen if len(unseen) >= ENOUGH else [c for c in spare if c.exposure < 2] or spare
    places = rng.integers(1000, size=len(pool[0].drawn.parts))
    return Hand(
        [_turned(c.drawn, places + k) for k, c in enumerate(chosen)],
        [c.drawn for c in spare[:variants]],
        [flaw for flaw, present in flaws.items() if present],
    )


def _sample(problem: Problem, rng: np.random.Generator, size: int) -> list[_Candidate]:
    """Different draws with the same kinds of parts, those that the site lacks first."""
    public = bank.chapter(problem.chapter).get(problem.id)
    on_site = [drawn.wording for drawn in prepared.draws(public)] if public else []
    seeds = rng.integers(2**32, 2**63, 1 if problem.fixed else size)  # The site's are smaller.
    draws = {drawn.wording: drawn for drawn in map(problem.draw, seeds.tolist())}
    kinds = {wording: tuple(map(type, drawn.parts)) for wording, drawn in draws.items()}
    ((usual, _),) = Counter(kinds.values()).most_common(1)
    found = [
        _Candidate(drawn, profile(drawn), (wording in on_site) + (wording in on_site[:1]))
        for wording, drawn in draws.items()
        if kinds[wording] == usual
    ]
    return sorted(found, key=lambda candidate: candidate.exposure)


def _matched(
    first: _Candidate, pool: list[_Candidate], count: int
) -> tuple[_Cost, list[_Candidate]]:
    """`count` draws that are as like `first` as can be, in all but their numbers."""
    chosen, costs = [first], [_Cost(0, 0, first.exposure, 0, 0, 0)]

    def cost(new: _Candidate) -> _Cost:
        return _Cost(
            sum(new is old for old in chosen),
            first.profile.other_case(new.profile),
            new.exposure,
            sum(old.profile.shared_answers(new.profile) for old in chosen),
            max(0, first.profile.other_effort(new.profile) - SLACK),
            sum(len(old.profile.given & new.profile.given) for old in chosen),
        )

    while len(chosen) < count:
        best = min(pool, key=cost)
        costs.append(cost(best))
        chosen.append(best)
    return _Cost(*map(sum, zip(*costs, strict=True))), chosen


def _turned(drawn: Drawn, places: np.ndarray) -> Drawn:
    """The draw with each right option moved to its place, so that a copied letter is wrong."""

    def turn(part: Part, place: int) -> Part:
        if not isinstance(part, ChoiceQuestion):
            return part
        options = [(text, part.wrong.get(letter)) for letter, text in part.options.items()]
        cut = (list(part.options).index(part.answer) - place) % len(options)
        return parts.choice(part.text, part.section, options[cut:] + options[:cut])

    return replace(drawn, parts=tuple(map(turn, drawn.parts, places)))
