"""Questions without their solutions, for students who work on a private assignment.

`freeze` runs the reference and each known mistake on the practice inputs and keeps only the
results. `thaw` turns these back into questions whose reference is a table to look up, so the
usual judge gives the usual diagnoses.
"""

import gzip
import json
from collections.abc import Sequence
from typing import Any

import numpy as np

from lecture_lib.checks import model
from lecture_lib.checks.authoring import Assignment
from lecture_lib.checks.cases import draw_cases
from lecture_lib.checks.compare import FAILED
from lecture_lib.checks.model import Case, FunctionQuestion, Mistake, Question, Slips
from lecture_lib.checks.search import Search
from lecture_lib.checks.transport import Given, decode, encode
from lecture_lib.checks.trial import Trial

VERSION = 1
Json = dict[str, Any]
_PLAIN = ("parameters", "returns", "tolerance", "allow", "budget", "has_bug")


def freeze(assignment: Assignment) -> bytes:
    """The file for students: inputs and results, with no code and no number or choice's answer."""
    frozen = []
    for question in assignment.questions.values():
        entry = {name: getattr(question, name) for name in ("id", "points", "section", "starter")}
        if isinstance(question, FunctionQuestion):
            with np.errstate(all="ignore"):
                entry["function"] = _freeze(question)
        elif isinstance(question, model.ChoiceQuestion):
            entry["letters"] = list(question.options)
        elif isinstance(question, model.NumberQuestion):
            entry["shape"] = np.shape(question.answer)
        frozen.append(entry)
    return gzip.compress(json.dumps({"version": VERSION, "questions": frozen}).encode(), mtime=0)


def thaw(data: bytes) -> list[tuple[Question, bool]]:
    """Each question, and whether it can tell a right answer from a wrong one."""
    content = json.loads(gzip.decompress(data))
    if content["version"] > VERSION:
        raise ValueError("This assignment needs a newer lecture_lib; upgrade it.")
    found: list[tuple[Question, bool]] = []
    for entry in content["questions"]:
        function, letters, shape = (
            entry.pop(key, None) for key in ("function", "letters", "shape")
        )
        entry |= {"title": "", "text": "", "hints": ("", ""), "solution": ""}
        question: Question
        if function:
            question = _thaw(entry, function)
        elif letters:
            wrong = dict.fromkeys(letters, Mistake("unknown", ""))
            options = dict.fromkeys(letters, "")
            question = model.ChoiceQuestion(**entry, options=options, answer="", wrong=wrong)
        else:
            question = model.NumberQuestion(**entry, answer=np.zeros(shape), tolerance=0, wrong=())
        found.append((question, bool(function and "tables" in function)))
    return found


def _key(arguments: Sequence[Any]) -> str:
    """Identifies a case. A function among the arguments is known by what it gives names to."""
    named = [
        {name: a.__globals__.get(name) for name in a.__code__.co_names} if callable(a) else a
        for a in arguments
    ]
    return json.dumps([encode(item) for item in named])


def _freeze(question: FunctionQuestion) -> Json:
    cases = draw_cases(question, 0)
    trial = Trial(question, cases, [])
    frozen = {name: getattr(question, name) for name in _PLAIN}
    frozen |= {"forbid": question.forbid, "example": question.example is not None}
    frozen["cases"] = [[[*map(encode, c.arguments)], c.when, c.loop_limit] for c in cases]
    distinct = len({_key(trial.arguments(k)) for k in trial.all})
    # The instructor's own `judge` or `tidy` is code, which stays with the instructor.
    if question.judge or question.tidy or distinct < len({str(c[0]) for c in frozen["cases"]}):
        return frozen
    search, numbers, tables = Search(trial), dict[Mistake, int](), []
    for k in trial.all:
        table = {"": [encode(trial.expected[k]), []]}
        waiting: list[tuple[Mistake, ...]] = [()] if question.flawed else []
        for active in waiting:
            name = _combination([numbers[mistake] for mistake in active])
            if active and name in table:
                continue
            outcome, further = search.run(active, k)
            further = list(dict.fromkeys(further)) if len(active) < 2 else []
            offered = [numbers.setdefault(mistake, len(numbers)) for mistake in further]
            outcome = outcome if active else trial.expected[k]
            table[name] = [{"failed": True} if outcome is FAILED else encode(outcome), offered]
            waiting += [(*active, mistake) for mistake in further]
        tables.append(table)
    return frozen | {"tables": tables, "mistakes": list(numbers)}


def _combination(numbers: Sequence[int]) -> str:
    return " ".join(map(str, sorted(numbers)))


def _argument(data: Any) -> Any:
    if isinstance(data, dict) and "given" in data:
        return Given(data["given"], decode(data["constants"]))
    return decode(data)


def _thaw(common: Json, frozen: Json) -> FunctionQuestion:
    cases = [Case(*map(_argument, a), when=when, loop_limit=n) for a, when, n in frozen["cases"]]
    keys = [_key([decode(item, trusted=True) for item in case[0]]) for case in frozen["cases"]]
    tables = dict(zip(keys, frozen.get("tables", ()), strict=False))
    mistakes = [Mistake(*fields) for fields in frozen.get("mistakes", ())]

    def flawed(slips: Slips, *arguments: Any) -> Any:
        active = _combination([mistakes.index(mistake) for mistake in slips.active])
        outcome, offered = tables[_key(arguments)][active]
        slips.offered += [mistakes[number] for number in offered]
        return decode(outcome)  # Raises for a mistake that raised.

    fields = {k: tuple(v) if isinstance(v, list) else v for k, v in frozen.items() if k in _PLAIN}
    return FunctionQuestion(
        **common,
        **fields,  # type: ignore[arg-type]
        reference=lambda *arguments: flawed(Slips(), *arguments),
        flawed=flawed,
        inputs=lambda rng: cases[frozen["example"] :],
        example=cases[0] if frozen["example"] else None,
        forbid={name: why and Mistake(*why) for name, why in frozen["forbid"].items()},
        judge=None if tables else lambda case, value: None,
    )
