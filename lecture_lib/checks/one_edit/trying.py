"""Find the one small edit with which a student's function gives some stated results.

This runs in the student's process. It is given results only for the practice inputs.
"""

import ast
import heapq
import inspect
from collections.abc import Iterator
from operator import itemgetter
from types import CodeType, FunctionType
from typing import Any, NamedTuple

import numpy as np

from lecture_lib.calling import positional
from lecture_lib.checks.compare import FAILED, fits, same
from lecture_lib.checks.one_edit.candidates import edits, noting
from lecture_lib.checks.one_edit.misspellings import respelled
from lecture_lib.checks.one_edit.survey import NOTE, Survey
from lecture_lib.checks.running import inspection
from lecture_lib.checks.running.transport import Json, decode
from lecture_lib.checks.running.watch import Stopped, Watch, quietly

# Points depend on the search, so its limit is a count of the student's lines, and not a time.
WORK = 20_000
_COMPILING = 4  # The work of compiling one line.
_LINES = 3000  # One call that runs more lines than this is given up.
# Given NaN or ∞, their LAPACK routines write to the terminal, and may never return.
_FRAGILE = {"lstsq", "polyfit", "pinv", "svd", "matrix_rank", "cond"}


class Mended(NamedTuple):
    """The function with its edit, the `line` of `code` that was edited, and what to look at."""

    function: Any
    code: CodeType
    line: int
    advice: str


def mend(answer: Any, goal: Json) -> Mended | None:
    """`goal` is what `second_look` states: inputs, their right results, and what to leave."""
    if not inspect.isfunction(answer):
        return None
    # An edit can make a NaN or ∞. It must then fail at once, if that could reach a fragile routine.
    action: Any = "raise" if _FRAGILE & _names_reached(answer) else "ignore"
    with quietly(), np.errstate(invalid=action, divide=action, over=action):
        return _Search(answer, goal).find()


def _names_reached(answer: FunctionType) -> set[str]:
    """The names in the function, in those inside it, and in the notebook's that they call."""
    names: set[str] = set()
    codes = [answer.__code__]
    for code in codes:
        helpers = [answer.__globals__.get(name) for name in set(code.co_names) - names]
        names.update(code.co_names)
        codes += [item for item in code.co_consts if isinstance(item, CodeType)]
        codes += [helper.__code__ for helper in helpers if inspect.isfunction(helper)]
    return names


def outcome(function: FunctionType, arguments: list[Any]) -> tuple[Any, int]:
    """What the function returns, or FAILED, and how many lines it ran."""
    watch = Watch(_LINES)
    try:
        value = watch.run(positional(function, len(arguments)), *arguments)
    except (Exception, Stopped, SystemExit):
        value = FAILED
    return value, _LINES - watch.left


def rebuilt(function: FunctionType, code: CodeType | None, scope: dict[str, Any]) -> FunctionType:
    """The function with other code, in a copy of the notebook's variables."""
    copy = FunctionType(
        code or function.__code__, scope, None, function.__defaults__, function.__closure__
    )
    copy.__kwdefaults__ = function.__kwdefaults__
    return copy


class _Search:
    def __init__(self, answer: FunctionType, goal: Json) -> None:
        self.answer, self.tolerance, self.left = answer, goal["tolerance"], WORK
        self.earlier = goal["earlier"]
        self.cases = list(zip(goal["inputs"], map(decode, goal["results"]), strict=True))

    def find(self) -> Mended | None:
        # This also puts a case that goes wrong first.
        if self._is_right(rebuilt(self.answer, None, dict(self.answer.__globals__))):
            return None
        self.failed = self.cases[0]
        # A likely edit of a helper comes before an unlikely one of the line that calls it.
        variants = heapq.merge(*map(self._variants, self._functions()), key=itemgetter(0))
        for _, mended in variants:
            if self._is_right(mended.function):
                return mended
        return None

    def _with(self, function: FunctionType, code: CodeType, **names: Any) -> FunctionType:
        """The answer, when it or one of its helpers has other code."""
        # Jupyter's `display` would show a value for every edit, and `print` can be silenced.
        scope = {"display": print, **self.answer.__globals__, **names}
        scope[function.__name__] = new = rebuilt(function, code, scope)
        return new if function is self.answer else rebuilt(self.answer, None, scope)

    def _functions(self) -> Iterator[FunctionType]:
        """The answer, and then the helpers that it names. Earlier answers have their own check."""
        yield self.answer
        for name in self.answer.__code__.co_names:
            helper = self.answer.__globals__.get(name)
            if not inspect.isfunction(helper) or helper.__code__.co_name != name:
                continue
            if helper.__globals__ is self.answer.__globals__ and name not in self.earlier:
                yield helper

    def _variants(self, function: FunctionType) -> Iterator[tuple[int, Mended]]:
        """The answer with each edit of this function, after the rank of that edit."""
        code = function.__code__
        tree = inspection.definition(code)
        if code.co_freevars or tree is None or tree.decorator_list:
            return
        size = sum(isinstance(node, ast.stmt) for node in ast.walk(tree))
        for line, advice, other in respelled(function, tree):
            for new in _compiled(other, code):
                yield -1, Mended(self._with(function, new), code, line, advice)
        for edit in edits(tree, self._survey(function, tree)):
            self.left -= _COMPILING * size
            if self.left < 0:
                return
            with edit.made():
                made = _compiled(tree, code)
            for new in made:
                yield edit.rank, Mended(self._with(function, new), code, edit.line, edit.advice)

    def _survey(self, function: FunctionType, tree: ast.FunctionDef) -> Survey:
        """The function's values on the first case that the answer gets wrong."""
        survey, (inputs, expected) = Survey(tree), self.failed
        with noting(tree, survey).made():
            made = _compiled(tree, function.__code__)
        for code in made:
            value, _ = outcome(self._with(function, code, **{NOTE: survey.note}), _decoded(inputs))
            survey.finish(is_misshapen=not fits(value, expected))
        return survey

    def _is_right(self, function: FunctionType) -> bool:
        for k, (inputs, expected) in enumerate(self.cases):
            value, lines = outcome(function, _decoded(inputs))
            self.left -= lines
            if not same(value, expected, self.tolerance):
                # The case that refused this edit is the likeliest to refuse the next.
                self.cases.insert(0, self.cases.pop(k))
                return False
        return True


def _decoded(inputs: list[Any]) -> list[Any]:
    return [decode(item, trusted=True) for item in inputs]


def _compiled(tree: ast.FunctionDef, like: CodeType) -> list[CodeType]:
    """The code of this function; none if, for example, `break` was moved out of its loop."""
    try:
        constants = compile(ast.Module([tree], []), like.co_filename, "exec").co_consts
    except (SyntaxError, ValueError):
        return []
    return [item for item in constants if isinstance(item, CodeType)][-1:]
