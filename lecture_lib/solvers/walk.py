"""The lasso for any X, solved exactly by an active-set method that follows λ downwards.

With the signs of the weights fixed, the optimum is a line in λ, and serves a run of the grid.
Where it stops serving, either a weight has crossed 0 and its column is dropped, or a column has
become worth its price and is added. Each change lowers the cost, so ties cannot cause a cycle.
"""

import numpy as np

from lecture_lib.arguments import Array
from lecture_lib.solvers import ties
from lecture_lib.solvers.active import ActiveSet
from lecture_lib.solvers.reduction import Reduced

NOISE = 2e-15  # The rounding error in a product of two vectors of length 1.


class Walk:
    """Fills a row of `V` for each of the falling `lambdas`.

    `fragile` lists the runs of rows whose active columns were too ill-conditioned for 10 digits.
    """

    def __init__(self, reduced: Reduced, price: Array, lambdas: Array) -> None:
        X, y = reduced.R[:, :-1], reduced.R[:, -1].copy()
        self.active, self.reduced, self.lambdas = ActiveSet(X, y, price), reduced, lambdas[:, None]
        self.V, self.done = np.zeros((len(lambdas), len(price))), 0
        self.fragile: list[slice] = []
        self.sizes = np.zeros(0)  # |v| of the active columns, at a point with the right signs.
        self.refused: list[int] = []  # Columns that only rounding error made attractive.
        self.window, self.margin = max(3, 1024 // len(price)), 1e-12 * price
        # On a large X it pays to serve one λ at a time, while λ is far above the rounding error.
        self.single_pass_above = 1e-4 / price.min() if X.size > 100_000 else np.inf

    def reach(self, k: int) -> None:
        """Go on until row k is filled."""
        for _ in range(100 * min(self.active.X.shape) + 100):
            if self.done > k:
                return
            self._step()
        raise ValueError("the lasso did not converge; standardize X, or use a larger lambda_")

    def _step(self) -> None:
        """Follow the present line as far as it is optimal, then change one column."""
        active = self.active
        p, g, r, u = active.line()
        stop, next_lambda = len(self.lambdas), self.lambdas[self.done, 0]
        slack = self.margin + 4 * NOISE * abs(u).max()
        # The products of the columns with the residual, divided by λ, are a / λ + d.
        if next_lambda > self.single_pass_above:
            a, d, stop = np.zeros(1), (r / next_lambda + u) @ active.X, self.done + 1
            slack += NOISE / next_lambda
        else:
            a, d = r @ active.X, u @ active.X
            a = np.where(abs(a) < NOISE, 0, a)
        limit = active.price + slack
        limit[active.columns] = np.inf
        while self.done < stop:
            lambdas = self.lambdas[self.done : min(self.done + self.window, stop)]
            sizes, pull = p - lambdas * g, a / lambdas + d
            excess = np.abs(pull) - limit
            if self.refused:
                excess[0, self.refused] = 0
            failed = np.concatenate([excess > 0, sizes < 0], axis=1)
            first = int(failed.argmax())
            good = first // failed.shape[1] if failed.flat[first] else len(lambdas)
            if good:
                self._record(sizes[:good], pull, excess[:good], slack)
            if good < len(lambdas):
                if self._advance(sizes[good]):
                    j = int(excess[good].argmax())
                    self._enter(j, 1.0 if pull[good, j] > 0 else -1.0)
                return

    def _record(self, sizes: Array, pull: Array, excess: Array, slack: Array) -> None:
        active, run = self.active, slice(self.done, self.done + len(sizes))
        self.V[run, active.columns] = sizes * active.signs
        self.sizes, self.done, self.refused = sizes[-1], run.stop, []
        if self.reduced.independent:
            return
        tied = excess > -1000 * slack
        if tied.any():
            for row in np.flatnonzero(tied.any(axis=1)):
                columns = np.flatnonzero(tied[row])
                signs = np.sign(pull[row, columns])
                shared = ties.share(active, sizes[row], columns, signs)
                where = np.append(active.columns, columns)
                self.V[run.start + row, where] = shared * np.append(active.signs, signs)
        if active.condition > 1e6:
            self.fragile.append(run)

    def _advance(self, goal: Array) -> bool:
        """Move the sizes to `goal`. If one would cross 0, stop there, drop it and return False."""
        if goal.min(initial=0) < 0:
            if goal[-1] < 0 and self.sizes[-1] == 0:
                self.refused.append(int(self.active.columns[-1]))
            self._slide(goal - self.sizes)
            return False
        self.sizes = goal
        return True

    def _slide(self, direction: Array) -> float:
        """Move along `direction` until a size reaches 0, and drop it. Returns the distance."""
        distances = np.where(direction < 0, self.sizes / -direction, np.inf)
        i = int(distances.argmin())
        sizes = np.maximum(self.sizes + distances[i] * direction, 0)
        sizes[i] = sizes[-1]
        self.sizes = sizes[:-1]
        self.active.drop(i)
        return distances[i]

    def _enter(self, j: int, sign: float) -> None:
        active, noise, size = self.active, self.reduced.noise, 0.0
        x = sign * active.X[:, j]
        mix, rest = active.split(x)
        length = rest @ rest
        if length < 1e-10 and length <= noise[j] ** 2 + noise[active.columns] ** 2 @ mix**2:
            # The active columns can imitate this one. If they cost more, it replaces one of them.
            mix[np.abs(mix) < 1e-11 * np.abs(mix).max(initial=0)] = 0
            if mix @ active.price[active.columns] <= active.price[j] * (1 + 1e-10):
                self.refused.append(j)
                return
            size = self._slide(-mix)
            mix, rest = active.split(x)
        active.add(j, sign, mix, rest)
        self.sizes = np.concatenate([self.sizes, [size]])
