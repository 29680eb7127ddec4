"""The lecture's own small tables and reference runs."""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from lecture_lib.arguments import Array
from lecture_lib.datasets.container import Data

CREDIT = "Kihyun Shin's lecture Machine Learning 04, and notes on Andrew Ng's Machine Learning."
HOUSE_FEATURES = ("size (ft²)", "bedrooms", "floors", "age (years)")
PRICE = "price (1000 dollars)"


def lecture_sizes() -> Data:
    """Four houses with one feature. The first costs 400 here and 460 in `lecture_houses`."""
    X = lecture_houses().X[:, :1].copy()
    return Data(X, np.array([400.0, 232, 315, 178]), HOUSE_FEATURES[:1], PRICE, CREDIT)


def lecture_houses() -> Data:
    """Four houses with size, bedrooms, floors and age."""
    X = np.array([[2104.0, 5, 1, 45], [1416, 3, 2, 40], [1534, 3, 2, 30], [852, 2, 1, 36]])
    return Data(X, np.array([460.0, 232, 315, 178]), HOUSE_FEATURES, PRICE, CREDIT)


def linear_reference() -> tuple[Array, Array, Array, float]:
    """X, y and the starting w and b of the linear reference run."""
    return _reference(lambda rng: rng.rand(10))


def logistic_reference() -> tuple[Array, Array, Array, float]:
    """X, y and the starting w and b of the logistic reference run."""
    return _reference(lambda rng: rng.randint(0, 2, 10))


def _reference(
    draw_y: Callable[[np.random.RandomState], ArrayLike],
) -> tuple[Array, Array, Array, float]:
    # The published numbers depend on NumPy's legacy generator, and on this order of draws.
    rng = np.random.RandomState(42)
    X = rng.rand(10, 2)
    y = np.asarray(draw_y(rng), dtype=float)
    theta = rng.randn(3)
    return X, y, theta[1:], float(theta[0])
