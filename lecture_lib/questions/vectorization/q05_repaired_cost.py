"""Question 5: Find the bugs."""

from collections.abc import Callable, Iterator

import numpy as np

from lecture_lib.checks import kinds
from lecture_lib.checks.authoring import Array, Case, Mistake, Rng, Slips
from lecture_lib.questions.mistakes import cost, prediction
from lecture_lib.questions.vectorization.opening import W_TINY, X_TINY, Y_TINY, assignment, models
from lecture_lib.questions.vectorization.q02_fat_predictions import DOWN_COLUMNS

COLUMN_Y = prediction.BROADCAST._replace(
    message=f"When y is a column: {prediction.BROADCAST.message}"
)
FLAT_Y = prediction.BROADCAST._replace(message=f"When y is flat: {prediction.BROADCAST.message}")
AVERAGED = " The mean of that table is not the mean of the m true errors."
COLUMN_MEAN = COLUMN_Y._replace(message=COLUMN_Y.message + AVERAGED)
FLAT_MEAN = FLAT_Y._replace(message=FLAT_Y.message + AVERAGED)
UNSUMMED = kinds.STAR_FOR_MATMUL.worded(
    "Your `f` is an m×n table: `X * w` only multiplies. A prediction also adds the terms of its "
    "row, and `@` does both.",
    "7#the-whole-data-set-at-once",
)
UNSUMMED_FLAT = UNSUMMED._replace(message=f"{UNSUMMED.message} A flat y does not fit that table.")
FIRST_TARGET = Mistake(
    "first-target-only",
    "`y[0]` is only the first target. To make y flat, use `np.ravel`.",
    "7#the-broadcasting-trap",
)


def either_shape(rng: Rng) -> Iterator[Case]:
    for X, y, w, b, options in models(rng):
        yield Case(X, y[:, None], w, b, **options)
        if not options:
            yield Case(X, y, w, b, when="y is flat")


def flawed_cost(slip: Slips, X: Array, y: Array, w: Array, b: float) -> float:
    m = len(y)
    misshapen: dict[Mistake, Callable[[], Array]] = {
        UNSUMMED: lambda: X * w + b - y.reshape(-1, 1),
        UNSUMMED_FLAT: lambda: X * w + b - y.ravel(),
        DOWN_COLUMNS: lambda: (X * w).sum(axis=0) + b - y,
    }
    if error := slip.pick(None, misshapen):
        return np.sum(error() ** 2) / (2 * (len(w) if slip(cost.BY_N) else m))
    tables = {COLUMN_Y: (2, 1), FLAT_Y: (1, 1), COLUMN_MEAN: (2, m), FLAT_MEAN: (1, m)}
    axes, divisor = slip.pick((0, 1), {**tables, prediction.BROADCAST: (y.ndim, 1)})
    flat = y.ravel()[:1].repeat(m) if slip(FIRST_TARGET) else y.ravel()
    # The m×m table holds one cost for each rotation of the targets. One total makes no table.
    if axes == y.ndim and prediction.NO_AXIS not in slip.active:
        return sum(cost.squared_error(slip, X, np.roll(flat, k), w, b) for k in range(m)) / divisor
    return cost.squared_error(slip, X, flat, w, b)


@assignment.function(
    title="Find the bugs",
    points=3,
    section="7#the-broadcasting-trap",
    text=r"""
    The same person left this version of the cost $J = \frac{1}{2m} \sum_i (f^{(i)} - y^{(i)})^2$,
    where $f = \mathbf{w} \cdot \mathbf{x} + b$. (In training, negative predictions are not
    replaced.) It returns one believable number, but it has **three** bugs.

    The laboratory sometimes sends `y` with shape (m, 1), and sometimes with shape (m,). Repair the
    function so that it is right for both.
    """,
    hints=(
        "Call it with 3 samples and 2 features. Print m, and the shapes of `f` and `error`.",
        "Both `f` and `error` must have shape (m,). `np.ravel` works on either form of y.",
    ),
    starter="""
    m = X.shape[1]
    f = np.sum(X * w) + b
    error = f - y
    return np.sum(error**2) / (2 * m)
    """,
    bugs=(cost.BY_N, prediction.NO_AXIS, COLUMN_Y),
    inputs=either_shape,
    example=Case(X_TINY, Y_TINY[:, None], W_TINY, 3.0),
    flawed=flawed_cost,
    allow=("sklearn.metrics",),
)
def repaired_cost(X: Array, y: Array, w: Array, b: float) -> float:
    """Return the cost J with no penalty, one number."""
    m = X.shape[0]
    error = X @ w + b - np.ravel(y)
    return np.sum(error**2) / (2 * m)
