"""A student's work as version 0.1 stored it. Never edit the two files: that version wrote them.

Five answers and one cell of chapter 7 were typed into its site. `browser_storage.json` is what the
browser then held, and `filled_in.json` is the notebook that the page gave. The instructor's files
are in `grading/test_version1.py` and `grading/test_private.py`.
"""

import csv
import json
import shutil
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient
from playwright.sync_api import expect

from lecture_lib.cli import main

NOTEBOOK = Path(__file__).with_name("filled_in.json")
STORED = json.loads(Path(__file__).with_name("browser_storage.json").read_bytes())
# Three are right, and the gradient lacks its penalty.
POINTS = {
    "penalty_by_hand": 1,
    "linear_cost": 2,
    "idle_weight": 2,
    "huge_lambda": 0,
    "linear_gradient": 2.25,
}


@pytest.fixture
def notebook(tmp_path):
    return Path(shutil.copy(NOTEBOOK, tmp_path / "mine.ipynb"))


def test_the_notebook_runs(notebook):
    cells = NotebookClient(nbformat.read(notebook, 4)).execute().cells
    assert f"Total: {sum(POINTS.values())} of 24 points" in str([c.get("outputs") for c in cells])


def test_the_notebook_is_graded(notebook, tmp_path):
    options = ["--out", str(tmp_path / "grades"), "--seed-file", __file__]
    assert main(["grade", "regularized-linear", str(notebook), *options]) == 0
    (row,) = csv.DictReader((tmp_path / "grades/grades.csv").read_text("utf-8-sig").splitlines())
    assert (row["student"], row["status"]) == ("s2027001", "graded")
    assert {id_: float(row[id_]) for id_ in POINTS} == POINTS


def test_the_notebook_loads_into_the_page(site, page, notebook):
    page.goto(f"{site.url}exercises/regularized-linear.html")
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Load a notebook").click()
    chooser.value.set_files(notebook)
    expect(page.get_by_label("Student id")).to_have_value("s2027001", timeout=60_000)
    expect(page.locator(".runner[data-question=linear_cost]")).to_contain_text("# 오차")


def test_the_browsers_storage_opens_whole(site, page):
    page.goto(f"{site.url}exercises/progress.html")
    page.evaluate("records => Object.assign(localStorage, records)", STORED)
    page.goto(f"{site.url}exercises/regularized-linear.html")
    expect(page.get_by_label("Student id")).to_have_value("s2027001", timeout=60_000)
    expect(page.locator(".runner-total")).to_contain_text("3 of 10 questions passed")
    for id_, typed in ("penalty_by_hand", "35 / 2"), ("huge_lambda", "b"):
        expect(page.locator(f"[data-question={id_}]").get_by_role("textbox")).to_have_value(typed)
    expect(page.locator(".runner[data-question=linear_cost]")).to_contain_text("# 오차")
    page.goto(f"{site.url}chapters/07-vectorization.html")
    expect(page.locator("article.bd-article")).to_contain_text("my own experiment", timeout=60_000)
    assert STORED.items() <= page.evaluate("({...localStorage})").items()
