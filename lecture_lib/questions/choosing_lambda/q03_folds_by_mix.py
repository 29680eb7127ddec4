"""Question 3: Keep each mix together."""

from collections.abc import Callable, Iterator

import numpy as np

from lecture_lib.checks.authoring import Array, Case, Mistake, Rng, Slips
from lecture_lib.questions.choosing_lambda.opening import assignment
from lecture_lib.questions.mistakes import common

Dealing = Callable[[Array, Array, int], Array]


def _by_appearance(groups: Array, rank: Array, k: int) -> Array:
    return np.argsort(np.argsort(np.unique(groups, return_index=True)[1]))[rank] % k


def _in_blocks(groups: Array, rank: Array, k: int) -> Array:
    blocks = np.array_split(np.arange(rank.max() + 1), k)
    return np.repeat(np.arange(k), [len(block) for block in blocks])[rank]


BLOCKS = "Your folds are blocks of neighbouring mixes. Deal the mixes out in turn"
DEALINGS: dict[Mistake, Dealing] = {
    Mistake(
        "groups-ignored",
        "You deal out the rows, so one mix lands in different folds. Deal out the mixes.",
        "9#leakage",
        share=0,
    ): lambda groups, rank, k: np.arange(len(groups)) % k,
    Mistake(
        "groups-ignored",
        "You sort the rows and deal them out, so one mix lands in several folds. Deal out the "
        "different mix numbers.",
        "9#leakage",
    ): lambda groups, rank, k: np.argsort(np.argsort(groups, kind="stable")) % k,
    Mistake(
        "label-for-position",
        "You use the mix number itself. The numbers have gaps, so some folds can stay empty. "
        "Use its position among the sorted numbers.",
        share=0.25,
    ): lambda groups, rank, k: groups % k,
    common.INDEX_FOR_VALUE.worded(
        "You look for the mix numbers 0, 1, 2 and so on. They have gaps: use those that occur."
    ): lambda groups, rank, k: groups % k * (groups <= rank.max()),
    Mistake(
        "not-sorted", "You deal the mixes in the order in which they appear. Sort their numbers."
    ): _by_appearance,
    Mistake(
        "not-sorted", "You deal the mixes in the order of a Python set, which is not sorted."
    ): lambda groups, rank, k: np.array([list(set(groups)).index(g) % k for g in groups]),
    Mistake(
        "repeats-counted", "Your sorted list still holds repeats. Each mix must appear in it once."
    ): lambda groups, rank, k: np.searchsorted(np.sort(groups), groups) % k,
    Mistake(
        "repeats-counted", "You deal out a sorted list with repeats. Deal each mix only once."
    ): lambda groups, rank, k: (np.searchsorted(np.sort(groups), groups, "right") - 1) % k,
    Mistake(
        "sorted-downwards", "You start from the largest mix number. Start from the smallest."
    ): (lambda groups, rank, k: (rank.max() - rank) % k),
    Mistake("blocks", f"{BLOCKS}."): _in_blocks,
    Mistake("blocks", f"{BLOCKS}: `//` gives the quotient, and `%` the remainder."): (
        lambda groups, rank, k: rank // k
    ),
    Mistake("blocks", f"{BLOCKS}, like cards."): lambda _, rank, k: rank * k // (rank.max() + 1),
    Mistake("no-wrap", "Each mix gets a fold of its own. After fold k − 1, start again at 0."): (
        lambda groups, rank, k: rank
    ),
    common.OFF_BY_ONE.worded(
        "Your first mix goes to fold 1. It must go to fold 0.",
        "7#counting-from-1-and-from-0",
    ): (lambda groups, rank, k: (rank + 1) % k),
    Mistake("one-per-group", "You give one fold for each mix. Give one for each row."): (
        lambda groups, rank, k: np.arange(rank.max() + 1) % k
    ),
    Mistake("rows-reordered", "Your folds are for the sorted rows. Keep the rows' own order."): (
        lambda groups, rank, k: np.sort(rank) % k
    ),
}
FROM_ONE = common.OFF_BY_ONE.worded(
    "Your folds are numbered from 1. Number them from 0.",
    "7#counting-from-1-and-from-0",
)
FOLD_SHORT = Mistake("fold-missing", "You use only k − 1 folds. Use all of 0, …, k − 1.")


def mixes(rng: Rng) -> Iterator[Case]:
    for count, k in (7, 3), (11, 4), (5, 2), (5, 5):
        numbers = rng.choice(400, count, replace=False)
        yield Case(rng.permutation(np.append(numbers, rng.choice(numbers, count + 2))), k)
    yield Case(rng.choice(90, 6, replace=False), 3, when="every mix was tested only once")


def flawed_folds(slip: Slips, groups: Array, k: int) -> Array:
    deal = slip.pick(lambda groups, rank, k: rank % k, DEALINGS)
    rank = np.unique(groups, return_inverse=True)[1]
    return deal(groups, rank, k - slip(FOLD_SHORT)) + slip(FROM_ONE)


@assignment.function(
    title="Keep each mix together",
    points=2,
    section="9#leakage",
    text="""
    The model will be used on new mixes. So all the tests of one mix must be in the same fold.
    `groups` is an array of m whole numbers: the mix number of each row. The numbers have gaps, and
    the rows are in no special order.

    Sort the different mix numbers from small to large, and deal them out like cards. The first goes
    to fold 0, the second to fold 1, and so on. After fold k − 1, start again at fold 0. There are
    at least k mixes. Return the fold of every row, in the rows' own order.
    """,
    hints=(
        "`np.unique(groups)` gives the different numbers, sorted. `7 % 3` is the remainder, 1.",
        "Loop over `enumerate(np.unique(groups))`. `groups == mix` marks the rows of one mix.",
    ),
    inputs=mixes,
    example=Case(np.array([40, 8, 40, 15, 8, 22]), 3),
    flawed=flawed_folds,
)
def folds_by_mix(groups: Array, k: int) -> Array:
    """Return an array of shape (m,) that holds a fold number, 0 to k - 1, for each row."""
    return np.searchsorted(np.unique(groups), groups) % k
