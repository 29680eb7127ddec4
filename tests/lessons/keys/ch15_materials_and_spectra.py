"""The keys of chapter 15, found again with scikit-learn and by listing the cases."""

from itertools import product

import numpy as np
import sympy
from sklearn.linear_model import ridge_regression
from sklearn.model_selection import LeaveOneGroupOut


def what_is_a_group(melts, bars, places, goal):
    rows = list(product(range(melts), range(bars), range(places)))
    depth, name = (2, "bars") if "same melts" in goal else (1, "melts")
    return name, LeaveOneGroupOut().get_n_splits(groups=[str(row[:depth]) for row in rows])


def two_kinds_of_fold(lambdas, by_batch):
    errors = dict(zip(lambdas, by_batch, strict=True))
    return min(errors, key=errors.get), errors[0.01]


def small_for_whom(s, lambda_):
    w = ridge_regression(np.diag(s), np.array(s), lambda_)  # With no penalty, every weight is 1.
    return np.sum(w > 0.5), "noise"


def noisier_instrument(w1, w2, sigma, other):
    def spread(*terms):  # Each term is equally often added and subtracted.
        sums = [np.dot(signs, terms) for signs in product((-1, 1), repeat=len(terms))]
        return (sum(value**2 for value in sums) / len(sums)) ** 0.5

    first, second, noise = sympy.symbols("w1 w2 sigma")
    winner = "Model A" if spread(2, w1 * sigma, w2 * sigma) < other else "Model B"
    return spread(first * noise, second * noise), winner
