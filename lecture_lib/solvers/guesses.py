"""Two ways to solve the lasso for a guess: the columns `on`, their signs, and their weights now.

`solve` returns, with a row for each λ: the weights of those columns, the pull of every column, and
the rounding error in that pull. `moves` returns the changes of some weights that change no score.
"""

import numpy as np

from lecture_lib.arguments import Array, Rows
from lecture_lib.solvers.cholesky import SAFE_LOSS, losses, whitener
from lecture_lib.solvers.gram_schmidt import GramSchmidt, independent
from lecture_lib.solvers.problem import Problem


class ByProducts:
    """The main route, from ZᵀZ. For wide data that is too large, so Z itself is kept."""

    def __init__(self, problem: Problem) -> None:
        self.m, self.wide = problem.m, problem.n >= problem.m
        if self.wide:
            table, self.frame = problem.centred("F")
            self.Z, self.c = table[:, :-1], table[:, -1] @ table[:, :-1]
            self.length = self.frame.length[:-1]
        else:
            G, size, self.frame = problem.products()
            self.G, self.c, self.length = G[:-1, :-1], G[:-1, -1], np.sqrt(size[:-1])
        self.safe = not self.wide and losses(whitener(self.G), self.length**2).max() < SAFE_LOSS

    def _products(self, on: Rows) -> Array:
        return (A := self.Z[:, on]).T @ A if self.wide else self.G[on][:, on]

    def solve(self, on: Rows, sign: Array, w: Array, lambdas: Array) -> tuple[Array, Array, Array]:
        """The weights are linear in λ, so one solution and its rate of change give them all."""
        G, fall = self._products(on), lambdas[0] - lambdas
        force = np.array([self.c[on] - G @ w - lambdas[0] * sign, sign])
        G.flat[:: len(G) + 1] *= 1 + 4e-15  # Among redundant columns a step is long, not infinite.
        try:
            line = np.linalg.solve(G, force.T).T
        except np.linalg.LinAlgError:
            line = force * np.nan
        line[0] += w
        V = line[0] + fall * line[1]
        pull = line @ self.Z[:, on].T @ self.Z if self.wide else line @ self.G[on]
        doubt = 1e-14 * (abs(self.c) + (abs(V) @ self.length[on])[:, None] * self.length)
        return V, self.c - pull[0] - fall * pull[1], doubt

    def moves(self, tied: Rows, sign: Array) -> Array | None:
        """None if these columns are too ill-conditioned for this route."""
        if self.safe or not len(tied):
            return np.zeros(0)
        G, length = self._products(tied), self.length[tied]
        if not ((length > 1e-140) & (length**2 < 100 * G.diagonal())).all():
            return None
        keep, T = independent(G, 1 / length, SAFE_LOSS)
        if len(keep) == len(tied):
            return np.zeros(0)
        null = np.delete(np.eye(len(tied)), keep, axis=1)
        null[keep] = -T @ (T.T @ (G[keep] @ null))
        size = length @ abs(null)
        null[abs(null) * length[:, None] < 1e-11 * size] = 0
        redundant = (abs((null * (G @ null)).sum(axis=0)) < 1e-14 * size**2).all()
        return null if redundant and (abs(sign @ null) < 1e-9 * abs(null).sum(0)).all() else None


class BySplitting:
    """The fallback, which splits every column into what the guess explains and the rest."""

    def __init__(self, problem: Problem) -> None:
        self.split = GramSchmidt(problem, shorten=True)
        self.m, self.frame = problem.m, self.split.frame

    def solve(self, on: Rows, sign: Array, w: Array, lambdas: Array) -> tuple[Array, Array, Array]:
        """As least squares, less λ·(ZᵀZ)⁻¹·sign. No pull comes from a difference of large terms."""
        null, split = self.moves(on, sign), self.split
        unit, V = split.unit, np.zeros((len(lambdas), len(on)))
        if null.size:  # Go past a weight of 0, in a direction that does not raise Σ|w|.
            direction = null[:, 0] * (-1 if sign @ null[:, 0] > 0 else 1)
            V += w + direction * 2 * (abs(w / direction)[direction != 0].max() or 1)
            return V, (zero := np.zeros((len(lambdas), len(unit) - 1))), zero
        place = on.searchsorted(split.taken)
        tilt = sign[place] / unit[split.taken]
        V[:, place] = split.mix[:, -1] * unit[-1] - lambdas * (split.T @ (tilt @ split.T))
        pull = split.rest[:, -1] @ split.rest * unit[-1] + lambdas * (tilt @ split.mix)
        doubt = 1e-12 * lambdas * (abs(tilt) @ abs(split.mix)) + 1e-15 * split.left * unit[-1]
        return V / unit[on], (pull * unit)[:, :-1], (doubt * unit)[:, :-1]

    def moves(self, tied: Rows, sign: Array) -> Array:
        """One move for each redundant column."""
        (split := self.split).restart()
        split.take_all(tied)
        spare = np.isin(tied, split.taken, invert=True)
        null = np.eye(len(tied))[:, spare]
        null[tied.searchsorted(split.taken)] = -split.weights(tied[spare])
        return null
