"""The same awkward notebooks earn the same points in Run All, in the page and from the grader."""

import csv
import json

import nbformat
import pytest
from classroom import SECRET, needs_bubblewrap
from nbclient import NotebookClient

from lecture_lib import questions
from lecture_lib.checks import catalogue
from lecture_lib.cli import main
from lecture_lib.handouts import dumps, fill
from lecture_lib.site.runner.in_page.requests import answer

NAME = "regularized-linear"
ASKED = questions.load(NAME).questions
COST = "def linear_cost(X, y, w, b, lambda_):\n    return {}"
VALUE = "(np.sum((X @ w + b - y) ** 2) + lambda_ * (w @ w)) / (2 * len(y))"
RIGHT_COST = COST.format(VALUE)
GRADIENT = ASKED["linear_gradient"].solution
NO_M = """def linear_gradient(X, y, w, b, lambda_):
    error = X @ w + b - y
    return (error @ X) / len(y) + lambda_ * w, error.mean()"""
CALLERS = {
    id_: question.solution
    for id_, question in ASKED.items()
    if id_ != "linear_gradient" and "linear_gradient(" in question.solution
}
PENALTY = ASKED["penalty_by_hand"].answer

# What is typed into the page, and the questions that must earn full points. No other may.
NOTEBOOKS = {
    "builtin_replaced_later": (
        {"linear_cost": RIGHT_COST.replace("np.sum", "sum"), "linear_gradient": "sum = 0"},
        {"linear_cost"},
    ),
    "helpers_share_a_name": (
        {
            "linear_cost": "def k(): return 1\n" + COST.format(f"k() * {VALUE}"),
            "linear_gradient": f"def k(): return 2\n{GRADIENT} * k() / 2",
        },
        {"linear_cost", "linear_gradient"},
    ),
    "aliased": (
        {
            "penalty_by_hand": f"v = np.zeros(1); u = v; u[0] = 1\npenalty_by_hand = {PENALTY}",
            "linear_cost": COST.format(f"v[0] * {VALUE}"),
        },
        {"penalty_by_hand", "linear_cost"},
    ),
    "changed_by_a_call": (
        {
            "penalty_by_hand": "A = np.zeros((2, 2))\nnp.fill_diagonal(A.view(), 1)\n"
            "r = iter([5, 1])\nskipped = next(r)\npenalty_by_hand = 0",
            "linear_cost": "k = next(r)\n" + COST.format(f"k * A[0, 0] * {VALUE}"),
        },
        {"linear_cost"},
    ),
    "changed_in_place_later": (
        {
            "linear_cost": "K = [1]\n" + COST.format(f"K[0] * {VALUE}"),
            "linear_gradient": "K[0] = 9",
        },
        {"linear_cost"},
    ),
    "helper_comes_later": (
        {"linear_cost": COST.format(f"one() * {VALUE}"), "linear_gradient": "def one(): return 1"},
        {"linear_cost"},
    ),
    "repaired_later": (
        {"linear_cost": "k = 7\n" + COST.format(f"k * {VALUE}"), "linear_gradient": "k = 1"},
        {"linear_cost"},
    ),
    "magics": (
        {"linear_cost": f"%%time\n%matplotlib inline\nk = %time 1\n{COST.format(f'k * {VALUE}')}"},
        {"linear_cost"},
    ),
    "package_name": (
        {"linear_cost": RIGHT_COST.replace("X @ w + b", "lecture_lib.linear.predict(X, w, b)")},
        {"linear_cost"},
    ),
    "error_below": ({"linear_cost": f"{RIGHT_COST}\nprint(oops)"}, {"linear_cost"}),
    "one_slip": ({"linear_gradient": NO_M, **CALLERS}, set(CALLERS)),
    "one_typo": ({"linear_gradient": NO_M.replace("len(y)", "m"), **CALLERS}, set(CALLERS)),
    "one_edit": ({"linear_cost": RIGHT_COST.replace("** 2", "^ 2")}, set()),
    "two_slips": (
        {"linear_gradient": NO_M}
        | {id_: code.replace("    return ", "    return 1, 2, ") for id_, code in CALLERS.items()},
        set(),
    ),
}


def request(action, typed, **more):
    return answer({"action": action, "assignment": NAME, "answers": typed, **more}, lambda _: None)


def downloaded(name):
    return dumps(fill(catalogue.load(NAME), request("read", NOTEBOOKS[name][0]), name))


@pytest.fixture(scope="module")
def run_all(tmp_path_factory):
    """One real kernel, which is reset between the notebooks."""
    report = f"""import json
results = summary("{NAME}", globals()).results
print("POINTS", json.dumps({{result.question: result.points for result in results}}))
%reset -f"""
    cells = []
    for name in NOTEBOOKS:
        own = nbformat.reads(downloaded(name), 4).cells
        sources = [c.source for c in own if c.metadata.lecture.role in ("setup", "answer", "check")]
        cells += map(nbformat.v4.new_code_cell, [*sources, report])
    notebook = nbformat.v4.new_notebook(cells=cells)
    folder = {"metadata": {"path": tmp_path_factory.mktemp("kernel")}}
    NotebookClient(notebook, allow_errors=True, resources=folder).execute()
    texts = ["".join(output.get("text", "") for output in cell.outputs) for cell in notebook.cells]
    reports = [json.loads(text[7:]) for text in texts if text.startswith("POINTS ")]
    return dict(zip(NOTEBOOKS, reports, strict=True))


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    folder = tmp_path_factory.mktemp("class")
    for name in NOTEBOOKS:
        (folder / f"{name}.ipynb").write_text(downloaded(name), encoding="utf-8")
    out = tmp_path_factory.mktemp("grades")
    assert main(["grade", NAME, str(folder), "--out", str(out), "--seed-file", str(SECRET)]) == 0
    with (out / "grades.csv").open(encoding="utf-8-sig") as table:
        return {row["student"]: row for row in csv.DictReader(table)}


@needs_bubblewrap
@pytest.mark.parametrize("name", NOTEBOOKS)
def test_the_points_are_equal(run_all, graded, name):
    typed, right = NOTEBOOKS[name]
    page = {id_: request("check", typed, cell=id_)["points"] for id_ in ASKED}
    assert {id_ for id_ in ASKED if page[id_] == ASKED[id_].points} == right
    assert run_all[name] == page
    assert graded[name]["status"] == "graded", graded[name]["note"]
    assert {id_: float(graded[name][id_]) for id_ in ASKED} == page
    assert name != "one_edit" or page["linear_cost"] == ASKED["linear_cost"].points / 2


CHECKED = [RIGHT_COST, 'check("linear_cost", linear_cost)']
WRONG_COST = COST.format(0)


@pytest.mark.parametrize(
    ("cells", "shown"),
    [
        ([RIGHT_COST.replace("linear_cost", "mine"), 'check("linear_cost", mine)'], ""),
        ([RIGHT_COST, "def mine(): pass", 'check("linear_cost", mine)'], ""),
        ([*CHECKED, "linear_cost = linear_cost(np.eye(1), [1], np.ones(1), 0, 1)"], ""),
        ([*CHECKED, WRONG_COST], "✓ linear_cost: 2 of 2 points"),
        ([WRONG_COST, CHECKED[1], RIGHT_COST], ""),
    ],
)
def test_the_page_loads_the_answer_that_the_grader_credits(cells, shown):
    text = json.dumps({"cells": [{"source": cell, "outputs": [shown]} for cell in cells]})
    typed = request("restore", {}, text=text)["answers"]
    assert request("check", typed, cell="linear_cost")["passed"]
