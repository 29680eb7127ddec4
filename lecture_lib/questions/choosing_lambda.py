"""Chapter 9: cross-validation, leave-one-out, the one-standard-error rule, and leakage."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from lecture_lib import features, linear
from lecture_lib.checks.authoring import Array, Assignment, Case, Mistake, Rng, Slips
from lecture_lib.questions.mistakes import held_out, inputs, prediction, standardizing
from lecture_lib.questions.mistakes.pairs import paired_only

assignment = Assignment(
    "choosing-lambda",
    "Choosing λ",
    """
    A concrete supplier wants to predict the strength of a mix that it has never made. It has
    records of 60 mixes, and many of them were tested at several ages. A consultant has fitted a
    flexible model and reports a very small error. The supplier asks you two questions. Which λ
    should the model use? And how wrong will it really be on a new mix?

    You will write cross-validation yourself, and keep every leak out of it. At the end, your own
    functions answer both questions on real tests.

    This assignment follows chapter 9, and takes about 90 minutes. `X` has shape (m, n), with no
    column of ones, and `y` has shape (m,). "Error" means the mean squared error, with no ½ and no
    penalty. You may use `linear.fit(X, y, lambda_=...)`, `selection.ridge_path` and
    `features.Standardizer`, but not the library's folds or its cross-validation. No function may
    change the arrays that it is given.
    """,
)
assignment.code("from lecture_lib import datasets, features, linear, selection")

FITTING = (
    "lecture_lib.linear",
    "lecture_lib.features",
    "lecture_lib.selection.validation.ridge_path",
    "sklearn.base",
    "sklearn.linear_model.LinearModel",
    "sklearn.linear_model.Ridge",
    "sklearn.metrics",
    "sklearn.pipeline",
    "sklearn.preprocessing",
    "sklearn.utils",
)

assignment.choice(
    "error_to_report",
    title="Which number do you report?",
    points=1,
    section="9#training-validation-and-test-sets",
    text="""
    An earlier study tried four values of λ, and recorded three errors for each.

    | λ | Training | Validation | Test |
    |---|---|---|---|
    | 0.1 | 12 | 71 | 80 |
    | 1 | 20 | 48 | 61 |
    | 10 | 33 | 52 | 57 |
    | 100 | 60 | 75 | 78 |

    Which λ should its authors choose, and which error should they report for new data?
    """,
    hints=(
        "Each of the three sets has one job. Which set chooses?",
        "A set that took part in a choice gives an error that is too low, on average.",
    ),
    options={
        "λ = 0.1, and the error 80.": Mistake(
            "chosen-on-training", "The training error always prefers the smallest λ."
        ),
        "λ = 1, and the error 48.": Mistake(
            "validation-reported", "That error won a competition, so it includes good luck."
        ),
        "λ = 10, and the error 57.": Mistake(
            "chosen-on-test", "If the test set chooses, it is no longer new data for the winner."
        ),
        "λ = 1, and the error 61.": None,
        "λ = 10, and the error 52.": Mistake(
            "roles-exchanged", "You choose with the test set and report from the validation set."
        ),
    },
)

NO_REFIT = Mistake("no-final-fit", "The models of the folds only judge. Which model do you keep?")

assignment.number(
    "fits_needed",
    title="Count the fits",
    points=1,
    section="9#cross-validation",
    text="""
    You want to compare 3 polynomial degrees and 8 values of λ, in every combination, by five-fold
    cross-validation on 200 rows. You call `linear.fit` once for each model that is trained. How
    many calls do you make in all, until you hold the one model that you give to the supplier?
    """,
    hints=(
        "How many models are trained to judge one pair of a degree and a λ?",
        "Each of those models saw only 160 rows. Is one of them the model that you deliver?",
    ),
    answer=121,
    wrong=[
        (120, NO_REFIT),
        *[
            (n, Mistake("folds-not-counted", "Each pair is fitted in every fold."))
            for n in (24, 25)
        ],
        *[
            (n, Mistake("one-setting", "Each degree is tried with each λ."))
            for n in (15, 16, 40, 41)
        ],
        *[(n, Mistake("added", "Every combination is tried: multiply.")) for n in (55, 56)],
        *[(n, Mistake("folds-minus-one", "Every fold is held out once.")) for n in (96, 97)],
        *[
            (n, Mistake("too-many-refits", "Only the winning pair is fitted again, and only once."))
            for n in (123, 125, 128, 144, 145)
        ],
        *[(n, Mistake("leave-one-out", "A fold is many rows, not one.")) for n in (4800, 4801)],
    ],
)

Dealing = Callable[[Array, Array, int], Array]


def _by_appearance(groups: Array, rank: Array, k: int) -> Array:
    return np.argsort(np.argsort(np.unique(groups, return_index=True)[1]))[rank] % k


def _in_blocks(groups: Array, rank: Array, k: int) -> Array:
    blocks = np.array_split(np.arange(rank.max() + 1), k)
    return np.repeat(np.arange(k), [len(block) for block in blocks])[rank]


BLOCKS = "Your folds are blocks of neighbouring mixes. Deal the mixes out in turn"
DEALINGS: dict[Mistake, Dealing] = {
    Mistake(
        "groups-ignored",
        "You deal out the rows, so one mix lands in different folds. Deal out the mixes.",
        "9#leakage",
    ): lambda groups, rank, k: np.arange(len(groups)) % k,
    Mistake(
        "groups-ignored",
        "You sort the rows and deal them out, so one mix lands in several folds. Deal out the "
        "different mix numbers.",
        "9#leakage",
    ): lambda groups, rank, k: np.argsort(np.argsort(groups, kind="stable")) % k,
    Mistake(
        "label-for-position",
        "You use the mix number itself. The numbers have gaps, so some folds can stay empty. "
        "Use its position among the sorted numbers.",
    ): lambda groups, rank, k: groups % k,
    Mistake(
        "not-sorted", "You deal the mixes in the order in which they appear. Sort their numbers."
    ): _by_appearance,
    Mistake(
        "not-sorted", "You deal the mixes in the order of a Python set, which is not sorted."
    ): lambda groups, rank, k: np.array([list(set(groups)).index(g) % k for g in groups]),
    Mistake(
        "repeats-counted", "Your sorted list still holds repeats. Each mix must appear in it once."
    ): lambda groups, rank, k: np.searchsorted(np.sort(groups), groups) % k,
    Mistake(
        "sorted-downwards", "You start from the largest mix number. Start from the smallest."
    ): (lambda groups, rank, k: (rank.max() - rank) % k),
    Mistake("blocks", f"{BLOCKS}."): _in_blocks,
    Mistake("blocks", f"{BLOCKS}: `//` gives the quotient, and `%` the remainder."): (
        lambda groups, rank, k: rank // k
    ),
    Mistake("blocks", f"{BLOCKS}, like cards."): lambda _, rank, k: rank * k // (rank.max() + 1),
    Mistake("no-wrap", "Each mix gets a fold of its own. After fold k − 1, start again at 0."): (
        lambda groups, rank, k: rank
    ),
    Mistake(
        "off-by-one",
        "Your first mix goes to fold 1. It must go to fold 0.",
        "7#counting-from-1-and-from-0",
    ): (lambda groups, rank, k: (rank + 1) % k),
    Mistake("one-per-group", "You give one fold for each mix. Give one for each row."): (
        lambda groups, rank, k: np.arange(rank.max() + 1) % k
    ),
    Mistake("rows-reordered", "Your folds are for the sorted rows. Keep the rows' own order."): (
        lambda groups, rank, k: np.sort(rank) % k
    ),
}
FROM_ONE = Mistake(
    "off-by-one",
    "Your folds are numbered from 1. Number them from 0.",
    "7#counting-from-1-and-from-0",
)
FOLD_SHORT = Mistake("fold-missing", "You use only k − 1 folds. Use all of 0, …, k − 1.")


def mixes(rng: Rng) -> Iterator[Case]:
    for count, k in (7, 3), (11, 4), (5, 2), (5, 5):
        numbers = rng.choice(400, count, replace=False)
        yield Case(rng.permutation(np.append(numbers, rng.choice(numbers, count + 2))), k)
    yield Case(rng.choice(90, 6, replace=False), 3, when="every mix was tested only once")


def flawed_folds(slip: Slips, groups: Array, k: int) -> Array:
    deal = slip.pick(lambda groups, rank, k: rank % k, DEALINGS)
    rank = np.unique(groups, return_inverse=True)[1]
    return deal(groups, rank, k - slip(FOLD_SHORT)) + slip(FROM_ONE)


@assignment.function(
    title="Keep each mix together",
    points=2,
    section="9#leakage",
    text="""
    The model will be used on new mixes. So all the tests of one mix must be in the same fold.
    `groups` is an array of m whole numbers: the mix number of each row. The numbers have gaps, and
    the rows are in no special order.

    Sort the different mix numbers from small to large, and deal them out like cards. The first goes
    to fold 0, the second to fold 1, and so on. After fold k − 1, start again at fold 0. There are
    at least k mixes. Return the fold of every row, in the rows' own order.
    """,
    hints=(
        "`np.unique(groups)` gives the different numbers, sorted. `7 % 3` is the remainder, 1.",
        "Loop over `enumerate(np.unique(groups))`. `groups == mix` marks the rows of one mix.",
    ),
    inputs=mixes,
    example=Case(np.array([40, 8, 40, 15, 8, 22]), 3),
    flawed=flawed_folds,
)
def folds_by_mix(groups: Array, k: int) -> Array:
    """Return an array of shape (m,) that holds a fold number, 0 to k - 1, for each row."""
    return np.searchsorted(np.unique(groups), groups) % k


TRAINED_ON_ALL = Mistake(
    "fitted-on-all",
    "You fit all the rows, so the fold that you measure on is not held out.",
    "9#cross-validation",
)
EXCHANGED = Mistake(
    "folds-exchanged",
    "You train on one fold and measure on the others. It must be the other way round.",
    "9#cross-validation",
)
ON_TRAINING = Mistake(
    "training-error",
    "You measure on the rows that you trained on. Use the held-out fold.",
    "9#cross-validation",
)
ON_ALL = Mistake(
    "measured-on-all",
    "You measure on all the rows. Use only the held-out fold.",
    "9#cross-validation",
)
ON_HELD_OUT = Mistake(
    "fitted-on-test", "You fit the held-out fold itself. Fit the other rows.", "9#cross-validation"
)
SCALED_ONCE = standardizing.POOLED._replace(section="9#leakage")
FOLD_BY_M = Mistake(
    "wrong-count",
    "You divide by the number of all rows. Average over the held-out rows.",
    "9#cross-validation",
)
WITH_PENALTY = Mistake(
    "penalty-in-error",
    "Your error includes the penalty. The penalty helps to find a model, but not to judge it.",
    "9#training-validation-and-test-sets",
)
FULL_COST = WITH_PENALTY._replace(message=f"You measure with the cost J. {WITH_PENALTY.message}")


def roles(slip: Slips, out: Array) -> tuple[Array, Array]:
    """Which rows train and which are measured, when the rows `out` are held out."""
    every = out | ~out
    wrong = {TRAINED_ON_ALL: (every, out), EXCHANGED: (out, ~out), ON_TRAINING: (~out, ~out)}
    return slip.pick((~out, out), {**wrong, ON_ALL: (~out, every), ON_HELD_OUT: (out, out)})


FITTED_ON_ALL = Mistake(
    "trained-on-all",
    "You scale with the training rows, but then fit to all the rows. The model must not see the "
    "held-out fold.",
    "9#leakage",
)


def one_fold(slip: Slips, X: Array, y: Array, out: Array, lambdas: Any) -> Any:
    """The error on the rows `out`, for one λ or several."""
    train, measured = roles(slip, out)
    if slip(SCALED_ONCE):
        Z, Z_out = (standardizing.for_fit(slip, X[rows], X, X) for rows in (train, measured))
    else:
        Z, Z_out = standardizing.both(slip, X[train], X[measured])
    targets = y[train]
    if slip(FITTED_ON_ALL):
        Z, targets = np.concatenate([Z, Z_out]), np.append(targets, y[measured])
    W, b = held_out.ridge(Z, targets, lambdas * (not slip(held_out.NO_PENALTY)))
    error = held_out.mse(slip, held_out.predict(slip, Z_out, W, b), y[measured])
    share, divisor = slip.pick((0, 1), {WITH_PENALTY: (1, 1), FULL_COST: (1, 2)})
    if share:
        error = (error + lambdas * (W * W).sum(axis=-1) / len(Z_out)) / divisor
    return error * len(Z_out) / len(y) if slip(FOLD_BY_M) else error


AVERAGED = Mistake(
    "folds-averaged", "You average over the folds. Keep each fold's errors, one row for each."
)
LAST_FOLD = Mistake(
    "last-fold-skipped",
    "You leave out the last fold. The largest fold number is k − 1.",
    "7#counting-from-1-and-from-0",
)
FIRST_FOLD = Mistake("first-fold-skipped", "You leave out fold 0.", "7#counting-from-1-and-from-0")
SORTED_LAMBDAS = Mistake("lambdas-sorted", "Your columns are sorted by λ. Keep the given order.")
FIRST_LAMBDA = Mistake("one-lambda", "Every column uses the first λ. Use the loop variable.")
BLOCK_FOLDS = Mistake(
    "fold-ignored", "You cut the rows into your own blocks. Use the array `fold`."
)


def tests(rng: Rng, counts: tuple[int, ...], n: int) -> tuple[Array, Array, Array]:
    """(X, y, fold), with `counts[r]` rows in fold r."""
    fold = rng.permutation(np.repeat(np.arange(len(counts)), counts))
    return standardizing.table(rng, len(fold), n), 2 * inputs.numbers(rng, len(fold)) + 3, fold


def validations(rng: Rng) -> Iterator[Case]:
    yield Case(*tests(rng, (7, 5), 2), np.array([2.7, 0.3, 11.0]))
    yield Case(*tests(rng, (5, 6, 7), 3), np.array([0.0, 1.7]))
    yield Case(*tests(rng, (4, 1, 4), 2), np.array([1.3]), when="a fold has only one row")


def flawed_table(slip: Slips, X: Array, y: Array, fold: Array, lambdas: Array) -> Array:
    k = fold.max() + 1
    wrong = {SORTED_LAMBDAS: np.sort(lambdas), FIRST_LAMBDA: 0 * lambdas + lambdas[0]}
    lambdas = slip.pick(lambdas, wrong)
    fold = np.arange(len(y)) * k // len(y) if slip(BLOCK_FOLDS) else fold
    folds = slip.pick(range(k), {LAST_FOLD: range(k - 1), FIRST_FOLD: range(1, k)})
    table = np.array([one_fold(slip, X, y, fold == r, lambdas) for r in folds])
    return table.mean(axis=0) if slip(AVERAGED) else table


@assignment.function(
    title="Cross-validation",
    points=4,
    section="9#cross-validation",
    text="""
    `fold` holds a fold number for each row. Every number from 0 to k − 1 occurs, but the folds may
    differ in size. `lambdas` is an array of L values, in any order.

    Return a table of shape (k, L). Its entry `[r, c]` is the error on fold r of a model that was
    trained on all the other rows, with the penalty `lambdas[c]`.

    The features are raw, so standardize them before each fit (σ divides by the number of rows).
    Nothing about the held-out fold may influence its model. No feature is constant on any set of
    training rows. Try it with the book closed.
    """,
    hints=(
        "`out = fold == r` marks the held-out rows, and `~out` the others. k is `fold.max() + 1`.",
        "For each fold, fit one `Standardizer` and use it twice. Then loop over the values of λ.",
    ),
    inputs=validations,
    example=Case(
        np.array([[0.0], [2.0], [1.0], [5.0]]),
        np.array([1.0, 5.0, 2.0, 6.0]),
        np.array([0, 0, 1, 1]),
        np.array([0.0, 2.0, 6.0]),
    ),
    flawed=paired_only(
        flawed_table,
        "own-statistics",
        "scaled-before-split",
        "not-standardized",
        "test-not-scaled",
        "fitted-on-all",
        "folds-exchanged",
        "training-error",
        "root-taken",
        "half-kept",
        "no-m",
        "penalty-missing",
        "last-fold-skipped",
        "folds-averaged",
    ),
    allow=FITTING,
)
def fold_error_table(X: Array, y: Array, fold: Array, lambdas: Array) -> Array:
    """Return the held-out errors: one row for each fold, one column for each λ."""
    table = np.zeros((fold.max() + 1, len(lambdas)))
    for r in range(len(table)):
        out = fold == r
        Z = features.Standardizer().fit(X[~out]).transform(X)
        for c, lambda_ in enumerate(lambdas):
            w, b = linear.fit(Z[~out], y[~out], lambda_=lambda_)
            table[r, c] = np.mean((Z[out] @ w + b - y[out]) ** 2)
    return table


POPULATION = Mistake(
    "population-deviation", "Your standard deviation divides by k. Here it divides by k − 1."
)
VARIANCE = Mistake("variance-for-deviation", "Your standard error is made from the variance.")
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
SE_OF_TABLE = Mistake("axis-missing", "You take the spread of the whole table. Use one column.")
SE_AVERAGED = Mistake("se-averaged", "You average the SE over all λ. Use the one at the minimum.")
SE_SMALLEST = Mistake("se-elsewhere", "You use the smallest SE. Use the one at the lowest error.")
OWN_SE = Mistake("own-se", "You give each λ its own SE. Only the SE at the lowest error counts.")
LOWEST_SUM = Mistake(
    "minimum-of-sum", "You take the lowest value of error + SE. Find the lowest error first."
)
BEST_ENTRY = Mistake("best-fold", "You use each λ's best fold. Average over the folds.")
MEDIAN = Mistake("median-for-mean", "You take the median over the folds. Take the mean.")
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
POSITIONS = Mistake("index-for-value", "You return positions in `lambdas`. Return the values of λ.")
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


TIMES = Mistake("times-for-divide", "You multiply by 1 − h. Does a held-out error get smaller?")
BY_H = Mistake("divided-by-h", "You divide by the leverage h. The formula has 1 − h.")
PLUS_H = Mistake("one-plus-h", "You divide by 1 + h. The formula has 1 − h.")
UNCORRECTED = Mistake(
    "training-error", "That comes from the fit to all the rows. The leverage is not used."
)
ERROR_ONLY = Mistake("error-for-prediction", "That is the held-out error. Find the prediction.")

assignment.number(
    "left_out_prediction",
    title="Undo the pull",
    points=2,
    section="9#leave-one-out-in-closed-form",
    text="""
    One unusual mix was tested only once, and its strength was 46 MPa. A ridge model that was
    fitted to all the rows predicts 43 MPa for it. That looks good. But this row has the leverage
    0.8.

    You fit again without this row, with the same λ and the same features. What does the new model
    predict for it, in MPa?
    """,
    hints=(
        "Find the training error f − y, with its sign. Turn it into the held-out error.",
        "The held-out error is the new prediction minus the target.",
    ),
    answer=31,
    wrong=[
        (
            61,
            Mistake("wrong-sign", "The row pulled the fit towards 46. Which way does it go back?"),
        ),
        (-15, ERROR_ONLY),
        (15, ERROR_ONLY),
        (225, ERROR_ONLY),
        (
            28,
            Mistake(
                "added-to-prediction", "The held-out error is measured from y, and not from f."
            ),
        ),
        (58, Mistake("added-to-prediction", "Measure the held-out error from y, with its sign.")),
        (45.4, TIMES),
        (42.25, BY_H),
        (46 - 3 / 1.8, PLUS_H),
        (43, UNCORRECTED),
        (215, Mistake("prediction-divided", "Divide the error by 1 − h, and not the prediction.")),
        (
            40.6,
            Mistake("pull-not-solved", "The pull is h times the held-out error, not h times 3."),
        ),
        (43.6, Mistake("times-for-divide", "You multiply the error by h. Look at the formula.")),
    ],
)

BIAS_PENALIZED = Mistake(
    "bias-penalized",
    "You add λ to the whole diagonal, which penalizes the bias. The entry for the ones must be 0.",
    "8#adding-the-penalty",
)
FIRST_WEIGHT = Mistake(
    "first-weight-skipped",
    "Your 0 in the penalty matrix is at a weight. It must be where your column of ones is.",
    "8#adding-the-penalty",
)
EVERY_ENTRY = Mistake(
    "penalty-everywhere",
    "You add λ to every entry of the matrix. It belongs on the diagonal.",
    "8#adding-the-penalty",
)
NO_ONES = Mistake(
    "no-ones-column",
    "Your hat matrix has no column of ones, so no bias.",
    "8#the-column-of-ones-and",
)
CENTRED = Mistake(
    "bias-leverage-missing", "You centre X but leave out the pull through the bias, which is 1/m."
)
H_ONLY = "Only your leverages have this fault; your predictions come from a correct fit."
PLAIN_H = Mistake("penalty-missing", "Your hat matrix has no penalty. λ changes the leverages too.")
PLAIN_FIT = Mistake("penalty-missing", "Your predictions come from a fit with no penalty.")
SEPARATE_FIT = {
    mistake._replace(message=f"{mistake.message} {H_ONLY}"): mistake
    for mistake in (BIAS_PENALIZED, NO_ONES)
}
BY_M = Mistake(
    "penalty-scale",
    "You divide λ by m. In the normal equation, m has cancelled.",
    "8#adding-the-penalty",
)
TIMES_M = Mistake(
    "penalty-scale", "You multiply λ by m. The normal equation has λ alone.", "8#adding-the-penalty"
)
RESCALED = Mistake("features-rescaled", "You standardize X. Here, use the features as they are.")
ROW_SUMS = Mistake("not-diagonal", "You add up each row of H. A leverage is on the diagonal.")
MEAN_H = Mistake("mean-leverage", "You use the mean leverage for every row. Each has its own.")
OUTSIDE = Mistake("square-misplaced", "You square the error but not 1 − h. Square the quotient.")
BRACKETS = Mistake("brackets", "Python reads `error / 1 - h` as `(error / 1) - h`. Add brackets.")


STAR = Mistake(
    "star-for-matmul",
    "`H * y` only multiplies. Each prediction is a sum, which `@` makes.",
    "7#the-whole-data-set-at-once",
)
WHOLE_H = Mistake("not-diagonal", "You divide by 1 − H, the whole matrix. Use its diagonal.")
COLUMN_Y, COLUMN_F, COLUMN_H = (
    prediction.BROADCAST._replace(message=f"{prediction.BROADCAST.message} (Look at {name}.)")
    for name in ("y", "the predictions", "the leverages")
)


def single_tests(rng: Rng) -> Iterator[Case]:
    for m, n, lambda_, when in (
        (7, 3, 1.37, ""),
        (6, 2, 0.0, ""),
        (4, 5, 2.57, "there are more features than examples"),
    ):
        yield Case(standardizing.table(rng, m, n), inputs.numbers(rng, m) + 3, lambda_, when=when)
    yield Case(standardizing.table(rng, 25, 2), inputs.numbers(rng, 25) + 3, 3.17, loop_limit=15)


def hat(slip: Slips, X: Array, lambda_: float) -> Array:
    m, n = X.shape
    A = slip.pick(np.column_stack([np.ones(m), X]), {NO_ONES: X, CENTRED: X - X.mean(axis=0)})
    eye = np.eye(A.shape[1])
    wrong = {BIAS_PENALIZED: eye, FIRST_WEIGHT: eye * (np.arange(len(eye)) != 1)}
    L = slip.pick(eye * (np.arange(len(eye)) >= len(eye) - n), {**wrong, EVERY_ENTRY: 1 + 0 * eye})
    return A @ np.linalg.solve(A.T @ A + lambda_ * L, A.T)


def flawed_shortcut(slip: Slips, X: Array, y: Array, lambda_: float) -> tuple[Array, float]:
    m = len(y)
    X = (X - X.mean(axis=0)) / X.std(axis=0) if slip(RESCALED) else X
    lambda_ *= slip.pick(1.0, {held_out.NO_PENALTY: 0, BY_M: 1 / m, TIMES_M: m})
    if fault := slip.pick(None, {**SEPARATE_FIT, PLAIN_H: PLAIN_H, PLAIN_FIT: PLAIN_FIT}):
        H = hat(Slips([fault]), X, 0.0 if fault is PLAIN_H else lambda_)
        f = hat(Slips(), X, 0.0 if fault is PLAIN_FIT else lambda_) @ y
    else:
        H = hat(slip, X, lambda_)
        f = H @ y + (y.mean() if CENTRED in slip.active else 0)
    h = H.sum(axis=1) if slip(ROW_SUMS) else H.diagonal()
    tables: dict[Mistake, Callable[[], Array]] = {
        STAR: lambda: (H * y - y) / (1 - h),
        WHOLE_H: lambda: (f - y) / (1 - H),
        COLUMN_Y: lambda: (f - y[:, None]) / (1 - h),
        COLUMN_F: lambda: (f[:, None] - y) / (1 - h),
        COLUMN_H: lambda: (f - y) / (1 - h[:, None]),
    }
    if table := slip.pick(None, tables):
        return h, np.mean(table() ** 2)
    divisors = {UNCORRECTED: 1 + 0 * h, TIMES: 1 / (1 - h), BY_H: h, PLUS_H: 1 + h}
    divisors |= {OUTSIDE: np.sqrt(1 - h), MEAN_H: 1 - h.mean(), BRACKETS: (f - y) / (f - y - h)}
    divisor = slip.pick(1 - h, divisors)
    return h, held_out.mse(slip, f / divisor, y / divisor)


@assignment.function(
    title="Leave-one-out from one fit",
    points=3,
    section="9#leave-one-out-in-closed-form",
    text=r"""
    When every row is a different mix, you can hold out each row on its own.
    Section [[9#leave-one-out-in-closed-form]] did this
    for four points and λ = 0. Write it for any `X` and any $\lambda \ge 0$.

    Use the features as they are, with no standardizing. The model has a bias, which is not
    penalized. Return the leverage of every row, and the leave-one-out error. Use the closed form,
    with **no loop over the rows** (and so `np.sum`, not Python's `sum`).
    The matrix of the normal equation always has an inverse here, and every leverage is below 1.
    """,
    hints=(
        "Put a column of ones in front of X. Then build the hat matrix H. Which entry of the "
        "penalty matrix is 0?",
        "`H @ y` gives the predictions, and `np.diag(H)` the leverages.",
    ),
    inputs=single_tests,
    example=Case(np.array([[-1.0], [0.0], [1.0]]), np.array([1.0, 2.0, 6.0]), 4.0),
    flawed=flawed_shortcut,
    returns=("leverages", "error"),
    allow=FITTING,
)
def leave_one_out_error(X: Array, y: Array, lambda_: float) -> tuple[Array, float]:
    """Return (leverages, error): an array of shape (m,) and a number."""
    A = np.column_stack([np.ones(len(y)), X])
    L = np.diag([0] + [1] * X.shape[1])
    H = A @ np.linalg.solve(A.T @ A + lambda_ * L, A.T)
    leverages = np.diag(H)
    return leverages, np.mean(((H @ y - y) / (1 - leverages)) ** 2)


assignment.text(
    """
    The consultant's program does not use all its features. It keeps those that rise or fall most
    strongly with the target. This helper is correct, and you will need it.
    """
)


@assignment.given
def strongest(X: Array, y: Array, count: int) -> Array:
    """The numbers of the `count` columns that are most correlated with y."""
    Z = (X - X.mean(axis=0)) / X.std(axis=0)
    return np.argsort(-np.abs((y - y.mean()) @ Z))[:count]


SELECTED_ON_ALL = Mistake(
    "selected-before-split",
    "Your features are selected with all the rows, so the held-out targets help to choose them. "
    "Every step that learns from the data belongs inside the fold, with its training rows only.",
    "9#leakage",
)
SELECTED_ON_TEST = Mistake(
    "selected-on-test",
    "You select the features with the held-out rows. Use the training rows.",
    "9#leakage",
)
NOT_SELECTED = Mistake(
    "not-selected", "You use every feature. Keep the `count` strongest.", "9#leakage"
)
SELECTED_ONCE = SELECTED_ON_ALL._replace(
    message="You select once, without fold 0, and use those features in every fold. The other "
    "folds helped to choose them. Select again inside each fold."
)
BEST_FOLD = Mistake(
    "best-fold", "You report the luckiest fold. Every fold counts equally.", "9#cross-validation"
)
FOLDS: dict[Mistake, Callable[[Array, Array], Any]] = {
    BEST_FOLD: lambda errors, sizes: errors.min(),
    Mistake(
        "worst-fold", "You report the worst fold. Every fold counts equally.", "9#cross-validation"
    ): (lambda errors, sizes: errors.max()),
    Mistake(
        "median-for-mean",
        "You take the median of the folds. Take their mean.",
        "9#cross-validation",
    ): (lambda errors, sizes: np.median(errors)),
    Mistake(
        "folds-summed", "You add the errors of the folds. Take their mean.", "9#cross-validation"
    ): (lambda errors, sizes: errors.sum()),
    Mistake(
        "last-fold-only", "Only the last fold counts. Check the indentation.", "9#cross-validation"
    ): (lambda errors, sizes: errors[-1]),
    Mistake(
        "rows-pooled",
        "You average over all rows. Here each fold counts equally.",
        "9#cross-validation",
    ): (lambda errors, sizes: errors @ sizes / sizes.sum()),
    LAST_FOLD: lambda errors, sizes: errors[:-1].mean(),
}


def screenings(rng: Rng) -> Iterator[Case]:
    for counts, count, lambda_, worst in (
        ((7, 5), 3, 1.37, 0),
        ((5, 7, 6), 2, 0.47, 2),
        ((4, 6, 5), 4, 2.17, 1),
    ):
        X, y, fold = tests(rng, counts, 16)
        # One fold is much noisier, so the last fold is not always the best, or always the worst.
        yield Case(X, y + 8 * (fold == worst) * inputs.numbers(rng, len(y)), fold, count, lambda_)


def flawed_screening(
    slip: Slips, X: Array, y: Array, fold: Array, count: int, lambda_: float
) -> float:
    errors, sizes = [], np.bincount(fold)
    for r in range(len(sizes)):
        out = fold == r
        seen = {SELECTED_ON_ALL: fold >= 0, SELECTED_ON_TEST: out, SELECTED_ONCE: fold != 0}
        rows = slip.pick(~out, seen)
        kept = X if slip(NOT_SELECTED) else X[:, strongest(X[rows], y[rows], count)]
        errors.append(one_fold(slip, kept, y, out, lambda_))
    return slip.pick(lambda errors, sizes: errors.mean(), FOLDS)(np.array(errors), sizes)


@assignment.function(
    title="Find the faults",
    points=4,
    section="9#leakage",
    text="""
    Here is the consultant's program. It should give the cross-validation error of this method:
    keep the `count` strongest features, standardize them, and fit with the penalty `lambda_`.
    That error is the plain mean of the errors of the folds.

    The program has **three** faults. With them, it finds a good model even in pure noise. Repair
    it, so that no held-out row has any influence on the model that predicts it.
    """,
    hints=(
        "Mark every line that learns something from data. Which rows does it see? "
        "Then read the last line.",
        "Selecting and standardizing are both parts of training. Each must be done again in every "
        "fold, from that fold's training rows.",
    ),
    starter="""
    columns = strongest(X, y, count)
    errors = []
    for r in range(fold.max() + 1):
        out = fold == r
        train, held = X[~out][:, columns], X[out][:, columns]
        Z_train = features.Standardizer().fit(train).transform(train)
        Z_held = features.Standardizer().fit(held).transform(held)
        w, b = linear.fit(Z_train, y[~out], lambda_=lambda_)
        errors.append(np.mean((Z_held @ w + b - y[out]) ** 2))
    return np.min(errors)
    """,
    has_bug=True,
    inputs=screenings,
    example=Case(
        np.array([[0.0, 1], [1, 0], [2, 2], [1, 0], [0, 2], [5, 4]]),
        np.array([0.0, 1, 2, 1, 2, 3]),
        np.array([0, 0, 0, 1, 1, 1]),
        1,
        3.0,
    ),
    flawed=paired_only(
        flawed_screening,
        "selected-before-split",
        "selected-on-test",
        "own-statistics",
        "scaled-before-split",
        "best-fold",
        "folds-summed",
        "rows-pooled",
        "root-taken",
    ),
    allow=FITTING,
)
def screened_error(X: Array, y: Array, fold: Array, count: int, lambda_: float) -> float:
    """Return the cross-validation error, one number."""
    errors = []
    for r in range(fold.max() + 1):
        out = fold == r
        kept = X[:, strongest(X[~out], y[~out], count)]
        Z = features.Standardizer().fit(kept[~out]).transform(kept)
        w, b = linear.fit(Z[~out], y[~out], lambda_=lambda_)
        errors.append(np.mean((Z[out] @ w + b - y[out]) ** 2))
    return float(np.mean(errors))


assignment.text(
    """
    Try your repaired program on pure noise. These targets have variance 1 and nothing to do with
    the features, so no model can have a true error below 1. An honest estimate is near 1 or above.
    """
)
assignment.code(
    """
    rng = np.random.default_rng(0)
    X_noise, y_noise = rng.normal(size=(40, 2000)), rng.normal(size=40)
    five = np.arange(40) % 5
    peeked = X_noise[:, strongest(X_noise, y_noise, 10)]
    for name, table in [("on all rows: ", peeked), ("in each fold:", X_noise)]:
        error = np.squeeze(screened_error(table, y_noise, five, 10, 1))
        print(f"selected {name} {error:.2f}")
    """,
    needs=["screened_error"],
)
assignment.text(
    """
    ## Your functions on real concrete

    This step has no points. The supplier's records are the real tests of 60 mixes. The inputs are
    seven ingredients and the logarithm of the age. All their products up to degree 3 give 164
    features. The tests of all the other mixes are our test set.

    We choose λ in three ways. The consultant's folds ignore the mixes, and so does leave-one-out.
    Your folds keep each mix together. Before you run the cell, predict: which way promises the
    lowest error, and which promise will be nearest to the truth?
    """
)
assignment.code(
    """
    seed = 0  # Chooses the 60 mixes.
    concrete = datasets.concrete()
    mix, strength = concrete.groups, concrete.y
    measured = np.column_stack([concrete.X[:, :7], np.log(concrete.X[:, 7])])
    known = np.isin(mix, np.random.default_rng(seed).permutation(mix.max() + 1)[:60])
    powers = features.polynomial(measured, 3)
    Z = features.Standardizer().fit(powers[known]).transform(powers)
    X_known, y_known = powers[known], strength[known]
    grid = np.logspace(-3, 3, 13)

    def report(name, errors, chosen):
        errors, chosen = np.ravel(errors), np.ravel(chosen)[0]
        w, b = linear.fit(Z[known], y_known, lambda_=chosen)
        true = np.mean((Z[~known] @ w + b - strength[~known]) ** 2)
        promised = errors[list(grid).index(chosen)]
        print(f"{name:<15}{chosen:7.3g}{promised:10.0f}{true:7.0f}")

    print("Mean squared error, in MPa²")
    print("folds                λ  promised   test")
    by_row = np.random.default_rng(seed).permutation(len(y_known)) % 5
    table = np.array(fold_error_table(X_known, y_known, by_row, grid))
    report("random rows", table.mean(axis=0), one_se_choice(table, grid)[0])
    loo = [leave_one_out_error(Z[known], y_known, value)[1] for value in grid]
    report("leave-one-out", loo, grid[np.argmin(loo)])
    by_mix = np.array(folds_by_mix(mix[known], 5), dtype=int)
    table = np.array(fold_error_table(X_known, y_known, by_mix, grid))
    best, limit, one_se = one_se_choice(table, grid)
    report("by mix", table.mean(axis=0), best)
    report("by mix, one SE", table.mean(axis=0), one_se)
    """,
    needs=["folds_by_mix", "fold_error_table", "one_se_choice", "leave_one_out_error"],
)
assignment.text(
    """
    Random rows and leave-one-out promise an error below 20, and choose a small λ. On new mixes,
    their models have errors above 500. Their held-out rows were not really new: the same mix, at
    another age, was in the training set. So they rewarded a model that remembers mixes. This
    sample is a severe case. With the seeds 1 to 4 the damage is smaller, but these two methods
    promise too little every time.

    Folds by mix promise more error, 60, and choose λ = 100. That model has a test error of 60, or
    about 8 MPa as an RMSE. Give the supplier this λ and this test error. The
    one-standard-error rule gives a smoother model that is almost as good.

    With the other seeds, even this promise is a little too hopeful. It is the lowest of 13
    estimates, and a small sample can miss unusual mixes.
    That is why we keep a test set. We looked at it four times here, to
    compare the methods. In your own work, decide on the method first, and look once.
    """
)
