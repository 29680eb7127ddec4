"""The keys of chapter 9, found again by scikit-learn, the library and plain loops."""

import numpy as np
from sklearn.model_selection import KFold

from lecture_lib.selection import ValidationCurve


def what_to_report(lambdas, validation, test):
    _, lambda_, error = min(zip(validation, lambdas, test, strict=True))
    return lambda_, error


def count_the_fits(m, values, k):
    fits = [train for _ in range(values) for train, _ in KFold(k).split(range(m))]
    return len(fits[0]), len([*fits, "final"])


def three_folds(small, large):
    return min(sum(small), sum(large)) / 3


def leave_out_of_a_mean(m, mean, target):
    others = (m * mean - target) / (m - 1)
    return lambda m: (m * mean + 1) / m - mean, others - target


def one_standard_error(lambdas, errors, se):
    return ValidationCurve(lambdas, errors, se, np.zeros(1), 0).one_se_lambda


def find_the_leak(unit, seen, final):
    leaks = {"one bar": unit != "bars", "channels": "training" not in seen}
    leaks["also chose"] = "fixed before" not in final
    (fault,) = [words for words, leaking in leaks.items() if leaking] or ["Nothing"]
    return fault
