"""Question 7: Some samples count more."""

from collections.abc import Callable, Iterator

import numpy as np

from lecture_lib.checks import kinds
from lecture_lib.checks.authoring import Array, Case, Mistake, Rng, Slips
from lecture_lib.questions.mistakes import (
    common,
    gradient,
    prediction,
)
from lecture_lib.questions.mistakes.gradient import Pair
from lecture_lib.questions.vectorization.opening import W_TINY, X_TINY, Y_TINY, assignment, models

NO_TRUST = Mistake("trust-missing", "Your errors are not multiplied by `trust`.")
W_NO_TRUST = Mistake("trust-missing", "`trust` is missing from your sum for the weights.")
B_NO_TRUST = Mistake("trust-missing", "`trust` is missing from your sum for b.")
TRUST_TWICE = Mistake("trust-twice", "You multiply by `trust` twice. Once is enough.")
TRUST_ON_F = kinds.BRACKETS.worded(
    "You multiply only a part of the error by `trust`. Put the error in brackets."
)
TRUST_ON_Y = TRUST_ON_F._replace(message=f"{TRUST_ON_F.message} (Only y is multiplied.)")
BY_TOTAL = "by m. The loop divides by the total trust."
BY_M = Mistake("divided-by-m", f"You divide {BY_TOTAL}")
W_BY_M = Mistake("divided-by-m", f"You divide the sum for the weights {BY_TOTAL}")
B_BY_M = Mistake("divided-by-m", f"You divide the sum for b {BY_TOTAL}")
UNDIVIDED = Mistake("not-divided", "Your sums are not divided by the total trust.")
W_UNDIVIDED = Mistake("not-divided", "Your `dj_dw` is not divided by the total trust.")
B_UNDIVIDED = Mistake("not-divided", "Your `dj_db` is not divided by the total trust.")
B_TWICE = common.DIVIDED_TWICE.worded("`np.mean` divides by m, and you also divide by the trust.")
NO_TRANSPOSE = common.TRANSPOSE_MISSING.worded(
    "You pair the errors with the rows of X. The sum for weight j runs down column j, so a "
    "transpose is missing. Your code runs only when X is square.",
    "7#the-whole-data-set-at-once",
)
STAR = kinds.STAR_FOR_MATMUL.worded(
    "Your `dj_dw` is a table of products that are never added. `*` only multiplies; `@` also adds.",
    "7#the-whole-data-set-at-once",
)
ALL_ADDED = gradient.ALL_FEATURES._replace(
    message="Your `dj_dw` is one number: it adds the products of all the features. Each weight "
    "needs the sum over its own column. Is `axis` missing?",
    section="7#the-whole-data-set-at-once",
)
TRUST_DOTTED = kinds.MATMUL_FOR_STAR.worded(
    "You take the dot product of `trust` with the errors too early, which leaves one number. "
    "Each sample needs its own product: `*` gives that.",
    "7#the-whole-data-set-at-once",
)


def trusted(rng: Rng) -> Iterator[Case]:
    for X, y, w, b, options in models(rng):
        trust = rng.integers(12, 40, len(y)) / 10
        trust[2:3] = 0
        yield Case(X, y, w, b, trust, **options)


def flawed_trusted(slip: Slips, X: Array, y: Array, w: Array, b: float, trust: Array) -> Pair:
    m, total, ones = len(y), trust.sum(), np.ones(len(y))
    f = prediction.score(slip, X, w, b)
    error = prediction.error(slip, f, y)
    missing = {NO_TRUST: (ones, ones), W_NO_TRUST: (ones, trust), B_NO_TRUST: (trust, ones)}
    factors = slip.pick((trust, trust), {**missing, TRUST_TWICE: (trust**2, trust**2)})
    partial = {TRUST_ON_F: trust * f - y, TRUST_ON_Y: f - trust * y}
    for_w, for_b = (slip.pick(factor * error, partial) for factor in factors)
    for_w = for_w.sum() * ones if slip(TRUST_DOTTED) else for_w
    divisors = {BY_M: (m, m), W_BY_M: (m, total), B_BY_M: (total, m), B_TWICE: (total, m * total)}
    divisors |= {UNDIVIDED: (1, 1), W_UNDIVIDED: (1, total), B_UNDIVIDED: (total, 1)}
    by_w, by_b = slip.pick((total, total), divisors)
    sums: dict[Mistake, Callable[[], Array]] = {
        NO_TRANSPOSE: lambda: X @ for_w,
        STAR: lambda: X.T * for_w,
        ALL_ADDED: lambda: np.sum(for_w @ X),
    }
    return slip.pick(lambda: for_w @ X, sums)() / by_w, for_b.sum() / by_b


@assignment.function(
    title="Some samples count more",
    points=3,
    section="7#the-whole-data-set-at-once",
    text="""
    Some chemical tests were repeated, so their results are more reliable. The array `trust`, of
    shape (m,), says how much each sample counts. No entry is negative, and their sum is above 0.
    The old program computes its gradient like this:

    ```python
    dj_dw, dj_db, total = np.zeros(n), 0, 0
    for i in range(m):
        error = b - y[i]
        for j in range(n):
            error += w[j] * X[i, j]
        for j in range(n):
            dj_dw[j] += trust[i] * error * X[i, j]
        dj_db += trust[i] * error
        total += trust[i]
    dj_dw, dj_db = dj_dw / total, dj_db / total
    ```

    Compute the same two results with no loop.
    """,
    hints=(
        "Find the quantity that both sums share. It has one entry for each sample.",
        "Use `*` where the loop keeps the index i, and `@` where it adds over an index.",
    ),
    inputs=trusted,
    example=Case(X_TINY, Y_TINY, W_TINY, 3.0, np.array([3.0, 1.0, 1.0])),
    flawed=flawed_trusted,
    returns=("dj_dw", "dj_db"),
)
def trusted_gradient(X: Array, y: Array, w: Array, b: float, trust: Array) -> Pair:
    """Return (dj_dw, dj_db): an array of shape (n,) and a number."""
    share = trust * (X @ w + b - y) / np.sum(trust)
    return X.T @ share, np.sum(share)
