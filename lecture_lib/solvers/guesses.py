"""Two ways to solve the lasso for a guess: the columns `on`, and the signs of their weights.

`weights` and `pulls` return a row for each λ, and `pulls` also its rounding error. `moves` returns,
as columns, the changes of some weights that change no score.
"""

import numpy as np
from numpy.linalg import LinAlgError

from lecture_lib.arguments import Array, Rows
from lecture_lib.solvers.cholesky import SAFE_LOSS, losses, whitener
from lecture_lib.solvers.gram_schmidt import GramSchmidt
from lecture_lib.solvers.problem import Problem


class ByProducts:
    """The main route, from G = ZᵀZ and c = Zᵀy. Raises `LinAlgError` if it loses its digits."""

    def __init__(self, problem: Problem) -> None:
        self.m, self.n, self.wide = problem.m, problem.n, problem.n >= problem.m
        if self.wide:  # G would be larger than X, so its entries are computed when needed.
            table, self.frame = problem.centred("F")
            self.Z, self.c = table[:, :-1], table[:, -1] @ table[:, :-1]
            self.G, self.length = np.zeros((0, 0)), self.frame.length[:-1]
        else:
            G, size, self.frame = problem.products
            self.G, self.c, self.length = G[:-1, :-1], G[:-1, -1], np.sqrt(size[:-1])
        self.place = np.full(self.n, -1) if self.wide else np.arange(self.n)  # Each column's in G.
        if not ((self.length == 0) | (self.length > 1e-140) & (self.length < 1e140)).all():
            raise LinAlgError  # The squares underflow or overflow.

    def _block(self, on: Rows) -> Array:
        if self.wide and (self.place[on] < 0).any():
            self.place[:], self.G = -1, (A := self.Z[:, on]).T @ A
            self.place[on] = np.arange(len(on))
        return self.G.take(self.place[on], axis=0).take(self.place[on], axis=1)

    def weights(self, on: Rows, sign: Array, w: Array, lambdas: Array) -> Array:
        """The solution of G·w = c − λ·sign. It is linear in λ, so a slope gives the later rows."""
        G = self._block(on)
        G.flat[:: len(G) + 1] *= 1 + 4e-15  # Among redundant columns a step is long, not infinite.
        sides = np.array([self.c[on] - lambdas[0] * sign, sign])
        first, slope = np.linalg.solve(G, sides.T).T
        return first + (lambdas[0] - lambdas) * slope

    def pulls(self, on: Rows, V: Array, lambdas: Array) -> tuple[Array, Array]:
        """c − G·w."""
        explained = V @ self.Z[:, on].T @ self.Z if self.wide else V @ self.G[on]
        terms = abs(self.c) + (abs(V) @ self.length[on])[:, None] * self.length
        return self.c - explained, 1e-14 * terms

    def independent(self, on: Rows) -> bool:
        """Whether these columns are so far from redundant that their weights are accurate."""
        return bool((losses(whitener(self._block(on)), self.length[on] ** 2) < SAFE_LOSS).all())

    def suspects(self, on: Rows) -> Rows:
        """Those of these columns that the others nearly explain. No move changes any other."""
        G, size = self._block(on), self.length[on] ** 2
        T = whitener(G + np.diag(1e-12 * size))
        return on[~(size * (T * T).sum(axis=1) < 1e3)]

    def moves(self, on: Rows, sign: Array) -> Array:
        """G's eigenvectors of eigenvalue 0, if no other is near 0 and their units are alike."""
        length = self.length[on]
        values, vectors = np.linalg.eigh(self._block(on) / length / length[:, None])
        zero = values < 1e-14 * values[-1]
        free = abs(vectors[:, zero]).max(axis=1, initial=0) > 1e-7
        moves = vectors[:, zero] * (free / length)[:, None]
        clear = zero.any() and values[~zero][0] * SAFE_LOSS > 1
        same_penalty = (abs(sign @ moves) <= 1e-9 * abs(moves).sum(axis=0)).all()
        if clear and same_penalty and length[free].max() < 1e3 * length[free].min():
            return moves
        raise LinAlgError


class BySplitting:
    """The fallback, which splits every column into what the guess explains and the rest."""

    def __init__(self, problem: Problem) -> None:
        self.split = GramSchmidt(problem, shorten=True)
        self.m, self.n, self.frame = problem.m, problem.n, self.split.frame

    def weights(self, on: Rows, sign: Array, w: Array, lambdas: Array) -> Array:
        """As least squares, less λ·(ZᵀZ)⁻¹·sign."""
        moves, split = self.moves(on, sign), self.split
        if moves.size:  # Go past a weight of 0, in a direction that does not raise Σ|w|.
            direction = moves[:, 0] * (-1 if sign @ moves[:, 0] > 0 else 1)
            return w + direction[None] * 2 * (abs(w / direction)[direction != 0].max() or 1)
        self.tilt = sign[on.searchsorted(split.taken)] / split.unit[split.taken]
        V = split.mix[:, -1] * split.unit[-1] - lambdas * (split.T @ (self.tilt @ split.T))
        return V[:, split.taken.argsort()] / split.unit[on]

    def pulls(self, on: Rows, V: Array, lambdas: Array) -> tuple[Array, Array]:
        """For the last guess that was solved. No pull comes from a difference of large terms."""
        split, unit = self.split, self.split.unit
        pull = split.rest[:, -1] @ split.rest * unit[-1] + lambdas * (self.tilt @ split.mix)
        doubt = 1e-12 * lambdas * (abs(self.tilt) @ abs(split.mix)) + 1e-15 * split.left * unit[-1]
        return (pull * unit)[:, :-1], (doubt * unit)[:, :-1]

    def independent(self, on: Rows) -> bool:
        """Whether none of these columns is redundant."""
        self.split.restart()
        self.split.take_all(on)
        return len(self.split.taken) == len(on)

    def suspects(self, on: Rows) -> Rows:
        """All of them: the fallback rules none out."""
        return on

    def moves(self, on: Rows, sign: Array) -> Array:
        """One move for each redundant column: its weight up, and down for those that explain it."""
        self.independent(on)
        spare = np.isin(on, self.split.taken, invert=True)
        moves = np.eye(len(on))[:, spare]
        moves[on.searchsorted(self.split.taken)] = -self.split.weights(on[spare])
        return moves


Solver = ByProducts | BySplitting
