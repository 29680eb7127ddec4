"""Question 7: Some samples are more reliable."""

from collections.abc import Iterator

import numpy as np

from lecture_lib.checks.authoring import Array, Case, Mistake, Rng, Slips
from lecture_lib.questions.mistakes import inputs, normal
from lecture_lib.questions.mistakes.gradient import Pair
from lecture_lib.questions.normal_equation.opening import X_TINY, Y_TINY, assignment, data_sets
from lecture_lib.questions.normal_equation.q01_with_ones import with_ones

TRUST_IGNORED = Mistake(
    "trust-ignored", "Every sample counts equally in your fit. Use `trust`.", share=0
)
TRUST_SQUARED = Mistake(
    "trust-squared", "Each sample counts with the square of its trust. It appears twice in AᵀA."
)
TRUST_ROOT = Mistake("trust-root", "Each sample counts with the square root of its trust.")
TRUST_SCALED = Mistake(
    "trust-normalized", "You rescale the trusts to add to 1, which changes the effect of λ."
)
LEFT_ONLY = Mistake("trust-one-side", "The trusts are in your matrix, but not on the right side.")
RIGHT_ONLY = Mistake("trust-one-side", "The trusts are on your right side, but not in the matrix.")


def trusted_samples(rng: Rng) -> Iterator[Case]:
    for case in data_sets(rng):
        trust = np.abs(inputs.numbers(rng, len(case.arguments[1]))) + 0.5
        yield case.with_arguments(*case.arguments, trust)


ONES_UNWEIGHTED = Mistake(
    "ones-unweighted",
    "You scale the rows of X and y, but not the column of ones. The trust covers the whole error.",
)


def flawed_trust(slip: Slips, X: Array, y: Array, lambda_: float, trust: Array) -> Pair:
    A = normal.with_ones(X)
    s = trust ** slip.pick(1.0, {TRUST_IGNORED: 0, TRUST_SQUARED: 2, TRUST_ROOT: 0.5})
    s = s / s.sum() if slip(TRUST_SCALED) else s
    A[:, 0] /= np.sqrt(s) if slip(ONES_UNWEIGHTED) else 1
    left, right = slip.pick((s, s), {LEFT_ONLY: (s, s**0), RIGHT_ONLY: (s**0, s)})
    penalty = normal.strength(slip, lambda_, len(y)) * normal.penalty_matrix(slip, A.shape[1])
    return normal.split(slip, normal.solve(slip, A.T * left @ A, penalty, A.T * right @ y))


@assignment.function(
    title="Some samples are more reliable",
    points=3,
    section="8#deriving-the-normal-equation",
    text=r"""
    Some fat contents were analysed several times, and are more precise. The laboratory gives each
    sample a trust $s_i > 0$, and wants the minimum of

    $$
    \sum_{i=1}^{m} s_i \left(f^{(i)} - y^{(i)}\right)^2 + \lambda \sum_{j=1}^{n} w_j^2
    $$

    We have left out the common factor $1/2m$, because it does not move the minimum. Derive the
    normal equation for this cost, and solve it.
    """,
    hints=(
        r"Half the gradient of the first sum is $A^\top S (A\boldsymbol\theta - \mathbf{y})$, "
        "where $S$ is the diagonal matrix of the trusts.",
        "Add the penalty's part, set the total to zero, and collect the terms with θ on the left. "
        "`A.T * trust` is AᵀS.",
    ),
    inputs=trusted_samples,
    example=Case(X_TINY, Y_TINY, 1.0, np.array([1.0, 2.0, 1.0])),
    flawed=flawed_trust,
    returns=("w", "b"),
)
def trusted_fit(X: Array, y: Array, lambda_: float, trust: Array) -> Pair:
    """Return the best (w, b) when sample i's squared error is multiplied by trust[i]."""
    A = with_ones(X)
    L = np.diag([0] + [1] * X.shape[1])
    theta = np.linalg.solve((A.T * trust) @ A + lambda_ * L, (A.T * trust) @ y)
    return theta[1:], theta[0]
