"""The keys of chapter 1, found again from what the reader is shown."""

import statistics

import numpy as np
import sympy
from sklearn.metrics import root_mean_squared_error, zero_one_loss

LAWS = {
    r"\frac{k}{\sqrt{d}}": "c + k / sqrt(d)",
    r"k \sqrt{t}": "c + k * sqrt(t)",
    r"\frac{k}{T}": "c + k / T",
    r"k \ln t": "c + k * log(t)",
    r"\frac{k}{L}": "c + k / L",
}


def verdict(training_error, noise):
    if training_error > 2 * noise:
        return "underfits"
    return "overfits" if training_error < noise / 3 else "just right"


def name_the_fit(hours, hardness, grid, curve):
    found = verdict(np.std(np.interp(hours, grid, curve) - hardness), noise=4)
    return found, "Much larger" if found == "overfits" else "Not very different"


def make_it_linear(term, m):
    nodes = np.cos(np.arange(m))
    columns = np.polynomial.chebyshev.chebvander
    degree = next(d for d in range(30) if np.linalg.matrix_rank(columns(nodes, d)) == m)
    return sympy.diff(sympy.sympify(LAWS[term]), "k"), degree


def two_errors(used, y, f):
    return root_mean_squared_error(y[used == "no"], f[used == "no"])


def diagnose_three_models(noise, names, train, test, name):
    return f"Model {names[test.argmin()]}", verdict(train[list(names).index(name)], noise)


def bias_or_variance(truth, guesses):
    misses = [int(guess) - truth for guess in guesses]
    bias, deviation = statistics.mean(misses), statistics.pstdev(misses)
    return bias, "bias: try a more" if abs(bias) > deviation else "variance: try a simpler"


def count_the_mistakes(b, w, x1, x2, y):
    inside = np.hypot(x1, np.sqrt(w) * x2) <= np.sqrt(b)
    return 100 * zero_one_loss(y, inside.astype(int))
