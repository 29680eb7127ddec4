"""The keys of chapter 14, found again with scikit-learn and by fitting the drawn residuals."""

from itertools import product

import numpy as np
from sklearn.preprocessing import OneHotEncoder


def what_next(training, held_out, baseline):
    verdict = "Better" if held_out / baseline < 1 else "Worse"
    return verdict, "Raise" if held_out > 1.5 * training else "Add features"


def count_the_features(numbers, furnaces, suppliers):
    pairs = list(product(range(furnaces), range(suppliers))) * 2
    measured = np.random.default_rng(0).normal(size=(len(pairs), numbers))
    X = np.hstack([measured, OneHotEncoder(sparse_output=False).fit_transform(pairs)])
    return X.shape[1], np.linalg.matrix_rank(X - X.mean(axis=0))


def read_the_residuals(f, residuals):
    left = residuals - np.polyval(np.polyfit(f, residuals, 2), f)
    if abs(left).max() > 5 * left.std():
        return "outlier"
    if left.std() < residuals.std() / 2:
        return "curve"
    return "grows" if residuals[-20:].std() > 2 * residuals[:20].std() else "Nothing"


def one_bad_prediction(usual, rest, huge):
    errors = np.array([usual] * rest + [huge])
    return np.linalg.norm(errors) / len(errors) ** 0.5, np.median(errors)


def is_it_better(lows, highs):
    signs = tuple(np.sign([lows[-1], highs[-1]]))
    return {(1, 1): "B is", (-1, -1): "A is", (-1, 1): "cannot"}[signs]
