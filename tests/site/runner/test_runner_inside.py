"""The worker's Python, run natively."""

import json
import linecache

import nbformat
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from runner_tools import COST, GRADIENT, LINEAR, NAME, right

from lecture_lib import check, questions
from lecture_lib.cells import notebooks
from lecture_lib.handouts import dumps, fill, handout
from lecture_lib.site.runner.in_page.answers import Refused, to_cell
from lecture_lib.site.runner.in_page.requests import answer
from lecture_lib.site.runner.in_page.transfer import restore


def ask(cell, answers, action="check", name=NAME):
    said = []
    request = {"action": action, "assignment": name, "cell": cell, "answers": answers}
    reply = answer(request, said.append)
    return reply, "".join(message.get("printed", "") for message in said)


def export(assignment, typed, student):
    cells = {id: to_cell(assignment.questions[id], text) for id, text in typed.items()}
    return dumps(fill(assignment, cells, student))


def bare(*cells):
    return json.dumps({"cells": [{"cell_type": "code", "source": cell} for cell in cells]})


@pytest.mark.parametrize("name", questions.names())
def test_solutions_pass_and_survive_a_round_trip(name):
    assignment = questions.load(name)
    typed = {id: right(question) for id, question in assignment.questions.items()}
    assert [id for id in typed if not ask(id, typed, name=name)[0]["passed"]] == []
    text = export(assignment, typed, "학생 02")
    nbformat.validate(nbformat.reads(text, 4))
    cells = [cell["source"] for cell in json.loads(text)["cells"] if cell["cell_type"] == "code"]
    for notebook in text, bare(*cells):
        assert restore(assignment, notebook) == {"answers": typed, "student": "학생 02"}
    assert restore(assignment, dumps(handout(assignment))) == {"answers": {}, "student": ""}


@pytest.mark.parametrize(
    "earlier",
    [
        "k = 1",
        "k = 1\nwhile True: pass",
        "k = 1\ndef broken(:\n    pass\nraise SystemExit",
        "k = 5\nk -= 4",
        "ks = []\nks.append(1)\nk = ks[0]",
        "def get(): return j\nj = 1\nk = get()\nj = 2",
        "def outer(): return inner()\ndef inner(): return 1\nk = outer()",
        "from math import *\nk = cos(0)",
        "for k in range(2): pass",
        "d = {}\nd['k'] = 1\nk = d['k']",
        "def start():\n    global k\n    k = 1\nstart()",
        "def put(items): items.append(1)\nks = []\nput(ks)\nk = ks[0]",
    ],
)
def test_an_answer_gets_what_it_needs_from_another(earlier):
    answers = {"linear_cost": earlier, "linear_gradient": GRADIENT + " * k"}
    reply, _ = ask("linear_gradient", answers)
    assert reply["passed"] and reply["used"] == ["linear_cost", "linear_gradient"]


def test_a_later_helper_counts_but_cannot_replace_an_earlier_name():
    answers = {"linear_cost": COST + " * k * abs(1)", "linear_gradient": "k = 1\nnp = abs = 0"}
    assert ask("linear_cost", answers)[0]["passed"]


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("def linear_cost(X, y:\n    pass", "SyntaxError"),
        ("import pandas_is_absent", "use the notebook"),
        ("input()", "EOFError"),
        ("raise SystemExit", "SystemExit"),
        ("def cost(): pass", "does not define `linear_cost`"),
        ("def linear_cost(X, y, w, b, lambda_):\n    while True: pass", "endless loop"),
        ("x = '\0'", "null"),
    ],
)
def test_faults_are_named(code, words):
    reply, _ = ask("linear_cost", {"linear_cost": code})
    assert not reply["passed"] and words in reply["message"]


@pytest.mark.parametrize(
    ("above", "prediction", "words"),
    [
        ("", "w @ X + b", "One small change is enough in `linear_cost`, line 3"),
        ("def f(X, w):\n    return X * w", "f(X, w) + b", "change is enough in `f`, line 2"),
        ("X_train = np.ones((3, 2))", "X_train @ w", "leaves out the bias"),
    ],
)
def test_the_message_is_the_notebooks(above, prediction, words, monkeypatch):
    code = f"""{above}
def linear_cost(X, y, w, b, lambda_):
    error = {prediction} - y
    return (np.sum(error**2) + lambda_ * np.sum(w**2)) / (2 * len(y))"""
    monkeypatch.setitem(linecache.cache, "<In>", (len(code), None, code.splitlines(True), "<In>"))
    notebook = {"__name__": "__main__", "np": np}
    exec(compile(code, "<In>", "exec"), notebook)
    reply, _ = ask("linear_cost", {"linear_cost": code})
    assert words in reply["message"]
    assert reply["message"] == check("linear_cost", notebook["linear_cost"]).message


def test_a_broken_answer_that_another_calls_is_named():
    later = {"per_weight_gradient": LINEAR.questions["per_weight_gradient"].solution}
    assert ask("per_weight_gradient", later | {"linear_gradient": GRADIENT})[0]["passed"]
    reply, printed = ask("per_weight_gradient", later | {"linear_gradient": GRADIENT + " +"})
    assert "`linear_gradient` is not" in reply["message"]
    assert "your answer linear_gradient" in printed


@pytest.mark.parametrize(
    "typed",
    [
        *("17.5", " 35/2 ", "−1 × −17.5", "penalty_by_hand=17.5", "np.log10(10) * 17.5"),
        *(
            "17.5 MPa",
            "17.5ft²",
            "$17.5",
            "17.5 $/ft2",
            "1.75e1",
            "1750%",
            "0.5 x 35",
            "-35(-0.5)",
            "≈ 1.75·10¹",
            "1.75e1 kg/m^3",
        ),
    ],
)
def test_ways_to_write_a_number(typed):
    assert ask("penalty_by_hand", {"penalty_by_hand": typed})[0]["passed"]
    again = restore(LINEAR, export(LINEAR, {"penalty_by_hand": typed}, ""))["answers"]
    assert ask("penalty_by_hand", again)[0]["passed"]


def test_a_number_box_says_how_it_was_read():
    assert "read as `3 * 4`" in ask("penalty_by_hand", {"penalty_by_hand": "3 x 4"})[0]["message"]
    assert "cannot be read" in ask("penalty_by_hand", {"penalty_by_hand": "3 4 +"})[0]["message"]


def test_an_endless_statement_below_an_answer_is_left_out():
    request = {"action": "check", "assignment": NAME, "cell": "linear_cost"}
    request["answers"] = {"linear_cost": f"{COST}\nwhile True: pass"}
    keys = []

    def end_the_worker(message):
        if "key" in message:
            keys.append(message["key"])
        if len(keys) == 2:
            raise TimeoutError

    with pytest.raises(TimeoutError):
        answer(request, end_the_worker)
    assert answer(request | {"skip": keys[1:]}, lambda message: None)["passed"]


def test_run_names_the_line_that_calls_an_answer_which_passes():
    caller = (
        "def per_weight_gradient(*given):\n    k = 1\n    return linear_gradient(k, *given[:4])"
    )
    answers = {"linear_gradient": GRADIENT, "per_weight_gradient": caller}
    _, printed = ask("per_weight_gradient", answers, action="run")
    assert "in line 3, where it calls linear_gradient" in printed


def test_an_answer_may_not_rest_on_the_capstones_workbench():
    def checked(lambda_):
        code = f"best = {lambda_}\ndef {id}(X, y, groups, X_new):\n    return X_new[:, 0] * best"
        return ask(id, {id: code}, name="capstone")[0]

    id = next(id for id in questions.load("capstone").questions if "concrete" in id)
    assert "not allowed" in checked("curve.best_lambda")["message"]
    assert "not allowed" not in checked("0.1")["message"]


def test_limits():
    with pytest.raises(Refused, match="100,000"):
        ask("linear_cost", {"linear_cost": "#" * 200_000})
    for text in "", "[]", '{"cells": 3}', "%PDF", '{"cells": [{"cell_type": "code", "source": 1}]}':
        with pytest.raises(Refused, match="not a notebook"):
            restore(LINEAR, text)
    with pytest.raises(Refused, match="no question"):
        restore(LINEAR, bare("def other(): pass"))


def test_restoring_a_notebook_that_was_worked_in_jupyter():
    notebook = bare(
        "%pip install x\nimport numpy as np\nimport math\nimport matplotlib.pyplot as plt",
        "student_id = '20270001'",
        "def half():\n    return math.sqrt(0.25)",
        COST + " + 1",
        COST + " * 2 * half()",
        LINEAR.questions["linear_cost"].starter,
        "plt.plot([1])\nwhile True: pass",
        f"ONE = 1\n{GRADIENT} * ONE\nk = 7\npenalty_by_hand = 2.5 * k",
        "def measured_slopes(J, w, h:\n    unfinished",
    )
    restored = restore(LINEAR, notebook)
    answers = restored["answers"]
    assert restored["student"] == "20270001" and "unfinished" in answers.pop("measured_slopes")
    assert {id: ask(id, answers)[0]["passed"] for id in answers} == dict.fromkeys(
        ["penalty_by_hand", "linear_cost", "linear_gradient"], True
    )
    assert "plt" not in "".join(answers.values())


@given(st.text("ab1 =():#'\"\n\t한"))
def test_any_typed_code_survives_a_round_trip(code):
    restored = restore(LINEAR, export(LINEAR, {"linear_gradient": code}, ""))
    assert restored["answers"] == ({"linear_gradient": code} if code.strip() else {})


@pytest.mark.parametrize(
    ("typed", "id"),
    [
        ("s2027001", "s2027001"),
        ("“20270001”  # Mine.", "20270001"),
        ('""  # Such as "123".', ""),
        ('"O\'Neil 7"', "O'Neil 7"),
        ('"""007"""', "007"),
        ("0042", "0042"),
    ],
)
def test_a_student_id_is_read_as_the_grader_reads_it(typed, id):
    notebook = bare(f"student_id = {typed}", COST)
    assert restore(LINEAR, notebook)["student"] == notebooks.read(notebook).student_id == id


@pytest.mark.parametrize("action", ["run", "check"])
def test_an_endless_function_shows_what_it_printed(action):
    code = "def linear_cost(X, y, w, b, lambda_):\n    while True:\n        print('again')"
    assert "again\nagain" in ask("linear_cost", {"linear_cost": code}, action)[1]
