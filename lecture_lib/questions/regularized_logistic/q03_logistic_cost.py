"""Question 3: A cost that survives extreme scores."""

import numpy as np

from lecture_lib.checks.authoring import Array, Case
from lecture_lib.questions.mistakes import logistic, rare
from lecture_lib.questions.regularized_logistic.opening import TINY, assignment, extreme_scores


@assignment.function(
    title="A cost that survives extreme scores",
    points=3,
    section="5#the-regularized-logistic-cost",
    text=r"""
    The regularized cost is the mean loss plus the penalty:

    $$
    \begin{aligned}
    J &= \frac{1}{m} \sum_{i=1}^{m} L^{(i)} + \frac{\lambda}{2m} \sum_{j=1}^{n} w_j^2 \\
    L &= -y \log f - (1 - y) \log(1 - f)
    \end{aligned}
    $$

    An overfitted model gives very large scores. Your function must be right for those too: a cell
    with $z = 1000$ and $y = 0$ has a loss of 1000, not `inf`, `nan` or 36.
    """,
    hints=(
        r"In the computer, $g(1000)$ is exactly 1. So do not compute $f$. Show on paper that "
        r"$-\log f = \log(1 + e^{-z})$, and find the same kind of form for $-\log(1 - f)$.",
        r"`np.logaddexp(0, a)` computes $\log(1 + e^a)$ without overflow. "
        "Section [[5#avoiding-the-logarithm-of-zero]] uses it.",
    ),
    inputs=lambda rng: extreme_scores(rng, logistic.LOG_ZERO),
    example=Case(*TINY, 6.0),
    flawed=rare.also(logistic.logistic_cost, rare.logistic_cost),
)
def logistic_cost(X: Array, y: Array, w: Array, b: float, lambda_: float) -> float:
    """Return the regularized logistic cost J(w, b), one number."""
    z = X @ w + b
    loss = y * np.logaddexp(0, -z) + (1 - y) * np.logaddexp(0, z)
    return np.mean(loss) + lambda_ * np.sum(w**2) / (2 * len(y))
