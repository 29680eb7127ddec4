"""What a question is made of."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from copy import copy
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np


class Mistake(NamedTuple):
    """A kind of wrong answer: a stable key, what to tell the student, and what to reread.

    With no section of its own, a mistake points to the section of the question. `share` is the
    share of the points for an answer with this mistake, if it is not to be the usual one.
    """

    key: str
    message: str
    section: str | None = None
    share: float | None = None

    def worded(
        self, message: str, section: str | None = None, share: float | None = None
    ) -> "Mistake":
        """The same kind of mistake, told in the terms of one question."""
        share = self.share if share is None else share
        return Mistake(self.key, message, section or self.section, share)


class Credit(NamedTuple):
    """The shares of a question's points, from 0 to 1, for an answer that is partly right.

    part: of the points of each right result, when there are several.
    edge_case: for an answer that is right on ordinary inputs.
    slip: for an answer that is right but for one known mistake. A second multiplies it again.
    form: for right values that are in the wrong order or shape, printed, or rounded too much,
        and for a function that changes an argument.
    repair: of the points of each bug that is repaired.
    """

    part: float = 1
    edge_case: float = 0.75
    slip: float = 0.5
    form: float = 0.75
    repair: float = 1


NO_CREDIT = Credit(0, 0, 0, 0, 0)


class Slips:
    """The switches of a `flawed` function: which mistakes it should make on this call.

    >>> half = Mistake("no-half", "Is the ½ there?")
    >>> Slips().pick(0.5, {half: 1.0}), Slips({half}).pick(0.5, {half: 1.0}), Slips()(half)
    (0.5, 1.0, False)
    """

    def __init__(self, active: Iterable[Mistake] = ()) -> None:
        self.active = tuple(active)
        self.offered: list[Mistake] = []

    def __call__(self, mistake: Mistake) -> bool:
        """Whether to make this mistake."""
        self.offered.append(mistake)
        return mistake in self.active

    def pick(self, right: Any, wrong: Mapping[Mistake, Any]) -> Any:
        """The right value, or one of several wrong ones that exclude each other."""
        for mistake in self.active:
            if mistake in wrong:
                return wrong[mistake]
        self.offered.extend(wrong)
        return right


class Case:
    """The arguments of one call.

    `when` marks an edge case and completes the sentence "It goes wrong when ...". If only one
    kind of mistake fails such a case, name it as `exposes`. `secret` is for the question's own
    judge, and never reaches the student's process. If one line of the answer runs more than
    `loop_limit` times, the answer is not vectorized.
    """

    def __init__(
        self,
        *arguments: Any,
        when: str = "",
        exposes: Mistake | None = None,
        secret: Any = None,
        loop_limit: int | None = None,
    ) -> None:
        self.arguments = arguments
        self.when = when
        self.exposes = exposes
        self.secret = secret
        self.loop_limit = loop_limit

    def with_arguments(self, *arguments: Any) -> "Case":
        """The same kind of case, for a function that takes other arguments."""
        case = copy(self)
        case.arguments = arguments
        return case


class Score(NamedTuple):
    """What a question's own judge awards: a share of the points, from 0 to 1, and why.

    The shares of the cases are averaged. A case of `weight` 0 can only fail the answer.
    """

    share: float
    message: str
    weight: float = 1


@dataclass(frozen=True, kw_only=True, eq=False)
class Question:
    """What every question has. `starter` and `solution` are the source of its answer cell.

    `chapter` is the last one that the assignment has drawn on so far. Feedback points no further.
    `section` is "" if the author named none. The `note` of a problem's part states its precision
    or its symbols.
    """

    id: str
    title: str
    points: float
    section: str
    text: str
    hints: tuple[str, ...]
    starter: str
    solution: str
    note: str = ""
    chapter: int = 99
    credit: Credit = Credit()  # noqa: RUF009


@dataclass(frozen=True, kw_only=True, eq=False)
class NumberQuestion(Question):
    """The answer is a variable that holds a number, or a list of numbers.

    `tolerance` is relative and `margin` absolute. An answer within either is right.
    Unless `digits` is 0, an answer that is right to that many significant digits is also right.
    """

    answer: Any
    tolerance: float
    wrong: Sequence[tuple[Any, Mistake]]
    digits: int = 0
    margin: float = 0

    def leeway(self, value: float) -> float:
        """How far from `value` an answer may lie, and still count as that value."""
        return max(self.margin, self.tolerance * abs(value))


@dataclass(frozen=True, kw_only=True, eq=False)
class ChoiceQuestion(Question):
    """The answer is a variable that holds the letter of an option."""

    options: Mapping[str, str]
    answer: str
    wrong: Mapping[str, Mistake]


@dataclass(frozen=True, kw_only=True, eq=False)
class FormulaQuestion(Question):
    """The answer is text that `formulas.parse` reads. Each symbol maps to its range of values."""

    answer: str
    symbols: Mapping[str, tuple[float, float]]
    wrong: Sequence[tuple[str, Mistake]]


@dataclass(frozen=True, kw_only=True, eq=False)
class FunctionQuestion(Question):
    """The answer is a function. `Assignment.function` describes the fields."""

    reference: Callable[..., Any]
    parameters: tuple[str, ...]
    inputs: Callable[[np.random.Generator], Iterable[Case]]
    example: Case | None = None
    flawed: Callable[..., Any] | None = None
    returns: tuple[str, ...] = ()
    tolerance: float = 1e-5
    allow: tuple[str, ...] = ()
    forbid: Mapping[str, Mistake | None] = field(default_factory=dict)
    tidy: Callable[[Any], Any] | None = None
    judge: Callable[[Case, Any], Mistake | Score | None] | None = None
    budget: int = 200_000
    has_bug: bool = False
    bugs: tuple[Mistake, ...] = ()


@dataclass(frozen=True, kw_only=True, eq=False)
class Written:
    """A question that is answered in words and marked by a person, who alone sees `rubric`."""

    id: str
    title: str
    points: float
    text: str
    rubric: tuple[str, ...]
