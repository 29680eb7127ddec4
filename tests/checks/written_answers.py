"""Answers as students write them, for the tests of the checker. They are model-labelled."""

import json
import linecache
import textwrap

from lecture_lib.checks import catalogue
from lecture_lib.checks.cases import make_cases
from lecture_lib.checks.judge import judge
from lecture_lib.checks.observe import observe


def define(id, body, before=""):
    """The function for question `id` with this body, defined as in a notebook cell."""
    header = catalogue.find(id).starter.splitlines()[0]
    indented = textwrap.indent(textwrap.dedent(body).strip("\n"), "    ")
    return run(f"{before}\n{header}\n{indented}".lstrip())[id]


def run(source):
    name = f"<cell {hash(source)}>"
    linecache.cache[name] = (len(source), None, source.splitlines(True), name)
    scope = {"__name__": "__main__"}
    exec("import math, numpy as np\nsigmoid = lambda z: 1 / (1 + np.exp(-z))", scope)
    exec(compile(source, name, "exec"), scope)
    return scope


E = "m, n = X.shape; e = X @ w + b - y\n"
Z = "m, n = X.shape; z = X @ w + b; f = sigmoid(z); P = lambda_ * (w @ w) / (2 * m)\n"
A = "m, n = X.shape; A = np.c_[np.ones(m), X]; D = np.diag([0.0] + [1] * n)\n"
T = "t = np.linalg.solve(A.T @ A + {}, A.T @ y)\n"
NAIVE = "np.mean(y * np.log(f) + (1 - y) * np.log(1 - f))"
STABLE = "np.mean(np.logaddexp(0, z) - y * z)"
LOOP = """
m, n = X.shape
total = 0
for i in range(m):
    total += (np.dot(X[i], w) + b - y[i]) ** 2 / (2 * m)
"""
IN_TURN = """
m = len(y); w = w.copy()
for j in range(len(w)):
    w[j] -= alpha * (np.mean((X @ w + b - y) * X[:, j]) + lambda_ / m * w[j])
return w, b - alpha * np.mean(X @ w + b - y)
"""

# Each body maps to the keys of all the mistakes that it has.
# ruff: noqa: E501
# fmt: off
WRONG = {
    "linear_cost": {
        E + "return (e @ e + lambda_ * (w @ w + b * b)) / (2 * m)": "bias-penalized",
        E + "return e @ e / (2 * m)": "penalty-missing",
        E + "return (e @ e + lambda_ * sum(w)) / (2 * m)": "penalty-not-squared",
        E + "return e @ e / (2 * m) + lambda_ / 2 * w @ w": "penalty-no-m",
        E + "return e @ e / (2 * m) + lambda_ / m * w @ w": "penalty-no-half",
        E + "return e @ e / (2 * m) + lambda_ * w @ w": "penalty-no-2m",
        E + "return (e @ e + lambda_ * w @ w) / m": "no-half penalty-no-half",
        E + "return (e @ e + lambda_ * w @ w) / (2 * n)": "m-n-swapped penalty-m-n-swapped",
        E + "return (e @ e + lambda_ * w @ w) / 2 * m": "brackets penalty-brackets",
        E + "return (e @ e + lambda_ * w[1:] @ w[1:]) / (2 * m)": "first-weight-skipped",
        E + "return (e @ e + lambda_ * w[:m] @ w[:m]) / (2 * m)": "penalty-summed-to-m",
        E + "return (e @ e + lambda_ * (w @ w + b * b)) / m": "no-half penalty-no-half bias-penalized",
        E + "e = e + 2 * y\nreturn e @ e / (2 * m)": "plus-y penalty-missing",
        E + "e = (e + y)[:, None] - y\nreturn (np.sum(e**2) + lambda_ * w @ w) / (2 * m)": "broadcast",
        E + "return (e**2 + lambda_ * w @ w) / (2 * m)": "missing-sum",
        E + "return (np.sum((X * w + b - y) ** 2) + lambda_ * w @ w) / (2 * m)": "star-for-matmul",
        E + "print('J =', (e @ e + lambda_ * w @ w) / (2 * m))": "print-for-return",
        E + "print(e @ e / (2 * m))": "print-for-return penalty-missing",
        E + "J = (e @ e + lambda_ * w @ w) / (2 * m)": "no-return",
        E + "X *= w\nreturn (e @ e + lambda_ * w @ w) / (2 * m)": "argument-changed",
        E + "X *= w\nreturn e @ e / (2 * m)": "penalty-missing argument-changed",
        LOOP + "    total += lambda_ * w @ w / (2 * m)\nreturn total": "penalty-no-m",
        LOOP + "    return total + lambda_ * w @ w / (2 * m)": "return-in-loop",
        LOOP + "    return total": "return-in-loop penalty-missing",
        LOOP + "return total + lambda_ * sum(w[j] ** 2 for j in range(m)) / (2 * m)": "index-range",
        E + "return (e @ e + lambda_ * w @ w) / (2 * m - 2 + (m == 1))": "constant-factor",
        E + "return e @ e / (2 * m) + lambda_ * w @ w / (2 * m * n)": "penalty-scale",
        E + "return e @ e / (2 * m) + lambda_ * np.sum(np.cosh(w + 5)) / (2 * m)": "in-penalty",
        E + "return np.max(e**2) + lambda_ * w @ w / (2 * m)": "in-data-term",
        E + "return round((e @ e + lambda_ * w @ w) / (2 * m), 2)": "last-step",
        E + "return (np.sum(e^2) + lambda_ * w @ w) / (2 * m)": "caret-for-power",
    },
    "linear_gradient": {
        E + "return X.T @ e / m + lambda_ / m * w, e.mean() + lambda_ / m * b": "bias-penalized",
        E + "return X.T @ e / m + lambda_ / (2 * m) * w, e.mean()": "penalty-half-kept",
        E + "return X.T @ e / m + lambda_ * w, e.sum()": "no-m penalty-no-m",
        E + "return -X.T @ e / m + lambda_ / m * w, -e.mean()": "error-reversed",
        E + "return e.mean(), X.T @ e / m + lambda_ / m * w": "wrong-order",
        E + "return e.mean(), X.T @ e / m": "wrong-order penalty-missing",
        E + "return (X.T @ e / m + lambda_ / m * w)[:, None], e.mean()": "column-vector",
        E + "return X.T @ e / m + lambda_ / m * w": "result-count",
        E + "return X @ e / m + lambda_ / m * w, e.mean()": "matrix-shapes",
        E + "return X.T @ e / m + lambda_ / m * w, np.ptp(e)": "in-data-term one-part",
        E + "return X.T @ e / m + lambda_ / m * w, e / m": "missing-sum",
        E + "e = (e + y)[:, None] - y\nreturn (e.mean(0) @ X + lambda_ * w) / m, e.mean()": "broadcast",
        E + "e = (e + y)[:, None] - y\nreturn (X.T @ e + lambda_ * w) / m, e.mean()": "broadcast array-shapes",
        E + "w *= lambda_ / m\nreturn X.T @ e / m + w, e.mean()": "argument-changed",
    },
    "repaired_step": {IN_TURN: "not-simultaneous"},
    "logistic_cost": {
        Z + f"return -{NAIVE} + P": "log-zero",
        Z + f"f = np.clip(f, 1e-15, 1 - 1e-15)\nreturn -{NAIVE} + P": "log-zero",
        Z + f"return -{NAIVE}": "penalty-missing log-zero",
        Z + f"return {NAIVE} + P": "minus-dropped log-zero",
        Z + f"return -{STABLE} + P": "minus-dropped",
        Z + f"f = z\nreturn -{NAIVE} + P": "sigmoid-missing",
        Z + f"return {STABLE} / 2 + P": "extra-half",
        Z + f"return {STABLE} + 2 * P": "penalty-no-half",
        Z + "return np.mean(-y * np.log(f) + (1 - y) * np.log(1 - f)) + P": "minus-one-term log-zero",
        Z + "return -sum(math.log(p if t else 1 - p) for p, t in zip(f, y)) / m + P": "log-zero",
    },
    "logistic_gradient": {
        Z + "return (X.T @ (z - y) + lambda_ * w) / m, np.mean(z - y)": "sigmoid-missing",
        Z + "return X.T @ (f + y) / m, np.mean(f + y)": "plus-y penalty-missing",
    },
    "normal_equation": {
        A + T.format("lambda_ * np.eye(n + 1)") + "return t[1:], t[0]": "bias-penalized",
        A + T.format("lambda_ * m * D") + "return t[1:], t[0]": "lambda-times-m",
        A + T.format("lambda_") + "return t[1:], t[0]": "penalty-not-diagonal singular",
        A + T.format("0") + "return t[1:], t[0]": "penalty-missing singular",
        A + "t = np.linalg.pinv(A) @ y\nreturn t[1:], t[0]": "penalty-missing",
        A + T.format("lambda_ * D") + "return t[:-1], t[-1]": "theta-split",
        A + T.format("lambda_ * D") + "return t": "result-count",
        A + T.format("lambda_ * np.eye(n + 1)") + "return t[0], t[1:]": "wrong-order bias-penalized",
        A + "t = np.linalg.inv(A.T @ A + lambda_ * D) * A.T @ y\nreturn t[1:], t[0]": "star-for-matmul",
    },
    "repaired_calibration": {
        "D = np.diag(np.arange(A.shape[1]) > 0)\n"
        "return np.linalg.inv(A.T @ A + lambda_ * D) @ A.T @ y": "explicit-inverse",
    },
    "counted_gradient": {
        "X, y = np.repeat(X, counts, axis=0), np.repeat(y, counts)\n"
        + Z + "return (X.T @ (f - y) + lambda_ * w) / m, np.mean(f - y)": "copies",
    },
    "count_errors": {
        "r = sigmoid(X @ w + b) >= threshold\n"
        "return len([1 for a, t in zip(r, y) if t > a]), np.sum(r > y)": "not-vectorized",
        "r = np.vectorize(sigmoid)(X @ w + b) >= threshold\n"
        "return np.sum(r < y), np.sum(r > y)": "not-vectorized",
        "r = sigmoid(X @ w + b) >= threshold\nreturn np.sum(r > y), np.sum(r < y)": "wrong-order",
    },
}

RIGHT = {
    "linear_cost": [
        LOOP + "return total + sum(lambda_ * v**2 / 2 / m for v in w)",
        E + "print(e)\nreturn np.float32(np.mean(e**2) / 2 + lambda_ * np.linalg.norm(w) ** 2 / (2 * m))",
        "t = np.r_[b, w][:, None]; e = np.c_[np.ones(len(y)), X] @ t - y[:, None]\n"
        "return (e.T @ e + lambda_ * t[1:].T @ t[1:]) / (2 * len(y))",
        "from lecture_lib import linear\ne = linear.predict(X, w, b) - y\n"
        "return (e @ e + lambda_ * w @ w) / (2 * len(y))",
        "from sklearn.metrics import mean_squared_error as mse\n"
        "return mse(y, X @ w + b) / 2 + lambda_ * w @ w / (2 * len(y))",
        "import pandas as pd\ne = pd.DataFrame(X).dot(w) + b - y\n"
        "return (e**2).mean() / 2 + lambda_ * w @ w / (2 * len(y))",
        E + "from fractions import Fraction\nreturn Fraction(e @ e + lambda_ * w @ w) / (2 * m)",
    ],
    "linear_gradient": [
        E + "return [[(e @ X[:, j] + lambda_ * w[j]) / m for j in range(n)], sum(e) / m]",
        E + "w = w.copy(); w *= lambda_\nreturn tuple((e @ X + w) / m), np.array([e.mean()])",
    ],
    "logistic_cost": [
        Z + "return np.mean(np.maximum(z, 0) - y * z + np.log1p(np.exp(-abs(z)))) + P",
        Z + "from scipy.special import log_expit\nreturn P - np.mean(log_expit((2 * y - 1) * z))",
    ],
    "normal_equation": [
        A + "t = np.linalg.inv(A.T @ A + lambda_ * D) @ A.T @ y\nreturn list(t[1:]), float(t[0])",
        A + "t = np.linalg.lstsq(np.r_[A, lambda_**0.5 * D], np.r_[y, np.zeros(n + 1)])[0]\n"
        "return t[1:], t[0]",
        "C = X - X.mean(0)\nw = np.linalg.solve(C.T @ C + lambda_ * np.eye(len(C.T)), C.T @ y)\n"
        "return w, y.mean() - X.mean(0) @ w",
    ],
    "measured_slopes": [
        "out = []\nfor j in range(len(w)):\n w[j] += h; up = J(w); w[j] -= 2 * h; down = J(w); w[j] += h\n"
        " out.append((up - down) / 2 / h)\nreturn np.squeeze(out)",
    ],
    "bad_outline_probability": ["return sigmoid(X @ w + b)"],
}


def mark(question, answer, seed=0):
    seen = json.loads(json.dumps(observe(answer, make_cases(question, seed))))
    return judge(question, seed, seen, hidden=bool(seed))
