"""Chapter 11: two ways to fit the lasso, a test for its minimum, and two of its rivals."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from lecture_lib import linear
from lecture_lib.checks.authoring import Array, Assignment, Case, Mistake, Rng, Slips
from lecture_lib.questions.mistakes import inputs, prediction, sparse

assignment = Assignment(
    "lasso",
    "Lasso",
    """
    A food company measures the fat in meat with a spectrometer. It now wants a cheap hand-held
    instrument, with one optical filter for each band of wavelengths that it reads. Every filter
    costs money, so a small weight is not enough. The company needs weights that are exactly 0.

    You will fit the lasso in two ways, write a test that proves a fit is right, and build two
    rival methods. At the end, your own functions choose the filters from real spectra.

    This assignment follows chapter 11, and takes about 90 minutes. `X` has shape (m, n), `y` has
    shape (m,), and `w` has shape (n,). No function may change the arrays that it is given.
    """,
)
assignment.code("from lecture_lib import linear")
THRESHOLD = ("lecture_lib.lasso.soft_threshold", "lecture_lib.linear.gradient")
X4, Y4 = np.array([[2.0, 1], [1, 2], [-1, -2], [-2, -1]]), np.array([5.0, 4, -4, -5])

assignment.number(
    "one_filter",
    title="One filter by hand",
    points=1,
    section="11#soft-thresholding",
    text=r"""
    One filter reads $x = (1, 2, 3, 6)$ on four samples whose fat is $y = (9, 7, 6, 2)$. Find the
    lasso weight $w$ for $\lambda = 0.8$. The model has a bias $b$. Do not rescale $x$.
    """,
    hints=(
        "The formula of soft thresholding is for centred columns. These are not centred yet.",
        "Find $p$ and $q$. The pull is negative here: which way does thresholding move it?",
    ),
    answer=-1.3,
    wrong=[
        (-19 / 14.8, sparse.DIVIDES),
        (-19.8 / 14, sparse.AWAY),
        (-18.2, sparse.NO_Q),
        (-18.2 / 4, sparse.Q_IS_M),
        (52.2 / 50, Mistake("not-centred", "You have not subtracted the means of x and y.")),
        (-18.2 / 50, Mistake("not-centred", "Your q comes from x before it was centred.")),
        (-18.8 / 14, sparse.BY_M),
        (-18.6 / 14, sparse.HALF),
        (-15.8 / 14, sparse.TIMES_M),
        (-19 / 14 + 0.8, sparse.DIVIDED_FIRST),
        (-19 / 14, sparse.NO_THRESHOLD._replace(message="That is the weight with no penalty.")),
        (1.3, sparse.SIGN_LOST),
        (0, sparse.ONE_SIDED),
    ],
)

ONE_PRICE = Mistake("one-threshold", "You use one threshold for all entries. Each has its own.")


def priced_pulls(rng: Rng) -> Iterator[Case]:
    for n in 4, 7, 6:
        t = abs(inputs.numbers(rng, n))
        sizes = rng.permutation(np.resize([1.6, -1.6, 0.5, -0.5], n) + rng.uniform(-0.2, 0.2, n))
        yield Case((t * sizes).round(2), t)
    when = "a value is 0 or exactly at its threshold, or a threshold is 0"
    yield Case(np.array([0, 1.5, -2.5, -0.7, 0]), np.array([0.4, 1.5, 2.5, 0, 0]), when=when)


def flawed_shrink(slip: Slips, p: Array, thresholds: Array) -> Array:
    t = thresholds[0] if slip(ONE_PRICE) else thresholds
    return p / (1 + t) if slip(sparse.DIVIDES) else sparse.threshold(slip, p, t)


@assignment.function(
    title="Soft thresholding, with a price for each filter",
    points=2,
    section="11#soft-thresholding",
    text="""
    Some filters cost more than others, so the company may want a separate penalty for each. Write
    soft thresholding for a whole vector: move each `p[j]` towards 0 by `thresholds[j]`, and stop
    at 0. No threshold is negative. Try it with the book closed.
    """,
    hints=(
        "Treat the size and the sign separately. What happens to the size?",
        "`np.maximum(a, 0)` replaces every negative entry by 0. `np.sign` gives −1, 0 or 1.",
    ),
    inputs=priced_pulls,
    example=Case(np.array([5.0, -5, 1, -1]), np.array([2.0, 1, 3, 0])),
    flawed=flawed_shrink,
)
def shrink_each(p: Array, thresholds: Array) -> Array:
    """Return an array of shape (n,). Both arguments have shape (n,)."""
    return np.sign(p) * np.maximum(np.abs(p) - thresholds, 0)


@assignment.function(
    title="Find the bugs in a sweep",
    points=3,
    section="11#coordinate-descent",
    text=r"""
    This should be one sweep of coordinate descent for the lasso cost of section
    [[11#the-lasso-cost]]. It should
    start from `w`, update the weights in the order 0, 1, 2 and so on, and return the new weights.
    `X` and `y` are centred, but not standardized, and no column is all zeros.

    It runs without an error message, but it has **four** bugs. Repair it.
    """,
    hints=(
        "Ask four questions. What should r leave out? Which weights should r see? How large is the "
        "threshold? What is the result divided by?",
        "The author was thinking of gradient descent, and of standardized columns. Work the first "
        "update of the example by hand, and print `p` to compare.",
    ),
    starter="""
    m, n = X.shape
    new = w.copy()
    for j in range(n):
        x = X[:, j]
        r = y - X @ w
        p = x @ r
        new[j] = np.sign(p) * max(abs(p) - lambda_ / m, 0) / m
    return new
    """,
    has_bug=True,
    inputs=sparse.centred_problems,
    example=Case(X4, Y4, np.array([1.0, 1]), 6.0),
    flawed=sparse.sweep,
    allow=THRESHOLD,
)
def repaired_sweep(X: Array, y: Array, w: Array, lambda_: float) -> Array:
    """Return the weights after one sweep, an array of shape (n,)."""
    new = w.copy()
    for j in range(len(w)):
        x = X[:, j]
        p = x @ (y - X @ new + new[j] * x)
        new[j] = np.sign(p) * max(abs(p) - lambda_, 0) / (x @ x)
    return new


@assignment.function(
    title="Is this the minimum?",
    points=4,
    section="11#soft-thresholding",
    text=r"""
    How many sweeps are enough? For ridge, we stop when the gradient is 0. The lasso has no
    gradient at a zero weight, so we compare pulls. With the predictions $\mathbf{f}$ of the whole
    model, $b$ included, the data pulls on weight $j$ with

    $$
    p_j = \mathbf{x}_j \cdot (\mathbf{y} - \mathbf{f}).
    $$

    At the minimum, the penalty balances every pull:

    | Weight | Allowed pull |
    |---|---|
    | $w_j > 0$ | $p_j = \lambda$ |
    | $w_j < 0$ | $p_j = -\lambda$ |
    | $w_j = 0$ | any $p_j$ from $-\lambda$ to $\lambda$ |

    The **gap** of a weight is the distance from its pull to the nearest allowed pull. Return all
    n gaps. Use `X` and `y` as they are given. If every gap is 0, no other weights are better for
    this $b$, whichever method found them.
    """,
    hints=(
        "One matrix product gives all the pulls. Then treat zero and nonzero weights separately.",
        "Draw the allowed range on a number line. How far from it is a point inside it? A point to "
        "its right? A point to its left?",
    ),
    inputs=sparse.candidates,
    example=Case(X4, Y4 + 1, np.array([2.5, 0]), 1.0, 4.0),
    flawed=sparse.gaps,
    allow=THRESHOLD,
)
def optimality_gaps(X: Array, y: Array, w: Array, b: float, lambda_: float) -> Array:
    """Return the gap of each weight, an array of shape (n,) with no negative entry."""
    pull = X.T @ (y - X @ w - b)
    at_zero = np.maximum(np.abs(pull) - lambda_, 0)
    return np.where(w == 0, at_zero, np.abs(pull - lambda_ * np.sign(w)))


NO_ALPHA = Mistake("threshold-no-alpha", "Your threshold lacks α. The penalty takes a step too.")
NO_M = Mistake(
    "threshold-no-m",
    "Your threshold lacks the m that divides the penalty in J.",
    "11#the-lasso-cost",
)
BARE = Mistake("threshold-bare", "Your threshold is λ itself. How far does one step move a weight?")
SUMMED = Mistake(
    "no-m",
    "Your gradient is a sum over the examples. It needs their mean.",
    "4#the-gradient-line-by-line",
)
B_SUMMED = SUMMED._replace(message="Your gradient for b is a sum. It needs the mean.")
B_SHRUNK = Mistake(
    "bias-penalized", "You threshold b too. It is never penalized.", "3#why-b-is-left-out"
)
B_FIXED = Mistake(
    "bias-not-updated",
    "You return b unchanged. It takes an ordinary step.",
    "4#the-simultaneous-update",
)
B_LATE = Mistake(
    "not-simultaneous",
    "Your step for b uses the new weights. Use the old.",
    "4#the-simultaneous-update",
)
SHRUNK_FIRST = Mistake("threshold-first", "You threshold before the step. Do it afterwards.")
SUBGRADIENT = Mistake(
    "sign-gradient",
    "You put the sign of w into the gradient. That steps over 0.",
    "11#coordinate-descent",
)
RIDGE_TOO = Mistake("ridge-term", "Your gradient includes the L2 term. Use the fit term alone.")


def steps(rng: Rng) -> Iterator[Case]:
    for m, lambda_ in (9, 6.37), (12, 7.57), (10, 0.0):
        X, alpha = inputs.numbers(rng, m, 4), int(rng.integers(21, 40)) / 100
        error, b = inputs.numbers(rng, m) / 2 + 0.9, 2 + abs(float(inputs.numbers(rng)))
        # After the gradient step, a weight lies on each side of 0, within the threshold and beyond.
        landing = rng.permutation([2.3, -3.1, 0.04, -0.06])
        w = (landing + alpha * X.T @ error / m).round(2)
        yield Case(X, X @ w + b - error, w, b, alpha, lambda_)


def flawed_step(
    slip: Slips, X: Array, y: Array, w: Array, b: float, alpha: float, lambda_: float
) -> tuple[Array, float]:
    m = len(y)
    scales = {
        NO_ALPHA: 1 / m,
        NO_M: alpha,
        BARE: 1,
        sparse.HALF._replace(
            message="Your threshold is half of what it should be. The L1 penalty has no ½."
        ): alpha / m / 2,
    }
    t = lambda_ * slip.pick(alpha / m, scales)
    error = prediction.error(slip, X @ w + (0 if slip(prediction.NO_BIAS) else b), y)
    rate = alpha if slip(SUMMED) else alpha / m
    move = rate * X.T @ error + alpha * lambda_ / m * w * slip(RIDGE_TOO)
    others = {
        SHRUNK_FIRST: sparse.threshold(slip, w, t) - move,
        SUBGRADIENT: w - move - t * np.sign(w),
    }
    new = slip.pick(sparse.threshold(slip, w - move, t), others)
    error = X @ new + b - y if slip(B_LATE) else error
    b = b - slip.pick(rate, {B_FIXED: 0, B_SUMMED: alpha}) * error.sum()
    return new, sparse.threshold(slip, b, t) if slip(B_SHRUNK) else b


@assignment.function(
    title="Gradient descent that can reach zero",
    points=3,
    section="11#coordinate-descent",
    text=r"""
    In section [[11#coordinate-descent]], gradient descent stepped over 0 and removed no feature.
    A small change
    repairs it. The method is called **proximal gradient descent**, and one step has two parts.

    1. Take an ordinary step of size $\alpha$ in $w$ and $b$ together, on the fit term
       $\frac{1}{2m}\sum_i (f^{(i)} - y^{(i)})^2$ alone.
    2. Move each new weight towards 0, and stop at 0. Move it as far as a gradient step of size
       $\alpha$ on the penalty $\frac{\lambda}{m}\sum_j |w_j|$ would move a weight that is far
       from 0.

    Work out that distance, and write one step. `X` and `y` need not be centred.
    """,
    hints=(
        r"For $w_j > 0$, what is the slope of the penalty? A step moves by α times the slope.",
        "Compute the error once, from the old w and b. Part 2 is your `shrink_each`, with the same "
        "threshold for every weight.",
    ),
    inputs=steps,
    example=Case(X4, Y4 + 1, np.array([0.0, 0]), 0.0, 0.1, 27.0),
    flawed=flawed_step,
    returns=("w", "b"),
    allow=THRESHOLD,
)
def proximal_step(
    X: Array, y: Array, w: Array, b: float, alpha: float, lambda_: float
) -> tuple[Array, float]:
    """Return the new (w, b)."""
    m, n = X.shape
    error = X @ w + b - y
    moved = w - alpha * X.T @ error / m
    return shrink_each(moved, np.full(n, alpha * lambda_ / m)), b - alpha * np.mean(error)


assignment.choice(
    "dropped_band",
    title="The band that was dropped",
    points=1,
    section="11#when-each-method-wins",
    text="""
    Bands 7 and 8 are neighbours, and their correlation is 0.999. The lasso gives band 7 a large
    weight and band 8 the weight 0. The supplier now says that filter 7 is sold out, but filter 8
    is in stock. What should the company expect if it refits with band 8 in place of band 7?
    """,
    hints=(
        "Once band 7 is in the model, how much is left for band 8 to explain?",
        "Look at the two sensors at the end of section [[11#when-each-method-wins]]. "
        "What decided which one was kept?",
    ),
    options={
        "Almost the same error as before.": None,
        "A much higher error, because band 8 says nothing about fat.": Mistake(
            "zero-means-no-effect", "The 0 says that band 8 adds nothing while band 7 is there."
        ),
        "A much higher error, because the lasso will give band 8 the weight 0 again.": Mistake(
            "zero-is-permanent",
            "The pull on a weight depends on the other features.",
            "11#coordinate-descent",
        ),
        "A much lower error, because a weight of 0 has paid no penalty.": Mistake(
            "penalty-remembered",
            "The refit starts again, and penalizes band 8 like any other.",
            "11#the-lasso-cost",
        ),
    },
)


def two_penalties(rng: Rng) -> Iterator[Case]:
    for case in sparse.centred_problems(rng):
        yield case.with_arguments(*case.arguments, int(rng.integers(12, 20)) / 10 + 0.03)


@assignment.function(
    title="The elastic net",
    points=3,
    section="11#when-each-method-wins",
    text=r"""
    The company would like the choice between neighbours to depend less on luck. The elastic net
    adds both penalties to the fit term:

    $$
    \frac{\lambda_1}{m} \sum_j |w_j| + \frac{\lambda_2}{2m} \sum_j w_j^2
    $$

    Repeat the derivation of section [[11#soft-thresholding]] with the extra term,
    to find the exact minimum for one
    weight. Then write one sweep, with the same order and the same kind of data as in question 3.
    """,
    hints=(
        r"Write $mJ$ for one weight. Which of its terms has the same form as the new one?",
        r"Test your formula twice. With $\lambda_2 = 0$ it must give the lasso weight of section "
        r"11.3, and with $\lambda_1 = 0$ the ridge weight.",
    ),
    inputs=two_penalties,
    example=Case(X4, Y4, np.array([1.0, 1]), 6.0, 10.0),
    flawed=sparse.sweep,
    allow=THRESHOLD,
)
def elastic_sweep(X: Array, y: Array, w: Array, lambda_1: float, lambda_2: float) -> Array:
    """Return the weights after one sweep, an array of shape (n,)."""
    w = w.copy()
    for j, x in enumerate(X.T):
        p = x @ (y - X @ w + w[j] * x)
        w[j] = np.sign(p) * max(abs(p) - lambda_1, 0) / (x @ x + lambda_2)
    return w


WORST = Mistake("removes-best", "You remove the column whose loss hurts most. Remove the opposite.")
BY_WEIGHT = Mistake(
    "smallest-weight",
    "You remove the smallest weight, which depends on units. Compare the errors after refitting.",
    "3#the-penalty-depends-on-units",
)
ONCE = Mistake(
    "ranked-once", "You rank the columns once. After each removal, the others change in value."
)
NO_REFIT = Mistake("no-refit", "You set a weight to 0 but keep the others. Fit them again.")
ALONE = Mistake("judged-alone", "You judge each column alone. Judge the model that lacks it.")
POSITIONS = Mistake(
    "position-for-column",
    "You record positions in the shrinking list. Record the column numbers of the original `X`.",
    "7#counting-from-1-and-from-0",
)
REVERSED = Mistake("order-reversed", "Your list is backwards. The first column removed is first.")
SORTED = Mistake("order-sorted", "You sort the list. Keep the order of removal.")
SURVIVORS = Mistake(
    "kept-for-removed", "You return the columns that stay. Return the removed ones."
)
FROM_ONE = Mistake(
    "counted-from-one",
    "Your column numbers start at 1. Count from 0.",
    "7#counting-from-1-and-from-0",
)
ONE_MORE = Mistake("off-by-one", "You remove one column too many.")
ONE_FEWER = Mistake("off-by-one", "You remove one column too few.")
KEEP_COUNT = Mistake("keep-for-remove", "You remove `keep` columns. That many should remain.")
NO_B = Mistake("bias-missing", "Your fits or your errors leave out b.", "8#the-column-of-ones-and")


def flawed_removal(slip: Slips, X: Array, y: Array, keep: int) -> Array:
    n = X.shape[1]
    A, t = (X, y) if slip(NO_B) else (X - X.mean(0), y - y.mean())
    gram, pull = A.T @ A, A.T @ y
    count = slip.pick(n - keep, {ONE_MORE: n - keep + 1, ONE_FEWER: n - keep - 1, KEEP_COUNT: keep})
    kept, removed, rise = list(range(n)), [], np.zeros(0)
    for step in range(count):
        if not (step and slip(ONCE)):
            inverse = np.linalg.inv(gram[kept][:, kept])
            w, sizes = inverse @ pull[kept], gram.diagonal()[kept]
            raw = (X[:, kept] ** 2).sum(0)
            others = {BY_WEIGHT: abs(w), NO_REFIT: w**2 * raw, ALONE: (t @ A[:, kept]) ** 2 / sizes}
            rise = slip.pick(w**2 / inverse.diagonal(), others)
        k = int(rise.argmax() if slip(WORST) else rise.argmin())
        column, rise = kept.pop(k), np.delete(rise, k)
        removed.append(k if slip(POSITIONS) else column)
    lists: dict[Mistake, Any] = {REVERSED: removed[::-1], SORTED: sorted(removed), SURVIVORS: kept}
    return np.array(slip.pick(removed, lists)) + slip(FROM_ONE)


def related_columns(rng: Rng) -> Iterator[Case]:
    for m, n, keep in (16, 6, 1), (18, 7, 2), (15, 6, 2), (14, 5, 1):
        shared = rng.normal(size=(m, 2)) @ rng.normal(size=(2, n))
        X = (shared + rng.normal(size=(m, n)) / 2 + inputs.numbers(rng, n)) * rng.uniform(0.3, 4, n)
        yield Case(X, X @ (rng.normal(size=n) / X.std(0)) + rng.normal(size=m) + 9, keep)
    yield Case(X, rng.normal(size=m), n, when="`keep` is n, so that nothing is removed")


@assignment.function(
    title="Backward elimination",
    points=4,
    section="11#forward-selection",
    text="""
    Forward selection can miss two features that are useful only together, and spectra are full of
    such pairs. **Backward elimination** searches from the other end.

    1. Start with all n columns.
    2. Try leaving out each remaining column. Fit the rest by least squares, with a bias and with
       no penalty, and measure the training error.
    3. Remove the column whose absence gives the lowest error. Repeat until `keep` columns remain.

    Return the removed columns **in the order of their removal**, as column numbers of the original
    `X`, counted from 0. `keep` is between 1 and n, and there are no ties. You may call
    `linear.fit` and `linear.cost`.
    """,
    hints=(
        "Keep a list of the remaining column numbers. `X[:, columns]` selects them.",
        "Write a helper that gives the training error for a list of columns. Call it with "
        "`[k for k in kept if k != j]` for every j in `kept`.",
    ),
    inputs=related_columns,
    example=Case(
        np.array([[1.0, 1, 10], [1, -1, -10], [-1, 1, -10], [-1, -1, 10]]),
        np.array([6.0, -2, -4, 0]),
        1,
    ),
    flawed=flawed_removal,
    budget=10_000,  # Most lines here fit a model, so an endless loop must be stopped early.
    allow=("lecture_lib.linear", "sklearn.metrics"),
)
def backward_elimination(X: Array, y: Array, keep: int) -> Array:
    """Return a list or an array of n - keep column numbers."""
    kept, removed = list(range(X.shape[1])), []
    while len(kept) > keep:
        costs = []
        for j in kept:
            rest = X[:, [k for k in kept if k != j]]
            costs.append(linear.cost(rest, y, *linear.fit(rest, y)))
        removed.append(kept.pop(np.argmin(costs)))
    return np.array(removed, dtype=int)


assignment.text(
    """
    ## Choose the filters from real spectra

    This step has no points. We average 100 real channels into 20 bands, one for each possible
    filter. The instrument corrects for overall brightness, so we keep only the shape of each
    spectrum. Each method gets the same 60 training samples, and is tested on the others.

    Before you run the cell, predict: at the same λ₁, does the elastic net keep more filters than
    the lasso, or fewer? Will your two lasso solvers agree?
    """
)
assignment.code(
    """
    from lecture_lib import datasets, features

    spectra, fat = datasets.meats()
    distinct = np.unique(spectra, axis=0, return_index=True)[1]
    order = np.random.default_rng(0).permutation(distinct)
    known, future = order[:60], order[60:]
    bands = spectra.reshape(-1, 20, 5).mean(axis=2)
    bands = (bands - bands.mean(axis=1)[:, None]) / bands.std(axis=1)[:, None]
    Z = features.Standardizer().fit(bands[known]).transform(bands)
    level = fat[known].mean()
    Z_known, y_known = Z[known], fat[known] - level

    def report(name, w):
        rmse = np.mean((Z[future] @ w + level - fat[future]) ** 2) ** 0.5
        print(f"{name:<12}{rmse:5.1f}  {np.flatnonzero(w)}")

    def solve(step, limit):
        w = np.zeros(20)
        for taken in range(1, limit + 1):
            w = np.array(step(w))
            if np.max(optimality_gaps(Z_known, y_known, w, 0.0, 30)) < 0.1:
                break
        return w, taken

    print("method       RMSE  filters")
    w, sweeps = solve(lambda w: repaired_sweep(Z_known, y_known, w, 30), 5000)
    report("sweeps", w)
    w, steps = solve(
        lambda w: proximal_step(Z_known, y_known, w, 0.0, 0.1, 30)[0], 50_000
    )
    report("proximal", w)
    filters = np.count_nonzero(w)
    for _ in range(300):
        w = np.array(elastic_sweep(Z_known, y_known, w, 30, 5))
    report("elastic net", w)
    # The 20 bands of a shape add up to 0, so least squares can use only 19.
    kept = np.delete(np.arange(19), backward_elimination(Z_known[:, :19], y_known, filters))
    w = np.zeros(20)
    w[kept] = linear.fit(Z_known[:, kept], y_known)[0]
    report("backward", w)
    print(f"Sweeps: {sweeps}. Proximal steps: {steps}.")
    """,
    needs=[
        "repaired_sweep",
        "optimality_gaps",
        "proximal_step",
        "elastic_sweep",
        "backward_elimination",
    ],
)
assignment.text(
    """
    Two different methods closed their gaps and chose the same filters. That is good evidence that
    both are right. Both needed many passes, because neighbouring bands are almost equal, so a fixed
    small number of sweeps would have been a poor guess.

    The elastic net keeps more filters: it shares the weight between neighbours, which this company
    would have to pay for. Backward elimination reaches about the same error as the lasso, with a
    partly different list. So the data does not point to one true set of filters. Several sets work,
    and the company can choose among them by price.

    We fixed λ₁ = 30 to get a short list. Before ordering filters, cross-validate the whole
    selection, as in section [[11#forward-selection]].
    """
)
