"""Logistic regression by Newton's method, which solves a weighted normal equation at each step.

A row's margin is its score w·x + b, negated if its label is 0. With θ = (w, b), the cost to
minimize is Σ log(1 + exp(−margin)) + λ‖w‖² / 2.
"""

import warnings
from contextlib import suppress

import numpy as np
from numpy.linalg import LinAlgError

from lecture_lib import arguments
from lecture_lib.arguments import Array
from lecture_lib.solvers import cholesky, gram_schmidt
from lecture_lib.solvers.cholesky import MAX_LOSS, SAFE_LOSS, Route, losses, whitener
from lecture_lib.solvers.problem import Fits, MinimumNormWarning, Problem
from lecture_lib.solvers.wide import Wide

MAX_STEPS = 1_000


@np.errstate(all="ignore")
def path(problem: Problem, lambdas: Array) -> Fits:
    """The fit for each λ, for labels of 0 and 1."""
    y = arguments.both_classes(problem.y)
    least = lambdas.min() / y.var()  # At the start the Hessian is (ZᵀZ + least·I)·var(y).
    with suppress(LinAlgError):
        if problem.n < problem.m:
            if route := cholesky.prepare(problem, np.array([least])):
                return _fit(problem, lambdas, route, least, plain=True)
        elif least > 0:
            wide = Wide(problem)
            T, loss = wide.whiten(0)
            if loss < SAFE_LOSS:
                return _fit_wide(wide, T, y, lambdas)
    for caution in 1, 1e3, 1e6, 1e9, 1e12:  # Huge margins magnify the rounding errors in X.
        with suppress(LinAlgError):
            fits = _fit(problem, lambdas, gram_schmidt.prepare(problem, caution), least)
            if caution > 1:
                message = "X has nearly redundant columns, which were taken as redundant"
                warnings.warn(f"{message}; standardize X", MinimumNormWarning, stacklevel=4)
            return fits
    raise ValueError("logistic regression did not converge; standardize X or use a larger lambda_")


def _fit(problem: Problem, lambdas: Array, route: Route, least: float, plain: bool = False) -> Fits:
    """Newton's method in the route's coordinates, or on the `plain` columns, which saves X·T."""
    origin, shift, scale = (part[:-1] for part in route.frame[:3])
    X = np.ones((problem.m, problem.n + 1))
    np.subtract(problem.X, origin, out=X[:, :-1])  # The mean would let one outlier blur all rows.
    if problem.standardize:
        X[:, :-1] /= scale
    whitened = route.whiten(least)[0]
    T = np.zeros((problem.n + 1, whitened.shape[1] + 1))
    T[:-1, :-1], T[-1, -1] = whitened, 1
    if plain:  # With this row for b, T whitens the first Hessian.
        T[-1] = np.append(-(shift / scale) @ whitened, problem.m**-0.5)
        inverse = T @ T.T / problem.y.var() if len(lambdas) == 1 else None
        thetas = Newton(X, problem.y).path(lambdas, inverse)
    else:
        thetas = Newton(X, problem.y, T).path(lambdas)
    return Fits(thetas[:, :-1] / scale, origin, thetas[:, -1], T.shape[1] > problem.n or least > 0)


def _fit_wide(wide: Wide, T: Array, y: Array, lambdas: Array) -> Fits:
    """Fit the m columns of K·T, which give the same scores and penalty as the n columns of Z."""
    X = np.column_stack([wide.K @ T, np.ones(len(y))])
    thetas = Newton(X, y).path(lambdas)
    fits = wide.frame.fits(thetas[:, :-1] @ T.T @ wide.Z)
    return fits._replace(level=fits.level + thetas @ X.mean(axis=0) - y.mean())


class Newton:
    """Works in coordinates T: a step u changes θ by T·u, and the scores by A·u, where A = X·T.

    Raises `LinAlgError` if rounding errors hide the optimum.
    """

    def __init__(self, X: Array, y: Array, T: Array | None = None) -> None:
        self.X, self.sign = X, 2 * y - 1
        self.first = self.A, self.T = (X, np.eye(X.shape[1])) if T is None else (X @ T, T)
        self.theta = np.zeros(X.shape[1])
        self.theta[-1] = np.log(y.sum() / (1 - y).sum())  # The best b for w = 0.
        self.margin = self.sign * self.theta[-1]

    def path(self, lambdas: Array, inverse: Array | None = None) -> Array:
        """θ for each λ, from the largest down. `inverse` is that of the first Hessian, if known."""
        thetas = np.empty((len(lambdas), len(self.theta)))
        for k in np.argsort(-lambdas):
            self.penalty = np.append(np.full(len(self.theta) - 1, lambdas[k]), 0)
            self._settle(inverse)
            thetas[k], inverse = self.theta, None
        return thetas

    def _settle(self, inverse: Array | None) -> None:
        """Minimize. After rough going, a new start from the answer must lead to the same place."""
        start = self.margin * np.nan
        for _ in range(4):
            self._minimize(inverse)
            smooth = self.A is self.first[0]  # No change of coordinates was needed.
            margin = self.sign * (self.X @ self.theta)
            drift = self._size(margin - self.margin)  # The steps' rounding errors, added up.
            self.margin, (self.A, self.T), inverse = margin, self.first, None
            same_place = self._size(margin - start) < 1e-5 + 100 * drift
            if (smooth and drift < 1e-9) or (same_place and drift < 1):
                return
            start = margin
        raise LinAlgError

    def _minimize(self, inverse: Array | None) -> None:
        """Move θ to the optimum. The Hessian is computed anew only when progress slows."""
        wrong = 1 / (1 + np.exp(self.margin))  # The probability of the other label.
        force, size, tiny_steps = self._force(wrong), np.inf, 0
        anchor, age = self.margin, 0  # Where the Hessian was computed, and how many steps ago.
        for _ in range(MAX_STEPS):
            if inverse is None:
                stalled = size < 1e-3 and age < 6
                inverse = self._inverse_hessian(limit=1e4 if stalled else MAX_LOSS)
                anchor, age, force = self.margin, 0, self._force(wrong)
            step = inverse @ force
            change, move = self.sign * (self.A @ step), self.T @ step
            last_size, size = size, self._size(change)
            if not size < np.inf:
                break
            if not self.penalty[0]:
                _require_overlap(self.margin, change, size)
            length, wrong = self._search(change, move, wrong, float(force @ step), size)
            self.theta, self.margin = self.theta + length * move, self.margin + length * change
            # An old Hessian may understate the step, by e to the power of a margin's change.
            settled = size < 1e-9 and size * np.exp(abs(self.margin - anchor).max()) < 1e-6
            tiny_steps = tiny_steps + 1 if size < 1e-6 else 0
            if settled or tiny_steps > 30:
                return
            before, force, age = force, self._force(wrong), age + 1
            slow = size > last_size / 2 and age > 3
            inverse = None if slow else _updated(inverse, length * step, before - force)
        raise LinAlgError

    def _size(self, change: Array) -> float:
        """The largest change of a margin, relative to the margin if that is large."""
        return 30 * (abs(change) / (30 + abs(self.margin))).max()

    def _force(self, wrong: Array) -> Array:
        """Minus the gradient of the cost."""
        return (self.sign * wrong) @ self.A - (self.penalty * self.theta) @ self.T

    def _inverse_hessian(self, limit: float) -> Array:
        """If the Hessian's loss is over the limit, first change to coordinates in which it is I."""
        weight = 0.5 / np.cosh(self.margin[:, None] / 2)  # The square root of f·(1 − f).
        root = np.sqrt(self.penalty)[:, None] * self.T
        H = root.T @ root
        for start in range(0, len(weight), 1024):
            B = self.A[start : start + 1024] * weight[start : start + 1024]
            H += B.T @ B
        if losses(V := whitener(H), H.diagonal()).max() < limit:
            return V @ V.T
        V = np.linalg.inv(np.linalg.qr(np.vstack([self.A * weight, root]), "r"))
        self.A, self.T = self.A @ V, self.T @ V
        return np.eye(len(V))

    def _search(
        self, change: Array, move: Array, wrong: Array, rate: float, size: float
    ) -> tuple[float, Array]:
        """A step length near the lowest cost, and `wrong` there. At 0 the cost falls at `rate`."""
        high = min(16, 10 / size)  # Far past the optimum, every weight in the Hessian underflows.
        low, wrong_at_low, length = 0.0, wrong, min(1, high)
        short, bend = abs(change).max() < 0.01, self.penalty * move @ move
        for _ in range(200):  # Double the length while the cost still falls there, or else bisect.
            new = 1 / (1 + np.exp(self.margin + length * change))
            falling = rate + (new - wrong) @ change - length * bend
            if short or -0.1 * rate <= falling <= 0.2 * rate:
                return length, new
            if falling > 0:
                low, wrong_at_low = length, new
            else:
                high = length
            if low > 0.8 * high:
                break
            length = min(2 * length, (low + high) / 2)
        return low, wrong_at_low


def _updated(inverse: Array, step: Array, fall: Array) -> Array | None:
    """The inverse Hessian, corrected (by BFGS) to explain this step's fall in the force."""
    if not (curvature := step @ fall) > 0:
        return None
    v = inverse @ fall / curvature
    pair = np.array([step, (1 + fall @ v) / (2 * curvature) * step - v])
    return inverse + pair.T @ pair[::-1]


def _require_overlap(margin: Array, change: Array, size: float) -> None:
    """Raise on finding a direction that helps some rows and harms none: the cost falls forever."""
    if margin.min() > 0 or (size > 1e-3 and change.min() >= -1e-13 * change.max()):
        raise ValueError(
            "there is no finite optimum: the classes are separable (some points may lie on the "
            "boundary), so the weights would grow without end; use lambda_ > 0"
        )
