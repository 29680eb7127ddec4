"""Chapter 10: measuring bias, variance and noise, and deciding whether more data will help."""

from collections.abc import Iterator

import numpy as np

from lecture_lib import linear
from lecture_lib.checks.authoring import Array, Assignment, Case, Mistake, Rng, Slips
from lecture_lib.questions.mistakes import bundles, held_out, inputs

assignment = Assignment(
    "bias-variance",
    "Bias and variance",
    """
    A laboratory predicts the strength of concrete from its recipe, and the error is too high. The
    technician wants a better testing machine. The engineer wants a more flexible model. The
    manager wants more specimens. There is money for only one of these.

    They blame three different things: noise, bias and variance. You will build a tool to measure
    each, and then settle the argument on real concrete.

    This assignment follows chapter 10, and takes about 90 minutes. "Error" always means the mean
    squared error, with no ½ and no penalty. Where you need a ridge fit, call
    `w, b = linear.fit(X, y, lambda_=lambda_)` on the features as they are given.
    """,
)
assignment.code("from lecture_lib import linear")
FITTING = ("lecture_lib.linear", "sklearn.metrics")

NO_NOISE = Mistake("noise-missing", "Your total leaves out the noise of the new measurement.")
SIGMA = Mistake("sigma-not-squared", "You use σ. A variance needs σ².", "10#the-decomposition")

assignment.number(
    "three_parts",
    title="The three parts by hand",
    points=1,
    section="10#the-decomposition",
    text="""
    The true strength of a mix is 40 MPa. Four models, trained on four different samples, predict
    41, 45, 47 and 43. Treat these four as the whole bundle. A new measurement has noise with
    σ = 3. Give a list of three numbers: the squared bias, the variance, and the expected squared
    error on a new measurement.
    """,
    hints=(
        "Start with the average prediction. Both the bias and the variance are measured from it.",
        "The variance is the mean of four squared distances. The total has three terms.",
    ),
    answer=[16, 5, 30],
    tolerance=2e-3,
    wrong=[
        ([4, 5, 18], bundles.BIAS_PLAIN),
        ([4, 5, 30], bundles.BIAS_PLAIN),
        ([21, 5, 35], bundles.BIAS_IS_ERROR),
        ([21, 5, 30], bundles.BIAS_IS_ERROR),
        ([16, 21, 46], bundles.AROUND_TRUTH),
        ([16, 20 / 3, 25 + 20 / 3], bundles.ONE_FEWER),
        ([16, 20, 45], bundles.FITS_SUMMED),
        ([16, 5**0.5, 25 + 5**0.5], bundles.DEVIATION),
        ([16, 5, 21], NO_NOISE),
        ([16, 5, 24], SIGMA),
        ([16, 5, 9], Mistake("noise-only", "Your third number is only the noise. Give the total.")),
        ([16, 5, 50], Mistake("variance-squared", "The variance is already a square.")),
        ([5, 16, 30], Mistake("wrong-order", "Give the squared bias first, then the variance.")),
    ],
)


@assignment.function(
    title="The parts of a whole bundle",
    points=2,
    section="10#estimating-bias-and-variance",
    text="""
    Now there are many mixes. `F[r, i]` is the prediction of fit `r` at point `i`, and `truth[i]`
    is the true value there. Find the squared bias and the variance at each point, as you did by
    hand. Return the mean of each over the points. Their sum should equal the mean of
    `(F - truth) ** 2`, which gives you a test of your own.
    """,
    hints=(
        "Each column of `F` is one small bundle. Which `axis` runs across the fits?",
        "The average fit has the shape of `truth`. Square before you average over the points.",
    ),
    inputs=bundles.tables,
    example=Case(np.array([[1.0, 8], [3, 8], [5, 2]]), np.array([2.0, 9])),
    flawed=bundles.parts,
    returns=("bias_squared", "variance"),
    allow=("sklearn.metrics",),
)
def bundle_parts(F: Array, truth: Array) -> tuple[float, float]:
    """Return (bias_squared, variance), two numbers. F has one row for each fit."""
    average = F.mean(axis=0)
    return np.mean((average - truth) ** 2), np.mean((F - average) ** 2)


@assignment.function(
    title="The technician's question: how large is the noise?",
    points=3,
    section="10#estimating-bias-and-variance",
    text=r"""
    In real data the truth is unknown, so noise looks like bias. Repeated measurements separate
    them. Specimens of one **batch** have the same recipe and age, so they differ only by noise.
    With $m$ specimens in $G$ batches, the estimate is

    $$
    \sigma^2 \approx \frac{1}{m - G} \sum_{i=1}^{m} \left(y^{(i)} - \bar y^{(i)}\right)^2
    $$

    Here $\bar y^{(i)}$ is the mean of the batch that specimen $i$ belongs to. We subtract $G$
    because each mean was fitted to its own specimens, which brings it too close to them.

    `batch[i]` is the label of specimen `i`. Labels are integers from 0 up, in any order and
    perhaps with gaps. Some batches may have one specimen, but at least one has more.
    """,
    hints=(
        "`np.unique(batch)` lists the labels, and `y[batch == label]` is one batch.",
        "Keep one running sum of squared distances for all batches. Divide once, at the end.",
    ),
    inputs=bundles.batches,
    example=Case(np.array([30.0, 50, 34, 53, 56]), np.array([0, 1, 0, 1, 1])),
    flawed=bundles.noise,
)
def noise_variance(y: Array, batch: Array) -> float:
    """Return the estimate of the noise variance, one number."""
    labels = np.unique(batch)
    total = 0.0
    for label in labels:
        repeats = y[batch == label]
        total += np.sum((repeats - repeats.mean()) ** 2)
    return total / (len(y) - len(labels))


@assignment.function(
    title="A bundle from one sample",
    points=2,
    section="10#estimating-bias-and-variance",
    text="""
    The laboratory has only one data set, so it makes a bundle with the bootstrap. The random
    numbers are already drawn: `draws[r]` holds the m row numbers of bootstrap sample `r`, with
    repeats. Fit ridge regression to each sample, and let each fit predict **all** m rows of `X`,
    in their original order.
    """,
    hints=(
        "`X[rows]` accepts an array of row numbers, and repeats a row when its number repeats.",
        "Collect one vector of predictions for each row of `draws`. `np.array` stacks them.",
    ),
    inputs=bundles.samples,
    example=Case(
        np.array([[0.0], [3], [6]]), np.array([1.0, 7, 4]), np.array([[0, 0, 1], [2, 2, 1]]), 6.0
    ),
    flawed=bundles.bundle,
    allow=FITTING,
)
def bootstrap_bundle(X: Array, y: Array, draws: Array, lambda_: float) -> Array:
    """Return F of shape (len(draws), m): F[r, i] is what fit r predicts for row i."""
    F = []
    for rows in draws:
        w, b = linear.fit(X[rows], y[rows], lambda_=lambda_)
        F.append(X @ w + b)
    return np.array(F)


@assignment.function(
    title="A test set for free",
    points=4,
    section="10#estimating-bias-and-variance",
    text="""
    A bootstrap sample misses about a third of the rows. These rows are **out of bag** for that
    fit. It has not seen their noise, so they can test it.

    `F` and `draws` are as in the last question. For each row i, average the predictions of those
    fits whose sample does **not** contain i. Return the mean squared error of these averages
    against `y`. If a row is in every sample, skip it completely. At least one row remains.
    """,
    hints=(
        "Loop over the rows. For row i, `(draws == i).any(axis=1)` says which fits saw it.",
        "Use the opposite of that mask to pick from column i of `F`. If nothing is picked, go on "
        "to the next row. Average first, then subtract `y[i]` and square.",
    ),
    inputs=bundles.bags,
    example=Case(
        np.array([[1.0, 5, 6], [2, 4, 8], [3, 7, 2]]),
        np.array([2.0, 5, 4]),
        np.array([[0, 1, 1], [1, 0, 0], [2, 2, 0]]),
    ),
    flawed=bundles.out_of_bag,
    allow=("sklearn.metrics",),
)
def out_of_bag_error(F: Array, y: Array, draws: Array) -> float:
    """Return the mean squared error of the out-of-bag averages, one number."""
    squares = []
    for i in range(len(y)):
        unseen = ~(draws == i).any(axis=1)
        if unseen.any():
            squares.append((F[unseen, i].mean() - y[i]) ** 2)
    return np.mean(squares)


ONE_SHORT = Mistake(
    "off-by-one",
    "Each fit gets one row too few. Where does a slice stop?",
    "7#counting-from-1-and-from-0",
)
ONE_MORE = Mistake(
    "off-by-one",
    "Each fit gets one row too many. Where does a slice stop?",
    "7#counting-from-1-and-from-0",
)
SKIPS_FIRST = Mistake(
    "first-example-skipped", "Your fits never see the first row.", "7#counting-from-1-and-from-0"
)
FITS_ALL = Mistake("fit-on-all", "Every fit uses all the rows, whatever the size.")
TRAIN_ON_ALL = Mistake(
    "train-error-on-all", "Your training error includes rows that this fit was not trained on."
)
HELD_OUT_CUT = Mistake(
    "held-out-cut", "Your held-out set changes with the size. Every fit needs the same, whole test."
)
PENALIZED = Mistake(
    "penalty-in-error",
    "Your training error includes the penalty.",
    "9#training-validation-and-test-sets",
)
BOTH_PENALIZED = PENALIZED._replace(message="Both of your errors include the penalty.")
HELD_PENALIZED = PENALIZED._replace(message="Your held-out error includes the penalty.")
TRAIN_HALVED = held_out.HALVED._replace(
    message="Your training error has the ½ of the cost J.",
    section="9#training-validation-and-test-sets",
)
HELD_HALVED = TRAIN_HALVED._replace(message="Your held-out error has the ½ of the cost J.")


def growing_samples(rng: Rng) -> Iterator[Case]:
    for m, n, sizes, lambda_ in (
        (9, 2, [4, 6, 9], 1.37),
        (12, 3, [6, 7, 8, 11], 2.57),
        (10, 1, [4, 7, 9], 0.0),
        (11, 2, [6, 8, 10], 0.0),
    ):
        X, y = rng.normal(size=(m + 8, n)).round(2), inputs.numbers(rng, m + 8) + 3
        yield Case(X[:m], y[:m], X[m:], y[m:], np.array(sizes), lambda_)


def flawed_curve(
    slip: Slips, X: Array, y: Array, X_held: Array, y_held: Array, sizes: Array, lambda_: float
) -> tuple[Array, Array]:
    errors = []
    for size in sizes:
        shifts = {
            ONE_SHORT: slice(size - 1),
            ONE_MORE: slice(size + 1),
            SKIPS_FIRST: slice(1, size),
        }
        rows, every = slip.pick(slice(size), shifts), slice(None)
        fitted = every if slip(FITS_ALL) else rows
        w, b = held_out.ridge(X[fitted], y[fitted], 0 if slip(held_out.NO_PENALTY) else lambda_)
        own, held = every if slip(TRAIN_ON_ALL) else rows, rows if slip(HELD_OUT_CUT) else every
        sets = (X[own], y[own]), (X_held[held], y_held[held])
        pair = np.array([held_out.mse(slip, A @ w + b, t) for A, t in sets])
        penalty = np.array([lambda_ * (w @ w) / len(t) for _, t in sets])
        where = {PENALIZED: (1, 0), HELD_PENALIZED: (0, 1), BOTH_PENALIZED: (1, 1)}
        halves = {TRAIN_HALVED: (2, 1), HELD_HALVED: (1, 2)}
        errors.append((pair + penalty * slip.pick((0, 0), where)) / slip.pick((1, 1), halves))
    train, held_errors = np.transpose(errors)
    return train, held_errors


@assignment.function(
    title="Find the bugs in a learning curve",
    points=3,
    section="10#learning-curves",
    text="""
    The manager wrote this to support his case. For each number in `sizes`, it should fit ridge
    regression to the first `size` rows of `X`. It should then record the error on those same
    rows, and the error on the whole held-out set. It runs, but it has **three** bugs, and its
    curves would mislead the laboratory. Repair it.
    """,
    hints=(
        "For each of the two errors, ask: on which rows is it measured, and what is measured?",
        "`linear.cost` is made for fitting. In which two ways does it differ from an error? Only "
        "one of them is corrected here.",
    ),
    starter="""
    train, held = [], []
    for size in sizes:
        w, b = linear.fit(X[:size], y[:size], lambda_=lambda_)
        train.append(2 * linear.cost(X, y, w, b, lambda_=lambda_))
        f = X_held[:size] @ w + b
        held.append(np.mean((f - y_held[:size]) ** 2))
    return np.array(train), np.array(held)
    """,
    has_bug=True,
    inputs=growing_samples,
    example=Case(
        np.array([[0.0], [2], [4]]),
        np.array([0.0, 4, 2]),
        np.array([[1.0], [3], [5]]),
        np.array([2.0, 3, 3]),
        np.array([2, 3]),
        2.0,
    ),
    flawed=flawed_curve,
    returns=("train", "held"),
    allow=FITTING,
)
def learning_errors(
    X: Array, y: Array, X_held: Array, y_held: Array, sizes: Array, lambda_: float
) -> tuple[Array, Array]:
    """Return (train, held): two arrays, each with one error for each size."""
    train, held = [], []
    for size in sizes:
        w, b = linear.fit(X[:size], y[:size], lambda_=lambda_)
        train.append(np.mean((X[:size] @ w + b - y[:size]) ** 2))
        held.append(np.mean((X_held @ w + b - y_held) ** 2))
    return np.array(train), np.array(held)


assignment.number(
    "specimens_needed",
    title="The manager's question: how many specimens?",
    points=2,
    section="10#learning-curves",
    text=r"""
    With enough examples, the variance falls in proportion to $1/m$, while the bias and the noise
    stay the same. So the held-out error follows $A + C/m$, for two constants $A$ and $C$.

    One model has a held-out error of 70 with 100 specimens, and of 55 with 200. How many specimens
    in total does it need for an error of 44?
    """,
    hints=(
        "The two measurements give two equations for A and C. Subtract one from the other.",
        "A is the error that no amount of data removes. How much is then left for C/m?",
    ),
    answer=750,
    tolerance=2e-3,
    wrong=[
        *(
            (m, Mistake("straight-line", "The error does not fall along a straight line in m."))
            for m in (273, 273.33, 274)
        ),
        *(
            (m, Mistake("no-floor", "You let the whole error fall as 1/m. One part of it stays."))
            for m in (250, 159, 160, 68, 68.18, 69)
        ),
        *(
            (m, Mistake("extra-only", "That is how many more are needed. Give the total."))
            for m in (550, 650)
        ),
        (375, Mistake("wrong-constant", "Check C: 1/100 − 1/200 is not 1/100.")),
        (3000, Mistake("constant-only", "That is C. Use it to find m.")),
        (40, Mistake("constant-only", "That is A. Use it to find m.")),
    ],
)

assignment.choice(
    "wisest_purchase",
    title="Who is right?",
    points=1,
    section="10#learning-curves",
    text="""
    Another model has a training error of 96 and a held-out error of 104. Its variance, from the
    bootstrap, is 4. Repeated measurements have a standard deviation of 5. Which single change can
    lower its held-out error the most?
    """,
    hints=(
        "Split the held-out error into its three parts. You are given enough to find two of them.",
        "Each change attacks one part. At best, it removes the whole of that part.",
    ),
    options={
        "Ten times as many specimens.": Mistake(
            "data-for-bias", "More data removes variance. How much variance is there to remove?"
        ),
        "A perfect testing machine, with no noise.": Mistake(
            "noise-overrated",
            "That removes σ². Compare σ² with what is left for the bias.",
            "10#the-decomposition",
        ),
        "A larger λ.": Mistake(
            "lambda-direction",
            "A larger λ trades variance for bias. Which do you have?",
            "10#estimating-bias-and-variance",
        ),
        "More features, such as powers and products.": None,
    },
)

NO_SIGMA = Mistake("sigma-missing", "Your variance does not depend on σ. With no noise it is 0.")
NOISE_ADDED = Mistake("noise-added", "You add σ² to the variance. The noise is a separate part.")
H_PLAIN = Mistake(
    "h-not-squared", "Square each h before you add. What does a factor do to a variance?"
)
H_MEAN = Mistake("mean-for-sum", "You average the h² over the training rows. Their variances add.")
H_ROWS = Mistake(
    "wrong-axis", "You add over the new points and average over the training rows. Exchange these."
)
H_NO_B = Mistake(
    "bias-missing", "Your h leave out b, which also changes with the noise.", "3#why-b-is-left-out"
)
AVERAGE_NO_B = H_NO_B._replace(
    message="Your average prediction leaves out b.", section="1#polynomial-features"
)
AT_TRAINING = Mistake("at-training-rows", "You measure the variance at `X`. Measure it at `X_new`.")


def known_truths(rng: Rng) -> Iterator[Case]:
    for m, k, n, lambda_ in (7, 4, 2, 1.37), (6, 9, 3, 2.57), (8, 3, 2, 0.0), (5, 5, 1, 3.17):
        X, truth = rng.normal(size=(m + k, n)).round(2), inputs.numbers(rng, m + k) + 3
        yield Case(X[:m], truth[:m], X[m:], truth[m:], int(rng.integers(12, 19)) / 10, lambda_)


def flawed_exact(
    slip: Slips,
    X: Array,
    truth: Array,
    X_new: Array,
    truth_new: Array,
    sigma: float,
    lambda_: float,
) -> tuple[float, float]:
    centred = X - X.mean(0)
    penalty = (0 if slip(held_out.NO_PENALTY) else lambda_) * np.eye(X.shape[1])
    W = np.linalg.solve(centred.T @ centred + penalty, centred.T)
    b = 1 / len(X) - X.mean(0) @ W
    H = (X if slip(AT_TRAINING) else X_new) @ W + (0 if slip(H_NO_B) else b)
    bias = (X_new @ W + (0 if slip(AVERAGE_NO_B) else b)) @ truth - truth_new
    biases = {
        bundles.BIAS_PLAIN: bias.mean(),
        bundles.BIAS_ABSOLUTE: abs(bias).mean(),
        bundles.BIAS_CANCELS: bias.mean() ** 2,
        bundles.BIAS_SUMMED: bias @ bias,
    }
    squares = (H**2).sum()
    gains = {
        H_PLAIN: H.sum(1).mean(),
        H_MEAN: squares / H.size,
        H_ROWS: squares / len(X),
        bundles.VARIANCE_SUMMED: squares,
    }
    variance = slip.pick(squares / len(H), gains) * slip.pick(sigma**2, {SIGMA: sigma, NO_SIGMA: 1})
    return slip.pick((bias**2).mean(), biases), variance + sigma**2 * slip(NOISE_ADDED)


@assignment.function(
    title="The parts without any simulation",
    points=4,
    section="10#the-decomposition",
    text=r"""
    Suppose that the laboratory always tests the same $m$ recipes `X`. Only the noise changes:
    each $y^{(i)}$ is `truth[i]` plus independent noise with mean 0 and standard deviation `sigma`.
    Then the parts can be found exactly, because a ridge prediction is a weighted sum of the
    training targets:

    $$
    f = h_1 y^{(1)} + \dots + h_m y^{(m)}
    $$

    The numbers $h_i$ depend on `X`, on λ and on the new point, but not on `y`. With the three
    rules of section [[10#the-decomposition]],
    work out $\mathrm{E}[f]$ and the variance of $f$ on paper. Then find a
    way to get the $h_i$ from `linear.fit`.

    Return the exact squared bias and variance of the predictions at `X_new`, each as a mean over
    its rows. The true values there are `truth_new`. Use no random numbers.
    """,
    hints=(
        "What does the fit predict when `y` is 1 in row i and 0 in all other rows? The rows of "
        "`np.eye(m)` are such targets.",
        r"$f - \mathrm{E}[f] = \sum_i h_i \varepsilon_i$. Square this. By rule 3, every product of "
        "two different noises has the expectation 0. What remains?",
    ),
    inputs=known_truths,
    example=Case(
        np.array([[-1.0], [1]]), np.array([0.0, 4]), np.array([[1.0]]), np.array([5.0]), 2.0, 2.0
    ),
    flawed=flawed_exact,
    returns=("bias_squared", "variance"),
    allow=FITTING,
    forbid={
        "numpy.random": Mistake(
            "simulated", "A simulation only comes near the answer. Use the formula for f."
        )
    },
)
def exact_parts(
    X: Array, truth: Array, X_new: Array, truth_new: Array, sigma: float, lambda_: float
) -> tuple[float, float]:
    """Return (bias_squared, variance), two numbers."""
    columns = []
    for unit in np.eye(len(X)):
        w, b = linear.fit(X, unit, lambda_=lambda_)
        columns.append(X_new @ w + b)
    H = np.column_stack(columns)
    bias = H @ truth - truth_new
    return float(np.mean(bias**2)), float(sigma**2 * np.mean(np.sum(H**2, axis=1)))


assignment.text(
    """
    ## Settle the argument on real concrete

    This step has no points. The records hold 1,030 real strength tests. A few recipes were tested
    more than once at the same age, which gives a rough value for the noise. (We first remove rows
    that are exact copies.) For the models we keep the tests at 28 days, one for each mix. The
    laboratory owns 120 of these, and the others stand for its future work.

    We try a linear model and a quadratic one. Before you run the cell, predict: which part is the
    largest for each? For which one will more specimens help?
    """
)
assignment.code(
    """
    from lecture_lib import datasets, features

    records = np.unique(np.column_stack(list(datasets.concrete())), axis=0)
    same = np.unique(records[:, :8], axis=0, return_inverse=True)[1].ravel()
    noise = np.squeeze(noise_variance(records[:, 8], same))
    print(f"noise {noise:.0f}, from {len(same) - len(set(same))} repeats")

    rng = np.random.default_rng(0)
    tests = records[np.unique(same, return_index=True)[1]]
    tests = rng.permutation(tests[tests[:, 7] == 28])
    recipes, strength = tests[:, :7], tests[:, 8]
    Z = features.Standardizer().fit(recipes[:120]).transform(recipes)
    draws = rng.integers(120, size=(60, 120))

    print("degree    λ  variance  out of bag  error with 60, 120, 300")
    for degree, penalty in [(1, 1), (2, 0.01), (2, 10)]:
        P = features.polynomial(Z, degree)
        F = np.array(bootstrap_bundle(P[:120], strength[:120], draws, penalty))
        variance = np.squeeze(bundle_parts(F, strength[:120])[1])
        bagged = np.squeeze(out_of_bag_error(F, strength[:120], draws))
        held = learning_errors(
            P[:300], strength[:300], P[300:], strength[300:], [60, 120, 300], penalty
        )[1]
        curve = "".join(f"{error:6.0f}" for error in held)
        print(f"{degree:6}{penalty:5}{variance:10.0f}{bagged:12.0f}      {curve}")
    """,
    needs=[
        "bundle_parts",
        "noise_variance",
        "bootstrap_bundle",
        "out_of_bag_error",
        "learning_errors",
    ],
)
assignment.text(
    """
    The linear model has almost no variance, and its learning curve is flat. Its error is bias and
    noise, so more specimens would be wasted on it. The quadratic model with the small λ has about
    eight times the variance. With 120 specimens it loses to the linear model, and with 300 it
    wins. So the engineer and the manager are right only *together*: the flexible model needs the
    extra specimens, and the extra specimens need the flexible model.

    And the technician? Our estimate of the noise is larger than several of the held-out errors.
    No model can stay below the true noise floor, so this estimate is probably too high. It rests
    on only 13 repeats. The cheapest useful experiment is therefore one that nobody proposed: test
    the same batch several times, and find out how much room for improvement there is.
    """
)
