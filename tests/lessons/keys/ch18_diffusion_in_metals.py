"""The keys of chapter 18, found again from the laws themselves and from explicit rows."""

import numpy as np
import sympy
from scipy.constants import physical_constants
from sklearn.metrics import root_mean_squared_error

K_B = round(physical_constants["Boltzmann constant in eV/K"][0], 8)


def arrhenius(D0, Q, T):
    return D0 * np.exp(-Q / K_B / T)


def law_as_a_line(w, b, T):
    hot = np.array([1000.0, 1200.0])
    D = np.exp(w / (K_B * hot) + b)
    Q = K_B * np.log(D[1] / D[0]) / (1 / hot[0] - 1 / hot[1])
    return Q, np.log(D[0] * arrhenius(1, Q, T) / arrhenius(1, Q, hot[0]))


def hall_petch(base, slope, low, high, size):
    d, k = sympy.symbols("d k")
    law = base + k / sympy.sqrt(d)
    tested = size in range(low, high)
    return sympy.diff(law, k), float(law.subs({d: size, k: slope})), "Yes" if tested else "No:"


def error_as_a_factor(error, side, celsius):
    predicted = 2 + error if side == "high" else 2 - error
    ratio = arrhenius(1, predicted, celsius + 273) / arrhenius(1, 2, celsius + 273)
    return "high" if ratio > 1 else "low", max(ratio, 1 / ratio)


def which_folds(use, lambdas, at_random, by_host):
    known = "nickel" in use or "same hosts" in use
    error, best = min(zip(at_random if known else by_host, lambdas, strict=True))
    return best, error


def count_examples(hosts, solutes, columns):
    own = np.random.default_rng(0).normal(size=(hosts, columns))
    fitted = np.repeat(own, solutes, axis=0)[solutes:]
    distinct = np.unique(fitted, axis=0)
    rank = np.linalg.matrix_rank(np.c_[distinct, np.ones(len(distinct))])
    return len(distinct), "Yes" if rank == len(distinct) else "No,"


def one_vote_each(counts, errors):
    rows = np.repeat(errors, counts)
    return root_mean_squared_error(rows, 0 * rows), np.linalg.norm(errors) / len(errors) ** 0.5
