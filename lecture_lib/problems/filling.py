"""Put a draw's numbers into its text: `@m` stands for the variable `m`."""

import re
from collections.abc import Mapping
from typing import Any

import numpy as np

_PIECE = re.compile(
    r"(?P<code>```.*?```|`[^`]*`)|(?P<math>\$\$.*?\$\$|(?<!\\)\$.*?\$)|@(?:\\\$|[^`$])*", re.DOTALL
)
_NAME = "[A-Za-z][A-Za-z0-9_]*"
_PLACE = re.compile(
    rf"@(?:(?P<sign>\+?)(?P<name>{_NAME})|\((?P<safe>{_NAME})\)|\{{(?P<fenced>{_NAME})\}})"
)


def fill(template: str, values: Mapping[str, Any], given: dict[str, Any] | None = None) -> str:
    r"""The text with its numbers, to four digits. With `given`, they are exact and noted there.

    `@+b` always has a sign, `@(w)` has brackets if it is negative, and `@{m}` may touch a letter.

    >>> print(fill(r"$f = @w x @+b$, so @b and $@(b)^2$", {"w": 2 / 3, "b": -4}))
    $f = 0.6667 x - 4$, so −4 and $(-4)^2$
    """

    def piece(found: re.Match[str]) -> str:
        return _PLACE.sub(lambda place: number(place, found.lastgroup or "prose"), found[0])

    def number(place: re.Match[str], setting: str) -> str:
        name = place["name"] or place["safe"] or place["fenced"]
        if name not in values:
            raise NameError(f"The text has @{name}, but the problem has no such variable.")
        value = values[name]
        if given is not None:
            given[name] = as_shown(name, value)
        text = show(value, setting, 4 if given is None else 7)
        negative = text.startswith(("-", "−"))
        if place["sign"]:
            return f"{text[0]} {text[1:]}" if negative else f"+ {text}"
        return f"({text})" if place["safe"] and negative else text

    return _PIECE.sub(piece, template)


def as_shown(name: str, value: Any) -> Any:
    """The value that a reader gets from the text. It is an error if that is another value."""
    array = np.asarray(value)
    if array.dtype.kind != "f":
        return array if array.ndim else array.item()
    shown = np.array([float(f"{x:.7g}") for x in array.flat]).reshape(array.shape)
    if not np.isfinite(shown).all() or not np.allclose(shown, array, rtol=1e-12, atol=0):
        raise ValueError(f"{name} = {value} cannot be shown exactly. Round it when you draw it.")
    return shown if shown.ndim else shown.item()


def show(value: Any, setting: str = "prose", digits: int = 7) -> str:
    r"""A word, number, vector or matrix, as it is written in "prose", "math" or "code".

    >>> print(show([0.1 * 3, -2, 25000]), show(2.5e-7, "math"))
    [0.3, −2, 25,000] 2.5 \times 10^{-7}
    """
    if isinstance(value, str):
        return value
    if np.ndim(value) == 2 and setting == "math":
        rows = (" & ".join(show(x, setting, digits) for x in row) for row in value)
        return r"\begin{bmatrix} " + r" \\ ".join(rows) + r" \end{bmatrix}"
    if np.ndim(value):
        return f"[{', '.join(show(x, setting, digits) for x in value)}]"
    value = float(value) + 0.0  # No −0.
    text = f"{value:.0f}" if 1000 <= abs(value) < 1e10 and digits < 7 else f"{value:.{digits}g}"
    if setting == "code":
        return text
    mantissa, _, exponent = text.partition("e")
    if exponent:
        tex = rf"{mantissa} \times 10^{{{int(exponent)}}}"
        return tex if setting == "math" else f"${tex}$"
    if abs(value) >= 10_000:
        text = f"{float(text):,.12g}"
    return text.replace(",", "{,}") if setting == "math" else text.replace("-", "−")
