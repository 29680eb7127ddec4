"""Leave-one-out errors without refitting: eᵢ = rᵢ / (1 − hᵢ), where hᵢ is row i's leverage."""

import numpy as np

from lecture_lib.arguments import EPSILON, Array, Rows
from lecture_lib.moments import lengths
from lecture_lib.solvers import cholesky, gram_schmidt, ridge
from lecture_lib.solvers.cholesky import SAFE_LOSS, Route
from lecture_lib.solvers.problem import Problem
from lecture_lib.solvers.wide import Wide

TOLERANCE = 2e-7  # For a cautious estimate of the relative error in any one eᵢ.


@np.errstate(all="ignore")
def held_out(problem: Problem, lambdas: Array) -> Array:
    """The errors eᵢ, with a row for each λ. NaN marks one that only refitting can get right."""
    if problem.n >= problem.m:
        U, gain, loss = (wide := Wide(problem)).inverse(lambdas)
        if loss < SAFE_LOSS:  # rᵢ = λ·aᵢ and 1 − hᵢ = λ·(K + λI)⁻¹ᵢᵢ, so even λ = 0 cancels.
            diagonal = gain @ (U * U).T - 1 / (problem.m * (wide.filler + lambdas[:, None]))
            return gain * (wide.y @ U) @ U.T / diagonal
    elif route := cholesky.prepare(problem, lambdas, limit=1e9):
        errors = _errors(problem, route, lambdas)
        if not np.isnan(errors).any():
            return errors
    return _errors(problem, gram_schmidt.prepare(problem), lambdas)


def _errors(problem: Problem, route: Route, lambdas: Array) -> Array:
    errors, (origin, shift, _, _) = np.empty((len(lambdas), problem.m)), route.frame
    y = problem.y - origin[-1] - shift[-1]

    def Z(rows: slice | Rows = slice(None)) -> Array:
        return problem.X[rows] - origin[:-1] - shift[:-1]

    for index, T, z, gain in ridge.bands(route, lambdas):
        rounding = EPSILON * (route.losses(T) + 10) / TOLERANCE  # In each term of a leverage.
        unsure = np.zeros(problem.m, dtype=bool)
        for start in range(0, problem.m, 1024):
            U = Z(block := slice(start, start + 1024)) @ T
            residual, squares = y[block] - gain * z @ U.T, (U * U).T
            slack = 1 - 1 / problem.m - gain @ squares  # 1 − h, which is least at the first λ.
            floor = gain[0] ** 2 * rounding @ squares
            unsure[block] = slack[0] < floor
            if unsure[block].any():
                slack[slack < floor] = np.nan
            errors[index, block] = residual / slack
        # A row may be alone, like the only one in a category: some weights p predict just that
        # row. Then rᵢ = λ·p·w and 1 − hᵢ = λ·p·H⁻¹zᵢ, and again λ cancels.
        if unsure.any() and len(z):
            rows, P = _alone(problem, Z(), E := route.whiten(0)[0], unsure.nonzero()[0])
            pull, place = P @ T, np.ix_(index, rows)
            residual, slack = gain * z @ pull.T, gain @ (pull * (Z(rows) @ T)).T
            reach = lengths(E).max() * (np.sqrt(gain) * lengths(T)).max(axis=1, keepdims=True)
            slack[slack < rounding.max() * reach / 5] = np.nan
            errors[place] = np.where(np.isnan(errors[place]), residual / slack, errors[place])
    return errors


def _alone(problem: Problem, Z: Array, E: Array, rows: Rows) -> tuple[Rows, Array]:
    """Those of the rows that are alone, and their weights p. Z·E has orthonormal columns."""
    P = Z[rows] @ E @ E.T
    miss = Z @ P.T + 1 / problem.m
    miss[rows, np.arange(len(rows))] -= 1
    miss -= Z @ (E @ (E.T @ (Z.T @ miss)))
    # Beside an extreme outlier the other entries of its column look like 0, but they are not.
    size = abs(problem.X - problem.origin[:-1])
    others = size.sum(axis=0) - size[rows]
    outlier = (others < 1e-6 * size[rows]) & (np.count_nonzero(size, axis=0) > 1)
    alone = (lengths(miss) < 1e-11) & ~outlier.any(axis=1)
    return rows[alone], P[alone]
