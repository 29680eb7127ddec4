"""Question 4: Hide one metal at a time."""

from collections.abc import Iterator

import numpy as np

from lecture_lib import features, linear
from lecture_lib.checks.authoring import Array, Case, Mistake, Rng, Slips
from lecture_lib.questions.diffusion.opening import assignment
from lecture_lib.questions.mistakes import common, held_out, inputs, standardizing
from lecture_lib.questions.mistakes.pairs import paired_only

SEEN = common.FITTED_ON_ALL.worded("You fit all the rows, so no host is new to its model.")
OWN_HOST = common.FITTED_ON_TEST.worded("You fit the hidden host itself. Fit the other hosts.")
EXCHANGED = Mistake(
    "hosts-exchanged", "You fit one host and predict the others. It must be the other way round."
)
PER_HOST = Mistake("one-per-host", "You give an RMSE for each host. Give a residual for each row.")
ONE_ROW = Mistake(
    "row-left-out", "You leave out one row at a time. The other rows of its host must go too."
)
GROUPED = Mistake(
    "listed-by-host", "Your residuals are listed host by host. Put each in the place of its row."
)
PREDICTIONS = Mistake("target-not-subtracted", "You return the predictions. Subtract the targets.")
REVERSED = common.ERROR_REVERSED.worded("You return y − f. The residual is f − y.")
SIZES = common.ERROR_ABSOLUTE.worded("You return the sizes of the residuals. Keep their signs.")
SQUARES = Mistake("residuals-squared", "You square the residuals. Return them as they are.")


def tables(rng: Rng) -> Iterator[Case]:
    for counts, n, lambda_, when in (
        ((5, 4, 6), 2, 2.7, ""),
        ((4, 5, 4, 4), 3, 0.6, ""),
        ((6, 1, 5), 2, 1.3, "a host has only one row"),
    ):
        hosts = rng.permutation(np.repeat(rng.choice(15, len(counts), replace=False), counts))
        X, y = standardizing.table(rng, len(hosts), n), inputs.numbers(rng, len(hosts)) + 1
        yield Case(X, y, hosts, lambda_, when=when)


def flawed_residuals(slip: Slips, X: Array, y: Array, hosts: Array, lambda_: float) -> Array:
    folds, f = np.arange(len(y)) if slip(ONE_ROW) else hosts, np.empty(len(y))
    for label in np.unique(folds):
        out = folds != label if slip(EXCHANGED) else folds == label
        train = slip.pick(~out, {SEEN: out | ~out, OWN_HOST: out})
        Z, Z_out = standardizing.both(slip, X[train], X[out])
        w, b = held_out.ridge(Z, y[train], 0 if slip(held_out.NO_PENALTY) else lambda_)
        f[out] = Z_out @ w + (0 if slip(held_out.NO_BIAS) else b)
    if slip(PER_HOST):
        place = np.unique(hosts, return_inverse=True)[1]
        return np.sqrt(np.bincount(place, (f - y) ** 2) / np.bincount(place))
    wrong = {PREDICTIONS: f, REVERSED: y - f, SIZES: abs(f - y), SQUARES: (f - y) ** 2}
    residuals = slip.pick(f - y, wrong)
    return residuals[np.argsort(hosts, kind="stable")] if slip(GROUPED) else residuals


@assignment.function(
    title="Hide one metal at a time",
    points=4,
    section="18#two-kinds-of-validation",
    text="""
    `hosts` has one whole number for each row of `X`, and rows with the same host share it. The
    numbers have gaps, and the rows are in no special order.

    For each host, fit ridge regression with the penalty `lambda_` to the rows of all the *other*
    hosts. Use that model to predict the hidden host. Return the residual $f - y$ of every row, in
    the rows' own order.

    The features are raw, so standardize them before each fit. Nothing about the hidden host may
    influence its model. You may use `features.Standardizer` and `linear.fit`.
    """,
    hints=(
        "Loop over `np.unique(hosts)`. `out = hosts == h` marks one host, and `~out` the others.",
        "Start with `np.zeros(len(y))`, and fill `residuals[out]` in the loop. Fit the "
        "`Standardizer` to `X[~out]` only.",
    ),
    inputs=tables,
    example=Case(
        np.array([[0.0], [1], [2], [5]]), np.array([1.0, 2, 5, 6]), np.array([7, 3, 7, 3]), 2.0
    ),
    flawed=paired_only(
        flawed_residuals,
        "scaled-before-split",
        "own-statistics",
        "not-standardized",
        "penalty-missing",
        "listed-by-host",
        "error-reversed",
        "target-not-subtracted",
    ),
    allow=("lecture_lib.linear", "lecture_lib.features"),
)
def host_residuals(X: Array, y: Array, hosts: Array, lambda_: float) -> Array:
    """Return an array of shape (m,): f - y, each from a model that has not seen the row's host."""
    residuals = np.zeros(len(y))
    for host in np.unique(hosts):
        out = hosts == host
        Z = features.Standardizer().fit(X[~out]).transform(X)
        w, b = linear.fit(Z[~out], y[~out], lambda_=lambda_)
        residuals[out] = Z[out] @ w + b - y[out]
    return residuals
