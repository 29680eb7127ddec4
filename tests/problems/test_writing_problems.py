"""What an author gets, and what the audit refuses."""

import json
import re

import pytest

from lecture_lib.packing import COURSE
from lecture_lib.problems import bank, markup
from lecture_lib.problems.audit import audit
from lecture_lib.problems.authoring import problem
from lecture_lib.problems.prose import SITE
from lecture_lib.problems.verdicts import from_plain, to_plain, verdict
from lecture_lib.problems.widget import ProblemWidget


def written(write):
    write.__doc__ = "A title."
    return problem("3.2", minutes=1)(write)


@written
def square(p):
    x = p.integer(-9, 9)
    p.text("Take $x = @x$.")
    p.number("What is $x^2$?", x * x, wrong={"That is $2x$.": 2 * x})
    p.solution("$@(x)^2$")


def asking(answer, **precision):
    def write(p):
        p.number("?", answer, wrong={}, **precision)
        p.solution(".")

    return written(write).draw(0).parts[0]


def test_the_guides_example_loads_from_a_private_file(tmp_path):
    guide = (COURSE / "docs/problems.md").read_text("utf-8")
    (tmp_path / "midterm.py").write_text(re.findall(r"```python\n(.*?)```", guide, re.S)[0])
    (tmp_path / "quiz.toml").write_text(re.findall(r"```toml\n(.*?)```", guide, re.S)[0])
    (private,), (question,) = bank.load(tmp_path / "midterm.py"), bank.load(tmp_path / "quiz.toml")
    audit(private, lambda m, lambda_, free: free / (1 + lambda_ / m))
    assert private.draw(5).wording == private.draw(5).wording != private.draw(6).wording
    assert {question.draw(seed).parts[0].answer for seed in range(20)} == {"a", "b"}
    assert r"\(b\)" in markup.quiz([question], SITE)


@pytest.mark.parametrize("text", ["[[question]]\nask = Why?", "[[questions]]"])
def test_a_slip_in_a_quiz_names_its_file(tmp_path, text):
    (tmp_path / "quiz.toml").write_text(text)
    with pytest.raises(ValueError, match=r"quiz\.toml.*(line 2|no \[\[question)"):
        bank.load(tmp_path / "quiz.toml")


def test_a_diffusivity_is_not_taken_for_zero():
    @written
    def diffusivity(p):
        area, t = p.integer(1, 9) * 1e-14, 300
        D = area / t
        p.text("$x^2 = @area$ and $t = @t$")
        p.number("$D$?", D, wrong={"Divide.": area * t})
        p.solution("$D = @D$")

    assert "10^{-14}" in diffusivity.draw(0).text and "10^{-1" in diffusivity.draw(0).solution
    audit(diffusivity, lambda area, t: area / t)
    with pytest.raises(AssertionError, match="the other way gives"):
        audit(diffusivity, lambda area, t: 2 * area / t)


def test_numbers_that_hide_a_mistake_are_never_drawn():
    assert {square.draw(seed).given["x"] for seed in range(200)} == set(range(-9, 10)) - {0, 2}


def test_the_audit_refuses_a_wrong_key_and_one_that_needs_a_hidden_number():
    audit(square, lambda x: x**2)
    with pytest.raises(AssertionError, match="the other way gives"):
        audit(square, lambda x: x * abs(x))
    with pytest.raises(AssertionError, match="not shown"):
        audit(square, lambda x, y: y)


@pytest.mark.parametrize(
    ("write", "cause"),
    [
        (lambda p, x=1 / 3: p.text("@x"), "cannot be shown exactly"),
        (lambda p: p.text("@missing"), "no such variable"),
        (lambda p: p.number("?", 1.0, {"Close.": 1.005}), "cannot be told apart"),
        (lambda p: p.formula("?", "2w", {"Same.": "w + w"}, symbols="w"), "are equal"),
        (lambda p: p.number("?", float("nan"), {}), "not all finite"),
        (lambda p: p.number("?", 0.1 * 3 - 0.3, {"No.": 0.3}), "0 with a rounding error"),
        (lambda p: p.text("Nothing is asked."), "needs a number"),
    ],
)
def test_a_faulty_problem_says_why(write, cause):
    with pytest.raises((ValueError, NameError), match=cause):
        written(write).draw(0)


@pytest.mark.parametrize(
    ("part", "right", "wrong"),
    [
        (asking(2 / 3), ["0.667", "2/3", " .6667", "6.67e-1"], ["0.66", "-0.667", "1/0"]),
        (asking(-1.004), ["−1.00", "-1"], ["-1.02"]),
        (asking(1000), ["1000", "10³", "1 x 10^3", "1000 MPa", "500(2)"], ["1001"]),
        (asking(20000), ["20,000", "20,000 MPa", "2 x 10,000"], ["2,000", "1,020,000"]),
        (asking(1.386), ["2ln2", "2 ln2", "2 log2", "3.768e^-1", "1.386 eV"], ["2", "2 min"]),
        (asking(1.254e-16), ["1.25e-16", "1.25 x 10^-16 m²/s"], ["0", "1.25e-15"]),
        (asking(0.9995, decimals=4), ["0.9995"], ["1", "0.9996"]),
        (asking(0.0, within=3), ["3", "-3", "0"], ["3.1"]),
    ],
)
def test_the_stated_precision_holds_also_in_the_browsers_copy(part, right, wrong):
    copy = from_plain(json.loads(json.dumps(to_plain(part), allow_nan=False)))
    unreadable = ["", "0,5", "1,250", "0,000", "?"]
    for judged in part, copy:
        found = [verdict(judged, typed).passed for typed in [*right, *wrong, *unreadable]]
        assert found == [True] * len(right) + [False] * len(wrong) + [None] * len(unreadable)


@pytest.mark.parametrize(
    ("answers", "once", "times"),
    [
        ([(0.5, None)], False, 1),
        ([(0.5, None), (1.5, None), (7, None)], True, 1),
        ([(0.5, None), (1.5, None), (1234, None)], False, 2),
        ([(0.5, None), (1.5, None), (2.5, 4)], False, 2),
    ],
)
def test_a_precision_that_holds_for_every_number_is_stated_once(answers, once, times):
    @written
    def several(p):
        for answer, decimals in answers:
            p.number("?", answer, wrong={}, decimals=decimals)
        p.solution(".")

    rows = ProblemWidget(several, "").body.children
    for html in markup.form(several, several.draw(0), SITE), "".join(row.value for row in rows):
        assert html.count("3 significant digits") == times and ("each number" in html) == once


def test_the_widget_checks_and_draws_again():
    widget = ProblemWidget(square, "")
    x = widget.drawn.given["x"]
    for typed, said in (x * x, 'passed="true"'), (2 * x, "That is"), ("<b>", "“&lt;”"):
        widget.inputs[0].value = str(typed)
        widget.check()
        assert said in widget.status.value
    widget.another()
    assert widget.drawn.given["x"] != x and widget.inputs[0].value == widget.status.value == ""
