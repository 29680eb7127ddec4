"""Work that was plainly done is credited or reviewed, and never a silent 0."""

import json
import textwrap

import pytest
from classroom import HOMEWORK, PENALTY, SHRINK, folder, grade, needs_bubblewrap

from lecture_lib import questions
from lecture_lib.handouts import fill

pytestmark = needs_bubblewrap

ASSIGNMENT = questions.load(HOMEWORK)
RIGHT = {"hw_penalty": PENALTY, "hw_shrink": SHRINK, "hw_factor": "hw_factor = 25 / 32"}
PASSED = {"output_type": "execute_result", "data": {"text/plain": ["✓ hw_penalty: 4 of 4 points"]}}


def handout(id_, answer, text="", output=None, metadata=True):
    """The handout with one answer changed, a text cell after it, and an output of its check."""
    answers = RIGHT | {id_: answer or ASSIGNMENT.questions[id_].starter}
    cells = fill(ASSIGNMENT, answers)["cells"]
    place = [cell["source"] for cell in cells].index(answers[id_]) + 1
    cells[place]["outputs"] = [output] if output else []
    cells[place:place] = [{"cell_type": "markdown", "source": text}] if text else []
    return json.dumps({"cells": [c if metadata else c | {"metadata": {}} for c in cells]}).encode()


def typed_below_the_hints(id_, text):
    notebook = json.loads(handout(id_, ""))
    about = {"lecture": {"role": "text", "question": id_}}
    next(cell for cell in notebook["cells"] if cell["metadata"] == about)["source"] += text
    return json.dumps(notebook).encode()


HELPED = PENALTY.replace("(2 * m)", "twice(m)")
REVIEWED = {
    "renamed": (handout("hw_penalty", PENALTY.replace("hw_penalty", "mine")), "mine"),
    "misspelt": (handout("hw_penalty", "def hw_penalti(w): return 0"), "hw_penalti"),
    "misspelt_number": (handout("hw_factor", "HW_factr = 0.78"), "HW_factr"),
    "text": (handout("hw_penalty", "", f"```python\n{PENALTY}\n```"), "text cell"),
    "words": (handout("hw_factor", "", "It is 0.78125.", metadata=False), "text cell"),
    "in_the_question": (typed_below_the_hints("hw_factor", "\n\nIt is 0.78125."), "text cell"),
    "helper_deleted": (handout("hw_penalty", HELPED, output=PASSED), "saved output"),
    "bare_number": (handout("hw_factor", "0.78125", metadata=False), "its cell"),
    "bare_letter": (handout("hw_exempt", "hw_exempt = b"), "its cell"),
    "starter_kept": (handout("hw_factor", "hw_factor = ...  # 0.78125"), "its cell"),
    "commented_out": (handout("hw_penalty", textwrap.indent(PENALTY, "# ")), "its cell"),
    "pasted_spaces": (handout("hw_penalty", PENALTY.replace("    ", "\xa0" * 4)), "its cell"),
}
GRADED = {
    "blank": handout("hw_penalty", ""),
    "blank_without_metadata": handout("hw_penalty", "", metadata=False),
    "gave_up": handout("hw_penalty", ASSIGNMENT.questions["hw_penalty"].starter + "\n# No idea."),
    "syntax": handout("hw_penalty", PENALTY[:-1]),
    "unrelated_helper": handout("hw_penalty", "def scale(a, b, c): return a * b * c"),
    "never_ran": handout("hw_penalty", HELPED),
    "wrong_with_a_remark": handout("hw_penalty", "def hw_penalty(w, l, m): return m", "Is it?"),
}


@pytest.fixture(scope="module")
def rows(tmp_path_factory):
    out = tmp_path_factory.mktemp("uncredited")
    contents = GRADED | {name: content for name, (content, _) in REVIEWED.items()}
    return grade(folder(out / "in", {f"{k}.ipynb": v for k, v in contents.items()}), out)


@pytest.mark.parametrize("name", REVIEWED)
def test_it_goes_to_review(rows, name):
    assert rows[name]["status"] == "review" and REVIEWED[name][1] in rows[name]["note"]


@pytest.mark.parametrize("name", GRADED)
def test_what_was_not_done_is_simply_graded(rows, name):
    assert (rows[name]["status"], rows[name]["hw_penalty"]) == ("graded", "0"), rows[name]["note"]


def test_an_answer_that_does_not_parse_is_pointed_out(rows):
    assert "hw_penalty does not run" in rows["syntax"]["note"]
