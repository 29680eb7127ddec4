"""Linear regression with the L1 penalty, which sets some weights to exactly 0."""

import numpy as np
from numpy.typing import ArrayLike

from lecture_lib import arguments
from lecture_lib.arguments import Array
from lecture_lib.linear import predict
from lecture_lib.solvers import active_set
from lecture_lib.solvers.problem import Problem

__all__ = ["cost", "fit", "lambda_max", "path", "predict", "soft_threshold"]


@arguments.checked(arguments.regression)
def cost(X: Array, y: Array, w: Array, b: float, *, lambda_: float = 0) -> float:
    """J(w, b) = (1/2m) Σ (f − y)² + (λ/m) Σ |w|; b is not penalized."""
    m = len(y)
    error = X @ w + b - y
    fit_term = (error @ error) / (2 * m)
    penalty = lambda_ * np.abs(w).sum() / m
    return float(fit_term + penalty)


def _z_and_threshold(z: ArrayLike, threshold: float) -> tuple[Array, float]:
    return arguments.finite("z", z), arguments.penalty(threshold, "threshold")


@arguments.checked(_z_and_threshold)
def soft_threshold(z: Array, threshold: float) -> Array:
    """Move z towards 0 by `threshold`, and stop at 0."""
    return np.maximum(z - threshold, 0) + np.minimum(z + threshold, 0)


def lambda_max(X: ArrayLike, y: ArrayLike) -> float:
    """The smallest λ at which every weight is 0: the largest |xⱼ·y| after centring.

    >>> lambda_max([[0], [1], [2]], [1, 3, 5])
    4.0
    """
    Z = Problem(X, y).centred()[0]  # Its last column is y.
    return float(np.abs(Z[:, -1] @ Z[:, :-1]).max())


def fit(X: ArrayLike, y: ArrayLike, *, lambda_: float = 0) -> tuple[Array, float]:
    """The (w, b) that minimize `cost`. A weight that is not used is exactly 0.

    If many weights cost the same, these are the ones with the smallest Σ w², so copies of a
    column share its weight equally. At λ = 0 this is `linear.fit`.

    >>> w, b = fit([[0, 1], [1, 0], [2, 1]], [1, 3, 5], lambda_=2)
    >>> w.round(6), round(b, 6)
    (array([1., 0.]), 2.0)
    """
    lambdas = np.array([arguments.penalty(lambda_)])
    return active_set.path(Problem(X, y), lambdas).one()


def path(X: ArrayLike, y: ArrayLike, lambdas: ArrayLike) -> tuple[Array, Array]:
    """`fit` for every λ: W is (len(lambdas), n) and b is (len(lambdas),), in the order given.

    >>> W, b = path([[0], [1], [2]], [1, 3, 5], [1, 2, 5])
    >>> W.ravel().round(6)
    array([1.5, 1. , 0. ])
    """
    return active_set.path(Problem(X, y), arguments.penalties(lambdas)).all()
