"""Question 5: Gradient descent that can reach zero."""

from collections.abc import Iterator

import numpy as np

from lecture_lib.checks.authoring import Array, Case, Mistake, Rng, Slips
from lecture_lib.questions.lasso.opening import THRESHOLD, X4, Y4, assignment
from lecture_lib.questions.lasso.q02_shrink_each import shrink_each
from lecture_lib.questions.mistakes import common, gradient, inputs, prediction, sparse

NO_ALPHA = Mistake("threshold-no-alpha", "Your threshold lacks α. The penalty takes a step too.")
NO_M = Mistake(
    "threshold-no-m",
    "Your threshold lacks the m that divides the penalty in J.",
    "11#the-lasso-cost",
)
BARE = Mistake(
    "threshold-bare",
    "Your threshold is far too large, as λ itself would be. How far does a step move a weight?",
)
SUMMED = common.NO_M.worded(
    "Your gradient is a sum over the examples. It needs their mean.",
    "4#the-gradient-line-by-line",
)
B_SUMMED = SUMMED._replace(message="Your gradient for b is a sum. It needs the mean.")
B_SHRUNK = common.BIAS_PENALIZED.worded(
    "You threshold b too. It is never penalized.", "3#why-b-is-left-out"
)
B_FIXED = common.BIAS_NOT_UPDATED.worded(
    "You return b unchanged. It takes an ordinary step.",
    "4#the-simultaneous-update",
)
B_LATE = common.NOT_SIMULTANEOUS.worded(
    "Your step for b uses the new weights. Use the old.",
    "4#the-simultaneous-update",
)
SHRUNK_FIRST = Mistake("threshold-first", "You threshold before the step. Do it afterwards.")
SUBGRADIENT = Mistake(
    "sign-gradient",
    "You put the sign of w into the gradient. That steps over 0.",
    "11#coordinate-descent",
)
SHRUNK_TWICE = Mistake(
    "penalty-twice",
    "The penalty acts twice: in your gradient, and again in the threshold. "
    "The gradient is that of the fit term alone.",
)
B_HALF_LATE = B_LATE.worded("Your step for b uses the weights after their step. Use the old.")
NO_STEP = Mistake("step-lost", "You threshold the old weights, so their gradient step is lost.")
BY_N = common.M_N_SWAPPED.worded("Your m is the number of features. It is the number of examples.")
RIDGE_TOO = Mistake("ridge-term", "Your gradient includes the L2 term. Use the fit term alone.")


def steps(rng: Rng) -> Iterator[Case]:
    for m, lambda_ in (9, 6.37), (12, 7.57), (10, 0.0):
        X, alpha = inputs.numbers(rng, m, 4), int(rng.integers(21, 40)) / 100
        error, b = inputs.numbers(rng, m) / 2 + 0.9, 2 + abs(float(inputs.numbers(rng)))
        # After the gradient step, a weight lies on each side of 0, within the threshold and beyond.
        landing = rng.permutation([2.3, -3.1, 0.04, -0.06])
        w = (landing + alpha * X.T @ error / m).round(2)
        yield Case(X, X @ w + b - error, w, b, alpha, lambda_)
        if not lambda_:  # From near 0, the step takes each weight to the other side.
            w = 0.1 * X.T @ error / m
            yield Case(X, X @ w + b - error, w, b, alpha, 0.17)


def flawed_step(
    slip: Slips, X: Array, y: Array, w: Array, b: float, alpha: float, lambda_: float
) -> tuple[Array, float]:
    m = X.shape[1] if slip(BY_N) else len(y)
    scales = {
        NO_ALPHA: 1 / m,
        NO_M: alpha,
        BARE: 1,
        sparse.HALF._replace(
            message="Your threshold is half of what it should be. The L1 penalty has no ½."
        ): alpha / m / 2,
    }
    t = lambda_ * slip.pick(alpha / m, scales)
    error = prediction.error(slip, X @ w + (0 if slip(prediction.NO_BIAS) else b), y)
    rates = {SUMMED: alpha, gradient.HALF_KEPT: alpha / m / 2, gradient.NO_ALPHA: 1 / m}
    rate = slip.pick(alpha / m, rates)
    move = rate * X.T @ error + alpha * lambda_ / m * w * slip(RIDGE_TOO)
    others = {
        SHRUNK_FIRST: sparse.threshold(slip, w, t) - move,
        SUBGRADIENT: w - move - t * np.sign(w),
        NO_STEP: sparse.threshold(Slips(), w, t),
        SHRUNK_TWICE: sparse.threshold(Slips(), w - move - t * np.sign(w), t),
    }
    new = slip.pick(sparse.threshold(slip, w - move, t, w), others)
    if (seen := slip.pick(None, {B_LATE: new, B_HALF_LATE: w - move})) is not None:
        error = X @ seen + b - y
    b = b - slip.pick(rate, {B_FIXED: 0, B_SUMMED: alpha}) * error.sum()
    return new, sparse.threshold(slip, b, t) if slip(B_SHRUNK) else b


@assignment.function(
    title="Gradient descent that can reach zero",
    points=3,
    section="11#coordinate-descent",
    text=r"""
    In section [[11#coordinate-descent]], gradient descent stepped over 0 and removed no feature.
    A small change
    repairs it. The method is called **proximal gradient descent**, and one step has two parts.

    1. Take an ordinary step of size $\alpha$ in $w$ and $b$ together, on the fit term
       $\frac{1}{2m}\sum_i (f^{(i)} - y^{(i)})^2$ alone.
    2. Move each new weight towards 0, and stop at 0. Move it as far as a gradient step of size
       $\alpha$ on the penalty $\frac{\lambda}{m}\sum_j |w_j|$ would move a weight that is far
       from 0.

    Work out that distance, and write one step. `X` and `y` need not be centred.
    """,
    hints=(
        r"For $w_j > 0$, what is the slope of the penalty? A step moves by α times the slope.",
        "Compute the error once, from the old w and b. Part 2 is your `shrink_each`, with the same "
        "threshold for every weight.",
    ),
    inputs=steps,
    example=Case(X4, Y4 + 1, np.array([0.0, 0]), 0.0, 0.1, 27.0),
    flawed=flawed_step,
    returns=("w", "b"),
    allow=THRESHOLD,
)
def proximal_step(
    X: Array, y: Array, w: Array, b: float, alpha: float, lambda_: float
) -> tuple[Array, float]:
    """Return the new (w, b)."""
    m, n = X.shape
    error = X @ w + b - y
    moved = w - alpha * X.T @ error / m
    return shrink_each(moved, np.full(n, alpha * lambda_ / m)), b - alpha * np.mean(error)
