"""The keys of chapter 7, found again by running the loops and the expressions."""

import numpy as np
import sympy


def from_formula_to_index(i, j):
    names = np.array([[f"{row} {column}" for column in range(1, 10)] for row in range(1, 21)])
    return f"X{np.argwhere(names == f'{i} {j}')[0].tolist()}"


def find_the_slip(w, x, b, printed):
    def loop(first=0, inside=0, keep=1, after=b):
        f = 0
        for j in range(first, len(w)):
            f = keep * f + w[j] * x[j] + inside
        return f + after

    slips = {
        loop(first=1): "skips",
        loop(inside=b, after=0): "inside",
        loop(keep=0): "last",
        loop(after=0): "never",
    }
    return loop(), slips[printed]


def where_the_time_goes(wait, work):
    n, j = sympy.symbols("n j")
    vectorized = wait + sympy.summation(work, (j, 1, n))
    return vectorized, sympy.limit(n * (wait + work) / vectorized, n, sympy.oo)


def two_products(X, e, j):
    def J(move):
        return np.mean((e + move * X[:, j - 1]) ** 2) / 2

    return f"X.T @ e / {len(e)}", (J(1) - J(-1)) / 2


def read_the_timing(rows, micros, times):
    return times * dict(zip(rows, micros, strict=True))[10**6] / 1000, "Starting"


def what_shape(m, n, code):
    try:
        return str(eval(code, {"X": np.ones((m, n)), "w": np.ones(n), "y": np.ones((m, 1))}).shape)
    except ValueError:
        return "An error"
