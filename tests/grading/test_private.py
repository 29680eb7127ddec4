"""Releasing a private assignment: useful feedback for students, and no solution."""

import gzip
import json
from functools import partial
from pathlib import Path

import nbformat
import numpy as np
import pytest
from classroom import HOMEWORK, PENALTY, SHRINK, all_when_slow, grade, needs_bubblewrap

from lecture_lib import questions
from lecture_lib.checks import frozen
from lecture_lib.checks.audit import solved
from lecture_lib.checks.authoring import Assignment, Case, Mistake
from lecture_lib.checks.cases import draw_cases, make_cases
from lecture_lib.checks.checker import Checker
from lecture_lib.checks.diagnosis.known_mistakes import Search
from lecture_lib.checks.judge import judge
from lecture_lib.checks.model import Slips
from lecture_lib.checks.observe import observe
from lecture_lib.checks.released import Released
from lecture_lib.checks.running.transport import encode
from lecture_lib.checks.trial import Trial
from lecture_lib.cli import main
from lecture_lib.grading import practice


@pytest.fixture
def released(tmp_path):
    assert main(["release", HOMEWORK, "--out", str(tmp_path / "students")]) == 0
    return tmp_path / "students"


def test_the_guides_example_can_be_released(tmp_path):
    guide = (Path(__file__).parents[2] / "docs/instructors.md").read_text(encoding="utf-8")
    (tmp_path / "homework.py").write_bytes(guide.split("```python")[1].split("```")[0].encode())
    assert main(["release", str(tmp_path / "homework.py"), "--out", str(tmp_path / "out")]) == 0
    check = practice.load(tmp_path / "out/homework-1.practice")[0]
    assert check("penalty", lambda w, lambda_, m: lambda_ * (w @ w) / m).mistake == "no-half"


def test_the_files_hold_no_solution(released):
    text = (released / "homework-1.ipynb").read_text(encoding="utf-8")
    results = gzip.decompress((released / "homework-1.practice").read_bytes()).decode()
    assert len(list(released.iterdir())) == 2
    for secret in "np.sum(w**2)", "0.1 * lambda_", "0.78125", "like any other":
        assert secret not in text + results
    number, choice = json.loads(results)["parts"][2:]
    wording = {"id", "title", "points", "section", "text", "hints", "starter", "chapter"}
    assert (number.keys() - wording, choice.keys() - wording) == ({"shape"}, {"options"})


def test_practice_names_mistakes_but_does_not_tell_a_choice(released):
    check, _, summary = practice.load(released / "homework-1.practice")
    assert check("hw_penalty", lambda w, lambda_, m: lambda_ * (w @ w) / (2 * m)).passed
    both = check("hw_penalty", lambda w, lambda_, m: lambda_ * np.abs(w).sum() / m)
    assert {mistake.key for mistake in both.mistakes} == {"no-half", "not-squared"}
    assert check("hw_exempt", "a") == check("hw_exempt", "b") != check("hw_exempt", "z")
    assert check("hw_factor", 0) == check("hw_factor", 0.78125) != check("hw_factor", "x")
    assert summary("homework-1", {}).points == 0


@pytest.mark.filterwarnings("ignore::RuntimeWarning")  # Some mistakes overflow.
@pytest.mark.parametrize("name", all_when_slow("bias-variance"))
def test_frozen_questions_judge_as_the_real_ones_do(tmp_path, name):
    assignment = questions.load(name)
    (tmp_path / "file").write_bytes(frozen.freeze(assignment))
    thawed = frozen.thaw((tmp_path / "file").read_bytes())
    markable = {id_: thawed.assignment.questions[id_] for id_ in thawed.markable}
    frozen_check = practice.load(tmp_path / "file")[0]
    scope = solved(assignment)
    for id_, question in assignment.questions.items():
        assert frozen_check(id_, scope[id_]).passed
        if id_ in markable and question.flawed:
            trial = Trial(question, draw_cases(question, 0), [])
            for mistake in Search(trial).run((), len(trial.cases) - 1)[1][:3]:
                wrong = partial(question.flawed, Slips([mistake]))
                seen = observe(scope[id_], make_cases(question, 0))
                for k, run in enumerate(seen["runs"]):
                    run["value"] = encode(trial.call(wrong, *trial.arguments(k)))
                real, copy = judge(question, 0, seen), judge(markable[id_], 0, seen)
                assert (copy.points, copy.mistake) == (real.points, real.mistake)


@needs_bubblewrap
def test_a_released_notebook_is_graded_with_one_guess_at_a_choice(released, tmp_path, capsys):
    notebook = nbformat.read(released / "homework-1.ipynb", 4)
    guesses = "hw_exempt = 'b'\ncheck('hw_exempt', hw_exempt)\nhw_exempt = 'a'"
    notebook.cells += [nbformat.v4.new_code_cell(code) for code in (PENALTY, SHRINK, guesses)]
    nbformat.write(notebook, released / "homework-1.ipynb")
    (row,) = grade(released / "homework-1.ipynb", tmp_path / "out").values()
    assert (row["total"], row["note"]) == ("7", "")
    assert main(["release", HOMEWORK, "--out", str(Path(HOMEWORK).parent)]) == 2
    assert "its solutions" in capsys.readouterr().err


def test_a_file_of_version_1_still_checks():
    check, ready, summary = practice.load(Path(__file__).with_name("version1.practice"))
    answers = {"hw_penalty": lambda w, lambda_, m: lambda_ * (w @ w) / (2 * m), "hw_exempt": "a"}
    assert ready(answers, "hw_penalty") and summary("homework-1", answers).points == 4
    wrong = check("hw_penalty", lambda w, lambda_, m: lambda_ * (w @ w) / m, seed=1)
    assert wrong.mistake == "no-half" and "no inputs for seed 1" in wrong.message


@pytest.mark.parametrize("seed", range(frozen.SEEDS))
def test_a_released_check_says_what_its_source_says(seed):
    assignment = Assignment("early", "Early", "It draws on chapter 1 alone.")
    empty = Mistake("empty", "What is the sum of nothing?")
    late = Mistake("late", "Is it squared?", "12.1")

    def inputs(rng):
        yield Case(rng.normal(size=3))
        yield Case(np.zeros(0), when="w is empty", exposes=empty)

    def flawed(slip, w):
        return np.sum(slip.pick(w, {late: w**2}))

    asked = {"title": "Sum", "points": 2, "section": "1.1", "text": "Add.", "hints": ("A", "B")}
    assignment.function(inputs=inputs, flawed=flawed, **asked)(total)
    real, released = Checker(assignment), Released(frozen.freeze(assignment))
    answers = {"empty": lambda w: w.sum() + (not len(w)), "late": lambda w: w @ w, None: np.sum}
    for key, answer in (answers | {"unknown": lambda w: np.sum(np.sin(w))}).items():
        result = released.check("total", answer, seed=seed)
        assert result == real.check("total", answer, seed=seed) and result.mistake == key


def total(w):
    """The sum."""
    return np.sum(w)
