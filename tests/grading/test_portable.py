"""Grading with bubblewrap hidden. The guards are tried on files and a listener made here."""

import socket

import pytest
from classroom import (
    HOMEWORK,
    NO_HALF,
    PENALTY,
    RIGHT,
    SETUP,
    SHRINK,
    VALUES,
    command,
    folder,
    grade,
    needs_bubblewrap,
)

from lecture_lib import questions, runtime
from lecture_lib.cli import main
from lecture_lib.grading import sample, workers
from lecture_lib.handouts import dumps

LIMITS = ("--time-limit", 3, "--memory-limit", 512)
PLOT = "import matplotlib.pyplot as plt\nplt.plot([1])\nplt.show()"
SCIPY = "from scipy.linalg import norm\n" + PENALTY.replace("(w @ w)", "norm(w) ** 2")
# Each statement must fail. Python can reach Deno itself, so that way is tried too.
PRYING = """
import pyodide.code
for attempt in [
    lambda: open({private!r}).read(),
    lambda: __import__("lecture_lib.questions"),
    lambda: pyodide.code.run_js("Deno.readTextFileSync({private!r})"),
    lambda: pyodide.code.run_js("Deno.writeTextFileSync({new!r}, '')"),
    lambda: pyodide.code.run_js("Deno.env.get('HOME')"),
    lambda: pyodide.code.run_js("localStorage.setItem('left', 'x')"),
]:
    try:
        attempt()
        hw_factor = 0
    except Exception:
        pass
assert pyodide.code.run_js("Deno.permissions.querySync({{name: 'run'}}).state") != "granted"
pyodide.code.run_js("fetch('http://127.0.0.1:{port}/').catch(() => 0)")
"""


@pytest.fixture(scope="module")
def python():
    try:
        return runtime.fetch(runtime.user_cache())
    except runtime.Unavailable as reason:
        pytest.skip(str(reason))


@pytest.fixture
def hidden(tmp_path, monkeypatch):
    """A bubblewrap that does not work, as where user namespaces are forbidden."""
    (tmp_path / "bwrap").write_text("#!/bin/sh\necho 'bwrap: no namespaces' >&2; exit 1")
    (tmp_path / "bwrap").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))


def test_marks_limits_and_guards(python, hidden, tmp_path):
    (private := tmp_path / "private").write_text("grades")
    with socket.create_server(("127.0.0.1", 0)) as listener:
        about = {"private": str(private), "new": str(tmp_path / "new")}
        prying = PRYING.format(**about, port=listener.getsockname()[1])
        growth = "a = []\nwhile True: a.append(np.ones(10**7))"
        contents = {
            "wrong.ipynb": [PLOT, *NO_HALF],
            "prying.ipynb": [*RIGHT, prying],
            "greedy.ipynb": [*RIGHT, "while True: pass", growth],
            "misspelt.ipynb": [SETUP, PENALTY.replace("(w @ w)", "(w @ W)"), SHRINK, VALUES],
            "scipy.ipynb": [SETUP, SCIPY, SHRINK, VALUES],
        }
        rows = grade(folder(tmp_path / "in", contents), tmp_path / "out", *LIMITS)
        listener.setblocking(False)
        with pytest.raises(BlockingIOError):
            listener.accept()
    assert not (tmp_path / "new").exists()
    assert [(rows[k]["total"], rows[k]["note"]) for k in ("wrong", "prying")] == [
        ("8", ""),
        ("10", ""),
    ]
    assert rows["misspelt"]["total"] == "8"  # One small edit earns the same share here.
    assert rows["greedy"]["total"] == "10"
    assert "3 seconds" in rows["greedy"]["note"] and "512 MB" in rows["greedy"]["note"]
    assert rows["scipy"]["status"] == "review" and "scipy" in rows["scipy"]["note"]


def test_bubblewrap_that_is_missing_is_replaced_too(python, tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    assert workers.prepare(workers.Setup(HOMEWORK, 1)).python == str(python.resolve())


def test_grading_is_refused_without_any_confinement(hidden, tmp_path, monkeypatch, capsys):
    monkeypatch.delattr("deno.find_deno_bin")
    source = folder(tmp_path / "in", {"a.ipynb": [*RIGHT, f"open({str(tmp_path / 'ran')!r}, 'w')"]})
    assert main(command(source, tmp_path / "out")) == 2
    message = capsys.readouterr().err
    assert "pip install deno" in message and "--unconfined" in message
    assert not (tmp_path / "ran").exists() and not (tmp_path / "out/grades.csv").exists()


@pytest.mark.slow
@needs_bubblewrap
@pytest.mark.parametrize("name", questions.names())
def test_both_routes_give_the_same_marks(python, name, tmp_path, request):
    assignment = questions.load(name)
    contents = {
        f"{k}.ipynb": dumps(sample.filled_in(assignment, k, care=0.5)).encode() for k in (1, 2)
    }
    source = folder(tmp_path / "in", contents)

    def marks(out):
        rows = grade(source, tmp_path / out, assignment=name).values()
        return [[row[key] for key in ("status", *assignment.questions)] for row in rows]

    expected = marks("bubblewrap")
    request.getfixturevalue("hidden")
    assert marks("deno") == expected
