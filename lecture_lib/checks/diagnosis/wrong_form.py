"""Results that come in the wrong form. Where the form can be repaired, diagnosis goes on."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from itertools import permutations, product
from operator import itemgetter
from typing import Any

import numpy as np

from lecture_lib.checks import kinds
from lecture_lib.checks.compare import FAILED, as_array, describe, fits, parts, same
from lecture_lib.checks.model import Mistake
from lecture_lib.checks.trial import Trial

PRINTED = Mistake(
    "print-for-return",
    "Your function prints its result but returns None. `print` only shows a value: "
    "use `return` to give it to the caller.",
    kinds.BASICS,
)
NO_RETURN = Mistake(
    "no-return",
    "Your function returns None. End it with `return` and the result.",
    kinds.BASICS,
)
RETURN_OUTSIDE = Mistake(
    "return-outside",
    "Your `return` is not indented, so it is outside the function. Indent it like the lines above.",
    kinds.BASICS,
)

_TOTALS = [partial(total, axis=axis) for total in (np.sum, np.mean) for axis in (None, 0, 1)]
_SUMMARIES: list[tuple[Callable[[Any], Any], str]] = [
    *((total, "a sum or a mean") for total in _TOTALS),
    (np.max, "only the largest"),
    (np.min, "only the smallest"),
    (itemgetter(0), "only the first"),
    (itemgetter(-1), "only the last"),
]
_SOME_ROWS = (
    (slice(1), "only the first"),
    (slice(-1, None), "only the last"),
    (slice(1, None), "all but the first"),
    (slice(-1), "all but the last"),
)


def read_printed(text: str, like: Any) -> Any:
    """The result that a function printed last, if it can be read in the form of `like`."""
    numbers = [float(n) for n in re.findall(r"(?<![\w.])-?\d+\.?\d*(?:e[-+]?\d+)?", text)]
    items = [as_array(item) for item in (like if isinstance(like, tuple) else [like])]
    if any(item is None for item in items) or len(numbers) < sum(item.size for item in items):
        return FAILED
    ends = np.cumsum([item.size for item in items])
    pieces = np.split(np.array(numbers[-ends[-1] :]), ends[:-1])
    read = tuple(piece.reshape(item.shape) for piece, item in zip(pieces, items, strict=True))
    return read if isinstance(like, tuple) else read[0]


def repair(trial: Trial) -> list[Mistake]:
    """Undo a wrong order, a transpose or a column shape in `trial.values`, and report it."""
    ran = [k for k in trial.all if trial.values[k] is not FAILED]
    # A repair that gives the right numbers is better than one that gives only the right form.
    tests: list[Callable[[Any, Any], bool]] = [partial(same, tolerance=trial.question.tolerance)]
    if not all(fits(trial.values[k], trial.expected[k]) for k in ran):
        tests.append(fits)
    for test, (mistake, undo) in product(tests, _repairs(trial) if trial.wrong(ran) else ()):
        values = {k: trial.call(undo, trial.values[k]) for k in ran}
        if all(test(values[k], trial.expected[k]) for k in ran):
            trial.values = [values.get(k, FAILED) for k in trial.all]
            trial.reshaped = True
            return [mistake]
    return []


def _repairs(trial: Trial) -> Iterator[tuple[Mistake, Callable[[Any], Any]]]:
    names = trial.question.returns

    def each(change: Callable[[Any], Any]) -> Callable[[Any], Any]:
        return (lambda value: tuple(map(change, value))) if names else change

    def reorder(order: tuple[int, ...]) -> Callable[[Any], Any]:
        return lambda value: tuple(value[k] for k in order) if len(value) == len(order) else FAILED

    swapped = f"Your results are in the wrong order. Return `{', '.join(names)}`."
    for order in list(permutations(range(len(names))))[1:24]:
        yield kinds.WRONG_ORDER.worded(swapped), reorder(order)
    if len(names) == 2 and any(isinstance(value, np.ndarray) for value in trial.values):
        joined = Mistake(
            "result-count", f"You return one array. Return 2 results, `{', '.join(names)}`."
        )
        yield joined, lambda value: (value[1:], value[0])
        yield joined, lambda value: (value[:-1], value[-1])
    column = (
        "You return a column or a row, with two axes, where a vector with one axis is needed. "
        "Such a result broadcasts into a table in the next calculation. Use `.ravel()`."
    )
    yield (
        kinds.COLUMN_VECTOR.worded(column, "7#the-broadcasting-trap"),
        each(lambda a: np.ravel(a) if np.ndim(a) == 2 and 1 in np.shape(a) else a),
    )
    transposed = "Your result is transposed: its rows and columns are exchanged."
    yield Mistake("transposed", transposed, "7#the-whole-data-set-at-once"), each(np.transpose)


def misshapen(trial: Trial) -> list[Mistake]:
    """Say how the form of the result differs from what is asked."""
    names = trial.question.returns
    for k in trial.all:
        value, expected, subject = trial.values[k], trial.expected[k], "Your result"
        if value is FAILED or fits(value, expected):
            continue
        if value is None:
            when = f"when {trial.cases[k].when}" if trial.cases[k].when else "on some inputs"
            message = f"Your function returns None {when}. Every way through it needs a `return`."
            return [NO_RETURN._replace(message=message)]
        part = None
        if names:
            if (pairs := parts(value, expected)) is None or isinstance(value, np.ndarray):
                due = f"Return {len(names)} results, `{', '.join(names)}`."
                return [Mistake("result-count", f"{due} You return {describe(value)}.")]
            part = next(part for part, pair in enumerate(pairs) if not fits(*pair))
            (value, expected), subject = pairs[part], f"Your `{names[part]}`"
        message = f"{subject} is {describe(value)}, but should be {describe(expected)}."
        theirs, ours = as_array(value), as_array(expected)
        if theirs is None and ours is not None and isinstance(value, list):
            has_none = any(item is None for item in value)
            message += " It holds None." if has_none else " Print its items: are they all alike?"
        if theirs is None or ours is None or isinstance(value, tuple):
            return [kinds.WRONG_FORM.worded(message)]
        cause = _reshaping(trial, part, theirs.ndim - ours.ndim)
        return [cause.worded(f"{message} {cause.message}")]
    return []


def _reshaping(trial: Trial, part: int | None, extra_axes: int) -> Mistake:
    """Why an array has the wrong shape, as far as the numbers of all the cases show."""
    ran = [k for k in trial.ordinary if trial.values[k] is not FAILED]

    def gives(change: Callable[[Any], Any], start: list[Any], end: list[Any]) -> bool:
        pairs = ((trial.part(start[k], part), trial.part(end[k], part)) for k in ran)
        try:
            return bool(ran) and all(same(b, change(np.asarray(a)), 1e-6) for a, b in pairs)
        except (ValueError, TypeError, IndexError):
            return False

    if extra_axes > 0:
        advice = "Find the first value in your code that has an axis too many."
        if any(gives(change, trial.values, trial.expected) for change in _TOTALS):
            advice = "The terms are right, but their sum or mean is missing."
        elif _has_table(trial):
            advice = "A column of shape (m, 1) and a vector of shape (m,) broadcast to a table."
            return kinds.BROADCAST.worded(f"{advice} Keep vectors flat.", "7#the-broadcasting-trap")
        elif gives(np.diagonal, trial.values, trial.expected):
            advice = "Only the diagonal of that table is asked for."
        return Mistake("missing-sum", advice, "6#the-dot-product")
    if extra_axes < 0:
        found = (words for way, words in _SUMMARIES if gives(way, trial.expected, trial.values))
        advice = "Find the first value in your code that has lost an axis."
        advice = next(
            (f"It is {words} of the right values. Keep them all." for words in found), advice
        )
        return Mistake("summed-too-much", advice, "7#the-whole-data-set-at-once")
    for rows, words in _SOME_ROWS:
        if gives(itemgetter(rows), trial.expected, trial.values):
            return Mistake("wrong-shape", f"It holds {words} of the right rows or entries.")
    return Mistake("wrong-shape", "What decides how many entries it has?")


def _has_table(trial: Trial) -> bool:
    """Whether the results are square and of rank 2 at most, as a column and a row give."""
    results = (v if isinstance(v, tuple) else [v] for v in trial.values)
    tables = [a for result in results for a in map(as_array, result) if np.ndim(a) == 2]
    if any(a.shape[0] != a.shape[1] or not np.isfinite(a).all() for a in tables):
        return False
    return any(len(a) > 3 and np.linalg.matrix_rank(a) <= 2 for a in tables)
