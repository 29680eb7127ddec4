"""The given cells work with results in the other forms that `check` accepts."""

import contextlib
import functools
import io
import re

import numpy as np
import pytest

from lecture_lib import check, questions
from lecture_lib.checks.authoring import Code
from lecture_lib.checks.model import FunctionQuestion

LONG_DESCENTS = ("regularized-linear", "regularized-logistic", "lasso")


def as_lists(value):
    if isinstance(value, tuple | list):
        return [as_lists(part) for part in value]
    return value.tolist() if isinstance(value, np.ndarray | np.generic) else value


def numbers_in_arrays(value):
    """As code written with column vectors returns its numbers."""
    if isinstance(value, tuple):
        return tuple(map(numbers_in_arrays, value))
    return np.array([value]) if isinstance(value, float) else value


@functools.cache
def printed(name, form=None):
    """What the given cells print when each solution's result is put in this form."""
    assignment = questions.load(name)
    solved, notebook = {"__name__": "__main__", "np": np}, {"__name__": "__main__", "np": np}
    given = [part for part in assignment.parts if isinstance(part, Code)]
    for part in given:
        if not part.needs:
            exec(part.source, solved)
    for id, question in assignment.questions.items():
        exec(question.solution, solved)
        notebook[id] = solved[id]
        if form and isinstance(question, FunctionQuestion):
            notebook[id] = reformed(solved[id], form)
    with contextlib.redirect_stdout(io.StringIO()) as output:
        for part in given:
            if not part.draws:
                exec(part.source, notebook)
    return re.sub(r"[\d.]+ s\b", "some time", output.getvalue())


def reformed(function, form):
    return lambda *arguments: form(function(*arguments))


@pytest.mark.parametrize("form", [as_lists, numbers_in_arrays])
def test_check_accepts_the_form(form):
    def linear_gradient(X, y, w, b, lambda_):
        error = X @ w + b - y
        return form(((error @ X + lambda_ * w) / len(y), error.mean()))

    assert check("linear_gradient", linear_gradient)


@pytest.mark.parametrize("form", [as_lists, numbers_in_arrays])
@pytest.mark.parametrize(
    "name",
    [
        pytest.param(n, marks=pytest.mark.slow) if n in LONG_DESCENTS else n
        for n in questions.names()
    ],
)
def test_output_does_not_depend_on_the_form_of_results(name, form):
    assert printed(name, form) == printed(name) != ""
