"""Choosing the floats that predict best, when the nearest floats do not.

The terms of a raw polynomial of degree 15 are 10¹¹ times their sum, so merely rounding the exact
weights spoils the predictions. Rounding one weight at a time, and letting the others make up for
it, does far better (Babai's nearest-plane method).
"""

import numpy as np

from lecture_lib.arguments import Array
from lecture_lib.solvers.columns import triangle


def compensate(A: Array, theta: Array, step: Array) -> bool:
    """Replace each column θ + step that needs it by floats θ that predict the same, and step 0.

    Returns whether any needed it.
    """
    fragile = np.flatnonzero(np.abs(theta).max(axis=0) > 1e7)  # A and y are near 1.
    if not len(fragile):
        return False
    R = triangle(A)
    for k in fragile:
        order = np.abs(theta[:, k]).argsort()
        high, low = theta[order, k], step[order, k]
        # The added rows keep the relative change of each weight as small as that of a prediction.
        S = triangle(np.vstack([R[:, order], np.diag(1 / (np.abs(high) + 1e-100))]))
        miss = np.zeros(len(order))
        for j in reversed(range(len(order))):
            theta[order[j], k] = chosen = high[j] + (low[j] - S[j] @ miss / S[j, j])
            miss[j] = chosen - high[j] - low[j]
        step[:, k] = 0
    return True
