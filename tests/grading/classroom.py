"""Making submissions to the private homework, and grading them as an instructor would."""

import csv
import json
import shutil
import zipfile
from pathlib import Path

import pytest

from lecture_lib import questions
from lecture_lib.cli import main
from lecture_lib.grading.records import Mark, Marking

HOMEWORK = str(Path(__file__).with_name("private_homework.py"))
SECRET = Path(__file__)  # Any long file will do, and leaves the developer's own secret alone.
needs_bubblewrap = pytest.mark.skipif(not shutil.which("bwrap"), reason="bubblewrap is missing")

SETUP = "import numpy as np\nfrom lecture_lib import check"
PENALTY = "def hw_penalty(w, lambda_, m):\n    return lambda_ * (w @ w) / (2 * m)"
SHRINK = "def hw_shrink(w, lambda_, m):\n    return np.array(w) * (1 - 0.1 * lambda_ / m)"
VALUES = "hw_factor = 1 - 0.25 * 7 / 8\nhw_exempt = 'b'"
RIGHT = [SETUP, PENALTY, 'check("hw_penalty", hw_penalty)', SHRINK, VALUES]
NO_HALF = [SETUP, PENALTY.replace("(2 * m)", "m"), SHRINK, VALUES]
BLANK = [question.starter for question in questions.load(HOMEWORK).questions.values()]


def all_when_slow(quick):
    """Every assignment of the course as a parameter, of which `make test` runs one."""
    return [pytest.param(n, marks=[pytest.mark.slow] * (n != quick)) for n in questions.names()]


def notebook(cells, student_id=None):
    """A notebook with no metadata and no cell ids."""
    cells = [*([f"student_id = {student_id!r}"] if student_id else []), *cells]
    cells = [{"cell_type": "code", "source": cell.splitlines(keepends=True)} for cell in cells]
    return json.dumps({"cells": cells}, ensure_ascii=False).encode()


def folder(path, contents):
    for name, content in contents.items():
        (path / name).parent.mkdir(parents=True, exist_ok=True)
        (path / name).write_bytes(content if isinstance(content, bytes) else notebook(content))
    return path


def archive(path, contents):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as zipped:
        for name, content in contents.items():
            zipped.writestr(name, content if isinstance(content, bytes) else notebook(content))
    return path


def table(path):
    with path.open(encoding="utf-8-sig", newline="") as stream:
        return list(csv.DictReader(stream))


def command(source, out, *options, assignment=HOMEWORK):
    """The arguments of `lecture`."""
    words = ["grade", assignment, source, "--out", out, "--seed-file", SECRET, *options]
    return list(map(str, words))


def grade(source, out, *options, assignment=HOMEWORK):
    """The rows of grades.csv, by student."""
    assert main(command(source, out, *options, assignment=assignment)) == 0
    return {row["student"]: row for row in table(out / "grades.csv")}


def feedback(out, student):
    (page,) = out.glob(f"feedback/{student}-{'?' * 8}.html")
    return page.read_text(encoding="utf-8")


def totals(rows):
    """Each student's total, with a "?" for a review."""
    return {key: row["total"] + "?" * (row["status"] == "review") for key, row in rows.items()}


def dated(path, contents, day):
    """A zip whose files all carry that day of March."""
    stamp = (2027, 3, day, 12, 0, 0)
    return archive(path, {zipfile.ZipInfo(name, stamp): work for name, work in contents.items()})


def override(out, *lines):
    with (out / "overrides.csv").open("a", encoding="utf-8") as stream:
        stream.writelines(f"{line}\n" for line in lines)


def mark_by_sight(setup, tasks, jobs):
    """Stands in for the sandbox: it knows the answers above, and runs nothing."""
    homework = questions.load(setup.assignment).questions
    for task, code in tasks:
        text = repr(code)
        factor = 0.78125 if "1 - 0.25 * 7 / 8" in text else 0.5 if "hw_factor = 0.5" in text else 0
        right = {
            "hw_penalty": "/ (2 * m)" in text,
            "hw_shrink": "0.1 * lambda_" in text,
            "hw_factor": factor == homework["hw_factor"].answer,
            "hw_exempt": "hw_exempt = 'b'" in text.replace("\\", ""),
        }
        wrong = Mark(0, "No.", [("slip", "3.2", "This is not it.")])
        marks = {
            id_: Mark(q.points, "Correct.") if right[id_] else wrong for id_, q in homework.items()
        }
        yield task, Marking(marks, problems=["It needs a package."] * ("import absent" in text))
