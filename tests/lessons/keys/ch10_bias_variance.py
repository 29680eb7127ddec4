"""The keys of chapter 10, found again by going through every case."""

from itertools import product
from statistics import mean, pvariance

import numpy as np
from scipy.optimize import minimize_scalar


def read_the_bundle(a, b, truth):
    methods = {"Method A": a.tolist(), "Method B": b.tolist()}
    return (
        max(methods, key=lambda name: abs(mean(methods[name]) - truth)),
        max(methods, key=lambda name: pvariance(methods[name])),
    )


def split_the_error(truth, sigma, f):
    squares = [(guess - y) ** 2 for guess, y in product(f.tolist(), [truth - sigma, truth + sigma])]
    return pvariance(f.tolist()), mean(squares)


def shrink_an_estimate(truth, variance):
    def error(c):
        return sum((c * (truth + side * np.sqrt(variance)) - truth) ** 2 for side in (-1, 1)) / 2

    return error, minimize_scalar(error).x


def noise_or_bias(reported, variance, sigma):
    def measured(square):
        return np.mean((np.sqrt(square) - np.array([-sigma, sigma])) ** 2)

    (true,) = (square for square in range(reported) if np.isclose(measured(square), reported))
    return true, "More features" if true > variance else "More data"


def read_a_learning_curve(sigma, train, held_out):
    noise = np.var([-sigma, sigma])
    parts = {"specimens": held_out[-1] - train[-1], "features": train[-1] - noise, "precise": noise}
    return noise, max(parts, key=parts.get)
