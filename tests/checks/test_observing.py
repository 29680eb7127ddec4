"""Whatever an answer does, the check comes back, and its three steps can be separated."""

import json
import subprocess
import sys

import numpy as np
import pytest
from written_answers import WRONG, E, define, run

from lecture_lib import check
from lecture_lib.checks import catalogue, summary
from lecture_lib.checks.cases import make_cases
from lecture_lib.checks.judge import judge
from lecture_lib.checks.observe import observe
from lecture_lib.checks.running.transport import Given, Opaque, decode, encode


@pytest.mark.parametrize(
    "body",
    [
        "while True: pass",
        "i = 0\nwhile i < 3:\n    print(i)",
        "while True:\n    try:\n        while True:\n            b += 1\n    except:\n        pass",
        "import itertools\nreturn sum(k for k in itertools.count())",
    ],
)
def test_endless_loop_comes_back(body, capsys):
    tracer = sys.gettrace()
    result = check("linear_cost", define("linear_cost", body))
    assert result.mistake == "endless-loop" and "line" in result.message
    assert sys.gettrace() is tracer and capsys.readouterr().out == ""


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("m = 1\nreturn np.dot(w, np.ones(99))", "line 3: `return np.dot(w, np.ones(99))`"),
        ("return linear_cost(X, y, w, b, lambda_)", "RecursionError"),
        ("raise SystemExit", "SystemExit"),
        ("return np.zeros(10**7) + b", "far too large"),
        ("a = [b]; a.append(a); return a", "far too large"),
        ("return str(b)", "is text"),
        ("return {'J': b}", "a dict"),
        ("return lambda: b", "a function"),
        ("return b * 1j", "complex"),
        ("...", "Not answered yet"),
        ("return None, None", "Not answered yet"),
        ("raise NotImplementedError", "Not answered yet"),
    ],
)
def test_odd_answers_get_a_message(body, words):
    result = check("linear_cost", define("linear_cost", body))
    assert not result.passed and words in result.message


@pytest.mark.parametrize("id", ["linear_gradient", "descend_until_flat", "with_ones"])
@pytest.mark.parametrize(
    "value",
    ["1, 2", "[], []", "'a', None, {1}", "np.ones((2, 0))", "{}", "[[1], [2, 3]], 4", "np.nan"],
)
def test_no_result_breaks_the_judge(id, value):
    assert not check(id, define(id, f"return {value}")).passed


def test_misuse_of_check():
    assert "Did you mean `linear_cost`?" in check("linear_cots", print).message
    assert "in quotes" in check(print, "linear_cost").message
    assert check("linear_cost", 3.5).mistake == "not-a-function"
    assert check("linear_cost", lambda X, y: 0).mistake == "parameters"
    assert check("linear_cost", lambda X, y, b, w, lambda_: 0).mistake == "parameters"


def test_an_unwritten_earlier_answer_is_named():
    later, earlier = catalogue.find("per_weight_gradient"), catalogue.find("linear_gradient")
    answer = run(f"{earlier.starter}\n{later.solution}")[later.id]
    assert "`linear_gradient` is not written yet" in check(later.id, answer).message


def test_students_text_stays_text():
    result = check("linear_cost", define("linear_cost", "raise ValueError('<script>')"))
    assert "&lt;script&gt;" in result._repr_html_() and "<script>" not in result._repr_html_()


def test_summary_counts_the_answers_as_they_are_now():
    answers = {"penalty_by_hand": 17.5, "huge_lambda": "a", "student_id": ""}
    points = summary("regularized-linear", answers)
    assert (points.points, points.max_points) == (1, 24) and "student_id" in repr(points)
    assert summary("regularized-linear", answers | {"huge_lambda": "c"}).points == 2


def test_observing_process_holds_no_answer():
    script = (
        "import json, sys\nfrom lecture_lib.checks.observe import observe\n"
        "seen = observe(lambda J, w, h: [J(w)] * len(w), json.load(sys.stdin))\n"
        "json.dump([seen, list(sys.modules)], sys.stdout, allow_nan=False)"
    )
    question = catalogue.find("measured_slopes")
    job = json.dumps(make_cases(question, 5), allow_nan=False)
    done = subprocess.run([sys.executable, "-c", script], input=job, capture_output=True, text=True)
    seen, modules = json.loads(done.stdout)
    assert not [m for m in modules if m.startswith(("lecture_lib.questions", "matplotlib"))]
    assert "lecture_lib.checks.judge" not in modules
    assert "never uses `h`" in judge(question, 5, seen).message


def test_hidden_messages_quote_no_hidden_input():
    question = catalogue.find("linear_cost")
    job = make_cases(question, 7)
    right_on_example = E + "if m == 3 and n == 2: return (e @ e + lambda_ * w @ w) / 6\n"
    for ending in "return b + lambda_ + e[0]", "raise ValueError(b)":
        seen = observe(define(question.id, right_on_example + ending), job)
        biases = [str(decode(inputs[3])) for inputs in job["inputs"][1:]]
        assert any(b in judge(question, 7, seen).message for b in biases)
        assert not any(b in judge(question, 7, seen, hidden=True).message for b in biases)


def test_diagnoses_survive_json_and_another_seed():
    question = catalogue.find("linear_gradient")
    job = json.loads(json.dumps(make_cases(question, 123)))
    for body, keys in WRONG[question.id].items():
        seen = json.loads(json.dumps(observe(define(question.id, body), job), allow_nan=False))
        assert judge(question, 123, seen, hidden=True).mistake in keys.split()


def test_values_round_trip_and_never_run_code():
    value = (np.array([[np.nan, 1.5]]), [1, "a", None], {2, 3}, {"k": np.arange(3) > 0}, -np.inf)
    np.testing.assert_equal(decode(json.loads(json.dumps(encode(value), allow_nan=False))), value)
    assert isinstance(decode(encode(print)), Opaque)
    with pytest.raises(ValueError, match="not an encoded value"):
        decode(encode(Given("1 / 0")))


@pytest.mark.parametrize("padding", range(5))
def test_a_stopped_loop_leaves_no_exception_active(padding):
    body = "b = b\n" * padding + "while True:\n    try:\n        b[0]\n    except:\n        pass"
    assert check("linear_cost", define("linear_cost", body)).mistake == "endless-loop"
    assert sys.exception() is None
