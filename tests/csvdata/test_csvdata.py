"""A table gives the same numbers however it was saved, or a message that names the cause."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lecture_lib import csvdata, table_files

CLEAN = "carbon,temp (°C),Hardness HV\n0.21,-20,1212.5\n1.125,450,250\n0.4,600,98.25\n"
X, Y = [[0.21, -20], [1.125, 450], [0.4, 600]], [1212.5, 250, 98.25]
HEADER, BODY = CLEAN.split("\n", 1)
GERMAN = CLEAN.replace(",", ";").replace(".", ",")


@pytest.fixture
def load(tmp_path):
    def run(content, target="Hardness HV", **options):
        path = tmp_path / "table.csv"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return csvdata.load(path, target, **options)

    return run


SAME = {
    "clean": CLEAN,
    "semicolons": CLEAN.replace(",", ";"),
    "tabs": CLEAN.replace(",", "\t"),
    "bars": CLEAN.replace(",", " | "),
    "spaces": 'carbon  "temp (°C)" "Hardness HV"\n' + BODY.replace(",", "   "),
    "decimal commas": GERMAN,
    "quoted decimal commas": "".join(
        '"' + line.replace(";", '","') + '"\n' for line in GERMAN.splitlines()
    ),
    "thousands": CLEAN.replace("1212.5", '"1,212.5"'),
    "German thousands": GERMAN.replace("1212,5", "1.212,5"),
    "French thousands": GERMAN.replace("1212,5", "1\u202f212,5"),
    "exponent": CLEAN.replace("0.21", "2.1E-01"),
    "minus sign": CLEAN.replace("-", "−"),
    "full-width digits": CLEAN.replace("0.21", "０．２１"),
    "Windows lines": CLEAN.replace("\n", "\r\n"),
    "old Mac lines": CLEAN.replace("\n", "\r"),
    "empty rows": "\n\n" + CLEAN.replace("\n", "\n\n,,\n"),
    "empty columns": "".join(f",{line},,\n" for line in CLEAN.splitlines()),
    "title": "Batch 7; March, 2024\n\n" + CLEAN,
    "title with the target": "Hardness HV,batch 7\n" + CLEAN,
    "Excel's separator line": "sep=;\n" + GERMAN,
    "notes": CLEAN + "# checked twice, by eye\nSource: our laboratory\n",
    "header repeated": CLEAN.replace("0.4,", HEADER + "\n0.4,"),
    "np.savetxt header": "# " + CLEAN,
    "np.savetxt": '# carbon "temp (°C)" "Hardness HV"\n'
    + "".join(" ".join(f"{v:.18e}" for v in row) + "\n" for row in np.c_[X, Y]),
    "units row": f"{HEADER}\n%,,HV\n{BODY}",
    "units and header repeated": f"{HEADER}\n%,C,HV\n"
    + BODY.replace("0.4,", f"{HEADER}\n%,C,HV\n0.4,"),
    "per cent": CLEAN.replace("0.21", "0.21%").replace("1.125", "1.125 %").replace("0.4", "0.4%"),
    "pandas index": pd.DataFrame(np.c_[X, Y], columns=HEADER.split(",")).to_csv(),
    "line break in a name": CLEAN.replace("temp (°C)", '"temp\n(°C)"'),
    **{name: CLEAN.encode(name) for name in ("utf-8-sig", "utf-16", "cp1252", "cp949")},
}


@pytest.mark.parametrize("content", SAME.values(), ids=SAME)
def test_same_table_saved_another_way(load, content):
    data = load(content)
    assert (data.X.tolist(), data.y.tolist()) == (X, Y)
    assert (data.features, data.target) == (("carbon", "temp (°C)"), "Hardness HV")


@pytest.mark.parametrize("encoding", ["cp949", "utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("names", ["탄소,온도,경도", "시멘트(kg),온도(℃),압축 강도", "C,T,강도"])
def test_korean_names(load, names, encoding):
    *features, target = names.split(",")
    data = load(f"{names}\n{BODY}".encode(encoding), target)
    assert (list(data.features), data.y.tolist()) == (features, Y)


@pytest.mark.parametrize("target", ["hardness hv", " HARDNESS  HV ", "hardness_hv"])
def test_case_and_spaces_in_the_target(load, target):
    assert load(CLEAN, target).y.tolist() == Y


def test_western_excel(load):
    data = load(GERMAN.replace("Hardness HV", "Härte in µm").encode("cp1252"), "härte in µm")
    assert (data.X.tolist(), data.y.tolist()) == (X, Y)
    assert load(GERMAN.encode("cp1252")).X.tolist() == X
    assert load("T (°C),d (µm),y\n1,2,3\n".encode("cp1252"), "y").features == ("T (°C)", "d (µm)")


def test_title_that_holds_the_target_as_a_word(load):
    assert load("HV test of batch 7\n\nC;HV\n0,2;150\n", "HV").X.item() == 0.2


def test_names_that_differ_only_in_case(load):
    assert load("T,t,x\n1,2,3\n", "t").y.tolist() == [2]
    with pytest.raises(ValueError, match="could mean 'Tg', 'TG'"):
        load("Tg,TG,x\n1,2,3\n", "tg")


REFUSED = [
    (CLEAN.replace("450", "hot"), r"'temp \(°C\)' has the text 'hot' in row 3.*drop="),
    ("Title\n\n" + CLEAN.replace("0.4", ""), "'carbon' has a missing value in row 6"),
    (CLEAN.replace("250", "NaN"), "'Hardness HV' has a missing value in row 3"),
    (CLEAN.replace(",98.25", ""), "'Hardness HV' has a missing value in row 4"),
    (CLEAN + "0.5\n", "missing value in row 5"),
    *[
        (CLEAN.replace("0.4", cell), "'carbon' has the text")
        for cell in ("10²", "<0.1", "1.2.3", "01.02.2024", "1 2", "1_0", "(4)")
    ],
    *[(CLEAN.replace("0.4", cell), "too large in row 4") for cell in ("1e999", "inf")],
    (CLEAN.replace("0.4", "4%"), "'carbon' mixes units: % in row 4"),
    ("t;rho;Hardness HV\n0.5;7,850;150\n", "'rho' has '7,850' in row 2.*decimal="),
    (CLEAN.replace("0.4", "0,4"), "row 4 has '98.25' in column 4, which has no name"),
    (CLEAN.replace("carbon", ""), "column 1, which has no name"),
    (CLEAN.replace("temp (°C)", "carbon"), "two columns are named 'carbon'"),
    (CLEAN + "Total,1030,1560.75\n", "row 5 .'Total'. summarizes"),
    ("1,2,3\n" + CLEAN, "row 1 has numbers above the header"),
    (CLEAN.replace("Hardness", "Strength"), "'carbon', .*'Strength HV'"),
    (CLEAN.replace("450", '"450'), "quotation mark"),
    (HEADER, "one row of numbers"),
    (b"", "empty"),
    (b"PK\x03\x04\x14\x00\x00\x00\x08\x00" + bytes(range(256)), "not text"),
    ("a;Hardness HV\n1,250;3\n", "'a' has '1,250' in row 2.*decimal="),
    ("a;Hardness HV\n1.250;3\n", "'a' has '1.250'"),
    ("a;Hardness HV\n1.250;3,5\n", "'a' has '1.250'"),
    ('a,Hardness HV\n0.5,1\n"1,250",3\n', "'a' has '1,250' in row 3"),
]


@pytest.mark.parametrize(("content", "message"), REFUSED)
def test_refusal_names_the_cause(load, content, message):
    with pytest.raises(ValueError, match=message):
        load(content)


def test_doubtful_mark_is_settled_by_the_file_or_the_reader(load):
    assert load("a;y\n1,250;3\n", "y", decimal=",").X.item() == 1.25
    assert load("a;y\n1,250;3\n", "y", decimal=".").X.item() == 1250
    assert load("a;y\n1,250;3,5\n", "y").X.item() == 1.25
    assert load('a,y\n"1,250",3.5\n', "y").X.item() == 1250
    assert load("a,y\n1.250,3\n", "y").X.item() == 1.25


def test_drop_and_group(load):
    text = "Batch,note,x,y\nA,ok,1,2\nB,,1,3\na ,bent,2,4\n"
    data = load(text, "y", drop="Note", group="batch")
    assert data.features == ("x",) and data.groups.tolist() == [0, 1, 0]
    assert load(text, "y", drop=["note", "batch"]).groups.tolist() == [0, 0, 1]
    with pytest.raises(ValueError, match="'note' has a missing value in row 3"):
        load(text, "y", drop="batch", group="note")
    with pytest.raises(ValueError, match="'nite' is not among"):
        load(text, "y", drop="nite")
    with pytest.raises(ValueError, match="is the target"):
        load(text, "y", drop="y")


def test_a_workbook_and_truth_values(load, tmp_path):
    frame = pd.DataFrame({"x": [1.25, 2, 0.1], "aged": [True, False, True], "y": [3, 4, 9]})
    frame.to_excel(tmp_path / "a.xlsx", index=False)
    for content in (tmp_path / "a.xlsx").read_bytes(), frame.to_csv().upper():
        assert load(content, "y").X.tolist() == [[1.25, 1], [2, 0], [0.1, 1]]
    with pd.ExcelWriter(tmp_path / "b.xlsx") as book:
        frame.to_excel(book, sheet_name="March")
        frame[:2].to_excel(book, sheet_name="April")
    with pytest.raises(ValueError, match="'March', 'April' all fit"):
        csvdata.load(tmp_path / "b.xlsx", "y")
    assert len(csvdata.load(tmp_path / "b.xlsx", "y", sheet="April").y) == 2


def test_numbers_without_names(load, tmp_path):
    np.savetxt(tmp_path / "a.txt", np.c_[X, Y])
    with pytest.raises(ValueError, match="'column 1', 'column 2', 'column 3'"):
        csvdata.load(tmp_path / "a.txt", "y")
    data = csvdata.load(tmp_path / "a.txt", "column 3")
    assert (data.X.tolist(), data.y.tolist()) == (X, Y)


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ("900,200,ok\n1,250,260\n800,170,\n", "only in row 3, so a comma"),
        ("900,200,a\n1,250,260\n1,400,300\n", "only in rows 3, 4, so a comma"),
        ("900,200\n1,250,260\n", "only in row 3, so a comma"),
        ('900,200,ok\n950,210,"\n800,170,"\n700,160,new\n', "line 3: a quotation mark"),
    ],
)
def test_a_dropped_column_hides_no_damage(load, rows, message):
    with pytest.raises(ValueError, match=message):
        load("area,price,note\n" + rows, "price", drop="note")


def test_a_specimen_without_readings_is_not_a_note(load):
    for options in {"group": "batch"}, {"drop": "batch"}:
        with pytest.raises(ValueError, match="missing value in row 3"):
            load("batch,x,y\nA,1,2\nB,,\nC,3,5\nMeasured in the spring term\n", "y", **options)


def test_leading_zeros_cost_no_digits(load):
    assert load("x,y\n0.00000000000000000000123,2\n", "y").X.item() == 1.23e-21


def test_groups_that_only_look_alike(load):
    text = "g,x,y\n1_11,1,2\n11_1,2,7\n1.1,3,1\n1.10,4,3\n"
    assert len(set(load(text, "y", group="g").groups)) == 4


def test_default_groups_are_the_distinct_rows(load):
    values = np.random.default_rng(0).integers(0, 3, (60, 5))
    data = load(pd.DataFrame(values, columns=[*"abcdy"]).to_csv(index=False), "y")
    assert np.array_equal(data.groups, np.unique(data.X, axis=0, return_inverse=True)[1].ravel())


def test_one_run_lists_every_problem(load):
    with pytest.raises(ValueError, match="has 5 problems") as refusal:
        load("a;b;c;y\n1;hot;1,250;2\n;2;2,500;broke\n3;4;3,750;5\n", "y", drop="d")
    for part in "'d' is not", "'a' has a missing", "'hot' in row 2", "decimal=", "'broke' in row 3":
        assert part in str(refusal.value)


def test_missing_and_oversized_files(load, tmp_path, monkeypatch):
    with pytest.raises(FileNotFoundError, match=r"absent\.csv"):
        csvdata.load(tmp_path / "absent.csv", "y")
    monkeypatch.setattr(table_files, "MAX_BYTES", 10)
    with pytest.raises(ValueError, match="larger than"):
        load(CLEAN)


@settings(max_examples=40, deadline=None, derandomize=True)
@given(
    st.lists(st.tuples(*[st.floats(-1e20, 1e20)] * 2), min_size=1, max_size=5),
    st.sampled_from([",.", ";,", ";.", "\t,", "\t.", ",,"]),
)
def test_what_pandas_writes_is_read_exactly(tmp_path_factory, rows, style):
    path, rows = tmp_path_factory.mktemp("csv") / "t.csv", [*rows, (0.5, 0.5)]
    pd.DataFrame(rows, columns=["x", "y"]).to_csv(path, sep=style[0], decimal=style[1])
    assert np.array_equal(np.column_stack([*csvdata.load(path, "y")]), rows)
