"""The keys of chapter 6, found again by SymPy, finite differences and running the code."""

import numpy as np
import sympy


def read_the_table(chromium, nickel, hours, i, j):
    columns = {1: chromium, 2: nickel, 3: hours}
    return dict(enumerate(columns[j], start=1))[i], len([*columns, "b"])


def steel_model(w1, w2, b, carbon, finer):
    def f(x1, x2):
        return w1 * x1 + w2 * x2 + b

    in_mm = np.polyfit([0.01, 0.02], [f(0, 10), f(0, 20)], 1)[0]
    return f(0.2 + carbon, 30 - finer) - f(0.2, 30), in_mm, "cannot tell"


def multiply_or_dot(w, x, b, code):
    result = eval(code, {"np": np, "w": w, "x": x, "b": b})
    if result.ndim:
        return f"The array `{result.tolist()}`"
    return f"The number {result}".replace("-", "−")


def one_step(x1, x2, y, alpha, j):
    def J(w):
        return np.mean((w * [x1, x2][j - 1] - y) ** 2) / 2

    return -alpha * (J(1) - J(-1)) / 2


def judge_the_model(train, test, baseline):
    if test > 1.5 * train:
        return "It overfits"
    return "useful" if test < baseline / 2 else "underfits"


def read_the_valley(reach):
    X = np.array([[1, 1], [1, -1], [-1, 1], [-1, -1]]) * 6 / reach
    w = np.ones(2)  # The best weights are 0.
    for _ in range(10):
        w = w - 0.01 * X.T @ (X @ w) / 4
    return f"Feature {X.std(axis=0).argmax() + 1}", f"w_{w.argmax() + 1}"


def original_units(w, b):
    x, mu, sigma = sympy.symbols("x mu sigma")
    f = w * (x - mu) / sigma + b
    return sympy.diff(f, x), f.subs(x, 0)
