"""Chapter 17 is a template: its own cells run on another table with only two lines changed."""

import numpy as np
import pandas as pd
import pytest
from sklearn.datasets import load_breast_cancer, load_diabetes, load_iris
from sklearn.model_selection import cross_val_score

from lecture_lib import csvdata, datasets
from lecture_lib.lessons.ch17_your_own_data import example
from lecture_lib.packing import COURSE
from lecture_lib.site.chapter_notebooks import portable_notebook

pytestmark = pytest.mark.filterwarnings("error::UserWarning")


def run(path, target):
    scope = {}
    for cell in portable_notebook(COURSE / "chapters" / "17-your-own-data.md").cells:
        if cell.cell_type == "code" and cell.source.startswith("FILE ="):
            scope.update(FILE=path, TARGET=target)
        elif cell.cell_type == "code" and not cell.source.startswith("explorers."):
            exec(cell.source, scope)
    return scope


def test_two_classes_in_a_korean_workbook(tmp_path, capsys):
    X, y = load_breast_cancer(return_X_y=True)
    table = pd.DataFrame(X[::6, :3], columns=["반지름 ($/kg_$)", "질감", "둘레"])
    table["질감"] = table["질감"].mask(table.index % 9 == 0)
    table["장비"] = np.resize(["가", "나", None], len(table))
    table["판정"] = np.array(["악성", "양성"])[y[::6]]
    units = pd.DataFrame([["µm", "-", "µm", None, None]], columns=table.columns)
    pd.concat([units, table.astype(object)]).to_excel(tmp_path / "mine.xlsx", index=False)
    found = run(tmp_path / "mine.xlsx", "판정")
    assert found["data"].classes == ("악성", "양성") and found["words"] == ["장비"]
    assert np.mean(found["errors"]) < 0.7 * found["baseline"]
    assert found["answer"]["prediction"].between(0, 1).all()
    printed = capsys.readouterr().out
    assert "The model is logistic regression" in printed and "that 판정 is 양성" in printed


@pytest.mark.slow
def test_a_category_with_one_row_is_not_reported_as_steady(tmp_path, capsys):
    x, noise = np.random.default_rng(0).normal(size=(2, 40)).round(2)
    table = pd.DataFrame({"x": x, "furnace": np.resize(["old", "new"], 40), "y": 3 * x + noise})
    table.loc[7, ["furnace", "y"]] = "borrowed", 25
    table.to_csv(tmp_path / "a.csv", index=False)
    assert run(tmp_path / "a.csv", "y")["w_best"].idxmax() == "furnace = borrowed"
    steady = capsys.readouterr().out.partition("refits were:")[2]
    assert "x (+)" in steady and "borrowed" not in steady


@pytest.mark.slow
def test_the_error_is_that_of_scikit_learns_own_nested_loop(tmp_path):
    load_diabetes(as_frame=True, scaled=False).frame.to_csv(tmp_path / "a.csv", index=False)
    found = run(tmp_path / "a.csv", "target")
    X, y, groups = found["X"], found["y"], found["groups"]
    scores = cross_val_score(
        found["search"], X, y, groups=groups, cv=found["folds"], params={"groups": groups}
    )
    assert np.allclose(found["errors"], -scores)


@pytest.mark.slow
@pytest.mark.parametrize(("m", "n"), [(10, 1), (12, 40)])
def test_noise_gives_no_good_score(tmp_path, capsys, m, n):
    noise = pd.DataFrame(np.random.default_rng(0).normal(size=(m, n + 1)).round(2))
    noise.add_prefix("온도 ").to_csv(tmp_path / "a.csv", sep=";", decimal=",", encoding="cp949")
    found = run(tmp_path / "a.csv", f"온도{n}")
    assert found["X"].shape == (m, n) and np.mean(found["errors"]) > 0.8 * found["baseline"]
    printed = capsys.readouterr().out
    assert "not clearly better" in printed and "refits were" not in printed


def test_the_paragraph_claims_only_what_was_done(tmp_path, capsys):
    load = np.repeat([10, 20, 40, 80], 5)
    life = 900 - 8 * load + np.random.default_rng(0).normal(0, 20, 20).round(1)
    pd.DataFrame({"load": load, "life": life}).to_csv(tmp_path / "a.csv", index=False)
    run(tmp_path / "a.csv", "life")
    paragraph = capsys.readouterr().out.partition("We predicted")[2]
    assert "from load, using 20 rows." in paragraph and "only 4 different" in paragraph
    assert "median" not in paragraph and "one-hot" not in paragraph and "load (−)" in paragraph


def test_three_classes_stop_with_a_message(tmp_path):
    load_iris(as_frame=True).frame.to_csv(tmp_path / "iris.csv", index=False)
    with pytest.raises(ValueError, match="tell only two apart"):
        run(tmp_path / "iris.csv", "target")


def test_the_example_holds_real_tests():
    data, real = csvdata.read(example.TESTS, "strength"), datasets.concrete()
    X, y = real.X[real.X[:, 7] == 28], real.y[real.X[:, 7] == 28]
    additions = np.array(["none", "slag", "fly ash", "both"])[(X[:, 1] > 0) + 2 * (X[:, 2] > 0)]
    for (*amounts, addition), strength in zip(data.X.to_numpy(), data.y, strict=True):
        same = np.isclose(X[:, [0, 3, 4, 5, 6]], amounts) | np.isnan(amounts)
        assert (same.all(axis=1) & np.isclose(y, strength) & (additions == addition)).any()
