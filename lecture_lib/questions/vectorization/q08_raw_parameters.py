"""Question 8: A model for the production line."""

from collections.abc import Iterator

import numpy as np

from lecture_lib.checks import kinds
from lecture_lib.checks.authoring import Array, Case, Mistake, Rng, Slips
from lecture_lib.questions.mistakes import (
    common,
    standardizing,
)
from lecture_lib.questions.mistakes.gradient import Pair
from lecture_lib.questions.vectorization.opening import assignment, models

TIMES_SIGMA = common.TIMES_FOR_DIVIDE.worded(
    "You multiply the weights by σ. Put x′ into the model: where does σ go?"
)
SAME_BIAS = Mistake("bias-unchanged", "Your b is unchanged. Subtracting the means moves it.")
SHIFT_ADDED = common.WRONG_SIGN.worded("Your correction to b has the wrong sign. x′ subtracts μ.")
SHIFT_SCALED = Mistake("old-weights-in-bias", "Your correction to b leaves out σ.")
SHIFT_TWICE = common.DIVIDED_TWICE.worded("Your correction to b is divided by σ twice.")
SHIFT_ONLY = common.BIAS_MISSING.worded("Your new bias leaves out the old one.")
SHIFT_VECTOR = kinds.STAR_FOR_MATMUL.worded(
    "Your bias is a vector. `*` only multiplies: the n corrections must also be added.",
    "6#the-dot-product",
)
SHIFT_MEAN = common.MEAN_FOR_SUM.worded("You average the n corrections to b. They must be added.")


def scaled_models(rng: Rng) -> Iterator[Case]:
    for X, _, w, b, options in models(rng):
        if len(X) > 1:
            yield Case(standardizing.table(rng, *X.shape), w, b, **options)


def flawed_units(slip: Slips, X: Array, w: Array, b: float) -> Pair:
    sigma = standardizing.spread(slip, X)
    mean = X.mean() + 0 * w if slip(standardizing.ONE_MEAN) else X.mean(axis=0)
    raw = w * sigma if slip(TIMES_SIGMA) else w / sigma
    terms = mean * slip.pick(raw, {SHIFT_SCALED: w, SHIFT_TWICE: raw / sigma, SHIFT_ADDED: -raw})
    shift = slip.pick(terms.sum(), {SAME_BIAS: 0.0, SHIFT_VECTOR: terms, SHIFT_MEAN: terms.mean()})
    return raw, (0 if slip(SHIFT_ONLY) else b) - shift


@assignment.function(
    title="A model for the production line",
    points=2,
    section="6#feature-scaling",
    text=r"""
    The model `w`, `b` was trained on standardized columns, $x_j' = (x_j - \mu_j)/\sigma_j$. Here
    $\mu_j$ and $\sigma_j$ are from the raw training table `X`. As always, $\sigma_j$ divides by m.
    No column is constant.

    On the production line, samples arrive one at a time, and the instrument can only compute a dot
    product and add a number. Find the parameters that give the same predictions directly from the
    raw features.
    """,
    hints=(
        r"Put the definition of $x_j'$ into $\sum_j w_j x_j' + b$. What multiplies $x_j$?",
        r"Everything that does not contain $x_j$ belongs to the new bias. It has a sum over j.",
    ),
    inputs=scaled_models,
    example=Case(np.array([[1.0, 10.0], [5.0, 30.0]]), np.array([4.0, -5.0]), 7.0),
    flawed=flawed_units,
    returns=("w_raw", "b_raw"),
    allow=("lecture_lib.features.Standardizer.fit", "lecture_lib.features.Standardizer.transform"),
)
def raw_parameters(X: Array, w: Array, b: float) -> Pair:
    """Return (w_raw, b_raw): an array of shape (n,) and a number."""
    w_raw = w / X.std(axis=0)
    return w_raw, b - w_raw @ X.mean(axis=0)
