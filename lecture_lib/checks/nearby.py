"""Locate a mistake that nobody listed: find the one small edit that makes the function right.

It runs the student's code beside the answers, so it serves their own check and never grading.
"""

import ast
import contextlib
import inspect
import io
import time
import warnings
from collections.abc import Iterator
from dataclasses import replace
from types import CodeType, FunctionType
from typing import Any

import numpy as np

from lecture_lib.calling import positional
from lecture_lib.checks import as_typed, infer
from lecture_lib.checks.behaviour import where
from lecture_lib.checks.bytecode import facts
from lecture_lib.checks.cases import draw_cases
from lecture_lib.checks.compare import FAILED, same
from lecture_lib.checks.edits import Edit, edits
from lecture_lib.checks.judge import failure
from lecture_lib.checks.model import FunctionQuestion, Mistake, Question
from lecture_lib.checks.observe import kind_of_data, place
from lecture_lib.checks.ratios import symbols
from lecture_lib.checks.result import Result
from lecture_lib.checks.search import Search
from lecture_lib.checks.trial import Trial
from lecture_lib.checks.watch import Stopped, Watch

# The likeliest edits are always tried: this much work, counted in lines and calls. The others are
# tried for as long as the whole check stays quick.
WORK = 1500
SECONDS = 0.075
_COMPILING = 4  # The work of compiling one line.
_LINES = 3000  # One call that runs more lines than this is given up.
_VAGUE = {
    *("unknown", "exception", "singular", "index-range", "array-for-number", "wrong-call"),
    *("array-shapes", "matrix-shapes", "wrong-shape", "missing-sum", "summed-too-much"),
}
_EXACT = {*infer.EXACT, "data-scale"}


def sharpen(question: Question, seed: int, answer: Any, result: Result, started: float) -> Result:
    """The result, with the line at fault if no known mistake explains it and one edit repairs it.

    `started` is `time.process_time()` at the start of the check.
    """
    if not isinstance(question, FunctionQuestion) or question.judge:
        return result
    keys = [mistake.key for mistake in result.mistakes]
    is_unexplained = "unknown" in keys or result.mistake in (*_VAGUE, "global-variable")
    if not inspect.isfunction(answer) or not is_unexplained:
        return result
    trial = Trial(question, draw_cases(question, seed), [])
    with (
        contextlib.redirect_stdout(io.StringIO()),
        contextlib.redirect_stderr(io.StringIO()),
        warnings.catch_warnings(),
        np.errstate(all="ignore"),
    ):
        warnings.simplefilter("ignore")
        if "global-variable" in keys:
            mistakes = *result.mistakes, *_behind_globals(trial, answer)
            return failure(question, *mistakes, points=result.points, earned=result.earned)
        found = _Repair(trial, answer, started).find()
    if not found:
        return result
    # What was observed stays, and the guesses at its cause make way for the cause. The keys stay
    # too, so that they are the same here and in a class report.
    end = keys.index("unknown") if "unknown" in keys else len(keys)
    observed = [
        m.message.partition("\n")[0] if m.key in _VAGUE else m.message
        for m in result.mistakes[:end]
        if end == len(keys) or m.key in _EXACT
    ]
    rest = [m.message for m in result.mistakes[end:]]
    closing = result.message.rpartition(result.mistakes[-1].message)[2]
    return replace(result, message="\n".join([*observed, found, *rest]) + closing)


def _behind_globals(trial: Trial, answer: FunctionType) -> tuple[Mistake, ...]:
    """The known mistakes that remain once each notebook variable holds what it stands for."""
    code, parameters = answer.__code__, trial.question.parameters
    own = dict(zip(code.co_varnames[: code.co_argcount], parameters, strict=False))
    unused = [ours for theirs, ours in own.items() if theirs not in facts(code).local_names]
    values = []
    for k in trial.all:
        arguments, scope = trial.named(k), dict(answer.__globals__)
        meant = symbols(arguments) | arguments
        for name in facts(code).global_names:
            if kind_of_data(scope.get(name)):
                guesses = [name, name.partition("_")[0], *unused[: len(unused) == 1]]
                scope[name] = next((meant[g] for g in guesses if g in meant), scope[name])
        values.append(_outcome(trial, _rebuilt(answer, None, scope), k, Watch(_LINES)))
    trial.values = values
    return Search(trial).explain(trial.ordinary)


def _outcome(trial: Trial, function: FunctionType, k: int, watch: Watch) -> Any:
    arguments = trial.arguments(k)
    try:
        return trial.call(watch.run, positional(function, len(arguments)), *arguments)
    except (Stopped, SystemExit):
        return FAILED


class _Repair:
    def __init__(self, trial: Trial, answer: FunctionType, started: float) -> None:
        self.trial, self.answer = trial, answer
        self.left, self.deadline = WORK, started + SECONDS
        self.order = list(trial.all)

    def find(self) -> str | None:
        self._is_right(self.answer)  # This puts a case that goes wrong first.
        for name, function in self._functions():
            for edit, code in self._variants(function):
                scope = dict(self.answer.__globals__)
                scope[name] = _rebuilt(function, code, scope)
                own = function is self.answer
                if self._is_right(scope[name] if own else _rebuilt(self.answer, None, scope)):
                    line = where(place(function.__code__, edit.line))
                    return f"One small change is needed{line}.\n{edit.advice}"
        return None

    def _functions(self) -> Iterator[tuple[str, FunctionType]]:
        """The answer, and then the student's helpers that it names."""
        yield self.answer.__name__, self.answer
        for name in self.answer.__code__.co_names:
            helper = self.answer.__globals__.get(name)
            if inspect.isfunction(helper) and helper.__globals__ is self.answer.__globals__:
                yield name, helper

    def _variants(self, function: FunctionType) -> Iterator[tuple[Edit, CodeType]]:
        code = function.__code__
        tree = as_typed.definition(code)
        if code.co_freevars or tree is None or tree.decorator_list:
            return
        module = ast.Module([tree], [])
        size = sum(isinstance(node, ast.stmt) for node in ast.walk(tree))
        for edit in edits(tree):
            self.left -= _COMPILING * size
            if self.left < 0 and time.process_time() > self.deadline:
                return
            try:
                with edit.made():
                    constants = compile(module, code.co_filename, "exec").co_consts
            except (SyntaxError, ValueError):  # For example, `break` was moved out of its loop.
                continue
            yield edit, next(item for item in constants if isinstance(item, CodeType))

    def _is_right(self, function: FunctionType) -> bool:
        trial = self.trial
        for k in self.order:
            watch = Watch(_LINES)
            value = _outcome(trial, function, k, watch)
            self.left -= watch.work
            if not same(value, trial.expected[k], trial.question.tolerance):
                # The case that refused this edit is the likeliest to refuse the next.
                self.order.sort(key=lambda other: other != k)
                return False
        return True


def _rebuilt(function: FunctionType, code: CodeType | None, scope: dict[str, Any]) -> FunctionType:
    """The function with other code, in a copy of the notebook's variables."""
    copy = FunctionType(
        code or function.__code__, scope, None, function.__defaults__, function.__closure__
    )
    copy.__kwdefaults__ = function.__kwdefaults__
    return copy
