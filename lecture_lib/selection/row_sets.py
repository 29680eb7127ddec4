"""Some of a problem's rows, as a problem of their own."""

from collections.abc import Iterator
from functools import cached_property

import numpy as np

from lecture_lib.arguments import Array, Rows
from lecture_lib.selection import splits
from lecture_lib.selection.progress import progress
from lecture_lib.solvers.problem import Problem


class Part(Problem):
    """These `rows` of the whole, which are copied only if a solver asks for X."""

    def __init__(self, whole: Problem, rows: Rows) -> None:
        self._whole, self._rows, self.m, self.n = whole, rows, len(rows), whole.n
        self.small = False  # The last digits of a fit to some rows are not worth their time.
        self.y, self.precision, self.standardize = whole.y[rows], whole.precision, whole.standardize

    @cached_property
    def X(self) -> Array:  # type: ignore[override]
        """These rows of X."""
        return self._whole.X.take(self._rows, axis=0)


def folds(problem: Problem, labels: Rows) -> Iterator[tuple[Part, Rows]]:
    """For each fold, the other rows as a problem, and the fold's own rows."""
    tests = splits.members(labels)
    cheap = len(tests) <= 100 and len(tests) * problem.n**2 < max(problem.X.size / 4, 4e6)
    sums = _training_sums(problem, tests) if problem.n < problem.m and cheap else None
    for k in progress(range(len(tests)), "Fold"):
        train = Part(problem, np.flatnonzero(labels != k))
        train.scores_only = True
        if sums is not None:
            train.origin, train.sums = problem.origin, sums[k]
        yield train, tests[k]


def growing(problem: Problem, rows: Rows, sizes: Rows) -> Iterator[tuple[Part, Rows]]:
    """For each of the rising sizes, that many of the rows: as a problem, and in order."""
    total, counted = np.zeros(1), 0
    for size in sizes:
        part = Part(problem, first := np.sort(rows[:size]))  # In order, for the cache.
        part.scores_only = True
        if size > problem.n:  # Only the new rows need to be summed.
            with np.errstate(all="ignore"):
                total = total + _sums(problem, np.sort(rows[counted:size]))
            part.origin, part.sums, counted = problem.origin, total, size
        yield part, first


def _sums(problem: Problem, rows: Rows) -> Array:
    """The `sums` of these rows, measured from the origin of the whole, so that they add up."""
    part = Part(problem, rows)
    part.origin = problem.origin
    return part.sums


@np.errstate(all="ignore")
def _training_sums(problem: Problem, tests: list[Rows]) -> Array:
    """For each fold, the `sums` of all the other folds, from a single pass over X."""
    sums = np.array([_sums(problem, rows) for rows in tests])
    problem.sums = sums.sum(axis=0)
    others = 1 - np.eye(len(tests))  # Subtracting each fold from the whole could cancel.
    return np.tensordot(others, sums, axes=1)
