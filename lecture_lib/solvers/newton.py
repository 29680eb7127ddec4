"""Logistic regression by Newton's method, which solves a weighted normal equation at each step."""

import numpy as np

from lecture_lib import arguments
from lecture_lib.arguments import Array
from lecture_lib.solvers import cholesky, gram_schmidt
from lecture_lib.solvers.cholesky import MAX_LOSS, SAFE_LOSS, losses, whitener
from lecture_lib.solvers.problem import Fits, Problem
from lecture_lib.solvers.wide import Wide

MAX_STEPS = 1_000


@np.errstate(all="ignore")
def path(problem: Problem, lambdas: Array) -> Fits:
    """The fit for each λ, for labels of 0 and 1."""
    m, n, y = problem.m, problem.n, arguments.both_classes(problem.y)
    least = lambdas.min() / y.var()  # At the start the Hessian is (ZᵀZ + least·I)·var(y).
    if n >= m and least > 0:
        T, loss = (wide := Wide(problem)).whiten(0)
        X = np.column_stack([wide.K @ T, np.ones(m)])  # With the products K, KT stands in for Z.
        if loss < SAFE_LOSS and (thetas := Newton(X, y).path(lambdas)) is not None:
            fits = wide.frame.fits(thetas[:, :-1] @ T.T @ wide.Z)
            return fits._replace(level=fits.level + thetas @ X.mean(axis=0) - y.mean())
    main = cholesky.prepare(problem, least) if n < m else None
    for caution in (1,) if main else (1, 1e4):  # Large margins can use up the last digits of X.
        whiten, (origin, shift, scale, _), _ = main or gram_schmidt.prepare(problem, caution)
        X = np.ones((m, n + 1))  # Subtracting the mean would let one outlier blur all other rows.
        np.subtract(problem.X, origin[:-1], out=X[:, :-1])
        X = np.divide(X, scale, out=X) if problem.standardize else X
        T = np.pad(whiten(least)[0], (0, 1))
        if main:  # With this last row, T whitens the first Hessian.
            T[-1] = np.append(-(shift / scale)[:-1] @ T[:-1, :-1], m**-0.5)
            thetas = Newton(X, y).path(lambdas, T @ T.T / y.var() if len(lambdas) == 1 else None)
        else:
            T[-1, -1] = 1
            thetas = Newton(X, y, T).path(lambdas)
        if thetas is not None:
            W, unique = thetas[:, :-1] / scale[:-1], T.shape[1] > n or least > 0
            return Fits(W, origin[:-1], thetas[:, -1], unique)
    raise ValueError("logistic regression did not converge; standardize X or use a larger lambda_")


class Newton:
    """Minimizes Σ log(1 + exp(−margin)) + λ‖w‖² / 2, where the margins are ±X·θ and θ = (w, b).

    It works in coordinates T: a step u changes θ by T·u, and the scores by A·u.
    """

    def __init__(self, X: Array, y: Array, T: Array | None = None) -> None:
        self.X, self.sign = X, 2 * y - 1
        self.first = self.A, self.T = (X, np.eye(X.shape[1])) if T is None else (X @ T, T)
        self.theta = np.append(np.zeros(X.shape[1] - 1), np.log(y.sum() / (1 - y).sum()))
        self.margin = self.sign * self.theta[-1]

    def path(self, lambdas: Array, inverse: Array | None = None) -> Array | None:
        """θ for each λ, or None on failure. `inverse` is that of the first Hessian, if known."""
        thetas = np.empty((len(lambdas), len(self.T)))
        for k in np.argsort(-lambdas):
            root = np.append(np.full(len(self.T) - 1, np.sqrt(lambdas[k])), 0)
            for attempt in range(4):  # After rough going, check the answer by starting from it.
                before = self.margin
                if not self._minimize(root, inverse):
                    return None
                smooth = self.A is self.first[0]
                drift = self._size((margin := self.sign * (self.X @ self.theta)) - self.margin)
                self.margin, (self.A, self.T), inverse = margin, self.first, None
                same = attempt and self._size(margin - before) < 1e-5 + 100 * drift
                if (smooth and drift < 1e-9) or (same and drift < 1):
                    break
            else:
                return None
            thetas[k] = self.theta
        return thetas

    def _minimize(self, root: Array, inverse: Array | None) -> bool:
        """Move θ to the optimum. While that goes quickly, the Hessian is only updated (BFGS)."""
        wrong = 1 / (1 + np.exp(self.margin))  # The probability of the other label.
        anchor, force, age, quiet, size = self.margin, self._force(wrong, root), 0, 0, np.inf
        for _ in range(MAX_STEPS):
            if inverse is None:
                inverse = self._inverse_hessian(root, stalled=size < 1e-3 and age < 6)
                anchor, force, age = self.margin, self._force(wrong, root), 0
            step = inverse @ force
            change, move = self.sign * (self.A @ step), self.T @ step
            last_size, size = size, self._size(change)
            if not np.isfinite(size):
                break
            if not root.any():
                _require_overlap(self.margin, change, size)
            length, wrong = self._search(change, wrong, float(force @ step), root * move, size)
            self.theta, self.margin = self.theta + length * move, self.margin + length * change
            quiet = quiet + 1 if size < 1e-6 else 0
            # An old Hessian may understate the step, by e to the power of a margin's change.
            done = size < 1e-9 and size * np.exp(abs(self.margin - anchor).max()) < 1e-6
            if quiet > 30 or (done and abs(move[:-1]).max() <= 1e-7 * abs(self.theta[:-1]).max()):
                return True
            before, force = force, self._force(wrong, root)
            step, seen, age = length * step, before - force, age + 1
            if size < 1e-13 or (size > last_size / 2 and age > 3) or not step @ seen > 0:
                inverse = None
            else:
                v = inverse @ seen / (step @ seen)
                pair = np.array([step, (1 + seen @ v) / (2 * step @ seen) * step - v])
                inverse = inverse + pair.T @ pair[::-1]
        return False

    def _size(self, change: Array) -> float:
        """A row far from the boundary matters little, and its margin has fewer decimals."""
        return (abs(change) / (1 + abs(self.margin) / 30)).max()

    def _force(self, wrong: Array, root: Array) -> Array:
        return (self.sign * wrong) @ self.A - (root * self.theta * root) @ self.T

    def _inverse_hessian(self, root: Array, stalled: bool) -> Array:
        """If the Hessian is ill-conditioned, first change to coordinates in which it is I."""
        weight, penalty = 0.5 / np.cosh(self.margin[:, None] / 2), root[:, None] * self.T
        H = penalty.T @ penalty
        for start in range(0, len(weight), 1024):
            B = self.A[start : start + 1024] * weight[start : start + 1024]
            H += B.T @ B
        if losses(V := whitener(H), H.diagonal()).max() < (1e4 if stalled else MAX_LOSS):
            return V @ V.T
        R = np.asarray(np.linalg.qr(np.vstack([self.A * weight, penalty]), "r"))
        V = np.linalg.inv(R) if R.diagonal().all() else R * np.nan
        self.A, self.T = self.A @ V, self.T @ V
        return np.eye(len(V))

    def _search(
        self, change: Array, wrong: Array, gain: float, move: Array, size: float
    ) -> tuple[float, Array]:
        """A step length near the lowest cost, and `wrong` there. At 0 the cost falls at `gain`."""
        high = min(16, 10 / size)  # Far past the optimum, every weight in the Hessian underflows.
        low, length, reach = (0.0, wrong), min(1, high), abs(change).max()
        for _ in range(200):
            new = 1 / (1 + np.exp(self.margin + length * change))
            falling = gain + (new - wrong) @ change - length * (move @ move)
            # Past the minimum, only a slope too small to undo the first gain is safe.
            if reach < 0.01 or -0.1 * gain / max(1, length * reach / 5) <= falling <= 0.2 * gain:
                return length, new
            low, high = ((length, new), high) if falling > 0 else (low, length)
            if low[0] > 0.8 * high:
                break
            length = min(2 * length, (low[0] + high) / 2)
        return low


def _require_overlap(margin: Array, change: Array, size: float) -> None:
    """Raise on finding a direction that helps some rows and harms none: the cost falls forever."""
    if margin.min() > 0 or (size > 1e-3 and change.min() >= -1e-13 * change.max()):
        raise ValueError(
            "there is no finite optimum: the classes are separable (some points may lie on the "
            "boundary), so the weights would grow without end; use lambda_ > 0"
        )
