"""Simulated data, where the truth is known and a new sample is one seed away."""

import numpy as np
from numpy.typing import ArrayLike

from lecture_lib import arguments, logistic
from lecture_lib.arguments import Array
from lecture_lib.datasets.container import Data

CREDIT = "Simulated for this book."
MAX_ROWS = 100_000_000


def toy_price(size: ArrayLike) -> Array:
    """The noise-free price (1000 dollars) of a toy house of `size` (1000 ft²), as a flat array."""
    return 480 - 620 * np.exp(-0.95 * arguments.finite("size", size).ravel())


def toy_houses(m: int = 12, seed: int = 0, noise: float = 25) -> Data:
    """m houses of 500 to 3500 ft², priced at `toy_price` plus normal noise of deviation `noise`.

    The range is cut into m equal parts with one house in each, and the rows are shuffled.

    >>> toy_houses(5).X.shape
    (5, 1)
    """
    m = arguments.count("m", m, maximum=MAX_ROWS)
    rng = np.random.default_rng(arguments.count("seed", seed, minimum=0))
    size = 0.5 + 3 * (rng.permutation(m) + rng.random(m)) / m
    price = toy_price(size) + arguments.number("noise", noise) * rng.standard_normal(m)
    return Data(size[:, None], price, ("size (1000 ft²)",), "price (1000 dollars)", CREDIT)


def two_classes_score(X: ArrayLike) -> Array:
    """The true score z behind `two_classes`; it is 0 on an ellipse, and positive inside."""
    X = arguments.matrix(X)
    if X.shape[1] != 2:
        raise ValueError(f"X has {X.shape[1]} columns; pass the two features x₁ and x₂")
    u, v = X[:, 0] - 0.25, X[:, 1] - 0.2
    return 5 * (0.75 - u**2 - 1.2 * v**2 + 0.6 * u * v)


def two_classes(m: int = 60, seed: int = 0) -> Data:
    """m points of the square [−1, 1]²; each has label 1 with probability g(`two_classes_score`)."""
    m = arguments.count("m", m, maximum=MAX_ROWS)
    rng = np.random.default_rng(arguments.count("seed", seed, minimum=0))
    X = rng.uniform(-1, 1, (m, 2))
    y = rng.random(m) < logistic.sigmoid(two_classes_score(X))
    return Data(X, y.astype(float), ("x₁", "x₂"), "class", CREDIT)
