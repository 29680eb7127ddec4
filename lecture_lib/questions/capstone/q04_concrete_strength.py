"""Question 4: Predict the strength."""

import numpy as np

from lecture_lib import datasets, features, linear, selection
from lecture_lib.checks.authoring import Array
from lecture_lib.questions.capstone.opening import assignment
from lecture_lib.questions.capstone.q02_mix_features import mix_features
from lecture_lib.questions.capstone.q03_bump_features import bump_features
from lecture_lib.questions.mistakes import contest

assignment.text(
    """
    Four simple columns remove about 30% of the error. No choice of λ could have done that.

    ## How the two predictors are scored

    Your function receives training rows `X`, their targets `y`, and new rows `X_new`. It returns a
    prediction for each new row. Its RMSE is compared with two baselines. They are fitted to the
    same training rows and scored on the same new rows.

    | Your RMSE | Share of the points |
    |---|---|
    | that of baseline A, or higher | none |
    | that of baseline B | half |
    | the goal, or lower | all |

    Between these levels, the share follows a straight line. `check` shows all the numbers.

    - **You do not choose the split.** About a third of the data is kept for scoring. A seed draws
      the new rows from that part, and the training rows from the rest. Grading uses a secret
      seed, so leave a margin. Try others with `check("meat_fat", meat_fat, seed=1)`.
    - **Learn only from the arguments.** Do not load the data in your function, or use a model
      that was fitted outside it. The data files are absent during grading. `check` also calls
      your function with as few as 50 rows and with other targets, to see that it follows them.
    - **Treat each new row alone.** Its prediction must not depend on the other rows of `X_new`,
      and must be the same in every run. Give any random generator a fixed seed.
    - **You may use** NumPy, your own functions, and `features`, `linear`, `lasso` and `selection`
      from `lecture_lib`, but not scikit-learn. Keep one call under about three seconds.

    Choose your model by cross-validation. If you change it again and again to please `check`, you
    overfit to one split.
    """
)


def load_concrete() -> tuple[Array, Array, Array]:
    data = datasets.concrete()
    assert data.groups is not None
    return data.X, data.y, data.groups


def concrete_baselines(X: Array, y: Array, X_new: Array) -> tuple[Array, Array]:
    logged, logged_new = (np.column_stack([A[:, :7], np.log(A[:, 7])]) for A in (X, X_new))
    return (
        contest.standardized_ridge(X, y, X_new, 1),
        contest.standardized_ridge(logged, y, logged_new, 1),
    )


CONCRETE = contest.Contest(
    load_concrete,
    concrete_baselines,
    0.93,
    "MPa",
    "15#concrete-choosing-and-testing-a-model",
    passes_groups=True,
)


@assignment.function(
    title="Predict the strength",
    points=7,
    section="15#concrete-choosing-and-testing-a-model",
    text="""
    `X` and `X_new` have the eight columns of question 2, and `y` is the strength in MPa. `mixes`
    has one integer for each row of `X`, and rows of the same mix share it. No mix of `X_new` is
    in `X`.

    - **Baseline A:** ridge on the eight columns, standardized, with λ = 1.
    - **Baseline B:** the same, with the logarithm of the age in place of the age.
    - **Goal:** an RMSE 7% below that of B.

    First build B, and see that it earns half of the points. Then improve it, one idea at a time.
    """,
    hints=(
        "Write one helper that turns raw rows into features, and use it for both `X` and `X_new`. "
        "`selection.cross_validate` with `folds=selection.grouped_folds(mixes, 5)` and "
        "`standardize=True` gives `.w` and `.b` for the features that you pass to it.",
        "Standardize `mix_features`, and put 100 to 200 bumps beside them, with a width of about "
        "2. You can also try to fit √y and square the "
        "predictions. The average of two different good models is often better than both.",
    ),
    inputs=CONCRETE.cases,
    judge=CONCRETE.judge,
    allow=("lecture_lib",),
    forbid=contest.FORBIDDEN,
    budget=5_000_000,
)
def concrete_strength(X: Array, y: Array, mixes: Array, X_new: Array) -> Array:
    """Fit to X and y. Return the predicted strength of each row of X_new, as a vector."""
    scaler = features.Standardizer().fit(mix_features(X))
    Z, Z_new = scaler.transform(mix_features(X)), scaler.transform(mix_features(X_new))
    bumps = [np.hstack([A, bump_features(A, Z[::3], 2.0)]) for A in (Z, Z_new)]
    products = [features.polynomial(A, 2) for A in (Z, Z_new)]
    folds, predictions = selection.grouped_folds(mixes, 4), []
    for (F, F_new), lambdas in (bumps, [0.003, 0.03]), (products, [3, 10, 30]):
        curve = selection.cross_validate(linear, F, np.sqrt(y), lambdas, folds)
        predictions.append((F_new @ curve.w + curve.b) ** 2)
    return np.mean(predictions, axis=0)
