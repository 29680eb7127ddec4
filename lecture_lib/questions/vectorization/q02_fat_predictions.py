"""Question 2: The first loop."""

from collections.abc import Callable, Iterator

import numpy as np

from lecture_lib.checks import kinds
from lecture_lib.checks.authoring import Array, Case, Mistake, Rng, Slips
from lecture_lib.questions.mistakes import (
    common,
    prediction,
)
from lecture_lib.questions.vectorization.opening import W_TINY, X_TINY, assignment, models

NO_SUM = kinds.STAR_FOR_MATMUL.worded(
    "You return an m×n table. `X * w` only multiplies: the terms of each sample are never added. "
    "Which operator multiplies and adds?",
    "7#the-whole-data-set-at-once",
)
DOWN_COLUMNS = common.WRONG_AXIS.worded(
    "You add the terms down each column, which gives one number for each feature. A prediction "
    "adds the terms along one row. Check `axis`.",
    "7#the-whole-data-set-at-once",
)
ONE_TOTAL = prediction.NO_AXIS._replace(
    message="You add up `X * w` over the whole table, which leaves one number. Each sample needs "
    "its own dot product: `@` does that, and `*` does not."
)
X_TRANSPOSED = Mistake(
    "wrong-transpose",
    "You take dot products of w with the columns of X. A sample is a row. This runs only when X "
    "is square, so test with m ≠ n.",
    "7#the-whole-data-set-at-once",
)
BIAS_INSIDE = Mistake(
    "bias-inside",
    "You add b to every weight. Add it once, after the dot product.",
    "6#the-dot-product",
)
NO_FLOOR = Mistake("floor-missing", "You leave out the `if`: negative predictions are kept.")
CAPPED = Mistake("floor-reversed", "You keep the negative predictions and replace the others by 0.")
MIRRORED = Mistake("floor-absolute", "You make negative predictions positive. They must become 0.")
EARLY_FLOOR = Mistake(
    "floor-before-bias", "You compare with 0 before b is added. The loop adds b first."
)
LARGEST = Mistake(
    "max-for-maximum",
    "You return only the largest prediction. `np.max` reduces an array to one number. You need a "
    "function that compares entry by entry.",
)


def spectra(rng: Rng) -> Iterator[Case]:
    for X, _, w, b, options in models(rng):
        yield Case(X, w, b, **options)
    yield Case(X[:3], w, 130.0, when="a prediction is above 100")


def flawed_predictions(slip: Slips, X: Array, w: Array, b: float) -> Array:
    forms: dict[Mistake, Callable[[], Array]] = {
        NO_SUM: lambda: X * w + b,
        DOWN_COLUMNS: lambda: (X * w).sum(axis=0) + b,
        ONE_TOTAL: lambda: (X * w).sum() + b,
        X_TRANSPOSED: lambda: w @ X + b,
        BIAS_INSIDE: lambda: X @ (w + b),
    }
    f = slip.pick(lambda: prediction.score(slip, X, w, b), forms)()
    floors = {NO_FLOOR: f, CAPPED: np.minimum(f, 0), MIRRORED: abs(f), LARGEST: f.max()}
    return slip.pick(np.maximum(f, 0), {**floors, EARLY_FLOOR: np.maximum(f, b)})


@assignment.function(
    title="The first loop",
    points=2,
    section="7#the-whole-data-set-at-once",
    text="""
    This is how the old program predicts. A fat content cannot be negative, so it replaces every
    negative prediction by 0.

    ```python
    f = np.zeros(m)
    for i in range(m):
        for j in range(n):
            f[i] += w[j] * X[i, j]
        f[i] += b
        if f[i] < 0:
            f[i] = 0
    ```

    Compute the same `f` with no loop.
    """,
    hints=(
        "The inner loop is a dot product. One dot product for each row is a matrix product.",
        "`f < 0` is an array of True and False, and you can assign to `f[f < 0]`. "
        "Or look up `np.maximum`.",
    ),
    inputs=spectra,
    example=Case(X_TINY, W_TINY, -2.0),
    flawed=flawed_predictions,
)
def fat_predictions(X: Array, w: Array, b: float) -> Array:
    """Return the m predictions, none of them below 0, as an array of shape (m,)."""
    return np.maximum(X @ w + b, 0)
