"""Every question in a real browser, under a sub-path and at the width of a phone."""

import csv
import shutil
from pathlib import Path

import pytest
from browsing import says
from runner_tools import NAME, check, download, open_assignment, right, run_cell, wrong

from lecture_lib import questions
from lecture_lib.checks.authoring import Code
from lecture_lib.cli import main
from lecture_lib.site.runner.in_page.requests import answer

EVERY = [n if n == NAME else pytest.param(n, marks=pytest.mark.slow) for n in questions.names()]


def native(name, answers, id):
    request = {"action": "check", "assignment": name, "answers": answers, "cell": id}
    return answer(request, lambda message: None)


@pytest.mark.parametrize("name", EVERY)
def test_every_question_and_given_cell(site, page, name):
    assignment, answers = questions.load(name), {}
    page.set_viewport_size({"width": 360, "height": 740})
    open_assignment(site, page, name)
    assert page.locator(".runner[data-question]").count() == len(assignment.questions)
    for id, question in assignment.questions.items():
        passed, message = check(page, id, wrong(question))
        expected = native(name, answers | {id: wrong(question)}, id)
        assert not passed and not expected["passed"], id
        assert expected["message"].replace("`", "")[:40] in message, id
        answers[id] = right(question)
        passed, message = check(page, id, answers[id])
        assert passed, message
    says(page.locator(".runner-total"), f"{assignment.points:g} of {assignment.points:g} points")
    steps = page.locator(".runner[data-cell]").all()
    given = [p for p in assignment.parts if isinstance(p, Code) and p.needs and not p.draws]
    assert len(steps) >= len(given)
    for step in steps:
        assert run_cell(step)[0].startswith("Done."), step.inner_text()
        assert "Run this cell again" not in step.inner_text()
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


@pytest.mark.skipif(not shutil.which("bwrap"), reason="bubblewrap is missing")
def test_the_grader_gives_the_downloaded_notebook_the_same_points(site, page, tmp_path):
    asked = questions.load(NAME).questions
    typed = {
        "penalty_by_hand": "5 × 7^2 / 14",
        "linear_cost": "import math\nHALF = 0.5\n"
        + asked["linear_cost"].solution
        + "\nprint(oops)",
        "huge_lambda": f' "{asked["huge_lambda"].answer.upper()}" ',
        "linear_gradient": asked["linear_gradient"].solution + " * math.ceil(HALF)",
        "measured_slopes": "def measured_slopes(J, w, h:\n    return 1",
        "idle_weight": "8",
        "per_weight_gradient": asked["per_weight_gradient"].solution,
        "mini_batch_pass": "def mini_batch_pass(X, y, w, b, alpha, lambda_, k):\n    while 1: pass",
    }
    open_assignment(site, page)
    page.get_by_label("Student id").fill("학생 02")
    points = {id: asked[id].points * check(page, id, typed.get(id))[0] for id in asked}
    assert sum(map(bool, points.values())) == 5
    notebook = download(page, tmp_path / "mine.ipynb")
    out = tmp_path / "out"
    assert main(["grade", NAME, str(notebook), "--out", str(out), "--seed-file", __file__]) == 0
    (row,) = csv.DictReader(Path(out, "grades.csv").read_text("utf-8-sig").splitlines())
    assert (row["student"], row["status"]) == ("학생 02", "graded")
    assert {id: float(row[id]) for id in asked} == points
