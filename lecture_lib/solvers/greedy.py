"""Forward selection on one set of rows."""

import numpy as np

from lecture_lib.arguments import Array, Rows
from lecture_lib.solvers.elimination import Elimination
from lecture_lib.solvers.fits import Fits
from lecture_lib.solvers.reduction import reduce


@np.errstate(all="ignore")
def forward(X: Array, y: Array, count: int) -> tuple[Rows, Fits]:
    """The first `count` columns to be chosen, and the fits to the first 0, 1, … of them.

    A tie goes to the earlier column. Columns that can add nothing come last, with weight 0.
    """
    reduced, (m, n) = reduce(X, y), X.shape
    split, V = Elimination(reduced.R, reduced.noise), np.zeros((count + 1, n))
    for k in range(1, count + 1):
        length = split.length[:-1]
        if k < m and length.any() and split.length[-1]:
            gain = np.abs(split.rest[:, -1] @ split.rest[:, :-1]) / length
            gain[length == 0] = -1
            split.take(int((gain >= gain.max() * (1 - 1e-12)).argmax()))
        V[k, split.pivots] = split.mix[:, -1]
    order = np.append(split.pivots, np.setdiff1d(np.arange(n), split.pivots))
    return order[:count], reduced.fits(V)
