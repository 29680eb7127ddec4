"""Chapter 5: the logistic cost and gradient, and decisions made from probabilities."""

from collections.abc import Iterator

import numpy as np

from lecture_lib.checks.authoring import Array, Assignment, Case, Mistake, Rng, Slips
from lecture_lib.questions.mistakes import cost, gradient, inputs, logistic, prediction, rare
from lecture_lib.questions.mistakes.gradient import Pair

assignment = Assignment(
    "regularized-logistic",
    "Regularized logistic regression",
    """
    A microscope photographs thousands of cells, and a program draws an outline around each one.
    Many outlines are bad, and they spoil the measurements. A technician has looked at 80 cells and
    marked each outline as bad ($y = 1$) or good ($y = 0$). She does not want to look at any more.

    You will build a classifier that finds the bad outlines from 56 measurements of each cell.
    With 56 features and 80 examples, it can easily be sure and wrong. Your job is to prevent that.

    This assignment follows chapter 5, and takes about 80 minutes. `X` has shape (m, n), `y` has
    shape (m,) and holds 0 and 1, `w` has shape (n,), and `b` is a number. No function may
    change the arrays that it is given.
    """,
)

# The scores are 0, 2 and −1.
X_TINY, Y_TINY = np.array([[0.0, 1.0], [1.0, 1.0], [0.0, 2.0]]), np.array([1.0, 0.0, 0.0])
W_TINY, B_TINY = np.array([2.0, -1.0]), 1.0
TINY = X_TINY, Y_TINY, W_TINY, B_TINY


def moderate_scores(rng: Rng) -> Iterator[Case]:
    yield from inputs.classification(rng)
    # Scores between 0 and 1 have a logarithm, so a forgotten sigmoid gives a number here.
    X, w = np.abs(inputs.numbers(rng, 5, 2)) / 5, np.abs(inputs.numbers(rng, 2)) / 2
    yield Case(X, inputs.labels(rng, 5), w, 0.11, 2.37)


def extreme_scores(rng: Rng, exposes: Mistake) -> Iterator[Case]:
    yield from moderate_scores(rng)
    X = np.array([[1000.0, 1], [-900, 2], [800, -1], [-1000, 3], [1, 1]])
    w = np.abs(inputs.numbers(rng, 2)) + 1
    when = "some scores are in the thousands"
    yield Case(X, np.array([0.0, 1, 1, 0, 1]), w, 0.5, 1.57, when=when, exposes=exposes)


def models(rng: Rng) -> Iterator[Case]:
    for case in extreme_scores(rng, logistic.OVERFLOW):
        X, _, w, b, _ = case.arguments
        yield case.with_arguments(X, w, b)


@assignment.function(
    title="From measurements to a probability",
    points=1,
    section="5#from-a-score-to-a-probability",
    text=r"""
    The model gives each cell a score $z = w \cdot x + b$. The sigmoid $g(z) = 1/(1 + e^{-z})$
    turns the score into the probability $f$ that the outline is bad. Compute $f$ for every row.
    """,
    hints=(
        "`X @ w + b` gives all the scores.",
        "`np.exp` works on a whole array. Put brackets around the whole denominator.",
    ),
    inputs=models,
    example=Case(X_TINY, W_TINY, B_TINY),
    flawed=logistic.probability,
    forbid={"lecture_lib.logistic": None},
)
def bad_outline_probability(X: Array, w: Array, b: float) -> Array:
    """Return the probability that y = 1 for each row of X, an array of shape (m,)."""
    z = X @ w + b
    # This is 1 / (1 + exp(-z)), written so that exp cannot overflow.
    return np.exp(-np.logaddexp(0, -z))


assignment.number(
    "sure_and_wrong",
    title="Sure and wrong",
    points=1,
    section="5#the-regularized-logistic-cost",
    text="""
    The model looks at four cells, and says $f = 0.99$ for each. Three of the outlines really are
    bad. The fourth is good. What is the mean log loss, with no penalty? Give three significant
    digits, or write the calculation in Python.

    Afterwards, compare with a model that knows nothing and always says 0.5. Its loss is 0.693.
    """,
    hints=(
        "The loss of one example is −log of the probability that the model gave to what happened.",
        "What probability did the model give to a good outline? Use the natural log, `np.log`.",
    ),
    answer=1.1588,
    tolerance=2e-3,
    wrong=[
        (4.6353, logistic.NO_M),
        (-1.1588, logistic.NO_MINUS),
        (0.5794, logistic.HALF),
        (0.5033, logistic.BASE_10),
        (1.6718, logistic.BASE_2),
        (3.4564, logistic.SIGMOID_SIGN),
        (0.01005, logistic.SAME_LOG),
        (0.007538, logistic.ONLY_ONES),
        (1.1513, logistic.ONLY_ZEROS),
        (4.6052, Mistake("one-example", "That is the loss of one cell. Take the mean of all.")),
        (0.25, Mistake("error-rate", "That is the share of wrong decisions, not the log loss.")),
    ],
)


@assignment.function(
    title="A cost that survives extreme scores",
    points=3,
    section="5#the-regularized-logistic-cost",
    text=r"""
    The regularized cost is the mean loss plus the penalty:

    $$
    \begin{aligned}
    J &= \frac{1}{m} \sum_{i=1}^{m} L^{(i)} + \frac{\lambda}{2m} \sum_{j=1}^{n} w_j^2 \\
    L &= -y \log f - (1 - y) \log(1 - f)
    \end{aligned}
    $$

    An overfitted model gives very large scores. Your function must be right for those too: a cell
    with $z = 1000$ and $y = 0$ has a loss of 1000, not `inf`, `nan` or 36.
    """,
    hints=(
        r"In the computer, $g(1000)$ is exactly 1. So do not compute $f$. Show on paper that "
        r"$-\log f = \log(1 + e^{-z})$, and find the same kind of form for $-\log(1 - f)$.",
        r"`np.logaddexp(0, a)` computes $\log(1 + e^a)$ without overflow.",
    ),
    inputs=lambda rng: extreme_scores(rng, logistic.LOG_ZERO),
    example=Case(*TINY, 6.0),
    flawed=rare.also(logistic.logistic_cost, rare.logistic_cost),
)
def logistic_cost(X: Array, y: Array, w: Array, b: float, lambda_: float) -> float:
    """Return the regularized logistic cost J(w, b), one number."""
    z = X @ w + b
    loss = y * np.logaddexp(0, -z) + (1 - y) * np.logaddexp(0, z)
    return np.mean(loss) + lambda_ * np.sum(w**2) / (2 * len(y))


SLOPE_KEPT = Mistake(
    "sigmoid-slope",
    "Your errors are multiplied by f(1 − f). With the log loss, that factor cancels.",
)


def flawed_gradient(slip: Slips, X: Array, y: Array, w: Array, b: float, lambda_: float) -> Pair:
    def model(slip: Slips, X: Array, w: Array, b: float) -> Array:
        f = logistic.probability(slip, X, w, b)
        return y + (f - y) * f * (1 - f) if slip(SLOPE_KEPT) else f

    return gradient.gradient(slip, X, y, w, b, lambda_, model)


@assignment.function(
    title="The gradient",
    points=2,
    section="5#the-logistic-gradient",
    text=r"""
    The slope of one example's loss with respect to its score is simple:
    $\partial L/\partial z = f - y$. Use the chain rule to go from $z$ to $w_j$ and to $b$. Average
    over the examples, and add the slope of the penalty.
    """,
    hints=(
        r"$\partial z/\partial w_j = x_j$ and $\partial z/\partial b = 1$.",
        "The result looks like the linear gradient. Only f differs, and you wrote f in question 1.",
    ),
    inputs=moderate_scores,
    example=Case(*TINY, 6.0),
    flawed=flawed_gradient,
    returns=("dj_dw", "dj_db"),
)
def logistic_gradient(X: Array, y: Array, w: Array, b: float, lambda_: float) -> Pair:
    """Return (dj_dw, dj_db): an array of shape (n,) and a number."""
    m = len(y)
    error = bad_outline_probability(X, w, b) - y
    return X.T @ error / m + lambda_ / m * w, np.mean(error)


assignment.choice(
    "separable_descent",
    title="A perfect boundary",
    points=1,
    section="5#separable-data",
    text=r"""
    With 56 features, there is a boundary that puts all 80 marked cells on the correct side. The
    technician sets $\lambda = 0$ and lets gradient descent run for ever, with a small $\alpha$.
    What happens?
    """,
    hints=(
        "Take any perfect boundary, and double both w and b. Does the boundary move?",
        "After the doubling, what has happened to each probability, and so to the cost?",
    ),
    options={
        "It stops moving as soon as all 80 cells are on the correct side.": Mistake(
            "loss-is-not-error-rate",
            "A cell on the correct side with f = 0.7 still has an error f − y. Is the gradient 0?",
            "5#the-logistic-gradient",
        ),
        "The cost keeps falling, and the weights grow without limit.": None,
        "The cost reaches exactly 0, and the weights settle there.": Mistake(
            "finite-optimum", "A loss of 0 needs f to be exactly 0 or 1. Which score gives that?"
        ),
        "The cost falls at first, and then rises as the model overfits.": Mistake(
            "training-or-test",
            "Descent lowers the training cost. On which data can the loss rise?",
            "1#judging-a-model-on-held-out-data",
        ),
    },
)


def wide_and_tall(rng: Rng) -> Iterator[Case]:
    for case in moderate_scores(rng):
        X, y, w, b, lambda_ = case.arguments
        yield case.with_arguments(np.c_[np.ones(len(y)), X], y, np.r_[b, w], lambda_)


def flawed_theta_cost(slip: Slips, A: Array, y: Array, theta: Array, lambda_: float) -> float:
    m, b, w = len(y), theta[0], theta[1:]
    penalized = cost.summed_weights(slip, w, m)
    penalty = cost.penalty(slip, penalized, b, lambda_, m)
    penalty = -penalty / m if slip(logistic.PENALTY_INSIDE) else penalty
    return logistic.log_loss(slip, A[:, 1:], y, w, b) + penalty


@assignment.function(
    title="Find the bugs",
    points=3,
    section="5#the-regularized-logistic-cost",
    text=r"""
    The technician's old notes use another notation, which many books share. They stack the
    parameters as $\theta = (b, w_1, \dots, w_n)$. They put a column of ones in front of `X` and
    call the result `A`, so that `A @ theta` is the score. They write $h$ for $f$.

    This cost from the notes has **three** bugs. Repair it. The scores here are small, so log(0) is
    not one of them.
    """,
    hints=(
        "Which terms does the minus sign reach? Which entries of `theta` are penalized? "
        "Try a data set with 2 examples and 5 features.",
        "`theta` has n + 1 entries. The weights are entries 1 to n, whatever m is.",
    ),
    starter="""
    m = len(y)
    h = 1 / (1 + np.exp(-A @ theta))
    loss = np.sum(-y * np.log(h) + (1 - y) * np.log(1 - h)) / m
    penalty = lambda_ / (2 * m) * np.sum(theta[: m + 1] ** 2)
    return loss + penalty
    """,
    has_bug=True,
    inputs=wide_and_tall,
    example=Case(np.c_[np.ones(3), X_TINY], Y_TINY, np.r_[B_TINY, W_TINY], 6.0),
    flawed=flawed_theta_cost,
)
def repaired_theta_cost(A: Array, y: Array, theta: Array, lambda_: float) -> float:
    """Return the regularized logistic cost. A is (m, n + 1) and theta is (n + 1,)."""
    m = len(y)
    h = 1 / (1 + np.exp(-A @ theta))
    loss = -np.sum(y * np.log(h) + (1 - y) * np.log(1 - h)) / m
    penalty = lambda_ / (2 * m) * np.sum(theta[1:] ** 2)
    return loss + penalty


assignment.number(
    "moved_boundary",
    title="Moving the boundary",
    points=2,
    section="5#from-a-score-to-a-probability",
    text="""
    A missed bad outline spoils a measurement. A false alarm only wastes one cell. So the
    technician rejects a cell as soon as $f \\ge 0.2$, and does not wait for 0.5.

    A model with one feature has the score $z = 2x - 3$. Above which value of $x$ does she reject
    a cell? Give three significant digits, or write the calculation in Python.
    """,
    hints=(
        "First find the score z at which g(z) = 0.2. Is it positive or negative?",
        r"Solve $1/(1 + e^{-z}) = 0.2$ for $e^{-z}$, and take the log. Then solve for $x$.",
    ),
    answer=0.8069,
    tolerance=2e-3,
    wrong=[
        (1.5, Mistake("threshold-ignored", "That is the boundary for f = 0.5.")),
        (1.6, logistic.NO_SIGMOID),
        (2.1931, logistic.SIGMOID_SIGN),
        (-1.3863, Mistake("score-only", "That is the score z. Now find the x that gives it.")),
        (-2.1931, prediction.BIAS_SUBTRACTED),
        (0.6953, Mistake("log-of-f", "You solved exp(z) = 0.2. The sigmoid is not exp.")),
        (1.199, logistic.BASE_10),
        (1.7749, Mistake("not-inverted", "You applied the sigmoid to 0.2. You need its inverse.")),
    ],
)

FIXED_THRESHOLD = Mistake(
    "threshold-ignored", "You decide at 0.5. Use `threshold`.", "5#from-a-score-to-a-probability"
)
STRICT = Mistake(
    "threshold-strict",
    "A cell with f equal to the threshold is rejected too.",
    "5#from-a-score-to-a-probability",
)
FLIPPED = Mistake("decision-reversed", "You reject the cells with a low f. Reject the high ones.")
ALL_WRONG = Mistake(
    "errors-together",
    "You count both kinds of error together. Count each kind, with brackets around each "
    "comparison: `&` acts before `==`.",
)
EITHER = Mistake("or-for-and", "You count cells that meet either condition. Both must hold: `&`.")
SHARES = Mistake("shares", "You return shares of the cells. Return counts.")


def decisions(rng: Rng) -> Iterator[Case]:
    for m, threshold in (60, 0.2), (45, 0.7), (80, 0.35), (50, 0.85):
        X, w = inputs.numbers(rng, m, 3), inputs.numbers(rng, 3) / 2
        yield Case(
            X, inputs.labels(rng, m), w, float(inputs.numbers(rng)), threshold, loop_limit=20
        )


def flawed_counts(
    slip: Slips, X: Array, y: Array, w: Array, b: float, threshold: float
) -> tuple[float, float]:
    z = X @ w + (0 if slip(prediction.NO_BIAS) else b)
    f = z if slip(logistic.NO_SIGMOID) else logistic.sigmoid(z)
    threshold = 0.5 if slip(FIXED_THRESHOLD) else threshold
    rejected = slip.pick(f >= threshold, {STRICT: f > threshold, FLIPPED: f < threshold})
    bad = y == 1
    wrong = {ALL_WRONG: (bad != rejected,) * 2, EITHER: (bad | ~rejected, ~bad | rejected)}
    missed, alarms = slip.pick((bad & ~rejected, ~bad & rejected), wrong)
    total = len(y) if slip(SHARES) else 1
    return missed.sum() / total, alarms.sum() / total


@assignment.function(
    title="Count the errors without a loop",
    points=2,
    section="5#from-a-score-to-a-probability",
    text="""
    This function counts the two kinds of error. It is correct, but it is slow on a day's worth of
    cells. Rewrite it with operations on whole arrays, and **no loop**, also in what it calls.
    """,
    hints=(
        "`f >= threshold` compares every entry, and gives an array of True and False.",
        "For such arrays, `&` means and, `~` means not, and `np.sum` counts the True entries. "
        "Put brackets around each comparison.",
    ),
    starter="""
    f = bad_outline_probability(X, w, b)
    missed, false_alarms = 0, 0
    for i in range(len(y)):
        rejected = f[i] >= threshold
        if y[i] == 1 and not rejected:
            missed += 1
        if y[i] == 0 and rejected:
            false_alarms += 1
    return missed, false_alarms
    """,
    inputs=decisions,
    example=Case(*TINY, 0.5),
    flawed=flawed_counts,
    returns=("missed", "false_alarms"),
)
def count_errors(X: Array, y: Array, w: Array, b: float, threshold: float) -> tuple[int, int]:
    """Return (missed, false_alarms): bad outlines kept, and good outlines rejected."""
    rejected = bad_outline_probability(X, w, b) >= threshold
    return np.sum((y == 1) & ~rejected), np.sum((y == 0) & rejected)


COUNTS_IGNORED = Mistake("counts-ignored", "Every row counts once in your sums. Use `counts`.")
ERRORS_BY_ROWS = Mistake(
    "errors-by-rows",
    "You divide the errors by the number of rows. How many examples has the enlarged data set?",
)
PENALTY_BY_ROWS = Mistake(
    "penalty-by-rows",
    "You divide the penalty by the number of rows. How many examples has the enlarged data set?",
    "3#why-divide-by-2m",
)
B_UNWEIGHTED = Mistake("counts-not-in-b", "The counts are missing from your gradient for b.")
X_SCALED = Mistake(
    "counts-in-features", "The counts change your predictions. A copy has the same x and f."
)


def repeated(rng: Rng) -> Iterator[Case]:
    for case in inputs.classification(rng):
        yield case.with_arguments(*case.arguments, rng.permutation(len(case.arguments[1])) % 4 + 2)


ONLY_F = Mistake("brackets", "Your counts multiply f but not y. Check the brackets.")


def flawed_repeated(
    slip: Slips, X: Array, y: Array, w: Array, b: float, lambda_: float, counts: Array
) -> Pair:
    counts = np.ones(len(y)) if slip(COUNTS_IGNORED) else counts
    f = logistic.probability(slip, X * counts[:, None] if slip(X_SCALED) else X, w, b)
    error, total = prediction.error(slip, f, y), int(counts.sum())
    error = f - y / counts if slip(ONLY_F) else error
    m = slip.pick(total, {ERRORS_BY_ROWS: len(y), gradient.NO_M: 1})
    dj_db = error.mean() if slip(B_UNWEIGHTED) else counts @ error / m
    size = len(y) if slip(PENALTY_BY_ROWS) else total
    for_w, for_b = gradient.penalty_term(slip, w, b, lambda_, size)
    return (counts * error) @ X / m + for_w, dj_db + for_b


@assignment.function(
    title="Examples that count more",
    points=4,
    section="5#the-logistic-gradient",
    text="""
    There is another way to say that a miss is worse than a false alarm: put every bad outline into
    the training set four times. But copies waste memory, and there is no need to make them.

    Suppose that row $i$ stands for `counts[i]` identical examples. Return the gradient that
    `logistic_gradient` would give for the enlarged data set. Work out the formula first. Your code
    must make no copies of the rows.
    """,
    hints=(
        "In a sum over the enlarged data set, how often does the term of row i appear?",
        "m appears twice in the gradient. What is m for the enlarged data set?",
    ),
    inputs=repeated,
    example=Case(*TINY, 6.0, np.array([4, 1, 1])),
    flawed=flawed_repeated,
    returns=("dj_dw", "dj_db"),
    forbid={
        "numpy.repeat": Mistake("copies", "`np.repeat` makes the copies. Use a formula instead.")
    },
)
def counted_gradient(X: Array, y: Array, w: Array, b: float, lambda_: float, counts: Array) -> Pair:
    """Return (dj_dw, dj_db) as if row i appeared counts[i] times."""
    m = int(np.sum(counts))
    error = counts * (bad_outline_probability(X, w, b) - y)
    return X.T @ error / m + lambda_ / m * w, np.sum(error) / m


assignment.text(
    """
    ## Your functions on real cells

    This step has no points. It takes 80 real cells for training, and judges the model on the other
    1,939. The library's `gradient_descent` runs your own cost and gradient.

    Before you run the cell, predict: which λ gives the lowest loss on the 80 marked cells? Will it
    beat 0.693, the loss of knowing nothing, on the new ones?
    """
)
assignment.code(
    """
    from lecture_lib import datasets, features, gradient_descent

    cells, outlines = datasets.cells()
    order = np.random.default_rng(0).permutation(len(outlines))
    marked, new = order[:80], order[80:]
    Z = features.Standardizer().fit(cells[marked]).transform(cells)
    known, unseen = (Z[marked], outlines[marked]), (Z[new], outlines[new])

    def report(name, w, b):
        losses = np.ravel([logistic_cost(*data, w, b, 0) for data in (known, unseen)])
        missed, false_alarms = count_errors(*unseen, w, b, 0.5)
        print(f"{name:<12}{losses[0]:7.3f}{losses[1]:7.3f}{missed:8}{false_alarms:8}")

    print("                    loss     on new cells")
    print("λ            marked    new  missed  alarms")
    for strength in [0, 1, 10, 100, 400]:
        run = gradient_descent(
            logistic_cost, logistic_gradient, *known, 0.2, 3000, lambda_=strength
        )
        report(strength, run.w, run.b)

    fourfold = np.where(outlines[marked] == 1, 4, 1)
    w_fit, b_fit = np.zeros(56), 0.0
    for _ in range(3000):
        slopes = counted_gradient(*known, w_fit, b_fit, 10, fourfold)
        w_fit, b_fit = w_fit - 0.2 * np.array(slopes[0]), b_fit - 0.2 * slopes[1]
    report("10, bad × 4", w_fit, b_fit)
    """,
    needs=["logistic_cost", "logistic_gradient", "count_errors", "counted_gradient"],
)
assignment.text(
    """
    With λ = 0, the loss on the marked cells is near 0, but on new cells it is worse than knowing
    nothing. That model is sure and wrong, as in question 2. A moderate λ gives the best
    probabilities. A very large λ underfits: it drifts towards one answer for all cells.

    The last row misses fewer bad outlines than the plain model with the same λ, and pays with more
    false alarms. No formula says which is better. That depends on what each error costs the lab.
    """
)
