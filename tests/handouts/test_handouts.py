"""Every assignment of the course: its questions, its handout, its solutions and its page."""

import io
import json
import warnings
from collections import Counter
from contextlib import redirect_stderr, redirect_stdout
from functools import cache
from pathlib import Path

import nbformat
import pytest

from lecture_lib import questions
from lecture_lib.checks import summary
from lecture_lib.checks.audit import audit
from lecture_lib.checks.model import FunctionQuestion
from lecture_lib.cli import main
from lecture_lib.handouts import dumps, fill, handout, solutions
from lecture_lib.handouts.page import page

EXERCISES = Path(__file__).parents[2] / "exercises"


@pytest.fixture(params=questions.names())
def assignment(request):
    return questions.load(request.param)


def execute(notebook):
    scope = {"__name__": "__main__"}
    for cell in notebook["cells"]:
        if cell["cell_type"] == "code":
            exec(cell["source"], scope)
    return scope


def test_ids_are_unique_across_the_course():
    ids = Counter(id for name in questions.names() for id in questions.load(name).questions)
    assert [id for id, count in ids.items() if count > 1] == []


def test_questions_are_sound(assignment):
    assert audit(assignment, seeds=2) == []


@pytest.mark.slow
def test_questions_are_sound_for_many_seeds(assignment):
    assert audit(assignment, seeds=30) == []


def test_regenerating_changes_nothing(assignment):
    text = (EXERCISES / f"{assignment.name}.ipynb").read_text(encoding="utf-8")
    assert text == dumps(handout(assignment)), "run `lecture handouts`"
    nbformat.validate(nbformat.reads(text, as_version=4))


@pytest.mark.filterwarnings("error")
def test_untouched_handout_runs_and_earns_nothing(assignment, capsys):
    assert summary(assignment.name, execute(handout(assignment))).points == 0
    assert capsys.readouterr().err == ""


@cache
def solved(name):
    """The variables that the solutions leave, and what they print. A warning is an error."""
    out, err = io.StringIO(), io.StringIO()
    with warnings.catch_warnings(action="error"), redirect_stdout(out), redirect_stderr(err):
        return execute(solutions(questions.load(name))), out.getvalue(), err.getvalue()


@pytest.mark.filterwarnings("error")
def test_solutions_earn_everything_and_run_the_last_step(assignment):
    scope, out, err = solved(assignment.name)
    assert summary(assignment.name, scope).points == assignment.points
    assert out and "Run this cell again" not in out and not err


def test_no_solution_is_shown(assignment):
    for notebook in handout(assignment), page(assignment):
        text = "\n".join(cell["source"] for cell in notebook["cells"])
        for question in assignment.questions.values():
            assert question.starter in text and question.solution not in text
            if isinstance(question, FunctionQuestion):
                assert "Array" not in question.solution.splitlines()[0]


def test_fill_keeps_a_students_id_as_text():
    assignment = questions.load("regularized-linear")
    scope = execute(
        fill(assignment, {"huge_lambda": "huge_lambda = 'c'"}, student_id='학생 "02"\n')
    )
    assert scope["student_id"] == '학생 "02"\n'
    assert summary(assignment.name, scope).points == 1
    with pytest.raises(ValueError, match="no question called nope"):
        fill(assignment, {"nope": ""})


def test_command_never_overwrites_work(tmp_path):
    command = ["handouts", "normal-equation", "--out", str(tmp_path)]
    assert main(command) == main(command) == 0
    (path,) = tmp_path.iterdir()
    worked = path.read_text(encoding="utf-8").replace("twin_channels = ...", "twin_channels = 1")
    path.write_text(worked, encoding="utf-8")
    assert main([*command, "--solutions", str(tmp_path / "key")]) == 0
    assert (tmp_path / "normal-equation-edited-1.ipynb").read_text(encoding="utf-8") == worked
    assert json.loads(path.read_bytes())["metadata"]["lecture"]["assignment"] == "normal-equation"
    assert "solve" in (tmp_path / "key/normal-equation-solutions.ipynb").read_text(encoding="utf-8")
    assert main(["handouts", "nope"]) == 2


def printed_table(name, rows):
    """The last rows that the solutions print, as columns of numbers counted from the right."""
    lines = [line.split() for line in solved(name)[1].splitlines() if line[:1] != "<"]
    return lambda column: [float(line[column]) for line in lines[-rows:]]


def test_closing_words_of_the_linear_assignment():
    known, future, steps = map(printed_table("regularized-linear", 6), (-3, -2, -1))
    assert known[:5] == sorted(known[:5]) and future[:4] == sorted(future[:4], reverse=True)
    assert future[5] < future[3] < future[4] and steps[0] == 20_000 > 5 * max(steps[1:])


def test_closing_words_of_the_logistic_assignment():
    table = printed_table("regularized-logistic", 6)
    marked, new, missed, alarms = map(table, (-4, -3, -2, -1))
    assert marked[0] < 0.05 and new[0] > 0.693 and min(new) == new[2]
    assert missed[5] < missed[2] and alarms[5] > alarms[2]


def test_closing_words_of_the_normal_equation_assignment():
    plain, smooth = map(printed_table("normal-equation", 7), (-2, -1))
    assert min(plain) == pytest.approx(12.7 / 4, rel=0.12) == min(smooth)
    assert smooth[-1] < plain[-1] and smooth[-2] < plain[-2]
