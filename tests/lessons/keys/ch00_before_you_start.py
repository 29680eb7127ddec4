"""The keys of "Before you start", found again by SymPy, SciPy and running the code."""

import numpy as np
import sympy
from scipy.optimize import brentq
from scipy.special import expit
from sklearn.metrics import mean_squared_error


def one_error(w, b, x, y):
    return np.polyval([w, b], x) - y


def better_line(y, f_a, f_b):
    a, b = mean_squared_error(y, f_a), mean_squared_error(y, f_b)
    return a / 2, "Line A" if a < b else "Line B"


def one_step(x, y, w0, b0, alpha):
    w, b = sympy.symbols("w b")
    slope = sympy.diff((w * x + b - y) ** 2 / 2, w)
    return slope, w0 - alpha * slope.subs({w: w0, b: b0})


def will_it_crack(w, b, x):
    return brentq(lambda load: expit(w * load + b) - 0.5, -50, 50), expit(w * x + b)


def which_shape(m, n, code):
    return str(eval(code, {"X": np.ones((m, n)), "w": np.ones(n), "y": np.ones(m)}).shape)


def read_the_code(first, second, default, given):
    def mix(a, b, k=default):
        return b, a + k * b

    a, b = first, second
    a, b = mix(b, a, k=given)
    return b
