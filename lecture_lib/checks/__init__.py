"""Check an answer and name its mistake.

Judging has three steps, so that a student's code can run in a process that holds no answer:
`cases.make_cases`, `observe.observe` and `judge.judge`. The functions here import those steps
when they are called, which keeps `import lecture_lib` quick.
"""

import time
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
    from lecture_lib.checks import catalogue
    from lecture_lib.checks.cases import make_cases
    from lecture_lib.checks.judge import judge
    from lecture_lib.checks.nearby import sharpen
    from lecture_lib.checks.observe import observe

    if not isinstance(id, str):
        usage = 'Give the name of the question first, in quotes: `check("name", name)`.'
        return Result("check", False, usage)
    try:
        question = catalogue.find(id)
    except catalogue.UnknownName as error:
        return Result(id, False, str(error))
    started = time.process_time()
    result = judge(question, seed, observe(answer, make_cases(question, seed)))
    return sharpen(question, seed, answer, result, started)


def summary(assignment: str, answers: Mapping[str, Any]) -> Summary:
    """Check every answer of an assignment as it is now. In a notebook, pass `globals()`."""
    from lecture_lib.checks import catalogue

    results = tuple(check(id, answers.get(id)) for id in catalogue.load(assignment).questions)
    named = answers.get("student_id") not in (None, ..., "")
    return Summary(results, "" if named else "Fill in student_id before you hand this in.")


def ready(answers: Mapping[str, Any], *ids: str) -> bool:
    """Whether these questions pass. If some do not, say which."""
    waiting = [id for id in ids if not check(id, answers.get(id)).passed]
    if waiting:
        print(f"Run this cell again when these pass: {', '.join(waiting)}.")
    return not waiting
