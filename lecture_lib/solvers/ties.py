"""Of the lasso's equally good weights, those with the least ‖w‖.

Weights tie when a move, such as from a column to its copy, changes no score and no sign.
"""

import numpy as np

from lecture_lib.arguments import Array
from lecture_lib.solvers.guesses import Solver


def smallest(solver: Solver, W: Array, tied: Array) -> Array:
    """W, with each row at its least. `tied` has the sign of each column that pulls with just λ."""
    if not solver.independent(np.flatnonzero(tied.any(axis=0))):
        for w, sign in zip(W, tied, strict=True):
            if not solver.independent(columns := sign.nonzero()[0]):
                moves = solver.moves(columns, sign[columns])
                free = columns[moves.any(axis=1)]
                moves = moves[moves.any(axis=1)] * sign[free, None]
                w[free] = sign[free] * _shortest(abs(w[free]), moves)
    return W


def _shortest(size: Array, moves: Array) -> Array:
    """The shortest size + moves·t with no negative entry, by Hildreth's method.

    Without that rule it is a projection. Then the most negative entry is pushed back to 0, again
    and again, and a push that is no longer needed is taken back.
    """
    basis = np.linalg.qr(moves)[0]
    P, push = basis @ basis.T, np.zeros(len(size))
    tiny = 1e-12 * size.max() * np.sqrt(P.diagonal())
    size = size - P @ size
    for _ in range(100_000):
        wrong = np.where(push > 0, abs(size), -size) - tiny
        if wrong[j := wrong.argmax()] <= 0:
            return np.where(size > tiny, size, 0)
        more = max(-size[j] / P[j, j], -push[j])
        size, push[j] = size + more * P[j], push[j] + more
    raise np.linalg.LinAlgError("the lasso did not converge; remove the redundant columns of X")
