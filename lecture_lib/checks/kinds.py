"""Mistakes that the checker finds by itself in several ways, and that questions may share."""

from lecture_lib.checks.model import Mistake

BASICS = "0#the-numpy-you-need"  # The section to reread for a slip in Python or NumPy.

BRACKETS = Mistake("brackets", "Brackets are missing or misplaced.")
BROADCAST = Mistake("broadcast", "Broadcasting has made a table from a column and a vector.")
CHANGED = Mistake(
    "argument-changed",
    "`a -= ...`, `a[j] = ...` and `a.sort()` all write into `a` itself, and neither `c = a` nor "
    "`a[:]` copies an array. Build a new array with `a = a - ...`, or start from `a.copy()`.",
    "4#the-simultaneous-update",
)
COLUMN_VECTOR = Mistake(
    "column-vector", "The result is a table with one column, where a vector is due."
)
INTEGER_ARRAY = Mistake("integer-array", "An array of integers has cut off the fractions.")
LOG_ZERO = Mistake("log-zero", "The logarithm of 0 is taken.")
MATMUL_FOR_STAR = Mistake("matmul-for-star", "`@` is used, where `*` is due.")
RETURN_IN_LOOP = Mistake(
    "return-in-loop",
    "A loop in your function ends on its first pass. Is `return` inside the loop? "
    "Indent it less, so that it runs after the loop has finished.",
    "7#three-ways-to-write-a-prediction",
)
STAR_FOR_MATMUL = Mistake("star-for-matmul", "`*` is used, where `@` is due.")
UNANSWERED = Mistake(
    "unanswered", "Not answered yet. Write your answer, run its cell, and check again."
)
UNKNOWN = Mistake("unknown", "The answer is wrong, and its mistake is not a known one.")
WRONG_FORM = Mistake("wrong-form", "The answer has the wrong type or shape.")
WRONG_ORDER = Mistake("wrong-order", "The results are in the wrong order.")
