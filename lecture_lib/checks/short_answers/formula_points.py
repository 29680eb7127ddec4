"""Compare two formulas by their values at random points, as simplifying them could hang."""

import re
from typing import Any

import numpy as np

from lecture_lib.checks.model import FormulaQuestion
from lecture_lib.checks.short_answers.formulas import Formula

POINTS = 300
_CORNER = re.compile(r"\||max|min|sign|sqrt")


def agree(question: FormulaQuestion, key: Formula, other: Formula, tolerance: float = 1e-6) -> bool:
    """Whether `other` has the value of `key` wherever `key` has one."""
    # A threshold may lie at any scale. Smooth formulas stay near 1, where exp cannot overflow.
    point = points(question, wide=bool(_CORNER.search(key.tex + other.tex)))
    with np.errstate(all="ignore"):
        ours, theirs = (np.broadcast_to(formula.at(point), POINTS) for formula in (key, other))
        defined = np.isfinite(ours)
        close = np.isclose(theirs, ours, rtol=tolerance, atol=1e-9)
    return bool(defined.any() and close[defined].all())


def points(question: FormulaQuestion, *, wide: bool = False) -> dict[str, Any]:
    """Values for each symbol: of both signs, unless it is positive or has a range of its own."""
    rng = np.random.default_rng(0)
    values = {}
    for name, (low, high) in question.symbols.items():
        if high - low < np.inf:
            values[name] = rng.uniform(low, high, POINTS)
            continue
        size = rng.uniform(0.05, 3, POINTS)
        if wide:
            size[::2] = 10 ** rng.uniform(-3, 4, POINTS // 2)
        if low > -np.inf or high < np.inf:
            values[name] = low + size if low > -np.inf else high - size
        else:
            values[name] = size * rng.choice([-1, 1], POINTS)
    return values
