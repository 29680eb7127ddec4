"""Gradient descent, for any cost and gradient."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from lecture_lib import arguments, linear, logistic
from lecture_lib.arguments import Array
from lecture_lib.calling import positional
from lecture_lib.solvers import objectives
from lecture_lib.solvers.columns import moments
from lecture_lib.solvers.objectives import Objective

TOLERANCE = 1e-6
MAX_STEPS = 100_000_000


@dataclass(frozen=True, eq=False)
class Run:
    """Where gradient descent stopped; `costs[k]` is the cost after step k + 1.

    `converged` says that the last gradient is small. Measured as if every feature were
    standardized, each of its entries is at most 10⁻⁶ standard deviations of y. So a change of
    units cannot make an unfinished run look finished.
    """

    w: Array
    b: float
    costs: Array
    converged: bool


class DivergenceError(ValueError):
    """The steps were too long to settle. `run` holds the steps taken, ready to plot."""

    def __init__(self, alpha: float, run: Run) -> None:
        super().__init__(alpha, run)
        self.alpha, self.run = alpha, run

    def __str__(self) -> str:
        return (
            f"gradient descent diverged with α = {self.alpha:g}: its steps overshoot the minimum. "
            "Use a smaller alpha, or standardize the features. "
            "If every alpha fails, check the gradient's formula."
        )


def gradient_descent(
    cost: Callable[..., Any],
    gradient: Callable[..., Any],
    X: ArrayLike,
    y: ArrayLike,
    alpha: float = 0.01,
    steps: int = 1000,
    *,
    lambda_: float = 0,
    w: ArrayLike | None = None,
    b: float = 0.0,
) -> Run:
    """Take exactly `steps` steps of size α downhill from (w, b); w starts at 0 by default.

    `cost` and `gradient` are called with (X, y, w, b, λ), whatever they name these. If the cost
    explodes, or is still rising in the last tenth of the run, `DivergenceError` is raised. With
    `linear.gradient` it is also raised for an unstable α whose cost has not yet begun to rise.

    >>> run = gradient_descent(linear.cost, linear.gradient, [[0], [1]], [1, 3], alpha=0.5)
    >>> run.w.round(6), round(run.b, 6), run.converged
    (array([2.]), 1.0, True)
    """
    X, y = arguments.data(X, y, lambda_)
    n = X.shape[1]
    w = np.zeros(n) if w is None else arguments.vector("w", w, n, "column")
    theta = np.append(w, arguments.number("b", b))
    steps = arguments.count("steps", steps, minimum=0, maximum=MAX_STEPS)
    if (alpha := arguments.number("alpha", alpha)) <= 0:
        raise ValueError(f"alpha is {alpha:g}, but the learning rate α must be above 0")

    with arguments.already_scanned(X, y), np.errstate(all="ignore"):
        objective = _objective(cost, gradient, X, y, float(lambda_), steps)
        theta, slope, costs = _descend(objective, theta, alpha, steps)
        diverged = len(costs) <= steps or _is_rising(costs, y)
        if not diverged and steps and gradient is linear.gradient:
            diverged = objectives.overshoots(objective, theta, slope, alpha)
        converged = not diverged and _is_flat(slope, X, y, lambda_)
    run = Run(theta[:-1], float(theta[-1]), costs[1:], converged)
    if diverged:
        raise DivergenceError(alpha, run)
    return run


def _descend(
    objective: Objective, theta: Array, alpha: float, steps: int
) -> tuple[Array, Array, Array]:
    """The last θ, its gradient, and the costs from the start; stops if the cost explodes."""
    J, slope = objective(theta)
    if not (math.isfinite(J) and np.isfinite(slope).all()):
        raise ValueError(
            "cost or gradient is not finite at the starting w and b; "
            "look for log(0) or a division by 0, or standardize the features"
        )
    costs = [J]
    ceiling = 1e30 * (abs(J) + 1e-30)
    for _ in range(steps):
        moved = theta - alpha * slope
        J, slope = objective(moved)
        if not abs(J) < ceiling:
            break
        theta = moved
        costs.append(J)
    return theta, slope, np.array(costs)


def _objective(
    cost: Callable[..., Any],
    gradient: Callable[..., Any],
    X: Array,
    y: Array,
    lambda_: float,
    steps: int,
) -> Objective:
    """θ = (w, b) ↦ (J, ∇J)."""
    if (cost, gradient) == (linear.cost, linear.gradient):
        return objectives.squared_error(X, y, lambda_, steps)
    if (cost, gradient) == (logistic.cost, logistic.gradient):
        return objectives.log_loss(X, y, lambda_)
    for name, function in ("cost", cost), ("gradient", gradient):
        if not callable(function):
            raise ValueError(f"{name} is not a function; pass linear.{name}, with no brackets")
    cost, gradient = positional(cost, 5), positional(gradient, 5)

    def objective(theta: Array) -> tuple[float, Array]:
        if not np.isfinite(theta).all():
            return math.inf, theta
        w, b = theta[:-1], theta[-1]
        J = arguments.numbers("the result of cost", cost(X, y, w.copy(), b, lambda_))
        if J.size != 1:
            raise ValueError(f"cost returned shape {J.shape}; it must return one number")
        return J.item(), _joined(gradient(X, y, w.copy(), b, lambda_), len(w))

    return objective


def _joined(result: Any, n: int) -> Array:
    """A gradient's (dj_dw, dj_db) as one vector."""
    if isinstance(result, tuple | list) and len(result) == 2:
        dj_dw, dj_db = (arguments.numbers("the result of gradient", part) for part in result)
        if (dj_dw.size, dj_db.size) == (n, 1):
            return np.append(dj_dw, dj_db)
    raise ValueError(f"gradient must return (dj_dw, dj_db): {n} numbers for w, then one for b")


def _is_rising(costs: Array, y: Array) -> bool:
    """Whether a late step raised the cost by more than rounding can."""
    late = costs[-max(3, len(costs) // 10) :]
    rounding = 1e-9 * np.abs(late[1:]) + 1e-20 * (y @ y) / len(y)
    return bool((np.diff(late) > rounding).any())


def _is_flat(slope: Array, X: Array, y: Array, lambda_: float) -> bool:
    """Whether the gradient is small in the sense of `Run.converged`."""
    dj_dw, dj_db = slope[:-1], slope[-1]
    # The floors of 1e-8 are the rounding noise of a constant target or feature.
    allowed = TOLERANCE * (y.std() + 1e-8 * np.abs(y).max() or 1.0)
    if abs(dj_db) > allowed:
        return False
    mean, deviation = moments(X)
    spread = np.hypot(deviation, np.sqrt(lambda_ / len(y))) + 1e-8 * np.abs(mean)
    return bool((abs(dj_dw - mean * dj_db) <= allowed * spread).all())
