"""A private assignment: one slip costs once, and its solutions stay out of the student's reach."""

import numpy as np
import pytest
from classroom import SETUP, feedback, folder, grade, needs_bubblewrap

from lecture_lib import questions
from lecture_lib.checks import frozen
from lecture_lib.checks.released import Released
from lecture_lib.grading.loans import loans

SOURCE = '''
import numpy as np
from lecture_lib.checks.authoring import Assignment, Case, Given

assignment = Assignment("chain", "Chain", "Each answer builds on the last.")
asked = {"points": 2, "section": "3.2", "text": "Write it.", "hints": ("One.", "Two.")}


def vectors(rng):
    for n in (2, 5):
        yield Case(rng.normal(size=n), rng.uniform(1, 2))


def curves(rng):
    for k in (1, 2):
        yield Case(Given("lambda x: c * x**2", {"c": rng.uniform(1, 2)}), rng.uniform(1, 2))


@assignment.function(title="Size", inputs=vectors, **asked)
def size(w, power):
    """A norm."""
    while power < 0:
        pass
    confidential = np.abs(w) ** power
    return np.sum(confidential)


@assignment.function(title="Slope", inputs=curves, **asked)
def slope(f, x):
    """A central difference."""
    return (f(x + 0.5) - f(x - 0.5)) / 1.0


@assignment.function(title="Growth", inputs=vectors, **asked)
def growth(w, power):
    """The slope of the size in its power."""
    return slope(lambda p: size(w, p), power)


@assignment.function(title="Last", inputs=vectors, **asked)
def last(w, power):
    """The last weight."""
    return w[-1]
'''
SIZE = "def size(w, power):\n    return np.sum(np.abs(w) ** power)"
BAD_SIZE = "def size(v, p=2):\n    return np.max(np.abs(v) ** p)"
SLOPE = "def slope(f, x):\n    return f(x + 0.5) - f(x - 0.5)"
BAD_SLOPE = "def slope(f, x):\n    return f(x + 1)"
GROWTH = "def growth(w, power):\n    return slope(lambda k: size(w, power=k), power)"
# It reports all that it can find out about `size`, whenever that gives right results.
CURIOUS = """
def growth(w, power):
    import gc
    if size(np.ones(2), 1) != 2:
        return 0
    codes = [f.__code__ for f in gc.get_objects() if type(f) is type(growth)]
    assert not any("confidential" in code.co_varnames for code in codes)
    global told
    told = size(np.ones(3) * 1234, 1)
    raise ValueError(told)

def last(w, power):
    raise ValueError(told)
"""
CLASS = {
    "one": [SETUP, BAD_SIZE, SLOPE, GROWTH.replace("power=k", "p=k")],
    "both": [SETUP, SIZE.replace("sum", "max"), BAD_SLOPE, GROWTH],
    "own_slip": [SETUP, SIZE, BAD_SLOPE, GROWTH + " + np.sum(w)"],
    "curious": [SETUP, BAD_SIZE, SLOPE, CURIOUS],
}


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    path = tmp_path_factory.mktemp("chain") / "chain.py"
    path.write_text(SOURCE)
    return path


@needs_bubblewrap
def test_the_grader_lends_results_and_never_code(source, tmp_path):
    contents = {f"{name}.ipynb": cells for name, cells in CLASS.items()}
    rows = grade(folder(tmp_path / "in", contents), tmp_path / "out", assignment=source)
    earned = {name: row["growth"] for name, row in rows.items()}
    assert earned == {"one": "2", "both": "2", "own_slip": "1", "curious": "0"}
    assert (rows["both"]["size"], rows["both"]["slope"]) == ("0", "0")
    assert "`size` is not right yet" in feedback(tmp_path / "out", "one").replace(
        "<code>", "`"
    ).replace("</code>", "`")
    page = feedback(tmp_path / "out", "curious")
    assert "3702" not in page and "AssertionError" not in page


def test_a_released_check_says_what_grading_will_do(source):
    notebook = {"__name__": "__main__", "np": np}
    exec("\n".join(CLASS["one"][1:]), notebook)
    result = Released(frozen.freeze(questions.load(source))).check("growth", notebook["growth"])
    assert not result.passed and "`size` is not right yet" in result.message
    assert "When you are graded" in result.message


def test_a_loan_cannot_hang_or_swamp_the_grader(source):
    question = questions.load(source).questions["size"]
    size, hurried = (loans([question], seconds)["size"].function for seconds in (600, 0.05))
    assert size(np.ones(2), 1.0) == 2
    with pytest.raises(TimeoutError):
        hurried(np.ones(2), -1.0)
    with pytest.raises(ValueError, match="too large"):
        size(np.ones(2), 10**9)
