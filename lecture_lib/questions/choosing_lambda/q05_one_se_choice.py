"""Question 5: Too close to tell apart."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from lecture_lib.checks.authoring import Array, Case, Mistake, Rng, Slips
from lecture_lib.questions.choosing_lambda.opening import assignment
from lecture_lib.questions.mistakes import common

POPULATION = Mistake(
    "population-deviation", "Your standard deviation divides by k. Here it divides by k − 1."
)
VARIANCE = common.VARIANCE_FOR_DEVIATION.worded("Your standard error is made from the variance.")
NO_ROOT_K = Mistake(
    "deviation-for-se", "You add the standard deviation itself. A mean of k values is steadier."
)
BY_K = Mistake("se-divisor", "You divide the standard deviation by k. Use √k.")
BY_ROOT_L = Mistake("se-divisor", "Your k is the number of λ values. It is the number of folds.")
BY_ROOT_FEWER = Mistake("se-divisor", "You divide by √(k − 1). Only the sd uses k − 1.")
SUBTRACTED = Mistake("limit-sign", "Your limit is below the lowest error. Add the standard error.")
SE_ONLY = Mistake(
    "limit-is-se", "You return the standard error as the limit. Add the lowest error."
)
NO_SE = Mistake("se-missing", "Your limit is the lowest error itself. Add its standard error.")
SE_OF_CURVE = Mistake(
    "se-across-lambdas", "You take the spread across the values of λ. Take it across the folds."
)
SE_OF_TABLE = common.AXIS_MISSING.worded("You take the spread of the whole table. Use one column.")
SE_AVERAGED = Mistake("se-averaged", "You average the SE over all λ. Use the one at the minimum.")
SE_SMALLEST = Mistake("se-elsewhere", "You use the smallest SE. Use the one at the lowest error.")
OWN_SE = Mistake("own-se", "You give each λ its own SE. Only the SE at the lowest error counts.")
LOWEST_SUM = Mistake(
    "minimum-of-sum", "You take the lowest value of error + SE. Find the lowest error first."
)
BEST_ENTRY = common.BEST_FOLD.worded("You use each λ's best fold. Average over the folds.")
MEDIAN = common.MEDIAN_FOR_MEAN.worded("You take the median over the folds. Take the mean.")
HIGHEST = Mistake("argmax", "You start from the highest error. Start from the lowest.")
SMALLEST = Mistake("smallest-lambda", "You take the smallest λ under the limit. Which is simpler?")
LAST = Mistake(
    "assumes-sorted", "You take the last λ under the limit, but `lambdas` is not sorted."
)
FIRST = Mistake("assumes-sorted", "You take the first λ under the limit. Take the largest.")
WORST = Mistake("largest-error", "You take the largest error under the limit. Take the largest λ.")
STRICT = Mistake("limit-tie", "An error exactly at the limit is allowed too.")
STOPS = Mistake(
    "stops-early", "You stop at the first λ above the limit. A larger one can be under it again."
)
ABOVE = Mistake("comparison-reversed", "You choose among the errors above the limit.")
POSITIONS = common.INDEX_FOR_VALUE.worded(
    "You return positions in `lambdas`. Return the values of λ."
)
BEST_POSITION = POSITIONS._replace(message="Your `best_lambda` is a position. Return the value.")
BEST_ERROR = Mistake("error-for-lambda", "Your `best_lambda` is the lowest error. Return its λ.")
Choice = tuple[float, float, float]


def curves(rng: Rng) -> Iterator[Case]:
    # In units of the best λ's standard error. One curve leaves the limit and comes back under it.
    for k, heights, order in (
        (5, [3, 0.6, 0, 0.9, 0.4, 1.1, 4], [0, 1, 2, 3, 4, 5, 6]),
        (4, [0.7, 0, 0.3, 1.6, 0.5, 2.5], [4, 1, 5, 0, 3, 2]),
        (3, [2, 1.2, 0.5, 0, 0.8], [4, 3, 2, 1, 0]),
    ):
        scatter = rng.normal(size=(k, len(order)))
        scatter = (scatter - scatter.mean(axis=0)) / scatter.std(axis=0, ddof=1) * np.sqrt(k)
        widths = np.resize([2.6, 0.2, 1.9], len(order))
        widths[np.argmin(heights)] = 1
        table = rng.uniform(40, 60) + rng.uniform(2, 3) * (heights + widths * scatter)
        lambdas = np.round(rng.uniform(1, 2) * 3.0 ** np.arange(len(order)) / 10, 2)
        yield Case(table.round(2)[:, order], lambdas[order])
    table = np.array([[9.0, 11, 14], [9, 11, 16], [9, 10, 15], [13, 12, 15]])
    yield Case(table, np.array([0.5, 5, 50]), when="an error is exactly at the limit")


def flawed_rule(slip: Slips, table: Array, lambdas: Array) -> Choice:
    k, size = table.shape
    centre = slip.pick(np.mean, {BEST_ENTRY: np.min, MEDIAN: np.median})
    errors, ddof = centre(table, axis=0), 0 if slip(POPULATION) else 1
    best = errors.argmax() if slip(HIGHEST) else errors.argmin()
    sd = table.std(axis=0, ddof=ddof)
    sd = sd**2 if slip(VARIANCE) else sd
    roots = {NO_ROOT_K: 1, BY_K: k, BY_ROOT_L: size**0.5, BY_ROOT_FEWER: (k - 1) ** 0.5}
    root = slip.pick(k**0.5, {**roots, SUBTRACTED: -(k**0.5), NO_SE: np.inf})
    others: dict[Mistake, Callable[[], Any]] = {
        SE_OF_CURVE: lambda: errors.std(ddof=ddof),
        SE_OF_TABLE: lambda: table.std(ddof=ddof),
        SE_AVERAGED: sd.mean,
        SE_SMALLEST: sd.min,
    }
    se = slip.pick(lambda: sd[best], others)() / root
    limit = (errors + sd / root).min() if slip(LOWEST_SUM) else errors[best] + se
    failing = errors > (errors[best] + sd / root if slip(OWN_SE) else limit)
    blocked = lambdas > lambdas[failing & (lambdas > lambdas[best])].min(initial=np.inf)
    tested = {STRICT: errors < limit, ABOVE: failing, STOPS: ~failing & ~blocked}
    under = np.flatnonzero(slip.pick(~failing, tested))
    under = under if len(under) else np.array([best])
    ranks = {SMALLEST: -lambdas[under], LAST: under, FIRST: -under, WORST: errors[under]}
    chosen = under[slip.pick(lambdas[under], ranks).argmax()]
    wrong = {POSITIONS: (best, chosen), BEST_POSITION: (best, lambdas[chosen])}
    first, last = slip.pick(
        (lambdas[best], lambdas[chosen]), {**wrong, BEST_ERROR: (errors[best], lambdas[chosen])}
    )
    return float(first), float(se if slip(SE_ONLY) else limit), float(last)


@assignment.function(
    title="Too close to tell apart",
    points=3,
    section="9#the-one-standard-error-rule",
    text="""
    `table` is a table of shape (k, L) like the one you just made, with k ≥ 2. Its columns belong to
    `lambdas`, which may be in any order. Apply the one-standard-error rule, and return:

    1. `best_lambda`, the λ with the lowest mean error over the folds. There is no tie for it.
    2. `limit`, that mean plus its standard error. The standard deviation divides by k − 1.
    3. `one_se_lambda`, the largest λ whose mean error is not above the limit.
    """,
    hints=(
        "Only one column of the table is needed for the standard error.",
        "`lambdas[errors <= limit]` holds the candidates. The last is not always the largest.",
    ),
    inputs=curves,
    example=Case(np.array([[9.0, 4.0, 6.0], [11.0, 8.0, 8.0]]), np.array([100.0, 1.0, 10.0])),
    flawed=flawed_rule,
    returns=("best_lambda", "limit", "one_se_lambda"),
)
def one_se_choice(table: Array, lambdas: Array) -> Choice:
    """Return (best_lambda, limit, one_se_lambda): three numbers."""
    errors = table.mean(axis=0)
    best = errors.argmin()
    limit = errors[best] + table[:, best].std(ddof=1) / np.sqrt(len(table))
    return lambdas[best], limit, lambdas[errors <= limit].max()
