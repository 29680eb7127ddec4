"""Logistic regression with the L2 penalty. Labels y are 0 or 1.

>>> X, y = [[-1], [1]], [0, 1]
>>> round(cost(X, y, [0], 0), 4)  # log 2: each label gets the probability 0.5.
0.6931
>>> gradient(X, y, [0], 0)
(array([-0.5]), 0.0)
>>> predict([[-3], [3]], *fit(X, y, lambda_=1))
array([0, 1])
"""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from lecture_lib import arguments, linear
from lecture_lib.arguments import Array
from lecture_lib.solvers import newton
from lecture_lib.solvers.problem import Problem


def sigmoid(z: ArrayLike) -> Array:
    """g(z) = 1 / (1 + e⁻ᶻ), in a form that cannot overflow."""
    z = arguments.scores(z)
    return np.exp(-np.logaddexp(0, -z))


def predict_proba(X: ArrayLike, w: ArrayLike, b: float) -> Array:
    """f = g(w·x + b), the probability of label 1, for every row x of X."""
    return sigmoid(linear.predict(X, w, b))


def predict(X: ArrayLike, w: ArrayLike, b: float) -> NDArray[np.int_]:
    """The label 1 where f ≥ 0.5, that is where w·x + b ≥ 0; otherwise 0."""
    return (linear.predict(X, w, b) >= 0).astype(int)


@arguments.checked(arguments.classification)
def cost(X: Array, y: Array, w: Array, b: float, *, lambda_: float = 0) -> float:
    """J(w, b) = mean log loss + (λ/2m) Σ w²; b is not penalized."""
    m = len(y)
    z = X @ w + b
    # −log f = log(1 + e⁻ᶻ) and −log(1 − f) = log(1 + eᶻ): no log(0).
    loss = y * np.logaddexp(0, -z) + (1 - y) * np.logaddexp(0, z)
    penalty = lambda_ * (w @ w) / (2 * m)
    return float(loss.mean() + penalty)


@arguments.checked(arguments.classification)
def gradient(X: Array, y: Array, w: Array, b: float, *, lambda_: float = 0) -> tuple[Array, float]:
    """(∂J/∂w, ∂J/∂b): as for the linear model, but f = g(w·x + b)."""
    m = len(y)
    error = sigmoid(X @ w + b) - y
    dj_dw = X.T @ error / m + lambda_ / m * w
    dj_db = error.sum() / m
    return dj_dw, float(dj_db)


def fit(X: ArrayLike, y: ArrayLike, *, lambda_: float = 0) -> tuple[Array, float]:
    """The (w, b) that minimize `cost`, by Newton's method, whatever the features' units.

    Raises `ValueError` if there is no finite optimum: y has one class, or λ = 0 and the classes
    are separable. Redundant columns are treated as in `linear.fit`.

    >>> w, b = fit([[1], [2], [3], [4], [5], [6]], [0, 0, 1, 0, 1, 1])
    >>> w.round(4), round(b, 4)
    (array([1.214]), -4.2491)
    """
    lambdas = np.array([arguments.penalty(lambda_)])
    return newton.path(Problem(X, y), lambdas).one()
