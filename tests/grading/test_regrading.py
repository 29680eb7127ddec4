"""Running again: overrides, late work, interruptions, and the pages."""

import json
import signal
import subprocess
import sys
import time
import zipfile

import psutil
import pytest
from classroom import (
    NO_HALF,
    RIGHT,
    archive,
    command,
    feedback,
    folder,
    grade,
    needs_bubblewrap,
    notebook,
    table,
)

from lecture_lib.cli import main

pytestmark = needs_bubblewrap
CLASS = {"a_1_1_hw.ipynb": RIGHT, "b_2_2_hw.ipynb": NO_HALF, "c_3_3_hw.pdf": b"%PDF"}


def test_overrides_edits_and_earlier_downloads_survive(tmp_path, capsys):
    source, out = archive(tmp_path / "class.zip", CLASS), tmp_path / "out"
    assert [row["total"] for row in grade(source, out).values()] == ["10", "8", ""]
    assert "earns 2 of 4" in feedback(out, "b_2")
    (out / "overrides.csv").write_bytes(
        "Student;Question;Points;Comment\nb_2;hw_penalty;2,5;거의 맞음\n".encode("cp949")
    )
    edited = (out / "grades.csv").read_bytes().replace(b"c_3,review,,", b"c_3,review,7,")
    (out / "grades.csv").write_bytes(edited)
    for _ in range(2):
        rows = grade(source, out)
        assert [(row["status"], row["total"]) for row in rows.values()] == [
            ("graded", "10"),
            ("graded", "8.5"),
            ("graded", "7"),
        ]
    assert "Ran 0 of the 3" in capsys.readouterr().out
    assert "거의 맞음" in feedback(out, "b_2")
    assert len(table(out / "overrides.csv")) == 2
    assert [path.read_bytes() for path in out.glob("grades-edited-*")] == [edited]
    with zipfile.ZipFile(out / "feedback.zip") as pages:
        assert "거의 맞음" in str(json.loads(pages.read("student_2_2_feedback.ipynb")))

    late = folder(tmp_path, {"d_LATE_4_4_hw.ipynb": RIGHT}) / "d_LATE_4_4_hw.ipynb"
    assert list(grade(late, out)) == ["a_1", "b_2", "c_3", "d_4"]
    assert [row["Homework 1"] for row in table(out / "canvas.csv")] == [
        "10",
        "10",
        "8.5",
        "7",
        "10",
    ]

    for line, message in [
        ("z,total,1", "no student is called 'z'"),
        ("a_1,hw_pen,1", "'hw_pen' is not one of"),
        ("a_1,hw_penalty,35", "out of 4"),
    ]:
        (out / "overrides.csv").write_text(f"student,question,points\n{line}\n")
        assert main(command(source, out)) == 2
        assert message in capsys.readouterr().err


def test_missing_and_unmatched_students_are_listed(tmp_path):
    contents = {"a.ipynb": notebook(RIGHT, "001"), "b.ipynb": notebook(RIGHT, "999")}
    source = folder(tmp_path, contents | {"roster.csv": b"id,name\n1,Student 01\n2,Student 02\n"})
    # The roster and the results may lie among the submissions, and the roster is remembered.
    grade(source, source / "out", "--roster", source / "roster.csv")
    rows = grade(source, source / "out")
    assert {student: row["name"] for student, row in rows.items()} == {
        "001": "Student 01",
        "999": "",
    }
    assert [(row["problem"], row["who"]) for row in table(source / "out/roster-check.csv")] == [
        ("missing", "Student 02"),
        ("unmatched", "999"),
    ]


def is_alive(process):
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL])
def test_an_interrupted_run_leaves_nothing_running_and_resumes(tmp_path, capsys, stop):
    slow = [*RIGHT, "import time; time.sleep(600)"]
    source, out = folder(tmp_path / "in", {"a.ipynb": RIGHT, "b.ipynb": slow}), tmp_path / "out"
    # A test run that was started in the background passes on an ignored SIGINT.
    code = "import signal; signal.signal(signal.SIGINT, signal.default_int_handler)\n"
    code += "import sys; from lecture_lib.cli import main; sys.exit(main())"
    words = command(source, out, "--time-limit", 600)
    with subprocess.Popen([sys.executable, "-c", code, *words]) as process:
        while not list(out.glob(f".records/cache/*/{'?' * 24}.json")):
            assert process.poll() is None
            time.sleep(0.05)
        children = psutil.Process(process.pid).children(recursive=True)
        process.send_signal(stop)
    deadline = time.monotonic() + 120
    while any(map(is_alive, children)):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    assert not (out / "grades.csv").exists()
    folder(source, {"b.ipynb": NO_HALF})
    assert [row["total"] for row in grade(source, out).values()] == ["10", "8"]
    assert "Ran 1 of the 2" in capsys.readouterr().out


def test_another_assignments_folder_is_not_overwritten(tmp_path, capsys):
    source = folder(tmp_path / "in", {"a.pdf": b"%PDF"})
    grade(source, tmp_path / "out")
    assert main(command(source, tmp_path / "out", assignment="regularized-linear")) == 2
    assert "holds the grades of homework-1" in capsys.readouterr().err


def test_pages_name_the_mistake_keep_text_as_text_and_fit_a_phone(tmp_path, page):
    hostile = "=<img src=x onerror=alert(1)>"
    cells = [*NO_HALF, f"raise ValueError({hostile!r} * 9)"]
    source, out = folder(tmp_path / "in", {"a.ipynb": notebook(cells, hostile)}), tmp_path / "out"
    assert list(grade(source, out, "--book-url", "https://example.org/book")) == [f"'{hostile}"]
    page.set_viewport_size({"width": 360, "height": 700})
    page.goto((out / "report.html").as_uri())
    for _ in "report", "feedback":
        text = page.inner_text("main")
        assert hostile in text and "Is the ½ there?" in text and not page.query_selector("img")
        link = "https://example.org/book/chapters/03-l2-cost.html#why-divide-by-2m"
        assert page.query_selector(f"a[href='{link}']")
        assert page.evaluate("document.documentElement.scrollWidth") <= 360
        if own := page.query_selector(".students a[href^=feedback]"):
            own.click()
            page.wait_for_url("**/feedback/*")


def test_forgetting_a_file_keeps_no_copy_of_it(tmp_path, no_sandbox):
    out = tmp_path / "out"
    grade(archive(tmp_path / "1.zip", {"a_1_1_hw.ipynb": RIGHT}), out)
    grade(archive(tmp_path / "2.zip", {"b_2_2_hw.ipynb": NO_HALF}), out, "--forget")
    assert len(list(out.glob(".records/files/*"))) == 1
