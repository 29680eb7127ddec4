"""The lasso's fast route, for independent columns: jump from one change of columns to the next.

The result is checked against the conditions for an optimum, so a tie or a rounding error can only
send the problem on to the slower `walk`.
"""

import numpy as np

from lecture_lib.arguments import Array


def follow(G: Array, c: Array, price: Array, lambdas: Array) -> Array | None:
    """For each λ, the v that minimizes ½ vᵀGv − c·v + λ Σ priceⱼ |vⱼ|; None on failure."""
    n = len(c)
    # Entry j of a − λd, where a is the last column and d = table @ signed, is the weight of an
    # active column, and for any other its product with the residual.
    table = np.concatenate([G, c[:, None]], axis=1)
    signed, waiting = np.zeros(n + 1), price.copy()  # The prices of active and of other columns.
    a, active, lowest = table[:, -1], signed[:-1], lambdas.min()
    ends, lines = [], []
    for _ in range(5 * n + 10):
        d, entering = table.dot(signed), np.copysign(waiting, a)
        changes = a / (entering + d)  # The λ at which each column would enter or leave.
        changes[a * active > 0] = 0
        j = changes.argmax()
        ends.append(-changes[j])
        lines.append(np.array([a, d, active]))
        if not changes[j] > lowest:
            break
        signed[j], waiting[j] = entering[j], price[j] - waiting[j]
        _exchange(table, j)
    a, d, active = np.array(lines)[np.searchsorted(ends[:-1], -lambdas)].swapaxes(0, 1)
    lambdas = lambdas[:, None]
    V = (a - lambdas * d) * (active != 0)
    pull, cost = c - V @ G, lambdas * price
    miss = np.where(V, abs(pull - np.copysign(cost, V)), abs(pull) - cost)
    return V if miss.max() <= 4e-15 * (n**0.5 + abs(V).max()) else None


def _exchange(table: Array, j: np.intp) -> None:
    """Swap the roles of weight j and its product with the residual: a Gauss–Jordan pivot."""
    column = table[:, j, None].copy()
    pivot = column[j, 0]
    table[:, j], table[j, j] = 0, 1
    row = table[j] / pivot
    table -= column * row
    table[j] = row
