"""Explain an exception or an endless loop, pointing at the student's own line."""

import re
from typing import Any

from lecture_lib.checks import kinds
from lecture_lib.checks.behaviour import UNANSWERED, where
from lecture_lib.checks.model import Case, FunctionQuestion, Mistake

# The first pattern that matches "Type: text | the student's line" gives the advice.
_ADVICE = {
    r"name 'np' is not": Mistake(
        "no-numpy", "Run the first cell, which imports NumPy as `np`.", "0#the-numpy-you-need"
    ),
    r"^NameError": Mistake(
        "undefined-name",
        "Check the spelling. A variable must be an argument, or be set earlier in the function, "
        "and not be a global variable of the notebook. "
        "If it is a function from another cell, run that cell first.",
        "0#the-numpy-you-need",
    ),
    r"^UnboundLocalError": Mistake(
        "undefined-name",
        "Give the variable a starting value before this line uses it.",
        "0#the-numpy-you-need",
    ),
    r"'list' object has no attr|multiply sequence|list indices must|operand type.*'list'": Mistake(
        "list-for-array",
        "A value on this line is a Python list, which cannot do what an array does. "
        "Convert it with `np.array`.",
        "0#the-numpy-you-need",
    ),
    r"'(numpy\.)?float\d*' object cannot be interpreted|indices must be int|only integer|"
    r"must be of integer": Mistake(
        "float-index",
        "An index or a count must be an integer. `/` and `np.zeros` give floats: "
        "use `//`, `int(...)` or `dtype=int`.",
        "0#the-numpy-you-need",
    ),
    r"Cannot interpret .* as a data type": Mistake(
        "shape-brackets",
        "A shape is one argument, in its own brackets: `np.zeros((2, 3))`.",
        "0#the-numpy-you-need",
    ),
    r"values to unpack|cannot unpack": Mistake(
        "unpacking",
        "The names left of `=` must be as many as the values on its right. Print the right side.",
        "0#the-numpy-you-need",
    ),
    r"'tuple' object is not callable": Mistake(
        "not-callable",
        "`shape` is not a function. Write `X.shape` or `X.shape[0]`.",
        "0#the-numpy-you-need",
    ),
    r"'numpy.ndarray' object is not callable": Mistake(
        "not-callable",
        "An array is followed by round brackets. An index needs square ones, a product needs "
        "its `*`, and `.T` needs none.",
        "0#the-numpy-you-need",
    ),
    r"invalid index to scalar|not subscriptable|too many indices|not iterable|has no len": Mistake(
        "too-few-axes",
        "One number is used where a whole array is needed, or a flat array where a table is. "
        "Print the shape of each value that this line uses or passes on.",
        "0#the-numpy-you-need",
    ),
    r"matmul.*not have enough dimensions": kinds.MATMUL_FOR_STAR.worded(
        "One side of `@` is a single number, so it is no matrix product.",
        "0#the-numpy-you-need",
    ),
    r"LinAlgError.*at least two-dimensional": Mistake(
        "matrix-shapes",
        "`np.linalg.solve` takes the matrix first, and then the right side.",
        "8#deriving-the-normal-equation",
    ),
    r"solve1?:": Mistake(
        "matrix-shapes",
        "The right side of the system needs one entry for each row of its matrix. "
        "Compare both with the equation: is a factor missing?",
        "8#deriving-the-normal-equation",
    ),
    r"same number of dimensions": Mistake(
        "array-shapes",
        "You join a flat array to a table. Make it a column first, or use `np.column_stack`.",
        "0#the-numpy-you-need",
    ),
    r"broadcast together with shapes \((\d+),\1\) \((\d+),\2\)": Mistake(
        "array-shapes",
        "Two square matrices differ in size. Count the rows of each: m, n or n + 1?",
        "7#the-broadcasting-trap",
    ),
    r"could not be broadcast.*\|.*"
    r"((\bX|\.T) ?\*[^*]|[^*]\* ?(X\b|\w+\.T))": kinds.STAR_FOR_MATMUL.worded(
        "`*` multiplies element by element. Do you need the matrix product, `@`?",
        "7#the-whole-data-set-at-once",
    ),
    r"matmul|not aligned|must be square": Mistake(
        "matrix-shapes",
        "The shapes do not fit. In `A @ B`, A needs as many columns as B has rows. Write down "
        "each shape in terms of m and n. Is a transpose missing, or the order reversed?",
        "7#the-whole-data-set-at-once",
    ),
    r"broadcast|concatenat|reshape": Mistake(
        "array-shapes",
        "Two arrays have shapes that do not fit. Write down each shape in terms of m (examples) "
        "and n (features). Are m and n swapped, or is `*` used where `@` is needed?",
        "7#the-broadcasting-trap",
    ),
    r"^IndexError.*(out of bounds|out of range)": Mistake(
        "index-range",
        "An index runs past the end. Python counts from 0. X has m rows (examples) and "
        "n columns (features), and w has n entries: are m and n swapped, or their indices?",
        "7#counting-from-1-and-from-0",
    ),
    r"xor|for \^": Mistake(
        "caret-for-power", "In Python a power is `**`, not `^`.", "0#the-numpy-you-need"
    ),
    r"(arrays can be converted|only 0-dimensional).*\|.*\bmath\.": Mistake(
        "array-for-number",
        "The functions of `math` take one number. On an array, use NumPy's, such as `np.exp`.",
        "0#the-numpy-you-need",
    ),
    r"with a sequence|arrays can be converted|only 0-dimensional": Mistake(
        "array-for-number",
        "This line needs one number but has an array. Is a sum missing, or is `*` used where a "
        "dot product (`@`) is needed? On arrays, use NumPy's functions and not those of `math`.",
        "6#the-dot-product",
    ),
    r"truth value.*\|(?!.*\b(if|while)\b).*\b(and|or|not)\b": Mistake(
        "array-in-if",
        "`and`, `or` and `not` take single values. On arrays, use `&`, `|` and `~`, with "
        "brackets around each comparison.",
        "0#the-numpy-you-need",
    ),
    r"truth value.*\|.*(?<![.\w])(max|min)\(": Mistake(
        "array-in-if",
        "Python's own `max` and `min` cannot compare arrays. NumPy has functions that compare "
        "entry by entry.",
        "0#the-numpy-you-need",
    ),
    r"(truth value|bitwise_(and|or)).*\|.*[<>=] ?[\w.]+ ?[&|]": kinds.BRACKETS.worded(
        "`&` and `|` act before a comparison does. Put each comparison in brackets.",
        "0#the-numpy-you-need",
    ),
    r"truth value": Mistake(
        "array-in-if",
        "`if` needs one value, not an array. Compare whole arrays, or use `np.where`.",
        "0#the-numpy-you-need",
    ),
    r"math (domain|range) error|expected a positive input|^OverflowError": kinds.LOG_ZERO.worded(
        "This is the log of 0 or of a negative number, or `exp` of a very large one.",
        "5#avoiding-the-logarithm-of-zero",
    ),
    r"Singular matrix": Mistake(
        "singular",
        "The matrix has no inverse. Is the penalty added to its diagonal?",
        "8#when-there-is-no-single-answer",
    ),
    r"NoneType|'ellipsis'": Mistake(
        "missing-value",
        "A value here is missing. Is `...` still in the code, or does a function that you call "
        "lack its `return`?",
        "0#the-numpy-you-need",
    ),
    r"object is not callable": Mistake(
        "not-callable",
        "Is a `*` missing before a bracket? Python needs `2 * (a + b)`.",
        "0#the-numpy-you-need",
    ),
    r"Cannot cast ufunc": kinds.INTEGER_ARRAY.worded(
        "An array of integers cannot hold fractions. Build a new array of floats.",
        "0#the-numpy-you-need",
    ),
}


def endless(run: dict[str, Any]) -> Mistake:
    """The function did not finish."""
    message = (
        f"Your function did not finish, so it was stopped. It seems to be in an endless loop"
        f"{where(run['busiest'])}. Does the loop's condition ever become false?"
    )
    return Mistake("endless-loop", message, "0#the-numpy-you-need")


def exception(
    question: FunctionQuestion,
    case: Case,
    error: dict[str, Any],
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
        if place and place["function"] != question.id and place["function"].isidentifier():
            message = f"`{place['function']:.80}` is not written yet. Finish it, then check again."
            return kinds.UNANSWERED.worded(message)
        return UNANSWERED
    shown = f"`{kind}`" if hidden and case is not question.example else f"`{kind}: {text}`"
    message = f"Your code raised {shown}{where(place)}."
    if case.when and advise:
        message += f" This happens when {case.when}."
    line = f"{kind}: {text} | {place['source'][:200] if place else ''}"
    for pattern, advice in _ADVICE.items():
        if re.search(pattern, line):
            if not advise:
                return Mistake(advice.key, message)
            return advice._replace(message=f"{message}\n{advice.message}")
    return Mistake("exception", message)
