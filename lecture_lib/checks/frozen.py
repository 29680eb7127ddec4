"""Questions without their solutions, for students who work on a private assignment.

`freeze` runs the reference and each known mistake on the practice inputs and keeps only the
results. `thaw` turns these back into questions whose reference is a table to look up, so the
usual judge gives the usual diagnoses.
"""

import gzip
import json
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from lecture_lib.checks import kinds, model
from lecture_lib.checks.authoring import Assignment, Code
from lecture_lib.checks.cases import draw_cases, seed_of
from lecture_lib.checks.compare import FAILED
from lecture_lib.checks.diagnosis import starter_bugs
from lecture_lib.checks.diagnosis.known_mistakes import Search
from lecture_lib.checks.model import (
    Case,
    Credit,
    FunctionQuestion,
    Mistake,
    Question,
    Slips,
    Written,
)
from lecture_lib.checks.running.transport import Given, Json, decode, encode
from lecture_lib.checks.trial import PENALTIES, Trial

VERSION = 2
SEEDS = 3
_COMMON = ("id", "title", "points", "section", "text", "hints", "starter", "chapter")
_PLAIN = ("parameters", "returns", "tolerance", "allow", "budget", "has_bug")


class Thawed(NamedTuple):
    """The `markable` questions can tell a right answer from a wrong one, for so many `seeds`."""

    assignment: Assignment
    markable: set[str]
    seeds: int


def freeze(assignment: Assignment) -> bytes:
    """The file for students: inputs and results, with no code and no number or choice's answer."""
    with np.errstate(all="ignore"):
        parts = [_freeze_part(part) for part in assignment.parts]
    about = {name: getattr(assignment, name) for name in ("name", "title", "introduction")}
    content = {"version": VERSION, "about": about, "withheld": assignment.withheld, "parts": parts}
    return gzip.compress(json.dumps(content).encode(), mtime=0)


def thaw(data: bytes) -> Thawed:
    """The assignment that `freeze` wrote, now or in an earlier release."""
    content = json.loads(gzip.decompress(data))
    if content["version"] > VERSION:
        raise ValueError("This assignment needs a newer lecture_lib; upgrade it.")
    seeds = SEEDS if content["version"] > 1 else 1
    content = content if content["version"] > 1 else _from_version_1(content["questions"])
    assignment = Assignment(**content["about"], withheld=tuple(content["withheld"]))
    markable = {part["id"] for part in content["parts"] if "tables" in part.get("function", ())}
    assignment.parts = parts = [_thaw_part(part) for part in content["parts"]]
    assignment.questions = {part.id: part for part in parts if isinstance(part, Question)}
    assignment.written_questions = {part.id: part for part in parts if isinstance(part, Written)}
    return Thawed(assignment, markable, seeds)


def _from_version_1(questions: list[Json]) -> Json:
    """It held only the questions, without their wording, and the cases of seed 0."""
    for entry in questions:
        entry |= {"title": "", "text": "", "hints": ()}
        if "letters" in entry:
            entry["options"] = dict.fromkeys(entry["letters"], "")
        if function := entry.get("function"):
            function["cases"] = [[[*case, None] for case in function["cases"]]]
    about = {"name": "released", "title": "", "introduction": ""}
    return {"about": about, "withheld": (), "parts": questions}


def _freeze_part(part: str | Code | Question | Written) -> Json:
    if isinstance(part, str):
        return {"prose": part}
    if isinstance(part, Code):
        return {"code": [part.source, part.needs, part.draws]}
    if isinstance(part, Written):
        return {"written": {n: getattr(part, n) for n in ("id", "title", "points", "text")}}
    entry = {name: getattr(part, name) for name in _COMMON}
    if isinstance(part, FunctionQuestion):
        entry["function"] = _freeze(part)
    elif isinstance(part, model.ChoiceQuestion):
        entry["options"] = dict(part.options)
    elif isinstance(part, model.NumberQuestion):
        entry["shape"] = np.shape(part.answer)
    return entry


def _thaw_part(entry: Json) -> str | Code | Question | Written:
    common: Json = {name: entry[name] for name in _COMMON if name in entry} | {"solution": ""}
    match entry:
        case {"prose": text}:
            return text
        case {"code": [source, needs, draws]}:
            return Code(source, tuple(needs), draws)
        case {"written": fields}:
            return Written(**fields, rubric=())
        case {"function": function}:
            return _thaw(common, function)
        case {"options": options}:
            wrong = dict.fromkeys(options, kinds.UNKNOWN)
            return model.ChoiceQuestion(**common, options=options, answer="", wrong=wrong)
    return model.NumberQuestion(**common, answer=np.zeros(entry["shape"]), tolerance=0, wrong=())


def _key(arguments: Sequence[Any]) -> str:
    """Identifies a case. A function among the arguments is known by what it gives names to."""
    named = [
        {name: a.__globals__.get(name) for name in a.__code__.co_names} if callable(a) else a
        for a in arguments
    ]
    return json.dumps([encode(item) for item in named])


def _freeze(question: FunctionQuestion) -> Json:
    drawn = [draw_cases(question, seed) for seed in range(SEEDS)]
    trial = Trial(question, [case for cases in drawn for case in cases])
    frozen = {name: getattr(question, name) for name in _PLAIN}
    frozen |= {"forbid": question.forbid, "example": question.example is not None}
    frozen |= {"credit": question.credit, "bugs": starter_bugs.of(question)}
    frozen["cases"] = [
        [[[*map(encode, c.arguments)], c.when, c.loop_limit, c.exposes] for c in cases]
        for cases in drawn
    ]
    different = len({str(case[0]) for cases in frozen["cases"] for case in cases})
    distinct = len({_key(trial.arguments(k)) for k in trial.all})
    # The instructor's own `judge` or `tidy` is code, which stays with the instructor.
    if question.judge or question.tidy or distinct < different:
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
            goes_on = len(active) < 2 or set(active) <= set(frozen["bugs"])
            further = list(dict.fromkeys(further)) if goes_on else []
            offered = [numbers.setdefault(mistake, len(numbers)) for mistake in further]
            outcome = outcome if active else trial.expected[k]
            table[name] = [{"failed": True} if outcome is FAILED else encode(outcome), offered]
            waiting += [(*active, mistake) for mistake in further]
        tables.append(table)
    plain = [trial.without_penalty(k) for k in trial.all if trial.penalty]
    frozen["unpenalized"] = [None if outcome is FAILED else encode(outcome) for outcome in plain]
    return frozen | {"tables": tables, "mistakes": list(numbers)}


def _combination(numbers: Sequence[int]) -> str:
    return " ".join(map(str, sorted(numbers)))


def _argument(data: Any) -> Any:
    if isinstance(data, dict) and "given" in data:
        return Given(data["given"], decode(data["constants"]))
    return decode(data)


def _case(arguments: list[Any], when: str, limit: int | None, exposes: list[Any] | None) -> Case:
    mistake = Mistake(*exposes) if exposes else None
    return Case(*map(_argument, arguments), when=when, loop_limit=limit, exposes=mistake)


def _thaw(common: Json, frozen: Json) -> FunctionQuestion:
    drawn = [[_case(*case) for case in cases] for cases in frozen["cases"]]
    every = (case[0] for cases in frozen["cases"] for case in cases)
    keys = [_key([decode(item, trusted=True) for item in arguments]) for arguments in every]
    tables = dict(zip(keys, frozen.get("tables", ()), strict=False))
    for key, outcome in zip(keys, frozen.get("unpenalized", ()), strict=False):
        named = zip(frozen["parameters"], json.loads(key), strict=False)
        zeroed = [encode(decode(a) * 0) if name in PENALTIES else a for name, a in named]
        tables.setdefault(json.dumps(zeroed), {"": [outcome, []]})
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
        inputs=lambda rng: drawn[seed_of(rng)][frozen["example"] :],
        example=drawn[0][0] if frozen["example"] else None,
        forbid={name: why and Mistake(*why) for name, why in frozen["forbid"].items()},
        credit=Credit(*frozen.get("credit", ())),
        bugs=tuple(Mistake(*fields) for fields in frozen.get("bugs", ())),
        judge=None if tables else lambda case, value: None,
    )
