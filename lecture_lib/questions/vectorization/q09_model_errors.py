"""Question 9: Judge many models at once."""

from collections.abc import Iterator

import numpy as np

from lecture_lib.checks.authoring import Array, Case, Mistake, Rng, Slips
from lecture_lib.questions.mistakes import (
    common,
    held_out,
    inputs,
    prediction,
)
from lecture_lib.questions.vectorization.opening import X_TINY, Y_TINY, assignment, models

assignment.text(
    """
    The factory wants to compare many values of λ, and so many models. From here on, k models are
    stored together. `W` has shape (k, n), with **one model in each row**. `b` has shape (k,).
    """
)

OVER_MODELS = common.WRONG_AXIS.worded(
    "You average over the models, and get one error for each sample. Check `axis`."
)
OVER_ALL = common.AXIS_MISSING.worded(
    "You average over the whole table. Each model needs its own mean: use `axis`."
)
ALIGN = "Broadcasting aligns a flat vector with the last axis of a table, so"
B_SIDEWAYS = common.BROADCAST_ALIGNMENT.worded(
    f"{ALIGN} your b runs along the samples, and not the models.",
    "7#the-broadcasting-trap",
)
Y_SIDEWAYS = common.BROADCAST_ALIGNMENT.worded(
    f"{ALIGN} your y runs along the models, and not the samples.",
    "7#the-broadcasting-trap",
)
W_COLUMNS = common.TRANSPOSE_MISSING.worded(
    "You treat the columns of W as the models. They are its rows.",
    "7#the-whole-data-set-at-once",
)
BY_K = Mistake("m-k-swapped", "You divide by k, the number of models, where m is due.")
BY_N = common.M_N_SWAPPED.worded(
    "You divide by n, the number of features, where m is due.",
    "6#from-one-feature-to-many",
)


def model_sets(rng: Rng) -> Iterator[Case]:
    for X, y, _, _, options in models(rng):
        k = 19 if "loop_limit" in options else 4 if len(X) == 4 else 2
        yield Case(X, y, inputs.numbers(rng, k, X.shape[1]), inputs.numbers(rng, k), **options)
    X, W = inputs.numbers(rng, 5, 3), inputs.numbers(rng, 1, 3)
    yield Case(X, inputs.numbers(rng, 5), W, inputs.numbers(rng, 1), when="there is only one model")


def error_table(slip: Slips, X: Array, y: Array, W: Array, b: Array) -> tuple[Array, Array]:
    """The predictions and the targets, each of shape (k, m)."""
    W = W.T if slip(W_COLUMNS) else W
    f = W @ X.T
    biases = slip.pick(b[:, None], {B_SIDEWAYS: b, prediction.NO_BIAS: 0 * f})
    f = f + (-biases if slip(prediction.BIAS_SUBTRACTED) else biases)
    return f, 0 * f + (y[:, None] if slip(Y_SIDEWAYS) else y)


def flawed_model_errors(slip: Slips, X: Array, y: Array, W: Array, b: Array) -> Array:
    arrange = slip.pick(np.asarray, {OVER_MODELS: np.transpose, OVER_ALL: np.ravel})
    f, targets = map(arrange, error_table(slip, X, y, W, b))
    stretch = np.sqrt(len(y) / slip.pick(len(y), {BY_K: len(b), BY_N: X.shape[1]}))
    return held_out.rmse(slip, stretch * f, stretch * targets)


@assignment.function(
    title="Judge many models at once",
    points=3,
    section="7#the-broadcasting-trap",
    text="""
    This time a table of all pairs is exactly what you want: every model meets every sample.

    ```python
    errors = np.zeros(k)
    for r in range(k):
        f = X @ W[r] + b[r]
        errors[r] = np.sqrt(np.mean((f - y) ** 2))
    ```

    Compute the RMSE of all k models with no loop.
    """,
    hints=(
        "One matrix product gives all the dot products, as a table of shape (k, m) or (m, k).",
        "One of `b` and `y` already fits your table. The other must become a column. "
        "Then average over the samples only.",
    ),
    inputs=model_sets,
    example=Case(X_TINY, Y_TINY, np.array([[2.0, -1.0], [0.0, 0.0]]), np.array([3.0, 4.0])),
    flawed=flawed_model_errors,
)
def model_errors(X: Array, y: Array, W: Array, b: Array) -> Array:
    """Return the RMSE of each model, an array of shape (k,)."""
    error = W @ X.T + b[:, None] - y
    return np.sqrt(np.mean(error**2, axis=1))
