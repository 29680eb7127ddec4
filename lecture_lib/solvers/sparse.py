"""The lasso: try the fast route, and fall back on the one that copes with any X."""

import numpy as np

from lecture_lib.arguments import Array, Rows
from lecture_lib.solvers import homotopy, refined, ridge
from lecture_lib.solvers.design import Design
from lecture_lib.solvers.fits import Fits
from lecture_lib.solvers.notices import progress
from lecture_lib.solvers.reduction import Reduced, reduce
from lecture_lib.solvers.walk import NOISE, Walk


@np.errstate(all="ignore")
def path(X: Array, y: Array, lambdas: Array, standardize: bool = False) -> Fits:
    """The fit for each λ."""
    (m, n), reduced = X.shape, reduce(X, y)
    price = np.full(n, m**-0.5) if standardize else 1 / reduced.length[:-1]
    scaled, V = lambdas / reduced.length[-1], None
    fragile: list[Rows] = []
    if reduced.independent and n <= 200:  # Beyond that, a step of the walk is the cheaper one.
        products = reduced.R[:, :-1].T @ reduced.R
        V = homotopy.follow(products[:, :-1], products[:, -1], price, scaled)
    if V is None:
        V, fragile = _walk(reduced, price, scaled)
    V[abs(V) < 4 * NOISE] = 0  # A weight on the point of entering or leaving.
    fits = reduced.fits(V)
    for run in fragile:
        _polish(fits, run, X, y, lambdas, standardize)
    if lambdas.all():
        return fits
    plain = ridge.path(X, y, np.zeros(1), standardize)  # No penalty: ordinary least squares.
    fits.overwrite(np.flatnonzero(lambdas == 0), plain)
    return fits._replace(unique=plain.unique)


def _walk(reduced: Reduced, price: Array, lambdas: Array) -> tuple[Array, list[Rows]]:
    """A row of weights for each λ, and the runs of those rows that need polishing."""
    order = np.argsort(-lambdas)[: np.count_nonzero(lambdas)]
    walk, V = Walk(reduced, price, lambdas[order]), np.zeros((len(lambdas), len(price)))
    for k in progress(range(len(order)), "Fitting λ"):
        walk.reach(k)
    V[order] = walk.V
    return V, [order[run] for run in walk.fragile]


def _polish(fits: Fits, run: Rows, X: Array, y: Array, lambdas: Array, standardize: bool) -> None:
    """Solve a run of λ, whose weights have the same signs, again by the accurate route."""
    columns = np.flatnonzero(fits.W[run[0]])
    if len(columns):
        signs, design = np.sign(fits.W[run[0], columns]), Design(X[:, columns], y, standardize)
        tilt = lambdas[run, None] * np.append(0, signs) * design.price / design.unit[-1]
        better = refined.orthogonal(design, np.zeros(len(run)), tilt)
        if (better.W * signs > 0).all():
            fits.W[run] = 0
            fits.overwrite(run, better, columns)
