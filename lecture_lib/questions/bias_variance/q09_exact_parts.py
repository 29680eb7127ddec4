"""Question 9: The parts without any simulation."""

from collections.abc import Iterator

import numpy as np

from lecture_lib import linear
from lecture_lib.checks.authoring import Array, Case, Mistake, Rng, Slips
from lecture_lib.questions.bias_variance.opening import FITTING, SIGMA, assignment
from lecture_lib.questions.mistakes import common, held_out, inputs, normal, variance_parts

NO_SIGMA = Mistake("sigma-missing", "Your variance does not depend on σ. With no noise it is 0.")
NOISE_ADDED = Mistake("noise-added", "You add σ² to the variance. The noise is a separate part.")
H_PLAIN = Mistake(
    "h-not-squared", "Square each h before you add. What does a factor do to a variance?"
)
H_MEAN = common.MEAN_FOR_SUM.worded(
    "You average the h² over the training rows. Their variances add."
)
H_ROWS = common.WRONG_AXIS.worded(
    "You add over the new points and average over the training rows. Exchange these."
)
H_NO_B = common.BIAS_MISSING.worded(
    "Your h leave out b, which also changes with the noise.", "3#why-b-is-left-out"
)
AVERAGE_NO_B = H_NO_B._replace(
    message="Your average prediction leaves out b.", section="1#polynomial-features"
)
BOTH_NO_B = H_NO_B.worded("Your predictions leave out b, which also changes with the noise.")
H_PENALIZES_B = common.BIAS_PENALIZED.worded(
    "Your h come from a fit that penalizes b too. `linear.fit` does not.", "3#why-b-is-left-out"
)
BOTH_PENALIZE_B = H_PENALIZES_B.worded("Your fit penalizes b too. `linear.fit` does not.")
H_NO_PENALTY = common.PENALTY_MISSING.worded("Your h come from a fit with no penalty.")
ALONG_POINTS = common.WRONG_AXIS.worded(
    "Your variance is the spread of the predictions from point to point. "
    "It is how much each one changes with the noise."
)
BIAS_AT_TRAINING = Mistake(
    "at-training-rows", "You measure the bias at `X`. Measure it at `X_new`."
)
AT_TRAINING = Mistake("at-training-rows", "You measure the variance at `X`. Measure it at `X_new`.")


def known_truths(rng: Rng) -> Iterator[Case]:
    for m, k, n, lambda_ in (7, 4, 2, 1.37), (6, 9, 3, 2.57), (8, 3, 2, 0.0), (5, 5, 1, 3.17):
        X, truth = rng.normal(size=(m + k, n)).round(2), inputs.numbers(rng, m + k) + 3
        yield Case(X[:m], truth[:m], X[m:], truth[m:], int(rng.integers(12, 19)) / 10, lambda_)


def flawed_exact(
    slip: Slips,
    X: Array,
    truth: Array,
    X_new: Array,
    truth_new: Array,
    sigma: float,
    lambda_: float,
) -> tuple[float, float]:
    centred = X - X.mean(0)
    penalty = (0 if slip(held_out.NO_PENALTY) else lambda_) * np.eye(X.shape[1])
    W = np.linalg.solve(centred.T @ centred + penalty, centred.T)
    b = 1 / len(X) - X.mean(0) @ W
    b = 0 * b if slip(BOTH_NO_B) else b
    H = (X if slip(AT_TRAINING) else X_new) @ W + (0 if slip(H_NO_B) else b)
    bias = (X_new @ W + (0 if slip(AVERAGE_NO_B) else b)) @ truth - truth_new
    bias = (X @ W + b) @ truth - truth if slip(BIAS_AT_TRAINING) else bias
    others = {H_PENALIZES_B: lambda_, BOTH_PENALIZE_B: lambda_, H_NO_PENALTY: 0}
    if (diagonal := slip.pick(None, others)) is not None:
        A, A_new = normal.with_ones(X), normal.with_ones(X_new)
        H = A_new @ np.linalg.solve(A.T @ A + diagonal * np.eye(A.shape[1]), A.T)
        bias = H @ truth - truth_new if BOTH_PENALIZE_B in slip.active else bias
    biases = {
        variance_parts.BIAS_PLAIN: bias.mean(),
        variance_parts.BIAS_ABSOLUTE: abs(bias).mean(),
        variance_parts.BIAS_CANCELS: bias.mean() ** 2,
        variance_parts.BIAS_SUMMED: bias @ bias,
    }
    squares = (H**2).sum()
    gains = {
        H_PLAIN: H.sum(1).mean(),
        H_MEAN: squares / H.size,
        H_ROWS: squares / len(X),
        variance_parts.VARIANCE_SUMMED: squares,
    }
    variance = slip.pick(squares / len(H), gains) * slip.pick(sigma**2, {SIGMA: sigma, NO_SIGMA: 1})
    variance = (H @ truth).var() if slip(ALONG_POINTS) else variance
    return slip.pick((bias**2).mean(), biases), variance + sigma**2 * slip(NOISE_ADDED)


@assignment.function(
    title="The parts without any simulation",
    points=4,
    section="10#the-decomposition",
    text=r"""
    Suppose that the laboratory always tests the same $m$ recipes `X`. Only the noise changes:
    each $y^{(i)}$ is `truth[i]` plus independent noise with mean 0 and standard deviation `sigma`.
    Then the parts can be found exactly, because a ridge prediction is a weighted sum of the
    training targets:

    $$
    f = h_1 y^{(1)} + \dots + h_m y^{(m)}
    $$

    The numbers $h_i$ depend on `X`, on λ and on the new point, but not on `y`. With the three
    rules of section [[10#the-decomposition]],
    work out $\mathrm{E}[f]$ and the variance of $f$ on paper. Then find a
    way to get the $h_i$ from `linear.fit`.

    Return the exact squared bias and variance of the predictions at `X_new`, each as a mean over
    its rows. The true values there are `truth_new`. Use no random numbers.
    """,
    hints=(
        "What does the fit predict when `y` is 1 in row i and 0 in all other rows? The rows of "
        "`np.eye(m)` are such targets.",
        r"$f - \mathrm{E}[f] = \sum_i h_i \varepsilon_i$. Square this. By rule 3, every product of "
        "two different noises has the expectation 0. What remains?",
    ),
    inputs=known_truths,
    example=Case(
        np.array([[-1.0], [1]]), np.array([0.0, 4]), np.array([[1.0]]), np.array([5.0]), 2.0, 2.0
    ),
    flawed=flawed_exact,
    returns=("bias_squared", "variance"),
    allow=FITTING,
    forbid={
        "numpy.random": Mistake(
            "simulated", "A simulation only comes near the answer. Use the formula for f."
        )
    },
)
def exact_parts(
    X: Array, truth: Array, X_new: Array, truth_new: Array, sigma: float, lambda_: float
) -> tuple[float, float]:
    """Return (bias_squared, variance), two numbers."""
    columns = []
    for unit in np.eye(len(X)):
        w, b = linear.fit(X, unit, lambda_=lambda_)
        columns.append(X_new @ w + b)
    H = np.column_stack(columns)
    bias = H @ truth - truth_new
    return float(np.mean(bias**2)), float(sigma**2 * np.mean(np.sum(H**2, axis=1)))
