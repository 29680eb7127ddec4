"""Mistakes in measuring bias, variance and noise, and the inputs that show them."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from lecture_lib.checks.authoring import Array, Case, Mistake, Rng, Slips
from lecture_lib.questions.mistakes import common, held_out, inputs

BIAS_PLAIN = Mistake("bias-not-squared", "You give the bias. The question asks for its square.")
BIAS_ABSOLUTE = BIAS_PLAIN._replace(message="You take the absolute value of the bias. Square it.")
BIAS_CANCELS = Mistake(
    "bias-cancels",
    "You average the bias over the points and then square, so opposite biases cancel. "
    "Square at each point first.",
)
BIAS_IS_ERROR = Mistake(
    "bias-is-error",
    "Your bias² compares each fit with the truth, which gives the whole error. "
    "The bias belongs to the average fit.",
    "10#the-decomposition",
)
BIAS_SUMMED = Mistake("points-summed", "Your bias² is added over the points. Take the mean.")
BIAS_ROOT = common.ROOT_TAKEN.worded("You take the root of the squared bias. Leave it squared.")
VARIANCE_SUMMED = BIAS_SUMMED._replace(
    message="Your variance is added over the points. Take the mean."
)
FITS_SUMMED = Mistake("fits-summed", "Your variance is added over the fits. Take the mean.")
DEVIATION = Mistake("deviation-for-variance", "You give a standard deviation, and not its square.")
ROOT_LAST = DEVIATION._replace(message="You take the root of the variance. Leave it squared.")
ONE_FEWER = Mistake(
    "one-fewer", "Your variance divides by one less than the number of fits. Use the plain mean."
)
AROUND_TRUTH = Mistake(
    "variance-around-truth",
    "Your variance measures the distance from the truth. Measure it from the average fit.",
    "10#the-decomposition",
)
ALONG_CURVE = common.WRONG_AXIS.worded(
    "Your variance runs along each fit, from point to point. It must run across the fits.",
)
WHOLE_TABLE = common.AXIS_MISSING.worded(
    "Your variance is taken over the whole table at once. Each point has its own."
)
ONE_AVERAGE = WHOLE_TABLE._replace(
    message="You use one average for the whole table. Each point has its own average."
)
OF_AVERAGE = Mistake(
    "variance-of-average", "You average the fits first, which removes the spread that you need."
)
BY_FITS = common.WRONG_COUNT.worded("You divide the sums over the points by the number of fits.")
LAST_POINT = common.SUM_OVERWRITTEN.worded("Only the last point counts. Is `=` used for `+=`?")
HALVED = common.HALF_KEPT.worded(
    "You divide by 2, as the cost J does. These parts have no ½.",
    "10#the-decomposition",
)


def tables(rng: Rng) -> Iterator[Case]:
    """Cases of (F, truth)."""
    edges = (4, 4, "there are as many fits as points"), (5, 1, "there is only one point")
    for fits, points, when in (5, 3, ""), (4, 7, ""), (6, 4, ""), *edges:
        truth = 3 * inputs.numbers(rng, points)
        F = truth + inputs.numbers(rng, points) + inputs.numbers(rng, fits, points)
        yield Case(F.round(2), truth.round(2), when=when)


def parts(slip: Slips, F: Array, truth: Array) -> tuple[float, float]:
    """(bias², variance) of a table of predictions."""
    average = F.mean() if slip(ONE_AVERAGE) else F.mean(0)
    bias, spread = average - truth, ((F - average) ** 2).mean(0)
    error, fits = ((F - truth) ** 2).mean(), len(F)
    biases = {
        BIAS_PLAIN: bias.mean(),
        BIAS_ABSOLUTE: abs(bias).mean(),
        BIAS_CANCELS: bias.mean() ** 2,
        BIAS_IS_ERROR: error,
        BIAS_SUMMED: bias @ bias,
        BIAS_ROOT: (bias**2).mean() ** 0.5,
    }
    variances = {
        VARIANCE_SUMMED: spread.sum(),
        FITS_SUMMED: spread.mean() * fits,
        DEVIATION: (spread**0.5).mean(),
        ROOT_LAST: spread.mean() ** 0.5,
        ONE_FEWER: spread.mean() * fits / (fits - 1),
        AROUND_TRUTH: error,
        ALONG_CURVE: F.var(1).mean(),
        WHOLE_TABLE: F.var(),
        OF_AVERAGE: F.mean(0).var(),
    }
    if slip(LAST_POINT):
        return bias[-1] ** 2 / len(bias), spread[-1] / len(bias)
    scale = slip.pick(1, {HALVED: 0.5, BY_FITS: len(truth) / fits})
    return scale * slip.pick((bias**2).mean(), biases), scale * slip.pick(spread.mean(), variances)


BY_ROWS = Mistake(
    "no-correction", "You divide by m. Each batch has used up one value for its mean."
)
BY_ROWS_LESS_ONE = Mistake("one-correction", "You divide by m − 1. How many means did you compute?")
BY_BATCHES = Mistake("by-batches", "You divide by the number of batches. Count the specimens too.")
NOT_DIVIDED = common.NO_M.worded("You add the squared distances, but do not divide them.")
GRAND_MEAN = Mistake(
    "grand-mean",
    "You measure from the mean of all specimens. That counts real differences between the batches "
    "as noise. Measure each specimen from the mean of its own batch.",
)
EQUAL_SAY = Mistake(
    "batches-averaged",
    "You average the variances of the batches, so a small batch counts as much as a large one. "
    "Add all the squared distances, and divide once.",
)
EQUAL_SAY_PLAIN = EQUAL_SAY._replace(message=f"{EQUAL_SAY.message} (`np.var` divides too early.)")
VARIANCES_ADDED = common.DIVIDED_TWICE.worded(
    "You add each batch's variance, which is a mean. Add its sum of squares."
)
LARGEST_LABEL = Mistake(
    "labels-not-counted",
    "You take the number of batches from the largest label. Labels can have gaps: count them.",
)
LARGEST_ITSELF = LARGEST_LABEL._replace(message="The largest label is not the number of batches.")
ONE_MORE_MEAN = common.OFF_BY_ONE.worded("You divide by m − G − 1. Only G means were fitted.")
LABELS_ASSUMED = LARGEST_LABEL.worded(
    "You visit the labels 0 to G − 1, but labels can have gaps. Visit those that occur."
)
SINGLES = Mistake(
    "singles-miscounted", "A batch of one specimen must count in both m and G, or in neither."
)
LAST_BATCH = common.SUM_OVERWRITTEN.worded(
    "Only the last batch counts. Is `=` used for `+=`?",
    "7#three-ways-to-write-a-prediction",
)
NOISE_ABSOLUTE = common.ABSOLUTE_FOR_SQUARE.worded("You add absolute distances. Add their squares.")
NEIGHBOURS = Mistake("labels-assumed-sorted", "The specimens of a batch need not be neighbours.")


def batches(rng: Rng) -> Iterator[Case]:
    """Cases of (y, batch)."""
    for labels, sizes, when in (
        ([0, 1, 2], [2, 5, 3], ""),
        ([0, 1, 2, 3], [4, 2, 3, 6], ""),
        ([2, 5, 6], [4, 6, 3], "the labels are not 0, 1, 2 and so on"),
        ([0, 1, 2, 3], [3, 1, 4, 1], "a batch has only one specimen"),
        ([3, 12, 17], [3, 2, 4], "a label is larger than the number of specimens"),
    ):
        batch = rng.permutation(np.repeat(labels, sizes))
        yield Case(
            (30 + 4 * batch + 2 * inputs.numbers(rng, len(batch))).round(2), batch, when=when
        )


def noise(slip: Slips, y: Array, batch: Array) -> Any:
    """The pooled variance within batches."""
    runs = np.cumsum(np.diff(batch, prepend=batch[0]) != 0) if slip(NEIGHBOURS) else batch
    groups = [y[runs == label] for label in np.unique(runs)]
    sizes, grand = np.array([len(group) for group in groups]), slip(GRAND_MEAN)
    power = 1 if slip(NOISE_ABSOLUTE) else 2
    sums = np.array([(abs(g - (y if grand else g).mean()) ** power).sum() for g in groups])
    m, count = len(y), len(groups)
    sums = sums * (np.unique(runs) < count) if slip(LABELS_ASSUMED) else sums
    total = slip.pick(sums.sum(), {VARIANCES_ADDED: (sums / sizes).sum(), LAST_BATCH: sums[-1]})
    divisors = {
        BY_ROWS: m,
        BY_ROWS_LESS_ONE: m - 1,
        BY_BATCHES: count,
        NOT_DIVIDED: 1,
        LARGEST_LABEL: m - batch.max() - 1,
        LARGEST_ITSELF: m - batch.max(),
        ONE_MORE_MEAN: m - count - 1,
        SINGLES: m - (sizes > 1).sum(),
    }
    means = {EQUAL_SAY: np.mean(sums / (sizes - 1)), EQUAL_SAY_PLAIN: np.mean(sums / sizes)}
    return slip.pick(total / slip.pick(m - count, divisors), means) ** (
        0.5 if slip(DEVIATION) else 1
    )


REPEATS_DROPPED = Mistake(
    "repeats-dropped", "You use each drawn row once. A row that is drawn twice must count twice."
)
ALL_ROWS = Mistake(
    "sample-ignored", "Every one of your fits uses all the rows, so all are equal.", share=0
)
FIRST_DRAW = Mistake("same-sample", "Every one of your fits uses the first row of `draws`.")
LAST_DRAW = FIRST_DRAW._replace(message="Every row of your result comes from the last fit.")
UNPAIRED = Mistake("targets-not-drawn", "You draw rows of `X`, but not the same rows of `y`.")
AT_SAMPLE = Mistake(
    "predicts-sample",
    "Each fit predicts its own sample, so a column mixes different specimens. Predict all of `X`.",
)
AVERAGED = Mistake("bundle-averaged", "You average the fits. Return each fit as its own row.")


def draw_rows(rng: Rng, fits: int, m: int) -> Array:
    """Samples in which row 0 is always drawn, and each other row is left out at least once."""
    draws = np.empty((fits, m), dtype=int)
    for r in range(fits):
        allowed = [i for i in range(1, m) if i % fits != r and (i, r) not in ((1, 0), (2, 0))]
        extra = rng.choice(allowed, m - 4)
        draws[r] = rng.permutation([0, *rng.choice(allowed, 3, replace=False), *extra])
    return draws


def samples(rng: Rng) -> Iterator[Case]:
    """Cases of (X, y, draws, λ)."""
    for fits, m, n, lambda_ in (3, 8, 2, 1.37), (4, 9, 3, 2.57), (5, 8, 1, 0.63):
        X, y = inputs.numbers(rng, m, n), inputs.numbers(rng, m) + 3
        yield Case(X, y, draw_rows(rng, fits, m), lambda_)


DATA_REPLACED = Mistake(
    "data-replaced",
    "Your sample replaces `X` and `y`, so the next is drawn from it. Give it names of its own.",
)


def bundle(slip: Slips, X: Array, y: Array, draws: Array, lambda_: float) -> Array:
    """The predictions of one ridge fit for each sample."""
    lambda_, table = 0 if slip(held_out.NO_PENALTY) else lambda_, []
    for drawn in draws:
        others = {ALL_ROWS: np.arange(len(y)), FIRST_DRAW: draws[0], LAST_DRAW: draws[-1]}
        rows = slip.pick(drawn, others | {REPEATS_DROPPED: np.unique(drawn)})
        if slip(DATA_REPLACED):
            X, y, rows = X[rows], y[rows], np.arange(len(y))
        w, b = held_out.ridge(X[rows], y if slip(UNPAIRED) else y[rows], lambda_)
        table.append(held_out.predict(slip, X[drawn] if slip(AT_SAMPLE) else X, w, b))
    return np.mean(table, axis=0) if slip(AVERAGED) else np.array(table)


IN_BAG = Mistake("in-bag", "You use the fits that did see the row. Use those that did not.")
EVERY_FIT = Mistake(
    "all-fits",
    "You use all the fits, also those trained on the row. That is too hopeful.",
    "10#the-decomposition",
    share=0,
)
ALL_FITS_KEPT = EVERY_FIT.worded(f"{EVERY_FIT.message} Use only those that missed it.", share=0.25)
BY_POSITION = Mistake(
    "position-for-row",
    "You look only at position i of a sample. Row i can be drawn at any position.",
)
ERRORS_FIRST = Mistake(
    "errors-averaged", "You average the errors of single fits. First average their predictions."
)
ALL_PAIRS = ERRORS_FIRST._replace(message=f"{ERRORS_FIRST.message} Do that row by row.")
PER_FIT = ERRORS_FIRST._replace(message=f"{ERRORS_FIRST.message} Loop over rows, not over fits.")
BY_ALL_FITS = Mistake(
    "divided-by-all-fits", "You divide by the number of all fits. Count only those that you use."
)
ONE_FIT = Mistake("one-fit", "You use only one of the fits that missed a row. Average all of them.")
LAST_FIT = ONE_FIT._replace(message="Only the last fit that missed a row counts. Average them all.")
CARRIED = common.SUM_NOT_RESET.worded(
    "Each row's average includes the predictions of the rows before it. Start afresh for every row."
)
SKIPPED_COUNT = Mistake("skipped-rows-counted", "You divide by m, although some rows are skipped.")
AS_ZERO = Mistake("unseen-as-zero", "A row that is in every sample gets the prediction 0. Skip it.")
NOT_SKIPPED = Mistake(
    "empty-mean",
    "Your function fails when a row is in every sample, and so has no fit to average. "
    "Skip that row, and go on to the next.",
)


def bags(rng: Rng) -> Iterator[Case]:
    """Cases of (F, y, draws)."""
    edge = "a row is in every sample"
    for fits, m, when in (4, 7, ""), (3, 8, ""), (5, 9, ""), (4, 8, edge), (5, 7, edge):
        y, draws = inputs.numbers(rng, m) + 3, draw_rows(rng, fits, m)
        if not when:
            draws[0, draws[0] == 0] = draws[0].max()
        yield Case((y + inputs.numbers(rng, fits, m)).round(2), y, draws, when=when)
    F = inputs.numbers(rng, fits, m)
    F[:, ::2] = 0
    draws[0], draws[1] = 0, 1  # Every row is out of bag for one of these fits.
    yield Case(F, y - 3, draws, when="some predictions are 0 or negative")


def out_of_bag(slip: Slips, F: Array, y: Array, draws: Array) -> Any:
    """The error of the average of the fits that did not see each row."""
    rows = np.arange(len(y))
    seen = (draws[:, :, None] == rows).any(1)
    use = slip.pick(
        ~seen,
        {
            IN_BAG: seen,
            EVERY_FIT: seen | True,
            ALL_FITS_KEPT: ~seen.all(0) | ~seen,
            BY_POSITION: draws != rows,
        },
    )
    ends = {ONE_FIT: use.cumsum(0) == 1, LAST_FIT: use[::-1].cumsum(0)[::-1] == 1}
    use = use & slip.pick(True, ends)
    count, squares = use.sum(0), use * (F - y) ** 2
    kept = count > 0
    singles = {
        ERRORS_FIRST: np.mean(squares.sum(0)[kept] / count[kept]),
        ALL_PAIRS: squares.sum() / use.sum(),
        PER_FIT: np.mean(squares.sum(1) / use.sum(1)),
    }
    total = (use * F).sum(0)
    if slip(CARRIED):
        total, count, kept = total.cumsum(), count.cumsum(), count.cumsum() > 0
    f = total / (len(F) if slip(BY_ALL_FITS) else np.maximum(count, 1))
    counted = kept | slip(AS_ZERO)
    error = slip.pick(held_out.mse(slip, f[counted], y[counted]), singles)
    return error * slip.pick(
        1, {SKIPPED_COUNT: kept.mean(), NOT_SKIPPED: 1 if kept.all() else np.nan}
    )
