"""Recognize a constant ratio between two results as a product such as 2m/n."""

from collections.abc import Sequence
from itertools import product
from typing import Any

import numpy as np

_SCALARS = {"m": "m", "lambda_": "λ", "alpha": "α"}


def symbols(arguments: dict[str, Any]) -> dict[str, float]:
    """The quantities of one case that a wrong factor may be made of."""
    found: dict[str, float] = {}
    for name, value in arguments.items():
        if isinstance(value, np.ndarray) and value.ndim == 2 and name.startswith("X"):
            found = {"m": value.shape[0], "n": value.shape[1]} | found
        elif isinstance(value, np.ndarray) and value.ndim and name in ("w", "y"):
            found.setdefault("n" if name == "w" else "m", len(value))
        elif name in _SCALARS and isinstance(value, int | float):
            found[_SCALARS[name]] = value
    tables = {n: a for n, a in arguments.items() if isinstance(a, np.ndarray) and a.ndim == 2}
    for name in [name for name in tables if not name.startswith("X")][:1]:
        sizes = zip(
            (f"(rows of `{name}`)", f"(columns of `{name}`)"), tables[name].shape, strict=True
        )
        found |= dict(sizes) if "n" not in found else {}
    return {"2": 2, **found, **({"(m − 1)": found["m"] - 1} if "m" in found else {})}


def factor(theirs: Sequence[Any], ours: Sequence[Any], known: Sequence[dict[str, float]]) -> str:
    """The ratio of theirs to ours in every case, in terms of each case's symbols; or "".

    >>> factor([3.0, 8.0], [2.0, 4.0], [{"2": 2, "m": 3}, {"2": 2, "m": 4}])
    'm/2'
    """
    ratios, rows = [], []
    for a, b, values in zip(theirs, ours, known, strict=True):
        size = float(np.sum(b * b))
        ratio = float(np.sum(a * b)) / size if size > 1e-20 else 0.0
        if not np.allclose(a, ratio * b, rtol=1e-6, atol=1e-9):
            return ""
        if size > 1e-20:
            ratios.append(ratio)
            rows.append(values)
    if len(ratios) < 2 or not (min(ratios) > 0 or max(ratios) < 0):
        return ""
    names = [name for name in rows[0] if all(row.get(name, 0) > 0 for row in rows)]
    logs = np.log([[row[name] for row in rows] for name in names])
    powers = np.array(list(product((0, 1, -1, 2, -2), repeat=len(names))))
    found = powers[np.abs(powers @ logs - np.log(np.abs(ratios))).max(axis=1) < 1e-6]
    if not found.size:
        return f"{ratios[0]:.4g}" if np.allclose(ratios, ratios[0]) else ""
    simplest = found[np.abs(found).sum(axis=1).argmin()]
    return "−" * (ratios[0] < 0) + _written(dict(zip(names, simplest.tolist(), strict=True)))


def _written(powers: dict[str, int]) -> str:
    terms = {name: (name + "²" * (abs(p) == 2)).replace("2²", "4") for name, p in powers.items()}
    above = "".join(terms[name] for name, power in powers.items() if power > 0) or "1"
    below = [terms[name] for name, power in powers.items() if power < 0]
    return f"{above}/({''.join(below)})" if len(below) > 1 else "/".join([above, *below])
