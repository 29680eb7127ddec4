"""Turn what was observed into a result. No student code runs here."""

import warnings
from typing import Any

import numpy as np

from lecture_lib import sections
from lecture_lib.checks import behaviour, errors, form
from lecture_lib.checks.cases import draw_cases
from lecture_lib.checks.compare import FAILED
from lecture_lib.checks.diagnose import diagnose, untouched
from lecture_lib.checks.model import (
    FunctionQuestion,
    Mistake,
    Question,
    Score,
)
from lecture_lib.checks.result import Result
from lecture_lib.checks.short_answers import judge_short
from lecture_lib.checks.transport import decode
from lecture_lib.checks.trial import Trial

_NUMPY_BASICS = "0#the-numpy-you-need"
# The section above has the short form of each of these.
_ON_ARRAYS = (
    "6#from-one-feature-to-many",
    "6#the-dot-product",
    "7#counting-from-1-and-from-0",
    "7#the-whole-data-set-at-once",
    "7#the-broadcasting-trap",
)


def judge(question: Question, seed: int, seen: dict[str, Any], *, hidden: bool = False) -> Result:
    """Judge what `observe` saw when it ran the job `make_cases(question, seed)`.

    With `hidden`, the message quotes no input or result except those of the public example.
    An answer that does not exist is `observe(None, job)`.
    """
    with np.errstate(all="ignore"), warnings.catch_warnings():
        warnings.simplefilter("ignore")
        outcome = _assess(question, seed, seen, hidden)
    if isinstance(outcome, Score):
        points = round(question.points * min(max(0.0, float(outcome.share)), 1), 2)
        return Result(
            question.id, bool(outcome.share >= 1), outcome.message, points, question.points
        )
    if not outcome:
        return Result(question.id, True, "Correct.", question.points, question.points)
    return failure(question, *outcome)


def failure(question: Question, *mistakes: Mistake) -> Result:
    """A result with no points, whose message names each mistake and its section."""
    placed = tuple(m._replace(section=_section(question, m)) for m in dict.fromkeys(mistakes))
    lines = [mistake.message for mistake in placed]
    if placed[0].key != "unanswered":
        reading = dict.fromkeys(str(sections.find(str(mistake.section))) for mistake in placed)
        lines.append(f"See section {' and '.join(reading)}.")
    return Result(question.id, False, "\n".join(lines), 0, question.points, placed)


def _section(question: Question, mistake: Mistake) -> str:
    """The section to reread, which is never in a chapter that the student has yet to reach."""
    section = sections.find(mistake.section or question.section)
    if section.chapter <= question.chapter:
        return section.number
    on_arrays = section in map(sections.find, _ON_ARRAYS)
    return sections.find(_NUMPY_BASICS).number if on_arrays else question.section


def _assess(
    question: Question, seed: int, seen: dict[str, Any], hidden: bool
) -> list[Mistake] | Score:
    if "runs" not in seen and seen["value"] is None:
        return [behaviour.UNANSWERED]
    if not isinstance(question, FunctionQuestion):
        return judge_short(question, decode(seen["value"]))
    if found := behaviour.signature(question, seen) or behaviour.delegation(question, seen):
        return found
    runs = seen["runs"]
    if runs[-1]["timeout"]:
        return [errors.endless(runs[-1])]
    cases = draw_cases(question, seed)
    trial = Trial(
        question, cases, [FAILED if run["error"] else decode(run["value"]) for run in runs]
    )
    manner = (
        behaviour.forbidden(question, seen)
        + behaviour.changed_arguments(question, seen)
        + behaviour.loops(cases, seen)
    )
    if _is_blank(trial, seen):
        return [behaviour.UNANSWERED]
    if found := untouched(trial, hidden):
        return found
    if question.judge:
        verdict = _own_judge(trial, seen, hidden)
        return verdict + manner if isinstance(verdict, list) else manner or verdict
    return (diagnose(trial, seen, hidden) if trial.wrong() else []) + manner


def _is_blank(trial: Trial, seen: dict[str, Any]) -> bool:
    """Whether the body is only `...`, `pass` or `return None, None`."""
    value = trial.values[0]
    empty = all(item is None for item in (value if isinstance(value, tuple) else [value]))
    return empty and len(seen["unused"]) >= len(trial.question.parameters)


def _own_judge(trial: Trial, seen: dict[str, Any], hidden: bool) -> list[Mistake] | Score:
    question, scores = trial.question, []
    assert question.judge
    for case, value, run in zip(trial.cases, trial.values, seen["runs"], strict=True):
        if run["error"]:
            raised = errors.exception(question, case, run["error"], hidden)
            return [raised, *behaviour.notebook_variables(question, seen)]
        if value is None:
            return [form.PRINTED if run["printed"] else form.NO_RETURN]
        try:
            verdict = question.judge(case, value)
        except (TypeError, ValueError, IndexError, KeyError, AttributeError):
            # A judge need only handle results of the right form.
            if misshapen := form.misshapen(trial):
                return misshapen
            raise
        if isinstance(verdict, Mistake):
            return [verdict]
        scores.append(verdict or Score(1, ""))
    messages = "\n".join(score.message for score in scores if score.message)
    earned = sum(score.share * score.weight for score in scores)
    return Score(earned / sum(score.weight for score in scores), messages or "Correct.")
