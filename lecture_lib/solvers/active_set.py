"""The lasso: guess which weights are not 0 and their signs, solve, and mend the guess.

With the signs fixed, the penalty is linear and the weights solve a normal equation. The guess is
right if they keep those signs, and no unused column's pull zⱼ·(y − f) is above λ.
"""

import numpy as np
from numpy.linalg import LinAlgError

from lecture_lib.arguments import Array, Rows
from lecture_lib.solvers import ridge, ties
from lecture_lib.solvers.guesses import ByProducts, BySplitting, Solver
from lecture_lib.solvers.problem import Fits, Problem

LOOK_AHEAD = 16  # A guess often serves the next values of λ too.


@np.errstate(all="ignore")
def path(problem: Problem, lambdas: Array) -> Fits:
    """The fit for each λ."""
    falling = np.argsort(-lambdas)[: np.count_nonzero(lambdas)]
    V = np.zeros((len(lambdas), problem.n))
    solver: Solver
    try:
        V[falling] = _follow(solver := ByProducts(problem), lambdas[falling])
    except LinAlgError:
        V[falling] = _follow(solver := BySplitting(problem), lambdas[falling])
    fits = solver.frame.fits(V)
    if lambdas.all():
        return fits
    plain = ridge.path(problem, np.zeros(1))  # No penalty: ordinary least squares.
    W, level = fits.W, fits.scores(plain.origin[None])[:, 0]
    W[lambdas == 0], level[lambdas == 0] = plain.W, plain.level
    return plain._replace(W=W, level=level)


def _follow(solver: Solver, lambdas: Array) -> Array:
    """A row of weights for each of the falling λ. Each search starts from the last one's answer."""
    m, n, done = solver.m, solver.n, 0
    w, sign = np.zeros((2, n))
    W, tied = np.zeros((2, len(lambdas), n))
    added: dict[tuple[int, bytes], list[int]] = {}
    for _ in range(len(lambdas) + 100 + 20 * min(m, n)):
        if done == len(lambdas):
            return ties.smallest(solver, W, tied)
        ahead = lambdas[done : done + LOOK_AHEAD, None]
        on, V = _solve(solver, w, sign, ahead)
        pull, doubt = solver.pulls(on, V, ahead)
        excess = abs(pull) - ahead - doubt
        excess[:, on] = 0
        # Only rounding leads back to a guess, and then the column added to it was of no use.
        if useless := added.setdefault((done, sign.tobytes()), []):
            excess[0, useless] = 0
        right = (excess <= 0).all(axis=1) & (V * sign[on] > 0).all(axis=1)
        if k := len(ahead) if right.all() else int(right.argmin()):  # It is right for k values.
            rows, done = slice(done, done + k), done + k
            tied[rows] = np.sign(pull[:k]) * (excess[:k] > -10 * doubt[:k])
            W[rows, on], tied[rows, on] = V[:k], sign[on]
        if k < len(ahead):
            # Add the columns that pull hardest: many, while there are rows to spare.
            new, room = (excess[k] > 0).nonzero()[0], min(2 + len(on), (m - len(on)) // 3)
            new = new[np.argsort(-excess[k, new] / solver.frame.length[new])[: max(room, 1)]]
            sign[new] = np.sign(pull[k, new])
            useless.extend(new[:1])
    raise LinAlgError("the lasso did not converge; standardize X or use a larger lambda_")


def _solve(solver: Solver, w: Array, sign: Array, lambdas: Array) -> tuple[Rows, Array]:
    """Move w to the guess's solution at the first λ; a weight that reaches 0 leaves the guess.

    Returns the columns that stay, and their weights at each λ. `w` and `sign` are changed.
    """
    while True:
        on = sign.nonzero()[0]
        V = solver.weights(on, sign[on], start := w[on], lambdas)
        flips = V[0] * sign[on] <= 0
        if not flips.any():
            w[on] = V[0]
            return on, V
        reach = np.where(flips, abs(start) / (abs(start - V[0]) + 1e-300), 1)  # A share of the way.
        first = reach.min()
        w[on] = start + first * (V[0] - start)
        dropped = on[flips & ~(reach > first)]
        w[dropped] = sign[dropped] = 0
