"""The lasso's active columns: a factorization that gains or loses one column at a time."""

import numpy as np

from lecture_lib.arguments import Array, Rows


class ActiveSet:
    """Columns of X, each times the sign of its weight, with (those columns)·C = Qᵀ orthonormal.

    Minimizing ½‖y − Xv‖² + λ Σ priceⱼ·signⱼ·vⱼ over them gives a line in λ; see `line`.
    """

    def __init__(self, X: Array, y: Array, price: Array) -> None:
        self.X, self.y, self.price, self.size = X, y, price, 0
        room = min(X.shape) + 1
        self._columns, self._signs = np.zeros(room, dtype=np.intp), np.zeros(room)
        self._C = np.zeros((room, room))
        self._Q = np.zeros((room, len(X)))
        self._targets = np.zeros((2, room))  # Q·y, and Cᵀ·price.

    @property
    def columns(self) -> Rows:
        """Which columns are active."""
        return self._columns[: self.size]

    @property
    def signs(self) -> Array:
        """The sign of each one's weight."""
        return self._signs[: self.size]

    @property
    def condition(self) -> float:
        """About how much the active columns magnify rounding errors."""
        return float(np.abs(self._C[: self.size, : self.size]).max(initial=0))

    def line(self) -> tuple[Array, Array, Array, Array]:
        """(p, g, r, u): the sizes |v| are p − λg, and the residual is r + λu."""
        k = self.size
        (fit, pull), C, Q = self._targets[:, :k], self._C[:k, :k], self._Q[:k]
        return C @ fit, C @ pull, self.y - fit @ Q, pull @ Q

    def split(self, x: Array) -> tuple[Array, Array]:
        """(mix, rest) with x = (active columns)·mix + rest, and rest orthogonal to them."""
        k = self.size
        Q = self._Q[:k]
        along = Q @ x
        rest = x - Q.T @ along
        again = Q @ rest  # A second pass removes the rounding error of the first.
        return self._C[:k, :k] @ (along + again), rest - Q.T @ again

    def add(self, j: int, sign: float, mix: Array, rest: Array) -> None:
        """Add column j, given the `split` of sign·X[:, j]."""
        k, scale = self.size, (rest @ rest) ** -0.5
        self._Q[k] = q = rest * scale
        self._C[:k, k], self._C[k, :k], self._C[k, k] = mix * -scale, 0, scale
        self._targets[0, k] = q @ self.y
        self._targets[1, k] = (self.price[j] - mix @ self.price[self.columns]) * scale
        self._columns[k], self._signs[k], self.size = j, sign, k + 1

    def drop(self, i: int) -> None:
        """Remove the i-th active column. The last one takes its place."""
        k = self.size
        C, Q = self._C[:k, :k], self._Q[:k]
        # Row i of C is the direction that only this column reaches. Reflect it to the end.
        v = C[i].copy()
        length = (v @ v) ** 0.5
        v[-1] += np.copysign(length, v[-1])
        v *= (2 / (v @ v)) ** 0.5
        C -= (C @ v)[:, None] * v
        Q -= v[:, None] * (v @ Q)
        self.size = k = k - 1
        C[i], self._columns[i], self._signs[i] = C[k], self._columns[k], self._signs[k]
        if length > 1e5 and k:  # Large entries have just cancelled, so start afresh.
            basis, R = np.linalg.qr(self.X[:, self.columns] * self.signs)
            Q[:k], C[:k, :k] = basis.T, np.linalg.inv(R)
        self._targets[:, :k] = Q[:k] @ self.y, self.price[self.columns] @ C[:k, :k]
