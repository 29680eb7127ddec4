"""Chapter 8: the normal equation, and how it changes when the cost does."""

from collections.abc import Iterator

import numpy as np

from lecture_lib.checks.authoring import Array, Assignment, Case, Mistake, Rng, Slips
from lecture_lib.questions.mistakes import cost, inputs, normal, rare
from lecture_lib.questions.mistakes.gradient import Pair

assignment = Assignment(
    "normal-equation",
    "The normal equation",
    """
    A food laboratory measures the fat in meat by chemical analysis, which takes hours. A
    near-infrared spectrometer takes seconds. It gives the absorbance at 100 wavelengths, and a
    linear model can turn those into a fat content. But neighbouring wavelengths give almost the
    same reading, so gradient descent would need millions of steps.

    You will calibrate the instrument with no steps at all. Then the laboratory changes what it
    wants three times, and each time you derive a new normal equation.

    This assignment follows chapter 8, and takes about 90 minutes. `X` has shape (m, n) and no
    column of ones. `A` is `X` with that column in front, and $\\theta = (b, w_1, \\dots, w_n)$.
    Chapter 8 calls the table with the ones $X$; we call it $A$, because most functions here are
    given `X` without the ones and need a name for each table.
    No function may change the arrays that it is given.
    """,
)

X_TINY, Y_TINY = np.array([[0.0], [1.0], [2.0]]), np.array([1.0, 1.0, 7.0])


def data_sets(rng: Rng) -> Iterator[Case]:
    for m, n, lambda_, when in inputs.shapes(rng):
        # Spare rows keep λ = 0 well conditioned; a shift keeps X from being nearly centred.
        m += 4 * (lambda_ == 0)
        yield Case(inputs.numbers(rng, m, n) + 1, inputs.numbers(rng, m) + 3, lambda_, when=when)


ONES_LAST = Mistake(
    "ones-last", "Your ones are the last column. θ starts with b, so put them first."
)
ONES_ROW = Mistake("ones-row", "You add a row of ones. Each example needs a 1, so add a column.")
ZEROS = Mistake("zeros-for-ones", "Your new column holds zeros, so b would have no effect.")
OVERWRITTEN = Mistake("ones-overwrite", "Your ones replace the first feature. Keep every feature.")


ONE_ADDED = Mistake(
    "one-added", "You add 1 to every entry. `+` joins lists, but it adds to an array's entries."
)


def flawed_ones(slip: Slips, X: Array) -> Array:
    ones = np.ones(len(X))
    wrong = {ONES_LAST: np.c_[X, ones], ONES_ROW: np.vstack([np.ones(X.shape[1]), X])}
    wrong |= {ZEROS: np.c_[0 * ones, X], OVERWRITTEN: np.c_[ones, X[:, 1:]], ONE_ADDED: X + 1}
    return slip.pick(np.c_[ones, X], wrong)


@assignment.function(
    title="The column of ones",
    points=1,
    section="8#the-column-of-ones-and",
    text=r"""
    The bias is just the weight of a feature that is always 1. Build the matrix $A$ for which
    $A\theta$ equals $Xw + b$.
    """,
    hints=(
        "b is the first entry of θ. Which column of A does it multiply?",
        "`np.ones(m)` makes the column, and `np.column_stack` joins columns side by side.",
    ),
    inputs=lambda rng: (case.with_arguments(case.arguments[0]) for case in data_sets(rng)),
    example=Case(np.array([[5.0, 7.0], [6.0, 8.0]])),
    flawed=flawed_ones,
)
def with_ones(X: Array) -> Array:
    """Return A, of shape (m, n + 1)."""
    return np.column_stack([np.ones(len(X)), X])


assignment.number(
    "theta_by_hand",
    title="Two equations by hand",
    points=2,
    section="8#adding-the-penalty",
    text=r"""
    Setting the gradient of the regularized cost to zero gives the normal equation:

    $$
    \left(A^\top A + \lambda L\right) \theta = A^\top y
    $$

    where $L$ is a diagonal matrix that says which parameters are penalized. Three samples have the
    absorbances $x = 1, 2, 3$ and the fat contents $y = 2, 3, 7$. Take $\lambda = 2$. Write out the
    two equations and solve them on paper. Answer with a list, `[b, w]`.
    """,
    hints=(
        r"$A^\top A$ has the rows $(m, \sum x)$ and $(\sum x, \sum x^2)$. "
        r"$A^\top y$ is $(\sum y, \sum xy)$.",
        "λ is added to only one of the four entries. Which parameter is penalized?",
    ),
    answer=[1.5, 1.25],
    tolerance=5e-3,
    wrong=[
        (
            [1.25, 1.5],
            Mistake(
                "wrong-order",
                "Check the order of your list: b comes first.",
                "8#the-column-of-ones-and",
            ),
        ),
        ([-1, 2.5], cost.NO_PENALTY),
        ([9 / 22, 73 / 44], normal.LAMBDA_I),
        ([-3 / 17, 73 / 34], normal.ZERO_MISPLACED),
        ([2.75, 0.625], normal.TIMES_M),
        ([0.25, 1.875], normal.OVER_M),
        ([2 / 3, 5 / 3], normal.HALVED),
        ([4, 1.25], normal.CENTRED_BIAS),
    ],
)


@assignment.function(
    title="The solver",
    points=3,
    section="8#adding-the-penalty",
    text="""
    Now do the same for any number of features. Build the system and solve it. Return the weights
    and the bias separately, as the rest of the course does.
    """,
    hints=(
        "Start L from `np.eye(n + 1)` and change one entry.",
        "`np.linalg.solve(M, v)` returns the θ for which `M @ θ` equals `v`. Then slice θ.",
    ),
    inputs=data_sets,
    example=Case(X_TINY, Y_TINY, 4.0),
    flawed=rare.also(normal.normal_equation, rare.normal_equation),
    returns=("w", "b"),
)
def normal_equation(X: Array, y: Array, lambda_: float) -> Pair:
    """Return the (w, b) with the lowest regularized cost: an array of shape (n,) and a number."""
    A = with_ones(X)
    L = np.eye(A.shape[1])
    L[0, 0] = 0
    theta = np.linalg.solve(A.T @ A + lambda_ * L, A.T @ y)
    return theta[1:], theta[0]


assignment.choice(
    "twin_channels",
    title="Two identical channels",
    points=1,
    section="8#when-there-is-no-single-answer",
    text=r"""
    By a wiring fault, channels 1 and 2 of the spectrometer always give exactly the same reading.
    With $\lambda = 0$, the system has no single solution. What happens with a small $\lambda > 0$?
    """,
    hints=(
        "The predictions depend only on the sum w₁ + w₂. Suppose that this sum must be 4.",
        "Compare the penalty for (4, 0), for (2, 2) and for (10, −6).",
    ),
    options={
        "There is still no single solution, because the columns are still equal.": Mistake(
            "still-singular", "Many pairs predict equally well. Do they have the same penalty?"
        ),
        "One channel gets all the weight, and the other gets exactly 0.": Mistake(
            "l2-selects", "Is that the split with the smallest sum of squares? Try some numbers."
        ),
        "The two weights are large, with opposite signs, so that they cancel.": Mistake(
            "cancelling-weights", "Such weights do not improve the fit. What do they cost?"
        ),
        "There is a single solution, in which the two weights are equal.": None,
    },
)

assignment.number(
    "solve_seconds",
    title="A finer instrument",
    points=1,
    section="8#normal-equation-or-gradient-descent",
    text="""
    On the laboratory's computer, solving the system takes 0.2 seconds for 2,000 channels, once the
    matrix is built. A new instrument has 10,000 channels. From the way that the work grows with
    $n$, about how many seconds will solving take?
    """,
    hints=(
        "Elimination removes n unknowns, one after another. Each removal changes a whole table.",
        "n is 5 times larger. Raise 5 to the power with which the work grows.",
    ),
    answer=25,
    tolerance=0.02,
    wrong=[
        (
            1,
            Mistake(
                "linear-growth", "One step of gradient descent grows like that. Solving does not."
            ),
        ),
        (
            5,
            Mistake(
                "square-growth", "That is how the size of the matrix grows. Solving is more work."
            ),
        ),
        (125, Mistake("factor-only", "Is that a time, or the factor by which the time grows?")),
        (0.2, Mistake("no-growth", "There are no steps, but the work still depends on n.")),
    ],
)


def stacked(rng: Rng) -> Iterator[Case]:
    for case in data_sets(rng):
        X, y, lambda_ = case.arguments
        yield case.with_arguments(normal.with_ones(X), y, lambda_)


@assignment.function(
    title="Find the bugs",
    points=2,
    section="8#adding-the-penalty",
    text="""
    The instrument came with this calibration code. Two bugs make it minimize a different cost from
    ours. A third fault does not show on small examples, but wastes time and digits on real spectra.
    Repair all three.
    """,
    hints=(
        "Add 100 to every y. The weights should not change. Do they? "
        "Then compare with the equation in question 2, symbol by symbol.",
        "You need θ. You do not need the inverse of anything.",
    ),
    starter="""
    m, size = A.shape
    penalty = lambda_ / m * np.eye(size)
    return np.linalg.inv(A.T @ A + penalty) @ A.T @ y
    """,
    has_bug=True,
    inputs=stacked,
    example=Case(normal.with_ones(X_TINY), Y_TINY, 4.0),
    flawed=normal.theta,
    forbid=dict.fromkeys(["numpy.linalg.inv", "numpy.linalg.pinv"], normal.INVERSE),
)
def repaired_calibration(A: Array, y: Array, lambda_: float) -> Array:
    """Return theta, of shape (n + 1,). A already has its column of ones."""
    penalty = lambda_ * np.eye(A.shape[1])
    penalty[0, 0] = 0
    return np.linalg.solve(A.T @ A + penalty, A.T @ y)


TRUST_IGNORED = Mistake("trust-ignored", "Every sample counts equally in your fit. Use `trust`.")
TRUST_SQUARED = Mistake(
    "trust-squared", "Each sample counts with the square of its trust. It appears twice in AᵀA."
)
TRUST_ROOT = Mistake("trust-root", "Each sample counts with the square root of its trust.")
TRUST_SCALED = Mistake(
    "trust-normalized", "You rescale the trusts to add to 1, which changes the effect of λ."
)
LEFT_ONLY = Mistake("trust-one-side", "The trusts are in your matrix, but not on the right side.")
RIGHT_ONLY = Mistake("trust-one-side", "The trusts are on your right side, but not in the matrix.")


def trusted_samples(rng: Rng) -> Iterator[Case]:
    for case in data_sets(rng):
        trust = np.abs(inputs.numbers(rng, len(case.arguments[1]))) + 0.5
        yield case.with_arguments(*case.arguments, trust)


ONES_UNWEIGHTED = Mistake(
    "ones-unweighted",
    "You scale the rows of X and y, but not the column of ones. The trust covers the whole error.",
)


def flawed_trust(slip: Slips, X: Array, y: Array, lambda_: float, trust: Array) -> Pair:
    A = normal.with_ones(X)
    s = trust ** slip.pick(1.0, {TRUST_IGNORED: 0, TRUST_SQUARED: 2, TRUST_ROOT: 0.5})
    s = s / s.sum() if slip(TRUST_SCALED) else s
    A[:, 0] /= np.sqrt(s) if slip(ONES_UNWEIGHTED) else 1
    left, right = slip.pick((s, s), {LEFT_ONLY: (s, s**0), RIGHT_ONLY: (s**0, s)})
    penalty = normal.strength(slip, lambda_, len(y)) * normal.penalty_matrix(slip, A.shape[1])
    return normal.split(slip, normal.solve(slip, A.T * left @ A, penalty, A.T * right @ y))


@assignment.function(
    title="Some samples are more reliable",
    points=3,
    section="8#deriving-the-normal-equation",
    text=r"""
    Some fat contents were analysed several times, and are more precise. The laboratory gives each
    sample a trust $s_i > 0$, and wants the minimum of

    $$
    \sum_{i=1}^{m} s_i \left(f^{(i)} - y^{(i)}\right)^2 + \lambda \sum_{j=1}^{n} w_j^2
    $$

    We have left out the common factor $1/2m$, because it does not move the minimum. Derive the
    normal equation for this cost, and solve it.
    """,
    hints=(
        r"Half the gradient of the first sum is $A^\top S (A\theta - y)$, where $S$ is the "
        "diagonal matrix of the trusts.",
        "Add the penalty's part, set the total to zero, and collect the terms with θ on the left. "
        "`A.T * trust` is AᵀS.",
    ),
    inputs=trusted_samples,
    example=Case(X_TINY, Y_TINY, 1.0, np.array([1.0, 2.0, 1.0])),
    flawed=flawed_trust,
    returns=("w", "b"),
)
def trusted_fit(X: Array, y: Array, lambda_: float, trust: Array) -> Pair:
    """Return the best (w, b) when sample i's squared error is multiplied by trust[i]."""
    A = with_ones(X)
    L = np.diag([0] + [1] * X.shape[1])
    theta = np.linalg.solve((A.T * trust) @ A + lambda_ * L, (A.T * trust) @ y)
    return theta[1:], theta[0]


TO_ZERO = Mistake("old-ignored", "Your weights shrink towards 0, not towards `w_old`.")
AWAY = Mistake("old-sign", "Your weights are pulled towards −`w_old`. Check the sign.")
OLD_UNSCALED = Mistake("old-unscaled", "On your right side, `w_old` is not multiplied by λ.")
CHANGE_ONLY = Mistake("change-only", "You return the change from `w_old`. Add `w_old` back.")
ADDED_AFTER = Mistake(
    "old-added-after",
    "You fit y and then add `w_old`. The change should fit only what `w_old` does not explain.",
)


def old_calibrations(rng: Rng) -> Iterator[Case]:
    for case in data_sets(rng):
        yield case.with_arguments(*case.arguments, inputs.numbers(rng, case.arguments[0].shape[1]))


def flawed_recalibration(slip: Slips, X: Array, y: Array, lambda_: float, w_old: Array) -> Pair:
    A, lambda_ = normal.with_ones(X), normal.strength(slip, lambda_, len(y))
    wrong = {TO_ZERO: (0, 0), AWAY: (-lambda_, 0), OLD_UNSCALED: (1, 0), ADDED_AFTER: (0, 1)}
    pull, added = slip.pick((lambda_, 0), {**wrong, CHANGE_ONLY: (lambda_, -1)})
    penalty = lambda_ * normal.penalty_matrix(slip, A.shape[1])
    theta = normal.solve(slip, A.T @ A, penalty, A.T @ y + pull * np.append(0, w_old))
    w, b = normal.split(slip, theta)
    return w + added * w_old, b


@assignment.function(
    title="Shrink towards what you knew",
    points=3,
    section="8#adding-the-penalty",
    text=r"""
    The lamp of the spectrometer has been replaced, and the old weights $w^\text{old}$ are now a
    little wrong. There are only a few new samples. Shrinking towards 0 would throw away all that
    the laboratory knew. So penalize the distance from the old weights:

    $$
    \sum_{i=1}^{m} \left(f^{(i)} - y^{(i)}\right)^2
    + \lambda \sum_{j=1}^{n} \left(w_j - w_j^\text{old}\right)^2
    $$

    Find the minimum. The bias stays free.
    """,
    hints=(
        r"Call the change $v = w - w^\text{old}$. Write the cost in terms of $v$. "
        "Does it look familiar?",
        "It is the usual cost, with another target: what is left of y after the old weights' "
        "prediction. Your `normal_equation` can find v.",
    ),
    inputs=old_calibrations,
    example=Case(X_TINY, Y_TINY, 2.0, np.array([5.0])),
    flawed=flawed_recalibration,
    returns=("w", "b"),
    allow=("lecture_lib.linear.fit", "lecture_lib.linear.normal_equation"),
)
def recalibrate(X: Array, y: Array, lambda_: float, w_old: Array) -> Pair:
    """Return the best (w, b) when the penalty pulls w towards w_old."""
    change, b = normal_equation(X, y - X @ w_old, lambda_)
    return w_old + change, b


PLAIN_PENALTY = Mistake("plain-penalty", "You penalize the weights, not their differences.")
B_NEIGHBOUR = Mistake(
    "bias-penalized",
    "Your penalty includes the difference between b and the first weight.",
    "3#why-b-is-left-out",
)
WRAPPED = Mistake("wrapped", "You treat the last and first channels as neighbours. They are not.")
END_TIED = Mistake(
    "extra-difference", "Your penalty also pulls an end weight to 0. There are n − 1 differences."
)
START_TIED = END_TIED._replace(message=f"{END_TIED.message} Look at the first weight.")
BOTH_TIED = END_TIED._replace(message=f"{END_TIED.message} The end weights have one neighbour.")
SUMS = Mistake("sum-for-difference", "You penalize sums of neighbours. One of them needs a minus.")


SHIFTED = Mistake(
    "differences-shifted",
    "Your differences start at b and stop before the last weight. In θ, weight j is entry j.",
    "8#the-column-of-ones-and",
)
NO_FIRST_PAIR = Mistake("difference-missing", "The first two weights are not tied together.")
NO_LAST_PAIR = Mistake("difference-missing", "The last two weights are not tied together.")


def flawed_smooth(slip: Slips, X: Array, y: Array, lambda_: float) -> Pair:
    A = normal.with_ones(X)
    each = np.eye(A.shape[1])
    rows, first, last = np.diff(each[1:], axis=0), each[1], each[-1]
    extra = {B_NEIGHBOUR: [first - each[0]], WRAPPED: [first - last], END_TIED: [last]}
    extra |= {START_TIED: [first], BOTH_TIED: [first, last]}
    cut = {SHIFTED: np.diff(each[:-1], axis=0), NO_FIRST_PAIR: rows[1:], NO_LAST_PAIR: rows[:-1]}
    rows = slip.pick(rows, {PLAIN_PENALTY: each[1:], SUMS: np.abs(rows), **cut})
    rows = np.vstack([rows, *slip.pick([], extra)])
    penalty = normal.strength(slip, lambda_, len(y)) * rows.T @ rows
    return normal.split(slip, normal.solve(slip, A.T @ A, penalty, A.T @ y))


@assignment.function(
    title="Smooth weights",
    points=4,
    section="8#adding-the-penalty",
    text=r"""
    Physics says that neighbouring wavelengths should have similar weights. A penalty can say that
    too. Leave the size of the weights free, and penalize the differences between neighbours:

    $$
    \sum_{i=1}^{m} \left(f^{(i)} - y^{(i)}\right)^2
    + \lambda \sum_{j=1}^{n-1} \left(w_{j+1} - w_j\right)^2
    $$

    Derive the normal equation for this cost, and solve it. The bias is no one's neighbour.
    """,
    hints=(
        r"Find a matrix $R$ for which $R\theta$ lists the $n - 1$ differences. Write it out for "
        r"$n = 3$. The penalty is then $\lambda \lVert R\theta \rVert^2$.",
        r"Half the gradient of $\lVert A\theta \rVert^2$ is $A^\top A \theta$. The same rule "
        "holds for $R$. Each row of $R$ has one −1 and one +1, and its first column is 0.",
    ),
    inputs=lambda rng: (case for case in data_sets(rng) if len(case.arguments[1]) > 1),
    example=Case(np.array([[1.0, 0.0], [0.0, 1.0], [0.0, 0.0]]), np.array([8.0, 2.0, 1.0]), 1.0),
    flawed=flawed_smooth,
    returns=("w", "b"),
)
def smooth_fit(X: Array, y: Array, lambda_: float) -> Pair:
    """Return the best (w, b) when differences between neighbouring weights are penalized."""
    A = with_ones(X)
    R = np.diff(np.eye(A.shape[1])[1:], axis=0)
    theta = np.linalg.solve(A.T @ A + lambda_ * R.T @ R, A.T @ y)
    return theta[1:], theta[0]


assignment.text(
    """
    ## Your functions on real spectra

    This step has no points. It calibrates on 60 real samples of meat, and tests on the other 155.
    There are 101 parameters and only 60 samples, so λ = 0 has no single solution. All channels have
    the same unit, so we do not standardize them.

    Before you run the cells, predict: what do the weights look like when λ is almost 0?
    """
)
assignment.code(
    """
    from lecture_lib import datasets

    spectra, fat = datasets.meats()
    order = np.random.default_rng(0).permutation(len(fat))
    analysed, unseen = order[:60], order[60:]

    def test_error(fit, strength):
        w, b = fit(spectra[analysed], fat[analysed], strength)
        return np.sqrt(np.mean((spectra[unseen] @ w + b - fat[unseen]) ** 2))

    print("Root mean squared test error, in percent fat")
    print(f"Always the mean: {np.std(fat[unseen]):.1f}")
    print("      λ   plain  smooth")
    for strength in [1e-10, 1e-8, 1e-6, 1e-4, 1e-2, 1, 100]:
        plain = test_error(normal_equation, strength)
        smooth = test_error(smooth_fit, strength)
        print(f"{strength:7g}{plain:8.2f}{smooth:8.2f}")
    """,
    needs=["normal_equation", "smooth_fit"],
)
assignment.code(
    """
    from lecture_lib.figures import colors, panels, show

    fig, axes = panels(2)
    fits = [("Almost no penalty", normal_equation, 1e-10), ("Smooth", smooth_fit, 1e-2)]
    for ax, (title, fit, strength) in zip(axes, fits):
        weights = fit(spectra[analysed], fat[analysed], strength)[0]
        ax.plot(np.linspace(850, 1050, 100), weights, color=colors.WEIGHT)
        ax.set(title=title, xlabel="Wavelength (nm)", ylabel="Weight")
    show(fig, "Unpenalized weights are huge and jagged; smooth ones form a few broad peaks.")
    """,
    needs=["normal_equation", "smooth_fit"],
    draws=True,
)
assignment.text(
    """
    A good λ brings the error down to about a quarter of the error of guessing the mean. The two
    penalties predict about equally well at their best, but the smooth one suffers less from a λ
    that is too large.

    Now compare the two vertical axes. With almost no penalty, neighbouring channels get huge
    weights of opposite sign, which magnify the noise. The smooth weights form a curve that a
    chemist can read. Chapter 15 returns to these spectra, and chooses λ without the test set.
    """
)
