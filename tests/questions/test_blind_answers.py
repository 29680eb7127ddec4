"""Answers written from the handouts alone, and the search for the one edit that repairs one."""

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
