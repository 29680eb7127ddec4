"""Question 6: Predict seven new metals."""

import numpy as np

from lecture_lib import datasets, linear, selection
from lecture_lib.checks.authoring import Array, Mistake
from lecture_lib.questions.diffusion.opening import assignment
from lecture_lib.questions.diffusion.q05_one_sided import one_sided
from lecture_lib.questions.mistakes import contest

PROPERTIES = "MeltingT", "MiracleRadius", "ElasticModulus"
WRONG_LEVEL = Mistake(
    "wrong-host-level",
    "Where the solute is the host itself, y is 0, but your predictions there are far from 0. "
    "Are the host's own properties among your features? Eight hosts are too few to learn their "
    "weights. If not, is b added, and does `X_new` go through every step that `X` does?",
    "18#five-features-from-physics",
)
TOO_FREE = contest.OVERFITS._replace(
    message=f"{contest.OVERFITS.message} Random folds choose too small a λ for a new host.",
    section="18#two-kinds-of-validation",
)

assignment.text(
    """
    The three tables differ by little, and eight hosts are too few to be sure of the order. When
    validation cannot decide, think about what will be new. The known hosts melt at 2,200 K on
    average, and the seven new ones at 1,200 K. Which features still make sense there?

    ## How the predictor is scored

    Your RMSE on the new hosts is compared with two baselines, which are fitted to the same rows.

    | Your RMSE | Share of the points |
    |---|---|
    | that of baseline A, or higher | none |
    | that of baseline B | half |
    | the goal, or lower | all |

    Between these levels, the share follows a straight line. `check` shows all the numbers.

    - **A seed removes a few rows** from both sides. Grading uses a secret seed, so leave a margin.
      Try others with `check("activation_energy", activation_energy, seed=1)`.
    - **Learn only from the arguments.** Do not load the data in your function, or use the
      workbench's variables. The data file is absent during grading. `check` also calls your
      function with about 60 rows and other targets, to see that it follows them.
    - **Treat each new row alone.** Its prediction must not depend on the other rows of `X_new`.
    - **You may use** NumPy, your own functions, and `features`, `linear`, `lasso` and `selection`
      from `lecture_lib`, but not scikit-learn.
    """
)


def load_pairs() -> tuple[Array, Array, Array]:
    data = datasets.diffusion()
    assert data.groups is not None
    names = [f"{role}_{name}" for role in ("host", "solute") for name in PROPERTIES]
    X = data.X[:, [data.features.index(name) for name in names]]
    return X, data.y, np.unique(data.groups, return_inverse=True)[1]


def baselines(X: Array, y: Array, X_new: Array) -> tuple[Array, Array]:
    melting, melting_new = (A[:, [3]] - A[:, [0]] for A in (X, X_new))
    return np.full(len(X_new), y.mean()), contest.standardized_ridge(melting, y, melting_new, 1)


def refine(fault: Mistake, f: Array, truth: Array) -> Mistake:
    """Name what goes wrong on new hosts. Even a good model misses much of this target."""
    if fault in (contest.WRONG_SCALE, contest.OUT_OF_ORDER):
        return fault
    if contest.rmse(f[truth == 0], truth[truth == 0]) > 0.25:
        return WRONG_LEVEL
    spread = f.std() / truth.std()
    if spread < 0.35:
        return contest.CONSTANT if spread < 0.05 else contest.UNDERFITS
    return TOO_FREE if spread > 1.03 else contest.NO_GAIN


NEW_HOSTS = contest.Contest(
    load_pairs,
    baselines,
    0.8,
    "eV",
    "18#five-features-from-physics",
    passes_groups=True,
    few_groups=True,
    refine=refine,
)


@assignment.function(
    title="Predict seven new metals",
    points=7,
    section="18#five-features-from-physics",
    text="""
    `X` and `X_new` have the six columns of the workbench. `y` is the activation energy relative to
    the host, in eV. `hosts` has one whole number for each row of `X`, as in question 4. No host of
    `X_new` is in `X`.

    - **Baseline A:** always the mean of `y`.
    - **Baseline B:** ridge on one feature, the solute's melting point minus the host's,
      standardized, with λ = 1.
    - **Goal:** an RMSE 20% below that of B.

    First build B, and see that it earns half of the points. Then improve it, one idea at a time.
    """,
    hints=(
        "Write one helper that turns raw rows into features, and use it for both `X` and `X_new`. "
        "`selection.cross_validate` with `folds=hosts` and `standardize=True` gives `.w` and `.b`.",
        "Use features that are 0 when the solute is the host, and that let the model bend. "
        "Question 5 has one kind, and chapter 18 another. Search for λ from 1 to 1000.",
    ),
    inputs=NEW_HOSTS.cases,
    judge=NEW_HOSTS.judge,
    allow=("lecture_lib",),
    forbid={"lecture_lib.datasets": contest.LOADS_DATA},
    budget=5_000_000,
)
def activation_energy(X: Array, y: Array, hosts: Array, X_new: Array) -> Array:
    """Fit to X and y. Return the predicted y of each row of X_new, as a vector."""
    lambdas = np.logspace(0, 3, 7)
    curve = selection.cross_validate(linear, one_sided(X), y, lambdas, hosts, standardize=True)
    return one_sided(X_new) @ curve.w + curve.b
