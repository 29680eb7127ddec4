"""Which rows have identical features."""

from collections.abc import Iterable

import numpy as np
import pandas as pd


def identical_rows(columns: Iterable[np.ndarray], m: int) -> np.ndarray:
    """A label for each of m rows, as `np.unique` along axis 0 gives, but sooner."""
    key, count = np.zeros(m, dtype=np.int64), 1
    for column in columns:
        codes, size = _ranks(column)
        key, count = key * size + codes, count * size
        if count > 2**62 // m or size == m:  # Before `key` can overflow.
            key, count = _ranks(key)
            if count == m:
                return key
    return np.unique(key, return_inverse=True)[1]


def _ranks(values: np.ndarray) -> tuple[np.ndarray, int]:
    """Each value's place among the different ones, and how many those are."""
    if len(pd.unique(values[:1000])) < 500:  # With few of them, hashing beats sorting.
        codes, unique = pd.factorize(values, sort=True, use_na_sentinel=False)
    else:
        unique, codes = np.unique(values, return_inverse=True)
    return codes, len(unique)
