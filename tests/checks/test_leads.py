"""A message says what the evidence shows, and sends nobody the wrong way."""

import linecache
import textwrap

import pytest
from written_answers import E, run

from lecture_lib import check, gradient_descent, linear, questions
from lecture_lib.checks import catalogue
from lecture_lib.checks.audit import solved

COST = "(e @ e + lambda_ * w @ w) / (2 * m)"
RAISE = "raise NotImplementedError\n"


def checked(id, body):
    """The result for this body, in a notebook whose other answers are right."""
    (owner,) = (a for a in map(questions.load, questions.names()) if id in a.questions)
    header = catalogue.find(id).starter.splitlines()[0]
    answer = run(f"{header}\n{textwrap.indent(body, '    ')}")[id]
    answer.__globals__.update(solved(owner))
    return check(id, answer)


def edited(id, old, new):
    body = textwrap.dedent(catalogue.find(id).solution.partition("\n")[2])
    assert old in body
    return body.replace(old, new)


OUTER_LOOP = """W, B = np.zeros((len(lambdas), X.shape[1])), np.zeros(len(lambdas))
for r in range(len(lambdas)):
    for step in range(steps):
        e = X @ W[r] + B[r] - y
        W[r], B[r] = W[r] - alpha * (e @ X + lambdas[r] * W[r]) / len(y), B[r] - alpha * e.mean()
return W, B"""
RAW_WEIGHTS = """F, F_new = mix_features(X), mix_features(X_new)
curve = selection.cross_validate(linear, F, y, [1, 10], 4, standardize=True)
return features.Standardizer().fit(F).transform(F_new) @ curve.w + curve.b"""
ONES = "ones = np.ones((len(X), 1))\nreturn "
NEVER_FILLED = "small, b = linear.fit(X[:, keep], y)\nreturn np.zeros(X.shape[1]), b"
AXES_EXCHANGED = "w, b = np.polyfit(np.log(D), 1 / T, 1)\nreturn -w * 8.617e-5, np.exp(b)"
TABLES_EXCHANGED = """P, Q = power_columns(x, degree), power_columns(x_new, degree)
Z, Z_new = standardize_both(Q, P)
w, b = linear.fit(Z, y, lambda_=lambda_)
return Z_new @ w + b"""
FITS_UNSCALED = """S = [(A - A.mean(1)[:, None]) / A.std(1)[:, None] for A in (X, X_new)]
P, Q = (features.polynomial(band_slopes(A, 10), 2) for A in S)
w, b = linear.fit(P, y, lambda_=0.1)
return features.Standardizer().fit(P).transform(Q) @ w + b"""
WHOLE_Y = """total = 0
for i in range(len(y)):
    total += (X[i] @ w + b - y) ** 2
return (total / len(y)) ** 0.5"""
X1_TWICE = """x1, x2 = X.T
z = w @ [x1, x2, x1**2, x1 * x2, x1**2] + b
return np.mean((z >= 0) != y)"""
LEADS = [
    (
        "errors_by_degree",
        edited("errors_by_degree", "1, max_degree + 1", "max_degree"),
        "calls `power_columns` with `x` of shape (3,), `degree` = 0",
        "m and n",
    ),
    ("descend_together", OUTER_LOOP, "for r in range(len(lambdas))", "range(steps)"),
    ("linear_cost", RAISE + E + f"return {COST}", "delete that line", "Not answered"),
    ("linear_cost", E + RAISE, "delete that line", "Not answered"),
    ("model_rmse", "return sqrt(np.mean((X @ w + b - y) ** 2))", "`np.sqrt`", "spelling"),
    ("model_rmse", "sum = 0\nreturn sum((X @ w + b - y) ** 2)", "`sum` is a function", "`*`"),
    (
        "linear_cost",
        f"m = len(y); e = X[:, 0] * w[0] + b - y\nreturn {COST}",
        "only the first feature",
        "by hand",
    ),
    ("concrete_strength", RAW_WEIGHTS, "do not standardize `X_new`", "Is b added"),
    ("meat_fat", edited("meat_fat", " + curve.b", " + curve.b - 20"), "same amount", "units"),
    (
        "repaired_sweep",
        edited("repaired_sweep", "np.sign(p)", "np.sign(w[j])"),
        "sign of the old",
        "penalty",
    ),
    (
        "proximal_step",
        edited(
            "proximal_step", "shrink_each(moved,", "np.sign(w) * abs(shrink_each(moved,"
        ).replace("/ m)),", "/ m))),"),
        "sign of the old",
        "penalty",
    ),
    ("mix_features", edited("mix_features", "binder[:, None]", "binder.max()"), "by hand", "..."),
    ("band_slopes", edited("band_slopes", "[:, : count * width]", ""), "left over", "m and n"),
    ("linear_gradient", E + "return (X @ e + lambda_ * w) / m, 7 * e[0]", "when m = n", "index"),
    (
        "repaired_theta_cost",
        "return np.log(-theta @ theta) + lambda_ * y @ A[:, 0]",
        "NaN",
        "above 1",
    ),
    ("recalibrate", edited("recalibrate", "X @ w_old", "X * w_old"), "`*`", "m×m"),
    ("repaired_sweep", edited("repaired_sweep", "p = x @ (", "p = x * ("), "`@` also", "own `max`"),
    ("smooth_fit", edited("smooth_fit", "np.linalg", "linalg"), "`np.linalg`", "spelling"),
    ("measured_slopes", "return np.zeros(len(w))", "never uses `J`", "copy"),
    ("measured_slopes", "J(w + h)\nreturn np.zeros(len(w))", "never stored", "by hand"),
    ("with_ones", ONES + "np.concatenate(ones, X, axis=1)", "one argument", "shapes"),
    ("with_ones", ONES + "np.concatenate(ones, X)", "in a list", "floats"),
    ("with_ones", ONES + "np.concatenate([ones, X], axes=1)", "'axes'", "shapes"),
    ("with_ones", "return np.ones(len(X), 1)", "its own brackets", "shapes"),
    ("with_ones", "return np.array(1, 2)", "data type", "np.zeros"),
    ("with_ones", "return np.ones[len(X), 1]", "round ones", "One number"),
    ("with_ones", "return np.ones(X.size())", "`.size` needs none", "X.shape"),
    ("with_ones", "return (1, 2)(X)", "not a function", "X.shape"),
    ("with_ones", "return [].add(X)", "'add'", "np.array"),
    ("with_ones", "return [1, 2][len(X) / 2]", "must be an integer", "np.array"),
    ("with_ones", "return [1, 2][np.arange(2)]", "index of a Python list", "floats"),
    ("with_ones", "return X.shape[:, 0]", "tuple indices", "floats"),
    ("with_ones", "return np.array([1, X])", "differ in shape", "one number"),
    ("with_ones", "return np.linalg.inv(X[0])", "must be a matrix", "right side"),
    ("with_ones", "return np.linalg.inv(np.ones((2, 3)))", "square matrix", "A @ B"),
    ("with_ones", "for i in len(X):\n    pass", "`range(...)`", "whole array"),
    ("model_rmse", "return np.matmul(X, w).men()", "'men'", "shapes"),
    ("normal_equation", edited("normal_equation", "theta[0]", "0.0"), "`w` is right", "of ones"),
    ("fit_kept_features", NEVER_FILLED, "`b` is right", "whole numbers"),
    ("ellipse_error_rate", "return len(X @ w[:2] + b != y) / len(y)", "every example", "Turn"),
    ("arrhenius_fit", AXES_EXCHANGED, "Work this input", "times the right"),
    ("arrhenius_fit", edited("arrhenius_fit", "-w[0]", "abs(w[0])"), "Q negative", "sign"),
    ("optimality_gaps", edited("optimality_gaps", "w == 0", "abs(w) < 1e-3"), "tiny", "pull"),
    ("exact_parts", edited("exact_parts", "@ w + b", "@ w"), "one slip", "two slips"),
    ("penalized_predictions", TABLES_EXCHANGED, "arguments of `standardize_both`", "left of"),
    ("meat_fat", FITS_UNSCALED, "in other units", "That is overfitting"),
    ("model_rmse", WHOLE_Y, "all of `y`", "by hand"),
    ("ellipse_error_rate", X1_TWICE, "Is `x1` the variable", "brackets"),
    ("backward_elimination", "return [[0].remove(0), X[0, 0], y[0], keep]", "holds None", "alike"),
]


@pytest.mark.parametrize(("id", "body", "says", "never"), LEADS, ids=[lead[2] for lead in LEADS])
def test_the_cause_is_named_and_no_other(id, body, says, never):
    message = checked(id, body).message
    assert says in message and never not in message


def test_a_return_at_the_margin():
    # Jupyter runs a cell one statement at a time, so the function exists in spite of the error.
    answer = run(f"def linear_cost(X, y, w, b, lambda_):\n    {E}")["linear_cost"]
    linecache.cache[answer.__code__.co_filename][2].append(f"return {COST}\n")
    assert check("linear_cost", answer).mistake == "return-outside"


DECORATORS = """
import functools
def bare(f):
    def wrapper(*args, **kwargs):
        return f(*args, **kwargs)
    return wrapper
def wrapping(f):
    return functools.wraps(f)(bare(f))
class Counting:
    def __init__(self, f):
        self.f = f
    def __call__(self, *args, **kwargs):
        return self.f(*args, **kwargs)
"""


@pytest.mark.parametrize("decorator", ["np.vectorize", "bare", "wrapping", "Counting"])
def test_a_decorated_answer_passes(decorator):
    source = f"@{decorator}\ndef shrink_each(p, t):\n    return p - np.clip(p, -t, t)"
    assert check("shrink_each", run(DECORATORS + source)["shrink_each"]).passed


@pytest.mark.parametrize("last", ["reg", "lambda_", "*, lambda_", "*, lambda_=0"])
def test_a_decorated_cost_gets_its_lambda(last):
    body = (E + f"    return {COST}").replace("lambda_", "reg" if last == "reg" else "lambda_")
    cost = run(f"{DECORATORS}@bare\ndef cost(X, y, w, b, {last}):\n    {body}")["cost"]
    assert check("linear_cost", cost).passed
    X, y = [[0], [1], [2]], [1, 2, 4]
    fitted = gradient_descent(cost, linear.gradient, X, y, 0.3, 400, lambda_=1)
    assert fitted.w == pytest.approx(linear.fit(X, y, lambda_=1)[0])
