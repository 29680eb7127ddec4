"""`lecture grade` between a platform's download and its import, twice over."""

import io
import json
import sys

import pytest
from classroom import NO_HALF, RIGHT, archive, grade, override
from imitations import Canvas, Moodle

pytestmark = pytest.mark.usefixtures("no_sandbox")

NAMES = {1: "Yılmaz, İbrahim", 2: "ใจดี, สมศักดิ์", 3: "학생, 03", 4: "Lee, Ann"}


def test_canvas_on_a_western_windows_console(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "stdout", console := io.TextIOWrapper(io.BytesIO(), "cp1252"))
    canvas, out, roster = Canvas(NAMES, points=10), tmp_path / "out", tmp_path / "roster.csv"
    works = {1: RIGHT, 2: RIGHT, 3: [*RIGHT, "1"], 4: b"%PDF"}
    download = archive(
        tmp_path / "in.zip", {canvas.hand_in(n, "hw.ipynb"): works[n] for n in works}
    )
    grade(download, out, "--roster", canvas.export(roster))
    canvas.import_marks(out / "canvas.csv")
    assert canvas.marks == {1: 10, 2: 10, 3: 10}

    canvas.marks |= {1: 9, 4: 5}
    override(out, "s2,adjust,-2,Late <b>")
    grade(download, out, "--roster", canvas.export(roster))
    canvas.import_marks(out / "canvas.csv")
    canvas.import_feedback(out / "feedback.zip")
    assert canvas.marks == {1: 9, 2: 8, 3: 10, 4: 5}
    assert "Late &lt;b&gt;" in json.loads(canvas.attached[2][1])["cells"][0]["source"]
    console.flush()
    assert b"lmaz" in console.buffer.getvalue() and b"Canvas has 9.00" in console.buffer.getvalue()
    assert "Canvas has 9.00" in (out / "report.html").read_text("utf-8")


def test_moodle_groups_in_korean(tmp_path):
    moodle = Moodle(NAMES, "ko", {(3, "1조"): [1, 2], (1, "2조"): [3, 4]}, maximum=10)
    moodle.status = dict.fromkeys([3, 4], "제출 완료 - 2일 3시간 늦음")
    out, roster = tmp_path / "out", tmp_path / "roster.csv"
    works = {moodle.hand_in(1, "hw.ipynb"): RIGHT, moodle.hand_in(3, "hw.ipynb"): NO_HALF}
    download = archive(tmp_path / "in.zip", works)
    rows = grade(download, out, "--roster", moodle.export(roster))
    assert sum("Late: 2일 3시간 늦음" in row["note"] for row in rows.values()) == 2
    moodle.import_feedback(out / "feedback.zip")
    moodle.import_marks(out / "moodle.csv")
    assert moodle.marks[1] == moodle.marks[2] == 10 > (lower := moodle.marks[3]) == moodle.marks[4]
    assert set(moodle.attached) == set(NAMES)

    moodle.now += 3600
    moodle.change(1, mark=7)
    moodle.change(3, comment="Good plots")
    override(out, "s3@example.org,adjust,-1,")
    grade(download, out, "--roster", moodle.export(roster))
    moodle.import_marks(out / "moodle.csv")
    assert moodle.marks == {1: 7, 2: 10, 3: lower - 1, 4: lower}
    assert moodle.entries[3].comment == "Good plots"


def test_a_group_is_named_as_its_worksheet_spells_it(tmp_path):
    moodle = Moodle(NAMES, "en", {(3, "Lab_1: early"): [1, 2], (1, "Lab_2"): [3, 4]}, maximum=10)
    download = archive(tmp_path / "in.zip", {moodle.hand_in(1, "hw.ipynb"): RIGHT})
    grade(download, out := tmp_path / "out", "--roster", moodle.export(tmp_path / "roster.csv"))
    override(out, "Lab_1: early,adjust,-1")
    assert [row["total"] for row in grade(download, out).values()] == ["9", "9"]
