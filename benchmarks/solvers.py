"""The solvers against scikit-learn: speed and, given NIST's files, correct digits."""

import argparse
import os
import warnings
from pathlib import Path

import numpy as np
import solver_calls
import solver_digits
from solver_tables import GAUSSIAN, REAL
from solver_tasks import TASKS, grid_search
from threadpoolctl import threadpool_limits
from timing import timed

AGREEMENT = 1e-6


def warm(function):
    """The time of a call; of the best of five in a row, if a cold cache would dominate it."""
    seconds = timed(function)[0]
    return min(timed(function)[0] for _ in range(5)) if seconds < 0.005 else seconds


def rivals(routes, expected):
    """({route: seconds}, whether they agree). If none does, this is the one that comes closest."""
    agreeing, misses = {}, {}
    for name, route in routes.items():
        if not any(name.split()[0] == other.split()[0] for other in agreeing):
            seconds, found = timed(route)
            miss = np.abs(found - expected).max() / np.abs(expected).max()
            misses[name] = np.nan_to_num(miss, nan=np.inf), seconds
            if miss <= AGREEMENT:
                agreeing[name] = seconds
    closest = min(misses, key=misses.get)
    return agreeing or {closest: misses[closest][1]}, bool(agreeing)


def compare(task, verbose):
    """(the fastest agreeing route's time ÷ ours, its cell), each the best of several runs."""
    ours, expected = timed(task.ours)
    times, agrees = rivals(task.routes, expected)
    times = {name: t for name, t in times.items() if t < 3 * min(times.values())}
    for _ in range(min(10, 1 + round(0.2 / (ours + sum(times.values()))))):
        ours = min(ours, warm(task.ours))
        times = {name: min(t, warm(task.routes[name])) for name, t in times.items()}
    name = min(times, key=times.get)
    ratio = times[name] / task.share / ours
    cell = shown(ratio) + ("" if agrees else "†")
    return ratio, f"{cell} ({ours * 1e3:.3g} ms; {name})" if verbose else cell


def shown(ratio):
    return f"{ratio:,.0f}" if ratio >= 10 else f"{ratio:#.2g}"


def speed(tables, tasks, verbose):
    """A row for each table, and one of geometric means."""
    ratios = []
    for name, load in tables.items():
        X, y = (np.array(part, dtype=float) for part in load())
        row, cells = zip(*(compare(make(X, y), verbose) for make in tasks.values()), strict=True)
        ratios.append(row)
        yield [name, *cells]
    logs = np.log(ratios).mean(axis=0)
    kinds = np.array([name.split()[0] for name in tasks])  # The two fits count as one task.
    overall = np.mean([logs[kinds == kind].mean() for kind in set(kinds) - {"GridSearchCV"}])
    yield [f"geometric mean: {np.exp(overall):.2f}", *map(shown, np.exp(logs))]


def table(header, rows):
    print("\n|", " | ".join(header), "|\n" + "|---" * len(header) + "|")
    for row in rows:
        print("|", " | ".join(row), "|", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--nist", type=Path, help="a folder of NIST's StRD .dat files, to score")
    parser.add_argument("--calls", action="store_true", help="time every public function instead")
    parser.add_argument("--task", default="", help="run the tasks whose name contains this")
    parser.add_argument("--table", default="", help="run the tables whose name contains this")
    parser.add_argument("--verbose", action="store_true", help="show our time and the rival")
    options = parser.parse_args()
    os.environ["LECTURE_STATIC"] = "1"  # No progress lines inside the table.
    warnings.simplefilter("ignore")  # A route that does not converge is dropped for disagreeing.
    if options.nist:
        return table(["Correct digits", *solver_digits.METHODS], solver_digits.rows(options.nist))
    if options.calls:
        return table(solver_calls.HEADER, solver_calls.rows(warm))
    for tables, tasks in (REAL, TASKS), (GAUSSIAN, TASKS | {"GridSearchCV": grid_search}):
        tables = {name: load for name, load in tables.items() if options.table in name}
        tasks = {name: make for name, make in tasks.items() if options.task in name}
        if tables and tasks:
            table(["scikit-learn's time ÷ ours", *tasks], speed(tables, tasks, options.verbose))


if __name__ == "__main__":
    with threadpool_limits(1):
        main()
