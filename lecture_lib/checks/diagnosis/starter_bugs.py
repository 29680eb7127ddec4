"""The bugs in a question's starter code, so that each repair can earn its share."""

import ast
import difflib
from collections.abc import Callable
from functools import cache
from itertools import combinations
from typing import Any

import numpy as np

from lecture_lib.checks.cases import draw_cases, make_cases
from lecture_lib.checks.compare import same
from lecture_lib.checks.diagnosis import behaviour
from lecture_lib.checks.diagnosis.known_mistakes import Combination, Search
from lecture_lib.checks.model import FunctionQuestion, Mistake, Slips
from lecture_lib.checks.observe import observe
from lecture_lib.checks.trial import Trial

HIDDEN = Mistake("hidden-bug", "Repair that and check again, because it can hide another bug.")


@cache
def of(question: FunctionQuestion) -> tuple[Mistake, ...]:
    """The bugs that the author listed; or else the fewest that explain what the starter does."""
    if question.bugs or not question.has_bug or question.judge:
        return question.bugs
    trial = Trial(question, draw_cases(question, 0))
    trial.values = trial.outcomes(starter(question))
    seen = observe(starter(question), make_cases(question, 0))
    manner = behaviour.forbidden(question, seen) + behaviour.changed_arguments(question, seen)
    if not trial.wrong():
        return tuple(manner)
    if not question.flawed:
        return ()
    search = Search(trial)
    offered = search.offered()
    most = 4 if len(offered) <= 16 else 3  # Four of many switches would take too long.
    for size in range(1, most + 1):
        for active in combinations(offered, size):
            if search.matches(active, trial.all):
                return (*active, *manner)
    return (*known, *manner) if (known := search.explain(trial.all)) else ()


def hidden_by(search: Search, known: Combination) -> Combination:
    """The starter's other bugs that would change no result while the `known` ones are there."""
    left = tuple(mistake for mistake in known if mistake in search.bugs)
    if not left or left != known:
        return ()
    others = (bug for bug in search.switches() if bug not in left)
    return tuple(bug for bug in others if search.matches((*left, bug), search.trial.all))


def is_untouched(trial: Trial) -> bool:
    """Whether the student's results are the starter's."""
    if trial.question.flawed and (original := of(trial.question)):
        search = Search(trial, original)  # A released starter may need names that are not here.
        return search.matches(search.switches(), trial.all)
    return all(map(trial.agrees, trial.all, trial.outcomes(starter(trial.question))))


def starter(question: FunctionQuestion) -> Callable[..., Any]:
    """The function that students start from."""
    return _defined(question.starter, question.reference)


def _defined(source: str, reference: Callable[..., Any]) -> Callable[..., Any]:
    """Another version of the reference solution, with the same names around it."""
    scope = {**reference.__globals__, "np": np}
    exec(source, scope)
    return scope[ast.parse(source).body[0].name]  # type: ignore[attr-defined]


def line_by_line(question: FunctionQuestion) -> Callable[..., Any]:
    """A `flawed` function for an author who gave none: each switch puts back a starter's line."""
    right, wrong = (
        ast.unparse(ast.parse(source)).splitlines()
        for source in (question.solution, question.starter)
    )
    changes: list[tuple[int, int, list[str]]] = []
    for tag, start, end, first, last in difflib.SequenceMatcher(None, right, wrong).get_opcodes():
        if tag == "replace" and end - start == last - first:
            changes += [(start + k, start + k + 1, [wrong[first + k]]) for k in range(end - start)]
        elif tag != "equal":
            changes.append((start, end, wrong[first:last]))

    @cache
    def version(active: tuple[int, ...]) -> Callable[..., Any]:
        lines = list(right)
        for start, end, original in (changes[k] for k in reversed(active)):
            lines[start:end] = original
        return _defined("\n".join(lines), question.reference)

    @cache
    def switches() -> dict[Mistake, int]:
        """A line that changes no result is no bug."""
        trial = Trial(question, draw_cases(question, 0))

        def shows(change: int, k: int) -> bool:
            outcome = trial.call(lambda *given: version((change,))(*given), *trial.arguments(k))
            return not same(outcome, trial.expected[k], question.tolerance)

        real = [c for c in range(len(changes)) if any(shows(c, k) for k in trial.all)]
        message = "Not every bug is repaired yet."
        return {Mistake(f"bug-{number}", message): c for number, c in enumerate(real, start=1)}

    def flawed(slip: Slips, *arguments: Any) -> Any:
        return version(tuple(c for bug, c in switches().items() if slip(bug)))(*arguments)

    return flawed
