"""Question 10: Find the bugs."""

from collections.abc import Iterator

import numpy as np

from lecture_lib.checks.authoring import Array, Case, Rng, Slips
from lecture_lib.questions.mistakes import common, standardizing
from lecture_lib.questions.overfitting.opening import Pair, assignment

BY_ROW = common.WRONG_AXIS.worded(
    "You take μ and σ of each row. A row mixes features with different units: each column needs "
    "its own. Check `axis`.",
)
BY_ROW_KEPT = BY_ROW._replace(message=f"{BY_ROW.message} You need no `keepdims`.")
BY_OWN_ROW = BY_ROW._replace(message=f"{BY_ROW.message} Only `X` may give the statistics.")
SECOND_LINE = standardizing.OWN._replace(
    message=f"Your `Z_new` still has all its bugs. {standardizing.OWN.message}"
)
TRAIN_RAW = common.TRAINING_NOT_SCALED.worded("You return the training rows in their raw units.")


def two_tables(rng: Rng) -> Iterator[Case]:
    for m, new, n, when in (
        (7, 4, 3, ""),
        (4, 4, 4, ""),
        (5, 6, 2, ""),
        (6, 1, 3, "there is only one new example"),
    ):
        yield Case(standardizing.table(rng, m, n), standardizing.table(rng, new, n), when=when)


def flawed_tables(slip: Slips, X: Array, X_new: Array) -> Pair:
    if shape := slip.pick((), {BY_ROW: (-1,), BY_ROW_KEPT: (-1, 1)}):
        mean, sigma = X.mean(axis=1).reshape(shape), X.std(axis=1).reshape(shape)
        return (X - mean) / sigma, (X_new - mean) / sigma
    if slip(BY_OWN_ROW):
        Z, Z_new = (standardizing.columns(Slips(), T, T, T).T for T in (X.T, X_new.T))
        return Z, Z_new
    Z, Z_new = standardizing.both(slip, X, X_new, standardizing.columns)
    Z_new = (X_new - X_new.mean()) / X_new.var(axis=0) if slip(SECOND_LINE) else Z_new
    return X if slip(TRAIN_RAW) else Z, Z_new


@assignment.function(
    title="Find the bugs",
    points=3,
    section="2#standardize-the-features-first",
    text="""
    Before she can use a penalty, the engineer must standardize. Her colleague wrote this function
    for the training table `X` and a table of new examples, `X_new`. It runs with no error message,
    but it has **three** kinds of bug. Repair it, without `Standardizer`.

    As in chapter 2, σ divides by m. No column of `X` is constant. `X_new` may have only one row.
    """,
    hints=(
        "Ask three questions. How many means are there? What do we divide by? "
        "Which rows give the statistics?",
        "A mix should get the same standardized values, whichever other mixes are in `X_new`.",
    ),
    starter="""
    Z = (X - np.mean(X)) / np.var(X, axis=0)
    Z_new = (X_new - np.mean(X_new)) / np.var(X_new, axis=0)
    return Z, Z_new
    """,
    bugs=(standardizing.ONE_MEAN, standardizing.VARIANCE, standardizing.OWN),
    inputs=two_tables,
    example=Case(np.array([[1.0, 10.0], [5.0, 30.0]]), np.array([[7.0, 20.0], [3.0, 50.0]])),
    flawed=flawed_tables,
    returns=("Z", "Z_new"),
)
def standardize_both(X: Array, X_new: Array) -> Pair:
    """Return (Z, Z_new): the two tables, standardized for a model that is trained on X."""
    mean, sigma = np.mean(X, axis=0), np.std(X, axis=0)
    return (X - mean) / sigma, (X_new - mean) / sigma
