"""What `check`, `ready` and `summary` make of the notebook around an answer."""

import numpy as np

from lecture_lib import check, questions
from lecture_lib.checks import ready, summary

NAME = "regularized-linear"
ASKED = questions.load(NAME).questions
WRONG = "def linear_gradient(X, y, w, b, lambda_):\n    return 7 * w, b"


def run(*cells):
    notebook = {"__name__": "__main__", "np": np, "check": check, "In": []}
    for cell in cells:
        notebook["In"].append(cell)
        exec(cell, notebook)
    return notebook


def test_a_loan_ends_with_the_check():
    later = ASKED["per_weight_gradient"]
    notebook = run(WRONG, later.solution)
    result = check(later.id, notebook[later.id])
    assert result.passed and "`linear_gradient` is not right yet" in result.message
    assert notebook["linear_gradient"](0, 0, 1, 2, 0) == (7, 2)
    assert not ready(notebook, later.id)


def test_summary_says_when_it_counts_an_earlier_state():
    right = ASKED["penalty_by_hand"].solution, 'check("penalty_by_hand", penalty_by_hand)'
    assert "changed since" not in summary(NAME, run(*right)).note
    changed = summary(NAME, run(*right, "penalty_by_hand = -1"))
    assert changed.points == 1 and "penalty_by_hand counts as its last" in changed.note


def test_a_notebook_is_told_that_withheld_data_is_not_allowed():
    id = next(id for id in questions.load("capstone").questions if "concrete" in id)
    answer = f"def {id}(X, y, groups, X_new):\n    return np.full(len(X_new), level)"
    cells = "from lecture_lib import datasets", "level = datasets.concrete().y.mean()", answer
    verdict = f"result = check('{id}', {id})"
    assert run(*cells, verdict)["result"].mistake == "withheld-data"
    assert run(*cells, "level = 35.8", verdict)["result"].mistake != "withheld-data"
