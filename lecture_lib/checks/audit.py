"""Find the faults of an assignment before a student does."""

from collections.abc import Iterator
from itertools import combinations
from typing import Any

import numpy as np

from lecture_lib import sections
from lecture_lib.checks.authoring import Assignment, Code
from lecture_lib.checks.cases import draw_cases, make_cases
from lecture_lib.checks.compare import same
from lecture_lib.checks.diagnosis import starter_bugs
from lecture_lib.checks.diagnosis.known_mistakes import Search
from lecture_lib.checks.judge import judge
from lecture_lib.checks.model import FunctionQuestion, NumberQuestion, Question
from lecture_lib.checks.observe import observe
from lecture_lib.checks.result import Result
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
                faults += [f"{question.id}: {fault}" for fault in _mistakes(question, seed)]
    return list(dict.fromkeys(faults))


def _check(question: Question, scope: dict[str, Any], seed: int) -> Result:
    return judge(question, seed, observe(scope[question.id], make_cases(question, seed)))


def _mistakes(question: Question, seed: int) -> Iterator[str]:
    """Each known mistake must give results of its own, and name a section that exists."""
    if isinstance(question, NumberQuestion):
        right, wrong = question.answer, question.wrong
    elif isinstance(question, FunctionQuestion) and question.flawed:
        trial = Trial(question, draw_cases(question, seed), [])
        search, right = Search(trial), trial.expected
        if not same([search.run((), k)[0] for k in trial.all], right, question.tolerance):
            yield "with every switch off, `flawed` differs from the solution"
        starter = starter_bugs.defined(question.starter, question.reference)
        trial.values = [trial.call(starter, *trial.arguments(k)) for k in trial.all]
        if question.bugs and not search.matches(question.bugs, trial.all):
            yield "with the switches in `bugs` on, `flawed` differs from the starter"
        offered = dict.fromkeys(mistake for k in trial.all for mistake in search.run((), k)[1])
        wrong = [([search.run((m,), k)[0] for k in trial.all], m) for m in offered]
    else:
        return
    for outcome, mistake in wrong:
        try:
            if mistake.section:
                sections.find(mistake.section)
        except ValueError as error:
            yield f"{mistake.key}: {error}"
        if mistake.share is not None and not 0 <= mistake.share <= 1:
            yield f"{mistake.key}: a share is from 0 to 1"
        if same(outcome, right, question.tolerance):
            yield f"no input exposes {mistake.key}"
    for (one, first), (other, second) in combinations(wrong, 2):
        if first.key != second.key and same(one, other, question.tolerance):
            yield f"no input tells {first.key} from {second.key}"
