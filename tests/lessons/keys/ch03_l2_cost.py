"""The keys of chapter 3, found again by scikit-learn, SymPy and root finding."""

import numpy as np
import sympy
from scipy.optimize import brentq
from sklearn.linear_model import Ridge

from lecture_lib import linear


def standardized(m):
    x = np.arange(m, dtype=float)[:, None]
    return (x - x.mean()) / x.std()


def ridge(x, y, lambda_):
    return Ridge(alpha=lambda_).fit(x, y)


def lowest_total(free, price):
    w = sympy.Symbol("w")
    slope = sympy.diff((w - free) ** 2 + price * w**2)
    return slope, brentq(sympy.lambdify(w, slope), -100, 100)


def cost_by_hand(w, b, f, y, lambda_):
    X = np.outer(f - b, w) / (w @ w)  # Features for which the model predicts f.
    fit = linear.cost(X, y, w, b)
    return fit, linear.cost(X, y, w, b, lambda_=lambda_) - fit


def cheaper_model(m, w_a, w_b, fit_a, fit_b):
    def gap(lambda_):
        X, y = np.zeros((m, 2)), np.zeros(m)
        a, b = (linear.cost(X, y, w, 0, lambda_=lambda_) for w in (w_a, w_b))
        return fit_a + a - fit_b - b

    return "Model A" if gap(1e6) < 0 else "Model B", brentq(gap, 0, 1e6)


def shrunk_weight(m, free, lambda_):
    x = standardized(m)
    return ridge(x, free * x[:, 0], lambda_).coef_[0]


def read_the_errors(used, lambdas, train, test):
    k = np.isclose(lambdas, used).argmax()
    return "overfits: raise" if test[k] > 2 * train[k] else "underfits: lower", min(test)


def suspect_bias(m, lambda_, mean, b, shift):
    x = standardized(m)
    y = mean + 3 * x[:, 0]
    with_ones = Ridge(alpha=lambda_, fit_intercept=False).fit(np.c_[x, np.ones(m)], y)
    biases = {"Nothing": ridge(x, y, lambda_).intercept_, "includes": with_ones.coef_[1]}
    (state,) = (words for words, bias in biases.items() if np.isclose(b, bias))
    return state, ridge(x, y + shift, lambda_).intercept_


def other_scaling(under, strength, m, lambda_):
    w, a, size, ours = sympy.symbols("w a m lambda")
    divisor = {"m": size, "2m": 2 * size}[under]
    theirs = (w - 1) ** 2 / divisor + (a / 2 if "frac" in strength else a) * w**2
    best = 1 / (1 + ours)  # Of (w − 1)² + λw².
    formula = _root(sympy.diff(theirs, w).subs(w, best), a)
    return formula, float(formula.subs({size: m, ours: lambda_}))


def _root(line, x):
    return -line.subs(x, 0) / sympy.diff(line, x)


def change_of_unit(old, new, lambda_):
    per_metre = {"metres": 1, "centimetres": 100, "millimetres": 1000}
    x, y = np.array([[1.0], [2.0], [4.0]]), np.array([1.0, 3.0, 4.0])
    converted = x * per_metre[new] / per_metre[old]
    before = np.ptp(ridge(x, y, lambda_).predict(x))

    def gain(log_lambda):
        w, _ = linear.fit(converted, y, lambda_=np.exp(log_lambda))
        return np.ptp(converted @ w) - before

    return "less" if gain(np.log(lambda_)) > 0 else "more", np.exp(brentq(gain, -12, 18))
