"""Ridge regression: try the main route, and fall back on `gram_schmidt` if it loses its digits."""

from collections.abc import Iterator

import numpy as np

from lecture_lib.arguments import Array, Rows
from lecture_lib.solvers import cholesky, gram_schmidt, refinement
from lecture_lib.solvers.cholesky import Route
from lecture_lib.solvers.problem import Fits, Problem
from lecture_lib.solvers.wide import Wide


@np.errstate(all="ignore")
def fit(problem: Problem, lambda_: float) -> tuple[Array, float]:
    """(w, b). A small, well-conditioned table needs only the normal equation; any other, `path`."""
    if problem.small and problem.n < problem.m:
        # Subtracting a row first is exact, where an offset would otherwise cost digits.
        Z, target = problem.X - problem.X[0], problem.y - problem.y[0]
        shift = Z.sum(axis=0) / problem.m
        Z, mean = Z - shift, problem.X[0] + shift
        H = Z.T @ Z + lambda_ * np.eye(problem.n)
        T = cholesky.whitener(H)
        if H.max() * np.vdot(T, T) < 1e4:  # About the condition number of H.
            w = T @ (target @ (Z @ T))
            b = problem.y[0] + target.sum() / problem.m - w @ mean
            if lambda_ == 0:
                w, b = refinement.polish(problem, w, b, mean, T)
            if np.isfinite(b):
                return w, float(b)
    return path(problem, np.array([lambda_])).one()


@np.errstate(all="ignore")  # Overflow makes a route decline, or is reported by `Fits.all`.
def path(problem: Problem, lambdas: Array) -> Fits:
    """The fit for each λ."""
    V = np.empty((len(lambdas), problem.n))
    if problem.n >= problem.m:
        if fits := Wide(problem).ridge(lambdas):
            return fits
    elif route := cholesky.prepare(problem, lambdas):
        for index, T, z, gain in bands(route, lambdas):
            V[index] = refinement.correct(problem, route, gain * z @ T.T, lambdas[index], T, gain)
        if not np.isnan(V).any():
            return refinement.finish(problem, route, V, lambdas)
    route = gram_schmidt.prepare(problem)
    for index, T, z, gain in bands(route, lambdas):
        V[index] = gain * z @ T.T
    return refinement.finish(problem, route, V, lambdas)


def bands(route: Route, lambdas: Array) -> Iterator[tuple[Rows, Array, Array, Array]]:
    """(index, T, z, gain) such that H⁻¹ = T·diag(gain[k])·Tᵀ at λ = lambdas[index[k]].

    One eigendecomposition serves all λ within a factor of 10¹². T whitens H at a central μ, and is
    turned so that TᵀT = diag(θ) too. Then at any λ, TᵀHT is the diagonal I + (λ − μ)·diag(θ).
    """
    order, length, span = lambdas.argsort(), route.frame.length[:-1], 1.001e12
    if len(order) > 1 and ((length > 0) & (length < 1e-10 * length.max())).any():
        span = 1  # Turning T mixes the columns, which would drown the weight of a minute one.
    while len(order):
        rising = lambdas[order]
        count = rising.searchsorted(span * rising[0], side="right")
        index, order, low, high = order[:count], order[count:], rising[0], rising[count - 1]
        if low == high:
            T, z = route.whiten(low)
            yield index, T, z, np.ones((count, len(z)))
            continue
        T, z = route.whiten(mu := low**0.5 * high**0.5)
        if route.turned:
            theta = (T * T).sum(axis=0)
        else:
            theta, turn = np.linalg.eigh(T.T @ T)
            T, z = T @ turn, z @ turn
        yield index, T, z, 1 / (1 + (rising[:count, None] - mu) * theta)
