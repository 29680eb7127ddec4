"""Cut a typed formula into numbers, names and signs, whichever way each was spelled."""

import re
import unicodedata
from collections.abc import Collection, Iterator

MAX_LENGTH = 200
FUNCTIONS = ("abs", "exp", "log", "max", "min", "sign", "sqrt")
_LETTERS = "αβγδεηθλμρστφ"
_NAMES = "alpha beta gamma delta epsilon eta theta lambda mu rho sigma tau phi"
GREEK = dict(zip(_LETTERS, _NAMES.split(), strict=True))

_SPELLINGS = {
    r"\\left|\\right|\$|\b(?:np|numpy|math)\.": "",
    r"\\cdot|\\times|[×·⋅∗]": "*",
    r"\*\*": "^",
    r"[−–—]": "-",
    r"[÷⁄]": "/",
    r"\\[,;! ]": " ",
    r"\\[dt]?frac": "⁄",
    r"_\{(\w+)\}": r"\1",
    r"[_\\]": "",
    r"[\[{]": "(",
    r"[\]}]": ")",
}
_SYNONYMS = {"ln": "log", "sgn": "sign", "√": "sqrt", "maximum": "max", "minimum": "min"}
_SUPERSCRIPT = re.compile("[⁻⁰¹²³⁴⁵⁶⁷⁸⁹]+")
_NUMBER = re.compile(r"(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?", re.ASCII)


class Unreadable(ValueError):
    """What was typed is not a formula. The text is for the reader."""


def within_length(text: str) -> str:
    """The text, unless it is too long to be an answer."""
    if len(text) > MAX_LENGTH:
        raise Unreadable(f"That is too long. Use at most {MAX_LENGTH} characters.")
    return text


def tokens(text: str, symbols: Collection[str]) -> Iterator[tuple[str, bool]]:
    """Each token, and whether it touches the one before. The sign "⁄" stands for TeX's frac.

    >>> [token for token, _ in tokens("2λw₁²", ["lambda", "w1"])]
    ['2', 'lambda', 'w1', '^', '(', '2', ')']
    """
    text = re.sub("[½⅓⅔¼¾]", r"(\g<0>)", _SUPERSCRIPT.sub(r"^(\g<0>)", within_length(text)))
    text = unicodedata.normalize("NFKC", text)
    for spelling, plain in _SPELLINGS.items():
        text = re.sub(spelling, plain, text)
    # "J = ..." names the answer, but "2b + w = ..." says something about it.
    if symbols and re.match(r"\s*\d[^=]*=|[^=(]*[-+][^=]*=", text):
        raise Unreadable("That is an equation. Give only the expression that is asked for.")
    text = re.sub(r"^[^=<>!]*=", "", text).translate({ord(k): name for k, name in GREEK.items()})
    words = sorted([*symbols, *FUNCTIONS, *_SYNONYMS, "e", *"+-*/⁄^(),|"], key=len, reverse=True)
    for run in text.split():
        rest = run
        while rest:
            number = _NUMBER.match(rest)
            token = number[0] if number else next(filter(rest.startswith, words), None)
            if token is None:
                allowed = f"The symbols are: {', '.join(symbols)}." if symbols else "Give a number."
                word = _word(run, rest)
                within = f" in “{run}”" * (word != run)
                raise Unreadable(f"“{word}”{within} has no meaning here. {allowed}")
            yield _SYNONYMS.get(token, token), rest != run
            rest = rest[len(token) :]


def _word(run: str, rest: str) -> str:
    """The whole word in which the `rest` of a run begins; or else its first character."""
    start = len(run) - len(rest)
    words = re.finditer(r"[^\W\d_]+", run)
    return next((word[0] for word in words if word.start() <= start < word.end()), rest[0])


def symbol_tex(name: str) -> str:
    r"""A symbol as the book prints it.

    >>> print(symbol_tex("lambda"), symbol_tex("w1"), symbol_tex("theta0"))
    \lambda w_{1} \theta_{0}
    """
    letter = next(filter(name.startswith, GREEK.values()), name[0])
    index = name.removeprefix(letter)
    return "\\" * (len(letter) > 1) + letter + (f"_{{{index}}}" if index else "")
