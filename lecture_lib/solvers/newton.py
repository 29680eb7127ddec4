"""Newton's method for the log loss, in whatever coordinates it is given."""

import numpy as np

from lecture_lib.arguments import Array
from lecture_lib.solvers import pencil
from lecture_lib.solvers.columns import blocks

MAX_STEPS = 2_000
_TOLERANCE = 1e-10  # The error left in any score z.
_UNDERFLOW = 1e-153  # The square of anything smaller has lost digits.


class Newton:
    """Minimizes Σ log(1 + exp(−margin)) + λ θᵀPθ / 2, where margin = ±(θ₀ + Z·θ₁…ₙ).

    The margin is positive on the right side of the boundary. θ and the Hessian are kept between
    calls of `minimize`, so that each λ on a path starts from the last.
    """

    def __init__(
        self, Z: Array, y: Array, penalty: pencil.Penalty, theta: Array | None = None
    ) -> None:
        self.Z, self.sign, self.penalty = Z, 2 * y - 1, penalty
        self._rough_steps = 0
        if theta is None:
            theta = np.zeros(Z.shape[1] + 1)
            theta[0] = np.log(y.sum() / (len(y) - y.sum()))
            self.margin = self.sign * theta[0]
            # Far from the optimum, the Hessian of a sample of the rows does as well as any.
            self._rough_steps = 4 if len(Z) > 100 * len(theta) and Z.size > 100_000 else 0
        else:
            self.margin = self._margins(theta)
        self.theta, self._moved = theta, np.inf
        self._stale = 0.5 if Z.size > 100_000 else 0.001  # How far θ may move on one Hessian.
        self._step = self._force = np.zeros(len(theta))
        self._hessian = np.zeros((len(theta), len(theta)))

    def minimize(self, lambda_: float) -> bool:
        """Move θ to the optimum. False if these coordinates are too ill-conditioned to go on."""
        pull, last_size = np.array([lambda_]), 0.0
        for count in range(MAX_STEPS):
            wrong = 1 / (1 + np.exp(self.margin))  # The probability of the other label.
            self._measure(wrong)
            rough = self._refresh(wrong)
            descent = self._force - self.penalty.pull(self.theta, pull)[0]
            H, _, scale = pencil.balanced(self._hessian, self.penalty, lambda_)
            step, condition = pencil.solve(H, descent / scale)
            if not (condition < pencil.LOSS_LIMIT and scale.min() > _UNDERFLOW):
                if not rough:
                    return False
                self._rough_steps = 0
                continue
            step = step / scale
            change = self._margins(step)
            # A row far from the boundary matters little, and its score has fewer decimals.
            size = (np.abs(change) / (1 + np.abs(self.margin) / 30)).max()
            if lambda_ == 0:
                _require_overlap(self.margin, change, size)
            length = 1.0
            if size > 0.5 or rough:
                bend = step @ self.penalty.pull(step, pull)[0]
                length = self._search(change, wrong, descent @ step, bend, eager=count < 4)
            self._step = length * step
            self.theta, self.margin = self.theta + self._step, self.margin + length * change
            # The next step would be this one times the Hessian's relative error. That is at most
            # the distance moved since it was computed, and is seen in how fast the steps shrink.
            self._moved += length * size
            error = min(self._moved, size / last_size) if self._moved < 1 else np.inf
            if size * error < _TOLERANCE or (size == 0 and not rough):
                return True
            last_size = size
        raise not_converged()

    def _margins(self, theta: Array) -> Array:
        return (self.Z @ theta[1:] + theta[0]) * self.sign

    def _measure(self, wrong: Array) -> None:
        """Find the force of the data on θ, and learn from its change (the BFGS update)."""
        before, signed = self._force, wrong * self.sign
        self._force = np.concatenate([[signed.sum()], signed @ self.Z])
        if 0.001 < self._moved < self._stale:
            seen, expected = before - self._force, self._hessian @ self._step
            gain, expected_gain = seen @ self._step, expected @ self._step
            if gain > 1e-16 * wrong.sum() and 0.5 < gain / expected_gain < 2:  # Not mere rounding.
                self._hessian += np.outer(seen, seen / gain)
                self._hessian -= np.outer(expected, expected / expected_gain)

    def _refresh(self, wrong: Array) -> bool:
        """Compute the Hessian again if it is out of date. True if it is now only a rough one."""
        m, n = self.Z.shape
        if self._moved < self._stale:
            return False
        stride = m // (30 * n) if self._rough_steps else 1
        self._rough_steps = max(self._rough_steps - 1, 0)
        Z, wrong = self.Z[::stride], wrong[::stride]
        root = np.sqrt(stride * wrong * (1 - wrong))
        self._hessian = np.zeros((n + 1, n + 1))
        for rows in blocks(*Z.shape):
            A = np.empty((len(root[rows]), n + 1), order="F" if Z.flags.f_contiguous else "C")
            A[:, 0] = root[rows]
            np.multiply(Z[rows], root[rows, None], out=A[:, 1:])
            self._hessian += A.T @ A
        self._moved = np.inf if stride > 1 else 0.0
        return stride > 1

    def _search(self, change: Array, wrong: Array, gain: float, bend: float, eager: bool) -> float:
        """A step length near the lowest cost. At 0 the cost falls at the rate `gain`."""
        offset, reach = wrong @ change - gain, np.abs(change).max()
        low, high, length = 0.0, 8.0, 1.0
        for _ in range(200):
            wrong = 1 / (1 + np.exp(self.margin + length * change))
            slope = offset + length * bend - wrong @ change
            # Past the minimum, only a slope too small to undo the first gain is safe.
            if -(0.05 if eager else 0.5) * gain <= slope <= 0.05 * gain / max(1, length * reach):
                return length
            low, high = (length, high) if slope < 0 else (low, length)
            if low > 0.7 * high:
                break
            length -= slope / ((wrong * (1 - wrong)) @ change**2 + bend)
            if not low + (high - low) / 100 < length < high - (high - low) / 100:
                length = (low * high) ** 0.5 or high / 10
        return low


def not_converged() -> ValueError:
    """The error for a fit that was given up."""
    return ValueError(
        "logistic regression did not converge: the classes are almost separable at this λ; "
        "standardize X and use a larger lambda_"
    )


def _require_overlap(margin: Array, change: Array, size: float) -> None:
    """Raise on finding a direction that helps some rows and harms none: the cost falls forever."""
    if margin.min() > 0 or (size > 1e-3 and change.min() >= -1e-13 * change.max()):
        raise ValueError(
            "there is no finite optimum: the classes are separable (some points may lie on the "
            "boundary), so the weights would grow without end; use lambda_ > 0"
        )
