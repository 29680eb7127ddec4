"""Explain an exception or an endless loop, pointing at the student's own line."""

import re

import numpy as np

from lecture_lib.checks import kinds
from lecture_lib.checks.diagnosis.behaviour import where
from lecture_lib.checks.diagnosis.exception_advice import ADVICE
from lecture_lib.checks.model import Case, FunctionQuestion, Mistake
from lecture_lib.checks.running.transport import Json

_ON_SHAPES = re.compile(r"shape|dimension|for axis|rows|columns|many indices|scalar|sequence")


def endless(run: Json) -> Mistake:
    """The function did not finish."""
    message = (
        f"Your function did not finish, so it was stopped. It seems to be in an endless loop"
        f"{where(run['busiest'])}. Does the loop's condition ever become false? "
        "If it does, the function takes far more steps than this question needs."
    )
    return Mistake("endless-loop", message, kinds.BASICS)


def exception(
    question: FunctionQuestion,
    case: Case,
    error: Json,
    hidden: bool,
    *,
    advise: bool = True,
) -> Mistake:
    """The function raised `error` on `case`. The error's text can quote a hidden input.

    Without `advise`, the cause is known already, and a guess at it could only mislead. So could
    the kind of input, or a section about the error.
    """
    kind, text, place = error["type"][:60], error["text"][:300], error["place"]
    if kind == "NotImplementedError":
        return _unwritten(question, error)
    secret = hidden and case is not question.example
    message = f"Your code raised {f'`{kind}`' if secret else f'`{kind}: {text}`'}"
    message += _whereabouts(error, secret)
    message += f". This happens when {case.when}." if case.when and advise else "."
    if error.get("inside"):
        advice = f"`{error['inside']:.80}` has passed its check, so look at what you give it."
        return Mistake("wrong-call", f"{message}\n{advice}" if advise else message)
    # The cause is often far from the line. The array with the surprising shape leads to it.
    shapes = [f"`{name:.40}` {shape:.40}" for name, shape in error.get("shapes", {}).items()]
    if shapes and advise and not secret and _ON_SHAPES.search(text):
        message += f" The shapes in that line: {', '.join(shapes[:6])}."
    cause = _cause(error, f"{kind}: {text}", place["source"][:200] if place else "")
    if cause and advise:
        return cause.worded(f"{message}\n{cause.message}")
    return Mistake(cause.key if cause else "exception", message)


def _whereabouts(error: Json, secret: bool) -> str:
    """A helper may be right, and have been given something that it cannot use. So name the call."""
    place, stack = error["place"], error["stack"]
    callers = [line for line in stack if line["function"] != stack[-1]["function"]]
    if not callers:
        return where(place)
    helper = error.get("inside", place["function"])
    shown = {} if secret or helper != stack[-1]["function"] else error["given"]
    given = ", ".join([f"`{name:.40}` {words:.40}" for name, words in shown.items() if words][:7])
    call = f"That line calls `{helper:.80}`{given and f' with {given}'}"
    if "inside" in error:  # That answer has passed, and `place` is the line that calls it.
        return f"{where(place)}. {call}"
    return f"{where(callers[-1])}. {call}, which fails{where(place, named=False)}"


def _unwritten(question: FunctionQuestion, error: Json) -> Mistake:
    place = error["place"]
    if error.get("begun"):
        message = (
            f"The starter's `raise NotImplementedError` is still there{where(place)}. "
            "It stops the function, so delete that line."
        )
        return Mistake("raise-kept", message, kinds.BASICS)
    name = place and place["function"]
    if name and name != question.id and name.isidentifier():
        message = f"`{name:.80}` is not written yet. Finish it, then check again."
        return kinds.UNANSWERED.worded(message)
    return kinds.UNANSWERED


def _cause(error: Json, text: str, source: str) -> Mistake | None:
    line = f"{text} | {source}"
    if error.get("shadowed") and "not callable" in text:
        message = (
            f"`{error['shadowed'][0]:.40}` is a function of Python, but you have given that name "
            "to a value. Rename the variable, and restart the notebook if it is outside a function."
        )
        return Mistake("builtin-replaced", message, kinds.BASICS)
    if missing := re.match(r"NameError: name '(\w+)'", line):
        name = missing[1]
        if name in ("pi", "inf", "newaxis", "linalg") or (
            name in np.__all__ and f"{name}(" in line
        ):
            message = f"`{name}` belongs to NumPy. Write `np.{name}`."
            return Mistake("np-missing", message, kinds.BASICS)
        if name in ("numpy", "math"):
            message = f"`{name}` is not imported. The first cell imports NumPy, as `np`."
            return Mistake("not-imported", message, kinds.BASICS)
    for pattern, advice in ADVICE.items():
        if (match := re.search(pattern, line)) and match.start() < len(text):
            return advice
    return None
