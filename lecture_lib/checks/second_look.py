"""Run a wrong function again, slightly changed, when its results alone explain too little."""

import inspect
from collections.abc import Callable
from typing import Any

from lecture_lib.checks import kinds
from lecture_lib.checks.cases import draw_cases, make_cases
from lecture_lib.checks.diagnosis import behaviour, differences, starter_bugs
from lecture_lib.checks.diagnosis.differences import symbols
from lecture_lib.checks.diagnosis.known_mistakes import Search
from lecture_lib.checks.judge import failure, judge, partly_right, trial_of
from lecture_lib.checks.model import FunctionQuestion, Mistake, Question
from lecture_lib.checks.one_edit import trying
from lecture_lib.checks.result import Result
from lecture_lib.checks.running.inspection import facts, kind_of_data
from lecture_lib.checks.running.transport import Json, encode
from lecture_lib.checks.running.watch import quietly
from lecture_lib.checks.scoring import credit
from lecture_lib.checks.trial import Trial

# These name only a symptom, so an edit that removes it says more.
_VAGUE = {
    *("unknown", "exception", "singular", "index-range", "array-for-number", "wrong-call"),
    *("array-shapes", "matrix-shapes", "wrong-shape", "missing-sum", "summed-too-much"),
}
# These blame the line that raised, which is innocent if the edit is in another.
_GUESSES = {"array-in-if", "list-for-array", "too-few-axes", "remove-by-value"}
_EXACT = {*differences.EXACT, "data-scale", "edge-case"}
_NO_ATTEMPT = {"unanswered", "delegated", "endless-loop"}
# These are named, but only an edit can show that nothing else is wrong.
_UNDECIDED = {kinds.RETURN_IN_LOOP.key, starter_bugs.HIDDEN.key, "global-variable"}


def with_one_edit(
    question: Question, seed: int, seen: Json, result: Result, observe: Callable[[Json], Json]
) -> Result:
    """If one small edit makes the function right, its line is named and it counts as one slip.

    `result` was judged from `seen`, and `observe` runs the same answer on another job.
    """
    if not isinstance(question, FunctionQuestion) or question.judge or question.tidy:
        return result
    keys = {mistake.key for mistake in result.mistakes}
    is_unexplained = "unknown" in keys or result.mistake in _VAGUE
    could_earn = not result.points and all(mistake.share != 0 for mistake in result.mistakes)
    if keys & _NO_ATTEMPT or not (is_unexplained or could_earn or keys & _UNDECIDED):
        return result
    mended = observe(make_cases(question, seed) | {"goal": _goal(question, seen)})
    if not (edit := mended.get("edit")):
        return result
    left = judge(question, seed, mended).mistakes
    if any(mistake.key != kinds.CHANGED.key for mistake in left):
        return result
    mistakes = [mistake for mistake in result.mistakes if mistake.key != starter_bugs.HIDDEN.key]
    where = behaviour.where(edit["place"])
    if is_unexplained or (result.mistake in _GUESSES and where not in result.message):
        mistakes = _located(mistakes, f"One small change is enough{where}.\n{edit['advice']:.300}")
    mistakes += [mistake for mistake in left if mistake.key not in keys]
    earned = credit.for_one_edit(trial_of(question, seed, seen), mistakes)
    scored = partly_right(question, mistakes, earned)
    if scored.points >= result.points:
        return scored
    return failure(question, *mistakes, points=result.points, earned=result.earned)


def _goal(question: FunctionQuestion, seen: Json) -> Json:
    """What the search aims at: the practice inputs, whose right results are no secret."""
    results = [encode(result) for result in Trial(question, draw_cases(question, 0)).expected]
    rules = {"tolerance": question.tolerance, "earlier": seen.get("earlier", [])}
    return make_cases(question, 0) | {"results": results, **rules}


def _located(mistakes: list[Mistake], finding: str) -> list[Mistake]:
    """What was observed stays, and the guesses at its cause make way for the cause."""
    keys = [mistake.key for mistake in mistakes]
    if "unknown" not in keys:
        first, *rest = mistakes
        observed = first.message.partition("\n")[0]
        return [first._replace(message=f"{observed}\n{finding}"), *rest]
    end = keys.index("unknown")
    located = mistakes[end]._replace(message=f"{finding}\n{mistakes[end].message}")
    return [*(m for m in mistakes[:end] if m.key in _EXACT), located, *mistakes[end + 1 :]]


def behind_globals(question: Question, seed: int, answer: Any, result: Result) -> Result:
    """Add the known mistakes that remain once each notebook variable holds what it stands for.

    This runs the student's code beside the answers, so it serves their own check and never grading.
    """
    if not isinstance(question, FunctionQuestion) or question.judge:
        return result
    if not inspect.isfunction(answer) or "global-variable" not in (m.key for m in result.mistakes):
        return result
    trial, code = Trial(question, draw_cases(question, seed)), answer.__code__
    own = dict(zip(code.co_varnames[: code.co_argcount], question.parameters, strict=False))
    unused = [ours for theirs, ours in own.items() if theirs not in facts(code).local_names]

    def value(k: int) -> Any:
        arguments, scope = trial.named(k), dict(answer.__globals__)
        meant = symbols(arguments) | arguments
        for name in facts(code).global_names:
            if kind_of_data(scope.get(name)):
                guesses = [name, name.partition("_")[0], *(unused if len(unused) == 1 else [])]
                scope[name] = next((meant[g] for g in guesses if g in meant), scope[name])
        return trying.outcome(trying.rebuilt(answer, None, scope), trial.arguments(k))[0]

    with quietly():
        values = [value(k) for k in trial.all]
        known = Search(Trial(question, trial.cases, values)).explain(trial.ordinary)
    return failure(question, *result.mistakes, *known, points=result.points, earned=result.earned)
