"""Whether the normal equation, as taught, can be trusted."""

from typing import NoReturn

import numpy as np

from lecture_lib.arguments import Array
from lecture_lib.solvers import pencil, ridge
from lecture_lib.solvers.columns import moments

TOLERANCE = 1e-6


@np.errstate(all="ignore")
def require_solvable(A: Array) -> None:
    """Raise if the symmetric matrix A is singular as far as float64 can tell, in any units."""
    scale = np.sqrt(np.diag(A))
    if not pencil.solve(A / scale / scale[:, None], scale)[1] < 1e15:
        _refuse()


@np.errstate(all="ignore")
def require_accurate(theta: Array, X: Array, y: Array, lambda_: float) -> None:
    """Raise unless θ = (b, w) is the one optimum, to six digits. X starts with a column of ones.

    A condition number only bounds the error, and would refuse many right answers. So θ is
    compared with the accurate solver's answer, each weight measured by its effect on predictions.
    """
    X = X[:, 1:]
    best = ridge.path(X, y, np.array([lambda_], dtype=float))
    (mean, spread), w, b = moments(X), best.W[0], best.b[0]
    y_spread = moments(y[:, None])[1][0] or abs(y[0])
    size = max(np.abs(w * spread).max(), TOLERANCE * y_spread)
    miss, bias_miss = theta[1:] - w, theta[0] - b
    if not (
        best.unique
        and np.abs(miss * spread).max() <= TOLERANCE * size
        and abs(bias_miss) <= TOLERANCE * (abs(b) + y_spread + np.abs(mean) @ np.abs(w))
        and np.abs(X @ miss + bias_miss).max() <= TOLERANCE * np.abs(y).max()
    ):
        _refuse()


def _refuse() -> NoReturn:
    raise ValueError(
        "the normal equation is singular or ill-conditioned for this X, so its answer would be "
        "wrong; use linear.fit, or standardize X and use a larger lambda_"
    )
