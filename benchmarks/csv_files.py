"""`csvdata` against `pandas.read_csv`, which is told the file's separator and encoding."""

import tempfile
import warnings
from pathlib import Path

import numpy as np
import pandas as pd
from timing import timed

from lecture_lib import csvdata


def tables(rng):
    """Each table's name, its contents, how it is saved, and the function that reads it."""

    def measured(m, n, decimals=3):
        values = rng.normal(50, 20, (m, n + 1)).round(decimals)
        return pd.DataFrame(values, columns=[*(f"x{j}" for j in range(n)), "y"])

    usual = measured(100_000, 10)
    mixed = usual.mask(rng.random(usual.shape) < 0.02).assign(
        quench=rng.choice(["oil", "water", "air"], len(usual)), y=usual["y"]
    )
    noted = pd.concat([usual.astype(object), pd.DataFrame({"x0": ["Source: our laboratory"]})])
    named = usual.assign(name=[f"S-{row}" for row in usual.index])
    hangul = usual.rename(columns={"x0": "탄소"})
    korean = {"sep": ";", "decimal": ",", "encoding": "cp949"}
    return [
        ("100,000×10", usual, {}, csvdata.load),
        ("100,000×10, 15 decimals", measured(100_000, 10, 15), {}, csvdata.load),
        ("100,000×10, whole numbers", usual.astype(int), {}, csvdata.load),
        ("100,000×2", measured(100_000, 2), {}, csvdata.load),
        ("100,000×10, CP949 and decimal commas", hangul, korean, csvdata.load),
        ("100,000×11, a category and gaps (`read`)", mixed, {}, csvdata.read),
        ("100,000×3, the same", mixed[["x0", "x1", "quench", "y"]], {}, csvdata.read),
        ("100,000×10, a note in the last line", noted, {}, csvdata.load),
        ("100,000×10, a name in each row (`read`)", named, {}, csvdata.read),
        ("2,000×300", measured(2000, 300), {}, csvdata.load),
        ("100×10", measured(100, 10), {}, csvdata.load),
    ]


def compare(path, style, ours):
    """The least of seven times, for pandas and for us."""

    def theirs():
        return pd.read_csv(path, **style)

    np.testing.assert_allclose(ours(path, "y").y, theirs()["y"].dropna(), rtol=1e-14)
    return np.min([[timed(theirs)[0], timed(ours, path, "y")[0]] for _ in range(7)], axis=0)


if __name__ == "__main__":
    warnings.simplefilter("ignore", pd.errors.DtypeWarning)  # pandas objects to the note.
    print("| Table | pandas (ms) | ours (ms) | ours ÷ pandas |\n|---|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as folder:
        for name, table, style, reader in tables(np.random.default_rng(0)):
            table.to_csv(path := Path(folder, "table.csv"), index=False, **style)
            peer, own = 1000 * compare(path, style, reader)
            print(f"| {name} | {peer:.1f} | {own:.1f} | {own / peer:.1f} |")
