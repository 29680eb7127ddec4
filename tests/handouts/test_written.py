"""Written answers are found wherever students put them, with no help from metadata."""

import json
from pathlib import Path

import pytest

from lecture_lib import questions
from lecture_lib.cells.notebooks import Cell, Work
from lecture_lib.checks.authoring import Assignment
from lecture_lib.handouts import fill, written

ANSWER = "Because $b$ only shifts the fit.\n\n## My derivation\n\n$$b = \\bar y$$"


def prose(notebook):
    return ["".join(c["source"]) for c in notebook["cells"] if c["cell_type"] == "markdown"]


def answers(assignment, texts):
    return written.answers(assignment, Work([Cell("text", text) for text in texts]))


@pytest.fixture
def assignment():
    made = Assignment("essays", "Essays", "Two questions that end alike.")
    made.written("first", title="One", points=1, text="Why b?\n\nExplain.", rubric="Anything.")
    made.text("Now for λ.")
    made.written("second", title="Two", points=2, text="Why λ?\n\nExplain.", rubric=["Secret."])
    return made


def test_the_handout_holds_no_answer_and_no_rubric(assignment):
    cells = prose(fill(assignment, {}))
    assert answers(assignment, cells) == {"first": "", "second": ""}
    assert "Secret" not in "".join(cells)


@pytest.mark.parametrize(
    "edit",
    [
        lambda question, cell: [question, f"{cell}\n{ANSWER}"],
        lambda question, cell: [question, ANSWER],
        lambda question, cell: [question, cell, *ANSWER.split("\n\n")],
        lambda question, cell: [f"{question}\n\n{ANSWER}"],
        lambda question, cell: [f"{cell}\n{ANSWER}"],
        lambda question, cell: [f"{cell}\n{ANSWER}", question],
    ],
    ids=["below the prompt", "over it", "new cells", "in the question", "no question", "moved"],
)
def test_an_answer_is_found_however_it_was_typed(assignment, edit):
    cells = prose(fill(assignment, {"second": "It shrinks."}))
    cells[1:3] = edit(*cells[1:3])
    assert answers(assignment, cells) == {"first": ANSWER, "second": "It shrinks."}


@pytest.mark.parametrize("place", ["a new cell", "the same cell", "the very end"])
def test_the_report_is_found_in_a_capstone_of_version_0_1(place):
    capstone = questions.load("capstone")
    cells = prose(json.loads((Path(__file__).parent / "released/capstone.json").read_bytes()))
    assert answers(capstone, cells) == {"report": ""}
    if place == "the same cell":
        cells[-2] += f"\n\n{ANSWER}"
    else:
        cells.insert(-1 if place == "a new cell" else len(cells), ANSWER)
    assert answers(capstone, cells) == {"report": ANSWER}


def test_ids_are_shared_with_other_questions(assignment):
    with pytest.raises(ValueError, match="no other question"):
        assignment.written("first", title="Again", points=1, text="Why?", rubric="Anything.")


@pytest.mark.parametrize("code", ["# It is\n# small.", '"""It is\nsmall."""'])
def test_an_answer_in_a_code_cell_is_found_but_code_is_no_answer(assignment, code):
    cells = [Cell("text", text) for text in prose(fill(assignment, {}))]
    cells[3:3] = [Cell("code", code), Cell("code", "x = 1  # A trial.")]
    assert written.answers(assignment, Work(cells))["first"] == "It is\nsmall."
