"""Rows of totals and means are refused whatever their label, and real examples are not."""

import itertools

import numpy as np
import pandas as pd
import pytest

from lecture_lib import csvdata, datasets

LABELS = ["Σ", "Mittelwert", "", "S99"]


def specimens(m, seed=0):
    rng = np.random.default_rng(seed)
    columns = {
        "id": [f"S{k}" for k in range(m)],
        "C": rng.uniform(0.1, 0.9, m).round(2),
        "T": rng.integers(400, 700, m),
        "y": rng.normal(250, 40, m).round(1),
    }
    return pd.DataFrame(columns)


def summary(frame, how, label="", decimals=2):
    return frame.drop(columns="id").agg(how).round(decimals).to_frame().T.assign(id=label)


@pytest.fixture
def load(tmp_path):
    def run(*parts, **options):
        table = pd.concat(parts)[max(parts, key=len).columns]
        table.to_csv(tmp_path / "a.csv", index=False)
        return csvdata.load(tmp_path / "a.csv", "y", drop=[*{"id"} & {*table}], **options)

    return run


@pytest.mark.parametrize("m", [3, 12, 3000])
@pytest.mark.parametrize(("how", "label"), [*itertools.product(["sum", "mean"], LABELS)])
def test_a_last_row(load, m, how, label):
    with pytest.raises(ValueError, match=f"^row {m + 2} .*summarizes"):
        load(specimens(m), summary(specimens(m), how, label))


def test_several_rows_a_first_row_and_mixed_kinds(load):
    table = specimens(9)
    with pytest.raises(ValueError, match=r"^rows 11, 12, 13 "):
        load(table, summary(table, "min"), summary(table, "mean"), summary(table, "std"))
    with pytest.raises(ValueError, match=r"^row 2 "):
        load(summary(table, "sum"), table)
    with pytest.raises(ValueError, match=r"^row 11 "):
        load(table, summary(table, {"C": "mean", "T": "mean", "y": "sum"}, decimals=1))


@pytest.mark.parametrize("how", ["min", "median", "max", "count"])
@pytest.mark.parametrize("label", LABELS)
def test_a_last_row_of_extremes_medians_or_counts(load, how, label):
    with pytest.raises(ValueError, match=r"^row 16 .*summarizes"):
        load(specimens(14), summary(specimens(14), how, label, decimals=3))


def test_a_class_is_not_the_mean_of_the_rows_above_it(load):
    visits = pd.DataFrame({"age": [-2, -1, 0, 1] * 30, "y": np.repeat([0, 1], 60)})
    assert len(load(visits).y) == 120


@pytest.mark.parametrize("how", ["sum", "mean"])
@pytest.mark.parametrize("label", LABELS)
def test_one_after_each_batch(load, how, label):
    batches = [specimens(m, seed=m) for m in (4, 2, 7)]
    with pytest.raises(ValueError, match=r"^rows 6, 9, 17 "):
        load(*(part for batch in batches for part in (batch, summary(batch, how, label))))


def test_the_mean_of_repeated_readings(load):
    rng = np.random.default_rng(0)
    parts = []
    for carbon in 0.2, 0.4, 0.6, 0.8:
        readings = (500 * carbon + rng.normal(0, 6, 3)).round()
        parts.append(pd.DataFrame({"C": carbon, "y": [*readings, readings.mean().round()]}))
    with pytest.raises(ValueError, match=r"^rows 5, 9, 13, 17 "):
        load(*parts)


@pytest.mark.parametrize(("m", "how"), [(2, "sum"), (3, "mean")])
def test_a_few_round_numbers(load, m, how):
    table = pd.DataFrame({"id": [*"ABC"], "x": [1200, 1500, 1800], "y": [250, 300, 350]})[:m]
    with pytest.raises(ValueError, match="'Gesamt'"):
        load(table, summary(table, how, "Gesamt"))


def test_keep_overrules_the_refusal(load):
    assert len(load(specimens(5), summary(specimens(5), "sum"), keep=[7]).y) == 6


def test_real_and_designed_tables_are_not_refused(load):
    counted = np.arange(1, 9)[:, None] * [100, 0.5, 3000]
    design = [[*corner, 7 + k * k] for k, corner in enumerate(itertools.product([1, 3], repeat=3))]
    tables = [counted, counted[:3], [*design, [2, 2, 2, 20]]]
    tables += [np.c_[X, y] for X, y in (datasets.concrete(), datasets.ames(), datasets.meats())]
    for values in tables:
        assert len(load(pd.DataFrame(values).rename(columns={len(values[0]) - 1: "y"})).y)
    for seed in range(30):
        assert len(load(specimens(4 + seed, seed)).y) == 4 + seed
