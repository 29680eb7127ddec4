"""Question 2: Soft thresholding, with a price for each filter."""

from collections.abc import Iterator

import numpy as np

from lecture_lib.checks.authoring import Array, Case, Mistake, Rng, Slips
from lecture_lib.questions.lasso.opening import assignment
from lecture_lib.questions.mistakes import inputs, sparse

ONE_PRICE = Mistake("one-threshold", "You use one threshold for all entries. Each has its own.")


def priced_pulls(rng: Rng) -> Iterator[Case]:
    for n in 4, 7, 6:
        t = abs(inputs.numbers(rng, n))
        sizes = rng.permutation(np.resize([1.6, -1.6, 0.5, -0.5], n) + rng.uniform(-0.2, 0.2, n))
        yield Case((t * sizes).round(2), t)
    when = "a value is 0 or exactly at its threshold, or a threshold is 0"
    yield Case(np.array([0, 1.5, -2.5, -0.7, 0]), np.array([0.4, 1.5, 2.5, 0, 0]), when=when)


def flawed_shrink(slip: Slips, p: Array, thresholds: Array) -> Array:
    t = thresholds[0] if slip(ONE_PRICE) else thresholds
    return p / (1 + t) if slip(sparse.DIVIDES) else sparse.threshold(slip, p, t)


@assignment.function(
    title="Soft thresholding, with a price for each filter",
    points=2,
    section="11#soft-thresholding",
    text="""
    Some filters cost more than others, so the company may want a separate penalty for each. Write
    soft thresholding for a whole vector: move each `p[j]` towards 0 by `thresholds[j]`, and stop
    at 0. No threshold is negative. Try it with the book closed.
    """,
    hints=(
        "Treat the size and the sign separately. What happens to the size?",
        "`np.maximum(a, 0)` replaces every negative entry by 0. `np.sign` gives −1, 0 or 1.",
    ),
    inputs=priced_pulls,
    example=Case(np.array([5.0, -5, 1, -1]), np.array([2.0, 1, 3, 0])),
    flawed=flawed_shrink,
)
def shrink_each(p: Array, thresholds: Array) -> Array:
    """Return an array of shape (n,). Both arguments have shape (n,)."""
    return np.sign(p) * np.maximum(np.abs(p) - thresholds, 0)
