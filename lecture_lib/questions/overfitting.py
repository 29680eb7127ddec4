"""Chapters 1 and 2: detect overfitting with held-out data, and apply the three remedies."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from lecture_lib import linear
from lecture_lib.checks.authoring import Array, Assignment, Case, Mistake, Rng, Slips
from lecture_lib.questions.mistakes import held_out, inputs, prediction, standardizing
from lecture_lib.questions.mistakes.pairs import paired_only

assignment = Assignment(
    "overfitting",
    "Overfitting",
    """
    A laboratory tests concrete. Each test takes 28 days, so the engineer has only 14 results. She
    wants a curve that predicts the strength of a new mix from the amount of water in it. Her
    colleague offers a polynomial of degree 8, because it fits the 14 results better than any
    lower degree. Should she trust it?

    You will build the tools that answer this question, and then the tools that repair the model.
    At the end, your own functions work on real strength tests.

    This assignment follows chapters 1 and 2, and takes about 90 minutes. A capital `X` is a table
    of shape (m, n): m examples and n features. A small `x` is one feature, a flat array of shape
    (m,). The targets `y` have shape (m,), the weights `w` have shape (n,), and `b` is a number.
    No function may change the arrays that it is given.
    """,
)
assignment.code("from lecture_lib import datasets, features, linear")

FITTING = ("lecture_lib.linear", "lecture_lib.features", "sklearn")
Pair = tuple[Array, Array]

assignment.choice(
    "next_remedy",
    title="Read the two errors",
    points=1,
    section="1#judging-a-model-on-held-out-data",
    text="""
    Last year the laboratory modelled another material. Repeated tests of one mix had a standard
    deviation of 2 MPa (megapascals, the unit of strength). The model had a training error of
    11 MPa and a test error of 12 MPa.
    Which step is most likely to lower its test error by a large amount?
    """,
    hints=(
        "Compare the two errors with each other. Then compare both with the noise.",
        "Does the model fail only on new examples, or also on those that it has seen?",
    ),
    options={
        "Collect ten times as many examples.": Mistake(
            "data-for-bias",
            "More data brings the two errors together. How far apart are they now?",
            "2#collect-more-data",
        ),
        "Add a penalty on the weights.": Mistake(
            "penalty-for-bias",
            "A penalty raises the training error. Is the training error too low here?",
            "2#the-remedies-side-by-side",
        ),
        "Drop some of the features.": Mistake(
            "selection-for-bias",
            "Fewer features cannot fit the training set better. Is it fitted well enough now?",
            "2#select-features",
        ),
        "Add features, such as squares and products.": None,
        "None. The two errors are close, so the model is just right.": Mistake(
            "small-gap",
            "A small gap shows only that a model does not overfit. Compare with the noise.",
        ),
    },
)

BY_N = Mistake(
    "m-n-swapped",
    "You divide by n, the number of features. The mean is over the m examples.",
    "1#judging-a-model-on-held-out-data",
)
BIAS_REPEATED = prediction.BIAS_REPEATED._replace(section="1#polynomial-features")
ROWS = {
    prediction.FIRST_EXAMPLE._replace(section="0#the-numpy-you-need"): slice(1, None),
    prediction.LAST_EXAMPLE._replace(section="0#the-numpy-you-need"): slice(-1),
    prediction.ONLY_LAST._replace(section="0#the-squared-error-cost"): slice(-1, None),
}
STAR = Mistake(
    "star-for-matmul",
    "`X * w` only multiplies, and leaves an m×n table. A prediction also adds the terms of its "
    "row: `@` does both.",
    "0#the-numpy-you-need",
)
TABLE_SUMMED = held_out.BROADCAST._replace(
    message=f"{held_out.BROADCAST.message} (You add up the whole table.)"
)


def models(rng: Rng) -> Iterator[Case]:
    for case in inputs.regression(rng):
        yield Case(*case.arguments[:4], when=case.when)


def flawed_rmse(slip: Slips, X: Array, y: Array, w: Array, b: float) -> float:
    m, n = X.shape
    f = held_out.predict(slip, X, w, b * n if slip(BIAS_REPEATED) else b)
    if slip(STAR):
        return np.sqrt(np.mean((X * w + b - y) ** 2))
    if slip(TABLE_SUMMED):
        return np.sqrt(np.sum((f[:, None] - y) ** 2) / m)
    rows = slip.pick(slice(None), ROWS)
    stretch = np.sqrt(len(y[rows]) / (n if slip(BY_N) else m))
    return held_out.rmse(slip, stretch * f[rows], stretch * y[rows])


@assignment.function(
    title="One number for a model",
    points=1,
    section="1#judging-a-model-on-held-out-data",
    text=r"""
    The engineer will compare her curves by the root mean squared error (RMSE). Write it for the
    linear model $f = \mathbf{w} \cdot \mathbf{x} + b$, on the examples in `X` and `y`. Try it
    with the book closed: the name tells you the steps.
    """,
    hints=(
        "`X @ w + b` gives all m predictions at once.",
        "Read the name backwards: error, squared, mean, root. Use `np.mean` and `np.sqrt`.",
    ),
    inputs=models,
    example=Case(
        np.array([[1.0, 2.0], [3.0, 0.0], [0.0, 1.0]]),
        np.array([2.0, 4.0, 3.0]),
        np.array([2.0, -1.0]),
        3.0,
    ),
    flawed=flawed_rmse,
)
def model_rmse(X: Array, y: Array, w: Array, b: float) -> float:
    """Return the RMSE of the model (w, b) on these examples, one number."""
    return np.sqrt(np.mean((X @ w + b - y) ** 2))


WITH_ONES = Mistake(
    "ones-column",
    "You include x⁰, a column of ones. The bias b already does its job.",
    "1#polynomial-features",
)
FROM_ZERO = Mistake(
    "powers-from-zero",
    "Your powers run from 0 to degree − 1. `range(degree)` starts at 0; the powers start at 1.",
    "1#polynomial-features",
)
ONE_SHORT = Mistake(
    "last-power-missing",
    "The highest power is missing. `range(1, d)` stops before d.",
    "1#polynomial-features",
)
ONE_MORE = Mistake(
    "extra-power", "You make one power more than the degree asks for.", "1#polynomial-features"
)
DESCENDING = Mistake("powers-reversed", "Your highest power comes first. Start with x.")
MULTIPLES = Mistake("times-for-power", "Your columns are x, 2x, 3x, … A power is `**`, not `*`.")
BASE = Mistake("base-and-power", "You raise the column's number to the power x. Exchange the two.")
SAME_POWER = Mistake("same-power", "Every column has the highest power. Use the loop variable.")
SQUARING = Mistake(
    "repeated-squaring", "You square the previous column, giving x, x², x⁴, … Multiply it by x."
)
COMPOUNDED = Mistake(
    "x-overwritten", "Each power is taken of the previous column. Does your loop overwrite x?"
)
LAST_EMPTY = ONE_SHORT._replace(message=f"Your last column is never filled. {ONE_SHORT.message}")
WRAPPED = Mistake(
    "column-index",
    "Your columns are one place off. The power k belongs in column k − 1.",
    "0#the-numpy-you-need",
)
RESHAPED = Mistake(
    "reshape-for-transpose",
    "You have the right numbers in the wrong places. `reshape` does not turn rows into columns: "
    "use `.T` or `np.column_stack`.",
)


def exponents(slip: Slips, degree: int) -> Array:
    ends = {WITH_ONES: (0, 1), FROM_ZERO: (0, 0), ONE_SHORT: (1, 0), ONE_MORE: (1, 2)}
    first, beyond = slip.pick((1, 1), ends)
    return np.arange(first, degree + beyond)


def flawed_powers(slip: Slips, x: Array, degree: int) -> Array:
    k, column = exponents(slip, degree), x[:, None] * 1.0
    changed = {SAME_POWER: 0 * k + degree, SQUARING: 2.0 ** (k - 1), COMPOUNDED: np.cumprod(k)}
    k = slip.pick(k, {DESCENDING: k[::-1], WRAPPED: np.roll(k, 1), **changed})
    table = slip.pick(column**k, {MULTIPLES: column * k, BASE: k**column})
    table = table * (k < degree) if slip(LAST_EMPTY) else table
    return table.T.reshape(table.shape) if slip(RESHAPED) else table


def one_feature(rng: Rng) -> Iterator[Case]:
    for m, degree in (5, 4), (7, 3), (3, 6):
        yield Case(inputs.numbers(rng, m), degree)
    yield Case(inputs.numbers(rng, 4), 1, when="the degree is 1")
    yield Case(inputs.numbers(rng, 1), 3, when="there is only one example")
    yield Case(np.array([0.0, 1.5, -2.0]), 2, when="x contains a 0")


@assignment.function(
    title="Features for a curve",
    points=2,
    section="1#polynomial-features",
    text=r"""
    A linear model can follow a curve if we give it the powers of $x$ as features. Build that table
    yourself, without `features.polynomial`. It has one row for each example. Its columns are
    $x, x^2, \dots, x^{\text{degree}}$, in that order. The degree is at least 1.
    """,
    hints=(
        "`x ** k` is one column. Which values must k take?",
        "Collect the columns in a list. `np.column_stack` puts them side by side.",
    ),
    inputs=one_feature,
    example=Case(np.array([2.0, 3.0]), 3),
    flawed=flawed_powers,
)
def power_columns(x: Array, degree: int) -> Array:
    """Return the powers of x, an array of shape (m, degree)."""
    return np.column_stack([x**k for k in range(1, degree + 1)])


ONE_FEATURE = Mistake(
    "one-feature", "That count is for one feature. With two, each degree adds several weights."
)
NO_PRODUCTS = Mistake("no-products", "You count powers, but not products such as x₁x₂².")

assignment.number(
    "exact_fit_degree",
    title="When a perfect fit means nothing",
    points=1,
    section="1#overfitting-in-classification",
    text="""
    Another team fits 45 strength tests with a polynomial in **two** features, water and
    cement. The model has a weight for every power and product up to its degree, and a bias. The
    team is proud that its training error is 0.

    But a model with as many parameters as examples can usually fit any targets exactly, even
    random ones. What is the lowest degree at which this model has at least 45 parameters?
    """,
    hints=(
        "List the products with exactly 1, 2 and 3 factors. How does their number grow?",
        "Degree 2 has 2 + 3 weights and b, so 6 parameters. Keep adding degrees.",
    ),
    answer=8,
    wrong=[
        (
            9,
            Mistake(
                "bias-not-counted",
                "Did you count the bias b? It is a parameter too.",
                "1#polynomial-features",
            ),
        ),
        (7, Mistake("too-few", "Count the parameters of that degree again. Are there enough?")),
        (44, ONE_FEATURE),
        (45, ONE_FEATURE),
        (43, Mistake("top-degree-only", "The model also keeps the terms of all lower degrees.")),
        (22, NO_PRODUCTS),
        (23, NO_PRODUCTS),
        (6, Mistake("degree-of-product", "Count factors: x₁²x₂² has degree 4, and not 2.")),
        (5, Mistake("products-twice", "x₁x₂ and x₂x₁ are the same feature. Count it once.")),
    ],
)

REFITTED = Mistake(
    "fitted-on-test",
    "You fit a second model to the test set. The test error must come from the model that was "
    "fitted to the training set.",
    "1#judging-a-model-on-held-out-data",
)
TEST_ONLY = REFITTED._replace(message="You fit to the test set. Fit to the training set only.")
ALL_ROWS = Mistake(
    "fitted-on-all",
    "The test examples take part in your fit, so they are not held out.",
    "1#judging-a-model-on-held-out-data",
)
TRAIN_TWICE = Mistake("training-error-twice", "Both of your errors are for the training set.")
TEST_TWICE = Mistake("test-error-twice", "Both of your errors are for the test set.")
TRAINING_M = Mistake(
    "wrong-count", "Your test error is divided by the number of training examples."
)
DEGREES: dict[Mistake, Callable[[int], Any]] = {
    Mistake(
        "last-degree-missing", "You leave out `max_degree`. `range(1, d)` stops before d."
    ): lambda top: range(1, top),
    Mistake(
        "degrees-from-zero", "Your degrees run from 0 to `max_degree` − 1. Start at 1."
    ): lambda top: range(top),
    Mistake("degree-zero", "You include degree 0. Start at 1."): lambda top: range(top + 1),
    Mistake(
        "same-degree", "Every model has `max_degree`. Use the loop variable as the degree."
    ): lambda top: [top] * top,
    Mistake(
        "list-reset", "Only the last degree is in your lists. Look at what is inside the loop."
    ): lambda top: [top],
}


def curve(rng: Rng, m: int) -> Pair:
    x = np.round(rng.permutation(np.linspace(-1.2, 1.8, m)) + rng.uniform(-0.1, 0.1, m), 2)
    return x, np.round(3 + 2 * np.sin(2 * x) + rng.normal(size=m), 2)


def two_samples(rng: Rng) -> Iterator[Case]:
    yield Case(*curve(rng, 9), *curve(rng, 6), 2)
    yield Case(*curve(rng, 8), *curve(rng, 8), 4)
    yield Case(*curve(rng, 6), *curve(rng, 9), 1, when="`max_degree` is 1")


def flawed_errors(
    slip: Slips, x: Array, y: Array, x_test: Array, y_test: Array, max_degree: int
) -> Pair:
    train, test = (x, y), (x_test, y_test)
    pooled = np.append(x, x_test), np.append(y, y_test)
    sources = {REFITTED: (train, test), TEST_ONLY: (test, test), ALL_ROWS: (pooled, pooled)}
    fitted = slip.pick((train, train), sources)
    measured = slip.pick((train, test), {TRAIN_TWICE: (train, train), TEST_TWICE: (test, test)})
    degrees = slip.pick(lambda top: range(1, top + 1), DEGREES)(max_degree)
    powers, errors = np.arange(1, max_degree + 1), []
    for side, ((x_fit, y_fit), (x_on, y_on)) in enumerate(zip(fitted, measured, strict=True)):
        if side == 0 or fitted[0] is not fitted[1]:
            W, b = np.zeros((len(degrees), max_degree)), np.zeros(len(degrees))
            for k, d in enumerate(degrees):
                W[k, :d], b[k] = held_out.ridge(x_fit[:, None] ** powers[:d], y_fit, 0.0)
        f = held_out.predict(slip, x_on[:, None] ** powers, W, b)
        errors.append(held_out.rmse(slip, f, y_on))
    return errors[0], errors[1] * (np.sqrt(len(y_test) / len(y)) if slip(TRAINING_M) else 1)


@assignment.function(
    title="Judge every degree",
    points=3,
    section="1#judging-a-model-on-held-out-data",
    text="""
    Now the engineer can test her colleague's curve. For each degree 1, 2, …, `max_degree`, fit a
    polynomial with no penalty. Return the training RMSE and the test RMSE of each fit, in order
    of degree. The training set is `x`, `y`. The test set is `x_test`, `y_test`.

    From here on, use `w, b = linear.fit(X, y)` to fit, and call your own earlier functions.
    """,
    hints=(
        "Each pass of the loop makes two tables of powers, but only one fit.",
        "Start with two empty lists. In each pass, call `model_rmse` twice with the same w and b.",
    ),
    inputs=two_samples,
    example=Case(
        np.array([0.0, 1.0, 2.0]),
        np.array([0.0, 3.0, 0.0]),
        np.array([3.0, 0.5, 1.5]),
        np.array([2.0, 1.0, 3.0]),
        1,
    ),
    flawed=paired_only(
        flawed_errors,
        "fitted-on-test",
        "fitted-on-all",
        "training-error-twice",
        "last-degree-missing",
        "degrees-from-zero",
        "same-degree",
        "bias-missing",
        "no-root",
        "half-kept",
        "no-m",
        "root-before-mean",
    ),
    returns=("training_errors", "test_errors"),
    allow=FITTING,
)
def errors_by_degree(x: Array, y: Array, x_test: Array, y_test: Array, max_degree: int) -> Pair:
    """Return (training_errors, test_errors): two lists or arrays of max_degree numbers."""
    training_errors, test_errors = [], []
    for degree in range(1, max_degree + 1):
        X, X_test = power_columns(x, degree), power_columns(x_test, degree)
        w, b = linear.fit(X, y)
        training_errors.append(model_rmse(X, y, w, b))
        test_errors.append(model_rmse(X_test, y_test, w, b))
    return np.array(training_errors), np.array(test_errors)


ACROSS = "Each row is one laboratory, and you must average over the laboratories. Check `axis`."
WHOLE = "is one number for the whole table. Each mix needs its own: is `axis` missing?"
Statistics = dict[Mistake, Callable[[Array], Any]]
BIASES: Statistics = {
    Mistake("wrong-sign", "Your bias is truth minus prediction. Too high must be positive."): (
        lambda e: -e.mean(axis=0)
    ),
    Mistake("bias-absolute", "Your bias has lost its sign. Keep it: it tells high from low."): (
        lambda e: abs(e.mean(axis=0))
    ),
    Mistake("bias-squared", "Your bias is squared. Give the difference itself."): (
        lambda e: e.mean(axis=0) ** 2
    ),
    Mistake("error-for-bias", "You average absolute errors. In the bias, errors may cancel."): (
        lambda e: abs(e).mean(axis=0)
    ),
    Mistake("error-for-bias", "You average squared errors. In the bias, errors may cancel."): (
        lambda e: (e**2).mean(axis=0)
    ),
    Mistake("error-for-bias", "Your bias is the RMSE. In the bias, errors may cancel."): (
        lambda e: (e**2).mean(axis=0) ** 0.5
    ),
    Mistake("no-m", "Your bias is a sum over the laboratories. It must be their mean."): (
        lambda e: e.sum(axis=0)
    ),
    Mistake("wrong-axis", f"Your bias averages along the rows. {ACROSS}"): lambda e: e.mean(axis=1),
    Mistake("axis-missing", f"Your bias {WHOLE}"): np.mean,
}
SPREADS: Statistics = {
    Mistake("variance-for-deviation", "Your spread is the variance. Give its square root."): (
        lambda f: f.var(axis=0)
    ),
    standardizing.SAMPLE._replace(section="1#bias-and-variance"): lambda f: f.std(axis=0, ddof=1),
    Mistake("no-m", "Your spread adds the squares but does not divide by their number."): (
        lambda f: f.std(axis=0) * len(f) ** 0.5
    ),
    Mistake("spread-absolute", "Your spread averages absolute differences. Square them."): (
        lambda f: abs(f - f.mean(axis=0)).mean(axis=0)
    ),
    Mistake("wrong-axis", f"Your spread is taken along the rows. {ACROSS}"): (
        lambda f: f.std(axis=1)
    ),
    Mistake("axis-missing", f"Your spread {WHOLE}"): np.std,
}
AROUND_TRUTH = Mistake(
    "spread-around-truth",
    "You measure the spread around the truth, so it contains the bias too. Measure how the "
    "predictions differ from their own average.",
)
NO_TRUTH = Mistake("truth-missing", "Your bias is the average prediction. Compare it with truth.")
GRAND_MEAN = Mistake("axis-missing", f"Your average prediction {WHOLE}")
NO_AXES = Mistake("axis-missing", f"Each of your two statistics {WHOLE}")
ROW_MEAN = Mistake("wrong-axis", f"Your average prediction is taken along the rows. {ACROSS}")


def bundles(rng: Rng) -> Iterator[Case]:
    for labs, mixes, when in (6, 4, ""), (5, 5, ""), (3, 7, ""), (4, 1, "there is only one mix"):
        truth = inputs.numbers(rng, mixes) + 5
        yield Case(truth + inputs.numbers(rng, labs, mixes), truth, when=when)


def flawed_bundle(slip: Slips, predictions: Array, truth: Array) -> Pair:
    if slip(NO_AXES):
        return predictions.mean() - truth, predictions.std()
    if (axis := slip.pick(0, {GRAND_MEAN: None, ROW_MEAN: 1})) != 0:
        bias = predictions.mean(axis=axis) - truth
    else:
        error = predictions if slip(NO_TRUTH) else predictions - truth
        bias = slip.pick(lambda e: e.mean(axis=0), BIASES)(error)
    if slip(AROUND_TRUTH):
        return bias, np.sqrt(np.mean((predictions - truth) ** 2, axis=0))
    return bias, slip.pick(lambda f: f.std(axis=0), SPREADS)(predictions)


@assignment.function(
    title="Many laboratories",
    points=2,
    section="1#bias-and-variance",
    text="""
    Suppose that s laboratories each make their own 14 tests and fit their own curve. Then all of
    them predict the same k mixes. `predictions` has shape (s, k): one row for each laboratory and
    one column for each mix. `truth` has shape (k,), and holds the true strengths.

    For each mix, find the bias of the predictions. It is positive if they are too high on average.
    Also find their spread: the standard deviation of the s predictions, which divides by s.
    """,
    hints=(
        "Only one of the two results needs `truth`.",
        "`np.mean` and `np.std` take `axis=`. Which axis must disappear, to leave k numbers?",
    ),
    inputs=bundles,
    example=Case(np.array([[30.0, 41.0, 18.0], [34.0, 47.0, 20.0]]), np.array([35.0, 44.0, 15.0])),
    flawed=flawed_bundle,
    returns=("bias", "spread"),
)
def bias_and_spread(predictions: Array, truth: Array) -> Pair:
    """Return (bias, spread): two arrays of shape (k,)."""
    return predictions.mean(axis=0) - truth, predictions.std(axis=0)


ACCURACY = Mistake("accuracy", "You count the labels that are right. Count those that are wrong.")
COUNT = Mistake("no-m", "You give the number of wrong labels. Give their fraction.")
PERCENT = Mistake("percent", "You give a percentage. Give a fraction between 0 and 1.")
HALF = Mistake(
    "threshold-half", "You compare z with 0.5. That is for a probability; z changes sides at 0."
)
STRICT = Mistake("boundary-tie", "A point exactly on the boundary, with z = 0, gets the label 1.")
SIGMOID = Mistake(
    "threshold-on-probability",
    "You predict 1 for every point. A probability is always above 0; compare the score z with 0.",
)
CANCEL = Mistake("errors-cancel", "You average prediction minus label, so opposite errors cancel.")
ONE_KIND = Mistake("one-kind", "You count only a 1 predicted as 0. The opposite is wrong too.")
OTHER_KIND = Mistake("one-kind", "You count only a 0 predicted as 1. The opposite is wrong too.")
NO_LABELS = Mistake("no-threshold", "You compare the score itself with y. Turn it into 0 or 1.")
WEIGHTINGS = {
    Mistake("term-order", "You exchange the weights of x₁x₂ and x₂². Follow the formula."): (
        lambda w: w[[0, 1, 2, 4, 3]]
    ),
    Mistake("term-missing", "Your score leaves out the product x₁x₂."): (
        lambda w: w * [1, 1, 1, 0, 1]
    ),
    Mistake("term-missing", "Your score has only the terms of degree 1."): (
        lambda w: w * [1, 1, 0, 0, 0]
    ),
    Mistake("times-for-power", "Your squares are doubled values. A power is `**`, not `*`."): (
        lambda w: np.array([w[0] + 2 * w[2], w[1] + 2 * w[4], 0, w[3], 0])
    ),
    Mistake("features-swapped", "You exchange x₁ and x₂. x₁ is column 0."): (
        lambda w: w[[1, 0, 4, 3, 2]]
    ),
}


def inspections(rng: Rng) -> Iterator[Case]:
    # A rate takes few values, so it needs many points to tell mistakes apart.
    for m in 97, 131, 113, 149:
        w = inputs.numbers(rng, 5)
        yield Case(rng.normal(size=(m, 2)).round(3), inputs.labels(rng, m), w, -0.7 * w[2] + 1e-4)
    X, y = np.array([[1.0, 1.0], [0.0, 0.0], [2.0, 0.0]]), np.array([1.0, 0.0, 0.0])
    yield Case(X, y, np.array([1.0, 2.0, 1.0, -1.0, 1.0]), -4.0, when="a point has z = 0 exactly")


def flawed_rate(slip: Slips, X: Array, y: Array, w: Array, b: float) -> float:
    x1, x2 = X.T
    z = slip.pick(np.asarray, WEIGHTINGS)(w) @ [x1, x2, x1 * x1, x1 * x2, x2 * x2]
    z = z + b * slip.pick(1, {held_out.NO_BIAS: 0, held_out.BIAS_SUBTRACTED: -1})
    label = z >= slip.pick(0.0, {HALF: 0.5, STRICT: 1e-12, SIGMOID: -np.inf})
    miss = (label[:, None] if slip(held_out.BROADCAST) else label) - y
    counted = {ACCURACY: miss == 0, CANCEL: miss, ONE_KIND: miss < 0, OTHER_KIND: miss > 0}
    rate = np.mean(slip.pick(miss != 0, {**counted, NO_LABELS: z != y}))
    return rate * slip.pick(1, {COUNT: len(y), PERCENT: 100})


@assignment.function(
    title="Pass or fail",
    points=2,
    section="1#overfitting-in-classification",
    text=r"""
    The laboratory also inspects finished beams: label 1 passes, and label 0 fails. `X` has two
    columns, $x_1$ and $x_2$. A classifier of degree 2 has five weights, and its score is

    $$
    \begin{aligned}
    z = {} & w_1 x_1 + w_2 x_2 + w_3 x_1^2 \\
    & + w_4 x_1 x_2 + w_5 x_2^2 + b
    \end{aligned}
    $$

    It predicts the label 1 where $z \ge 0$, and 0 elsewhere. Return its error rate: the fraction
    of the labels in `y` that it gets wrong. You may use `features.polynomial(X, 2)` here. Its
    columns are in the order of the formula.
    """,
    hints=(
        "`X[:, 0]` is x₁ for all beams, and `w[0]` is w₁.",
        "A comparison gives an array of True and False. Its mean is the fraction that is True.",
    ),
    inputs=inspections,
    example=Case(
        np.array([[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 2.0]]),
        np.array([1.0, 0.0, 0.0, 0.0]),
        np.array([0.0, 0.0, -1.0, 0.0, -2.0]),
        2.0,
    ),
    flawed=flawed_rate,
    allow=("lecture_lib.features", "lecture_lib.logistic.predict", "sklearn.preprocessing"),
)
def ellipse_error_rate(X: Array, y: Array, w: Array, b: float) -> float:
    """Return the fraction of wrong labels, a number from 0 to 1."""
    x1, x2 = X[:, 0], X[:, 1]
    z = np.column_stack([x1, x2, x1**2, x1 * x2, x2**2]) @ w + b
    return np.mean((z >= 0) != y)


assignment.text(
    """
    You can now detect overfitting. The first remedy, more data, needs no new code. The remaining
    questions build the other two.
    """
)

ERASED = Mistake(
    "not-refitted",
    "You fit all the features and then erase weights. The weights that remain were fitted to "
    "work with the erased ones. Fit with only the kept columns.",
)
SHORT = Mistake(
    "weights-not-expanded", "Your w has entries only for the kept features. It needs all n."
)
IN_FRONT = Mistake(
    "weights-misplaced", "Your fitted weights fill the first places of w. Each has its own column."
)
UNSORTED = Mistake(
    "weights-misplaced",
    "Your weights land in the wrong places when `keep` is not in rising order. Use one order for "
    "picking the columns and for placing the weights.",
)
UNSORTED_FIT = UNSORTED._replace(message=f"{UNSORTED.message} (You pick in rising order.)")
DROPPED = Mistake("keep-inverted", "You drop the columns in `keep`. Those are the ones to keep.")
FIRST_COLUMNS = Mistake("keep-ignored", "You fit the first columns, and not those named in `keep`.")
EVERY_COLUMN = Mistake("keep-ignored", "You fit all the columns. Fit only those in `keep`.")
FROM_ONE = Mistake(
    "off-by-one", "The numbers in `keep` already count from 0.", "0#the-numpy-you-need"
)
FULL_BIAS = Mistake("not-refitted", "Your b is from the fit to all features. Use the small fit's.")
LOST_BIAS = Mistake("bias-missing", "Your b is 0. Return the b that the fit gives.")
WHOLE_NUMBERS = Mistake(
    "integer-array",
    "Your weights are cut to whole numbers. Start from `np.zeros(n)`.",
    "0#the-numpy-you-need",
)
M_ZEROS = Mistake(
    "m-n-swapped", "Your w has m entries. It needs one for each column.", "0#the-numpy-you-need"
)
FILLED = Mistake("dropped-not-zero", "Your dropped features get the weight 1. They need 0.")


def subsets(rng: Rng) -> Iterator[Case]:
    for m, n, keep, when in (
        (9, 4, [1, 3], ""),
        (11, 5, [4, 0, 2], ""),
        (8, 3, [2], "only one feature is kept"),
        (8, 3, [0, 1, 2], "every feature is kept"),
    ):
        yield Case(standardizing.table(rng, m, n), 3 * inputs.numbers(rng, m) + 3, keep, when=when)


def flawed_subset(slip: Slips, X: Array, y: Array, keep: list[int]) -> tuple[Array, float]:
    (m, n), kept = X.shape, np.array(keep)
    every = np.arange(n)
    others = {DROPPED: np.delete(every, kept), FIRST_COLUMNS: every[: len(kept)]}
    kept = slip.pick(kept, {**others, EVERY_COLUMN: every, FROM_ONE: kept - 1})
    w_all, b_all = held_out.ridge(X, y, 0.0)
    small, b = held_out.ridge(X[:, np.sort(kept) if slip(UNSORTED_FIT) else kept], y, 0.0)
    if slip(ERASED):
        small, b = w_all[kept], b_all
    w = np.zeros(m if slip(M_ZEROS) else n) + slip(FILLED)
    w[slip.pick(kept, {IN_FRONT: every[: len(kept)], UNSORTED: np.sort(kept)})] = small
    w = slip.pick(w, {SHORT: small, WHOLE_NUMBERS: np.trunc(w)})
    return w, slip.pick(float(b), {FULL_BIAS: float(b_all), LOST_BIAS: 0.0})


@assignment.function(
    title="Keep only some features",
    points=3,
    section="2#select-features",
    text="""
    The laboratory's program always computes `X @ w + b` with all n columns, and the engineer cannot
    change it. She still wants to select features.

    `keep` is a list of one or more different column numbers, counted from 0, in any order. Find
    the best model that uses only those columns, with no penalty. Return it in the form that the
    program needs: `w[j]` is the weight of column j, for every column of `X`.
    """,
    hints=(
        "Which weight makes a column have no effect? And may the fit see that column?",
        "`X[:, keep]` picks columns. In the same way, `w[keep] = ...` fills chosen places.",
    ),
    inputs=subsets,
    example=Case(
        np.array([[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [2.0, 1.0]]),
        np.array([1.0, 3.0, 6.0, 8.0]),
        [1],
    ),
    flawed=flawed_subset,
    returns=("w", "b"),
    allow=FITTING,
)
def fit_kept_features(X: Array, y: Array, keep: list[int]) -> tuple[Array, float]:
    """Return (w, b), where w has shape (n,)."""
    w = np.zeros(X.shape[1])
    w[keep], b = linear.fit(X[:, keep], y)
    return w, b


DIVIDED = Mistake(
    "divided-by-deviation",
    "You divide the weight by σ. The feature is divided by σ, and their product must not change.",
)
RAW_WEIGHT = Mistake(
    "raw-weight", "That is the weight as given. Its size depends on the unit of its feature."
)

assignment.number(
    "strongest_feature",
    title="Which weight is large?",
    points=1,
    section="2#standardize-the-features-first",
    text=r"""
    A model for strength, in MPa, is $f = 0.08 x_1 - 40 x_2 + 0.1 x_3 + 30$. The table describes
    its training set.

    | Feature | Mean | Standard deviation |
    |---|---|---|
    | $x_1$, cement in kg/m³ | 280 | 105 |
    | $x_2$, water ratio | 0.5 | 0.12 |
    | $x_3$, age in days | 45 | 60 |

    The engineer standardizes the features, and rewrites the model so that its predictions stay the
    same. Which of the three new weights is the farthest from 0? Give its value, with its sign.
    """,
    hints=(
        "A standardized feature rises by 1. By how much does the raw feature rise?",
        "Find the change in f for that rise, for each of the three features.",
    ),
    answer=8.4,
    tolerance=5e-3,
    wrong=[
        (-40, RAW_WEIGHT),
        (40, RAW_WEIGHT),
        (0.08, RAW_WEIGHT),
        *[(value, DIVIDED) for value in (-40 / 0.12, 40 / 0.12, 0.08 / 105)],
        *[
            (value, Mistake("not-largest", "That is one of the new weights. Compute all three."))
            for value in (-4.8, 4.8, 6)
        ],
        (22.4, Mistake("mean-for-deviation", "You use the mean. Subtracting it changes only b.")),
        (882, Mistake("variance-for-deviation", "You use σ². A feature is divided by σ itself.")),
        (-8.4, Mistake("wrong-sign", "σ is positive, so no weight changes its sign.")),
        (1, Mistake("feature-number", "Give the value of the weight, and not its number.")),
    ],
)

BY_ROW = Mistake(
    "wrong-axis",
    "You take μ and σ of each row. A row mixes features with different units: each column needs "
    "its own. Check `axis`.",
)
BY_ROW_KEPT = BY_ROW._replace(message=f"{BY_ROW.message} You need no `keepdims`.")
BY_OWN_ROW = BY_ROW._replace(message=f"{BY_ROW.message} Only `X` may give the statistics.")
SECOND_LINE = standardizing.OWN._replace(
    message=f"Your `Z_new` still has all its bugs. {standardizing.OWN.message}"
)
TRAIN_RAW = Mistake("training-not-scaled", "You return the training rows in their raw units.")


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
    has_bug=True,
    inputs=two_tables,
    example=Case(np.array([[1.0, 10.0], [5.0, 30.0]]), np.array([[7.0, 20.0], [3.0, 50.0]])),
    flawed=flawed_tables,
    returns=("Z", "Z_new"),
)
def standardize_both(X: Array, X_new: Array) -> Pair:
    """Return (Z, Z_new): the two tables, standardized for a model that is trained on X."""
    mean, sigma = np.mean(X, axis=0), np.std(X, axis=0)
    return (X - mean) / sigma, (X_new - mean) / sigma


SCALED_FIRST = Mistake(
    "scaled-before-powers",
    "You standardize x and then make the powers, so the columns differ in scale again. "
    "Make the powers first.",
    "2#standardize-the-features-first",
)
SCALED_TWICE = SCALED_FIRST._replace(
    message="You standardize x before you make its powers. Make the powers of the raw x."
)
FIT_RAW = Mistake(
    "training-not-scaled",
    "You fit the raw powers, but predict from standardized ones.",
    "2#standardize-the-features-first",
)
OLD_ROWS = Mistake("training-predictions", "You predict the training examples. Predict `x_new`.")
FIXED_LAMBDA = Mistake("lambda-fixed", "You always use λ = 0.01. Use the argument `lambda_`.")


def penalized(rng: Rng) -> Iterator[Case]:
    for m, new, degree, lambda_, when in (
        (9, 5, 3, 1.37, ""),
        (7, 7, 4, 0.27, ""),
        (8, 4, 2, 0.0, ""),
        (8, 1, 3, 2.17, "there is only one new example"),
    ):
        yield Case(*curve(rng, m), inputs.numbers(rng, new) + 0.5, degree, lambda_, when=when)


def flawed_pipeline(
    slip: Slips, x: Array, y: Array, x_new: Array, degree: int, lambda_: float
) -> Array:
    X, X_new = x[:, None], x_new[:, None]
    before, after = slip.pick(
        (False, True), {SCALED_FIRST: (True, False), SCALED_TWICE: (True, True)}
    )
    if before:
        X, X_new = standardizing.both(slip, X, X_new)
    powers = np.arange(1, degree if slip(ONE_SHORT) else degree + 1)
    X, X_new = X**powers, X_new**powers
    Z, Z_new = standardizing.both(slip, X, X_new) if after else (X, X_new)
    lambda_ = slip.pick(lambda_, {held_out.NO_PENALTY: 0.0, FIXED_LAMBDA: 0.01})
    w, b = held_out.ridge(X if slip(FIT_RAW) else Z, y, lambda_)
    return held_out.predict(slip, Z if slip(OLD_ROWS) else Z_new, w, b)


@assignment.function(
    title="From measurements to predictions",
    points=3,
    section="2#standardize-the-features-first",
    text="""
    Put the third remedy together. Fit a polynomial of the given degree to `x` and `y`, with the
    penalty `lambda_`, and return its predictions for the flat array `x_new`.

    The penalty must treat all the powers alike. So every column that the fit sees must have mean 0
    and standard deviation 1, and it must be a shifted and scaled power of the raw `x`. To fit with
    a penalty, call `linear.fit(Z, y, lambda_=lambda_)`.
    """,
    hints=(
        "There are four steps: powers, standardize, fit, predict. `x_new` skips only one of them.",
        "Call `power_columns` twice and `standardize_both` once.",
    ),
    inputs=penalized,
    example=Case(np.array([1.0, 5.0]), np.array([10.0, 30.0]), np.array([3.0, 7.0, 9.0]), 1, 2.0),
    flawed=flawed_pipeline,
    allow=FITTING,
)
def penalized_predictions(x: Array, y: Array, x_new: Array, degree: int, lambda_: float) -> Array:
    """Return one prediction for each entry of x_new, as a flat array."""
    Z, Z_new = standardize_both(power_columns(x, degree), power_columns(x_new, degree))
    w, b = linear.fit(Z, y, lambda_=lambda_)
    return Z_new @ w + b


assignment.text(
    """
    ## Your functions on real concrete

    This step has no points. We use real tests of concrete that is 28 days old, one for each mix.
    The feature is the mass of water divided by the mass of binder (cement, slag and fly ash).
    The engineer gets 14 of the tests, and 100 others are held out.

    Before you run the cell, predict: which degree has the lowest training error, and which has
    the lowest test error?
    """
)
assignment.code(
    """
    concrete = datasets.concrete()
    day_28 = np.flatnonzero(concrete.X[:, 7] == 28)
    rows = day_28[np.unique(concrete.groups[day_28], return_index=True)[1]]
    rows = np.random.default_rng(9).permutation(rows)  # Try other seeds too.
    ratio = concrete.X[rows, 3] / concrete.X[rows, :3].sum(axis=1)
    strength = concrete.y[rows]
    few, many = (ratio[:14], strength[:14]), (ratio[:-100], strength[:-100])
    unseen = ratio[-100:], strength[-100:]

    print("RMSE in MPa")
    print("degree  training      test")
    for degree, errors in enumerate(zip(*errors_by_degree(*few, *unseen, 8)), 1):
        print(f"{degree:6}{errors[0]:10.1f}{errors[1]:10.1f}")
    """,
    needs=["errors_by_degree"],
)
assignment.text(
    """
    The colleague is right about one thing: degree 8 has the lowest training error, 4.5 MPa. But its
    test error is in the thousands, and no concrete here is stronger than 100 MPa. Some new
    mixes lie outside the range of the 14 tests, and there the high powers grow very quickly.
    Degrees 1 to 3 all have a test error near 10 MPa.

    Now try each remedy on the colleague's model, the one of degree 8.
    """
)
assignment.code(
    """
    def report(name, predictions):
        print(f"{name:<24}{np.mean((predictions - unseen[1]) ** 2) ** 0.5:9.1f}")

    print("Test RMSE in MPa")
    report("always the mean", few[1].mean())
    report("no remedy", penalized_predictions(*few, unseen[0], 8, 0))
    report(f"{len(many[1])} tests", penalized_predictions(*many, unseen[0], 8, 0))
    w_kept, b_kept = fit_kept_features(np.array(power_columns(few[0], 8)), few[1], [0, 1])
    report("keep x and x²", np.dot(power_columns(unseen[0], 8), w_kept) + b_kept)
    for penalty in [0.1, 1, 1000]:
        report(f"λ = {penalty}", penalized_predictions(*few, unseen[0], 8, penalty))
    """,
    needs=["power_columns", "errors_by_degree", "fit_kept_features", "penalized_predictions"],
)
assignment.text(
    """
    All three remedies bring the test error below 11 MPa, and so beat the 15.0 of a model that
    ignores the water. More data is the best, with 8.3, but it needs 190 more tests. The other two
    come close with the 14 that she has. With λ = 1000 the curve is almost flat, and it underfits.
    With some other seeds a remedy fails, because one new mix lies far outside the training range.

    No remedy comes near 0, because strength also depends on things that this one feature does not
    measure. Chapter 6 uses several measurements at once. First, chapter 3 shows how the penalty
    works.
    """
)
