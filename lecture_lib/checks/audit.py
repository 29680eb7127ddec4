"""Find the faults of an assignment before a student does."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import combinations
from typing import Any

import numpy as np

from lecture_lib import sections
from lecture_lib.checks.authoring import Assignment, Code
from lecture_lib.checks.cases import draw_cases, make_cases
from lecture_lib.checks.compare import NEAR_ZERO, as_array, same
from lecture_lib.checks.diagnosis import starter_bugs
from lecture_lib.checks.diagnosis.known_mistakes import Search
from lecture_lib.checks.judge import judge
from lecture_lib.checks.model import (
    ChoiceQuestion,
    FunctionQuestion,
    Mistake,
    NumberQuestion,
    Question,
)
from lecture_lib.checks.observe import observe
from lecture_lib.checks.result import Result
from lecture_lib.checks.short_answers.judging import matches
from lecture_lib.checks.trial import Trial


def solved(assignment: Assignment) -> dict[str, Any]:
    """The variables of a notebook in which every question has its solution."""
    scope: dict[str, Any] = {"__name__": "__main__", "np": np}
    for part in assignment.parts:
        if isinstance(part, Question):
            exec(part.solution, scope)
        elif isinstance(part, Code) and not part.needs and not part.draws:
            exec(part.source, scope)
    return scope


def audit(assignment: Assignment, seeds: int = 3) -> list[str]:
    """What is wrong with the assignment's questions; an empty list if nothing is."""
    scope, faults = solved(assignment), []
    for question in assignment.questions.values():
        untouched = dict(scope)
        exec(question.starter, untouched)
        for seed in range(seeds):
            if not (result := _check(question, scope, seed)).passed:
                faults.append(f"{question.id}: the solution fails: {result.message}")
            if _check(question, untouched, seed).points:
                faults.append(f"{question.id}: the starter code earns points")
            with np.errstate(all="ignore"):
                faults += [f"{question.id}: {fault}" for fault in _faults(question, seed)]
    return list(dict.fromkeys(faults))


def _check(question: Question, scope: dict[str, Any], seed: int) -> Result:
    return judge(question, seed, observe(scope[question.id], make_cases(question, seed)))


def _faults(question: Question, seed: int) -> Iterator[str]:
    """Each known mistake must give results of its own, and name a section that exists."""
    if isinstance(question, ChoiceQuestion):
        yield from _in_wording(question.wrong.values())
    elif isinstance(question, NumberQuestion):
        yield from _in_wording(mistake for _, mistake in question.wrong)
        yield from _alike(question.answer, question.wrong, partial(matches, question))
    elif isinstance(question, FunctionQuestion):
        yield from _in_function(question, Trial(question, draw_cases(question, seed)))


def _in_function(question: FunctionQuestion, trial: Trial) -> Iterator[str]:
    others = [*question.forbid.values(), *(case.exposes for case in trial.cases)]
    yield from _in_wording(filter(None, others))
    if not question.judge and any(_is_tiny(trial, part) for part in trial.parts):
        yield "a result is so small that wrong ones pass; ask for another unit, or its logarithm"
    if not question.flawed:
        return
    search, agree = Search(trial), partial(same, tolerance=question.tolerance)
    if not agree(search.outcomes(()), trial.expected):
        yield "with every switch off, `flawed` differs from the solution"
    trial.values = trial.outcomes(starter_bugs.starter(question))
    if question.bugs and not search.matches(question.bugs, trial.all):
        yield "with the switches in `bugs` on, `flawed` differs from the starter"
    yield from _in_wording(search.offered())
    wrong = [(search.outcomes((mistake,)), mistake) for mistake in search.offered()]
    yield from _alike(trial.expected, wrong, agree)


def _is_tiny(trial: Trial, part: int | None) -> bool:
    """Whether a result is always lost in what `same` allows for rounding near 0."""
    arrays = [as_array(trial.part(result, part)) for result in trial.expected]
    sizes = [np.abs(array).max(initial=0) for array in arrays if array is not None]
    return bool(0 < max(sizes, default=0) < NEAR_ZERO / 100)


def _in_wording(mistakes: Iterable[Mistake]) -> Iterator[str]:
    for mistake in mistakes:
        try:
            if mistake.section:
                sections.find(mistake.section)
        except ValueError as error:
            yield f"{mistake.key}: {error}"
        if mistake.share is not None and not 0 <= mistake.share <= 1:
            yield f"{mistake.key}: a share is from 0 to 1"


def _alike(
    right: Any, wrong: Sequence[tuple[Any, Mistake]], agree: Callable[[Any, Any], bool]
) -> Iterator[str]:
    for outcome, mistake in wrong:
        if agree(outcome, right):
            yield f"no input exposes {mistake.key}"
    for (one, first), (other, second) in combinations(wrong, 2):
        if first.key != second.key and agree(one, other):
            yield f"no input tells {first.key} from {second.key}"
