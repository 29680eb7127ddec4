"""`read` and `read_new`: categories, gaps and classes are kept, and every repair is noted."""

import numpy as np
import pandas as pd
import pytest

from lecture_lib import csvdata

RNG = np.random.default_rng(0)
TABLE = pd.DataFrame(
    {
        "no": range(1, 25),
        "name": [f"S-{k}" for k in range(24)],
        "탄소": RNG.uniform(0.1, 0.9, 24).round(3),
        "quench": ["oil", "water", "None", "oil", "Oil ", np.nan] * 4,
        "HV": RNG.normal(250, 40, 24).round(1),
    }
)


@pytest.fixture
def write(tmp_path):
    def run(table, name="a.csv", units=None):
        if units:
            table = pd.concat([pd.DataFrame([units], columns=table.columns), table])
        table.to_csv(tmp_path / name, index=False, encoding="cp949")
        return tmp_path / name

    return run


def test_categories_gaps_and_units(write):
    table = TABLE.astype({"탄소": object})
    table.loc[[0, 1], "탄소"], table.loc[2, "HV"] = [np.nan, "-"], np.nan
    data = csvdata.read(write(table, units=["", "", "[wt%]", "-", "HV10"]), "hv")
    assert list(data.X) == ["탄소", "quench"] and data.units == {"HV": "HV10", "탄소": "wt%"}
    assert list(data.y.index) == [3, 4, *range(6, 27)] and not data.classes
    assert np.array_equal(data.X["탄소"], [np.nan] * 2 + [*TABLE["탄소"][3:]], equal_nan=True)
    assert data.X["quench"].value_counts().to_dict() == {"oil": 12, "water": 4, "None": 3}
    notes = " ".join(data.notes)
    for part in (
        "no 'HV': row 5",
        "'no': it only counts",
        "'name': nearly",
        "'Oil' took",
        "2 in '탄소'",
    ):
        assert part in notes


def test_what_was_left_out_can_be_kept(write):
    data = csvdata.read(write(TABLE), "HV", keep=["No", "name"], categories="탄소")
    assert [dtype.kind for dtype in data.X.dtypes] == ["f", "O", "O", "O"]


@pytest.mark.parametrize(
    ("name", "entries", "why"),
    [
        ("no", [*range(27, 15, -1), *range(1, 13)], "counts the rows"),
        ("Sample ID", [*range(1000, 1230, 10), "1230b"], "names the specimens"),
        ("made", [f"2026-03-0{1 + k // 6} 00:00:00" for k in range(24)], "holds dates"),
        ("made", [20260301 + k // 6 for k in range(24)], "holds dates"),
        ("remark", ["porous", "redone", *[np.nan] * 22], "remarks"),
    ],
)
def test_bookkeeping_is_no_feature(write, name, entries, why):
    data = csvdata.read(write(TABLE.assign(**{name: entries})), "HV")
    assert list(data.X) == ["탄소", "quench"]
    assert any(f"Left out {name!r}" in note and why in note for note in data.notes)


def test_features_that_resemble_bookkeeping_stay(write):
    table = TABLE.assign(ID=TABLE["탄소"] * 20, sample=[*"ABC"] * 8, mix=["1-2-4", "1-3-6"] * 12)
    data = csvdata.read(write(table.assign(no=range(500, 980, 20))), "HV")
    assert list(data.X) == ["no", "탄소", "quench", "ID", "sample", "mix"]


def test_rows_of_one_named_specimen_are_one_group(write):
    data = csvdata.read(write(TABLE.assign(Specimen=[f"S{k // 2}" for k in range(24)])), "HV")
    assert "Specimen" not in data.X and len(set(data.groups)) == 12
    assert np.array_equal(data.groups[::2], data.groups[1::2])


def test_named_specimens_of_one_recipe_stay_together(write):
    table = TABLE.loc[TABLE.index.repeat(4)].assign(HV=np.random.default_rng(0).normal(200, 9, 96))
    data = csvdata.read(write(table.assign(Specimen=[f"S{k // 2}" for k in range(96)])), "HV")
    assert len(set(data.groups)) == 24 and np.array_equal(data.groups[::4], data.groups[3::4])


def test_numbers_copied_from_a_paper(write):
    table = TABLE.assign(HV=[f"{hv} ± 4.5" for hv in TABLE["HV"]], size=["5x10", "5x100"] * 12)
    data = csvdata.read(write(table.assign(D=[f"{c}×10^-12" for c in TABLE["탄소"]])), "HV")
    assert np.array_equal(data.y, TABLE["HV"]) and "only the first number" in data.notes[-1]
    assert np.allclose(data.X["D"] * 1e12, TABLE["탄소"]) and data.X["size"].dtype == object


@pytest.mark.parametrize("pair", [(0, 1), (1, 2), (False, True), ("no", "Yes"), ("불량", "양호")])
def test_two_classes(write, pair):
    data = csvdata.read(write(TABLE.assign(HV=[*pair[::-1]] * 12)), "HV")
    assert data.y.tolist() == [1, 0] * 12 and len(data.classes) == 2


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"HV": [*"abc"] * 8}, "3 classes, 'a', 'b', 'c'"),
        ({"HV": [0, 1, 2] * 8}, r"whole numbers 0 to 2.*keep=\['HV'\]"),
        ({"HV": 5}, "never changes"),
        ({"HV": ["ok"] * 21 + ["cracked"] * 3}, "'cracked' has only 3"),
        ({"HV": [1.5, 2.5, 9, *[np.nan] * 21]}, "3 usable rows"),
        ({"탄소": ["<0.1", *TABLE["탄소"][1:]], "HV": [*TABLE["HV"][1:], "broke"]}, "2 problems"),
        ({"탄소": np.nan, "quench": np.nan}, "no column is left"),
    ],
)
def test_refusals(write, changes, message):
    with pytest.raises(ValueError, match=message):
        csvdata.read(write(TABLE.assign(**changes)), "HV")


def test_repeated_specimens_are_one_group(write):
    again = TABLE.assign(HV=TABLE["HV"] + 3)
    groups = csvdata.read(write(pd.concat([TABLE, again])), "HV", drop="no").groups
    assert len(set(groups)) == 24 and np.array_equal(groups[:24], groups[24:])
    few = csvdata.read(write(TABLE[["quench", "HV"]]), "HV")
    assert len(set(few.groups)) == 24 and "only 4 different settings" in " ".join(few.notes)


def test_new_specimens_are_matched_by_name(write):
    data = csvdata.read(write(TABLE, units=["", "", "wt%", "", ""]), "HV")
    new = pd.DataFrame({"QUENCH": ["OIL", "brine"], "remark": "x", " 탄소": [0.3, np.nan]})
    found = csvdata.read_new(write(new, "new.csv"), data)
    assert list(found) == list(data.X) and found["quench"].tolist() == ["oil", "brine"]
    assert np.array_equal(found["탄소"], [0.3, np.nan], equal_nan=True)
    pd.testing.assert_frame_equal(csvdata.read_new(data.path, data), data.X, check_index_type=False)
    with pytest.raises(ValueError, match="'탄소' is not among"):
        csvdata.read_new(write(new.iloc[:, :2], "new.csv"), data)
    with pytest.raises(ValueError, match="is in ppm; the model needs wt%"):
        csvdata.read_new(write(new, "new.csv", ["", "", "ppm"]), data)
