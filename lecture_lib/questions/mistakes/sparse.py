"""Mistakes in soft thresholding and in the methods that use it, and inputs that show them."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from lecture_lib.checks import kinds
from lecture_lib.checks.authoring import Array, Case, Mistake, Rng, Slips
from lecture_lib.questions.mistakes import common, inputs, prediction

HARD = Mistake(
    "hard-threshold",
    "You remove the small values, but leave the large ones as they are. They shrink too.",
    "11#soft-thresholding",
)
CROSSES = Mistake(
    "crosses-zero",
    "Your small values pass through 0. They must stop there.",
    "11#soft-thresholding",
)
SIGN_LOST = Mistake(
    "sign-lost", "Negative values come out positive. Keep the sign.", "11#soft-thresholding"
)
ONE_SIDED = Mistake(
    "negatives-zeroed",
    "Every negative value becomes 0. A large negative one survives.",
    "11#soft-thresholding",
)
AWAY = Mistake(
    "negatives-grow",
    "You move negative values away from 0. Move them towards it.",
    "11#soft-thresholding",
)
OUTWARDS = Mistake(
    "moves-outwards", "You move values away from 0. Move them towards it.", "11#soft-thresholding"
)
NO_MINUS = Mistake(
    "lower-threshold",
    "Your small values grow. The lower threshold is −t, not t.",
    "11#soft-thresholding",
)
SMALL_KEPT = Mistake(
    "small-kept", "Values inside the threshold stay. They become 0.", "11#soft-thresholding"
)
CLIPPED = Mistake(
    "clipped", "You return the part that thresholding takes away.", "11#soft-thresholding"
)
DIVIDES = Mistake(
    "ridge-for-lasso", "You divide, as ridge does. The lasso subtracts.", "11#soft-thresholding"
)
NO_THRESHOLD = common.PENALTY_MISSING.worded(
    "Nothing is thresholded, so no value becomes 0.", "11#soft-thresholding"
)

OLD_SIGN = Mistake(
    "old-sign-kept",
    "Each new weight takes the sign of the old one, so no weight can cross 0 or leave it. "
    "Use the sign of the value that you threshold.",
    "11#soft-thresholding",
)


def threshold(slip: Slips, p: Any, t: Any, old: Any = None) -> Any:
    """S(p, t). `old` is the weight before the update, whose sign can be taken for p's."""
    if old is not None and slip(OLD_SIGN):
        return np.sign(old) * np.maximum(abs(p) - t, 0)
    sign, large = np.sign(p), abs(p) > t
    wrong = {
        HARD: lambda: p * large,
        CROSSES: lambda: p - sign * t,
        SIGN_LOST: lambda: (abs(p) - t) * large,
        ONE_SIDED: lambda: np.maximum(p - t, 0),
        AWAY: lambda: (p - t) * large,
        OUTWARDS: lambda: (p + sign * t) * large,
        NO_MINUS: lambda: p - t * np.sign(p - t) - p * (p == t),
        SMALL_KEPT: lambda: p - sign * t * large,
        CLIPPED: lambda: np.clip(p, -t, t),
        NO_THRESHOLD: lambda: p,
    }
    return slip.pick(lambda: (p - sign * t) * large, wrong)()


OWN_PART = Mistake(
    "own-part-removed",
    "Your r has the contribution of feature j taken out too. It is what the *other* features "
    "leave unexplained.",
    "11#coordinate-descent",
)
OWN_TWICE = OWN_PART._replace(
    message="You subtract the contribution of feature j twice. Add it back."
)
OWN_UNSCALED = OWN_PART.worded(
    "You add the old weight to the pull as it is. That puts feature j back only if q is 1."
)
BACKWARDS = Mistake("sweep-backwards", "You update the last weight first. Start with weight 0.")
OTHERS_IGNORED = Mistake(
    "others-ignored", "You fit each feature to y itself, and not to r.", "11#coordinate-descent"
)
STALE = Mistake(
    "stale-weights",
    "Your updates see the weights from before the sweep. Each needs the newest ones.",
    "11#coordinate-descent",
)
NO_Q = Mistake(
    "no-q", "You do not divide by q, the column's dot product with itself.", "11#soft-thresholding"
)
Q_IS_M = Mistake(
    "q-is-m",
    "You divide by m. That equals q only for standardized columns.",
    "11#soft-thresholding",
)
Q_ROOT = Mistake(
    "q-root", "You divide by the length of the column, and not its square.", "11#soft-thresholding"
)
DIVIDED_FIRST = Mistake(
    "divided-first",
    "You divide first and threshold by λ afterwards. Check the order.",
    "11#soft-thresholding",
)
BY_M = Mistake(
    "threshold-by-m", "Your threshold is λ/m. The m has cancelled in mJ.", "11#soft-thresholding"
)
TIMES_M = Mistake(
    "threshold-times-m", "Your threshold is mλ. The m has cancelled in mJ.", "11#soft-thresholding"
)
HALF = common.THRESHOLD_HALF.worded(
    "Your threshold is λ/2. The L1 penalty has no ½.", "11#the-lasso-cost"
)
FROM_ZERO = Mistake(
    "start-ignored", "You start from zeros. Start from the given w.", "11#coordinate-descent"
)
FIRST_SKIPPED = common.FIRST_WEIGHT_SKIPPED.worded(
    "You skip the first weight. b is not in w.",
    "7#counting-from-1-and-from-0",
)
L2_MISSING = Mistake("l2-missing", "Your result does not depend on `lambda_2`.", share=0)
L2_DOUBLE = Mistake(
    "l2-doubled",
    "Your L2 term is doubled. The derivative cancels the ½.",
    "4#the-gradient-line-by-line",
)
L2_HALF = Mistake(
    "l2-halved",
    "Your L2 term keeps its ½. The derivative cancels it.",
    "4#the-gradient-line-by-line",
)
L2_BY_M = Mistake(
    "l2-by-m", "You divide `lambda_2` by m. The m has cancelled in mJ.", "11#soft-thresholding"
)
L2_SIGN = Mistake("l2-sign", "Your L2 term makes the weights larger. Check its sign.")
L2_AFTER = Mistake(
    "l2-after", "You divide by 1 + λ₂ as a separate step. That needs q = 1.", "11#soft-thresholding"
)
L2_STALE = Mistake(
    "l2-in-pull", "Your L2 term uses the old weight. Solve for the new weight, on both sides."
)
L2_SUBTRACTED = Mistake(
    "l2-in-threshold", "You add λ₂ to the threshold. Does ridge subtract?", "11#soft-thresholding"
)
L2_OUTSIDE = kinds.BRACKETS.worded(
    "You add λ₂ after the division. Python reads `a / q + c` as `(a / q) + c`: add brackets."
)
SWAPPED = Mistake(
    "penalties-swapped", "Your two λ are exchanged. Which one makes zeros?", "11#soft-thresholding"
)


def centred_problems(rng: Rng) -> Iterator[Case]:
    """Cases of (X, y, w, λ), with strong pulls of both signs and one feature that does nothing."""
    for m, n, lambda_ in (8, 3, 3.37), (11, 4, 4.57), (9, 3, 2.63), (7, 3, 0.0):
        mixing = np.eye(n) + 0.08 * rng.uniform(0.5, 1, (n, n))
        raw = rng.normal(size=(m, n))
        X = np.linalg.qr(raw - raw.mean(0))[0] @ mixing * rng.uniform(1.9, 2.2, n)
        truth = np.array([3, -3, 0, 2][:n])
        start = truth * [1, 1, 1, -1][:n]  # The fourth weight must change its sign.
        yield Case(X, X @ truth, (start + inputs.numbers(rng, n) / 2).round(2), lambda_)
    yield Case(X, X @ truth, np.zeros(n), 2.17, when="the weights start at 0")


def sweep(
    slip: Slips, X: Array, y: Array, w: Array, lambda_: float, lambda_2: float | None = None
) -> Array:
    """One sweep of coordinate descent; with `lambda_2`, for the elastic net."""
    m, start = len(y), w * (not slip(FROM_ZERO))
    added, after, pull, outside = 0.0, 1.0, 0.0, 0.0
    if lambda_2 is not None:
        lambda_, lambda_2 = (lambda_2, lambda_) if slip(SWAPPED) else (lambda_, lambda_2)
        # For each mistake: how much of λ₂ goes into q, a later division, the pull, the threshold.
        places: dict[Mistake, tuple[float, ...]] = {
            L2_MISSING: (0, 0, 0, 0),
            L2_OUTSIDE: (0, 0, 0, 0),
            L2_DOUBLE: (2, 0, 0, 0),
            L2_HALF: (0.5, 0, 0, 0),
            L2_BY_M: (1 / m, 0, 0, 0),
            L2_SIGN: (-1, 0, 0, 0),
            L2_AFTER: (0, 1, 0, 0),
            L2_STALE: (0, 0, 1, 0),
            L2_SUBTRACTED: (0, 0, 0, 1),
        }
        added, later, pull, more = lambda_2 * np.array(slip.pick((1, 0, 0, 0), places))
        after, lambda_ = 1 + later, lambda_ + more
        outside = lambda_2 * (L2_OUTSIDE in slip.active)
    t, w = lambda_ * slip.pick(1, {BY_M: 1 / m, TIMES_M: m, HALF: 0.5}), start.copy()
    own, stale, early = (
        slip.pick(1, {OWN_PART: 0, OWN_UNSCALED: 0, OWN_TWICE: -1}),
        slip(STALE),
        slip(DIVIDED_FIRST),
    )
    pull -= OWN_UNSCALED in slip.active
    for j in range(slip(FIRST_SKIPPED), len(w))[:: -1 if slip(BACKWARDS) else 1]:
        x = X[:, j]
        r = y if slip(OTHERS_IGNORED) else y - X @ (start if stale else w) + own * w[j] * x
        p, q = x @ r - pull * w[j], x @ x
        q = slip.pick(q, {NO_Q: 1, Q_IS_M: m, Q_ROOT: q**0.5}) + added
        w[j] = (
            threshold(slip, p / q, t) if early else threshold(slip, p, t, w[j]) / q
        ) / after + outside
        if slip(kinds.RETURN_IN_LOOP):
            break
    return w


TINY_WEIGHT = Mistake(
    "tiny-weight", "Your gaps are wrong when a weight is tiny. Only a weight of exactly 0 is zero."
)
PULL_REVERSED = common.ERROR_REVERSED.worded("Your pull has the opposite sign. It uses y − f.")
PULL_BY_M = Mistake("pull-by-m", "You divide the pull by m, but compare it with λ itself.")
PULL_NO_B = common.BIAS_MISSING.worded("Your prediction leaves out b.", "6#the-dot-product")
PULL_B_ADDED = prediction.BIAS_SUBTRACTED.worded(
    "Your y − f adds b, where it should subtract it. Put the whole prediction in brackets."
)
PULL_AT_ZERO = Mistake(
    "pull-at-zero", "You compute the pull from y. Use what the model leaves over."
)
PULL_PARTIAL = Mistake(
    "own-part-added", "You add feature j back, as a sweep does. This pull uses the whole model."
)
NO_SIGN = Mistake("sign-ignored", "For a negative weight, the penalty pulls the other way.")
SIZE_ONLY = Mistake(
    "direction-ignored", "You compare only the size of the pull with λ. Its direction matters too."
)
RIDGE_PULL = Mistake(
    "ridge-for-lasso", "Your penalty pulls with λw, as ridge does.", "11#soft-thresholding"
)
SIGNED = Mistake("gap-signed", "Your gap for a nonzero weight can be negative. A distance cannot.")
NEGATIVE_AS_ZERO = Mistake("negative-as-zero", "You treat a negative weight as if it were 0.")
ZERO_AS_OTHERS = Mistake(
    "zero-not-special", "At a zero weight you demand a pull of 0. The penalty can hold more."
)
ZERO_NEGATIVE = Mistake("gap-negative", "A zero weight with a weak pull gets a negative gap.")
ZERO_EXACT = Mistake("zero-needs-lambda", "At a zero weight, a pull weaker than λ is no fault.")
ZERO_ONE_SIDED = Mistake("zero-one-sided", "At a zero weight, you miss a strong negative pull.")
ZERO_ALWAYS = Mistake("zero-always-right", "You accept every zero weight. A strong pull moves it.")
ZERO_WHOLE = Mistake("zero-whole-pull", "At a zero weight, only the part beyond λ is the gap.")


def candidates(rng: Rng) -> Iterator[Case]:
    """Cases of (X, y, w, b, λ): each sign of w meets weak and strong pulls of both signs."""
    signs = [1, 1, -1, -1, 0, 0, 0, 0]
    for m, lambda_, side in (12, 1.37, 1), (14, 2.57, -1), (13, 0.63, 1):
        pulls = side * np.array([1.5, -0.5, -0.5, 1.5, 1.5, -1.5, 0.5, -0.5])
        order = rng.permutation(8)
        X, w = inputs.numbers(rng, m, 8), abs(inputs.numbers(rng, 8)) * np.array(signs)[order]
        pull = lambda_ * (pulls[order] + rng.uniform(-0.3, 0.3, 8))
        b = float(inputs.numbers(rng))
        y = X @ w + b + np.linalg.lstsq(X.T, pull)[0]
        yield Case(X, y, w, b, lambda_)
    tiny = 1e-5 * w  # The pulls stay as they were.
    when = "a weight is tiny, but not 0"
    yield Case(X, y + X @ (tiny - w), tiny, b, lambda_, when=when, exposes=TINY_WEIGHT)


def gaps(slip: Slips, X: Array, y: Array, w: Array, b: float, lambda_: float) -> Array:
    """How far each weight is from the lasso's condition for a minimum."""
    p = X.T @ (y - X @ w - slip.pick(b, {PULL_NO_B: 0, PULL_B_ADDED: -b}))
    pulls = {
        PULL_REVERSED: -p,
        PULL_BY_M: p / len(y),
        PULL_AT_ZERO: X.T @ y,
        PULL_PARTIAL: p + w * (X * X).sum(0),
    }
    p = slip.pick(p, pulls)
    t = lambda_ * slip.pick(1, {BY_M: 1 / len(y), HALF: 0.5})
    free = {
        NO_SIGN: abs(p - t),
        SIZE_ONLY: abs(abs(p) - t),
        RIDGE_PULL: abs(p - t * w),
        SIGNED: p - t * np.sign(w),
    }
    held = {
        ZERO_AS_OTHERS: abs(p),
        ZERO_NEGATIVE: abs(p) - t,
        ZERO_EXACT: abs(abs(p) - t),
        ZERO_ONE_SIDED: np.maximum(p - t, 0),
        ZERO_ALWAYS: 0 * p,
        ZERO_WHOLE: abs(p) * (abs(p) > t),
    }
    at_zero = slip.pick(np.maximum(abs(p) - t, 0), held)
    return np.where(
        w <= 0 if slip(NEGATIVE_AS_ZERO) else w == 0,
        at_zero,
        slip.pick(abs(p - t * np.sign(w)), free),
    )
