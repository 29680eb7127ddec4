"""Linear regression with the L2 penalty. X is (m, n), y is (m,), w is (n,), b is a number.

>>> X, y = [[0], [1], [2], [3]], [0, 1, 1, 3]
>>> cost(X, y, [1], 0, lambda_=2)
0.375
>>> gradient(X, y, [1], 0, lambda_=2)
(array([1.]), 0.25)
>>> w, b = normal_equation(X, y, lambda_=4)
>>> predict([[4]], w, b).round(6)
array([2.5])
"""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from lecture_lib import arguments
from lecture_lib.arguments import Array
from lecture_lib.conditioning import refuse_if_inaccurate
from lecture_lib.solvers import ridge
from lecture_lib.solvers.problem import Problem


@arguments.checked(arguments.model)
def predict(X: Array, w: Array, b: float) -> Array:
    """f = w·x + b for every row x of X."""
    return X @ w + b


@arguments.checked(arguments.regression)
def cost(X: Array, y: Array, w: Array, b: float, *, lambda_: float = 0) -> float:
    """J(w, b) = (1/2m) Σ (f − y)² + (λ/2m) Σ w²; b is not penalized."""
    m = len(y)
    error = X @ w + b - y
    fit_term = (error @ error) / (2 * m)
    penalty = lambda_ * (w @ w) / (2 * m)
    return float(fit_term + penalty)


@arguments.checked(arguments.regression)
def gradient(X: Array, y: Array, w: Array, b: float, *, lambda_: float = 0) -> tuple[Array, float]:
    """(∂J/∂w, ∂J/∂b); only the weights get the extra term (λ/m) w."""
    m = len(y)
    error = X @ w + b - y
    dj_dw = X.T @ error / m + lambda_ / m * w
    dj_db = error.sum() / m
    return dj_dw, float(dj_db)


@refuse_if_inaccurate
def normal_equation(X: Array, y: Array, *, lambda_: float = 0) -> tuple[NDArray[Any], float]:
    """(w, b) from (XᵀX + λ·diag(0, 1, …, 1)) θ = Xᵀy, where θ = (b, w)."""
    m, n = X.shape
    X = np.column_stack([np.ones(m), X])
    L = np.diag([0.0] + [1.0] * n)  # The 0 keeps b out of the penalty.
    theta = np.linalg.solve(X.T @ X + lambda_ * L, X.T @ y)
    return theta[1:], float(theta[0])


def fit(X: ArrayLike, y: ArrayLike, *, lambda_: float = 0) -> tuple[Array, float]:
    """The (w, b) that minimize `cost`, accurate whatever the features' units and offsets.

    If many weights fit equally well, which needs λ = 0, this gives a `MinimumNormWarning` and
    returns those with the smallest ‖w‖.

    >>> fit([[0], [1], [2]], [1, 3, 5], lambda_=2)
    (array([1.]), 2.0)
    """
    return ridge.fit(Problem(X, y), arguments.penalty(lambda_))
