"""Question 8: Shrink towards what you knew."""

from collections.abc import Iterator

import numpy as np

from lecture_lib.checks.authoring import Array, Case, Mistake, Rng, Slips
from lecture_lib.questions.mistakes import inputs, normal
from lecture_lib.questions.mistakes.gradient import Pair
from lecture_lib.questions.normal_equation.opening import X_TINY, Y_TINY, assignment, data_sets
from lecture_lib.questions.normal_equation.q03_normal_equation import normal_equation

TO_ZERO = Mistake("old-ignored", "Your weights shrink towards 0, not towards `w_old`.", share=0)
AWAY = Mistake("old-sign", "Your weights are pulled towards −`w_old`. Check the sign.")
OLD_UNSCALED = Mistake("old-unscaled", "On your right side, `w_old` is not multiplied by λ.")
CHANGE_ONLY = Mistake("change-only", "You return the change from `w_old`. Add `w_old` back.")
ADDED_AFTER = Mistake(
    "old-added-after",
    "You fit y and then add `w_old`. The change should fit only what `w_old` does not explain.",
)


def old_calibrations(rng: Rng) -> Iterator[Case]:
    for case in data_sets(rng):
        yield case.with_arguments(*case.arguments, inputs.numbers(rng, case.arguments[0].shape[1]))


def flawed_recalibration(slip: Slips, X: Array, y: Array, lambda_: float, w_old: Array) -> Pair:
    A, lambda_ = normal.with_ones(X), normal.strength(slip, lambda_, len(y))
    wrong = {TO_ZERO: (0, 0), AWAY: (-lambda_, 0), OLD_UNSCALED: (1, 0), ADDED_AFTER: (0, 1)}
    pull, added = slip.pick((lambda_, 0), {**wrong, CHANGE_ONLY: (lambda_, -1)})
    penalty = lambda_ * normal.penalty_matrix(slip, A.shape[1])
    theta = normal.solve(slip, A.T @ A, penalty, A.T @ y + pull * np.append(0, w_old))
    w, b = normal.split(slip, theta)
    return w + added * w_old, b


@assignment.function(
    title="Shrink towards what you knew",
    points=3,
    section="8#adding-the-penalty",
    text=r"""
    The lamp of the spectrometer has been replaced, and the old weights $w^\text{old}$ are now a
    little wrong. There are only a few new samples. Shrinking towards 0 would throw away all that
    the laboratory knew. So penalize the distance from the old weights:

    $$
    \sum_{i=1}^{m} \left(f^{(i)} - y^{(i)}\right)^2
    + \lambda \sum_{j=1}^{n} \left(w_j - w_j^\text{old}\right)^2
    $$

    Find the minimum. The bias stays free.
    """,
    hints=(
        r"Call the change $v = w - w^\text{old}$. Write the cost in terms of $v$. "
        "Does it look familiar?",
        "It is the usual cost, with another target: what is left of y after the old weights' "
        "prediction. Your `normal_equation` can find v.",
    ),
    inputs=old_calibrations,
    example=Case(X_TINY, Y_TINY, 2.0, np.array([5.0])),
    flawed=flawed_recalibration,
    returns=("w", "b"),
    allow=("lecture_lib.linear.fit", "lecture_lib.linear.normal_equation"),
)
def recalibrate(X: Array, y: Array, lambda_: float, w_old: Array) -> Pair:
    """Return the best (w, b) when the penalty pulls w towards w_old."""
    change, b = normal_equation(X, y - X @ w_old, lambda_)
    return w_old + change, b
