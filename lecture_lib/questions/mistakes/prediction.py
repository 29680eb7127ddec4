"""Mistakes in the prediction f, in the error f − y, and in the sum over examples."""

import numpy as np

from lecture_lib.checks import kinds
from lecture_lib.checks.authoring import Array, Mistake, Slips
from lecture_lib.questions.mistakes import common

NO_BIAS = common.BIAS_MISSING.worded(
    "Your prediction leaves out the bias. Is b added to w·x?", "6#the-dot-product"
)
BIAS_REPEATED = common.BIAS_REPEATED.worded(
    "Your prediction adds b once for every feature. Add it once, after the sum over features.",
    "6#the-dot-product",
)
BIAS_SUBTRACTED = Mistake(
    "bias-sign",
    "Your prediction subtracts b. Check the brackets and signs around b.",
    "6#the-dot-product",
)
NO_AXIS = kinds.STAR_FOR_MATMUL.worded(
    "You add up `X * w` over the whole table, so every example gets the same prediction. "
    "Each example needs its own dot product: `@` does that, and `*` does not.",
    "7#the-whole-data-set-at-once",
)
NO_RESET = common.SUM_NOT_RESET.worded(
    "Each of your predictions includes the ones before it. "
    "Set the running sum back to 0 for every example.",
    "7#three-ways-to-write-a-prediction",
)
FIRST_FEATURE = Mistake(
    "first-feature-skipped",
    "Your prediction skips the first feature. Python counts from 0, so start with `w[0]`.",
    "7#counting-from-1-and-from-0",
)
LAST_FEATURE = Mistake(
    "last-feature-skipped",
    "Your prediction skips the last feature. `range(n)` already stops at n − 1.",
    "7#counting-from-1-and-from-0",
)
ONE_FEATURE = Mistake(
    "one-feature-only",
    "Your prediction uses only the first feature. It needs the sum over all n features.",
    "6#the-dot-product",
)
PLUS_Y = Mistake(
    "plus-y",
    "You add the target to the prediction. The error is their difference, f − y.",
    "4#the-gradient-line-by-line",
)
REVERSED = common.ERROR_REVERSED.worded(
    "Your error has the opposite sign: it is y − f, or a minus sign is dropped. "
    "A step against such a gradient goes uphill.",
    "4#the-gradient-line-by-line",
)
BROADCAST = kinds.BROADCAST.worded(
    "Your errors form an m×m table: a column of shape (m, 1) met a vector of shape (m,), so "
    "broadcasting paired every prediction with every target. Keep both flat.",
    "7#the-broadcasting-trap",
)
FIRST_EXAMPLE = common.FIRST_EXAMPLE_SKIPPED.worded(
    "Your sum skips the first example. Python counts from 0.",
    "7#counting-from-1-and-from-0",
)
LAST_EXAMPLE = Mistake(
    "last-example-skipped",
    "Your sum skips the last example. `range(m)` already stops at m − 1.",
    "7#counting-from-1-and-from-0",
)
ONLY_LAST = common.SUM_OVERWRITTEN.worded(
    "Only the last example counts in your sum. Does the loop use `=` where it needs `+=`, "
    "or is the adding done after the loop?",
    "7#three-ways-to-write-a-prediction",
)
N_EXAMPLES = common.M_N_SWAPPED.worded(
    "Your sum over examples stops at n. Are m and n swapped? `X.shape` is (m, n).",
    "6#from-one-feature-to-many",
)
_FEATURES = {FIRST_FEATURE: slice(1, None), LAST_FEATURE: slice(-1), ONE_FEATURE: slice(1)}
_ROWS = {FIRST_EXAMPLE: slice(1, None), LAST_EXAMPLE: slice(-1), ONLY_LAST: slice(-1, None)}
_ROWS[kinds.RETURN_IN_LOOP] = slice(1)


def score(slip: Slips, X: Array, w: Array, b: float) -> Array:
    """Xw + b."""
    used = slip.pick(slice(None), _FEATURES)
    terms = X[:, used] @ w[used]
    if gather := slip.pick(None, {NO_AXIS: np.sum, NO_RESET: np.cumsum}):
        terms = gather(terms) + 0 * terms
    return terms + b * slip.pick(1, {NO_BIAS: 0, BIAS_REPEATED: len(w), BIAS_SUBTRACTED: -1})


def error(slip: Slips, f: Array, y: Array) -> Array:
    """f − y, for a gradient, where the sign matters."""
    sign_f, sign_y = slip.pick((1, -1), {PLUS_Y: (1, 1), REVERSED: (-1, 1)})
    return sign_f * f + sign_y * y


def rows(slip: Slips, n: int) -> slice:
    """The examples that a sum runs over."""
    return slip.pick(slice(None), {**_ROWS, N_EXAMPLES: slice(n)})
