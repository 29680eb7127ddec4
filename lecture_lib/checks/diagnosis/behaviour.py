"""Mistakes that show in how a function ran, whatever it returned."""

import re

from lecture_lib.checks import kinds
from lecture_lib.checks.model import Case, FunctionQuestion, Mistake
from lecture_lib.checks.running.transport import Json

LOOP = Mistake(
    "not-vectorized",
    "This question asks for vectorized code, with no loop over the data.",
    "7#the-whole-data-set-at-once",
)
_LIBRARIES = ("lecture_lib", "sklearn")
_BUILDING_BLOCKS = (
    "lecture_lib.calling",
    "lecture_lib.cells",  # These two stand in for Jupyter's `display` and `get_ipython`.
    "lecture_lib.site",
    "lecture_lib.arguments",
    "lecture_lib.linear.predict",
    "lecture_lib.logistic.sigmoid",
    "lecture_lib.logistic.predict_proba",
)
_HIDDEN_LOOPS = {
    "builtins.sum": "Python's own `sum`",
    "builtins.map": "`map`",
    "numpy.apply_along_axis": "`np.apply_along_axis`",
    "numpy.vectorize.__call__": "`np.vectorize`",
}


def where(place: Json | None, *, named: bool = True) -> str:
    """Words that point at a line of the student's code."""
    if not place:
        return ""
    source = f": `{place['source']:.200}`" if place["source"] else ""
    function = f" `{place['function']:.80}`," if named else ""
    return f" in{function} line {place['line']:d}{source}"


def signature(question: FunctionQuestion, seen: Json) -> list[Mistake]:
    """The function cannot be called as the question asks."""
    ours, theirs = list(question.parameters), seen.get("parameters", [])
    if seen.get("callable") and (theirs == ours or sorted(theirs) != sorted(ours)):
        return []
    header = f"`def {question.id}({', '.join(ours)}):`"
    if "runs" not in seen:
        advice = f"Pass the function itself, without calling it. It starts with {header}"
        return [Mistake("not-a-function", f"The answer must be a function. {advice}")]
    return [Mistake("parameters", f"Keep the parameters as given, in this order: {header}")]


def delegation(question: FunctionQuestion, seen: Json) -> list[Mistake]:
    """The function leaves the work to a library."""
    banned = [prefix for prefix, why in question.forbid.items() if why is None]
    for name in seen["calls"]:
        allowed = _within(name, *_BUILDING_BLOCKS, *question.allow)
        if _within(name, *banned) or (_within(name, *_LIBRARIES) and not allowed):
            message = (
                f"Your answer calls `{name.removesuffix('.__init__'):.100}`, which does the work "
                "that this question asks of you. Write it yourself, with NumPy."
            )
            return [Mistake("delegated", message)]
    return []


def forbidden(question: FunctionQuestion, seen: Json) -> list[Mistake]:
    """The function calls something that the question rules out for a reason of its own."""
    rules = question.forbid.items()
    return [why for prefix, why in rules for name in seen["calls"] if why and _within(name, prefix)]


def notebook_variables(question: FunctionQuestion, seen: Json) -> list[Mistake]:
    """A wrong function reads a variable of the notebook where it should use an argument."""
    local = {name.lower().rstrip("_") for name in (*question.parameters, *seen["parameters"])}
    local |= {"m", "n", "lam", "lambda", "alpha"}
    suspects = [
        name
        for name, kind in seen["globals"].items()
        if kind == "array"
        or re.sub(r"_.*|\d+$", "", name.lower()) in local
        or (seen["unused"] and not name.isupper() and not name.lower().startswith("eps"))
    ]
    if not suspects:
        return []
    message = (
        f"Your function reads {_listed(suspects)} from the notebook: a global variable, which does "
        "not change when the function is called with other data. Use only the arguments, and "
        "values that you compute from them inside the function."
    )
    if seen["unused"]:
        message += f" It never uses {_listed(seen['unused'])}."
    return [Mistake("global-variable", message, kinds.BASICS)]


def broadcast_table(runs: list[Json]) -> list[Mistake]:
    """A wrong function holds a square table that broadcasting made."""
    names = [run["table"] for run in runs if run["table"]]
    message = (
        f"Your variable {_listed(names[:1])} is an m×m table: a column of shape (m, 1) met a "
        "vector of shape (m,), and broadcasting paired every entry with every other. "
        "Keep both flat, with `.ravel()`."
    )
    return [kinds.BROADCAST.worded(message, "7#the-broadcasting-trap")] if names else []


def unused_parameters(seen: Json) -> list[Mistake]:
    """A wrong function ignores an argument."""
    message = f"Your function never uses {_listed(seen['unused'])}. Where does the formula need it?"
    return [Mistake("unused-argument", message)] if seen["unused"] else []


def randomness(seen: Json) -> list[Mistake]:
    """A wrong function draws random numbers, where the result is fixed by the arguments."""
    message = "Your function draws random numbers. The result must follow from its arguments alone."
    draws = any(_within(name, "numpy.random") for name in seen["calls"])
    return [Mistake("random", message)] if draws else []


def changed_arguments(question: FunctionQuestion, seen: Json) -> list[Mistake]:
    """The function writes into an array that belongs to its caller."""
    names = sorted({question.parameters[k] for run in seen["runs"] for k in run["changed"]})
    finding = f"Your function changes the caller's {_listed(names)}."
    return [kinds.CHANGED.worded(f"{finding} {kinds.CHANGED.message}")] if names else []


def loops(cases: list[Case], seen: Json) -> list[Mistake]:
    """The question asks for array operations, but the function works element by element."""
    limited = [
        (c.loop_limit, run) for c, run in zip(cases, seen["runs"], strict=True) if c.loop_limit
    ]
    # The first line to pass the limit is the loop at fault. A loop inside it may be innocent.
    busy = [line for limit, run in limited for count, line in run["repeated"] if count > limit]
    disguised = [words for name, words in _HIDDEN_LOOPS.items() if name in seen["calls"]]
    advice = "Use operations on whole arrays, such as `@` and `np.sum`."
    if busy:  # The loop is what the question gives, or asks to avoid, so it earns nothing.
        finding = f"Python repeats a line for each element{where(busy[0])}."
        return [LOOP.worded(f"{LOOP.message} {finding} {advice}", share=0)]
    if limited and disguised:
        finding = f"{disguised[0]} is a Python loop under another name."
        return [LOOP.worded(f"{LOOP.message} {finding} {advice}")]
    return []


def _within(name: str, *prefixes: str) -> bool:
    return any(f"{name}.".startswith(f"{prefix}.") for prefix in prefixes)


def _listed(names: list[str]) -> str:
    return " and ".join(f"`{name:.40}`" for name in names[:4])
