"""The exported autograder, run by its own scripts in the layout that Gradescope documents."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

import pytest
from classroom import HOMEWORK, NO_HALF, SECRET, folder, needs_bubblewrap

from lecture_lib.cli import main


@pytest.fixture
def root():
    with tempfile.TemporaryDirectory() as name:  # Unlike tmp_path, open to other users.
        root = Path(name)
        root.chmod(0o755)
        zipped = str(root / "autograder.zip")
        assert main(["gradescope", HOMEWORK, "--out", zipped, "--seed-file", str(SECRET)]) == 0
        with zipfile.ZipFile(zipped) as archive:
            archive.extractall(root / "source")
            assert archive.getinfo("run_autograder").external_attr >> 16 & 0o111
        Path(zipped).unlink()
        shutil.copy(root / "source/run_autograder", root)
        yield root


def results(root, contents, path):
    shutil.rmtree(root / "submission", ignore_errors=True)
    folder(root / "submission", contents)
    subprocess.run(["bash", root / "run_autograder"], cwd=root, env={"PATH": path}, check=True)
    return json.loads((root / "results/results.json").read_bytes())


def assert_graded_with_the_answers_unread(root, path):
    prying = [
        f"open({str(root / 'source' / name)!r})" for name in ("assignment.py", "settings.json")
    ]
    prying += [f"open({str(root / 'results/results.json')!r}, 'w')", "import lecture_lib.questions"]
    found = results(root, {"hw.ipynb": NO_HALF + prying}, path)
    assert found["score"] == 8
    assert [test["score"] for test in found["tests"]] == [2, 3, 2, 1]
    assert "Is the ½ there?" in found["tests"][0]["output"]
    assert found["tests"][3]["visibility"] == "after_published"
    assert found["output"].count("Error") == 4
    return found["output"]


@needs_bubblewrap
def test_run_autograder(root):
    path = f"{Path(sys.executable).parent}:{os.environ['PATH']}"
    assert_graded_with_the_answers_unread(root, path)
    assert "REVIEW" in results(root, {"hw.pdf": b"%PDF"}, path)["output"]


@pytest.mark.slow
@pytest.mark.skipif(os.geteuid() != 0, reason="Gradescope runs its scripts as root")
def test_setup_and_a_container_without_bubblewrap(root):
    environment = os.environ | {"PATH": os.defpath}
    subprocess.run(["bash", root / "source/setup.sh"], env=environment, check=True)
    (root / "venv/bin/bwrap").symlink_to(shutil.which("false"))
    assert assert_graded_with_the_answers_unread(root, os.defpath).count("PermissionError") == 3


def test_our_limits_strike_before_gradescopes(root, tmp_path, capsys):
    limits = json.loads((root / "source/settings.json").read_bytes())["limits"]
    assert limits["memory"] <= (768 - 200) * 2**20 and limits["clock"] < 600
    larger = ["--memory-limit", "2000", "--time-limit", "40", "--seed-file", str(SECRET)]
    assert main(["gradescope", HOMEWORK, "--out", str(tmp_path / "a.zip"), *larger]) == 0
    assert "2,256 MB, and a timeout of 20 minutes: set both" in capsys.readouterr().out
