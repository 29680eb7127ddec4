"""The keys of chapter 8, found again by SymPy, NumPy's fits and the rank of simulated alloys."""

import numpy as np
import sympy

b, w, lambda_ = sympy.symbols("b w lambda")


def half_squares(x, y):
    return sum((b + w * int(u) - int(v)) ** 2 for u, v in zip(x, y, strict=True)) / 2


def read_theta(theta, x):
    return theta[0] + theta[1] * x[0] + theta[2] * x[1]


def solve_by_hand(x, y, sxy):
    return sympy.diff(half_squares(x, y), w) + int(sxy), np.polyfit(x, y, 1)[0]


def any_lambda(x, y):
    # The cost is a parabola, so one Newton step from 0 reaches its lowest point.
    slopes = sympy.Matrix([half_squares(x, y) + lambda_ * w**2 / 2]).jacobian([w, b]).T
    return list(slopes.jacobian([w, b]).LUsolve(-slopes.subs({w: 0, b: 0})))


def is_it_singular(m, columns):
    def unique(count):
        rng = np.random.default_rng(0)
        fractions, T = rng.dirichlet([8, 2, 1], count), rng.uniform(500, 900, (count, 1))
        X = {
            "the fractions of Fe, Cr and Ni": fractions,
            "the fractions of Cr and Ni": fractions[:, 1:],
            "the annealing temperature in °C and in K": np.c_[T, T + 273.15],
            "the annealing temperature and its square": np.c_[T, T**2],
            f"{m} unrelated measurements": rng.random((count, min(m, 20))),
        }[columns]
        return np.linalg.matrix_rank(np.c_[np.ones(count), X]) == X.shape[1] + 1

    return "Yes" if unique(m) else "would repair" if unique(10 * m) else "would not help"


def which_is_less_work(m, n, steps):
    winner = "normal" if m * n**2 + n**3 < steps * m * n else "descent"
    return (lambda m, n: (m * n**2 + n**3) / (m * n)), winner


def digits_left(digits, power, needed):
    X = np.diag([1, 10.0**power])
    left = round(digits - np.log10(np.linalg.cond(X.T @ X)))
    return left, "Yes" if left >= needed else "never forms"
