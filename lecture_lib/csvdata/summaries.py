"""Rows of totals or means, found by their values: a label may be in any language, or absent.

A real example can also equal the mean of the rows above it. So each match is weighed by the
chance that it is a coincidence, which is small if it holds in several columns to several digits.
"""

import re
from collections.abc import Iterator

import numpy as np
import pandas as pd

from lecture_lib.arguments import Array

LONGEST_BATCH = 2000
_COLUMNS = 12  # More add time, and no certainty.
_UNLIKELY = 1e-3
_CODE = re.compile(r"\d|^[A-Za-z]$")


def find(columns: list[Array], cells: pd.DataFrame) -> list[int]:
    """The positions of such rows. The target is the first column; `cells` is the whole table."""
    values = np.column_stack(columns[:_COLUMNS])
    found = {*_at_the_ends(values, cells)}
    # If the target is only 0 or 1, nearly every row is a rounded mean of the few above it.
    if np.isin(np.nan_to_num(columns[0]), (0, 1), invert=True).any():
        found |= {*_after_batches(values, cells), *_at_intervals(values)}
    return sorted(found)


def _at_the_ends(values: Array, cells: pd.DataFrame) -> Iterator[int]:
    """The first row, or any of a few last rows, may summarize all the others."""
    m = len(values)
    if m > 3 and _chance(values[0], values[1:]) < _UNLIKELY:
        yield 0
    for end in range(max(2, m - 5), m):
        for row in range(end, m):
            chance = _chance(values[row], values[:end])
            limit = 0.03 if end == m - 1 else _UNLIKELY / 10  # The usual place needs less.
            if chance < 1 and chance * _look(cells, row, 0, end) < limit:
                yield row
            chance = _chance_of_rank(values[row], values[:end])
            if chance < 1 and chance * _look(cells, row, 0, end) < _UNLIKELY:
                yield row


def _after_batches(values: Array, cells: pd.DataFrame) -> list[int]:
    """Each summary ends a batch, and the next batch starts below it."""
    start, together, chain, found = 0, 1.0, list[int](), list[int]()
    while together < 100 and len(chain) < 20:
        for row in start + _candidates(values[start : start + LONGEST_BATCH])[:10]:
            batch = values[start:row]
            # A longer batch gave more rows the chance to match.
            chance = _chance(values[row], batch) * _look(cells, row, start, row) * 3 * len(batch)
            if chance < 1:
                break
        else:
            break
        chain.append(int(row))
        if (start := row + 1) < len(values) and _chance(values[start], batch) < _UNLIKELY:
            chain.append(int(start))  # A standard deviation below the mean.
            start += 1
        if (together := together * chance) < _UNLIKELY / 10:
            found = chain.copy()
    return found


def _at_intervals(values: Array) -> range:
    """Repeated readings and their mean differ in little, so only the pattern gives them away."""
    for step in range(3, min(len(values) // 2, 30) + 1):
        ends, together = range(step - 1, len(values), step), 1.0
        for row in () if len(values) % step else ends[:20]:
            together *= _chance(values[row], values[row - step + 1 : row])
            if together == np.inf:
                break
        if together < 0.01:
            return ends
    return range(0)


def _candidates(values: Array) -> np.ndarray:
    """The rows in which the target and most other cells are the sum or mean of all above."""
    filled = ~np.isnan(values)
    sums = np.nancumsum(values, axis=0)[:-1]
    means = sums / np.maximum(filled.cumsum(axis=0)[:-1], 1)
    off = np.minimum(abs(values[1:] - sums), abs(values[1:] - means)) > _rounding(values[1:])
    most = 3 * off.sum(axis=1) <= filled[1:].sum(axis=1)
    fit = np.flatnonzero(filled[1:, 0] & ~off[:, 0] & most) + 1
    return fit[fit > 1]


def _chance(row: Array, batch: Array) -> float:
    """How likely it is that an example fits `batch` as well as `row` does; infinite if no fit."""
    if np.isnan(row[0]):  # A row without a target is never used.
        return np.inf
    together, misses, filled = 1.0, 0, np.flatnonzero(~np.isnan(row))
    for j, rounding in zip(filled, _rounding(row[filled]), strict=True):
        column = batch[:, j][~np.isnan(batch[:, j])]
        if len(column) > 1 and _summarizes(row[j], column, rounding):
            width = max(2 * rounding, _step(np.append(column[:50], row[j])))
            reach = np.ptp(np.append(column, row[j])) + width
            together *= max(width / reach, np.mean(abs(column - row[j]) <= rounding))
        elif j == 0 or 3 * (misses := misses + 1) > len(filled):  # A batch number may be beside it.
            return np.inf
    return together * 10.0**misses


def _chance_of_rank(row: Array, batch: Array) -> float:
    """As `_chance`, for a row of minima, of medians, of maxima or of counts."""
    if len(batch) > LONGEST_BATCH:
        return np.inf
    target = batch[:, 0][~np.isnan(batch[:, 0])]
    if len(target) <= 3 or np.sum(target == row[0]) > 2:
        return np.inf
    for rank in np.min, np.max, np.median, np.size:
        if abs(row[0] - rank(target)) > 1e-9 * abs(row[0]):
            continue
        filled = ~np.isnan(row) & ~np.isnan(batch).all(axis=0)
        columns = [column[~np.isnan(column)] for column in batch.T[filled]]
        fits = np.allclose(row[filled], np.array([*map(rank, columns)]), rtol=1e-9, atol=0)
        if fits and filled[0] and not (batch == row)[:, filled].all(axis=1).any():
            return 1 / np.prod([len(np.unique(column)) for column in columns], dtype=float)
    return np.inf


def _summarizes(cell: float, column: Array, rounding: float) -> bool:
    total = column.sum()
    if min(abs(cell - total), abs(cell - total / len(column))) <= rounding:
        return True
    spreads = len(column) <= LONGEST_BATCH and len(column) > 2
    return spreads and min(abs(cell - column.std(ddof=d)) for d in (0, 1)) <= rounding


def _rounding(values: Array) -> Array:
    """Half a unit in the last decimal that each number shows."""
    rounding, tiny = np.zeros(values.shape), 1e-12 * abs(values)
    with np.errstate(over="ignore", invalid="ignore"):
        for decimals in range(8, -1, -1):
            rounding[abs(values.round(decimals) - values) <= tiny] = 0.5 * 10.0**-decimals
    return rounding + 1000 * tiny


def _step(column: Array) -> float:
    """The grid on which the values lie. With 100, 200 and 300, a matching sum proves little."""
    if abs(column).max() > 1e9:
        return 0
    return float(np.gcd.reduce(np.round(column * 1e8).astype(np.int64))) / 1e8


def _look(cells: pd.DataFrame, row: int, start: int, end: int) -> float:
    """A factor below 1 if the row looks odd: a blank or a word where all its batch has none."""

    def kind(cell: object) -> str:
        return "blank" if pd.isna(cell) else "code" if _CODE.search(str(cell)) else "word"

    batch = cells.iloc[max(start, end - 20) : end, :_COLUMNS].to_numpy(dtype=object).T
    own = cells.iloc[row, :_COLUMNS]
    for column, cell in zip(batch, own, strict=True):
        if len(kinds := set(map(kind, column))) == 1 and kind(cell) not in kinds:
            return 0.02
    return 1
