"""Chapter 15: two predictors for a testing laboratory, scored on held-out error."""

from collections.abc import Iterator

import numpy as np

from lecture_lib import datasets, features, linear, selection
from lecture_lib.checks.authoring import Array, Assignment, Case, Mistake, Rng, Slips
from lecture_lib.questions.mistakes import contest, inputs

assignment = Assignment(
    "capstone",
    "Capstone",
    """
    A testing laboratory has two slow measurements. To learn the strength of a concrete, it casts a
    specimen, waits for weeks, and crushes it. To learn the fat content of meat, it does a chemical
    analysis. The laboratory asks you to predict both: the strength from the recipe, and the fat
    from a spectrum.

    This time there is no single right answer. You hand in two functions that fit and predict.
    They are scored on real samples whose targets they never receive. On the way, you build three
    kinds of features that chapter 15 did not try.

    This assignment follows chapter 15, uses chapter 9, and takes about 90 minutes.
    """,
    withheld=("concrete", "meats"),
)
assignment.code("from lecture_lib import datasets, features, linear, selection")

assignment.choice(
    "promised_error",
    title="What can you promise?",
    points=1,
    section="15#concrete-split-by-mix",
    text="""
    Customers will bring recipes that the laboratory has never made. A colleague has tried 40
    models on the old records, in which most mixes were tested at several ages. Which RMSE is an
    honest promise for the model that he chose?
    """,
    hints=(
        "A customer's mix has no rows at all in the training data. Which splits imitate that?",
        "Rows that helped to choose the model have been used, even if no weight saw them.",
    ),
    options={
        "The RMSE on random rows, set aside at the start and used once.": Mistake(
            "split-by-row", "Those rows are new, but are their mixes? Think of the other ages."
        ),
        "The RMSE on whole mixes, set aside at the start and used once.": None,
        "The lowest of the 40 cross-validation RMSEs, with folds made by mix.": Mistake(
            "chosen-on-same-rows",
            "The folds are right. But the lowest of 40 noisy numbers is partly luck.",
            "9#training-validation-and-test-sets",
        ),
        "The RMSE on all the records, after a final fit to all of them.": Mistake(
            "training-error",
            "The model has seen every one of those rows.",
            "1#judging-a-model-on-held-out-data",
        ),
    },
)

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
BINDER_MEAN = Mistake("binder-mean", "You average the three powders. The binder is their sum.")
NO_AXIS = Mistake(
    "axis-missing",
    "You add the binder of all rows. Is `axis` missing?",
    "7#the-whole-data-set-at-once",
)
INVERTED = Mistake("ratio-inverted", "A ratio is upside down. The binder is the denominator.")
WRONG_WATER = Mistake(
    "wrong-column",
    "You take the wrong column as water. Count from 0.",
    "7#counting-from-1-and-from-0",
)
LOG_BASE = Mistake("log-base", "Your logarithm has another base. Use the natural one, `np.log`.")
LOG_TWO = LOG_BASE._replace(message="Your logarithm has base 2. Use the natural one, `np.log`.")
LOG_PLUS = Mistake("log-plus-one", "You add 1 to the age. No age is 0, so this is not needed.")
NO_LOG = Mistake("log-missing", "Your age column still holds days, and not their logarithm.")
AGE_KEPT = Mistake("age-kept", "You keep the age beside its logarithm. Replace it.")
AGE_LAST = Mistake("column-order", "Your columns are right, but not in the order that is asked.")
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
            BINDER_MEAN: powders.mean(1),
            NO_AXIS: powders.sum(),
        },
    )
    water = X[:, 4 if slip(WRONG_WATER) else 3]
    wetness = slip.pick(water / binder, {INVERTED: binder / water, WATER_CEMENT: water / X[:, 0]})
    logs = {LOG_BASE: np.log10, LOG_TWO: np.log2, LOG_PLUS: np.log1p, NO_LOG: np.abs}
    time, shares = slip.pick(np.log, logs)(age), [X[:, 1] / binder, X[:, 2] / binder]
    orders = {AGE_LAST: [wetness, *shares, time], WATER_LAST: [time, *shares, wetness]}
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


NO_MINUS = Mistake("wrong-sign", "Your bumps grow with the distance. Is the minus sign there?")
NO_EXP = Mistake("exp-missing", "You return the exponent. Apply `np.exp` to it.")
NO_TWO = Mistake("no-half", "The 2 in the denominator is missing.")
FLAT_WIDTH = Mistake("width-not-squared", "You divide by the width, and not by its square.")
TWO_SQUARED = Mistake("two-squared", "You square the 2 together with the width.")
NO_WIDTH = Mistake("width-missing", "Your bumps do not depend on `width`.")
BRACKETS = Mistake("brackets", "Python reads `/ 2 * s**2` as `(… / 2) * s**2`. Add brackets.")
ROOTED = Mistake("distance-not-squared", "You use the distance. The formula has its square.")
TWICE = Mistake("squared-twice", "You square a distance that is already squared.")
MEAN_DISTANCE = Mistake("mean-for-sum", "You average over the features. The formula adds them.")
SUM_FIRST = Mistake("square-of-sum", "You add the differences and then square. Square each first.")
ABSOLUTE = Mistake("absolute-for-square", "You add absolute differences. Add their squares.")
PLUS = Mistake("plus-centre", "You add the centre to the row. A distance needs their difference.")


def neighbours(rng: Rng) -> Iterator[Case]:
    edges = (3, 3, 3, "`Z` and `centres` have one shape"), (1, 2, 4, "there is only one row")
    for m, k, n, when in (5, 3, 2, ""), (4, 6, 3, ""), *edges, (4, 1, 2, "there is one centre"):
        width = int(rng.integers(12, 19)) / 10
        yield Case(inputs.numbers(rng, m, n), inputs.numbers(rng, k, n), width, when=when)


def flawed_bumps(slip: Slips, Z: Array, centres: Array, width: float) -> Array:
    gaps = Z[:, None] + (centres if slip(PLUS) else -centres)
    squares = (gaps**2).sum(2)
    distances = {
        ROOTED: squares**0.5,
        TWICE: squares**2,
        MEAN_DISTANCE: squares / Z.shape[1],
        SUM_FIRST: gaps.sum(2) ** 2,
        ABSOLUTE: abs(gaps).sum(2),
    }
    scales = {
        NO_TWO: width**2,
        FLAT_WIDTH: 2 * width,
        TWO_SQUARED: 4 * width**2,
        BRACKETS: 2 / width**2,
        NO_WIDTH: 2,
    }
    exponent = slip.pick(squares, distances) / slip.pick(2 * width**2, scales)
    exponent = exponent if slip(NO_MINUS) else -exponent
    return exponent if slip(NO_EXP) else np.exp(exponent)


@assignment.function(
    title="Features that stay calm far away",
    points=3,
    section="15#concrete-choosing-and-testing-a-model",
    text=r"""
    A cubic can follow a curve, but it grows quickly outside the training data. One unusual recipe
    can then get an absurd prediction. A **bump** is a feature that measures how similar a row $z$
    is to one chosen row $c$, its centre:

    $$
    \exp\left(-\frac{\sum_j (z_j - c_j)^2}{2 s^2}\right)
    $$

    It is 1 at the centre, and falls to 0 far away. The `width` $s$ says how far it reaches. A
    weighted sum of many bumps can follow almost any smooth surface, and it is still linear in its
    weights. Return a table whose entry `[i, k]` is the bump of `Z[i]` with the centre `centres[k]`.
    Use `Z` as it is given.
    """,
    hints=(
        "Loop over the centres. For one centre `c`, the array `Z - c` has the shape of `Z`.",
        "Square that array and add along `axis=1`. That gives the sums for one column.",
    ),
    inputs=neighbours,
    example=Case(np.array([[0.0, 0], [3, 4]]), np.array([[0.0, 0], [3, 0], [3, 4]]), 5.0),
    flawed=flawed_bumps,
)
def bump_features(Z: Array, centres: Array, width: float) -> Array:
    """Return an array of shape (m, k). Z has shape (m, n), and centres has shape (k, n)."""
    squared = np.sum((Z[:, None, :] - centres) ** 2, axis=2)
    return np.exp(-squared / (2 * width**2))


assignment.text(
    """
    ## A workbench

    Do your experiments here. The cell compares two tables of features by cross-validation, with
    folds made by mix. Add your own tables to the list. For bumps, standardize first, so that
    every feature has the same say in the distance. Take some of the training rows as centres.
    """
)
assignment.code(
    """
    concrete = datasets.concrete()
    by_mix = selection.grouped_folds(concrete.groups, 5)
    for name, table in [
        ("as recorded", concrete.X),
        ("mix_features", mix_features(concrete.X)),
    ]:
        curve = selection.cross_validate(
            linear, table, concrete.y, np.logspace(-3, 3, 13),
            folds=by_mix, standardize=True,
        )
        print(f"{name:<14}RMSE {curve.errors.min()**0.5:4.1f} MPa")
    """,
    needs=["mix_features"],
)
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
    forbid={"lecture_lib.datasets": contest.LOADS_DATA},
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


SUMMED = Mistake("band-summed", "You add the channels of a band. Take their mean.")
SAMPLED = Mistake("band-sampled", "You take one channel from each band. Average all of them.")
MEDIAN = Mistake("band-median", "You take the median of a band. Take the mean.")
STRIDED = Mistake(
    "band-strided",
    "Your bands take channels from all over the spectrum. A band holds neighbours: in a `reshape`, "
    "the last axis runs fastest.",
    "7#the-whole-data-set-at-once",
)
COUNTED = Mistake("width-for-count", "You make `width` bands. It is the size of one band.")
SLIDING = Mistake("bands-overlap", "Your bands overlap. Each starts where the one before ends.")
SHORT_KEPT = Mistake("short-band-kept", "You make a band of the leftover channels. Ignore them.")
FRONT_CUT = Mistake("front-cut", "You ignore the first channels. The leftover ones are the last.")
LAST_LOST = Mistake(
    "last-band-lost",
    "You lose the last band when it ends exactly at the last channel.",
    "7#counting-from-1-and-from-0",
)
BACKWARDS = Mistake(
    "wrong-sign", "Your differences are reversed. Take the later minus the earlier."
)
NO_STEP = Mistake("difference-missing", "You return the bands. Return their differences.")
DOWN = Mistake(
    "wrong-axis",
    "You subtract one spectrum from another. Stay within a row.",
    "7#the-whole-data-set-at-once",
)
PER_CHANNEL = Mistake("divided-by-width", "You divide the differences by `width`. Leave that out.")


def spectra(rng: Rng) -> Iterator[Case]:
    for m, n, width in (4, 12, 3), (2, 20, 4), (3, 10, 2):
        yield Case(inputs.numbers(rng, m, n), width)
    for m, n, width, when in (
        (2, 14, 4, "some channels are left over"),
        (1, 12, 3, "there is only one spectrum"),
        (3, 5, 1, "`width` is 1"),
    ):
        yield Case(inputs.numbers(rng, m, n), width, when=when)


def flawed_slopes(slip: Slips, X: Array, width: int) -> Array:
    n = X.shape[1]
    width = n // width if slip(COUNTED) else width
    count = n // width
    layouts = {
        SLIDING: range(n - width + 1),
        SHORT_KEPT: range(0, n, width),
        FRONT_CUT: range(n % width, n, width),
        LAST_LOST: range(0, n - width, width),
    }
    bands = [X[:, k : k + width] for k in slip.pick(range(0, count * width, width), layouts)]
    if slip(STRIDED):
        bands = [X[:, k : count * width : count] for k in range(count)]
    summaries = {SUMMED: np.sum, MEDIAN: np.median, SAMPLED: lambda band, axis: band[:, 0]}
    summary = slip.pick(np.mean, summaries)
    levels = np.column_stack([summary(band, axis=1) for band in bands])
    steps = slip.pick(np.diff(levels), {NO_STEP: levels, DOWN: np.diff(levels, axis=0)})
    return steps * slip.pick(1, {BACKWARDS: -1, PER_CHANNEL: 1 / width})


@assignment.function(
    title="From 100 channels to a few slopes",
    points=3,
    section="15#spectra-one-hundred-collinear-channels",
    text="""
    Now the meat. Each row of `X` is a spectrum. Fat does not change a spectrum in an exactly
    linear way, so products of features could help. But 100 channels have more than 5,000 products,
    and neighbouring channels say almost the same thing. So first make the spectrum shorter.

    1. Starting at the first channel, cut each spectrum into **bands** of `width` neighbouring
       channels. Bands do not overlap. Ignore any channels that are left over at the end.
    2. Replace each band by its mean. This reduces the noise.
    3. Return the differences: band 2 minus band 1, band 3 minus band 2, and so on. This removes
       any constant that is added to a whole spectrum.

    There are always at least two bands.
    """,
    hints=(
        "There are `n // width` bands. Band k is `X[:, k * width:(k + 1) * width]`.",
        "Put the means in a table with one column for each band. `np.diff` subtracts neighbours "
        "along an axis.",
    ),
    inputs=spectra,
    example=Case(np.array([[1.0, 3, 4, 8, 5, 5, 9]]), 2),
    flawed=flawed_slopes,
)
def band_slopes(X: Array, width: int) -> Array:
    """Return an array of shape (m, n // width - 1). X has shape (m, n)."""
    count = X.shape[1] // width
    bands = X[:, : count * width].reshape(len(X), count, width).mean(axis=2)
    return np.diff(bands, axis=1)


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
    forbid={"lecture_lib.datasets": contest.LOADS_DATA},
    budget=5_000_000,
)
def meat_fat(X: Array, y: Array, X_new: Array) -> Array:
    """Fit to X and y. Return the predicted fat of each row of X_new, as a vector."""
    S, S_new = (band_slopes(A / A.std(axis=1, keepdims=True), 7) for A in (X, X_new))
    scaler = features.Standardizer().fit(S)
    F, F_new = (features.polynomial(scaler.transform(A), 2) for A in (S, S_new))
    curve = selection.cross_validate(linear, F, y, np.logspace(-2, 1, 7), 5, standardize=True)
    return F_new @ curve.w + curve.b


assignment.text(
    """
    ## Before you deliver: where do your models fail?

    This step has no points. A held-out error is a promise about samples *like the training
    samples*. One day a customer will bring something else. So we test each of your functions
    twice: on a random fifth of the data, and on the fifth with the highest targets. In the second
    test, the training rows hold no very strong concrete and no very fat meat.

    Before you run the cell, predict: how much does the RMSE grow? Will the predictions be too
    high or too low?
    """
)
assignment.code(
    """
    def stress_test(name, data, groups, predict):
        level = np.bincount(groups, data.y) / np.bincount(groups)
        highest = level[groups] > np.quantile(level[groups], 0.8)
        chance = np.isin(
            np.arange(len(groups)), selection.grouped_split(groups, 0.2)[1]
        )
        for kind, new in [("random", chance), ("highest", highest)]:
            f = predict(data.X[~new], data.y[~new], groups[~new], data.X[new])
            error = f - data.y[new]
            rmse = np.mean(error**2) ** 0.5
            print(f"{name:<9}{kind:<8}{rmse:6.1f}{error.mean():+12.1f}")

    print("data     fifth     RMSE  mean error")
    concrete, meats = datasets.concrete(), datasets.meats()
    stress_test("concrete", concrete, concrete.groups, concrete_strength)
    samples = np.unique(meats.X, axis=0, return_inverse=True)[1].ravel()
    stress_test("meat", meats, samples, lambda X, y, _, new: meat_fat(X, y, new))
    """,
    needs=["concrete_strength", "meat_fat"],
)
assignment.text(
    """
    Your numbers depend on your models. With ours, both errors are much larger on the highest
    fifth, and the predictions there are too low on average. Cross-validation gave no warning,
    because every fold was like the others.

    So finish as a professional would. Write three sentences for the laboratory: the error to
    expect, the baseline that it improves on, and the range of samples for which you promise it.
    """
)
