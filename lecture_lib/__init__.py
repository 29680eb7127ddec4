"""The code of a course on overfitting and regularization."""

from lecture_lib import datasets, features, lasso, linear, logistic, selection
from lecture_lib.checks import check
from lecture_lib.descent import DivergenceError, gradient_descent
from lecture_lib.solvers.problem import MinimumNormWarning

__all__ = [
    "DivergenceError",
    "MinimumNormWarning",
    "check",
    "datasets",
    "features",
    "gradient_descent",
    "lasso",
    "linear",
    "logistic",
    "selection",
]
