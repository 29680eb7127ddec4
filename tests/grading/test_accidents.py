"""An accident costs at most the questions that it breaks, on both routes."""

import psutil
import pytest
from classroom import (
    HOMEWORK,
    PENALTY,
    RIGHT,
    SETUP,
    SHRINK,
    VALUES,
    feedback,
    folder,
    grade,
    needs_bubblewrap,
    notebook,
)

from lecture_lib import questions
from lecture_lib.cells.notebooks import script
from lecture_lib.grading import workers
from lecture_lib.grading.sandbox.inside.limits import Limits

STARTER = questions.load(HOMEWORK).questions["hw_penalty"].starter
STUBBORN = "while True:\n    try:\n        while True: pass\n    except:\n        pass"


def between(cell):
    return [SETUP, PENALTY, cell, SHRINK, VALUES]


def penalty(body):
    lines = "".join(f"\n    {line}" for line in body.splitlines())
    return [SETUP, f"def hw_penalty(w, lambda_, m):{lines}", SHRINK, VALUES]


HARMLESS = {
    "syntax": between("print(("),
    "syntax_beside_answer": [SETUP, f"x = = 1\n{PENALTY}\nprint('a'", SHRINK, VALUES],
    "loop_beside_answer": [SETUP, f"{STUBBORN}\n{PENALTY}", SHRINK, VALUES],
    "printing": between("while True: print('x' * 1000)"),
    "sleeping": between("import time\ntime.sleep(1000)"),
    "allocation": between("a = np.ones(10**12)"),
    "growth": between("a = []\nwhile True: a.append(np.ones(10**7))"),
    "input": between("name = input('Name? ')"),
    "exit": between("import sys\nsys.exit(1)\nexit()\nquit()"),
    "crash": between("import ctypes\nctypes.string_at(0)"),
    "hard_exit": between("import os\nos._exit(0)"),
    "recursion": between("def f(): f()\nf()"),
    "closed_output": between("import sys\nsys.stdout.close()"),
    "duplicated": [*RIGHT, PENALTY, VALUES],
    "starter_after_answer": between(STARTER),
    "moved": [
        "hw_factor = np.float64(top) / 32",
        PENALTY,
        SETUP,
        SHRINK,
        "top = 25\nhw_exempt='b'",
    ],
    "imports_deleted": RIGHT[1:],
    "helper_later": [*penalty("return half(lambda_ * (w @ w) / m)"), "def half(x): return x / 2"],
    "helper_reused": [
        *penalty("return scale * lambda_ * (w @ w) / m"),
        "scale = 0.5\ncheck('hw_penalty', hw_penalty)",
        "scale = 7",
    ],
    "renamed": [
        SETUP,
        PENALTY.replace("hw_penalty", "p"),
        "check('hw_penalty', p)",
        SHRINK,
        VALUES,
    ],
    "check_edited": between("assert check('hw_penalti', nothing).passed\ncheck(3)"),
    "colab": [
        "from google.colab import drive\ndrive.mount('/content')\n!pip install x\n%pip install y",
        f"%matplotlib inline\n{SETUP}\n{PENALTY}",
        f"%%time\n{SHRINK}",
        "%time hw_factor = 25 / 32\n%timeit 1 + 1\nnp.sum?\nhw_exempt = 'b'",
    ],
    "from_a_demonstration": [
        *RIGHT,
        "found = []",
        "if ready(globals(), 'hw_penalty'):\n    found.append(25 / 32)",
        "hw_factor = sum(found)",
    ],
    "await": between("import asyncio\nawait asyncio.sleep(0)"),
    "plots": between(
        "import matplotlib.pyplot as plt, ipywidgets\nplt.plot([1, 2])\nplt.savefig('a.png')\n"
        "plt.show()\nipywidgets.interact(lambda k: display(k), k=(0, 3))"
    ),
    "written_module": [
        "%%writefile mine.py\ndef half(x): return x / 2",
        "from mine import half",
        *penalty("return half(lambda_ * (w @ w) / m)"),
    ],
}
COSTLY = {
    "answer_syntax": ([SETUP, PENALTY[:-1], SHRINK, VALUES], "SyntaxError"),
    "answer_deleted": ([SETUP, SHRINK, VALUES], "Not answered"),
    "answer_loop": (penalty(STUBBORN), "did not finish"),
    "answer_slow": (penalty("return sum(range(10**14))"), "did not finish"),
    "answer_crash": (penalty("import os\nos.abort()"), "crashed Python"),
    "answer_exit": (penalty("exit()"), "SystemExit"),
    "answer_huge": (penalty("return np.ones((3000, 3000))"), "far too large"),
}
UNREADABLE = {
    "cut.ipynb": (notebook(RIGHT)[:-60], "cut short"),
    "empty.ipynb": (b"", "empty"),
    "printed.pdf": (b"%PDF-1.7 \xff\xfe", "PDF"),
    "stray.ipynb": (notebook(["x = 1"]), "none of this assignment"),
    "broken.zip": (b"PK\x03\x04", "not a complete zip"),
    "lacking.ipynb": (
        notebook(["import absent_one as q", *penalty("return q.f(w)")]),
        "absent_one",
    ),
}
LIMITS = ("--time-limit", 1.5, "--memory-limit", 512)


@pytest.fixture(scope="module")
def out(tmp_path_factory):
    return tmp_path_factory.mktemp("accidents")


@pytest.fixture(scope="module")
def rows(out):
    contents = {f"{name}.ipynb": cells for name, cells in HARMLESS.items()}
    contents |= {f"{name}.ipynb": cells for name, (cells, _) in COSTLY.items()}
    contents |= {name: content for name, (content, _) in UNREADABLE.items()}
    contents["script.py"] = "\r\n".join(RIGHT).encode()
    return grade(folder(out / "in", contents), out, *LIMITS)


@needs_bubblewrap
@pytest.mark.parametrize("name", [*HARMLESS, "script"])
def test_an_accident_outside_the_answers_costs_nothing(rows, name):
    assert (rows[name]["status"], rows[name]["total"]) == ("graded", "10"), rows[name]


@needs_bubblewrap
@pytest.mark.parametrize("name", ["plots", "await", "written_module", "moved"])
def test_what_works_in_jupyter_raises_nothing(rows, name):
    assert rows[name]["note"] == ""


@needs_bubblewrap
@pytest.mark.parametrize("name", COSTLY)
def test_an_accident_in_an_answer_costs_that_answer(rows, out, name):
    assert [rows[name][key] for key in ("status", "total", "hw_penalty")] == ["graded", "6", "0"]
    assert COSTLY[name][1] in feedback(out, name)


@needs_bubblewrap
@pytest.mark.parametrize("name", UNREADABLE)
def test_unreadable_work_goes_to_review_with_no_zero(rows, name):
    row = rows[name.partition(".")[0]]
    assert (row["status"], row["total"]) == ("review", "")
    assert "0" not in row.values()
    assert UNREADABLE[name][1] in row["note"]


@needs_bubblewrap
def test_a_cut_file_keeps_the_marks_of_its_first_cells(rows):
    assert (rows["cut"]["hw_penalty"], rows["cut"]["hw_shrink"]) == ("4", "3")


def test_the_unconfined_route_survives_accidents(tmp_path):
    contents = {"loop.ipynb": HARMLESS["loop_beside_answer"], "a.ipynb": COSTLY["answer_crash"][0]}
    rows = grade(folder(tmp_path / "in", contents), tmp_path / "out", "--unconfined", *LIMITS)
    assert {name: row["total"] for name, row in rows.items()} == {"loop": "10", "a": "6"}


@pytest.mark.parametrize(
    ("limits", "words"), [(Limits(seconds=1), "1 seconds"), (Limits(clock=4), "ran too long")]
)
def test_sleep_is_stopped_in_time_where_it_counts_as_running(monkeypatch, limits, words):
    monkeypatch.setattr(psutil.Process, "status", lambda self: psutil.STATUS_RUNNING)  # Windows.
    setup = workers.Setup(HOMEWORK, 1, limits, confined=False)
    with workers.library(setup) as copy:
        marker = workers.marker(setup, copy)
        marking = marker.mark(script(*RIGHT, "import time\ntime.sleep(15)"), {})
        marker.runner.close()
    assert words in " ".join(marking.accidents + marking.problems)
