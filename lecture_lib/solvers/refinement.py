"""Iterative refinement: compute the residuals of an answer, and solve again for a correction."""

import numpy as np

from lecture_lib.arguments import EPSILON, Array
from lecture_lib.moments import lengths
from lecture_lib.solvers.cholesky import SAFE_LOSS, Route
from lecture_lib.solvers.problem import Fits, Problem


def correct(
    problem: Problem, route: Route, V: Array, lambdas: Array, T: Array, gain: Array
) -> Array:
    """The main route's weights V, corrected where they may lack 8 digits; NaN if that fails."""
    length, loss = route.frame.length, route.losses(T)
    # Each product in the normal equation has an error in proportion to the terms of a score.
    terms, worst = abs(V) @ length[:-1] + length[-1], (gain * loss).max(axis=1)
    poor, reach = terms * np.sqrt(worst) > SAFE_LOSS * length[-1], np.zeros(len(V))
    if not problem.scores_only:  # Weights can be far less accurate than the scores they give.
        reach = (gain * np.sqrt(loss) * abs(T).max(axis=0)).max(axis=1) / abs(V).max(axis=1)
        poor |= np.fmax(worst, terms * reach) > SAFE_LOSS
    if not poor.any():
        return V
    Z, y = (table := problem.centred()[0])[:, :-1], table[:, -1]
    for _ in range(3):
        residual = y - V[poor] @ Z.T
        V[poor] += (step := gain[poor] * ((residual @ Z - lambdas[poor, None] * V[poor]) @ T) @ T.T)
        if (EPSILON / 20 * lengths(residual.T) * reach[poor] > 1e-8).any():
            break  # No correction can remove the rounding error of residual @ Z itself.
        if (abs(step).max(axis=1) <= 1e-8 * abs(V[poor]).max(axis=1)).all():
            return V
    return V * np.nan


def finish(problem: Problem, route: Route, V: Array, lambdas: Array) -> Fits:
    """The fits, with those at λ = 0 polished if X is small."""
    frame, plain = route.frame, lambdas == 0
    if not plain.any():
        return frame.fits(V)
    T = route.whiten(0)[0] / frame.scale[:-1, None]
    W, origin, level, unique = fits = frame.fits(V, unique=T.shape[1] == problem.n)
    if not problem.small:
        return fits
    b, mean = level - W @ origin, origin + frame.shift[:-1]
    W[plain], b[plain] = polish(problem, W[plain][0], b[plain][0], mean, T)
    return Fits(W, 0 * origin, b, unique)


def polish(problem: Problem, w: Array, b: float, mean: Array, T: Array) -> tuple[Array, float]:
    """(w, b) at λ = 0 to the last digit, from residuals of twice the precision. TTᵀ is H⁻¹."""
    A = np.column_stack([problem.X, np.ones(problem.m), problem.y])
    theta, spread = np.append(w, [b, -1]), abs(problem.X - mean).max(axis=0)
    for _ in range(3):
        high, low = _product(A, theta)  # The errors f − y.
        low -= (bias := (high + low).sum() / problem.m)
        error = high + low
        slope = np.add(*_product(A.T, error)) + (high - error + low) @ A
        theta[:-2] -= (step := T @ ((slope[:-2] - mean * slope[-2]) @ T))
        theta[-2] -= bias + slope[-2] / problem.m - mean @ step
        if (change := abs(step) @ spread / (abs(w) @ spread + 1e-300)) < 1e-13:
            break
    return (theta[:-2], theta[-2]) if change < 1e-8 else (w, b)  # They may never settle.


def _product(A: Array, v: Array) -> tuple[Array, Array]:
    """A @ v, as an exact leading part and a small remainder."""
    (A_high, A_low), (v_high, v_low), terms = _halves(A), _halves(v), A * v
    lost = (A_high * v_high - terms + A_high * v_low + A_low * v_high) + A_low * v_low
    big = 4 * abs(terms).sum(axis=1, keepdims=True)
    heads = terms + big - big  # Rounded to one grid, they add up with no further rounding.
    return heads.sum(axis=1), (terms - heads + lost).sum(axis=1)


def _halves(a: Array) -> tuple[Array, Array]:
    """a as the sum of two floats of 26 bits each, whose products are exact (Dekker's method)."""
    big = a * (2.0**27 + 1)
    high = big - (big - a)
    return high, a - high
