"""What a live cell inherits from the cells above it, run natively."""

import contextlib
import io

import numpy as np
import pytest

from lecture_lib.site.runner.in_page.requests import answer


def run(book, edits=None):
    told = []
    cells = [(str(k), source) for k, source in enumerate(book)]
    answers = {str(k): text for k, text in (edits or {}).items()}
    answer({"action": "cell", "book": cells, "answers": answers, "cell": cells[-1][0]}, told.append)
    return "".join(message.get("printed", "") for message in told)


START = """import numpy as np
from lecture_lib import features
rng = np.random.default_rng(0)
a, items, scaler = np.arange(4.0), [1, 2], features.Standardizer().fit(np.eye(2))
def draw(source): return source.normal()
def noise(): return rng.normal()"""
END = "print(a / 3, items, rng.normal(), scaler.transform(np.eye(2)))"
PLAIN = [
    "x = rng.normal()",
    "x = draw(rng)",
    "x = noise()",
    "x = items.pop()",
    "for k in 1, 2:\n    items.append(k)",
    "rng.shuffle(a)",
    "x = np.add(a, 1, out=a)",
    "view = a[:2]\nview += 1",
    "x = scaler.fit(3 * np.eye(2))",
]
SLY = ["v = a.reshape(2, 2)\nv[0] = 9", "x = [f(0) for f in [items.append]]"]


@pytest.mark.parametrize("middle", PLAIN + SLY)
def test_the_state_is_that_of_run_all(middle):
    with contextlib.redirect_stdout(io.StringIO()) as expected:
        exec(f"{START}\n{middle}\n{END}", {})
    assert run([START, "pass", END], {1: middle}) == expected.getvalue() != run([START, END])
    assert middle in SLY or run([START, middle, END]) == expected.getvalue()


def test_only_what_is_needed_is_replayed():
    book = ["a = np.ones(2)", "b = a.sum() + never_defined(a)", "a.sum()\na.size"]
    assert run(book) == "2\n"
    assert "earlier cell (a = 1 / 0 …), which has a fault" in run(book, {0: "a = 1 / 0"})


@pytest.mark.parametrize("module", ["figures", "case_studies"])
def test_a_figure_of_a_value_is_not_replayed(module):
    assert run(["a = [1, 2]", f"from absent import {module}\n{module}.bars(a)", "a"]) == "[1, 2]\n"


def test_a_loop_inherits_only_what_it_does_not_assign():
    earlier = "for k in never_defined():\n    square = k"
    loop = "for k in 1, 2:\n    square = k * k\n    total += square\n    print(k, total)"
    assert run([earlier, "total = 10", loop]) == "1 11\n2 15\n"


def test_a_setting_holds_for_later_cells():
    with np.printoptions():
        assert run(["np.set_printoptions(precision=1)", "print(np.ones(1) / 3)"]) == "[0.3]\n"


def test_the_books_import_for_a_later_figure_is_left_out():
    assert run(["import absent\nprint(1)"]) == "1\n"
    assert "use the notebook" in run(["print(1)"], {0: "import absent\nprint(1)"})
