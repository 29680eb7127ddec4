"""The lasso: guess which weights are not 0 and their signs, solve, and mend the guess.

With the signs fixed, the penalty is linear and the weights solve a normal equation. The guess is
right if they keep those signs, and no unused column's pull zⱼ·(y − f) is above λ.
"""

from collections.abc import Iterator

import numpy as np

from lecture_lib.arguments import Array, Rows
from lecture_lib.solvers import ridge
from lecture_lib.solvers.guesses import ByProducts, BySplitting
from lecture_lib.solvers.problem import Fits, Problem

LOOK_AHEAD = 16  # A guess often serves the next values of λ too.


@np.errstate(all="ignore")
def path(problem: Problem, lambdas: Array) -> Fits:
    """The fit for each λ."""
    order = np.argsort(-lambdas)[: np.count_nonzero(lambdas)]
    V, w, done = np.zeros((len(lambdas), problem.n)), np.zeros(problem.n), 0
    for route in ByProducts, BySplitting:
        solver = route(problem)
        for weights in _follow(solver, lambdas[order[done:]], w):
            V[order[done]], done = weights, done + 1
        if done == len(order):
            break
        w = V[order[done - 1]].copy()
    else:
        raise ValueError("the lasso did not converge; standardize X or use a larger lambda_")
    fits = solver.frame.fits(V)
    if lambdas.all():
        return fits
    plain = ridge.path(problem, np.zeros(1))  # No penalty: ordinary least squares.
    W, level = fits.W, fits.scores(plain.origin[None])[:, 0]
    W[lambdas == 0], level[lambdas == 0] = plain.W, plain.level
    return plain._replace(W=W, level=level)


def _follow(solver: ByProducts | BySplitting, lambdas: Array, w: Array) -> Iterator[Array]:
    """The weights for each of the falling λ, starting from w, while the solver keeps its digits."""
    sign, tries, room = np.sign(w), 0, 2.0  # `room` for new columns grows while none is dropped.
    added: dict[bytes, list[int]] = {}
    while len(lambdas) and (tries := tries + 1) < 100 + 20 * min(len(w), solver.m):
        on, ahead = sign.nonzero()[0], lambdas[:LOOK_AHEAD, None]
        V, pull, doubt = solver.solve(on, sign[on], w[on], ahead)
        excess, flipped = abs(pull) - ahead - doubt, V * sign[on] <= 0
        excess[:, on] = 0
        # Only rounding leads back to a guess. What the fallback added to it then is of no use.
        useless = added.setdefault(sign.tobytes(), []) if isinstance(solver, BySplitting) else []
        excess[:, useless] = -np.inf
        right = (excess.max(axis=1) <= 0) & ~flipped.any(axis=1)
        k = len(ahead) if right.all() else int(right.argmin())
        # An unused column that pulls with just λ could take over some weight at no cost.
        for i, even in enumerate(evens := (excess[:k] > -10 * doubt[:k]) | (sign != 0)):
            if i == 0 or (even != evens[i - 1]).any():
                tied, signs = even.nonzero()[0], np.where(sign, sign, np.sign(pull[i]))[even]
                null = solver.moves(tied, signs)
            if null is None:
                return
            w[on] = V[i]
            yield _smallest(w, tied, signs, null) if null.size else w
            lambdas, tries, added = lambdas[1:], 0, {}
        if k == len(ahead):
            continue
        if np.isnan(excess[k]).any():
            return
        if flipped[k].any():  # Go as far as the first weight that reaches 0, and drop it.
            reach = np.where(flipped[k], abs(w[on]) / (abs(w[on] - V[k]) + 1e-300), np.inf)
            w[on] += reach.min() * (V[k] - w[on])
            dropped, room = on[reach == reach.min()], max(0.7 * room, 1)
            w[dropped] = sign[dropped] = 0
        else:  # Add the columns that pull hardest.
            new, count = (excess[k] > 0).nonzero()[0], min(int(room), (solver.m - len(on)) // 4)
            new = new[np.argsort(-excess[k, new] / solver.frame.length[new])[: max(count, 1)]]
            w[on], sign[new], room = V[k], np.sign(pull[k, new]), max(room, 3 * len(new))
            useless.append(new[0])


def _smallest(w: Array, tied: Rows, sign: Array, null: Array) -> Array:
    """The shortest w + null·t that keeps the signs of the `tied` weights, by Hildreth's method.

    Without the signs this is a projection. Then each negative entry in turn is pushed back to 0,
    and a push that is no longer needed is taken back.
    """
    free = null.any(axis=1)
    tied, sign = tied[free], sign[free]
    N = np.linalg.qr(null[free] * sign[:, None])[0]
    P, size, push = N @ N.T, abs(w[tied]), np.zeros(len(tied))
    tiny = 1e-12 * size.max(initial=0) * np.sqrt(P.diagonal())
    size -= P @ size
    for _ in range(100_000):
        wrong = np.where(push > 0, abs(size), -size) - tiny
        if not (wrong > 0).any():
            w = w.copy()
            w[tied] = sign * np.where(size > tiny, size, 0)
            return w
        j = wrong.argmax()
        move = max(-size[j] / P[j, j], -push[j])
        size, push[j] = size + move * P[j], push[j] + move
    raise ValueError("the lasso did not converge; remove the redundant columns of X")
