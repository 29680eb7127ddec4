"""Compare a student's result with the expected one, whose structure decides how it is read."""

from collections.abc import Sequence
from itertools import accumulate
from typing import Any

import numpy as np

from lecture_lib.checks.running.transport import Opaque

NEAR_ZERO = 1e-6  # A smaller result gets the tolerance of this one, since it may be a rounded 0.


class Failed:
    """The outcome of a call that raised an exception."""


FAILED = Failed()


def as_array(value: Any) -> Any:
    """The value as an array of floats, or None if it is not a regular block of numbers."""
    try:
        array = np.asarray(value)
    except ValueError:
        return None
    return array.astype(float, copy=False) if array.dtype.kind in "biuf" else None


def parts(value: Any, like: Any) -> list[tuple[Any, Any]] | None:
    """Pair the parts of `value` with those of the container `like`, if there are as many."""
    if isinstance(like, dict):
        same_keys = isinstance(value, dict) and value.keys() == like.keys()
        return [(value[key], like[key]) for key in like] if same_keys else None
    is_sequence = isinstance(value, tuple | list) or (isinstance(value, np.ndarray) and value.ndim)
    return list(zip(value, like, strict=True)) if is_sequence and len(value) == len(like) else None


def same(value: Any, expected: Any, tolerance: float) -> bool:
    """Whether they agree. Lists count as arrays, and all of NaN and ±inf as one value.

    >>> same([[1, 2], np.array([3.0000000001])], (np.array([1.0, 2.0]), 3.0), 1e-6)
    True
    >>> same(np.ones((2, 1)), np.ones(2), 1e-6)
    False
    """
    if isinstance(value, float) and isinstance(expected, float) and abs(expected) < np.inf:
        return abs(value - expected) <= tolerance * (abs(expected) + NEAR_ZERO)
    if isinstance(expected, tuple | list | dict):
        pairs = parts(value, expected)
        return pairs is not None and all(same(*pair, tolerance) for pair in pairs)
    if isinstance(expected, set):
        items = as_array(list(value) if isinstance(value, set) else value)
        return items is not None and items.ndim == 1 and sorted(items) == sorted(expected)
    if isinstance(expected, str):
        return isinstance(value, str) and value.strip().lower() == expected.lower()
    ours, theirs = as_array(expected), as_array(value)
    if ours is None or theirs is None:
        return value is expected
    if not same_shape(theirs, ours):
        return False
    size = np.abs(ours).max(initial=0)
    if not size < np.inf:
        finite = np.isfinite(ours)
        if (finite != np.isfinite(theirs)).any():
            return False
        return same(np.where(finite, theirs, 0), np.where(finite, ours, 0), tolerance)
    return bool(np.abs(theirs - ours).max(initial=0) <= tolerance * (size + NEAR_ZERO))


def same_shape(array: Any, expected: Any) -> bool:
    """Whether the shapes agree. One number is one number, in an array or not."""
    return bool(array.shape == expected.shape or array.size == expected.size == 1)


def fits(value: Any, expected: Any) -> bool:
    """Whether the value has the expected form, whatever its numbers."""
    if isinstance(expected, tuple | list | dict):
        pairs = parts(value, expected)
        return pairs is not None and all(fits(*pair) for pair in pairs)
    ours, theirs = as_array(expected), as_array(value)
    if ours is None:
        return isinstance(expected, set) or type(value) is type(expected)
    return theirs is not None and same_shape(theirs, ours)


def describe(value: Any) -> str:
    """What kind of thing a value is, without its content."""
    if isinstance(value, Opaque):
        return value.description
    if value is None or isinstance(value, str):
        return "None" if value is None else "text"
    if isinstance(value, tuple):
        return f"{len(value)} results"
    array = as_array(value)
    if array is None:
        return f"a {type(value).__name__} of {len(value)} items"
    return f"an array of shape {array.shape}" if array.ndim else "a single number"


def show_arguments(names: Sequence[str], arguments: Sequence[Any]) -> list[str]:
    """One line for each argument of a call."""
    return [f"{name} = {show(value)}" for name, value in zip(names, arguments, strict=False)]


def show(value: Any) -> str:
    """A value on one short line.

    >>> show((np.array([1.0, 1 / 3]), 2))
    '([1, 0.333333], 2)'
    """
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if isinstance(value, tuple | list):
        shown = [show(item) for item in value[:30]]
        room = sum(length < 400 for length in accumulate(map(len, shown)))
        items = ", ".join([*shown[:room], "..."] if room < len(value) else shown)
        return f"({items})" if isinstance(value, tuple) else f"[{items}]"
    if isinstance(value, Opaque):
        return value.description
    return (
        f"{value:.6g}" if isinstance(value, float) else str(getattr(value, "source", value))[:200]
    )
