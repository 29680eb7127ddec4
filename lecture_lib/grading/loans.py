"""Right functions that a student's process may call. They run here, on arguments from there."""

import sys
import time
from collections.abc import Iterable
from types import FrameType
from typing import Any

import numpy as np

from lecture_lib.calling import positional
from lecture_lib.checks.model import FunctionQuestion
from lecture_lib.checks.running.lending import Loan

LARGEST = 20_000  # For a count such as a degree, and for the length of an array.


def loans(questions: Iterable[FunctionQuestion], seconds: float) -> dict[str, Loan]:
    """Each question's reference. No limit of the sandbox holds here, so each call has its own."""
    return {question.id: _loan(question, seconds) for question in questions}


def _loan(question: FunctionQuestion, seconds: float) -> Loan:
    reference = positional(question.reference, len(question.parameters))

    def limited(*arguments: Any) -> Any:
        if _scale(arguments) > LARGEST:
            raise ValueError("an argument is too large")
        deadline, previous = time.monotonic() + seconds, sys.gettrace()

        def watch(frame: FrameType, event: str, argument: object) -> Any:
            if time.monotonic() > deadline:
                raise TimeoutError
            return watch

        sys.settrace(watch)
        try:
            with np.errstate(all="ignore"):
                return reference(*arguments)
        finally:
            sys.settrace(previous)

    return Loan(limited, question.parameters)


def _scale(value: Any) -> int:
    if isinstance(value, np.ndarray):
        return max(value.shape, default=0)
    if isinstance(value, list | tuple):
        return max([len(value), *map(_scale, value)])
    return abs(value) if isinstance(value, int) else 0
