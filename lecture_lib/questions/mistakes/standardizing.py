"""Mistakes in standardizing: whose statistics are used, and which statistics."""

from collections.abc import Callable
from typing import Any

import numpy as np

from lecture_lib.checks import kinds
from lecture_lib.checks.authoring import Array, Mistake, Rng, Slips
from lecture_lib.questions.mistakes import common, inputs

OWN = common.OWN_STATISTICS.worded(
    "You scale the held-out rows with their own statistics. The weights were learned on the "
    "training scale, so every row needs the μ and σ of the training rows.",
    "2#standardize-the-features-first",
)
OWN_MEAN = OWN._replace(message=OWN.message.replace("own statistics", "own mean"))
OWN_SPREAD = OWN._replace(message=OWN.message.replace("own statistics", "own standard deviation"))
POOLED = Mistake(
    "scaled-before-split",
    "Your μ and σ come from the training rows and the held-out rows together. That is a leak: "
    "computing them is a part of fitting, so only training rows may take part.",
    "2#standardize-the-features-first",
)
FROM_NEW = Mistake(
    "statistics-from-test",
    "Your μ and σ come from the held-out rows. They must come from the training rows.",
    "2#standardize-the-features-first",
)
NEW_RAW = Mistake(
    "test-not-scaled",
    "Your held-out rows stay in their raw units. Either they are not scaled, or their μ and σ "
    "are taken from training rows that were already standardized.",
    "2#standardize-the-features-first",
)
NOT_SCALED = Mistake(
    "not-standardized",
    "Your features are not divided by their standard deviation. Either that step is missing, or "
    "its brackets are: `X - mu / sigma` divides only μ.",
    "2#standardize-the-features-first",
)
VARIANCE = common.VARIANCE_FOR_DEVIATION.worded(
    "You divide by the variance, σ². Divide by σ itself.",
    "2#standardize-the-features-first",
)
SAMPLE = Mistake(
    "sample-deviation",
    "Your σ divides by one less than the number of values (`ddof=1`). Here it divides by their "
    "number, as `np.std` does by default.",
    "2#standardize-the-features-first",
)
RANGE = Mistake(
    "range-for-deviation",
    "You divide by the range, largest minus smallest. Divide by σ.",
    "2#standardize-the-features-first",
)
ONE_SPREAD = common.AXIS_MISSING.worded(
    "You use one standard deviation for the whole table. Is `axis` missing?",
    "2#standardize-the-features-first",
)
ONE_MEAN = common.AXIS_MISSING.worded(
    "You use one mean for the whole table. Is `axis` missing?",
    "2#standardize-the-features-first",
)
NOT_CENTRED = common.NOT_CENTRED.worded(
    "You do not subtract the mean.", "2#standardize-the-features-first"
)
BRACKETS = kinds.BRACKETS.worded(
    "Python reads `x - mean / sigma` as `x - (mean / sigma)`. Add brackets.",
    "2#standardize-the-features-first",
)
NEW_UNCENTRED, OLD_UNCENTRED, NEW_UNDIVIDED, OLD_UNDIVIDED = (
    Mistake(
        "scaled-unequally",
        f"You {step} for the {done} rows, but not for the {left} rows. Treat both alike.",
        "2#standardize-the-features-first",
    )
    for step in ("subtract μ", "divide by σ")
    for done, left in (("training", "held-out"), ("held-out", "training"))
)


def _mean(rows: Array) -> Array:
    return rows.sum(axis=0) / len(rows)


def _deviation(rows: Array) -> Array:
    return np.sqrt(_mean((rows - _mean(rows)) ** 2))


_SPREADS: dict[Mistake, Callable[[Array], Any]] = {
    NOT_SCALED: lambda rows: 1.0,
    VARIANCE: lambda rows: _deviation(rows) ** 2,
    SAMPLE: lambda rows: _deviation(rows) * (len(rows) / max(len(rows) - 1, 1)) ** 0.5,
    RANGE: lambda rows: np.ptp(rows, axis=0),
    ONE_SPREAD: np.std,
}
Scale = Callable[[Slips, Array, Array, Array], Array]


def table(rng: Rng, m: int, n: int) -> Array:
    """Columns that differ in mean and in spread, so that every wrong statistic shows."""
    spread = np.linspace(0.6, 3, n)
    return np.round(rng.normal(size=(m, n)) * spread + 2 * inputs.numbers(rng, n), 2)


def spread(slip: Slips, rows: Array) -> Any:
    """σ of each column."""
    return slip.pick(_deviation, _SPREADS)(rows)


def for_fit(slip: Slips, X: Array, for_mean: Array, for_spread: Array) -> Array:
    """(X − μ)/σ before a fit, where b makes up for any mistake in the centring."""
    return (X - _mean(for_mean)) / spread(slip, for_spread)


def columns(slip: Slips, X: Array, for_mean: Array, for_spread: Array) -> Array:
    """(X − μ)/σ, with μ and σ taken from the given rows."""
    mean = slip.pick(_mean(for_mean), {ONE_MEAN: np.array(for_mean.mean()), NOT_CENTRED: 0 * X})
    sigma = spread(slip, for_spread)
    return X - mean / sigma if slip(BRACKETS) else (X - mean) / sigma


def both(slip: Slips, X: Array, X_new: Array, scale: Scale = for_fit) -> tuple[Array, Array]:
    """The training rows and the held-out rows, standardized with the training statistics."""
    pooled = np.concatenate([X, X_new])
    sources = {
        OWN: (X, X_new, X_new),
        OWN_MEAN: (X, X_new, X),
        OWN_SPREAD: (X, X, X_new),
        POOLED: (pooled,) * 3,
        FROM_NEW: (X_new,) * 3,
        NEW_RAW: (X,),
    }
    first, *second = slip.pick((X, X, X), sources)
    Z, Z_new = scale(slip, X, first, first), scale(slip, X_new, *second) if second else X_new
    mean, sigma = _mean(X), _deviation(X)
    return (
        slip.pick(Z, {OLD_UNCENTRED: X / sigma, OLD_UNDIVIDED: X - mean}),
        slip.pick(Z_new, {NEW_UNCENTRED: X_new / sigma, NEW_UNDIVIDED: X_new - mean}),
    )
