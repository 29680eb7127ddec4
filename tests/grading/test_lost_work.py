"""Several files from one student, and work that arrives after the class was graded."""

import pytest
from classroom import (
    BLANK,
    NO_HALF,
    PENALTY,
    RIGHT,
    SETUP,
    SHRINK,
    VALUES,
    archive,
    folder,
    grade,
    needs_bubblewrap,
    notebook,
    table,
    totals,
)

pytestmark = needs_bubblewrap


def test_no_file_hides_the_answers_in_another(tmp_path):
    contents = {
        "blank_11_1_mine.ipynb": RIGHT,
        "blank_11_2_handout.ipynb": BLANK,
        "script_12_3_mine.py": "\n".join(RIGHT).encode(),
        "script_12_4_handout.ipynb": BLANK,
        "halves_13_5_one.ipynb": [SETUP, PENALTY],
        "halves_13_6_two.ipynb": [SETUP, SHRINK, VALUES],
        "modules_14_7_hw.ipynb": [SETUP, "from first import *", SHRINK, VALUES],
        "modules_14_8_first.py": b"from second import f\nhw_penalty = f",
        "modules_14_9_second.py": PENALTY.replace("hw_penalty", "f").encode(),
        "retyped_15_10_hw.ipynb": notebook(NO_HALF, "2027001"),
        "retyped_15_11_hw.ipynb": notebook(RIGHT, "20270015"),
        **{f"many_16_{k}_hw.ipynb": notebook(RIGHT, "20270016") for k in range(20, 25)},
        "HW_again_attempt_2027-03-01-10-00-00_hw.ipynb": RIGHT,
        "HW_again_attempt_2027-03-02-10-00-00_hw.ipynb": BLANK,
    }
    rows = grade(archive(tmp_path / "in.zip", contents), tmp_path / "out")
    assert totals(rows) == {
        **dict.fromkeys(["blank_11", "script_12", "modules_14", "many_16"], "10"),
        **dict.fromkeys(["halves_13", "retyped_15"], "?"),
        "again": "10?",
    }
    assert "hw_penalty" in rows["halves_13"]["note"]


@pytest.mark.parametrize("kind", [b"markdown", b"raw"])
def test_an_answer_turned_into_text_goes_to_review(tmp_path, kind):
    content = notebook([PENALTY, SETUP, SHRINK, VALUES]).replace(b"code", kind, 1)
    row = grade(folder(tmp_path / "in", {"hw.ipynb": content}), tmp_path / "out")["hw"]
    assert (row["status"], row["hw_penalty"], row["hw_shrink"]) == ("review", "", "3")
    assert "text cell" in row["note"]


def test_logins_that_end_alike_are_different_students(tmp_path):
    work = {"one_x": RIGHT, "two_x": NO_HALF, "three_y": RIGHT}
    contents = {f"HW_1_{k}_attempt_2027-03-01-10-00-00_hw.ipynb": c for k, c in work.items()}
    (roster := tmp_path / "roster.csv").write_text("username,name\none_x,A\ntwo_x,B\nthree_y,C\n")
    rows = grade(archive(tmp_path / "in.zip", contents), tmp_path / "out", "--roster", roster)
    assert {row["name"]: row["total"] for row in rows.values()} == {"A": "10", "B": "8", "C": "10"}
    late = archive(tmp_path / "late.zip", {"HW_1_two_x_attempt_2027-03-05-10-00-00_a.ipynb": RIGHT})
    assert totals(grade(late, tmp_path / "out")) == dict.fromkeys(work, "10")


def test_late_work_outlasts_a_rerun_of_the_first_download(tmp_path):
    out = tmp_path / "out"
    first = archive(tmp_path / "first.zip", {"a_1_1_hw.ipynb": NO_HALF, "b_2_2_hw.pdf": b"%PDF"})
    late = folder(tmp_path / "late", {"a_1_3_hw.ipynb": RIGHT, "b_2_4_hw.ipynb": RIGHT})
    assert totals(grade(first, out)) == {"a_1": "8", "b_2": "?"}
    for source in late, first, late, first:
        assert totals(grade(source, out)) == {"a_1": "10", "b_2": "10"}


def test_a_new_download_under_the_old_name_keeps_the_class(tmp_path):
    grade(archive(tmp_path / "in.zip", {"a_1_1_hw.ipynb": RIGHT}), tmp_path / "out")
    rows = grade(archive(tmp_path / "in.zip", {"b_2_2_hw.ipynb": NO_HALF}), tmp_path / "out")
    assert totals(rows) == {"a_1": "10", "b_2": "8"}
    for student in "78":
        folder(tmp_path, {"hw.ipynb": notebook(RIGHT, student)})
        rows = grade(tmp_path / "hw.ipynb", tmp_path / "out")
    assert set(rows) == {"a_1", "b_2", "7", "8"}


def test_a_file_sent_by_mail_reaches_the_platforms_sheet(tmp_path):
    out, roster = tmp_path / "out", tmp_path / "roster.csv"
    roster.write_text("Student,ID,SIS User ID,Section,Homework 1 (5)\nA,1,701,S,\nB,2,702,S,\n")
    contents = {"a_1_1_hw.pdf": b"%PDF", "b_2_2_hw.ipynb": notebook(NO_HALF, "702")}
    first = archive(tmp_path / "first.zip", contents)
    grade(first, out, "--roster", roster)
    mailed = folder(tmp_path, {"hw.ipynb": notebook(RIGHT, "701")}) / "hw.ipynb"
    for source in mailed, first, mailed:
        assert totals(grade(source, out)) == {"a_1": "10", "b_2": "8"}
    assert [row["Homework 1 (5)"] for row in table(out / "canvas.csv")] == ["10", "10", "8"]
