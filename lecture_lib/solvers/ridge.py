"""Ridge regression: try the fast route that suits X, and fall back on the one that cannot fail."""

import numpy as np

from lecture_lib import arguments
from lecture_lib.arguments import Array
from lecture_lib.solvers import gram, refined
from lecture_lib.solvers.design import Design
from lecture_lib.solvers.fits import Fits
from lecture_lib.solvers.kernel import Kernel
from lecture_lib.solvers.pencil import LOSS_LIMIT
from lecture_lib.solvers.table import Moments, Table

# Up to this many entries in X, getting every last digit takes a fraction of a millisecond.
SMALL = 4096


@np.errstate(all="ignore")  # Each route checks its own result for overflow.
def path(
    X: Array,
    y: Array,
    lambdas: Array,
    standardize: bool = False,
    moments: Moments | None = None,
    kernel: Kernel | None = None,
) -> Fits:
    """The fit for each λ. Pass the `moments` or the `kernel` of X if it is known already.

    A large X need not have been searched for NaN: that spoils the fast routes, and is reported.
    """
    m, n = X.shape
    small = m * n <= SMALL and n <= 40
    if small and len(lambdas) == 1 and (moments is None or lambdas[0] == 0):
        design = Design(X, y, standardize)
        return refined.direct(design, lambdas) or refined.orthogonal(design, lambdas)
    if n >= m - 1:
        kernel = kernel or Kernel(X, standardize)
        if solution := kernel.solve(y, lambdas):
            return kernel.fits(*solution, lambdas)
    elif fits := _tall(moments or _moments(X, y), lambdas, standardize):
        if small and not lambdas.all():  # Least squares itself gets every digit on a path too.
            fits.overwrite(np.flatnonzero(lambdas == 0), path(X, y, np.zeros(1), standardize))
        return fits
    return refined.orthogonal(Design(arguments.finite("X", X), y, standardize), lambdas)


def _moments(X: Array, y: Array) -> Moments:
    table = Table(X, y)
    return table.moments(table.sums())


def _tall(moments: Moments, lambdas: Array, standardize: bool) -> Fits | None:
    W, level, loss = gram.path(moments, lambdas, standardize)
    if not loss < LOSS_LIMIT / 10:  # A margin, since columns of unequal size share the error.
        return None
    unique = not moments.flat or bool(lambdas.all() or moments.scatter.diagonal()[:-1].all())
    return Fits.through(W, moments.origin[:-1], level + moments.origin[-1], unique)
