"""The library's costs and gradients in fused form, for the many steps of gradient descent.

An objective maps θ = (w, b) to (J, ∇J), and shares one product Xθ between the two.
"""

from collections.abc import Callable

import numpy as np

from lecture_lib import arguments
from lecture_lib.arguments import Array

Objective = Callable[[Array], tuple[float, Array]]


def squared_error(X: Array, y: Array, lambda_: float, steps: int) -> Objective:
    """`linear.cost` and `linear.gradient`."""
    m, n = X.shape
    if steps < 4 * n or n > m:  # Too few steps, or rows, to repay a factorization.
        return _penalized(X, lambda_, lambda z: ((error := z - y).dot(error) / 2, error))
    # With the penalty as n more rows, J = ½‖Aθ − c‖². The triangle R of a QR factorization
    # has the same lengths in n + 2 rows, so a step no longer depends on m.
    rows = np.zeros((m + n, n + 2), order="F")
    rows[:m, :n], rows[:m, n], rows[:m, n + 1] = X, 1, y
    np.fill_diagonal(rows[m:], np.sqrt(lambda_))
    R = np.linalg.qr(rows, mode="r") / np.sqrt(m)
    A, c = R[:, :-1].copy(), R[:, -1].copy()

    def objective(theta: Array) -> tuple[float, Array]:
        error = A.dot(theta) - c
        return error.dot(error) / 2, error.dot(A)

    return objective


def log_loss(X: Array, y: Array, lambda_: float) -> Objective:
    """`logistic.cost` and `logistic.gradient`."""
    sign = 1 - 2 * arguments.labels(y)
    ones = np.ones(len(y))

    def loss(z: Array) -> tuple[float, Array]:
        z *= sign  # Positive on the wrong side of the boundary.
        # Above 40, log(1 + eᶻ) rounds to z. This is several times as fast as np.logaddexp.
        odds = np.exp(np.minimum(z, 40.0))
        return np.maximum(np.log1p(odds), z).dot(ones), sign * odds / (1.0 + odds)

    return _penalized(X, lambda_, loss)


def overshoots(objective: Objective, theta: Array, slope: Array, alpha: float) -> bool:
    """Whether α is above the stable limit of a quadratic objective, 2 / (largest curvature).

    The cost can fall for many steps before such a run explodes. The curvature comes from at most
    12 Lanczos steps; they can only underestimate it, so a stable α is never refused.
    """
    length = 1 + np.linalg.norm(theta)
    direction = np.random.default_rng(0).normal(size=len(theta))
    basis, images = np.empty((2, 0, len(theta)))
    for step in range(min(len(theta), 12)):
        direction = np.linalg.qr(np.vstack([basis, direction]).T)[0][:, -1]
        image = (objective(theta + length * direction)[1] - slope) / length
        basis, images, direction = np.vstack([basis, direction]), np.vstack([images, image]), image
        stretch = alpha * np.linalg.eigvalsh(basis @ images.T)[-1]
        if step >= 2 and stretch < 0.8:  # Far below the limit.
            break
    return bool(stretch > 2 + 1e-9)


def _penalized(X: Array, lambda_: float, loss: Objective) -> Objective:
    """The objective for a `loss` that maps the scores z to (total loss, its slope in z)."""
    m, n = X.shape
    strength = np.append(np.full(n, lambda_), 0)
    # A column of ones saves NumPy calls, which is worth a copy only while X is small.
    A = np.column_stack([X, np.ones(m)]) if X.size < 100_000 else None

    def objective(theta: Array) -> tuple[float, Array]:
        total, slope = loss(X @ theta[:-1] + theta[-1] if A is None else A.dot(theta))
        slope = np.append(slope @ X, slope.sum()) if A is None else slope.dot(A)
        pull = strength * theta
        return (total + pull.dot(theta) / 2) / m, (slope + pull) / m

    return objective
