"""The fallback for any X: the QR factorization of X itself, by the method of Gram and Schmidt.

It takes a batch of clearly independent columns, subtracts from every other column what they
explain, and repeats on what is left. A column with nothing left but rounding error is redundant.
"""

import numpy as np

from lecture_lib.arguments import Array, Rows
from lecture_lib.moments import lengths
from lecture_lib.solvers.cholesky import Route, losses, whitener
from lecture_lib.solvers.problem import Problem

BATCH_LOSS = 1e4


class GramSchmidt:
    """Keeps Z = Z[:, taken] @ mix + rest, where no taken column explains any part of the rest.

    Z's columns, the last of which is y, were divided by `unit` to make them about 1 long. `left`
    is the length of each column's rest: exactly 0 if it is taken or redundant. Z[:, taken] @ T
    has orthonormal columns, and y has the coordinates z along them.
    """

    def __init__(self, problem: Problem, shorten: bool = False) -> None:
        self.Z, self.frame = problem.centred("F")
        self.unit = np.ldexp(1.0, np.frexp(self.frame.length)[1])  # Powers of two round nothing.
        self.Z /= self.unit
        self.noise = problem.noise(self.frame) / self.unit
        # Earlier arithmetic, such as standardizing °C and kelvin, leaves more than one rounding.
        self.floor = self.noise + np.maximum(30 * problem.precision, 1e-13)
        if shorten and problem.m > problem.n + 1:  # A triangle has the same products in fewer rows.
            self.Z = np.asarray(np.linalg.qr(self.Z, "r"))
        self.restart()

    def restart(self) -> None:
        """Put back every column."""
        self.rest, self.left = self.Z.copy("F"), self.frame.length / self.unit
        self.taken, self.loss = np.zeros(0, dtype=np.intp), 1.0
        self.mix, self.T, self.z = np.zeros((0, len(self.unit))), np.zeros((0, 0)), np.zeros(0)

    def take_all(self, columns: Rows, products: Array | None = None) -> None:
        """Take all that are not redundant, the largest first. `products` is restᵀrest if known."""
        while len(columns := columns[self.left[columns] > 0]):
            order = np.argsort(-self.left[columns] * self.unit[columns], kind="stable")
            batch = columns[order[: len(self.rest)]]
            G = (A := self.rest[:, batch]).T @ A if products is None else products[batch][:, batch]
            clear, V = _clearly_independent(G, self.unit[batch])
            self.loss = max(self.loss, losses(V, G.diagonal()[clear]).max())
            self.take(batch[clear], V, products)
            products = None
        if abs(self.T).max(initial=0) > 1e5:  # T's own rounding errors matter: whiten once more.
            Q = self.Z[:, self.taken] @ self.T
            V = whitener(Q.T @ Q)
            self.T, self.z = self.T @ V, self.Z[:, -1] @ Q @ V
            self.mix[:, -1] = self.T @ self.z

    def take(self, batch: Rows, V: Array, products: Array | None = None) -> None:
        """Take these columns, whose rests V makes orthonormal."""
        self.left[batch], k, more = 0, len(self.taken), len(batch)
        others = np.append(self.left[:-1].nonzero()[0], -1)
        A, rest = self.rest[:, batch], self.rest[:, others]

        # Subtract each column's share of A·V. Doing it again removes the rounding errors.
        share = V.T @ (A.T @ rest if products is None else products[batch][:, others])
        rest -= ((step := V @ share).T @ A.T).T
        if more > 1:
            again = lengths(rest) > self.floor[others]
            missed = V.T @ (A.T @ rest[:, again])
            share[:, again] += missed
            step[:, again] += V @ missed
            rest[:, again] -= ((V @ missed).T @ A.T).T

        # Write the same in terms of the taken columns: A is Z[:, taken] @ recipe.
        recipe = np.concatenate([-self.mix[:, batch], np.eye(more)])
        self.taken, self.z = np.append(self.taken, batch), np.append(self.z, share[:, -1])
        T = np.zeros((k + more, k + more))
        T[:k, :k], T[:, k:] = self.T, recipe @ V
        self.T, self.mix = T, np.concatenate([self.mix, np.zeros((more, len(self.unit)))])
        mix, left = self.mix[:, others] + recipe @ step, lengths(rest)

        # A rest within the rounding errors of the column, and of those that explain it, is 0.
        noise = np.sqrt(self.floor[others] ** 2 + self.noise[self.taken] ** 2 @ mix**2)
        if (redundant := left <= noise).any():
            # Left in, the rounding error of a large column would pass for a share of a small one.
            mix[:, redundant] -= T[:, k:] @ (share * (abs(share) < noise))[:, redundant]
            rest[:, redundant] = left[redundant] = 0
        self.mix[:, others], self.rest[:, others], self.left[others] = mix, rest, left

    def weights(self, columns: Rows) -> Array:
        """The weights, before the division by `unit`, with which the taken columns give these."""
        return self.mix[:, columns] * self.unit[columns] / self.unit[self.taken, None]


def _clearly_independent(G: Array, unit: Array) -> tuple[Rows, Array]:
    """The columns that earlier ones clearly do not explain, by their products G; and a whitener."""
    size = G.diagonal()
    left = np.linalg.cholesky(G + np.diag(1e-10 * size)).diagonal()  # The length of each rest.
    clear = left**2 * BATCH_LOSS > size
    # A small column must wait for what is left of a far larger one, or their weights would cancel.
    waiting = np.maximum.accumulate(left * unit * ~clear)
    chosen = np.flatnonzero(clear & (100 * left * unit >= waiting))
    while True:
        V = whitener(G[chosen][:, chosen])
        if (safe := losses(V, size[chosen]) < BATCH_LOSS).all():
            return chosen, V
        chosen = chosen[safe] if safe.any() else chosen[: len(chosen) // 2]


def prepare(problem: Problem, caution: float = 1) -> Route:
    """The route for every λ. Its weights are E·u, where Z·E is orthonormal; so z is u at λ = 0."""
    split, known = GramSchmidt(problem), None
    split.noise *= caution
    if problem.n < problem.m:  # The main route's products still serve for the first batch.
        G, size, _ = problem.products
        known = G / split.unit / split.unit[:, None] if (size <= 100 * G.diagonal()).all() else None
    split.take_all(np.arange(problem.n), known)
    taken, others = split.taken, np.delete(np.arange(problem.n), split.taken)
    E, z = np.zeros((problem.n, len(taken))), split.z * split.unit[-1]
    E[taken], M = split.T / split.unit[taken, None], split.weights(others)
    # Share each weight with the columns that repeat it, so that ‖w‖ is least.
    if len(others) < len(taken):
        E[others] = np.linalg.solve(np.eye(len(others)) + M.T @ M, M.T @ E[taken])
    else:  # The same, from a smaller matrix.
        E[others] = M.T @ np.linalg.solve(np.eye(len(taken)) + M @ M.T, E[taken])
    E[taken] -= M @ E[others]

    def whiten(lambda_: float) -> tuple[Array, Array]:
        if lambda_ == 0:
            return E, z
        root = np.sqrt(lambda_) * E  # For the weights E·u, the matrix H is I + rootᵀroot.
        shrink = 1 / np.maximum(abs(root).max(axis=0), 1)  # Keeps its entries in range.
        root *= shrink
        V = shrink[:, None] * whitener(np.diag(shrink**2) + root.T @ root)
        return E @ V, z @ V

    length = split.frame.length[:-1, None]  # Z·T loses only the square root of what TᵀZᵀZT would.
    return Route(whiten, split.frame, lambda T: split.loss + 10 * lengths(T * length))
