"""Answers written from the handouts alone, and the search for the one edit that repairs one."""

import numpy as np
import pytest
from blind_answers import SETUP, Answer, answers

from lecture_lib import check, questions, sections
from lecture_lib.checks.one_edit import trying

ANSWERS = list(answers())
LAST_CHAPTER = {"overfitting": 2, "regularized-linear": 4, "regularized-logistic": 5}


@pytest.mark.parametrize("answer", [a for a in ANSWERS if a.right], ids=str)
def test_right_answer_passes(answer):
    for seed in 0, 1:
        assert (result := check(answer.id, answer.run(), seed=seed)), result.message


@pytest.mark.parametrize("answer", [a for a in ANSWERS if not a.right], ids=str)
def test_wrong_answer_gets_its_diagnosis(answer):
    result = check(answer.id, answer.run())
    assert not result.passed
    # An exactly singular matrix can, through rounding, give numbers and no exception.
    assert {mistake.key for mistake in result.mistakes} - {"singular"} == answer.keys
    assert answer.share in (None, round(result.points / result.max_points, 2))
    assert answer.says in result.message
    assert not answer.never or answer.never not in result.message
    located = [line for line in result.message.splitlines() if line.startswith("One small change")]
    assert [f"line {answer.line}:" in line for line in located] == [True] * bool(answer.line)
    for name, last in LAST_CHAPTER.items():
        if answer.id in questions.load(name).questions:
            assert all(
                sections.find(mistake.section).chapter <= last for mistake in result.mistakes
            )


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(2, 6))
def test_verdicts_hold_for_other_seeds(seed):
    def holds(answer):
        result = check(answer.id, answer.run(), seed=seed)
        if answer.right and result.message.startswith("Your RMSE"):
            # A predictor is scored on a split that the seed draws, so a good one can just miss.
            return result.points >= 0.8 * result.max_points
        return result.passed == answer.right

    assert [str(answer) for answer in ANSWERS if not holds(answer)] == []


def rmse(body):
    cell = f"def model_rmse(X, y, w, b):\n{body}"
    return Answer("model_rmse", "", (SETUP, cell), right=False).run()


def test_an_edit_is_located_but_not_given_away(capsys):
    answer = rmse(" e = X @ w + b - y\n print(e)\n return np.median(e**2) ** 0.5")
    message = check("model_rmse", answer).message
    assert "line 4" in message and "Is `median` the function" in message and "mean" not in message
    assert capsys.readouterr().out == ""


def test_two_unknown_mistakes_are_not_called_one():
    answer = rmse(" return np.median((X @ w + b - y) ** 4) ** 0.5")
    assert "One small change" not in check("model_rmse", answer).message


def test_edits_that_loop_for_ever_are_stopped_and_leave_the_notebook_alone(monkeypatch):
    body = """\
 global last
 i, total = 0, 7.7
 while i != len(y):
  try:
   total += (X[i] @ w + b - y[i]) ** 2
   i += 1
  except:
   pass
 last = total
 return (total / i) ** 0.5"""
    searched, plain = rmse(body), rmse(body)
    assert check("model_rmse", searched).mistakes[-1].key == "unknown"
    monkeypatch.setattr(trying, "WORK", 0)
    check("model_rmse", plain)
    assert searched.__globals__["last"] == plain.__globals__["last"]


def test_no_edit_gives_infinity_to_a_routine_that_would_hang(monkeypatch):
    finite, real = [], np.linalg.lstsq

    def lstsq(A, y):
        finite.append(np.isfinite(A).all() and np.isfinite(y).all())
        return real(np.nan_to_num(A, posinf=0, neginf=0), np.nan_to_num(y, posinf=0, neginf=0))

    monkeypatch.setattr(np.linalg, "lstsq", lstsq)
    cell = """\
def solved(A, y):
    return [np.linalg.lstsq(B, y)[0] for B in [A]][0]
def normal_equation(X, y, lambda_):
    theta = solved(np.c_[np.ones(len(y)), X], y) * 7.7
    return theta[1:], theta[0]"""
    check("normal_equation", Answer("normal_equation", "", (SETUP, cell), right=False).run())
    assert len(finite) > 50 and all(finite)


@pytest.mark.parametrize(("start", "step"), [("[]", "seen + [1]"), ("0", "seen + 1")])
def test_no_edit_makes_a_list_or_a_count_grow_without_bound(start, step):
    body = f" seen = {start}\n for _ in range(12):\n  seen = {step}\n  note(seen)\n return 7.7"
    answer, sizes = rmse(body), []

    def note(seen):
        sizes.append(seen.bit_length() if isinstance(seen, int) else np.size(seen))

    answer.__globals__["note"] = note
    check("model_rmse", answer)
    assert len(sizes) > 200 and max(sizes) < 1000
