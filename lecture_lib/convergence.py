"""Judging a run of gradient descent: is it going uphill, bound to explode, or finished?"""

from collections.abc import Callable

import numpy as np

from lecture_lib.arguments import Array
from lecture_lib.moments import moments

TOLERANCE = 1e-6


def is_rising(costs: Array, y: Array) -> bool:
    """Whether the cost went up in the last tenth of the run, by more than rounding can do.

    The cost may have been computed in float32, where each prediction is off in its 7th digit.
    """
    late = costs[-max(3, len(costs) // 10) :]
    blur = 1e-6 * np.sqrt(y @ y / len(y))
    rounding = 2e-6 * np.abs(late) + blur * (np.sqrt(np.abs(late)) + blur)
    return bool((late - np.minimum.accumulate(late) > rounding).any())


def overshoots(gradient: Callable[[Array], Array], theta: Array, alpha: float) -> bool:
    """Whether the cost is quadratic, and α is above its stable limit, 2 / (largest curvature).

    The cost can fall for many steps before such a run explodes. The curvature comes from at most
    12 Lanczos steps; they can only underestimate it, so a stable α is never refused.
    """
    slope, length = gradient(theta), 1 + np.linalg.norm(theta)

    def bend(direction: Array) -> Array:
        return (gradient(theta + length * direction) - slope) / length

    direction = np.random.default_rng(0).normal(size=len(theta))
    once, twice = bend(direction), bend(2 * direction)
    if not np.linalg.norm(twice - 2 * once) <= 1e-5 * np.linalg.norm(twice):
        return False  # Not quadratic, so the curvature here says little about the steps to come.
    tried, bends = np.empty((2, 0, len(theta)))
    for step in range(min(len(theta), 12)):
        direction = np.linalg.qr(np.vstack([tried, direction]).T)[0][:, -1]
        tried, bends = np.vstack([tried, direction]), np.vstack([bends, bend(direction)])
        direction = bends[-1]
        stretch = alpha * np.linalg.eigvalsh(tried @ bends.T)[-1]
        if step >= 2 and stretch < 0.8:  # Far below the limit.
            break
    return bool(stretch > 2 + 1e-6)


def is_flat(slope: Array, X: Array, y: Array, lambda_: float) -> bool:
    """Whether the gradient is small in the sense of `Run.converged`."""
    dj_dw, dj_db = slope[:-1], slope[-1]
    # The floors of 1e-8 are the rounding noise of a constant target or feature.
    allowed = TOLERANCE * (y.std() + 1e-8 * np.abs(y).max() or 1.0)
    if abs(dj_db) > allowed:
        return False
    mean, deviation = moments(X)
    spread = np.hypot(deviation, np.sqrt(lambda_ / len(y))) + 1e-8 * np.abs(mean)
    return bool((abs(dj_dw - mean * dj_db) <= allowed * spread).all())
