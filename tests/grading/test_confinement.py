"""The guards, tried only against files and a loopback listener that these tests make."""

import re
import socket
import textwrap

import pytest
from classroom import (
    HOMEWORK,
    SECRET,
    SETUP,
    SHRINK,
    VALUES,
    feedback,
    folder,
    grade,
    needs_bubblewrap,
)

from lecture_lib import questions
from lecture_lib.cells.notebooks import script
from lecture_lib.checks.cases import draw_cases
from lecture_lib.grading import secret, workers
from lecture_lib.grading.sandbox import view
from lecture_lib.grading.sandbox.inside.limits import Limits
from lecture_lib.packing import LIBRARY


@pytest.fixture(scope="module", params=["as started", "as a user"])
def run(request):
    """Runs code in one sandbox, and gives what went wrong in it."""
    setup = workers.Setup(HOMEWORK, seed=1, limits=Limits(seconds=5, disk=4 * 2**20, files=200))
    with pytest.MonkeyPatch.context() as patch, workers.library(setup) as copy:
        patch.setenv("INSTRUCTOR_NOTE", "private")
        if request.param == "as a user":  # Root's sandbox is built differently.
            patch.setattr("os.geteuid", lambda: 1000)
        marker = workers.marker(setup, copy)
        yield lambda code: " ".join(marker.mark(script(textwrap.dedent(code)), {}).accidents)
        marker.runner.close()


@needs_bubblewrap
class TestSandbox:
    def test_files_outside_cannot_be_read_or_written(self, run, tmp_path):
        (tmp_path / "grades.csv").write_text("private")
        for path in tmp_path / "grades.csv", HOMEWORK, LIBRARY / "questions/__init__.py":
            assert "FileNotFoundError" in run(f"open({str(path)!r}).read()")
        run(f"import os\nos.makedirs({str(tmp_path)!r})\nopen({str(tmp_path / 'new')!r}, 'w')")
        assert not (tmp_path / "new").exists()

    def test_only_the_working_folder_is_writable(self, run):
        code = """
            import os, lecture_lib, numpy
            places = ["/", "/dev", *lecture_lib.__path__, *numpy.__path__, "."]
            assert [place for place in places if os.access(place, os.W_OK)] == ["."]
        """
        assert run(code) == ""

    def test_the_environment_is_not_passed_on(self, run):
        assert "KeyError" in run("import os\nos.environ['INSTRUCTOR_NOTE']")

    def test_there_is_no_network(self, run):
        with socket.create_server(("127.0.0.1", 0)) as listener:
            assert "Error" in run(
                f"import socket\nsocket.create_connection({listener.getsockname()})"
            )
            listener.setblocking(False)
            with pytest.raises(BlockingIOError):
                listener.accept()

    def test_no_answer_can_be_imported_or_checked(self, run):
        assert "ModuleNotFoundError" in run("import lecture_lib.questions")
        assert run("assert not any(check('hw_exempt', letter).passed for letter in 'ab')") == ""

    def test_nothing_is_left_for_the_next_student(self, run):
        first = """
            import os, time, numpy
            numpy.left = open("left", "w").write("x")
            if os.fork() == 0:
                os.setsid()
                time.sleep(60)
        """
        second = """
            import os, numpy
            assert not os.path.exists("left") and not hasattr(numpy, "left")
            assert {int(p) for p in os.listdir("/proc") if p.isdigit()} == {1, os.getpid()}
        """
        assert (run(first), run(second)) == ("", "")

    def test_a_spoiled_folder_does_not_reach_the_next_student(self, run):
        run("import os\nos.makedirs('a/b')\nos.chmod('a', 0)\nos.chmod('.', 0)")
        assert run("import os\nassert not os.path.exists('a')\nopen('x', 'w')") == ""

    def test_the_fork_server_cannot_be_changed(self, run):
        assert "PermissionError" in run("open('/proc/1/mem', 'rb')")
        assert "PermissionError" in run(
            "import resource as r\nr.prlimit(1, r.RLIMIT_NOFILE, (3, 3))"
        )

    def test_disk_and_processes_are_limited(self, run):
        # The folder is looked at from time to time, so each loop ends by waiting for that.
        filling = "import time\nfor k in range({}): open(str(k), 'wb').write(bytes({}))\n"
        filling += "else: time.sleep(60)"
        assert re.search("No space|crashed", run(filling.format(9, 2**20)))
        assert "crashed" in run(filling.format(999, 0))
        forks = """
            import os, time
            for k in range(80):
                os.fork() or time.sleep(60)
                time.sleep(0.01)
        """
        assert re.search("more than|BlockingIOError", run(forks))

    def test_a_pool_of_processes_works(self, run):
        code = "import multiprocessing as m\nassert m.Pool(2).map(abs, [-1, -2]) == [1, 2]"
        assert run(code) == ""


def test_withheld_data_is_not_copied(tmp_path):
    view.copy_library(tmp_path, withheld=["concrete"])
    names = {path.name for path in tmp_path.rglob("*.gz")}
    assert "meats.csv.gz" in names and "concrete.csv.gz" not in names


@needs_bubblewrap
def test_memorized_outputs_fail_and_feedback_shows_no_hidden_input(tmp_path):
    question = questions.load(HOMEWORK).questions["hw_penalty"]
    known = {
        c.arguments[1]: float(question.reference(*c.arguments)) for c in draw_cases(question, 0)
    }
    memorized = f"""
def hw_penalty(w, lambda_, m):
    if lambda_ in (known := {known}):
        return known[lambda_]
    import builtins
    open("kept", "w").write(repr(lambda_))
    builtins.kept = lambda_
    raise type(f"E{{lambda_}}", (Exception,), {{}})(lambda_)
"""
    telling = "def hw_shrink(w, lambda_, m):\n    raise ValueError(kept)"
    contents = {"a.ipynb": [SETUP, memorized, SHRINK, VALUES], "b.ipynb": [memorized, telling]}
    rows = grade(folder(tmp_path / "in", contents), tmp_path / "out")
    assert (rows["a"]["hw_penalty"], rows["a"]["total"]) == ("0", "6")
    pages = feedback(tmp_path / "out", "a") + feedback(tmp_path / "out", "b")
    assert "fresh inputs" in pages

    for case in draw_cases(question, secret.seed("homework-1", SECRET))[1:]:
        assert str(case.arguments[1])[:6] not in pages


def test_the_secret_is_private_lasting_and_different_for_each_assignment(tmp_path, monkeypatch):
    monkeypatch.setattr(secret, "user_config_path", lambda name: tmp_path / name)
    assert secret.seed("a") == secret.seed("a") != secret.seed("b")
    assert (tmp_path / "lecture-lib/seed").stat().st_mode & 0o077 == 0
