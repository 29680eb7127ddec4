"""The controls of an explorer. Each offers a fixed list of values."""

import itertools
import math
import re
from collections.abc import Callable, Iterable, Mapping
from numbers import Real
from typing import Any

import numpy as np

MAX_VALUES = 10_000
_SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


class Control:
    """A label, the values on offer, the text for each, and the index of the first one shown."""

    def __init__(self, label: str, values: list[Any], texts: list[str], start: Any) -> None:
        if not isinstance(label, str) or not label.strip():
            raise ValueError(f"A control's first argument is its label, not {label!r}")
        if len(values) < 2:
            raise ValueError(f"{label!r} needs at least two values to choose from")
        self.label, self.values, self.texts = label, values, texts
        self.start = 0 if start is None else self.index(start)

    def index(self, value: Any) -> int:
        """Where `value`, or the option with that text, is among the values."""
        for index, candidate in enumerate(self.values):
            if candidate is value or (
                math.isclose(candidate, value, rel_tol=1e-9)
                if isinstance(candidate, Real) and isinstance(value, Real)
                else np.array_equal(candidate, value)
            ):
                return index
        text = f"{value:g}" if isinstance(value, float) else str(value)
        if text in self.texts:
            return self.texts.index(text)
        offered = self.texts if len(self.texts) <= 30 else [*self.texts[:3], "…", self.texts[-1]]
        raise ValueError(f"{value!r} is not a value of {self.label!r}: {', '.join(offered)}")


class Slider(Control):
    """A slider over `values`, shown with `format`: a format string or a function.

    >>> Slider("Bias", range(-1, 2), start=0).texts
    ['−1', '0', '1']
    """

    def __init__(
        self,
        label: str,
        values: Iterable[Any],
        start: Any = None,
        format: str | Callable[[Any], str] = "{:g}",
    ) -> None:
        listed = _listed(label, values)
        if len(listed) > 2 and all(isinstance(value, float) for value in listed):
            # np.arange(-1, 1, 0.1) holds -2e-16 where 0 is meant.
            step = min(abs(b - a) for a, b in itertools.pairwise(listed))
            listed = [0.0 if abs(value) < 1e-9 * step else value for value in listed]
        write = format if callable(format) else format.format
        texts = [write(v) if isinstance(v, Real) or format != "{:g}" else str(v) for v in listed]
        super().__init__(label, listed, [re.sub(r"^-(?=\d)", "−", t) for t in texts], start)


class Steps(Slider):
    """A slider with play and step buttons, for the steps of an iteration."""


class Choice(Control):
    """Radio buttons. `options` is a list of values, or a dictionary from text to value.

    >>> Choice("Features", {"raw": False, "scaled": True}).values
    [False, True]
    """

    def __init__(
        self, label: str, options: Mapping[str, Any] | Iterable[Any], start: Any = None
    ) -> None:
        keys = _listed(label, options)
        values = list(options.values()) if isinstance(options, Mapping) else keys
        super().__init__(label, values, [str(key) for key in keys], start)


class Toggle(Control):
    """A check box; the drawing function gets False or True."""

    def __init__(self, label: str, start: bool = False) -> None:
        super().__init__(label, [False, True], ["off", "on"], start)


def lambda_slider(
    low: float, high: float, count: int = 17, start: float = 0, *, label: str = "λ"
) -> Slider:
    """A slider over 0 and then `count` values from `low` to `high`, evenly spaced in log λ.

    >>> lambda_slider(1e-5, 1e3, count=5).texts
    ['0', '10⁻⁵', '0.001', '0.1', '10', '1000']
    """
    if not 0 < low < high < math.inf:
        raise ValueError(f"low is {low} and high is {high}; a log scale needs 0 < low < high")
    if count not in range(1, MAX_VALUES):
        raise ValueError(f"count is {count!r}; give a whole number from 1 to {MAX_VALUES - 1:,}")
    # Twelve digits make 10⁻³ exactly 0.001.
    values = [float(f"{value:.12g}") for value in np.geomspace(low, high, count)]
    return Slider(label, [0.0, *values], start, _three_digits)


def _three_digits(value: float) -> str:
    if value == 0 or 1e-4 <= value < 1e5:
        return f"{float(f'{value:.3g}'):g}"
    mantissa, exponent = f"{value:.2e}".split("e")
    power = "10" + str(int(exponent)).translate(_SUPERSCRIPTS)
    return power if float(mantissa) == 1 else f"{float(mantissa):g}×{power}"


def _listed(label: str, values: Iterable[Any]) -> list[Any]:
    if isinstance(values, str) or not isinstance(values, Iterable):
        raise TypeError(f"{label!r} needs a list of values, such as range(1, 10), not {values!r}")
    listed = list(itertools.islice(values, MAX_VALUES + 1))
    if len(listed) > MAX_VALUES:
        raise ValueError(f"{label!r} has more than {MAX_VALUES:,} values; take larger steps")
    return [value.item() if isinstance(value, np.generic) else value for value in listed]
