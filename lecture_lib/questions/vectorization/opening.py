"""The introduction, and what several questions share."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from lecture_lib.checks.authoring import Array, Assignment, Rng
from lecture_lib.questions.mistakes import (
    inputs,
)

assignment = Assignment(
    "vectorization",
    "Vectorization",
    """
    A food factory must know how much fat is in its meat. A chemical test is slow, so an instrument
    shines infrared light through each sample and measures the absorbance at 100 wavelengths. These
    100 numbers are the sample's **spectrum**, and they are our features.

    You have inherited the factory's program. It is full of loops, and it is slow. You will replace
    it piece by piece. At the end, your own functions train a whole set of models at once, on real
    spectra.

    This assignment follows chapters 6 and 7, and takes about 90 minutes. `X` has shape (m, n): m
    samples and n features. Unless a question says otherwise, `y` has shape (m,), `w` has shape
    (n,), and `b` is a number.

    **Every function must be vectorized:** no Python loop over samples, features or models. A list
    comprehension, `map`, `np.apply_along_axis` and Python's own `sum` are loops too. Use `np.sum`.
    No function may change the arrays that it is given.
    """,
)

X_TINY = np.array([[1.0, 2.0], [3.0, 0.0], [0.0, 1.0]])
Y_TINY, W_TINY = np.array([1.0, 4.0, 5.0]), np.array([2.0, -1.0])


def sizes() -> Iterator[tuple[int, int, dict[str, Any]]]:
    """(m, n, the options of a case). The last case is large enough to reveal a loop."""
    # On a square table, a misaligned vector raises no error, and so shows which mistake it is.
    yield from ((7, 3, {}), (5, 4, {}), (4, 4, {}))
    yield 3, 5, {"when": "there are more features than samples"}
    yield 1, 3, {"when": "there is only one sample"}
    yield 23, 17, {"loop_limit": 14}


def models(rng: Rng) -> Iterator[tuple[Array, Array, Array, float, dict[str, Any]]]:
    for m, n, options in sizes():
        X, y, w = inputs.numbers(rng, m, n), inputs.numbers(rng, m) + 3, inputs.numbers(rng, n)
        yield X, y, w, float(inputs.numbers(rng)), options
