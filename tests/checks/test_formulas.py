"""Reading typed formulas, and telling equal ones from others."""

import math
from contextlib import suppress

import numpy as np
import pytest
import sympy
from hypothesis import example, given, settings
from hypothesis import strategies as st

from lecture_lib.checks.authoring import Assignment
from lecture_lib.checks.short_answers.formula_tokens import Unreadable
from lecture_lib.checks.short_answers.formulas import parse
from lecture_lib.checks.short_answers.judging import ROUNDED, judge_number
from lecture_lib.checks.short_answers.typed_numbers import python
from lecture_lib.problems import parts
from lecture_lib.problems.prose import mathml
from lecture_lib.problems.verdicts import verdict

POINT = {"w": -1.5, "w1": 0.7, "m": 4.0, "lambda": 3.0, "alpha": 0.1, "z": 2.0}
ANY, POSITIVE = (-math.inf, math.inf), (0, math.inf)


@pytest.mark.parametrize(
    ("spellings", "value"),
    [
        (["2m", "2*m", "2 m", "2·m", "2×m", "m+m", "2(m)", "(2)(m)", "J = 2m", "２ｍ"], 8),
        (["λ/2m", "lambda/(2*m)", r"$\frac{\lambda}{2m}$", "lambda_/2/m", "½λ/m"], 0.375),
        (["λ/m w", "λ/m*w", "λw/m", "lambdaw/m", "(λ/m)w", "λ/m(w)"], -1.125),
        (["w^2", "w**2", "w²", "w^{2}", "(-w)^2", "ww", "|w||w|", "1/w⁻²"], 2.25),
        (["-w^2", "−w²", "-(w)^2"], -2.25),
        (["w₁", "w1", "w_1", "w_{1}"], 0.7),
        (["1 - αλ/m", "1-alpha*lambda/m", "1 − alpha lambda / m"], 0.925),
        (["e^-z", "e^(-z)", "exp(-z)", "np.exp(-z)", "1/e^z"], math.exp(-2)),
        (["ln z", "log(z)", "-log(1/z)"], math.log(2)),
        (["√m", "sqrt(m)", "m^0.5", "max(z, w)", "2e-1*10", "||w|-3.5|", "-sgn(w) z"], 2),
    ],
)
def test_spellings(spellings, value):
    assert [parse(text, [*POINT]).at(POINT) for text in spellings] == pytest.approx(
        [value] * len(spellings)
    )


@pytest.mark.parametrize(
    "text",
    [
        "",
        "2 +",
        "(w",
        "w)",
        "w2",
        "0,5",
        "x",
        "w^2^3",
        "max(w)",
        "__import__('os')",
        "1 2",
        "|w",
        "(" * 99 + "w" + ")" * 99,
        "w" * 201,
        "√" * 199 + "w",
        "w = m = 2",
        "9m + 29w = 25",
    ],
)
def test_what_is_no_formula_is_refused(text):
    with pytest.raises(Unreadable):
        parse(text, [*POINT])


def test_a_misspelt_word_is_quoted_whole():
    with pytest.raises(Unreadable, match="“lamda” in “lamda/m”"):
        parse("lamda/m", [*POINT])


@pytest.mark.parametrize(
    ("typed", "value"), [("5½", 5.5), ("7 million", 7e6), ("7k", 7000), ("7 kg", 7), ("7 K", 7)]
)
def test_a_fraction_or_a_multiple_is_no_unit(typed, value):
    assert eval(python(typed)) == value


@pytest.mark.parametrize(("answer", "given"), [(0.625, 0.63), (0.99799, 0.997)])
def test_a_number_rounded_up_or_cut_off_is_called_rounded(answer, given):
    assignment = Assignment("rounding", "Rounding", "")
    assignment.number("x", title="x", points=1, text="", answer=answer, tolerance=1e-4)
    assert judge_number(assignment.questions["x"], given) == [ROUNDED]


def operation(inner):
    signs = st.sampled_from(["+", "-", "*", "/"])
    chain = st.tuples(inner, signs, inner).map("".join)
    return chain | inner.map("({})**2".format) | inner.map("(-{})".format)


@given(st.recursive(st.sampled_from(["w", "m", "z", "3", "0.5"]), operation, max_leaves=8))
def test_python_notation_means_what_it_means_to_sympy(text):
    expected = sympy.sympify(text).subs(POINT)
    if "zoo" not in str(sympy.sympify(text, evaluate=True)) and expected.is_finite:
        with np.errstate(all="ignore"):
            assert parse(text, [*POINT]).at(POINT) == pytest.approx(float(expected), abs=1e-9)


@settings(max_examples=300)
@given(st.text("w1mλe9.+-*/^()|,²√ \\{}=", max_size=12) | st.text(max_size=5))
@example("(9^99999999)^99999999")
@example("w" * 200)
@example("+".join("w" * 100))
def test_any_text_is_read_or_refused(text):
    with suppress(Unreadable), np.errstate(all="ignore"):
        formula = parse(text, [*POINT])
        assert np.ndim(formula.at(POINT)) == 0 and mathml(formula.tex, False)


@pytest.mark.parametrize(
    ("key", "typed", "passed"),
    [
        ("|z|", "z", False),
        ("|z|", "sqrt(z^2)", True),
        ("sign(z) max(|z| - λ, 0)", "z - max(-λ, min(λ, z))", True),
        ("sign(z) max(|z| - λ, 0)", "z - sign(z) λ", False),
        ("sign(z) max(|z| - λ, 0)", "max(z - λ, 0)", False),
        ("max(z - 500, 0)", "0", False),
        ("z", "min(z, 500)", False),
        ("log(1 + e^z)", "-log(1 - 1/(1 + e^-z))", True),
        ("1/(1 + e^-z)", "e^z/(1 + e^z)", True),
        ("z", "e^log(z)", False),
        ("λ", "|λ|", True),
        ("z", "z + 0/0", False),
        ("z/3", "0.33z", False),
    ],
)
def test_equal_formulas_pass_and_no_others(key, typed, passed):
    part = parts.formula("", "3.2", key, [], {"z": ANY, "lambda": POSITIVE})
    assert verdict(part, typed).passed is passed
