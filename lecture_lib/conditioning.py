"""Whether the normal equation, as taught, can be trusted."""

from collections.abc import Callable
from functools import wraps
from typing import Any

import numpy as np

from lecture_lib import arguments
from lecture_lib.arguments import Array
from lecture_lib.moments import moments
from lecture_lib.solvers import ridge
from lecture_lib.solvers.problem import Problem

TOLERANCE = 1e-6


def refuse_if_inaccurate(formula: Callable[..., Any]) -> Callable[..., tuple[Array, float]]:
    """Make `formula` raise unless its (w, b) is the one optimum, to six digits."""

    @wraps(formula)
    @np.errstate(all="ignore")
    def checked(X: Any, y: Any, *, lambda_: float = 0) -> tuple[Array, float]:
        problem, lambda_ = Problem(X, y), arguments.penalty(lambda_)
        try:
            w, b = formula(problem.X, problem.y, lambda_=lambda_)
            if _agrees(problem, w, b, lambda_):
                return w, b
        except np.linalg.LinAlgError:
            pass
        raise ValueError(
            "the normal equation is singular or ill-conditioned for this X, so its answer would be "
            "wrong; use linear.fit, or standardize X and use a larger lambda_"
        )

    return checked


def _agrees(problem: Problem, w: Array, b: float, lambda_: float) -> bool:
    """A condition number would refuse many right answers, so compare with the accurate solver."""
    best = ridge.path(problem, np.array([lambda_]))
    if not best.unique:
        return False
    (true_w, true_b), X, y = best.one(), problem.X, problem.y
    (mean, spread), y_spread = moments(X), moments(y[:, None])[1][0] or abs(y[0])
    size = max(abs(true_w * spread).max(), TOLERANCE * y_spread)
    return bool(
        abs((w - true_w) * spread).max() <= TOLERANCE * size
        and abs(b - true_b) <= TOLERANCE * (abs(true_b) + y_spread + abs(mean) @ abs(true_w))
        and abs(X @ (w - true_w) + (b - true_b)).max() <= TOLERANCE * abs(y).max()
    )
