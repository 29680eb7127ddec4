"""Question 6: Predict the fat."""

import numpy as np

from lecture_lib import datasets, features, linear, selection
from lecture_lib.checks.authoring import Array
from lecture_lib.questions.capstone.opening import assignment
from lecture_lib.questions.capstone.q05_band_slopes import band_slopes
from lecture_lib.questions.mistakes import contest


def load_meats() -> tuple[Array, Array, Array]:
    X, y = datasets.meats()
    distinct = np.sort(np.unique(X, axis=0, return_index=True)[1])
    return X[distinct], y[distinct], np.arange(len(distinct))


def meat_baselines(X: Array, y: Array, X_new: Array) -> tuple[Array, Array]:
    shapes, shapes_new = (features.Standardizer().fit(A.T).transform(A.T).T for A in (X, X_new))
    return (
        contest.standardized_ridge(X, y, X_new, 0.1),
        contest.standardized_ridge(shapes, y, shapes_new, 0.01),
    )


MEATS = contest.Contest(
    load_meats, meat_baselines, 0.7, "percentage points", "15#spectra-choosing-and-testing-a-model"
)


@assignment.function(
    title="Predict the fat",
    points=7,
    section="15#spectra-choosing-and-testing-a-model",
    text="""
    `X` and `X_new` have 100 channels, and `y` is the fat in percent. You get about 120 training
    spectra. Repeated spectra have been removed, so ordinary folds are safe.

    - **Baseline A:** ridge on the 100 channels, standardized, with λ = 0.1.
    - **Baseline B:** first keep only the shape: from each spectrum subtract its own mean, and
      divide by its own standard deviation. Then ridge, standardized, with λ = 0.01.
    - **Goal:** an RMSE 30% below that of B.

    You may end with more features than examples. That is allowed: it is what the penalty is for.
    """,
    hints=(
        "B is linear in the channels, and no λ can make it follow a curve. Which features can? "
        "Question 5 makes their number small enough.",
        "Keep the shape, shorten it to about 13 slopes, standardize, and add all products of two "
        "with `features.polynomial`. Search for λ over many powers of ten.",
    ),
    inputs=MEATS.cases,
    judge=MEATS.judge,
    allow=("lecture_lib",),
    forbid=contest.FORBIDDEN,
    budget=5_000_000,
)
def meat_fat(X: Array, y: Array, X_new: Array) -> Array:
    """Fit to X and y. Return the predicted fat of each row of X_new, as a vector."""
    S, S_new = (band_slopes(A / A.std(axis=1, keepdims=True), 7) for A in (X, X_new))
    scaler = features.Standardizer().fit(S)
    F, F_new = (features.polynomial(scaler.transform(A), 2) for A in (S, S_new))
    curve = selection.cross_validate(linear, F, y, np.logspace(-2, 1, 7), 5, standardize=True)
    return F_new @ curve.w + curve.b
