"""Read a typed formula. It is parsed, never run, and is computed in floats, so it cannot hang."""

from collections.abc import Callable, Collection, Mapping
from typing import Any, NamedTuple

import numpy as np

from lecture_lib.checks.short_answers.formula_tokens import Unreadable, symbol_tex, tokens

MAX_DEPTH = 30
_FUNCTIONS: dict[str, tuple[np.ufunc, str]] = {
    "abs": (np.abs, r"\left|%s\right|"),
    "exp": (np.exp, r"\exp\left(%s\right)"),
    "log": (np.log, r"\log\left(%s\right)"),
    "max": (np.maximum, r"\max\left(%s, %s\right)"),
    "min": (np.minimum, r"\min\left(%s, %s\right)"),
    "sign": (np.sign, r"\operatorname{sign}\left(%s\right)"),
    "sqrt": (np.sqrt, r"\sqrt{%s}"),
}


class Formula(NamedTuple):
    """How a formula was read, and its value at given values of the symbols."""

    tex: str
    at: Callable[[Mapping[str, Any]], Any]
    inside: str = ""  # The TeX without its outer brackets, if it has them.

    @property
    def bare(self) -> str:
        return self.inside or self.tex


def parse(text: str, symbols: Collection[str] = ()) -> Formula:
    r"""The formula in `text`, or `Unreadable`. As in the book, λ/2m means λ/(2m).

    >>> formula = parse("λ/2m w^2", ["lambda", "m", "w"])
    >>> print(formula.tex, "=", formula.at({"lambda": 3, "m": 2, "w": -2}))
    \frac{\lambda}{2 m} {w}^{2} = 3.0
    """
    parser = _Parser(text, symbols)
    formula = parser.sum()
    parser.expect("")
    return formula


def _apply(function: np.ufunc, tex: str, *parts: Formula) -> Formula:
    return Formula(tex, lambda point: function(*(part.at(point) for part in parts)))


def _times(left: Formula, right: Formula) -> Formula:
    needs_dot = right.tex.lstrip("{")[0] in "0123456789.-" or right.tex.startswith(r"\frac")
    gap = r" \cdot " if needs_dot else " "
    return _apply(np.multiply, left.tex + gap + right.tex, left, right)


def _over(top: Formula, bottom: Formula) -> Formula:
    return _apply(np.divide, rf"\frac{{{top.bare}}}{{{bottom.bare}}}", top, bottom)


def _is_number(token: str) -> bool:
    return token.lstrip(".")[:1].isdigit()


class _Parser:
    """Recursive descent: each method reads the longest piece of its kind."""

    def __init__(self, text: str, symbols: Collection[str]) -> None:
        self.rest = [("", False), *reversed(list(tokens(text, symbols)))]
        self.symbols = symbols
        self.open: list[str] = []  # What will close each bracket that is still open.

    @property
    def next(self) -> str:
        return self.rest[-1][0]

    def take(self, *wanted: str) -> str:
        return self.rest.pop()[0] if self.next in wanted else ""

    def expect(self, token: str) -> None:
        if self.next == token:
            self.rest.pop()
        elif self.next == ",":
            raise Unreadable("A comma is out of place. Write numbers like 0.5 and 30000.")
        else:
            raise Unreadable(
                f"A “{token}” is missing." if token else f"One “{self.next}” is extra."
            )

    def sum(self) -> Formula:
        left = self.product()
        while sign := self.take("+", "-"):
            right = self.product()
            function = np.add if sign == "+" else np.subtract
            left = _apply(function, f"{left.tex} {sign} {right.tex}", left, right)
        return left

    def product(self) -> Formula:
        left = self.signed(self.power)
        while True:
            if self.take("/"):
                left = _over(left, self.signed(self.touching))
            elif self.take("*"):
                left = _times(left, self.signed(self.power))
            elif _is_number(self.next):
                raise Unreadable(f"Put a sign such as * or ^ before the {self.next}.")
            elif self.next in ("", "+", "-", ")", ",", "^", *self.open[-1:]):
                return left
            else:
                left = _times(left, self.power())

    def touching(self) -> Formula:
        """Factors with no space between them, such as 2m, which stay together under a slash."""
        left = self.power()
        while self.rest[-1][1] and self.next in self.symbols:
            left = _times(left, self.power())
        return left

    def signed(self, read: Callable[[], Formula]) -> Formula:
        negative = False
        while sign := self.take("+", "-"):
            negative ^= sign == "-"
        value = read()
        return _apply(np.negative, f"-{value.tex}", value) if negative else value

    def power(self) -> Formula:
        base = self.atom()
        if not self.take("^"):
            return base
        exponent = self.signed(self.atom)
        if self.next == "^":
            raise Unreadable("Use brackets to show which power comes first.")
        return _apply(np.power, f"{{{base.tex}}}^{{{exponent.bare}}}", base, exponent)

    def atom(self) -> Formula:
        if not (token := self.rest.pop()[0]):
            raise Unreadable("The formula ends too early.")
        if _is_number(token):
            digits, _, exponent = token.lower().partition("e")
            tex = rf"\left({digits} \times 10^{{{exponent}}}\right)" if exponent else digits
            return Formula(tex, lambda point: np.float64(token))
        if token in self.symbols:
            return Formula(symbol_tex(token), lambda point: np.asarray(point[token], float))
        if token == "e":
            return Formula("e", lambda point: np.e)
        if token == "(":
            inner = self.until(")")
            return Formula(rf"\left({inner.bare}\right)", inner.at, inner.bare)
        if token == "|":
            return self.call("abs", self.until("|"))
        if token == "⁄":
            return _over(self.bracket(), self.bracket())
        if token in ("max", "min"):
            self.expect("(")
            return self.call(token, self.until(","), self.until(")"))
        if token in _FUNCTIONS:
            if self.next in _FUNCTIONS:
                raise Unreadable(f"Put brackets around what follows “{token}”.")
            return self.call(token, self.bracket() if self.next == "(" else self.touching())
        raise Unreadable(f"A number or a symbol is missing before “{token}”.")

    def bracket(self) -> Formula:
        self.expect("(")
        return self.until(")")

    def until(self, closing: str) -> Formula:
        self.open.append(closing)
        if len(self.open) > MAX_DEPTH:
            raise Unreadable("That has too many brackets inside each other.")
        inner = self.sum()
        self.expect(self.open.pop())
        return inner

    def call(self, name: str, *arguments: Formula) -> Formula:
        function, tex = _FUNCTIONS[name]
        return _apply(function, tex % tuple(argument.bare for argument in arguments), *arguments)
