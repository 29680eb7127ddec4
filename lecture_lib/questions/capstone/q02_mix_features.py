"""Question 2: Features from what engineers know."""

from collections.abc import Iterator

import numpy as np

from lecture_lib.checks.authoring import Array, Case, Mistake, Rng, Slips
from lecture_lib.questions.capstone.opening import assignment
from lecture_lib.questions.mistakes import common

CEMENT_ONLY = Mistake("binder-is-cement", "You divide by the cement alone. The binder has more.")
WATER_CEMENT = CEMENT_ONLY._replace(
    message="You divide the water by the cement alone. The binder has more."
)
BINDER_SHORT = Mistake(
    "binder-columns",
    "Your binder lacks the fly ash. A slice stops before its end.",
    "7#counting-from-1-and-from-0",
)
BINDER_LONG = Mistake(
    "binder-columns",
    "Your binder includes more than its three columns.",
    "7#counting-from-1-and-from-0",
)
WHOLE_MIX = BINDER_LONG.worded("You divide by all seven ingredients. The binder is three of them.")
NO_CEMENT = BINDER_LONG.worded("Your binder lacks the cement. Columns count from 0.")
BINDER_MEAN = Mistake("binder-mean", "You average the three powders. The binder is their sum.")
NO_AXIS = common.AXIS_MISSING.worded(
    "You add the binder of all rows. Is `axis` missing?",
    "7#the-whole-data-set-at-once",
)
INVERTED = Mistake("ratio-inverted", "A ratio is upside down. The binder is the denominator.")
WRONG_WATER = Mistake(
    "wrong-column",
    "You take the wrong column as water. Count from 0.",
    "7#counting-from-1-and-from-0",
)
LOG_BASE = common.LOG_BASE.worded("Your logarithm has another base. Use the natural one, `np.log`.")
LOG_TWO = LOG_BASE._replace(message="Your logarithm has base 2. Use the natural one, `np.log`.")
LOG_PLUS = Mistake("log-plus-one", "You add 1 to the age. No age is 0, so this is not needed.")
NO_LOG = Mistake("log-missing", "Your age column still holds days, and not their logarithm.")
AGE_KEPT = Mistake("age-kept", "You keep the age beside its logarithm. Replace it.")
AGE_LAST = Mistake("column-order", "Your columns are right, but not in the order that is asked.")
SHARES_SWAPPED = AGE_LAST.worded("You exchange the slag and the fly ash.")
WATER_LAST = AGE_LAST._replace(message="Your three ratios are not in the order that is asked.")


def recipes(rng: Rng) -> Iterator[Case]:
    low, high = [150, 20, 20, 130, 2, 800, 600, 3], [450, 200, 150, 220, 15, 1100, 900, 180]
    for m in 5, 3, 8:
        yield Case(rng.uniform(low, high, (m, 8)).round())
    yield Case(rng.uniform(low, high, (1, 8)).round(), when="there is only one row")
    plain = rng.uniform(low, high, (3, 8)).round() * [1, 0, 0, 1, 0, 1, 1, 1]
    yield Case(plain, when="a mix has no slag and no fly ash")


def flawed_mix(slip: Slips, X: Array) -> Array:
    powders, age = X[:, :3], X[:, 7]
    binder = slip.pick(
        powders.sum(1),
        {
            CEMENT_ONLY: X[:, 0],
            BINDER_SHORT: X[:, :2].sum(1),
            BINDER_LONG: X[:, :4].sum(1),
            WHOLE_MIX: X[:, :7].sum(1),
            NO_CEMENT: X[:, 1:4].sum(1),
            BINDER_MEAN: powders.mean(1),
            NO_AXIS: powders.sum(),
        },
    )
    water = X[:, 4 if slip(WRONG_WATER) else 3]
    wetness = slip.pick(water / binder, {INVERTED: binder / water, WATER_CEMENT: water / X[:, 0]})
    logs = {LOG_BASE: np.log10, LOG_TWO: np.log2, LOG_PLUS: np.log1p, NO_LOG: np.abs}
    time, shares = slip.pick(np.log, logs)(age), [X[:, 1] / binder, X[:, 2] / binder]
    orders = {AGE_LAST: [wetness, *shares, time], WATER_LAST: [time, *shares, wetness]}
    orders[SHARES_SWAPPED] = [time, wetness, *shares[::-1]]
    added = slip.pick([time, wetness, *shares], orders)
    return np.column_stack([X if slip(AGE_KEPT) else X[:, :7], *added])


@assignment.function(
    title="Features from what engineers know",
    points=2,
    section="15#concrete-choosing-and-testing-a-model",
    text="""
    Each row of `X` is one specimen. Columns 0 to 6 are in kg/m³: cement, slag, fly ash, water,
    superplasticizer, coarse aggregate and fine aggregate. Column 7 is the age in days, at least 1.

    Cement, slag and fly ash together are the **binder**, the powder that hardens. An engineer
    looks first at the water for each kilogram of binder. A linear model cannot divide one feature
    by another, so we do it for the model. Return a new array with these 11 columns, in this order:

    - the seven ingredients, unchanged;
    - the natural logarithm of the age, in place of the age;
    - water ÷ binder, slag ÷ binder, and fly ash ÷ binder.
    """,
    hints=(
        "`X[:, :3].sum(axis=1)` gives one amount of binder for each row.",
        "`np.column_stack` takes a list of tables and vectors, and puts them side by side.",
    ),
    inputs=recipes,
    example=Case(np.array([[200.0, 120, 80, 180, 5, 1000, 800, 28]])),
    flawed=flawed_mix,
    tolerance=1e-8,
)
def mix_features(X: Array) -> Array:
    """Return an array of shape (m, 11). X has shape (m, 8), and must stay unchanged."""
    binder = X[:, :3].sum(axis=1)
    ratios = X[:, [3, 1, 2]] / binder[:, None]
    return np.column_stack([X[:, :7], np.log(X[:, 7]), ratios])
