"""What the functions of `selection` return."""

from dataclasses import dataclass, field
from typing import Literal

import numpy as np

from lecture_lib.arguments import Array, Rows
from lecture_lib.moments import lengths


@dataclass(frozen=True, eq=False, repr=False)
class ValidationCurve:
    """The held-out error for each λ, and the model refitted on all rows at the best one.

    `errors` and `standard_errors` follow the order of `lambdas`. `w` and `b` are in X's own units.
    """

    lambdas: Array
    errors: Array
    standard_errors: Array
    w: Array
    b: float

    @property
    def best_lambda(self) -> float:
        """The λ with the lowest error; the largest of them, if several tie."""
        return float(self.lambdas[best_index(self.lambdas, self.errors)])

    @property
    def one_se_lambda(self) -> float:
        """The largest λ whose error is within one standard error of the lowest."""
        best = best_index(self.lambdas, self.errors)
        close = self.errors <= self.errors[best] + self.standard_errors[best]
        return float(self.lambdas[close].max())

    @property
    def at_edge(self) -> Literal["smallest", "largest"] | None:
        """Which end of the grid the best λ is at, if any. A better λ may lie beyond it."""
        if self.best_lambda == self.lambdas.max() > 0:
            return "largest"
        return "smallest" if self.best_lambda == self.lambdas.min() else None

    def __repr__(self) -> str:
        note = ""
        if self.at_edge:
            advice = "; widen the grid" if self.best_lambda else ""
            note = (
                f"\nThe best λ is at the edge of the grid: it is the {self.at_edge} tried{advice}."
            )
        return (
            f"ValidationCurve(best_lambda={self.best_lambda:.4g}, "
            f"one_se_lambda={self.one_se_lambda:.4g}, error={self.errors.min():.4g}){note}"
        )


@dataclass(frozen=True, eq=False)
class LearningCurve:
    """The mean training and held-out error for each number of training rows in `sizes`.

    `standard_errors` belong to `validation_errors`.
    """

    sizes: Rows
    train_errors: Array
    validation_errors: Array
    standard_errors: Array


@dataclass(frozen=True, eq=False)
class BiasVariance:
    """For each λ, `errors` = `bias_squared` + `variance`, each averaged over the test points.

    `W[k, r]` and `b[k, r]` are the fit to resample r at `lambdas[k]`, in X's own units.
    """

    lambdas: Array
    bias_squared: Array
    variance: Array
    errors: Array
    W: Array = field(repr=False)
    b: Array = field(repr=False)


@dataclass(frozen=True, eq=False)
class ForwardSelection:
    """The columns in the `order` chosen, and the errors with the first 0, 1, 2, … of them.

    `errors` are held out. `features` is the start of `order` with the lowest held-out error, and
    `w`, `b` are the fit to those columns, with weight 0 for every other.
    """

    order: Rows
    train_errors: Array
    errors: Array
    standard_errors: Array
    features: Rows
    w: Array
    b: float


def best_index(lambdas: Array, errors: Array) -> int:
    """Where the error is lowest. A tie goes to the larger λ, which is the simpler model."""
    return int(np.lexsort((-lambdas, require_finite(errors)))[0])


def mean_and_error(fold_errors: Array) -> tuple[Array, Array]:
    """The mean over the folds (rows), and its standard error."""
    k, mean = len(fold_errors), require_finite(fold_errors.sum(axis=0)) / len(fold_errors)
    return mean, lengths(fold_errors - mean) / (k * (k - 1)) ** 0.5


def require_finite(errors: Array) -> Array:
    """The errors, unless squaring made them overflow."""
    if not np.isfinite(errors).all():
        raise ValueError("the errors are too large for floating point; rescale X or y")
    return errors
