"""Check an answer and name its mistake.

Judging has three steps, so that a student's code can run in a process that holds no answer:
`cases.make_cases`; `observe.observe`, with `running/`; and `judge.judge`, with `diagnosis/` and
`scoring/`. `checker` joins them. The functions here import it when they are called, which keeps
`import lecture_lib` quick.
"""

import sys
from collections.abc import Mapping
from typing import Any

from lecture_lib.checks.result import Result, Summary

__all__ = ["Result", "Summary", "check", "ready", "summary"]


def check(id: str, answer: Any, *, seed: int = 0) -> Result:
    """Check the answer to one question: a function, a number or the letter of an option.

    A function is run on several inputs, which `seed` chooses. The result shows itself in a
    notebook, and has `.passed`, `.message` and `.points`.

    >>> def linear_cost(X, y, w, b, lambda_):
    ...     return (sum((X @ w + b - y) ** 2) + lambda_ * (w @ w + b**2)) / (2 * len(y))
    >>> result = check("linear_cost", linear_cost)
    >>> result.passed, result.mistake, result.section
    (False, 'bias-penalized', '3.4')
    """
    from lecture_lib.checks import catalogue, checker

    if not isinstance(id, str):
        return checker.misused()
    try:
        home = catalogue.home(id)
    except catalogue.UnknownName as error:
        return Result(id, False, str(error))
    return home.check_in(sys._getframe(1).f_globals, id, answer, seed)


def summary(assignment: str, answers: Mapping[str, Any]) -> Summary:
    """Check every answer of an assignment, as the grader will. In a notebook, pass `globals()`.

    An answer counts as it is now, or as its last `check` saw it if that was better.
    """
    from lecture_lib.checks import catalogue

    return catalogue.checker(assignment).summary(assignment, answers)


def ready(answers: Mapping[str, Any], *ids: str) -> bool:
    """Whether these answers, all of one assignment, work as they stand. If not, say which."""
    from lecture_lib.checks import catalogue

    return not ids or catalogue.home(ids[0]).ready(answers, *ids)
