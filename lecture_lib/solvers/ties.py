"""Of the lasso's equally good weights, those with the least ‖w‖.

Weights tie when a move, such as from a column to its copy, changes no score and no sign.
"""

from itertools import groupby

import numpy as np

from lecture_lib.arguments import Array
from lecture_lib.solvers.guesses import Solver


def smallest(solver: Solver, W: Array, tied: Array) -> Array:
    """W, with each row at its least. `tied` has the sign of each column that pulls with just λ."""
    used = np.flatnonzero(tied.any(axis=0))
    if solver.independent(used):
        return W
    suspects = solver.suspects(used)
    # The suspects' signs decide which moves there are, and seldom change from one λ to the next.
    for signs, rows in groupby(range(len(W)), key=lambda k: tied[k, suspects].tolist()):
        on, sign = suspects[np.nonzero(signs)], np.extract(signs, signs)
        if not solver.independent(on):
            moves = solver.moves(on, sign) * sign[:, None]
            free = moves.any(axis=1)
            basis = np.linalg.qr(moves[free])[0]
            P, columns = basis @ basis.T, on[free]
            for k in rows:
                W[k, columns] = sign[free] * _shortest(abs(W[k, columns]), P)
    return W


def _shortest(size: Array, P: Array) -> Array:
    """The shortest size + move with no negative entry, where P projects onto the moves.

    Without that rule it is size − P·size. Then, by Hildreth's method, the most negative entry is
    pushed back to 0, again and again, and a push that is no longer needed is taken back.
    """
    push = np.zeros(len(size))
    tiny = 1e-12 * size.max() * np.sqrt(P.diagonal())
    size = size - P @ size
    for _ in range(100_000):
        wrong = np.where(push > 0, abs(size), -size) - tiny
        if wrong[j := wrong.argmax()] <= 0:
            return np.where(size > tiny, size, 0)
        more = max(-size[j] / P[j, j], -push[j])
        size, push[j] = size + more * P[j], push[j] + more
    raise np.linalg.LinAlgError("the lasso did not converge; remove the redundant columns of X")
