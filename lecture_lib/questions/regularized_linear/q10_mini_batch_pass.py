"""Question 10: Mini-batches."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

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


def batches(rng: Rng) -> Iterator[Case]:
    sizes = (8, 5, 1.37), (7, 3, 2.57), (7, 5, 0.0), (6, 3, 3.17), (5, 5, 2.27), (3, 1, 1.87)
    for m, size, lambda_ in sizes:
        X, y, w = inputs.numbers(rng, m, 3), inputs.numbers(rng, m) + 3, inputs.numbers(rng, 3)
        yield Case(X, y, w, float(inputs.numbers(rng)), 0.15, lambda_, size)
    yield Case(X, y, w, 0.73, 0.15, 2.17, 4, when="`size` is larger than the number of rows")


def flawed_pass(
    slip: Slips, X: Array, y: Array, w: Array, b: float, alpha: float, lambda_: float, size: int
) -> Pair:
    m, first, stale = len(y), (w, b), slip(STALE)
    starts = range(0, m - size + 1 if slip(LAST_DROPPED) else m, size)
    cuts: Sequence[Any] = [slice(start, start + size) for start in starts]
    for batch in np.array_split(range(m), len(cuts)) if slip(EVEN_BATCHES) else cuts:
        rows, targets = X[batch], y[batch]
        at = first if stale else (w, b)
        error = prediction.error(slip, rows @ at[0] + at[1], targets)
        count = slip.pick(len(rows), {ERRORS_BY_M: m, ERRORS_BY_SIZE: size, gradient.NO_M: 1})
        divisor = slip.pick(m, {PENALTY_BY_BATCH: len(rows), PENALTY_BY_SIZE: size})
        for_w, for_b = gradient.penalty_term(slip, *at, lambda_, divisor)
        w, b = w - alpha * (error @ rows / count + for_w), b - alpha * (error.sum() / count + for_b)
    return w, b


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
