"""Question 2: One number for a model."""

from collections.abc import Iterator

import numpy as np

from lecture_lib.checks import kinds
from lecture_lib.checks.authoring import Array, Case, Rng, Slips
from lecture_lib.questions.mistakes import common, held_out, inputs, prediction
from lecture_lib.questions.overfitting.opening import assignment

BY_N = common.M_N_SWAPPED.worded(
    "You divide by n, the number of features. The mean is over the m examples.",
    "1#judging-a-model-on-held-out-data",
)
BY_SIZE = BY_N._replace(message="You divide by m × n, the size of X. The mean is over m examples.")
BIAS_REPEATED = prediction.BIAS_REPEATED._replace(section="1#polynomial-features")
ROWS = {
    prediction.FIRST_EXAMPLE._replace(section="0#the-numpy-you-need"): slice(1, None),
    prediction.LAST_EXAMPLE._replace(section="0#the-numpy-you-need"): slice(-1),
    prediction.ONLY_LAST._replace(section="0#the-squared-error-cost"): slice(-1, None),
}
STAR = kinds.STAR_FOR_MATMUL.worded(
    "`X * w` only multiplies, and leaves an m×n table. A prediction also adds the terms of its "
    "row: `@` does both.",
    "0#the-numpy-you-need",
)
TABLE_SUMMED = held_out.BROADCAST._replace(
    message="You add up the errors of every prediction with every target. Does a column of shape "
    "(m, 1) meet a vector of shape (m,), or is a loop over the targets inside one over the rows?"
)


def models(rng: Rng) -> Iterator[Case]:
    for case in inputs.regression(rng):
        yield Case(*case.arguments[:4], when=case.when)


def flawed_rmse(slip: Slips, X: Array, y: Array, w: Array, b: float) -> float:
    m, n = X.shape
    f = held_out.predict(slip, X, w, b * n if slip(BIAS_REPEATED) else b)
    if slip(STAR):
        return np.sqrt(np.mean((X * w + b - y) ** 2))
    if slip(TABLE_SUMMED):
        return np.sqrt(np.sum((f[:, None] - y) ** 2) / m)
    rows = slip.pick(slice(None), ROWS)
    stretch = np.sqrt(len(y[rows]) / slip.pick(m, {BY_N: n, BY_SIZE: m * n}))
    return held_out.rmse(slip, stretch * f[rows], stretch * y[rows])


@assignment.function(
    title="One number for a model",
    points=1,
    section="1#judging-a-model-on-held-out-data",
    text=r"""
    The engineer will compare her curves by the root mean squared error (RMSE). Write it for the
    linear model $f = \mathbf{w} \cdot \mathbf{x} + b$, on the examples in `X` and `y`. Try it
    with the book closed: the name tells you the steps.
    """,
    hints=(
        "`X @ w + b` gives all m predictions at once.",
        "Read the name backwards: error, squared, mean, root. Use `np.mean` and `np.sqrt`.",
    ),
    inputs=models,
    example=Case(
        np.array([[1.0, 2.0], [3.0, 0.0], [0.0, 1.0]]),
        np.array([2.0, 4.0, 3.0]),
        np.array([2.0, -1.0]),
        3.0,
    ),
    flawed=flawed_rmse,
)
def model_rmse(X: Array, y: Array, w: Array, b: float) -> float:
    """Return the RMSE of the model (w, b) on these examples, one number."""
    return np.sqrt(np.mean((X @ w + b - y) ** 2))
