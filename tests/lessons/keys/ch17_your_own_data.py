"""The keys of chapter 17, found again by a t-test, by interpolation and by scikit-learn's fits."""

from functools import cache

import numpy as np
from scipy.stats import ttest_rel
from sklearn.linear_model import LogisticRegression

from lecture_lib import lasso, logistic

KNOWN_TOO_LATE = {
    "fatigue life": "Duration",
    "density": "Shrinkage",
    "weld": "Elongation",
    "hardness": "martensite",
}


def which_column_must_go(target):
    (column,) = (column for word, column in KNOWN_TOO_LATE.items() if word in target)
    return column


def what_to_report(errors, guessing):
    clear = ttest_rel(errors, guessing + 1e-6 * np.arange(5), alternative="less").pvalue < 0.01
    return sum(errors) / 5, "Yes" if clear else "luck"


def which_weight(names, lows, highs):
    (steady,) = (name for name, a, b in zip(names, lows, highs, strict=True) if not a <= 0 <= b)
    return steady, "may be absent"


@cache
def translate(m, lambda_):
    # Find the settings at which the slope of scikit-learn's cost is 0 at our weights.
    X = np.random.default_rng(0).normal(size=(m, 1))
    y = 3 * X[:, 0]
    w, b = lasso.fit(X, y, lambda_=lambda_)
    alpha = X[:, 0] @ (y - X @ w - b) / m
    w, b = logistic.fit(X, y > 0, lambda_=lambda_)
    C = w[0] / (X[:, 0] @ ((y > 0) - logistic.sigmoid(X @ w + b)))
    assert np.allclose(LogisticRegression(C=C, tol=1e-10).fit(X, y > 0).coef_, w)
    return alpha, C


def believe_it(heat, minutes, new_heat, new_minutes):
    if not (min(heat) <= new_heat <= max(heat) and min(minutes) <= new_minutes <= max(minutes)):
        return "outside"
    return "Yes" if abs(np.interp(new_heat, heat, minutes) - new_minutes) < 10 else "combination"
