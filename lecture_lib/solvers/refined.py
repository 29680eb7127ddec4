"""The accurate routes: solve, then correct the solution with residuals in extended precision."""

import numpy as np

from lecture_lib.arguments import Array
from lecture_lib.solvers import basis, pencil
from lecture_lib.solvers.design import BOUND, Design, with_target
from lecture_lib.solvers.extended import Sliced, add
from lecture_lib.solvers.fits import Fits

# Past this many entries in X and its residuals, the last digits are not worth the memory.
_REFINE_LIMIT = 500_000


def direct(design: Design, lambdas: Array) -> Fits | None:
    """The normal equation for one λ, corrected to the last digit; None if too ill-conditioned."""
    products = design.A.T.dot(design.table)
    H, diagonal = products[:, :-1], products.reshape(-1)[:: len(products) + 2]
    diagonal += lambdas[0] * design.price * design.price
    shrink = diagonal**-0.5
    shrink = shrink * shrink[:, None]
    try:
        inverse = np.linalg.inv(H * shrink)
    except np.linalg.LinAlgError:
        return None
    condition = abs(inverse).max()
    if not (condition < 1e10 and diagonal.max() < 1e300):
        return None
    inverse *= shrink
    table = Sliced(design.table, BOUND, depth=1 if condition < 1e3 else 2)
    theta = inverse.dot(products[:, -1:])
    if (
        table.depth == 2
    ):  # An explicit inverse makes a poor start, but each correction gains digits.
        for _ in range(2):
            theta -= inverse @ _slope(design, table, theta, lambdas).T
    return design.fits(theta, -inverse @ _slope(design, table, theta, lambdas).T, unique=True)


def orthogonal(design: Design, lambdas: Array, tilt: Array | None = None) -> Fits:
    """The fits for any X at all, in the coordinates of `basis`.

    A row of `tilt` adds the term tilt·θ to m·J for the same row of `lambdas`, as the lasso needs.
    """
    m, n = design.A.shape
    tilt = np.zeros((len(lambdas), n)) if tilt is None else tilt
    C = basis.coordinates(design)
    Y, penalty = basis.transformed(design.A, C), basis.penalty(design, C)
    G, right = Y.T @ Y, design.target @ Y - tilt @ C
    table = Sliced(design.table, BOUND) if m * (n + len(lambdas)) <= _REFINE_LIMIT else None
    theta, step = np.empty((2, n, len(lambdas)))
    for band in pencil.bands(G, penalty, lambdas):
        chosen, c = lambdas[band.served], right[band.served]
        u = band.solve(c)
        u += band.solve(c - u @ G - penalty.pull(u, chosen))
        high, low = basis.restored(C, u.T)
        if table:
            slope = _slope(design, table, high, chosen, low) + tilt[band.served]
            low -= C @ band.solve(slope @ C).T
        theta[:, band.served], step[:, band.served] = high, low
    return basis.finish(design, C, theta, step, lambdas)


def _slope(
    design: Design, table: Sliced, theta: Array, lambdas: Array, low: Array | None = None
) -> Array:
    """The gradient of m·J at θ + low, as a row for each column of θ."""
    error, lost = table.times(with_target(theta))
    if low is not None:
        error, lost = add(error, lost + design.A @ low)
    slope = table.transposed_times(error)[0][:-1] + design.A.T.dot(lost)
    return slope.T + theta.T * design.price * lambdas[:, None] * design.price
