"""The keys of chapter 5, found again by SciPy, SymPy and running the formulas."""

import numpy as np
import sympy
from scipy.optimize import brentq, minimize_scalar
from scipy.special import expit
from scipy.stats import bernoulli


def read_the_sigmoid(w, b, times):
    edge = brentq(lambda x: expit(w * x + b) - 0.5, 0, 10)
    return -w * edge, expit(times * (w * (edge + 1) + b))


def cost_by_hand(y, f, w, lambda_):
    return -bernoulli.logpmf(y, f).mean() + lambda_ * w**2 / (2 * len(y))


def sure_prediction(z, y):
    f = expit(z)
    with np.errstate(all="ignore"):
        printed = str(-(y * np.log(f) + (1 - y) * np.log(1 - f)))
    g = 1 / (1 + sympy.exp(-sympy.Symbol("z")))
    return {"nan": "NaN", "inf": "Infinity"}[printed], -sympy.log(g if y else 1 - g)


def derive_the_slope(x, y):
    f, w, z, lambda_ = sympy.symbols("f w z lambda")
    loss = -y * sympy.log(f) - (1 - y) * sympy.log(1 - f)
    for_score = sympy.diff(loss.subs(f, 1 / (1 + sympy.exp(-z))), z)
    slope = x * for_score.subs(z, sympy.log(f / (1 - f))) + sympy.diff(lambda_ * w**2 / 2, w)
    return sympy.diff(loss, f), slope


def which_classifier(lambda_, train, test):
    if test > 2 * train:
        return "larger"
    return "smaller" if lambda_ > 0 else "features"


def rare_faults(m, faulty):
    y = np.arange(m) < faulty
    f = expit(minimize_scalar(lambda b: np.logaddexp(0, np.where(y, -b, b)).sum(), tol=1e-10).x)
    return f, 100 * np.mean(y == (f >= 0.5)), np.sum(y & (f >= 0.5))


def is_there_an_optimum(x, y, lambda_):
    if not any(np.array_equal(x >= edge, y) for edge in x):
        return "overlap"
    return "penalty" if lambda_ else "grows"
