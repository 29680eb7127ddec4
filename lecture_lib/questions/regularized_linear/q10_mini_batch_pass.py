"""Question 10: Mini-batches."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

import numpy as np

from lecture_lib.checks import kinds
from lecture_lib.checks.authoring import Array, Case, Mistake, Rng, Slips
from lecture_lib.questions.mistakes import gradient, inputs, prediction
from lecture_lib.questions.mistakes.gradient import Pair
from lecture_lib.questions.regularized_linear.opening import TINY, assignment
from lecture_lib.questions.regularized_linear.q04_linear_gradient import linear_gradient

PENALTY_BY_BATCH = Mistake(
    "penalty-by-batch",
    "Your penalty is divided by the size of the batch, so smaller batches get a stronger penalty. "
    "J divides it by the size of the whole data set.",
    "3#why-divide-by-2m",
)
PENALTY_BY_SIZE = PENALTY_BY_BATCH._replace(
    message=PENALTY_BY_BATCH.message.replace("the size of the batch", "`size`")
)
EVEN_BATCHES = Mistake(
    "even-batches",
    "You spread the rows evenly, as `np.array_split` does. Only the last batch may be shorter.",
)
ERRORS_BY_M = Mistake(
    "errors-by-m", "You divide a batch's errors by m. Average them over the batch itself."
)
ERRORS_BY_SIZE = Mistake(
    "short-batch", "The last batch is shorter, but you divide by the full batch size."
)
LAST_DROPPED = Mistake("last-batch-dropped", "You leave out the last, shorter batch.")
STALE = Mistake(
    "stale-parameters", "Every batch sees the starting w and b. Each must start from the last step."
)
LAST_STEP = Mistake(
    "stale-parameters",
    "Only the last batch changes w and b. Is the step inside the loop, and does each step start "
    "from the one before?",
)
FIRST_BATCH = Mistake("same-batch", "Every step uses the first batch. Move on to the next rows.")
ALL_ROWS = Mistake("same-batch", "Every step uses all the rows. Use only those of its batch.")
NUMBER_AS_START = Mistake(
    "batches-overlap",
    "Each batch starts only one row after the one before. At which row does batch k start?",
)
EVERY_START = Mistake(
    "batches-overlap", "A batch starts at every row, so they overlap. Move on by `size` rows."
)
FROM_ZERO = Mistake("batches-overlap", "Every batch starts at row 0. Its start must move too.")
TO_THE_END = Mistake("batches-overlap", "Every batch runs to the last row. End it after `size`.")
ROW_SHORT = Mistake("batch-end", "Your batches lack their last row. A slice stops before its end.")
ROW_LONG = Mistake("batch-end", "Your batches have one row too many, so they overlap.")
SIZE_AS_COUNT = Mistake(
    "size-as-count", "You make `size` batches. It is the number of rows in each batch."
)
STRIDED = Mistake("batch-strided", "Your slices take every `size`-th row. Take neighbouring rows.")
SLICE_EMPTY = Mistake(
    "empty-batch",
    "A batch after the first has no rows, so its mean is NaN. Write down where your second slice "
    "starts and ends.",
)
PENALTY_TWICE = PENALTY_BY_BATCH.worded(
    "Your penalty is added twice: in the batch's gradient, which is given λ, and again after it.",
    PENALTY_BY_BATCH.section,
)
PENALTY_SHORT = Mistake(
    "short-batch", "The last batch is shorter, but you scale its λ by the full batch size."
)
PENALTY_LAST = Mistake("penalty-once", "Your penalty acts once, at the end. Every step needs it.")
PENALTY_NO_ALPHA = gradient.NO_ALPHA._replace(message="Your penalty term is not multiplied by α.")
PENALTY_OUTSIDE = kinds.BRACKETS.worded(
    "Your penalty term is outside the bracket that −α multiplies. It is part of the gradient."
)
EMPTY_BATCH = Mistake(
    "empty-batch", "When `size` divides m, you take one more step, on a batch with no rows."
)


def batches(rng: Rng) -> Iterator[Case]:
    sizes = (8, 5, 1.37), (7, 3, 2.57), (7, 5, 0.0), (6, 3, 3.17), (5, 5, 2.27), (3, 1, 1.87)
    for m, size, lambda_ in sizes:
        X, y, w = inputs.numbers(rng, m, 3), inputs.numbers(rng, m) + 3, inputs.numbers(rng, 3)
        yield Case(X, y, w, float(inputs.numbers(rng)), 0.15, lambda_, size)
    yield Case(X, y, w, 0.73, 0.15, 2.17, 4, when="`size` is larger than the number of rows")


def flawed_batches(slip: Slips, m: int, size: int) -> Sequence[Any]:
    count = slip.pick(-(-m // size), {LAST_DROPPED: m // size, EMPTY_BATCH: m // size + 1})
    if number := slip.pick(0, {EVEN_BATCHES: count, SIZE_AS_COUNT: size}):
        return np.array_split(np.arange(m), number)
    moves = {NUMBER_AS_START: range(count), EVERY_START: range(m), FIRST_BATCH: [0] * count}
    starts = slip.pick(range(0, count * size, size), moves)
    if slip(STRIDED):
        return [slice(start, None, size) for start in starts]
    if slip(SLICE_EMPTY):
        return [slice(start, size) for start in starts]
    ends = {ROW_SHORT: (0, size - 1), ROW_LONG: (0, size + 1), FROM_ZERO: (m, size)}
    before, after = slip.pick((0, size), {**ends, TO_THE_END: (0, m), ALL_ROWS: (m, m)})
    return [slice(max(start - before, 0), start + after) for start in starts]


def flawed_pass(
    slip: Slips, X: Array, y: Array, w: Array, b: float, alpha: float, lambda_: float, size: int
) -> Pair:
    m, first = len(y), (w, b)
    scales = {PENALTY_LAST: 0, PENALTY_NO_ALPHA: 1 / alpha, PENALTY_OUTSIDE: -1 / alpha}
    strength = lambda_ * slip.pick(1.0, scales)

    def slope(batch: Any, w: Array, b: float) -> Pair:
        w, b = first if slip(STALE) else (w, b)
        rows, short = X[batch], np.float64(len(y[batch]))
        error = prediction.error(slip, rows @ w + b, y[batch])
        count = slip.pick(short, {ERRORS_BY_M: m, ERRORS_BY_SIZE: size, gradient.NO_M: 1})
        divisors = {PENALTY_BY_BATCH: short, PENALTY_BY_SIZE: size}
        divisors |= {PENALTY_TWICE: m * short / (m + short), PENALTY_SHORT: m * short / size}
        divisor = slip.pick(m, divisors)
        for_w, for_b = gradient.penalty_term(slip, w, b, strength, divisor)
        return error @ rows / count + for_w, error.sum() / count + for_b

    for batch in flawed_batches(slip, m, size)[-1 if slip(LAST_STEP) else 0 :]:
        w, b = gradient.step(slip, partial(slope, batch), w, b, alpha)
    return w * (1 - alpha * lambda_ / m) if slip(PENALTY_LAST) else w, b


@assignment.function(
    title="Mini-batches",
    points=4,
    section="4#the-simultaneous-update",
    text=r"""
    Next year the agent may have a million records, and one gradient over all of them is slow.
    **Mini-batch** descent estimates the gradient from a few rows, takes a step, and goes on to
    the next few rows.

    Write one pass over the data. Take the rows in order, `size` at a time; the last batch may be
    shorter. Take one step for each batch. In that step, replace the mean over all $m$ examples by
    the mean over the batch. The goal is still to minimize the same $J$, so think about what the
    penalty must be divided by.
    """,
    hints=(
        "`for start in range(0, m, size)` and `X[start:start + size]` give the batches, "
        "the short one too.",
        "`linear_gradient` on a batch would divide λ by the number of rows in the batch. "
        "Call it with λ = 0, and add the penalty term of J yourself.",
    ),
    inputs=batches,
    example=Case(*TINY, 0.1, 6.0, 2),
    flawed=flawed_pass,
    returns=("w", "b"),
    allow=("lecture_lib.linear.gradient",),
)
def mini_batch_pass(
    X: Array, y: Array, w: Array, b: float, alpha: float, lambda_: float, size: int
) -> Pair:
    """Return the new (w, b) after one step for each batch of `size` rows."""
    m = len(y)
    for start in range(0, m, size):
        batch = slice(start, start + size)
        dj_dw, dj_db = linear_gradient(X[batch], y[batch], w, b, 0)
        w, b = w - alpha * (dj_dw + lambda_ / m * w), b - alpha * dj_db
    return w, b
