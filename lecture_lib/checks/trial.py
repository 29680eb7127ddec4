"""A student's results beside the reference's, case by case."""

from collections.abc import Callable, Sequence
from copy import deepcopy
from functools import cached_property
from typing import Any

import numpy as np

from lecture_lib.checks.compare import FAILED, as_array, parts, same
from lecture_lib.checks.model import Case, FunctionQuestion
from lecture_lib.checks.running.transport import Given, decode, encode

PENALTIES = ("lambda_", "lambdas")


class Trial:
    """`values[k]` is what the student's function gave for `cases[k]`, or FAILED."""

    def __init__(
        self, question: FunctionQuestion, cases: list[Case], values: Sequence[Any] = ()
    ) -> None:
        self.question = question
        self.cases = cases
        self.values = [self._tidy(value) for value in values]
        self.all = range(len(cases))
        self.parts: Sequence[int | None] = range(len(question.returns)) or [None]
        self.reshaped = False  # Whether `wrong_form.repair` has put the values in their right form.
        self.penalty = next((p for p in question.parameters if p in PENALTIES), None)
        self._arguments = [
            [decode(encode(a), trusted=True) if isinstance(a, Given) else a for a in case.arguments]
            for case in cases
        ]

    @cached_property
    def expected(self) -> list[Any]:
        """The reference's result for each case."""
        return [self._tidy(self.question.reference(*self.arguments(k))) for k in self.all]

    def arguments(self, k: int) -> list[Any]:
        """A copy of the arguments of case k."""
        return list(map(_copied, self._arguments[k]))

    def named(self, k: int) -> dict[str, Any]:
        """The arguments of case k by name."""
        return dict(zip(self.question.parameters, self.arguments(k), strict=False))

    def call(self, function: Callable[..., Any], *arguments: Any) -> Any:
        """The outcome of a function that, like a student's, may fail."""
        try:
            return self._tidy(function(*arguments))
        except Exception:
            return FAILED

    def outcomes(self, function: Callable[..., Any]) -> list[Any]:
        """The outcome of such a function for each case."""
        return [self.call(function, *self.arguments(k)) for k in self.all]

    def without_penalty(self, k: int) -> Any:
        """The reference's outcome for case k with λ = 0."""
        arguments = self.named(k)
        arguments[str(self.penalty)] *= 0
        return self.call(self.question.reference, *arguments.values())

    def agrees(self, k: int, outcome: Any, part: int | None = None) -> bool:
        """Whether the student's result for case k, or one part of it, equals `outcome`'s."""
        if self.values[k] is FAILED:  # Where NumPy gives NaN, the `math` module raises.
            return outcome is FAILED or (isinstance(outcome, float) and not np.isfinite(outcome))
        if part is None:
            return same(self.values[k], outcome, self.question.tolerance)
        return same(
            self.part(self.values[k], part), self.part(outcome, part), self.question.tolerance
        )

    def part(self, outcome: Any, part: int | None) -> Any:
        """One of several returned results; with None, the whole."""
        if part is None:
            return outcome
        pairs = parts(outcome, self.question.returns)
        return pairs[part][0] if pairs else FAILED

    def wrong(self, among: Sequence[int] | None = None, part: int | None = None) -> list[int]:
        """The cases that the student got wrong."""
        among = self.all if among is None else among
        return [k for k in among if not self.agrees(k, self.expected[k], part)]

    @cached_property
    def ordinary(self) -> list[int]:
        """The cases that are not edge cases."""
        return [k for k in self.all if not self.cases[k].when]

    @cached_property
    def typical(self) -> list[int]:
        """The ordinary cases but for the example, whose round numbers can make it an edge case."""
        drawn = [k for k in self.ordinary if self.cases[k] is not self.question.example]
        return drawn or list(self.all)

    def earns(self, part: int) -> bool:
        """Whether one of several results is right, and could not be had without any work."""
        return not self.wrong(self.typical, part) and not self.is_idle(self.expected, part)

    def is_choice(self, part: int | None) -> bool:
        """Whether a result has few possible values: whole numbers, or entries of the arguments."""
        for k in self.typical:
            result = as_array(self.part(self.expected[k], part))
            given = [a.ravel() for a in map(as_array, self._arguments[k]) if a is not None]
            if result is None:
                continue
            if not np.isin(result, np.concatenate([*given, result.round().ravel()])).all():
                return False
        return True

    def is_trivial(self, *, constants: bool = True) -> bool:
        """Whether the results are wrong, and are only `constants` or the arguments handed back."""
        are_idle = all(self.is_idle(self.values, part, constants) for part in self.parts)
        return are_idle and bool(self.wrong(self.typical))

    def is_idle(self, outcomes: list[Any], part: int | None, constants: bool = True) -> bool:
        """Whether one result of these outcomes is only a constant or an argument handed back."""
        results = {k: self.part(outcomes[k], part) for k in self.typical}
        results = {k: result for k, result in results.items() if result is not FAILED}
        arrays = {k: as_array(result) for k, result in results.items()}
        if len(results) < 2:
            return False
        first = next(iter(results.values()))
        if all(same(result, first, 1e-12) for result in results.values()):
            return constants
        if any(array is None for array in arrays.values()):
            return False
        is_filler = len(np.unique(np.concatenate([a.ravel() for a in arrays.values()]))) <= 1
        return (is_filler and constants) or any(
            all(same(self._arguments[k][place], array, 1e-12) for k, array in arrays.items())
            for place in range(len(self._arguments[0]))
        )

    @cached_property
    def unpenalized(self) -> list[int]:
        """The cases with λ = 0."""
        return [k for k in self.all if self.penalty and not np.any(self.named(k)[self.penalty])]

    def _tidy(self, value: Any) -> Any:
        if self.question.tidy is None or value is FAILED or value is None:
            return value
        try:
            return self.question.tidy(value)
        except (TypeError, ValueError, IndexError, AttributeError, KeyError):
            return value  # The comparison will say what is wrong with its form.


def _copied(value: Any) -> Any:
    if isinstance(value, np.ndarray):
        return value.copy()
    return deepcopy(value) if isinstance(value, (list, tuple, dict, set)) else value
