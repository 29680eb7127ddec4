"""Question 3: The technician's question: how large is the noise?"""

import numpy as np

from lecture_lib.checks.authoring import Array, Case
from lecture_lib.questions.bias_variance.opening import assignment
from lecture_lib.questions.mistakes import variance_parts


@assignment.function(
    title="The technician's question: how large is the noise?",
    points=3,
    section="10#estimating-bias-and-variance",
    text=r"""
    In real data the truth is unknown, so noise looks like bias. Repeated measurements separate
    them. Specimens of one **batch** have the same recipe and age, so they differ only by noise.
    With $m$ specimens in $G$ batches, the estimate is

    $$
    \sigma^2 \approx \frac{1}{m - G} \sum_{i=1}^{m} \left(y^{(i)} - \bar y^{(i)}\right)^2
    $$

    Here $\bar y^{(i)}$ is the mean of the batch that specimen $i$ belongs to. We subtract $G$
    because each mean was fitted to its own specimens, which brings it too close to them.

    `batch[i]` is the label of specimen `i`. Labels are integers from 0 up, in any order and
    perhaps with gaps. Some batches may have one specimen, but at least one has more.
    """,
    hints=(
        "`np.unique(batch)` lists the labels, and `y[batch == label]` is one batch.",
        "Keep one running sum of squared distances for all batches. Divide once, at the end.",
    ),
    inputs=variance_parts.batches,
    example=Case(np.array([30.0, 50, 34, 53, 56]), np.array([0, 1, 0, 1, 1])),
    flawed=variance_parts.noise,
)
def noise_variance(y: Array, batch: Array) -> float:
    """Return the estimate of the noise variance, one number."""
    labels = np.unique(batch)
    total = 0.0
    for label in labels:
        repeats = y[batch == label]
        total += np.sum((repeats - repeats.mean()) ** 2)
    return total / (len(y) - len(labels))
