"""Chapters 6 and 7: many features, matrix products, and broadcasting by accident and on purpose."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from lecture_lib.checks.authoring import Array, Assignment, Case, Mistake, Rng, Slips
from lecture_lib.questions.mistakes import (
    cost,
    gradient,
    held_out,
    inputs,
    prediction,
    standardizing,
)
from lecture_lib.questions.mistakes.gradient import Pair
from lecture_lib.questions.mistakes.pairs import paired_only

assignment = Assignment(
    "vectorization",
    "Vectorization",
    """
    A food factory must know how much fat is in its meat. A chemical test is slow, so an instrument
    shines infrared light through each sample and measures the absorbance at 100 wavelengths. These
    100 numbers are the sample's **spectrum**, and they are our features.

    You have inherited the factory's program. It is full of loops, and it is slow. You will replace
    it piece by piece. At the end, your own functions train a whole set of models at once, on real
    spectra.

    This assignment follows chapters 6 and 7, and takes about 90 minutes. `X` has shape (m, n): m
    samples and n features. Unless a question says otherwise, `y` has shape (m,), `w` has shape
    (n,), and `b` is a number.

    **Every function must be vectorized:** no Python loop over samples, features or models. A list
    comprehension, `map`, `np.apply_along_axis` and Python's own `sum` are loops too. Use `np.sum`.
    No function may change the arrays that it is given.
    """,
)

X_TINY = np.array([[1.0, 2.0], [3.0, 0.0], [0.0, 1.0]])
Y_TINY, W_TINY = np.array([1.0, 4.0, 5.0]), np.array([2.0, -1.0])


def sizes() -> Iterator[tuple[int, int, dict[str, Any]]]:
    """(m, n, the options of a case). The last case is large enough to reveal a loop."""
    # On a square table, a misaligned vector raises no error, and so shows which mistake it is.
    yield from ((7, 3, {}), (5, 4, {}), (4, 4, {}))
    yield 3, 5, {"when": "there are more features than samples"}
    yield 1, 3, {"when": "there is only one sample"}
    yield 23, 17, {"loop_limit": 14}


def models(rng: Rng) -> Iterator[tuple[Array, Array, Array, float, dict[str, Any]]]:
    for m, n, options in sizes():
        X, y, w = inputs.numbers(rng, m, n), inputs.numbers(rng, m) + 3, inputs.numbers(rng, n)
        yield X, y, w, float(inputs.numbers(rng)), options


assignment.number(
    "fat_change",
    title="Read a model term by term",
    points=1,
    section="6#reading-a-model-term-by-term",
    text=r"""
    The factory's first model used only three wavelengths. It predicts the fat content in percent,
    with $\mathbf{w} = [-40, 90, -30]$ and $b = 12$.

    Sample B is like sample A, except that its $x_1$ is higher by 0.2 and its $x_2$ is higher by
    0.05. What is the prediction for B minus the prediction for A?
    """,
    hints=(
        "You do not need the features of A. Write both predictions, and subtract.",
        "Each weight multiplies the change in its own feature. What happens to b?",
    ),
    answer=-3.5,
    wrong=[
        (8.5, Mistake("bias-in-difference", "b is in both predictions. What is left of it?")),
        (3.5, Mistake("wrong-sign", "That is A minus B.")),
        (12.5, Mistake("sign-dropped", "The first weight is negative. Keep its sign.")),
        (-12.5, Mistake("sign-dropped", "Both features rise, and the second weight is positive.")),
        (
            16.5,
            Mistake(
                "counting-from-zero",
                "In a formula, w₁ is the first weight.",
                "7#counting-from-1-and-from-0",
            ),
        ),
        (16, Mistake("features-swapped", "Each change belongs to the weight of its own feature.")),
        (-8, Mistake("term-missing", "Two features change. You count only the first.")),
        (4.5, Mistake("term-missing", "Two features change. You count only the second.")),
        (-33.5, Mistake("unchanged-feature", "x₃ does not change, so what does its term add?")),
    ],
)

NO_SUM = Mistake(
    "star-for-matmul",
    "You return an m×n table. `X * w` only multiplies: the terms of each sample are never added. "
    "Which operator multiplies and adds?",
    "7#the-whole-data-set-at-once",
)
DOWN_COLUMNS = Mistake(
    "wrong-axis",
    "You add the terms down each column, which gives one number for each feature. A prediction "
    "adds the terms along one row. Check `axis`.",
    "7#the-whole-data-set-at-once",
)
ONE_TOTAL = prediction.NO_AXIS._replace(
    message="You add up `X * w` over the whole table, which leaves one number. Each sample needs "
    "its own dot product: `@` does that, and `*` does not."
)
X_TRANSPOSED = Mistake(
    "wrong-transpose",
    "You take dot products of w with the columns of X. A sample is a row. This runs only when X "
    "is square, so test with m ≠ n.",
    "7#the-whole-data-set-at-once",
)
BIAS_INSIDE = Mistake(
    "bias-inside",
    "You add b to every weight. Add it once, after the dot product.",
    "6#the-dot-product",
)
NO_FLOOR = Mistake("floor-missing", "You leave out the `if`: negative predictions are kept.")
CAPPED = Mistake("floor-reversed", "You keep the negative predictions and replace the others by 0.")
MIRRORED = Mistake("floor-absolute", "You make negative predictions positive. They must become 0.")
EARLY_FLOOR = Mistake(
    "floor-before-bias", "You compare with 0 before b is added. The loop adds b first."
)
LARGEST = Mistake(
    "max-for-maximum",
    "You return only the largest prediction. `np.max` reduces an array to one number. You need a "
    "function that compares entry by entry.",
)


def spectra(rng: Rng) -> Iterator[Case]:
    for X, _, w, b, options in models(rng):
        yield Case(X, w, b, **options)


def flawed_predictions(slip: Slips, X: Array, w: Array, b: float) -> Array:
    forms: dict[Mistake, Callable[[], Array]] = {
        NO_SUM: lambda: X * w + b,
        DOWN_COLUMNS: lambda: (X * w).sum(axis=0) + b,
        ONE_TOTAL: lambda: (X * w).sum() + b,
        X_TRANSPOSED: lambda: w @ X + b,
        BIAS_INSIDE: lambda: X @ (w + b),
    }
    f = slip.pick(lambda: prediction.score(slip, X, w, b), forms)()
    floors = {NO_FLOOR: f, CAPPED: np.minimum(f, 0), MIRRORED: abs(f), LARGEST: f.max()}
    return slip.pick(np.maximum(f, 0), {**floors, EARLY_FLOOR: np.maximum(f, b)})


@assignment.function(
    title="The first loop",
    points=2,
    section="7#the-whole-data-set-at-once",
    text="""
    This is how the old program predicts. A fat content cannot be negative, so it replaces every
    negative prediction by 0.

    ```python
    f = np.zeros(m)
    for i in range(m):
        for j in range(n):
            f[i] += w[j] * X[i, j]
        f[i] += b
        if f[i] < 0:
            f[i] = 0
    ```

    Compute the same `f` with no loop.
    """,
    hints=(
        "The inner loop is a dot product. One dot product for each row is a matrix product.",
        "`f < 0` is an array of True and False, and you can assign to `f[f < 0]`. "
        "Or look up `np.maximum`.",
    ),
    inputs=spectra,
    example=Case(X_TINY, W_TINY, -2.0),
    flawed=flawed_predictions,
)
def fat_predictions(X: Array, w: Array, b: float) -> Array:
    """Return the m predictions, none of them below 0, as an array of shape (m,)."""
    return np.maximum(X @ w + b, 0)


assignment.choice(
    "gradient_shapes",
    title="Let the shapes guide you",
    points=1,
    section="7#the-whole-data-set-at-once",
    text=r"""
    `X` has shape (160, 100), and the errors `e` have shape (160,). The gradient needs the sum
    $\sum_i e^{(i)} x_j^{(i)}$ for each feature $j$. Which expression gives all these sums?
    Decide on paper, from the shapes.
    """,
    hints=(
        "The result has one entry for each feature. Which length must be summed away?",
        "`@` needs equal inner lengths. For `*`, align the two shapes on the right.",
    ),
    options={
        "`X @ e`": Mistake(
            "transpose-missing", "A row of X has 100 entries and e has 160. Can they be paired?"
        ),
        "`np.sum(X.T * e, axis=1)`": None,
        "`np.sum(X * e, axis=0)`": Mistake(
            "broadcast-alignment",
            "Align (160, 100) and (160,) on the right. Which two lengths meet?",
            "7#the-broadcasting-trap",
        ),
        "`X.T * e`": Mistake("star-for-matmul", "That makes all the products. What adds them?"),
        "`np.sum(X.T * e, axis=0)`": Mistake(
            "wrong-axis", "The products have shape (100, 160). Which length does `axis=0` remove?"
        ),
    },
)

assignment.number(
    "table_cost",
    title="What does it print?",
    points=1,
    section="7#the-broadcasting-trap",
    text="""
    Someone began to vectorize the program before you, and tested it with this code. It gives no
    error message. Work out on paper what it prints, to three significant digits.

    ```python
    f = np.array([10, 12, 15])
    y = np.array([[10], [13], [15]])
    print(np.sum((f - y) ** 2) / (2 * len(y)))
    ```
    """,
    hints=(
        "Write down the shapes of `f`, `y` and `f - y`.",
        "Every prediction meets every target. Write the table, square its entries, and add them.",
    ),
    answer=round(77 / 6, 4),
    tolerance=4e-3,
    wrong=[
        *[
            (
                value,
                Mistake("broadcast-missed", "That is what the author wanted. But y is a column."),
            )
            for value in (1 / 6, 0.17, 0.16)
        ],
        (77 / 18, Mistake("divided-by-table", "The code divides by 2 × `len(y)`. What is that?")),
        (77 / 2, Mistake("column-length", "`len(y)` counts the rows of y, not its columns.")),
        (77 / 3, Mistake("no-half", "The code also divides by 2.")),
        (77, Mistake("no-2m", "That is the sum. The code then divides it.")),
        (77 * 1.5, Mistake("brackets", "The code divides by the whole bracket, `(2 * len(y))`.")),
        (1.5, Mistake("error-square-of-sum", "The code squares each entry before it adds them.")),
        (-0.5, Mistake("error-not-squared", "The code squares each entry.")),
        (0, Mistake("broadcast-missed", "Write out `f - y`. What is its shape?")),
    ],
)

COLUMN_Y = prediction.BROADCAST._replace(
    message=f"When y is a column: {prediction.BROADCAST.message}"
)
FLAT_Y = prediction.BROADCAST._replace(message=f"When y is flat: {prediction.BROADCAST.message}")
AVERAGED = " The mean of that table is not the mean of the m true errors."
COLUMN_MEAN = COLUMN_Y._replace(message=COLUMN_Y.message + AVERAGED)
FLAT_MEAN = FLAT_Y._replace(message=FLAT_Y.message + AVERAGED)
UNSUMMED = Mistake(
    "star-for-matmul",
    "Your `f` is an m×n table: `X * w` only multiplies. A prediction also adds the terms of its "
    "row, and `@` does both.",
    "7#the-whole-data-set-at-once",
)
UNSUMMED_FLAT = UNSUMMED._replace(message=f"{UNSUMMED.message} A flat y does not fit that table.")
FIRST_TARGET = Mistake(
    "first-target-only",
    "`y[0]` is only the first target. To make y flat, use `np.ravel`.",
    "7#the-broadcasting-trap",
)


def either_shape(rng: Rng) -> Iterator[Case]:
    for X, y, w, b, options in models(rng):
        yield Case(X, y[:, None], w, b, **options)
        if not options:
            yield Case(X, y, w, b, when="y is flat")


def flawed_cost(slip: Slips, X: Array, y: Array, w: Array, b: float) -> float:
    m = len(y)
    misshapen: dict[Mistake, Callable[[], Array]] = {
        UNSUMMED: lambda: X * w + b - y.reshape(-1, 1),
        UNSUMMED_FLAT: lambda: X * w + b - y.ravel(),
        DOWN_COLUMNS: lambda: (X * w).sum(axis=0) + b - y,
    }
    if error := slip.pick(None, misshapen):
        return np.sum(error() ** 2) / (2 * (len(w) if slip(cost.BY_N) else m))
    tables = {COLUMN_Y: (2, 1), FLAT_Y: (1, 1), COLUMN_MEAN: (2, m), FLAT_MEAN: (1, m)}
    axes, divisor = slip.pick((0, 1), {**tables, prediction.BROADCAST: (y.ndim, 1)})
    flat = y.ravel()[:1].repeat(m) if slip(FIRST_TARGET) else y.ravel()
    if axes == y.ndim:  # The m×m table holds one cost for each rotation of the targets.
        return sum(cost.squared_error(slip, X, np.roll(flat, k), w, b) for k in range(m)) / divisor
    return cost.squared_error(slip, X, flat, w, b)


@assignment.function(
    title="Find the bugs",
    points=3,
    section="7#the-broadcasting-trap",
    text=r"""
    The same person left this version of the cost $J = \frac{1}{2m} \sum_i (f^{(i)} - y^{(i)})^2$,
    where $f = \mathbf{w} \cdot \mathbf{x} + b$. (In training, negative predictions are not
    replaced.) It returns one believable number, but it has **three** bugs.

    The laboratory sometimes sends `y` with shape (m, 1), and sometimes with shape (m,). Repair the
    function so that it is right for both.
    """,
    hints=(
        "Call it with 3 samples and 2 features. Print m, and the shapes of `f` and `error`.",
        "Both `f` and `error` must have shape (m,). `np.ravel` works on either form of y.",
    ),
    starter="""
    m = X.shape[1]
    f = np.sum(X * w) + b
    error = f - y
    return np.sum(error**2) / (2 * m)
    """,
    has_bug=True,
    inputs=either_shape,
    example=Case(X_TINY, Y_TINY[:, None], W_TINY, 3.0),
    flawed=flawed_cost,
    allow=("sklearn.metrics",),
)
def repaired_cost(X: Array, y: Array, w: Array, b: float) -> float:
    """Return the cost J with no penalty, one number."""
    m = X.shape[0]
    error = X @ w + b - np.ravel(y)
    return np.sum(error**2) / (2 * m)


SIDEWAYS = (
    "has shape (m,), and broadcasting lines it up with the columns of X, not with its rows. "
    "Make it a column, of shape (m, 1)."
)
FLAT_MEANS = Mistake(
    "broadcast-alignment", f"Your vector of means {SIDEWAYS}", "7#the-broadcasting-trap"
)
FLAT_SPREADS = Mistake(
    "broadcast-alignment", f"Your vector of deviations {SIDEWAYS}", "7#the-broadcasting-trap"
)
FLAT_BOTH = Mistake(
    "broadcast-alignment", f"Each of your two vectors {SIDEWAYS}", "7#the-broadcasting-trap"
)
PER_COLUMN = "for each column. Here each row needs its own. Check `axis`."
COLUMN_BOTH = Mistake("wrong-axis", f"You take the statistics {PER_COLUMN}")
COLUMN_MEANS = Mistake("wrong-axis", f"You take the mean {PER_COLUMN}")
COLUMN_SPREADS = Mistake("wrong-axis", f"You take the standard deviation {PER_COLUMN}")


def raw_spectra(rng: Rng) -> Iterator[Case]:
    for m, n, options in sizes():
        yield Case(standardizing.table(rng, n, m).T.copy(), **options)


def flawed_rows(slip: Slips, X: Array) -> Array:
    row, flat, column = np.s_[1, ..., None], np.s_[1, ...], np.s_[0, ...]
    wrong = {FLAT_MEANS: (flat, row), FLAT_SPREADS: (row, flat), FLAT_BOTH: (flat, flat)}
    wrong |= {COLUMN_MEANS: (column, row), COLUMN_SPREADS: (row, column)}
    if slip(COLUMN_BOTH):
        return standardizing.columns(slip, X, X, X)
    if ways := slip.pick((), wrong):
        (first, *of_mean), (second, *of_sigma) = ways
        return (X - X.mean(axis=first)[tuple(of_mean)]) / X.std(axis=second)[tuple(of_sigma)]
    return standardizing.columns(slip, X.T, X.T, X.T).T


@assignment.function(
    title="One scale for each sample",
    points=2,
    section="7#the-broadcasting-trap",
    text="""
    A thicker sample absorbs more light at every wavelength, whatever its fat content. To remove
    this effect, the old program standardizes each **row**. No row is constant.

    ```python
    S = np.zeros((m, n))
    for i in range(m):
        S[i] = (X[i] - np.mean(X[i])) / np.std(X[i])
    ```

    Compute the same `S` with no loop. Test it on a table that is not square.
    """,
    hints=(
        "`axis=1` gives one mean for each row, with shape (m,). Does that match (m, n)?",
        "Shape (m, 1) does match (m, n). `v[:, None]` turns a flat vector into a column.",
    ),
    inputs=raw_spectra,
    example=Case(np.array([[1.0, 3.0], [9.0, 5.0], [0.0, 8.0]])),
    flawed=flawed_rows,
)
def standardize_rows(X: Array) -> Array:
    """Return S, of shape (m, n). Each of its rows has mean 0 and standard deviation 1."""
    return (X - X.mean(axis=1)[:, None]) / X.std(axis=1)[:, None]


NO_TRUST = Mistake("trust-missing", "Your errors are not multiplied by `trust`.")
W_NO_TRUST = Mistake("trust-missing", "`trust` is missing from your sum for the weights.")
B_NO_TRUST = Mistake("trust-missing", "`trust` is missing from your sum for b.")
TRUST_TWICE = Mistake("trust-twice", "You multiply by `trust` twice. Once is enough.")
TRUST_ON_F = Mistake(
    "brackets", "You multiply only a part of the error by `trust`. Put the error in brackets."
)
TRUST_ON_Y = TRUST_ON_F._replace(message=f"{TRUST_ON_F.message} (Only y is multiplied.)")
BY_TOTAL = "by m. The loop divides by the total trust."
BY_M = Mistake("divided-by-m", f"You divide {BY_TOTAL}")
W_BY_M = Mistake("divided-by-m", f"You divide the sum for the weights {BY_TOTAL}")
B_BY_M = Mistake("divided-by-m", f"You divide the sum for b {BY_TOTAL}")
UNDIVIDED = Mistake("not-divided", "Your sums are not divided by the total trust.")
W_UNDIVIDED = Mistake("not-divided", "Your `dj_dw` is not divided by the total trust.")
B_UNDIVIDED = Mistake("not-divided", "Your `dj_db` is not divided by the total trust.")
B_TWICE = Mistake("divided-twice", "`np.mean` divides by m, and you also divide by the trust.")
NO_TRANSPOSE = Mistake(
    "transpose-missing",
    "You pair the errors with the rows of X. The sum for weight j runs down column j, so a "
    "transpose is missing. Your code runs only when X is square.",
    "7#the-whole-data-set-at-once",
)
STAR = Mistake(
    "star-for-matmul",
    "Your `dj_dw` is a table of products that are never added. `*` only multiplies; `@` also adds.",
    "7#the-whole-data-set-at-once",
)
ALL_ADDED = gradient.ALL_FEATURES._replace(
    message="Your `dj_dw` is one number: it adds the products of all the features. Each weight "
    "needs the sum over its own column. Is `axis` missing?",
    section="7#the-whole-data-set-at-once",
)
TRUST_DOTTED = Mistake(
    "matmul-for-star",
    "You take the dot product of `trust` with the errors too early, which leaves one number. "
    "Each sample needs its own product: `*` gives that.",
    "7#the-whole-data-set-at-once",
)


def trusted(rng: Rng) -> Iterator[Case]:
    for X, y, w, b, options in models(rng):
        trust = rng.integers(12, 40, len(y)) / 10
        trust[2:3] = 0
        yield Case(X, y, w, b, trust, **options)


def flawed_trusted(slip: Slips, X: Array, y: Array, w: Array, b: float, trust: Array) -> Pair:
    m, total, ones = len(y), trust.sum(), np.ones(len(y))
    f = prediction.score(slip, X, w, b)
    error = prediction.error(slip, f, y)
    missing = {NO_TRUST: (ones, ones), W_NO_TRUST: (ones, trust), B_NO_TRUST: (trust, ones)}
    factors = slip.pick((trust, trust), {**missing, TRUST_TWICE: (trust**2, trust**2)})
    partial = {TRUST_ON_F: trust * f - y, TRUST_ON_Y: f - trust * y}
    partial[TRUST_DOTTED] = (trust @ error) * ones
    for_w, for_b = (slip.pick(factor * error, partial) for factor in factors)
    divisors = {BY_M: (m, m), W_BY_M: (m, total), B_BY_M: (total, m), B_TWICE: (total, m * total)}
    divisors |= {UNDIVIDED: (1, 1), W_UNDIVIDED: (1, total), B_UNDIVIDED: (total, 1)}
    by_w, by_b = slip.pick((total, total), divisors)
    sums: dict[Mistake, Callable[[], Array]] = {
        NO_TRANSPOSE: lambda: X @ for_w,
        STAR: lambda: X.T * for_w,
        ALL_ADDED: lambda: np.sum(for_w @ X),
    }
    return slip.pick(lambda: for_w @ X, sums)() / by_w, for_b.sum() / by_b


@assignment.function(
    title="Some samples count more",
    points=3,
    section="7#the-whole-data-set-at-once",
    text="""
    Some chemical tests were repeated, so their results are more reliable. The array `trust`, of
    shape (m,), says how much each sample counts. No entry is negative, and their sum is above 0.
    The old program computes its gradient like this:

    ```python
    dj_dw, dj_db, total = np.zeros(n), 0, 0
    for i in range(m):
        error = b - y[i]
        for j in range(n):
            error += w[j] * X[i, j]
        for j in range(n):
            dj_dw[j] += trust[i] * error * X[i, j]
        dj_db += trust[i] * error
        total += trust[i]
    dj_dw, dj_db = dj_dw / total, dj_db / total
    ```

    Compute the same two results with no loop.
    """,
    hints=(
        "Find the quantity that both sums share. It has one entry for each sample.",
        "Use `*` where the loop keeps the index i, and `@` where it adds over an index.",
    ),
    inputs=trusted,
    example=Case(X_TINY, Y_TINY, W_TINY, 3.0, np.array([3.0, 1.0, 1.0])),
    flawed=flawed_trusted,
    returns=("dj_dw", "dj_db"),
)
def trusted_gradient(X: Array, y: Array, w: Array, b: float, trust: Array) -> Pair:
    """Return (dj_dw, dj_db): an array of shape (n,) and a number."""
    share = trust * (X @ w + b - y) / np.sum(trust)
    return X.T @ share, np.sum(share)


TIMES_SIGMA = Mistake(
    "times-for-divide", "You multiply the weights by σ. Put x′ into the model: where does σ go?"
)
SAME_BIAS = Mistake("bias-unchanged", "Your b is unchanged. Subtracting the means moves it.")
SHIFT_ADDED = Mistake("wrong-sign", "Your correction to b has the wrong sign. x′ subtracts μ.")
SHIFT_SCALED = Mistake("old-weights-in-bias", "Your correction to b leaves out σ.")
SHIFT_TWICE = Mistake("divided-twice", "Your correction to b is divided by σ twice.")
SHIFT_ONLY = Mistake("bias-missing", "Your new bias leaves out the old one.")
SHIFT_VECTOR = Mistake(
    "star-for-matmul",
    "Your bias is a vector. `*` only multiplies: the n corrections must also be added.",
    "6#the-dot-product",
)
SHIFT_MEAN = Mistake("mean-for-sum", "You average the n corrections to b. They must be added.")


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


assignment.text(
    """
    The factory wants to compare many values of λ, and so many models. From here on, k models are
    stored together. `W` has shape (k, n), with **one model in each row**. `b` has shape (k,).
    """
)

OVER_MODELS = Mistake(
    "wrong-axis", "You average over the models, and get one error for each sample. Check `axis`."
)
OVER_ALL = Mistake(
    "axis-missing", "You average over the whole table. Each model needs its own mean: use `axis`."
)
ALIGN = "Broadcasting aligns a flat vector with the last axis of a table, so"
B_SIDEWAYS = Mistake(
    "broadcast-alignment",
    f"{ALIGN} your b runs along the samples, and not the models.",
    "7#the-broadcasting-trap",
)
Y_SIDEWAYS = Mistake(
    "broadcast-alignment",
    f"{ALIGN} your y runs along the models, and not the samples.",
    "7#the-broadcasting-trap",
)
W_COLUMNS = Mistake(
    "transpose-missing",
    "You treat the columns of W as the models. They are its rows.",
    "7#the-whole-data-set-at-once",
)
BY_K = Mistake("m-k-swapped", "You divide by k, the number of models, where m is due.")
BY_N = Mistake(
    "m-n-swapped",
    "You divide by n, the number of features, where m is due.",
    "6#from-one-feature-to-many",
)


def model_sets(rng: Rng) -> Iterator[Case]:
    for X, y, _, _, options in models(rng):
        k = 19 if "loop_limit" in options else 4 if len(X) == 4 else 2
        yield Case(X, y, inputs.numbers(rng, k, X.shape[1]), inputs.numbers(rng, k), **options)
    X, W = inputs.numbers(rng, 5, 3), inputs.numbers(rng, 1, 3)
    yield Case(X, inputs.numbers(rng, 5), W, inputs.numbers(rng, 1), when="there is only one model")


def error_table(slip: Slips, X: Array, y: Array, W: Array, b: Array) -> tuple[Array, Array]:
    """The predictions and the targets, each of shape (k, m)."""
    W = W.T if slip(W_COLUMNS) else W
    f = W @ X.T
    biases = slip.pick(b[:, None], {B_SIDEWAYS: b, prediction.NO_BIAS: 0 * f})
    f = f + (-biases if slip(prediction.BIAS_SUBTRACTED) else biases)
    return f, 0 * f + (y[:, None] if slip(Y_SIDEWAYS) else y)


def flawed_model_errors(slip: Slips, X: Array, y: Array, W: Array, b: Array) -> Array:
    arrange = slip.pick(np.asarray, {OVER_MODELS: np.transpose, OVER_ALL: np.ravel})
    f, targets = map(arrange, error_table(slip, X, y, W, b))
    stretch = np.sqrt(len(y) / slip.pick(len(y), {BY_K: len(b), BY_N: X.shape[1]}))
    return held_out.rmse(slip, stretch * f, stretch * targets)


@assignment.function(
    title="Judge many models at once",
    points=3,
    section="7#the-broadcasting-trap",
    text="""
    This time a table of all pairs is exactly what you want: every model meets every sample.

    ```python
    errors = np.zeros(k)
    for r in range(k):
        f = X @ W[r] + b[r]
        errors[r] = np.sqrt(np.mean((f - y) ** 2))
    ```

    Compute the RMSE of all k models with no loop.
    """,
    hints=(
        "One matrix product gives all the dot products, as a table of shape (k, m) or (m, k).",
        "One of `b` and `y` already fits your table. The other must become a column. "
        "Then average over the samples only.",
    ),
    inputs=model_sets,
    example=Case(X_TINY, Y_TINY, np.array([[2.0, -1.0], [0.0, 0.0]]), np.array([3.0, 4.0])),
    flawed=flawed_model_errors,
)
def model_errors(X: Array, y: Array, W: Array, b: Array) -> Array:
    """Return the RMSE of each model, an array of shape (k,)."""
    error = W @ X.T + b[:, None] - y
    return np.sqrt(np.mean(error**2, axis=1))


assignment.choice(
    "loop_that_stays",
    title="The loop that stays",
    points=1,
    section="7#measuring-the-gain",
    text="""
    The old training code has four loops inside each other: over the values of λ, the steps of
    gradient descent, the samples, and the features. In which loop does each pass need the result
    of the pass before it, so that one operation on a larger array cannot replace it?
    """,
    hints=(
        "For each loop, imagine giving its passes to different people, who work at the same time.",
        "A running total is no obstacle: `np.sum` can add the parts afterwards.",
    ),
    options={
        "The loop over the values of λ.": Mistake(
            "models-independent", "Does the model for one λ need anything from another model?"
        ),
        "The loop over the samples.": Mistake(
            "samples-independent",
            "Does the error of sample 2 need the error of sample 1?",
            "7#the-whole-data-set-at-once",
        ),
        "The loop over the steps.": None,
        "The loop over the features.": Mistake(
            "not-simultaneous",
            "The update is simultaneous. Does one weight wait for another?",
            "6#gradient-descent-with-n-features",
        ),
        "None. Vectorized code does everything in one parallel step.": Mistake(
            "one-parallel-step",
            "An array operation needs all its inputs before it starts. Are they always known?",
            "7#why-the-vector-form-is-faster",
        ),
    },
)

LAMBDAS_SIDEWAYS = Mistake(
    "broadcast-alignment",
    f"{ALIGN} your `lambdas` runs along the features. Each λ belongs to one row of W.",
    "7#the-broadcasting-trap",
)
ONE_LAMBDA = Mistake("one-lambda", "All your models use the first λ. Each has its own.")
B_POOLED = Mistake(
    "axis-missing", "All your biases take the same step. Each model needs its own mean error."
)
STEP_SHORT = Mistake("off-by-one", "You take one step too few.", "7#counting-from-1-and-from-0")
STEP_LONG = Mistake("off-by-one", "You take one step too many.", "7#counting-from-1-and-from-0")
ONE_STEP = Mistake(
    "one-step", "You take only one step. Take `steps` of them.", "7#measuring-the-gain"
)
STALE = Mistake(
    "stale-errors",
    "Your errors are computed once, before the loop. Each step needs new ones.",
    "6#gradient-descent-with-n-features",
)
SHRUNK_LATE = Mistake(
    "not-simultaneous",
    "Your penalty term uses weights that this step has already changed. Compute the whole "
    "gradient from the old W, and only then update.",
    "4#the-simultaneous-update",
)
B_OVER_MODELS = Mistake(
    "wrong-axis", "For b, you average the errors over the models. Average over the samples."
)
PENALTY_NO_ALPHA = Mistake(
    "alpha-missing",
    "Your penalty term is not multiplied by α. It is a part of the gradient.",
    "4#the-shrink-factor",
)
FROM_ONES = Mistake("wrong-start", "Your weights start at 1. Start everything at 0.")


def trainings(rng: Rng) -> Iterator[Case]:
    for m, n, k, steps, options in (
        (7, 3, 2, 3, {}),
        (4, 4, 4, 3, {}),
        (5, 3, 1, 2, {"when": "there is only one value of λ"}),
        (23, 17, 19, 2, {"loop_limit": 14}),
    ):
        X, y = inputs.numbers(rng, m, n), inputs.numbers(rng, m) + 3
        lambdas = 0.57 + 1.3 * rng.permutation(k)
        yield Case(X, y, lambdas, int(rng.integers(11, 20)) / 100, steps, **options)


def flawed_training(
    slip: Slips, X: Array, y: Array, lambdas: Array, alpha: float, steps: int
) -> tuple[Array, Array]:
    (m, n), k = X.shape, len(lambdas)
    strength = slip.pick(lambdas[:, None], {LAMBDAS_SIDEWAYS: lambdas, ONE_LAMBDA: lambdas[:1]})
    scales = {gradient.PENALTY_NO_M: 1, gradient.PENALTY_HALF: 0.5 / m, cost.NO_PENALTY: 0}
    scales |= {
        cost.PENALTY_SIGN: -1 / m,
        gradient.PENALTY_TWO: 2 / m,
        PENALTY_NO_ALPHA: 1 / m / alpha,
    }
    divisors = {gradient.NO_M: (1, 1), gradient.W_NO_M: (1, m), gradient.B_NO_M: (m, 1)}
    divisors |= {gradient.HALF_KEPT: (2 * m, 2 * m), BY_K: (k, k)}
    size = n if slip(BY_N) else m
    for_w, for_b = (d * size / m for d in slip.pick((m, m), divisors))
    strength = strength * slip.pick(1 / size, scales)
    rate = slip.pick(alpha, {gradient.UPHILL: -alpha, gradient.NO_ALPHA: 1})
    sign = slip.pick((1, -1), {prediction.PLUS_Y: (1, 1), prediction.REVERSED: (-1, 1)})
    orders = {STALE: "stale", gradient.W_THEN_B: "wb", gradient.B_THEN_W: "bw", SHRUNK_LATE: "late"}
    order = slip.pick("", orders)
    penalized = np.arange(n) >= slip(cost.FIRST_WEIGHT)
    axis, fixed, shrunk = (
        slip.pick(1, {B_POOLED: None, B_OVER_MODELS: 0}),
        slip(gradient.B_FIXED),
        slip(gradient.BIAS_PENALIZED),
    )

    def errors(W: Array, b: Array) -> Array:
        f, targets = error_table(slip, X, y, W, b)
        return sign[0] * f + sign[1] * targets

    W, b = np.zeros((k, n)) + slip(FROM_ONES), np.zeros(k)
    error = errors(W, b)
    for step in range(slip.pick(steps, {STEP_SHORT: steps - 1, STEP_LONG: steps + 1, ONE_STEP: 1})):
        error = errors(W, b) if step and order != "stale" else error
        seen = errors(W, b - rate * error.mean(axis=1)) if order == "bw" else error
        moved = W - rate / for_w * (seen @ X)
        W = moved - rate * strength * penalized * (moved if order == "late" else W)
        total = (errors(W, b) if order == "wb" else error).sum(axis) / (k if axis is None else 1)
        b = b if fixed else b - rate * (total / for_b + shrunk * strength.ravel() * b)
    return W, b


@assignment.function(
    title="Train many models at once",
    points=4,
    section="7#the-whole-data-set-at-once",
    text=r"""
    `lambdas` is an array of shape (k,). Train one model for each of its values, all together.
    Every weight and every bias starts at 0. Take exactly `steps` steps of gradient descent, with
    the learning rate `alpha`. For one model, with the errors
    $\mathbf{e} = X\mathbf{w} + b - \mathbf{y}$, the gradient is

    $$
    \begin{aligned}
    \frac{\partial J}{\partial \mathbf{w}}
      &= \frac{1}{m} X^\top \mathbf{e} + \frac{\lambda}{m} \mathbf{w} \\
    \frac{\partial J}{\partial b} &= \frac{1}{m} \sum_{i=1}^{m} e^{(i)}
    \end{aligned}
    $$

    Your function may have **one** loop: the one that must stay, from question 10. Row r of `W`,
    and `b[r]`, are the model for `lambdas[r]`.
    """,
    hints=(
        "Start each step with the (k, m) table of errors that you built in question 9. Which "
        "product of that table and X has the shape of W?",
        "Each λ must multiply one row of W, so `lambdas` must become a column.",
    ),
    inputs=trainings,
    example=Case(X_TINY, np.array([3.0, 0.0, 6.0]), np.array([0.0, 3.0]), 0.5, 2),
    flawed=paired_only(
        flawed_training,
        "broadcast-alignment",
        "penalty-no-m",
        "penalty-half-kept",
        "penalty-missing",
        "no-m",
        "bias-penalized",
        "bias-missing",
        "axis-missing",
        "not-simultaneous",
        "stale-errors",
        "error-reversed",
        "plus-y",
        "off-by-one",
        "m-n-swapped",
        "bias-not-updated",
    ),
    returns=("W", "b"),
)
def descend_together(
    X: Array, y: Array, lambdas: Array, alpha: float, steps: int
) -> tuple[Array, Array]:
    """Return (W, b): arrays of shapes (k, n) and (k,)."""
    m, n = X.shape
    W, b = np.zeros((len(lambdas), n)), np.zeros(len(lambdas))
    for _ in range(steps):
        error = W @ X.T + b[:, None] - y
        W = W - alpha * (error @ X + lambdas[:, None] * W) / m
        b = b - alpha * np.mean(error, axis=1)
    return W, b


assignment.text(
    """
    ## Your functions on real spectra

    This step has no points. The data is 193 real spectra of meat, with the fat content of each.
    We hold out a quarter of them. Your functions standardize each row, and train six models for
    5,000 steps. The columns are standardized too, with the training statistics.

    The cell also times one gradient with the old kind of loops. Before you run it, guess: how long
    would those loops need for the whole job?
    """
)
assignment.code(
    """
    import time
    from lecture_lib import datasets, features, loops, selection

    spectra, fat = datasets.meats()
    once = np.unique(spectra, axis=0, return_index=True)[1]  # Some rows are repeated.
    spectra, fat = spectra[once], fat[once]
    train, test = selection.split(len(fat), 0.25)
    S = np.array(standardize_rows(spectra))
    Z = features.Standardizer().fit(S[train]).transform(S)
    strengths = np.array([0, 10, 30, 100, 1000, 10_000])

    start = time.perf_counter()
    W_all, b_all = descend_together(Z[train], fat[train], strengths, 0.01, 5000)
    middle = time.perf_counter()
    W_all, b_all = np.array(W_all), np.array(b_all)
    loops.gradient(Z[train], fat[train], W_all[0], b_all[0])
    one_gradient = time.perf_counter() - middle
    print(f"your code: {middle - start:.1f} s")
    print(f"loops:     {one_gradient * 6 * 5000:.0f} s (estimated)")

    print("\\nRMSE in % of fat")
    print("     λ  training  held-out")
    errors = [model_errors(Z[rows], fat[rows], W_all, b_all) for rows in (train, test)]
    for row in zip(strengths, *errors):
        print(f"{row[0]:6}{row[1]:10.1f}{row[2]:10.1f}")

    w_line, b_line = raw_parameters(S[train], W_all[1], b_all[1])
    print("\\nFive held-out samples, with λ = 10")
    readings = fat_predictions(S[test[:5]], np.array(w_line), b_line)
    print("instrument:", np.round(readings, 1))
    print("laboratory:", fat[test[:5]])
    """,
    needs=[
        "fat_predictions",
        "standardize_rows",
        "raw_parameters",
        "model_errors",
        "descend_together",
    ],
)
assignment.text(
    """
    Your times will differ from anyone else's, but the loops need minutes where your code needs
    seconds at most. The arithmetic is the same. Because it is now cheap, you can try six models
    as easily as one.

    With a small λ, the instrument finds the fat content to within about 2 percentage points, on
    samples that it has not seen. A large λ underfits.

    Why does λ = 0 not overfit, with 100 features and only 145 training samples? Its descent is
    still far from the minimum. Neighbouring wavelengths are almost the same feature, which makes
    the cost a very narrow valley. The exact minimum does overfit: its training error is 0.7, and
    its held-out error is 4.2. Chapter 8 finds that minimum with no steps at all, and chapter 15
    returns to these spectra.
    """
)
