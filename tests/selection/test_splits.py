"""Splits and fold labels."""

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from lecture_lib import selection

quick = settings(max_examples=40, deadline=None, derandomize=True, database=None)
fractions, seeds = st.floats(0.01, 0.99), st.integers(0, 2**40)
# Text labels in no order, from two to five of them, each on at least two rows.
labels = (
    st.lists(st.integers(2, 15), min_size=2, max_size=5)
    .flatmap(lambda sizes: st.permutations(np.repeat(list("vwxyz"[: len(sizes)]), sizes).tolist()))
    .map(np.array)
)


@quick
@given(labels, fractions, seeds)
def test_splits(y, fraction, seed):
    plain = selection.split(len(y), fraction, seed=seed)
    stratified = selection.stratified_split(y, fraction, seed=seed)
    grouped = selection.grouped_split(y, fraction, seed=seed)
    for train, test in plain, stratified, grouped:
        assert len(train) and len(test) and sorted([*train, *test]) == list(range(len(y)))
    assert abs(len(plain[1]) - fraction * len(y)) < 1
    assert not set(y[grouped[0]]) & set(y[grouped[1]])
    for label in set(y):
        tested, total = (y[stratified[1]] == label).sum(), (y == label).sum()
        assert 0 < tested < total and abs(tested - fraction * total) < 1


@quick
@given(labels, st.integers(2, 4), seeds)
def test_folds(y, count, seed):
    stratified = selection.stratified_folds(y, count, seed=seed)
    plain = selection.fold_labels(len(y), count, seed=seed)
    for part in plain, stratified, *(stratified[y == label] for label in set(y)):
        assert np.ptp(np.bincount(part, minlength=count)) <= 1
    count = min(count, len(set(y)))
    grouped = selection.grouped_folds(y, count, seed=seed)
    assert set(grouped) == set(range(count))
    assert len(set(zip(y, grouped, strict=True))) == len(set(y))


def test_the_seed_decides():
    first, again, other = (selection.fold_labels(50, seed=seed).tolist() for seed in (1, 1, 2))
    assert first == again != other
