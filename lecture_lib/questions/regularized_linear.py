"""Chapters 3 and 4: the L2 cost, its gradient, and gradient descent."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

import numpy as np

from lecture_lib.checks.authoring import Array, Assignment, Case, Given, Mistake, Rng, Slips
from lecture_lib.questions.mistakes import cost, gradient, inputs, prediction, rare
from lecture_lib.questions.mistakes.gradient import Pair

assignment = Assignment(
    "regularized-linear",
    "Regularized linear regression",
    """
    An estate agent in Ames, Iowa has records of only 40 house sales. She wants a flexible price
    model, with 34 polynomial features. Without a penalty, that model fits her 40 houses well and
    is of little use for any other house.

    You will build the cure from nothing: the cost, its gradient, a test for the gradient, and a
    descent that knows when to stop. At the end, your own functions fit her data.

    This assignment follows chapters 3 and 4, and takes about 90 minutes. In every question, `X`
    has shape (m, n): m examples and n features. `y` has shape (m,), `w` has shape (n,), and `b`
    is a number. No function may change the arrays that it is given.
    """,
)

TINY = (
    np.array([[1.0, 2.0], [3.0, 0.0], [0.0, 1.0]]),
    np.array([1.0, 4.0, 5.0]),
    np.array([2.0, -1.0]),
    3.0,
)

assignment.number(
    "penalty_by_hand",
    title="The penalty by hand",
    points=1,
    section="3#the-regularized-cost",
    text=r"""
    A model has the weights $w = (2, -6, 3)$ and the bias $b = 10$. It is trained on $m = 7$
    examples with $\lambda = 5$. How much does the penalty add to the cost $J$?
    """,
    hints=(
        "Three of the four parameters are penalized. Which one is not?",
        r"Square each weight and add the squares. Then multiply by $\lambda/2m$.",
    ),
    answer=17.5,
    wrong=[
        (5 * 149 / 14, cost.BIAS_PENALIZED),
        (35, cost.PENALTY_NO_HALF),
        (122.5, Mistake("penalty-no-m", "The penalty is also divided by m.", "3#why-divide-by-2m")),
        (245, cost.PENALTY_BARE),
        (245 / 6, cost.PENALTY_BY_N),
        (3.5, cost.NO_LAMBDA),
        (857.5, cost.PENALTY_TIMES_M),
        (-5 / 14, cost.NOT_SQUARED),
        (5 / 14, cost.SUM_FIRST),
        (55 / 14, cost.ABSOLUTE),
        (225 / 14, cost.FIRST_WEIGHT),
        (-115 / 14, Mistake("negative-square", "The square of a negative number is positive.")),
    ],
)


@assignment.function(
    title="The cost",
    points=2,
    section="3#the-regularized-cost",
    text=r"""
    Now let the computer do it. With the prediction $f^{(i)} = w \cdot x^{(i)} + b$, the cost is

    $$
    \begin{aligned}
    J(w, b) = {} & \frac{1}{2m} \sum_{i=1}^{m} \left(f^{(i)} - y^{(i)}\right)^2 \\
    & + \frac{\lambda}{2m} \sum_{j=1}^{n} w_j^2
    \end{aligned}
    $$

    You may use loops or array operations. Try it with the book closed.
    """,
    hints=(
        "`X @ w + b` gives all m predictions at once. `len(y)` is m.",
        "Compute the two terms separately, each with `np.sum`, and add them. "
        "To divide by 2m, write `/ (2 * m)` with the brackets.",
    ),
    inputs=inputs.regression,
    example=Case(*TINY, 6.0),
    flawed=rare.also(cost.linear_cost, rare.linear_cost),
    allow=("sklearn.metrics",),
)
def linear_cost(X: Array, y: Array, w: Array, b: float, lambda_: float) -> float:
    """Return the regularized cost J(w, b), one number."""
    m = len(y)
    error = X @ w + b - y
    return np.sum(error**2) / (2 * m) + lambda_ * np.sum(w**2) / (2 * m)


assignment.choice(
    "huge_lambda",
    title="A very large λ",
    points=1,
    section="3#how-balances-the-two-terms",
    text=r"""
    The agent thinks that if a penalty is good, a larger one is better. She standardizes her
    features, sets $\lambda = 10^{10}$, and finds the exact minimum of $J$. What does her model
    predict for a new house?
    """,
    hints=(
        "What must happen to the weights to keep the penalty small?",
        "Put those weights into the cost. One parameter is still free. Which value is best for it?",
    ),
    options={
        "A price close to 0, for every house.": Mistake(
            "bias-penalized",
            "That needs every parameter to shrink. Does the penalty reach them all?",
            "3#why-b-is-left-out",
        ),
        "The price of the most similar house in her records.": Mistake(
            "lambda-direction", "That is a very flexible model. Does a large λ add flexibility?"
        ),
        "The mean of her 40 prices, for every house.": None,
        "A price on the best straight line through her records.": Mistake(
            "only-high-powers",
            "A line needs a slope. Is that weight spared by the penalty?",
            "3#the-regularized-cost",
        ),
    },
)


@assignment.function(
    title="The gradient",
    points=3,
    section="4#the-gradient-line-by-line",
    text=r"""
    To lower the cost, you need its slope in every direction. Without a penalty, the derivatives are

    $$
    \begin{aligned}
    \frac{\partial J}{\partial w_j}
      &= \frac{1}{m} \sum_{i=1}^{m} \left(f^{(i)} - y^{(i)}\right) x_j^{(i)} \\
    \frac{\partial J}{\partial b} &= \frac{1}{m} \sum_{i=1}^{m} \left(f^{(i)} - y^{(i)}\right)
    \end{aligned}
    $$

    Work out on paper what the penalty adds to each. Then write the regularized gradient.
    """,
    hints=(
        r"Only one term of $\sum_j w_j^2$ contains $w_j$, and no term contains $b$.",
        "With `error = X @ w + b - y`, the product `X.T @ error` holds the n sums for the weights.",
    ),
    inputs=inputs.regression,
    example=Case(*TINY, 6.0),
    flawed=rare.also(gradient.gradient, rare.linear_gradient),
    returns=("dj_dw", "dj_db"),
)
def linear_gradient(X: Array, y: Array, w: Array, b: float, lambda_: float) -> Pair:
    """Return (dj_dw, dj_db): an array of shape (n,) and a number."""
    m = len(y)
    error = X @ w + b - y
    return X.T @ error / m + lambda_ / m * w, np.mean(error)


ONE_SIDED = Mistake(
    "one-sided", "Your difference moves to one side only. Compare J at +h with J at −h."
)
BY_H = Mistake("step-width", "The two points are 2h apart, but you divide by h.")
TIMES_H = Mistake("brackets", "Python reads `/ 2 * h` as `(… / 2) * h`. Add brackets.")
ALL_MOVED = Mistake(
    "all-moved", "You move all the weights together. For entry j, move only weight j."
)
NOT_RESTORED = Mistake(
    "not-restored", "A weight stays moved when you go on to the next. Start from w each time."
)
BACKWARDS = Mistake("wrong-sign", "Your difference is reversed. Subtract J at −h from J at +h.")
ALIASED = Mistake(
    "same-array",
    "Both your calls of J see the same weights. `up = w` does not copy an array: both names "
    "then change together.",
)


def curved_functions(rng: Rng) -> Iterator[Case]:
    # A quadratic would hide the value of h, and a sum of separate terms an unrestored weight.
    for n, h in (3, 0.1), (4, 0.05), (2, 0.2), (1, 0.1):
        J = Given(
            "lambda w: np.exp(c @ w / 3) + np.sum(np.power(w, 3))",
            {"c": inputs.numbers(rng, n)},
        )
        yield Case(J, inputs.numbers(rng, n), h, when="there is only one weight" * (n == 1))


def flawed_slopes(slip: Slips, J: Callable[[Array], float], w: Array, h: float) -> Array:
    n = len(w)
    moves = h * (np.ones((n, n)) if slip(ALL_MOVED) else np.eye(n))
    starts = w + (np.tri(n, k=-1) * -h if slip(NOT_RESTORED) else np.zeros((n, n)))
    back = 0 if slip(ONE_SIDED) else 1
    rises = [
        J(start + move) - J(start - back * move) for start, move in zip(starts, moves, strict=True)
    ]
    width = slip.pick((1 + back) * h, {BY_H: h, TIMES_H: 2 / h})
    return np.array(rises) / width * slip.pick(1, {BACKWARDS: -1, ALIASED: 0})


@assignment.function(
    title="A test for any gradient",
    points=3,
    section="4#checking-a-gradient-with-finite-differences",
    text=r"""
    Outside this course there is no `check`. How would you know that a gradient is right? Measure
    the slope. Move weight $j$ a little up and a little down, and keep the others where they are:

    $$
    \frac{\partial J}{\partial w_j} \approx \frac{J(w_j + h) - J(w_j - h)}{2h}
    $$

    Here `J` is a function: `J(w)` gives the cost for a whole array of weights. Return the measured
    slope for every weight. The caller's `w` must be unchanged afterwards.
    """,
    hints=(
        "Loop over j. Each pass calls `J` twice.",
        "Make `move = np.zeros(len(w))` and set `move[j] = h`. Then `w + move` is a new array.",
    ),
    inputs=curved_functions,
    example=Case(Given("lambda w: w[0] ** 2 * w[1]"), np.array([3.0, 2.0]), 0.5),
    flawed=flawed_slopes,
)
def measured_slopes(J: Callable[[Array], float], w: Array, h: float) -> Array:
    """Return the slope of J along each weight, an array of shape (n,)."""
    slopes = np.zeros(len(w))
    for j in range(len(w)):
        move = np.zeros(len(w))
        move[j] = h
        slopes[j] = (J(w + move) - J(w - move)) / (2 * h)
    return slopes


assignment.text("Use it on your own work. The two lines should agree.")
assignment.code(
    """
    rng = np.random.default_rng(0)
    X_demo, y_demo = rng.normal(size=(20, 3)), rng.normal(size=20)
    w_demo = rng.normal(size=3)

    def demo_cost(w):
        return np.squeeze(linear_cost(X_demo, y_demo, w, 1.0, 5.0))

    print("formula: ", np.array(linear_gradient(X_demo, y_demo, w_demo, 1.0, 5.0)[0]))
    print("measured:", np.array(measured_slopes(demo_cost, w_demo, 1e-5)))
    """,
    needs=["linear_cost", "linear_gradient", "measured_slopes"],
)

assignment.number(
    "idle_weight",
    title="A weight with nothing to do",
    points=2,
    section="4#the-shrink-factor",
    text=r"""
    None of the agent's $m = 40$ houses has a swimming pool, so the feature "pool area" is 0 in
    every example. Its weight starts at 8. She runs gradient descent with $\alpha = 0.1$ and
    $\lambda = 4$. What is this weight after 100 steps? Give three significant digits, or write
    the calculation in Python.
    """,
    hints=(
        r"When $x_j^{(i)} = 0$ for every $i$, what is left of $\partial J/\partial w_j$?",
        "Every step multiplies the weight by the same factor. Find it, and apply it 100 times.",
    ),
    answer=round(8 * 0.99**100, 4),
    tolerance=2e-3,
    wrong=[
        (8, Mistake("penalty-missing", "The data does not move this weight. What else does?")),
        (
            0,
            Mistake(
                "shrinks-to-zero",
                "Your weight vanishes far too quickly. Is λ divided by m? And each step removes a "
                "share of what is left, not a fixed amount.",
            ),
        ),
        (7.92, Mistake("one-step", "That is the weight after one step.")),
        (0.99, Mistake("factor-only", "That is the factor of one step, not the weight.")),
        (
            0.99**100,
            Mistake("factor-only", "That is the share that remains. The weight began at 8."),
        ),
        (8 * 0.995**100, gradient.PENALTY_HALF),
        (8 * 0.98**100, gradient.PENALTY_TWO),
        (8 * 0.9**100, gradient.NO_ALPHA),
        (8 * 1.01**100, gradient.UPHILL),
        (8 * 0.99**99, Mistake("off-by-one", "That is one step too few.")),
    ],
)


def steps(rng: Rng) -> Iterator[Case]:
    for case in inputs.regression(rng):
        *data, lambda_ = case.arguments
        yield Case(*data, int(rng.integers(11, 30)) / 100, lambda_, when=case.when)


def flawed_step(
    slip: Slips, X: Array, y: Array, w: Array, b: float, alpha: float, lambda_: float
) -> Pair:
    return gradient.step(
        slip, lambda w, b: gradient.gradient(slip, X, y, w, b, lambda_), w, b, alpha
    )


@assignment.function(
    title="Find the bugs",
    points=3,
    section="4#the-simultaneous-update",
    text=r"""
    The agent found this "shrink, then update" step in some old notes. It runs without an error
    message, but it has **four** bugs. Repair it, so that it takes one correct step of regularized
    gradient descent and leaves the caller's `w` unchanged.
    """,
    hints=(
        "Ask four questions. What is the error? What is shrunk? Which values does each update see? "
        "Whose array is written to?",
        "Compute the error once, from the old w and b, before anything is updated.",
    ),
    starter="""
    m, n = X.shape
    shrink = 1 - alpha * lambda_ / m
    for j in range(n):
        error = X @ w + b + y
        w[j] = shrink * w[j] - alpha * np.mean(error * X[:, j])
    error = X @ w + b + y
    b = shrink * b - alpha * np.mean(error)
    return w, b
    """,
    has_bug=True,
    inputs=steps,
    example=Case(*TINY, 0.1, 6.0),
    flawed=flawed_step,
    allow=("lecture_lib.linear.gradient",),
    returns=("w", "b"),
)
def repaired_step(X: Array, y: Array, w: Array, b: float, alpha: float, lambda_: float) -> Pair:
    """Return the new (w, b) after one step of gradient descent."""
    m = len(y)
    shrink = 1 - alpha * lambda_ / m
    error = X @ w + b - y
    return shrink * w - alpha * X.T @ error / m, b - alpha * np.mean(error)


IGNORES_B = Mistake("stop-ignores-b", "You stop when the weights are flat, although b is not.")
IGNORES_W = Mistake("stop-ignores-w", "You stop when b is flat, although the weights are not.")
SIGNED = Mistake(
    "stop-signed", "A large negative slope counts as small in your test. Use absolute values."
)
ANY_FLAT = Mistake("stop-any", "You stop when one slope is small. All of them must be.")
EITHER_FLAT = Mistake("stop-any", "You stop when w or b is flat. Both must be.")
BY_LENGTH = Mistake("stop-norm", "You test the length of the gradient. Test each entry.")
BY_STEP = Mistake(
    "stop-on-step", "You test the size of the step, α times the slope. Test the slope."
)
NEVER_STOPS = Mistake(
    "never-stops", "You always take `max_steps` steps, even when the slope is flat."
)
LATE = Mistake("stop-late", "You take one step after the slope is flat. Test first, then step.")
COUNT_HIGH = Mistake("off-by-one", "Your count is one too high. Count only the steps taken.")
COUNT_LOW = Mistake("off-by-one", "Your count is one too low. A loop variable starts at 0.")
NO_LIMIT = Mistake("no-limit", "You go on past `max_steps`.")
PAST_LIMIT = Mistake("no-limit", "You take one step more than `max_steps`.")
LOW_AT_LIMIT = Mistake(
    "off-by-one",
    "At the limit, your count is one too low. After a `for` loop, its variable has its last value.",
)
Slope = Callable[[Array, float], Pair]


def bowls(rng: Rng) -> Iterator[Case]:
    pull = "0.05 * (b - 1 + np.sum(w - best))"
    source = f"lambda w, b: (k * (w - best) + {pull}, c * (b - 1) + {pull})"
    # Either b or w is the last to settle, from above or from below.
    for k, c, side, limit in (
        (1.5, 0.6, 1, 40),
        (0.6, 1.5, -1, 40),
        (0.7, 0.7, 1, 40),
        (0.6, 0.6, -1, 4),
    ):
        best = inputs.numbers(rng, 3)
        w = best + side * (1 + rng.integers(0, 20, 3) / 100)
        when = "`max_steps` is reached before the slope is flat" * (limit == 4)
        yield Case(
            Given(source, {"k": k, "c": c, "best": best}),
            w,
            1.0 + side,
            0.5,
            0.05,
            limit,
            when=when,
        )
    slope = Given(source, {"k": 1, "c": 1, "best": best})
    yield Case(
        slope, best + 0.01, 1.0, 0.5, 0.05, 40, when="the slope is already flat at the start"
    )


def flawed_descent(
    slip: Slips, slope: Slope, w: Array, b: float, alpha: float, tolerance: float, max_steps: int
) -> tuple[Array, float, int]:
    measures: dict[Mistake, Callable[[Array], float]] = {
        IGNORES_B: lambda g: abs(g[:-1]).max(),
        IGNORES_W: lambda g: abs(g[-1]),
        SIGNED: lambda g: g.max(),
        ANY_FLAT: lambda g: abs(g).min(),
        EITHER_FLAT: lambda g: min(abs(g[:-1]).max(), abs(g[-1])),
        BY_LENGTH: lambda g: (g @ g) ** 0.5,
        BY_STEP: lambda g: alpha * abs(g).max(),
        NEVER_STOPS: lambda g: np.inf,
    }
    measure = slip.pick(lambda g: abs(g).max(), measures)
    taken, late, limit = (
        0,
        slip(LATE),
        slip.pick(max_steps, {NO_LIMIT: 40, PAST_LIMIT: max_steps + 1}),
    )
    flat = False
    while taken < limit:
        flat = measure(np.append(*slope(w, b))) < tolerance
        if late or not flat:
            w, b = gradient.step(slip, slope, w, b, alpha)
            taken += 1
        if flat:
            break
    return w, b, taken + slip.pick(0, {COUNT_HIGH: 1, COUNT_LOW: -1, LOW_AT_LIMIT: int(flat) - 1})


@assignment.function(
    title="Stop when it has converged",
    points=3,
    section="4#has-it-converged",
    text=r"""
    A fixed number of steps is a guess, and chapter 4 showed how wrong the guess can be. Write a
    descent that looks at the slope. `slope(w, b)` is a function that returns `(dj_dw, dj_db)`.

    Before each step, test the gradient. If **every** entry, the one for b too, is smaller than
    `tolerance` in absolute value, stop. Otherwise take one step with the learning rate `alpha`.
    Never take more than `max_steps` steps. Return the parameters and the number of steps taken.
    """,
    hints=(
        "`np.max(np.abs(dj_dw))` is the steepest slope among the weights. Do not forget `dj_db`.",
        "Inside `for taken in range(max_steps)`, `taken` is the number of steps so far. Return "
        "from inside the loop if the slope is flat, and after the loop if it never is.",
    ),
    inputs=bowls,
    example=Case(Given("lambda w, b: (w, b)"), np.array([8.0, -2.0]), 4.0, 0.5, 1.5, 10),
    flawed=flawed_descent,
    returns=("w", "b", "taken"),
)
def descend_until_flat(
    slope: Slope, w: Array, b: float, alpha: float, tolerance: float, max_steps: int
) -> tuple[Array, float, int]:
    """Return (w, b, taken), where taken is the number of steps."""
    for taken in range(max_steps):
        dj_dw, dj_db = slope(w, b)
        if np.max(np.abs(dj_dw)) < tolerance and abs(dj_db) < tolerance:
            return w, b, taken
        w, b = w - alpha * dj_dw, b - alpha * dj_db
    return w, b, max_steps


ONE_LAMBDA = Mistake("one-lambda", "You use one value of λ for all weights. Each has its own.")
FIRST_LAMBDA = ONE_LAMBDA._replace(message=f"{ONE_LAMBDA.message} (You use the first.)")
DOT_LAMBDA = Mistake(
    "penalty-summed",
    "You add the penalty terms of all weights together. Entry j needs only its own.",
    "4#the-gradient-line-by-line",
)


def separate_penalties(rng: Rng) -> Iterator[Case]:
    for case in inputs.regression(rng):
        X, y, w, b, lambda_ = case.arguments
        yield Case(X, y, w, b, lambda_ * (rng.permutation(len(w)) + 0.5), when=case.when)


def flawed_separate(slip: Slips, X: Array, y: Array, w: Array, b: float, lambdas: Array) -> Pair:
    wrong = {ONE_LAMBDA: lambdas.mean(), FIRST_LAMBDA: lambdas[0], DOT_LAMBDA: lambdas @ w / w}
    return gradient.gradient(slip, X, y, w, b, slip.pick(lambdas, wrong))


@assignment.function(
    title="A penalty for each weight",
    points=2,
    section="3#a-price-on-two-weights",
    text=r"""
    The agent trusts the four plain features, such as size and age. She does not trust their
    squares and cubes. So she gives each weight its own $\lambda_j$, and the penalty becomes

    $$
    \frac{1}{2m} \sum_{j=1}^{n} \lambda_j w_j^2
    $$

    Derive the gradient of the cost with this penalty, and write it. `lambdas` has shape (n,).
    """,
    hints=(
        "The part that comes from the errors does not change.",
        r"Only $\lambda_j w_j^2$ depends on $w_j$. Is that `lambdas * w` or `lambdas @ w`?",
    ),
    inputs=separate_penalties,
    example=Case(*TINY, np.array([0.0, 9.0])),
    flawed=flawed_separate,
    allow=("lecture_lib.linear.gradient",),
    returns=("dj_dw", "dj_db"),
)
def per_weight_gradient(X: Array, y: Array, w: Array, b: float, lambdas: Array) -> Pair:
    """Return (dj_dw, dj_db) when weight j is penalized by lambdas[j]."""
    dj_dw, dj_db = linear_gradient(X, y, w, b, 0)
    return dj_dw + lambdas * w / len(y), dj_db


PENALTY_BY_BATCH = Mistake(
    "penalty-by-batch",
    "Your penalty is divided by the size of the batch, so smaller batches get a stronger penalty. "
    "J divides it by the size of the whole data set.",
    "3#why-divide-by-2m",
)
PENALTY_BY_SIZE = PENALTY_BY_BATCH._replace(
    message=PENALTY_BY_BATCH.message.replace("the size of the batch", "`size`")
)
EVEN_BATCHES = Mistake(
    "even-batches",
    "You spread the rows evenly, as `np.array_split` does. Only the last batch may be shorter.",
)
ERRORS_BY_M = Mistake(
    "errors-by-m", "You divide a batch's errors by m. Average them over the batch itself."
)
ERRORS_BY_SIZE = Mistake(
    "short-batch", "The last batch is shorter, but you divide by the full batch size."
)
LAST_DROPPED = Mistake("last-batch-dropped", "You leave out the last, shorter batch.")
STALE = Mistake(
    "stale-parameters", "Every batch sees the starting w and b. Each must start from the last step."
)


def batches(rng: Rng) -> Iterator[Case]:
    sizes = (8, 5, 1.37), (7, 3, 2.57), (7, 5, 0.0), (6, 3, 3.17), (5, 5, 2.27), (3, 1, 1.87)
    for m, size, lambda_ in sizes:
        X, y, w = inputs.numbers(rng, m, 3), inputs.numbers(rng, m) + 3, inputs.numbers(rng, 3)
        yield Case(X, y, w, float(inputs.numbers(rng)), 0.15, lambda_, size)


def flawed_pass(
    slip: Slips, X: Array, y: Array, w: Array, b: float, alpha: float, lambda_: float, size: int
) -> Pair:
    m, first, stale = len(y), (w, b), slip(STALE)
    starts = range(0, m - size + 1 if slip(LAST_DROPPED) else m, size)
    cuts: Sequence[Any] = [slice(start, start + size) for start in starts]
    for batch in np.array_split(range(m), len(cuts)) if slip(EVEN_BATCHES) else cuts:
        rows, targets = X[batch], y[batch]
        at = first if stale else (w, b)
        error = prediction.error(slip, rows @ at[0] + at[1], targets)
        count = slip.pick(len(rows), {ERRORS_BY_M: m, ERRORS_BY_SIZE: size, gradient.NO_M: 1})
        divisor = slip.pick(m, {PENALTY_BY_BATCH: len(rows), PENALTY_BY_SIZE: size})
        for_w, for_b = gradient.penalty_term(slip, *at, lambda_, divisor)
        w, b = w - alpha * (error @ rows / count + for_w), b - alpha * (error.sum() / count + for_b)
    return w, b


@assignment.function(
    title="Mini-batches",
    points=4,
    section="4#the-simultaneous-update",
    text=r"""
    Next year the agent may have a million records, and one gradient over all of them is slow.
    **Mini-batch** descent estimates the gradient from a few rows, takes a step, and goes on to
    the next few rows.

    Write one pass over the data. Take the rows in order, `size` at a time; the last batch may be
    shorter. Take one step for each batch. In that step, replace the mean over all $m$ examples by
    the mean over the batch. The goal is still to minimize the same $J$, so think about what the
    penalty must be divided by.
    """,
    hints=(
        "`for start in range(0, m, size)` and `X[start:start + size]` give the batches, "
        "the short one too.",
        "`linear_gradient` on a batch would divide λ by the number of rows in the batch. "
        "Call it with λ = 0, and add the penalty term of J yourself.",
    ),
    inputs=batches,
    example=Case(*TINY, 0.1, 6.0, 2),
    flawed=flawed_pass,
    returns=("w", "b"),
    allow=("lecture_lib.linear.gradient",),
)
def mini_batch_pass(
    X: Array, y: Array, w: Array, b: float, alpha: float, lambda_: float, size: int
) -> Pair:
    """Return the new (w, b) after one step for each batch of `size` rows."""
    m = len(y)
    for start in range(0, m, size):
        batch = slice(start, start + size)
        dj_dw, dj_db = linear_gradient(X[batch], y[batch], w, b, 0)
        w, b = w - alpha * (dj_dw + lambda_ / m * w), b - alpha * dj_db
    return w, b


assignment.text(
    """
    ## Your functions on real houses

    This step has no points. The agent's records are 40 real sales from Ames, with size, bedrooms,
    floors and age. All products of these up to degree 3 give 34 features. The other sales stand
    for the houses that she will price in the future.

    Before you run the cell, predict: as λ grows, what happens to the error on her 40 houses, to
    the error on the others, and to the number of steps?
    """
)
assignment.code(
    """
    from lecture_lib import datasets, features

    houses, prices = datasets.ames()
    order = np.random.default_rng(0).permutation(len(prices))
    known, future = order[:40], order[40:]
    scaled = features.Standardizer().fit(houses[known]).transform(houses)
    powers = features.polynomial(scaled, 3)
    Z = features.Standardizer().fit(powers[known]).transform(powers)
    X_known, y_known = Z[known], prices[known]

    def fit_and_report(name, gradient, penalty):
        def slope(w, b):
            dj_dw, dj_db = gradient(X_known, y_known, np.array(w), b, penalty)
            return np.array(dj_dw), dj_db

        w, b, taken = descend_until_flat(slope, np.zeros(34), 0.0, 0.03, 0.02, 20_000)
        w = np.array(w)
        J = np.squeeze(linear_cost(X_known, y_known, w, b, 0))
        J_future = np.squeeze(linear_cost(Z[future], prices[future], w, b, 0))
        print(f"{name:<13}{(2 * J)**0.5:7.1f}{(2 * J_future)**0.5:8.1f}{taken:7}")

    print("Root mean squared error, in thousands of dollars")
    print("λ              known  future  steps")
    for strength in [0, 1, 100, 500, 2000]:
        fit_and_report(strength, linear_gradient, strength)
    strengths = np.repeat([1.0, 1000.0], [4, 30])  # plain features first
    fit_and_report("1, then 1000", per_weight_gradient, strengths)
    """,
    needs=["linear_cost", "linear_gradient", "descend_until_flat", "per_weight_gradient"],
)
assignment.text(
    """
    The error on the known houses only rises with λ. The error on the future houses first falls
    and then rises: that is overfitting at one end and underfitting at the other. A penalty also
    makes the cost a rounder bowl, so descent needs far fewer steps. With λ = 0 it is still not
    flat when it reaches the limit.

    The last row is the best. Knowing which features to trust is worth more than any single λ.
    We looked at the future houses to see this, which the agent cannot do. Chapter 9 shows how to
    choose λ from the known houses alone.
    """
)
