"""Gradient descent, for any cost and gradient."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from lecture_lib import arguments, convergence
from lecture_lib.arguments import Array
from lecture_lib.calling import positional

MAX_STEPS = 100_000_000
Cost = Callable[[Array], float]
Gradient = Callable[[Array], Array]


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
    explodes, or is still rising in the last tenth of the run, `DivergenceError` is raised. For a
    quadratic cost it is also raised if α is unstable but the cost has not yet begun to rise.

    >>> from lecture_lib import linear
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

    cost_at, gradient_at = _of_theta(cost, gradient, X, y, float(lambda_))
    with arguments.already_scanned(X, y), np.errstate(all="ignore"):
        theta, slope, costs = _descend(cost_at, gradient_at, theta, alpha, steps)
        diverged = steps > 0 and (
            len(costs) <= steps
            or convergence.is_rising(costs, y)
            or convergence.overshoots(gradient_at, theta, alpha)
        )
        converged = not diverged and convergence.is_flat(slope, X, y, lambda_)
    run = Run(theta[:-1], float(theta[-1]), costs[1:], converged)
    if diverged:
        raise DivergenceError(alpha, run)
    return run


def _descend(
    cost: Cost, gradient: Gradient, theta: Array, alpha: float, steps: int
) -> tuple[Array, Array, Array]:
    """The last θ, its gradient, and the costs from the start; stops if the cost explodes."""
    costs, slope = [cost(theta)], gradient(theta)
    if not np.isfinite([*costs, *slope]).all():
        raise ValueError(
            "cost or gradient is not finite at the starting w and b; "
            "look for log(0) or a division by 0, or standardize the features"
        )
    ceiling = 1e30 * (abs(costs[0]) + 1e-30)
    for _ in range(steps):
        moved = theta - alpha * slope
        if not (np.isfinite(moved).all() and abs(J := cost(moved)) < ceiling):
            break
        theta, slope = moved, gradient(moved)
        costs.append(J)
    return theta, slope, np.array(costs)


def _of_theta(
    cost: Callable[..., Any], gradient: Callable[..., Any], X: Array, y: Array, lambda_: float
) -> tuple[Cost, Gradient]:
    """The two functions as functions of θ = (w, b) alone, with their results checked."""
    for name, function in ("cost", cost), ("gradient", gradient):
        if not callable(function):
            raise ValueError(f"{name} is not a function; pass linear.{name}, with no brackets")
    cost, gradient, n = positional(cost, 5), positional(gradient, 5), X.shape[1]

    def cost_at(theta: Array) -> float:
        J = arguments.numbers("the result of cost", cost(X, y, theta[:n].copy(), theta[n], lambda_))
        if J.size != 1:
            raise ValueError(f"cost returned shape {J.shape}; it must return one number")
        return J.item()

    def gradient_at(theta: Array) -> Array:
        result = gradient(X, y, theta[:n].copy(), theta[n], lambda_)
        if isinstance(result, (tuple, list)) and len(result) == 2:
            dj_dw, dj_db = [arguments.numbers("the result of gradient", part) for part in result]
            if (dj_dw.size, dj_db.size) == (n, 1):
                return np.concatenate((dj_dw, dj_db), axis=None)
        raise ValueError(f"gradient must return (dj_dw, dj_db): {n} numbers for w, then one for b")

    return cost_at, gradient_at
