"""The main route for more columns than rows: w = Zᵀa, and a needs only the m × m matrix ZZᵀ."""

import numpy as np

from lecture_lib.arguments import EPSILON, Array
from lecture_lib.solvers.cholesky import SAFE_LOSS, losses, whitener
from lecture_lib.solvers.problem import Fits, Problem


class Wide:
    """K is ZZᵀ, but with the eigenvalue `filler` for 0 along (1, …, 1), where y has no part."""

    def __init__(self, problem: Problem) -> None:
        table, self.frame = problem.centred()
        self.Z, self.y = table[:, :-1], table[:, -1]
        self.K = self.Z @ self.Z.T
        self.filler = self.K.trace() / problem.m
        self.K += self.filler / problem.m if 1e-280 < self.filler < 1e280 else np.nan

    def whiten(self, lambda_: float) -> tuple[Array, float]:
        """(T, loss) with Tᵀ(K + λI)T = I."""
        T = whitener(self.K + lambda_ * np.eye(len(self.K)))
        return T, losses(T, self.K.diagonal()).max()

    def inverse(self, lambdas: Array) -> tuple[Array, Array, float]:
        """(U, gain, loss) with (K + λI)⁻¹ = U·diag(gain)·Uᵀ, and a row of gain for each λ."""
        T, loss = self.whiten(lambdas.min())
        if len(lambdas) == 1 or not loss < 1e13:  # Then no caller needs the slower eigenvalues.
            return T, np.ones((len(lambdas), len(T))), loss
        d, U = np.linalg.eigh(self.K)
        return U, 1 / (d + lambdas[:, None]), d[-1] / max(d[0] + lambdas.min(), 0)

    def ridge(self, lambdas: Array) -> Fits | None:
        """The fits with a = (K + λI)⁻¹y, or None if too many digits are lost."""
        U, gain, loss = self.inverse(lambdas)
        a, V, residual = np.zeros(1), np.zeros(1), self.y
        rounding = EPSILON * self.frame.length[:-1].max()  # No residual shows Zᵀa's own error.
        for _ in range(4 if loss < 1e13 else 0):  # Later rounds correct the first, from Z itself.
            step = gain * (residual @ U) @ U.T
            a, V = a + step, V + (change := step @ self.Z)
            doubt = 0 if loss < SAFE_LOSS else abs(change).max(1) + rounding * abs(a).max(1)
            if (doubt <= 1e-8 * abs(V).max(1)).all():
                return self.frame.fits(V, bool(lambdas.all()))
            residual = self.y - V @ self.Z.T - lambdas[:, None] * a
        return None
