"""The keys of chapter 4, found again by SymPy, finite differences and running the steps."""

import numpy as np
import sympy
from scipy.optimize import brentq


def slopes(x, y, w, b, lambda_):
    def J(w, b):
        return (np.sum((w * x + b - y) ** 2) + lambda_ * w**2) / (2 * np.size(x))

    # The cost is a parabola, so a central difference is exact.
    return (J(w + 1, b) - J(w - 1, b)) / 2, (J(w, b + 1) - J(w, b - 1)) / 2


def derive_a_slope(x1, x2, y, j):
    w1, w2, b, lambda_ = sympy.symbols("w1 w2 b lambda")
    J = (x1 * w1 + x2 * w2 + b - y) ** 2 / 2 + lambda_ * (w1**2 + w2**2) / 2
    return sympy.diff(J, [w1, w2][j - 1])


def gradient_by_hand(x, y, w, b, lambda_):
    return slopes(x, y, w, b, lambda_)


def failed_check(h, up, down, coded):
    measured = np.polyfit([-h, h], [down, up], 1)[0]
    faults = {(1, 1): "Nothing", (1, 0): "penalizes", (0, 1): "term for", (0, 0): "errors"}
    return measured[0], faults[tuple(np.isclose(measured, coded))]


def two_updates(x, y, w, b, alpha, lambda_):
    return np.array([w, b]) - alpha * np.array(slopes(x, y, w, b, lambda_))


def shrink_factor(alpha, lambda_, m, w, d):
    def step(d):  # A fit term whose slope is d everywhere.
        costs = [d * v + lambda_ * v**2 / (2 * m) for v in (w - 1, w + 1)]
        return w - alpha * (costs[1] - costs[0]) / 2

    v, rate, strength, size = sympy.symbols("w alpha lambda m")
    factor = sympy.diff(v - rate * sympy.diff(strength * v**2 / (2 * size), v), v)
    return factor, step(d), brentq(lambda d: step(d) - w, -99, 99)


def read_the_shrink(weights):
    cut = -np.polyfit(weights[:-1], np.diff(weights), 1)[0]
    return cut, "settles" if abs(weights[-1]) < abs(weights[0]) else "grows"


def safe_rate(m, lambda_, alpha):
    x = np.resize([-1.0, 1.0], m)

    def growth(rate):  # Of the distance from the optimum, which is 0, in one step.
        return abs(1 - rate * slopes(x, 0 * x, 1, 0, lambda_)[0]) - 1

    return brentq(growth, 0.01, 5), "converges" if growth(alpha) < 0 else "diverges"


def which_run_is_closer(names, alphas, moves):
    # On the cost w²/2, the slope is the distance from the optimum.
    distances = np.linalg.solve(np.diag(alphas), moves)
    return distances[0], f"Run {names[distances.argmin()]}"
