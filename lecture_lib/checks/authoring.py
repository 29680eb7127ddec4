"""Everything needed to write an assignment. docs/assignments.md is the guide."""

import inspect
import re
import textwrap
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from string import ascii_lowercase
from typing import Any, NotRequired, TypedDict, TypeVar, Unpack

import numpy as np
from numpy.typing import NDArray

from lecture_lib import sections
from lecture_lib.checks.diagnosis.starter_bugs import line_by_line
from lecture_lib.checks.model import (
    NO_CREDIT,
    Case,
    ChoiceQuestion,
    Credit,
    FunctionQuestion,
    Mistake,
    NumberQuestion,
    Question,
    Score,
    Slips,
    Written,
)
from lecture_lib.checks.running.transport import Given
from lecture_lib.plain_source import PLACEHOLDER, dedent, plain_source

__all__ = [
    "NO_CREDIT",
    "Array",
    "Assignment",
    "Case",
    "Credit",
    "Given",
    "Mistake",
    "Rng",
    "Score",
    "Slips",
]

Array = NDArray[Any]
Rng = np.random.Generator
F = TypeVar("F", bound=Callable[..., Any])


class Wording(TypedDict):
    """What every question states: `section` is the one to reread, as `sections.find` takes it."""

    title: str
    points: float
    text: str
    section: NotRequired[str | None]
    hints: NotRequired[Sequence[str] | None]
    credit: NotRequired[Credit]


@dataclass(frozen=True)
class Code:
    """A cell that students are given. It runs only once the questions in `needs` pass.

    A cell that `draws` uses matplotlib, which the browser lacks, so nothing may depend on it.
    """

    source: str
    needs: tuple[str, ...] = ()
    draws: bool = False


class Assignment:
    """An assignment: its `parts` are Markdown strings, `Code` and questions, in reading order.

    `withheld` names the data sets that answers must not be able to read while a class is graded.
    """

    def __init__(
        self, name: str, title: str, introduction: str, *, withheld: tuple[str, ...] = ()
    ) -> None:
        if not re.fullmatch(r"[a-z0-9]+(-[a-z0-9]+)*", name):
            raise ValueError(f"Name the assignment like 'my-homework-1', not {name!r}.")
        self.name = name
        self.title = title
        self.withheld = withheld
        self.introduction = _prose(introduction)
        self.parts: list[str | Code | Question | Written] = []
        self.questions: dict[str, Question] = {}
        self.written_questions: dict[str, Written] = {}

    @property
    def points(self) -> float:
        """The points of all questions that `check` marks; written ones come on top."""
        return sum(question.points for question in self.questions.values())

    def text(self, markdown: str) -> None:
        """Add prose."""
        self.parts.append(_prose(markdown))

    def code(self, source: str, *, needs: Sequence[str] = (), draws: bool = False) -> None:
        """Add a given cell. `needs` names the questions whose answers it uses."""
        if unknown := [name for name in needs if name not in self.questions]:
            raise ValueError(f"A cell needs {unknown}, but no earlier question has such an id.")
        self.parts.append(Code(dedent(source), tuple(needs), draws))

    def given(self, function: F) -> F:
        """Decorate a function that students are given, and that solutions may call."""
        self.code(plain_source(function)[1])
        return function

    def number(
        self,
        id: str,
        *,
        answer: Any,
        tolerance: float | None = None,
        wrong: Sequence[tuple[Any, Mistake]] = (),
        **wording: Unpack[Wording],
    ) -> None:
        """Ask for a number or a list of them, to a relative `tolerance`.

        With none, three significant digits are enough, but a count that is one off is wrong.
        """
        solution = f"{id} = {np.asarray(answer).tolist()!r}"
        starter = f"{id} = ...  # Replace the dots with your answer."
        fields = self._fields(id, wording, starter, solution)
        precision: dict[str, Any] = {"tolerance": tolerance}
        if tolerance is None:
            precision = {"tolerance": 1e-3, "digits": 3}
        # An entry that should be 0 is computed only to within rounding of the others.
        margin = 1e-12 * float(np.abs(answer).max()) or 1e-9
        self._add(NumberQuestion(**fields, **precision, answer=answer, wrong=wrong, margin=margin))

    def choice(
        self, id: str, *, options: Mapping[str, Mistake | None], **wording: Unpack[Wording]
    ) -> None:
        """Ask for one option. Each maps to the mistake behind it, and the right one to None."""
        letters = dict(zip(ascii_lowercase, options, strict=False))
        wrong = {letter: why for letter, text in letters.items() if (why := options[text])}
        if len(wrong) != len(options) - 1:
            raise ValueError(f"Exactly one option of {id} must map to None: the right one.")
        (answer,) = letters.keys() - wrong.keys()
        starter = f'{id} = ...  # Replace the dots with a letter in quotes, such as "z".'
        fields = self._fields(id, wording, starter, f'{id} = "{answer}"')
        self._add(ChoiceQuestion(**fields, options=letters, answer=answer, wrong=wrong))

    def written(
        self, id: str, *, title: str, points: float, text: str, rubric: str | Sequence[str]
    ) -> None:
        """Ask for an explanation or a derivation. `rubric` tells its marker what earns points."""
        self._check_id(id)
        lines = tuple(map(_prose, [rubric] if isinstance(rubric, str) else rubric))
        if points <= 0 or not any(lines) or not text.strip() or isinstance(rubric, Mapping):
            raise ValueError(f"{id} needs a text, a list of rubric lines and more than 0 points.")
        question = Written(id=id, title=title, points=points, text=_prose(text), rubric=lines)
        self.parts.append(question)
        self.written_questions[id] = question

    def function(
        self,
        *,
        inputs: Callable[[Rng], Iterable[Case]],
        example: Case | None = None,
        flawed: Callable[..., Any] | None = None,
        returns: tuple[str, ...] = (),
        starter: str | None = None,
        has_bug: bool = False,
        bugs: Sequence[Mistake] = (),
        tolerance: float = 1e-5,
        allow: tuple[str, ...] = (),
        forbid: Mapping[str, Mistake | None] | None = None,
        tidy: Callable[[Any], Any] | None = None,
        judge: Callable[[Case, Any], Mistake | Score | None] | None = None,
        budget: int = 200_000,
        **wording: Unpack[Wording],
    ) -> Callable[[F], F]:
        """Decorate a reference solution. Its name is the id; its docstring goes to the student.

        inputs: yields the cases, drawn from the generator that it is given.
        example: a public case, small enough to work by hand.
        flawed: `flawed(slip, *arguments)` is the solution with switches for the known mistakes.
        returns: the names of the results, if there are several.
        starter: the body that students start from. With `has_bug`, they must repair it.
        bugs: the starter's mistakes. They are worked out if left out, which takes longer.
        allow, forbid: dotted names of library functions, or of modules. Of `lecture_lib` and
            scikit-learn, only building blocks such as `predict` are allowed by default.
        tidy: puts a result in a standard form before it is compared, for example by sorting.
        judge: `judge(case, result)` takes the place of the comparison with the reference.
        budget: how many lines one call may run before it counts as endless.
        """

        def add(reference: F) -> F:
            opening, solution = plain_source(reference)
            body = textwrap.indent(dedent(starter), "    ") if starter else PLACEHOLDER
            question = FunctionQuestion(
                **self._fields(reference.__name__, wording, opening + body, solution),
                reference=reference,
                parameters=tuple(inspect.signature(reference).parameters),
                inputs=inputs,
                example=example,
                flawed=flawed,
                returns=returns,
                has_bug=has_bug or bool(bugs),
                bugs=tuple(bugs),
                tolerance=tolerance,
                allow=allow,
                forbid=forbid or {},
                tidy=tidy,
                judge=judge,
                budget=budget,
            )
            if has_bug and not flawed and not judge:
                question = replace(question, flawed=line_by_line(question))
            self._add(question)
            return reference

        return add

    def _check_id(self, id: str) -> None:
        if not id.isidentifier() or id in self.questions or id in self.written_questions:
            raise ValueError(f"The id {id!r} must be a Python name that no other question has.")

    def _fields(self, id: str, wording: Wording, starter: str, solution: str) -> dict[str, Any]:
        self._check_id(id)
        if missing := [name for name in ("title", "points", "text") if name not in wording]:
            raise ValueError(f"{id} needs `{missing[0]}=`.")
        if unknown := sorted(wording.keys() - Wording.__annotations__.keys()):
            raise ValueError(f"{id} has `{unknown[0]}=`, which this kind of question lacks.")
        if not wording["points"] > 0:
            raise ValueError(f"{id} needs more than 0 points.")
        credit, hints = wording.get("credit", Credit()), wording.get("hints") or ()
        if not isinstance(credit, Credit) or not all(0 <= share <= 1 for share in credit):
            raise ValueError(f"{id} needs shares from 0 to 1, as in `credit=Credit(slip=0.25)`.")
        section = sections.find(named).number if (named := wording.get("section")) else ""
        read = filter(None, [section, *(q.section for q in self.questions.values())])
        return {
            **wording,
            "id": id,
            "text": _prose(wording["text"]),
            "hints": tuple(map(_prose, [hints] if isinstance(hints, str) else hints)),
            "section": section,
            "chapter": max((sections.find(number).chapter for number in read), default=99),
            "starter": starter,
            "solution": solution,
        }

    def _add(self, question: Question) -> None:
        self.parts.append(question)
        self.questions[question.id] = question


def _prose(markdown: str) -> str:
    return sections.cite(dedent(markdown))
