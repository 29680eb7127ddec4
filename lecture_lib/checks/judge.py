"""Turn what was observed into a result. No student code runs here."""

import warnings

import numpy as np

from lecture_lib import sections
from lecture_lib.checks import kinds
from lecture_lib.checks.cases import draw_cases
from lecture_lib.checks.compare import FAILED
from lecture_lib.checks.diagnosis import behaviour, exceptions, wrong_form
from lecture_lib.checks.diagnosis.diagnose import diagnose, untouched
from lecture_lib.checks.model import FunctionQuestion, Mistake, Question, Score
from lecture_lib.checks.result import Result
from lecture_lib.checks.running.transport import Json, decode
from lecture_lib.checks.scoring import credit
from lecture_lib.checks.scoring.credit import Earned
from lecture_lib.checks.short_answers.judging import judge_short
from lecture_lib.checks.trial import Trial

# `kinds.BASICS` has the short form of each of these.
_ON_ARRAYS = (
    "6#from-one-feature-to-many",
    "6#the-dot-product",
    "7#counting-from-1-and-from-0",
    "7#the-whole-data-set-at-once",
    "7#the-broadcasting-trap",
)
_CORRECT = Score(1, "Correct.")


def judge(question: Question, seed: int, seen: Json, *, hidden: bool = False) -> Result:
    """Judge what `observe` saw when it ran the job `make_cases(question, seed)`.

    With `hidden`, the message quotes no input or result except those of the public example.
    An answer that does not exist is `observe(None, job)`.
    """
    if "runs" not in seen and seen["value"] is None:
        return failure(question, kinds.UNANSWERED)
    with np.errstate(all="ignore"), warnings.catch_warnings(action="ignore"):
        if isinstance(question, FunctionQuestion):
            return _judge_function(question, seed, seen, hidden)
        value = decode(seen["value"])
        if found := judge_short(question, value):
            return partly_right(question, found, credit.for_short_answer(question, value, found[0]))
    return _scored(question, _CORRECT)


def partly_right(question: Question, mistakes: list[Mistake], earned: Earned) -> Result:
    """The result of a wrong answer that has earned this share."""
    points = _points(question, earned.share)
    why = f"This earns {points:g} of {question.points:g} points: {earned.reason}." if points else ""
    return failure(question, *mistakes, points=points, earned=why)


def failure(question: Question, *mistakes: Mistake, points: float = 0, earned: str = "") -> Result:
    """A result whose message names each mistake, what was `earned`, and the sections to reread."""
    placed = tuple(m._replace(section=_section(question, m)) for m in dict.fromkeys(mistakes))
    lines = [*dict.fromkeys(mistake.message for mistake in placed), earned]
    named = (sections.find(mistake.section) for mistake in placed if mistake.section)
    reading = dict.fromkeys(str(section) for section in named if section.in_book)
    if reading and placed[0].key != "unanswered":
        lines.append(f"See section {' and '.join(reading)}.")
    message = "\n".join(filter(None, lines))
    return Result(question.id, False, message, points, question.points, placed, earned)


def _section(question: Question, mistake: Mistake) -> str | None:
    """The section to reread, which is never in a chapter that the student has yet to reach."""
    if mistake.section:
        section = sections.find(mistake.section)
        if section.in_book and section.chapter <= question.chapter:
            return section.number
        if section in map(sections.find, _ON_ARRAYS):
            return sections.find(kinds.BASICS).number
    return question.section or None


def _scored(question: Question, score: Score) -> Result:
    points = _points(question, score.share)
    return Result(question.id, bool(score.share >= 1), score.message, points, question.points)


def _points(question: Question, share: float) -> float:
    if share >= 1:
        return question.points
    return round(question.points * max(0.0, float(share)), 2)


def trial_of(question: FunctionQuestion, seed: int, seen: Json) -> Trial:
    """The results that were seen, beside their cases."""
    cases, runs = draw_cases(question, seed), seen["runs"]
    values = [FAILED if run["error"] else decode(run["value"]) for run in runs]
    return Trial(question, cases, values + [FAILED] * (len(cases) - len(runs)))


def _judge_function(question: FunctionQuestion, seed: int, seen: Json, hidden: bool) -> Result:
    if found := behaviour.signature(question, seen) or behaviour.delegation(question, seen):
        return failure(question, *found)
    trial = trial_of(question, seed, seen)
    cases, runs = trial.cases, seen["runs"]
    if runs[-1]["timeout"]:
        found = [exceptions.endless(runs[-1])]
        if cases[len(runs) - 1].when and not question.judge:  # Only on an edge case.
            return partly_right(question, found, credit.for_function(trial, found, ()))
        return failure(question, *found)
    if seen["stray_return"] and all(value is None for value in trial.values):
        return failure(question, wrong_form.RETURN_OUTSIDE)
    if _is_blank(trial, seen):
        return failure(question, kinds.UNANSWERED)
    manner = (
        behaviour.forbidden(question, seen)
        + behaviour.changed_arguments(question, seen)
        + behaviour.loops(cases, seen)
    )
    if found := untouched(trial, manner, hidden):
        return failure(question, *found)
    if question.judge:
        is_random = question.forbid.get("numpy.random.unseeded") in manner
        if is_random and not any(run["error"] for run in runs):
            return failure(question, *manner)  # Results that change by chance are no evidence.
        verdict = _own_judge(trial, seen, hidden)
        if isinstance(verdict, list):
            return failure(question, *verdict, *manner)
        return failure(question, *manner) if manner else _scored(question, verdict)
    found, slips = diagnose(trial, seen, hidden) if trial.wrong() else ([], ())
    if found := found + manner:
        return partly_right(question, found, credit.for_function(trial, found, slips))
    return _scored(question, _CORRECT)


def _is_blank(trial: Trial, seen: Json) -> bool:
    """Whether the body is only `...`, `pass` or `return None, None`."""
    value = trial.values[0]
    empty = all(item is None for item in (value if isinstance(value, tuple) else [value]))
    return empty and len(seen["unused"]) >= len(trial.question.parameters)


def _own_judge(trial: Trial, seen: Json, hidden: bool) -> list[Mistake] | Score:
    question, scores = trial.question, []
    assert question.judge
    for case, value, run in zip(trial.cases, trial.values, seen["runs"], strict=True):
        if run["error"]:
            raised = exceptions.exception(question, case, run["error"], hidden)
            return [raised, *behaviour.notebook_variables(question, seen)]
        if value is None:
            return [wrong_form.PRINTED if run["printed"] else wrong_form.NO_RETURN]
        try:
            verdict = question.judge(case, value)
        except (TypeError, ValueError, IndexError, KeyError, AttributeError):
            # A judge need only handle results of the right form.
            if misshapen := wrong_form.misshapen(trial):
                return misshapen
            raise
        if isinstance(verdict, Mistake):
            return [verdict]
        scores.append(verdict or Score(1, ""))
    messages = "\n".join(score.message for score in scores if score.message)
    earned = sum(score.share * score.weight for score in scores)
    return Score(earned / sum(score.weight for score in scores), messages or _CORRECT.message)
