"""Question 11: Train many models at once."""

from collections.abc import Iterator

import numpy as np

from lecture_lib.checks.authoring import Array, Case, Mistake, Rng, Slips
from lecture_lib.questions.mistakes import (
    common,
    cost,
    gradient,
    inputs,
    prediction,
)
from lecture_lib.questions.mistakes.pairs import paired_only
from lecture_lib.questions.vectorization.opening import X_TINY, assignment
from lecture_lib.questions.vectorization.q09_model_errors import ALIGN, BY_K, BY_N, error_table

LAMBDAS_SIDEWAYS = common.BROADCAST_ALIGNMENT.worded(
    f"{ALIGN} your `lambdas` runs along the features. Each λ belongs to one row of W.",
    "7#the-broadcasting-trap",
)
ONE_LAMBDA = common.ONE_LAMBDA.worded("All your models use the first λ. Each has its own.")
B_POOLED = common.AXIS_MISSING.worded(
    "All your biases take the same step. Each model needs its own mean error."
)
STEP_SHORT = common.OFF_BY_ONE.worded("You take one step too few.", "7#counting-from-1-and-from-0")
STEP_LONG = common.OFF_BY_ONE.worded("You take one step too many.", "7#counting-from-1-and-from-0")
ONE_STEP = common.ONE_STEP.worded(
    "You take only one step. Take `steps` of them.", "7#measuring-the-gain"
)
STALE = Mistake(
    "stale-errors",
    "Your errors are computed once, before the loop. Each step needs new ones.",
    "6#gradient-descent-with-n-features",
)
SHRUNK_LATE = common.NOT_SIMULTANEOUS.worded(
    "Your penalty term uses weights that this step has already changed. Compute the whole "
    "gradient from the old W, and only then update.",
    "4#the-simultaneous-update",
)
B_OVER_MODELS = common.WRONG_AXIS.worded(
    "For b, you average the errors over the models. Average over the samples."
)
PENALTY_NO_ALPHA = common.ALPHA_MISSING.worded(
    "Your penalty term is not multiplied by α. It is a part of the gradient.",
    "4#the-shrink-factor",
)
FROM_ONES = Mistake("wrong-start", "Your weights start at 1. Start everything at 0.")


def trainings(rng: Rng) -> Iterator[Case]:
    for m, n, k, steps, options in (
        (7, 3, 2, 5, {}),  # The models' biases first differ after the third step.
        (4, 4, 4, 4, {}),
        (5, 3, 1, 2, {"when": "there is only one value of λ"}),
        (23, 17, 19, 2, {"loop_limit": 14}),
    ):
        X, y = inputs.numbers(rng, m, n), inputs.numbers(rng, m) + 3
        lambdas = 0.57 + 1.3 * rng.permutation(k)
        yield Case(X, y, lambdas, int(rng.integers(11, 20)) / 100, steps, **options)


def flawed_training(
    slip: Slips, X: Array, y: Array, lambdas: Array, alpha: float, steps: int
) -> tuple[Array, Array]:
    (m, n), k = X.shape, len(lambdas)
    strength = slip.pick(lambdas[:, None], {LAMBDAS_SIDEWAYS: lambdas, ONE_LAMBDA: lambdas[:1]})
    scales = {gradient.PENALTY_NO_M: 1, gradient.PENALTY_HALF: 0.5 / m, cost.NO_PENALTY: 0}
    scales |= {
        cost.PENALTY_SIGN: -1 / m,
        gradient.PENALTY_TWO: 2 / m,
        PENALTY_NO_ALPHA: 1 / m / alpha,
    }
    divisors = {gradient.NO_M: (1, 1), gradient.W_NO_M: (1, m), gradient.B_NO_M: (m, 1)}
    divisors |= {gradient.HALF_KEPT: (2 * m, 2 * m), BY_K: (k, k)}
    size = n if slip(BY_N) else m
    for_w, for_b = (d * size / m for d in slip.pick((m, m), divisors))
    strength = strength * slip.pick(1 / size, scales)
    rate = slip.pick(alpha, {gradient.UPHILL: -alpha, gradient.NO_ALPHA: 1})
    sign = slip.pick((1, -1), {prediction.PLUS_Y: (1, 1), prediction.REVERSED: (-1, 1)})
    orders = {STALE: "stale", gradient.W_THEN_B: "wb", gradient.B_THEN_W: "bw", SHRUNK_LATE: "late"}
    order = slip.pick("", orders)
    penalized = np.arange(n) >= slip(cost.FIRST_WEIGHT)
    axis, fixed, shrunk = (
        slip.pick(1, {B_POOLED: None, B_OVER_MODELS: 0}),
        slip(gradient.B_FIXED),
        slip(gradient.BIAS_PENALIZED),
    )

    def errors(W: Array, b: Array) -> Array:
        f, targets = error_table(slip, X, y, W, b)
        return sign[0] * f + sign[1] * targets

    W, b = np.zeros((k, n)) + slip(FROM_ONES), np.zeros(k)
    error = errors(W, b)
    for step in range(slip.pick(steps, {STEP_SHORT: steps - 1, STEP_LONG: steps + 1, ONE_STEP: 1})):
        error = errors(W, b) if step and order != "stale" else error
        seen = errors(W, b - rate * error.mean(axis=1)) if order == "bw" else error
        moved = W - rate / for_w * (seen @ X)
        W = moved - rate * strength * penalized * (moved if order == "late" else W)
        total = (errors(W, b) if order == "wb" else error).sum(axis) / (k if axis is None else 1)
        b = b if fixed else b - rate * (total / for_b + shrunk * strength.ravel() * b)
    return W, b


@assignment.function(
    title="Train many models at once",
    points=4,
    section="7#the-whole-data-set-at-once",
    text=r"""
    `lambdas` is an array of shape (k,). Train one model for each of its values, all together.
    Every weight and every bias starts at 0. Take exactly `steps` steps of gradient descent, with
    the learning rate `alpha`. For one model, with the errors
    $\mathbf{e} = X\mathbf{w} + b - \mathbf{y}$, the gradient is

    $$
    \begin{aligned}
    \frac{\partial J}{\partial \mathbf{w}}
      &= \frac{1}{m} X^\top \mathbf{e} + \frac{\lambda}{m} \mathbf{w} \\
    \frac{\partial J}{\partial b} &= \frac{1}{m} \sum_{i=1}^{m} e^{(i)}
    \end{aligned}
    $$

    Your function may have **one** loop: the one that must stay, from question 10. Row r of `W`,
    and `b[r]`, are the model for `lambdas[r]`.
    """,
    hints=(
        "Start each step with the (k, m) table of errors that you built in question 9. Which "
        "product of that table and X has the shape of W?",
        "Each λ must multiply one row of W, so `lambdas` must become a column.",
    ),
    inputs=trainings,
    example=Case(X_TINY, np.array([3.0, 0.0, 6.0]), np.array([0.0, 3.0]), 0.5, 2),
    flawed=paired_only(
        flawed_training,
        "broadcast-alignment",
        "penalty-no-m",
        "penalty-half-kept",
        "penalty-missing",
        "no-m",
        "bias-penalized",
        "bias-missing",
        "axis-missing",
        "not-simultaneous",
        "stale-errors",
        "error-reversed",
        "plus-y",
        "off-by-one",
        "m-n-swapped",
        "bias-not-updated",
    ),
    returns=("W", "b"),
)
def descend_together(
    X: Array, y: Array, lambdas: Array, alpha: float, steps: int
) -> tuple[Array, Array]:
    """Return (W, b): arrays of shapes (k, n) and (k,)."""
    m, n = X.shape
    W, b = np.zeros((len(lambdas), n)), np.zeros(len(lambdas))
    for _ in range(steps):
        error = W @ X.T + b[:, None] - y
        W = W - alpha * (error @ X + lambdas[:, None] * W) / m
        b = b - alpha * np.mean(error, axis=1)
    return W, b
