"""Whose work is in a download, and which attempt counts. No student code runs here."""

import os
import unicodedata
import zipfile
from dataclasses import replace
from functools import partial

import pytest
from classroom import HOMEWORK, NO_HALF, RIGHT, archive, folder, notebook

from lecture_lib import questions
from lecture_lib.grading import attempts, contents, downloads, grouping, students
from lecture_lib.grading.counting import counting
from lecture_lib.grading.platforms import senders


def found(source):
    """Each student's attempt, with all that speaks against it among its problems."""
    listed = [attempts.Kept(f.path, f.modified, f.read, "") for f in downloads.listing(source)]
    read = partial(contents.read, assignment=questions.load(HOMEWORK))
    chosen = {}
    for student in students.sort(
        grouping.attempts_in(attempts.Download("", listed), read), None, "homework-1.ipynb"
    ).values():
        attempt, doubts = counting(student, lambda _: None)
        if attempt:
            problems = student.problems + attempt.problems + doubts
            chosen[student.key] = replace(attempt, problems=problems)
    return chosen


@pytest.mark.parametrize(
    ("path", "platform", "label"),
    [
        ("student01_4021_90017_hw_2_3_x.ipynb", "Canvas", "student01_4021"),
        ("all/학생02_LATE_4022_90018_과제.ipynb", "Canvas", "학생02_4022"),
        ("student03_4023_text.html", "Canvas", "student03_4023"),
        ("LATE_anon_aB3x9_77_hw.ipynb", "Canvas (anonymous)", "anon_aB3x9"),
        ("Student 04_55_assignsubmission_file_/a_1_2_b.ipynb", "Moodle", "Student 04_55"),
        ("Student 05_56_assignsubmission_file/hw.ipynb", "Moodle", "Student 05_56"),
        ("학생 06_57_assignsubmission_file_hw_1_2_.ipynb", "Moodle", "학생 06_57"),
        ("HW_1_2_s07_attempt_2027-03-02-10-00-00_my_hw.ipynb", "Blackboard", "s07"),
        ("a_8_9_work.zip/b_1_2_hw.ipynb", "Canvas", "a_8"),
        ("A_1_assignsubmission_file_B_2_assignsubmission_file_x.ipynb", "Moodle", "A_1"),
        ("hw_2027_03_02.ipynb", None, None),
        ("20270001_hw.ipynb", None, None),
    ],
)
def test_platform_names(path, platform, label):
    upload = senders.parse(path)
    assert (upload and (upload.sender.platform, upload.sender.label)) == (
        label and (platform, label)
    )


def test_the_latest_attempt_counts_and_a_broken_one_goes_to_review(tmp_path):
    def attempt(user, day, name):
        return f"HW_{user}_attempt_2027-03-{day}-10-00-00{name}"

    contents = {
        attempt("a", 12, "_a.ipynb"): RIGHT,
        attempt("a", 12, ".txt"): b"receipt",
        attempt("a", 12, "_a.pdf"): b"%PDF",
        attempt("a", 11, "_z.ipynb"): NO_HALF,
        attempt("b", 11, "_b.ipynb"): RIGHT,
        attempt("b", 12, "_b.pdf"): b"%PDF",
        attempt("c", 11, ".txt"): b"receipt",
        "d_7_1000_hw-1.ipynb": RIGHT,
        "d_7_999_hw.ipynb": NO_HALF,
        "d_7_1001_hw.py": "\n".join(NO_HALF).encode(),
    }
    students = found(archive(tmp_path / "class.zip", contents))
    assert students["a"].file.name.endswith("_a.ipynb")
    assert students["d_7"].file.name == "d_7_1000_hw-1.ipynb"
    assert [name for name, student in students.items() if student.problems] == ["b", "c"]


def test_without_a_platform_the_typed_id_decides_but_never_hides_work(tmp_path):
    contents = {
        "hw.ipynb": notebook(NO_HALF, "001"),
        "hw (1).ipynb": notebook(RIGHT, "001"),
        "one.ipynb": notebook(RIGHT, "002"),
        "two.ipynb": notebook(RIGHT, "002"),
        "two.pdf": b"%PDF",
        "Student 03/hw.ipynb": [*RIGHT, "import mine"],
        "Student 03/mine.py": b"x = 1",
        "Student 03/plot.png": b"PNG",
        "Student 04/hw.pdf": b"%PDF",
        "__MACOSX/._hw.ipynb": b"\0",
        ".ipynb_checkpoints/hw-checkpoint.ipynb": RIGHT,
    }
    os.utime(folder(tmp_path, contents) / "hw.ipynb", (0, 0))
    students = found(tmp_path)
    assert {name: bool(student.problems) for name, student in students.items()} == {
        "001": False,
        "002 (one.ipynb)": True,
        "002 (two.ipynb)": True,
        "Student 03/hw": False,
        "Student 04/hw": True,
    }
    assert students["001"].file.name == "hw (1).ipynb"
    assert students["Student 03/hw"].code()[1] == {"mine.py": "x = 1"}


@pytest.mark.parametrize(
    ("name", "encoding", "form"),
    [
        ("학생 02", "utf-8", "NFD"),
        ("학생 02", "cp949", "NFC"),
        ("Étudiant 02", "utf-8", "NFD"),
        ("Étudiant 02", "cp437", "NFC"),
        ("Zoë Müller", "cp437", "NFC"),
    ],
)
def test_names_in_zips_that_do_not_state_their_encoding(tmp_path, name, encoding, form):
    raw = unicodedata.normalize(form, name).encode(encoding)
    stand_in = b"Q" * len(raw)
    path = archive(tmp_path / "a.zip", {f"{stand_in.decode()}_5_assignsubmission_file/a.py": RIGHT})
    path.write_bytes(path.read_bytes().replace(stand_in, raw))
    assert list(found(path)) == [f"{name}_5"]


def test_archives_write_nothing_and_expand_only_within_limits(tmp_path, monkeypatch):
    monkeypatch.setattr(downloads, "MAX_FILE", 10**6)
    inner = archive(tmp_path / "inner.zip", {"hw/hw.ipynb": RIGHT}).read_bytes()
    large = archive(tmp_path / "large.zip", {f"{k}.ipynb": bytes(10**6) for k in range(3)})
    contents = {
        "../a_1_1_hw.ipynb": RIGHT,
        f"{tmp_path}/b_2_2_hw.ipynb": RIGHT,
        "c_3_3_hw.ipynb": bytes(10**7),
        "d_4_4_hw.zip": inner,
        "e_5_5_hw.zip": large.read_bytes(),
    }
    (tmp_path / "down").mkdir()
    path = archive(tmp_path / "down/class.zip", contents)
    before = set(tmp_path.rglob("*"))
    problems = {name: " ".join(student.problems) for name, student in found(path).items()}
    assert set(tmp_path.rglob("*")) == before
    assert [name for name in problems if not problems[name]] == ["a_1", "b_2", "d_4"]
    assert "limit of 1 MB" in problems["c_3"] and "limit of 1 MB" in problems["e_5"]
    monkeypatch.setattr(downloads, "MAX_DOWNLOAD", 100)
    with pytest.raises(ValueError, match="more than the limit"):
        found(path)


def test_a_damaged_member_spoils_only_itself(tmp_path):
    with zipfile.ZipFile(tmp_path / "a.zip", "w") as zipped:
        zipped.writestr("a.ipynb", notebook([*RIGHT, "# intact"]))
        zipped.writestr("b.ipynb", notebook(RIGHT))
    (tmp_path / "a.zip").write_bytes(
        (tmp_path / "a.zip").read_bytes().replace(b"intact", b"broken")
    )
    assert [bool(s.problems) for s in found(tmp_path / "a.zip").values()] == [True, False]


def test_names_that_only_look_like_canvas_do_not_merge_students(tmp_path):
    contents = {f"hw_1_{id_}_mine.ipynb": notebook(RIGHT, id_) for id_ in ("901", "902")}
    assert list(found(folder(tmp_path, contents))) == ["901", "902"]


def test_a_link_is_not_followed(tmp_path):
    folder(tmp_path, {"solution.ipynb": RIGHT, "in/a.ipynb": RIGHT})
    (tmp_path / "in/b.ipynb").symlink_to(tmp_path / "solution.ipynb")
    assert "link" in found(tmp_path / "in")["b"].problems[0]
