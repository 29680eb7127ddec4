"""Question 5: From 100 channels to a few slopes."""

from collections.abc import Iterator

import numpy as np

from lecture_lib.checks.authoring import Array, Case, Mistake, Rng, Slips
from lecture_lib.questions.capstone.opening import assignment
from lecture_lib.questions.mistakes import common, inputs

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
CREEPING = SLIDING.worded(
    "Each band starts only one channel after the one before, so they overlap."
)
FROM_FIRST = Mistake(
    "from-first-band", "You subtract the first band from all. Subtract neighbours."
)
RATIOS = Mistake("ratio-for-difference", "You divide neighbouring bands. Subtract them.")
CHANNELS = Mistake(
    "bands-missing", "You take differences of single channels. Make the bands first.", share=0
)
SHORT_KEPT = Mistake("short-band-kept", "You make a band of the leftover channels. Ignore them.")
FRONT_CUT = Mistake("front-cut", "You ignore the first channels. The leftover ones are the last.")
LAST_LOST = Mistake(
    "last-band-lost",
    "You lose the last band when it ends exactly at the last channel.",
    "7#counting-from-1-and-from-0",
)
BACKWARDS = common.WRONG_SIGN.worded(
    "Your differences are reversed. Take the later minus the earlier."
)
NO_STEP = common.DIFFERENCE_MISSING.worded("You return the bands. Return their differences.")
DOWN = common.WRONG_AXIS.worded(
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
        CREEPING: range(count),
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
    others = {
        NO_STEP: levels,
        DOWN: np.diff(levels, axis=0),
        FROM_FIRST: levels[:, 1:] - levels[:, :1],
        RATIOS: levels[:, 1:] / levels[:, :-1],
        CHANNELS: np.diff(X),
    }
    steps = slip.pick(np.diff(levels), others)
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
