"""A number as people type it into a box, turned into Python."""

import re
from unicodedata import normalize

_SYMBOLS = str.maketrans(
    {"−": "-", "–": "-", "×": "*", "·": "*", "⋅": "*", "÷": "/", "^": "**", "\xa0": " "}
)
_RAISED = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻", "0123456789-")
_NUMBER = r"(?<![\w.])(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?"
_WORD = r"(?:[^\W\d_]|[°$€£])[^\s\d()\[\],*+=-]*(?:\*\*-?\d|[23])?"
_UNIT = re.compile(rf"(?:{_NUMBER}|[)\]]) *(?![eE][-+]?\d)({_WORD}(?: +{_WORD})*) *$")
_NO_UNIT = re.compile(r"^\.|(?<![^\W\d_])(?:e|exp|ln|log|sqrt|pi|π)(?![^\W\d_])")  # As in 2 ln2.
# 20,000, as the book prints it. In 1,250 the comma could be a decimal one, so that gets a message.
_THOUSANDS = re.compile(r"(?<![\w.,])[1-9]\d{0,2}(?:,\d{3})*,000(?![\d,])")
_MIXED = re.compile(r"(?<![\w.])(\d+) ?([½⅓⅔¼¾])")
_MULTIPLES = {"k": "1e3", "thousand": "1e3", "million": "1e6", "billion": "1e9"}
_MULTIPLE = re.compile(rf"({_NUMBER}) *({'|'.join(_MULTIPLES)})(?![\w/*·-])")
_PERCENT = re.compile(rf"({_NUMBER}) *(?:%|per ?cent\b)(?! *[\w(.])")


def python(text: str, question: str = "") -> str:
    """An expression for `text`. A unit becomes a comment.

    `%` is a unit if the `question` speaks of percent, and otherwise a hundredth.

    >>> [python(text) for text in ("8.4 MPa", "0.08 x 105", "−40(0.2)", "2·10⁻³", "5%")]
    ['8.4  # MPa', '0.08 * 105', '-40 * (0.2)', '2*10**(-3)', '(5 / 100)']
    >>> python("-3.5%", "By how many percent does it change?"), python("np.log10(7 % 4)")
    ('-3.5', 'np.log10(7 % 4)')
    """
    if "#" in text or "\n" in text:
        return text.translate(_SYMBOLS)
    text = text.translate(_SYMBOLS).strip().lstrip("=≈~$ ")
    text = _THOUSANDS.sub(lambda number: number[0].replace(",", ""), text)
    text = _MIXED.sub(lambda n: f"({n[1]} + {normalize('NFKC', n[2]).replace('⁄', '/')})", text)
    # A question that asks for thousands has made the word a unit.
    is_unit = re.search(r"\bin (thousand|million|billion)s", question)
    text = text if is_unit else _MULTIPLE.sub(lambda n: f"({n[1]} * {_MULTIPLES[n[2]]})", text)
    in_percent = re.search(r"per ?cent|(?<![\d$\\ ]) \\?%", question, re.IGNORECASE)
    text = _PERCENT.sub(r"\1" if in_percent else r"(\1 / 100)", text)
    text = re.sub(r"(?<=[\d)])[⁰¹²³⁴⁵⁶⁷⁸⁹⁻]+", lambda s: f"**({s[0].translate(_RAISED)})", text)
    text = re.sub(rf"({_NUMBER}|\)) *[xX] *(?=[-\d.(])", r"\1 * ", text)
    text = re.sub(rf"({_NUMBER}|\)) *\(", r"\1 * (", text)
    text = re.sub(r"\) *(?=\d)", ") * ", text)
    if (unit := _UNIT.search(text)) and not _NO_UNIT.search(unit[1]):
        return f"{text[: unit.start(1)].rstrip()}  # {unit[1]}"
    return text
