"""Doubt about whose work it is, or which attempt counts; and how the instructor settles it."""

import os

import pytest
from classroom import (
    BLANK,
    HOMEWORK,
    NO_HALF,
    RIGHT,
    archive,
    command,
    dated,
    feedback,
    folder,
    grade,
    notebook,
    override,
    table,
    totals,
)

from lecture_lib import questions
from lecture_lib.cli import main
from lecture_lib.grading import store
from lecture_lib.handouts import dumps, solutions

pytestmark = pytest.mark.usefixtures("no_sandbox")
ROSTER = "Student,ID,SIS User ID,Section,Homework 1 (5)\nAnn,1,70001,S,\nBo,2,70002,S,\n"


@pytest.fixture
def roster(tmp_path):
    (tmp_path / "roster.csv").write_text(ROSTER)
    return "--roster", tmp_path / "roster.csv"


@pytest.mark.parametrize("name", ["homework-1.ipynb", "Bo.ipynb"])
def test_a_mailed_file_with_a_classmates_id_replaces_nothing(tmp_path, roster, name):
    out = tmp_path / "out"
    grade(
        archive(tmp_path / "in.zip", {"ann_1_1_hw.ipynb": notebook(RIGHT, "70001")}), out, *roster
    )
    mailed = folder(tmp_path, {name: notebook(NO_HALF, "70001")}) / name
    assert totals(grade(mailed, out)) == {"ann_1": "10?", f"70001 ({name})": "?"}
    assert name not in feedback(out, "ann_1")
    override(out, f"Bo,file,{name}")
    assert totals(grade(mailed, out)) == {"ann_1": "10", "Bo": "6"}
    assert [row["Homework 1 (5)"] for row in table(out / "canvas.csv")][1:] == ["10", "6"]
    override(out, f"Ann,file,{name}")
    assert totals(grade(mailed, out))["ann_1"] == "6"


def test_a_mailed_file_that_is_called_like_its_senders_upload(tmp_path, roster, capsys):
    uploads = {"ann_1_1_hw.ipynb": notebook(RIGHT, "70001"), "bo_2_2_hw.ipynb": RIGHT}
    grade(archive(tmp_path / "in.zip", uploads), out := tmp_path / "out", *roster)
    grade(mailed := folder(tmp_path, {"hw.ipynb": notebook(NO_HALF, "70001")}) / "hw.ipynb", out)
    override(out, "70001 (hw.ipynb),hw_factor,1", "Bo,file,hw.ipynb,I took your mail.")
    assert main(command(mailed, out)) == 2
    code = capsys.readouterr().err.partition(f"from {mailed}, with the id 70001: ")[2].split()[0]
    path = out / "overrides.csv"
    path.write_bytes(path.read_bytes().replace(b"file,hw.ipynb", f"file,{code}".encode()))
    assert totals(grade(mailed, out)) == {"ann_1": "10", "bo_2": "5"}
    assert "I took your mail." in feedback(out, "bo_2")


def test_without_a_platform_a_second_claim_keeps_the_earlier_mark(tmp_path):
    contents = {"ann.ipynb": notebook(RIGHT, "1"), "bo.ipynb": notebook(RIGHT, "2")}
    grade(folder(tmp_path / "in", contents), out := tmp_path / "out")
    os.utime(mailed := folder(tmp_path, {"hw.ipynb": notebook(NO_HALF, "1")}) / "hw.ipynb", (1, 1))
    assert totals(grade(mailed, out)) == {"1": "10?", "1 (hw.ipynb)": "?", "2": "10"}
    assert totals(grade(mailed, out, "--forget")) == {"1": "10", "2": "10"}


def test_forgetting_a_file_leaves_a_classmates_copy_of_it(tmp_path):
    ann, bo = (f"{who}_assignsubmission_file/hw.ipynb" for who in ("Ann_1", "Bo_2"))
    source, out = folder(tmp_path / "in", {ann: RIGHT, bo: RIGHT}), tmp_path / "out"
    grade(source, out)
    grade(mailed := folder(tmp_path, {"hw.ipynb": RIGHT}) / "hw.ipynb", out)
    assert totals(grade(mailed, out, "--forget")) == {"Ann_1": "10", "Bo_2": "10"}
    assert totals(grade(source / ann, out, "--forget")) == {"Bo_2": "10"}


def test_a_file_that_is_mended_in_its_folder_counts(tmp_path):
    source, out = tmp_path / "in", tmp_path / "out"
    steps = [b"{", notebook(NO_HALF), notebook(NO_HALF, "7"), notebook(RIGHT, "7")]
    found = []
    for time, content in enumerate(steps):
        os.utime(folder(source, {"ann.ipynb": content}) / "ann.ipynb", (time, time))
        found.append(totals(grade(source, out)))
    assert found == [{"ann": "?"}, {"ann": "6"}, {"7": "6"}, {"7": "10"}]


def test_a_new_download_does_not_undo_the_instructors_repair(tmp_path):
    for day, cells in enumerate([NO_HALF, RIGHT, NO_HALF], start=1):
        source = dated(tmp_path / f"{day}.zip", {"a_1_100_hw.ipynb": cells}, day)
        rows = grade(source, tmp_path / "out")
    assert totals(rows) == {"a_1": "10"}


def test_a_fresh_copy_of_older_work_does_not_displace_the_newer(tmp_path):
    for time, cells in enumerate([NO_HALF, RIGHT, NO_HALF]):
        source = folder(tmp_path / str(time), {"ann.ipynb": notebook(cells, "7")})
        os.utime(source / "ann.ipynb", (time, time))
        rows = grade(source, tmp_path / "out")
    assert totals(rows) == {"7": "10?"}
    for time in "12":
        rows = grade(tmp_path / time, tmp_path / "out", "--forget")
    assert rows == {}


def test_files_that_are_equally_new_wait_for_a_choice(tmp_path, capsys):
    out, place = tmp_path / "out", "Ann_7_assignsubmission_file"
    both = {f"{place}/hw_old.ipynb": NO_HALF, f"{place}/hw_final.ipynb": RIGHT}
    source = dated(tmp_path / "both.zip", both, 9)
    assert totals(grade(source, out)) == {"Ann_7": "?"}
    first = dated(tmp_path / "first.zip", {f"{place}/hw_old.ipynb": [*NO_HALF, "1"]}, 2)
    assert totals(grade(first, out)) == {"Ann_7": "6?"}
    override(out, "Ann,file,hw_final.ipynb")
    assert totals(grade(source, out)) == {"Ann_7": "10"}
    assert "overrides.csv now has file hw_final.ipynb" in capsys.readouterr().out
    override(out, "Ann,file,hw_old.ipynb")
    assert main(command(source, out)) == 2
    code = capsys.readouterr().err.split()[-1]
    assert code in (out / "report.html").read_text(encoding="utf-8")
    path = out / "overrides.csv"
    path.write_bytes(path.read_bytes().replace(b"hw_old.ipynb", code.encode()))
    assert totals(grade(source, out)) == {"Ann_7": "6"}


@pytest.mark.parametrize(
    "later", [BLANK, b"%PDF", notebook(RIGHT)[:-60], [*RIGHT, "import absent"]]
)
def test_a_later_attempt_that_earns_no_total_keeps_the_mark(tmp_path, later, capsys):
    grade(archive(tmp_path / "1.zip", {"a_1_1_hw.ipynb": NO_HALF}), out := tmp_path / "out")
    (tmp_path / "1.zip").unlink()
    assert totals(grade(archive(tmp_path / "2.zip", {"a_1_2_hw.ipynb": later}), out)) == {
        "a_1": "6?"
    }
    assert "a (a_1): 6 -> 6 (review): A later attempt does not count" in capsys.readouterr().out


def test_copies_borrowed_ids_and_the_solutions_are_noted(tmp_path, roster):
    key = dumps(solutions(questions.load(HOMEWORK))).replace('\\"solutions\\"', '\\"9\\"')
    contents = {
        "ann_1_1_hw.ipynb": notebook(RIGHT, "70001"),
        "bo_2_2_hw.ipynb": notebook(RIGHT, "70001"),
        "cy_3_3_hw.ipynb": key.encode(),
        "di_4_4_hw.ipynb": BLANK,
        "ed_5_5_hw.ipynb": BLANK,
    }
    rows = grade(archive(tmp_path / "in.zip", contents), tmp_path / "out", *roster)
    assert [row["note"] for row in rows.values()] == [
        "The same file as Bo.",
        "The same file as Ann. The typed id, 70001, is that of Ann.",
        "This is the solutions notebook.",
        "",
        "",
    ]


def test_each_member_of_a_group_has_a_row(tmp_path):
    lines = [
        "Identifier,Full name,Status,Group,Grade,Maximum grade,Last modified (grade)",
        "Participant 1,Ann,Submitted,Red,,10,-",
        "Participant 2,Bo,Submitted,Red,,10,-",
        "Participant 3,Cy,No submission,Blue,,10,-",
    ]
    (roster := tmp_path / "roster.csv").write_text("\n".join(lines))
    source = archive(tmp_path / "in.zip", {"Red_3_assignsubmission_file/hw.ipynb": RIGHT})
    rows = grade(source, out := tmp_path / "out", "--roster", roster)
    assert [row["note"] for row in rows.values()] == ["", ""]
    override(out, "Red_3,adjust,-1", "Bo,adjust,-2")
    assert totals(grade(source, out)) == {"Red_3 (Ann)": "9", "Red_3 (Bo)": "7"}


def test_git_ignores_a_new_folder_but_is_left_alone_in_an_old_one(tmp_path):
    source = archive(tmp_path / "in.zip", {"a_1_1_hw.ipynb": RIGHT})
    for out in tmp_path / "new", tmp_path:
        grade(source, out)
    assert (tmp_path / "new/.gitignore").read_text() == "*\n"
    assert not (tmp_path / ".gitignore").exists()


def test_the_folder_keeps_its_seed_and_admits_one_run_at_a_time(tmp_path, capsys, monkeypatch):
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "settings"))
    source, out = archive(tmp_path / "in.zip", {"a_1_1_hw.ipynb": RIGHT}), tmp_path / "out"
    grade(source, out, "--time-limit", 7)
    plain = ["grade", HOMEWORK, str(source), "--out", str(out)]
    assert main(plain) == 0
    assert "Ran 0 of the 1" in capsys.readouterr().out and not (tmp_path / "settings").exists()
    with store.opened(out, "homework-1"):
        assert main(plain) == 2
    assert "another run" in capsys.readouterr().err


def test_a_copy_of_an_old_moodle_download_does_not_undo_a_resubmission(tmp_path):
    name, out = "Ann_1_assignsubmission_file/hw.ipynb", tmp_path / "out"
    grade(dated(tmp_path / "first.zip", {name: NO_HALF}, 1), out)
    assert totals(grade(dated(tmp_path / "second.zip", {name: RIGHT}, 2), out)) == {"Ann_1": "10"}
    assert totals(grade(dated(tmp_path / "copy.zip", {name: NO_HALF}, 3), out)) == {"Ann_1": "10?"}


def test_a_students_zip_is_as_new_as_its_download_whenever_its_files_were_saved(tmp_path):
    name, out = "Ann_1_assignsubmission_file/hw", tmp_path / "out"
    grade(dated(tmp_path / "first.zip", {f"{name}.ipynb": NO_HALF}, 2), out)
    own = dated(tmp_path / "own.zip", {"hw.ipynb": RIGHT}, 1).read_bytes()
    second = dated(tmp_path / "second.zip", {f"{name}.zip": own}, 3)
    assert totals(grade(second, out)) == {"Ann_1": "10"}


def test_a_late_blackboard_login_is_not_cut_to_a_classmates(tmp_path):
    name, out = "HW_1_{}_attempt_2027-03-0{}-10-00-00_hw.ipynb".format, tmp_path / "out"
    grade(archive(tmp_path / "1.zip", {name("lee", 1): RIGHT, name("kim", 1): RIGHT}), out)
    rows = grade(archive(tmp_path / "2.zip", {name("a_lee", 2): NO_HALF}), out)
    assert totals(rows) == {"a_lee": "6", "kim": "10", "lee": "10"}


def test_a_student_leaves_the_roster_and_canvass_test_student_joins(tmp_path, roster):
    roster[1].write_text(ROSTER + '"Oh, Cy",3,70003,S,\n')
    source = archive(tmp_path / "in.zip", {"ann_1_1_hw.ipynb": RIGHT, "ohcy_3_3_hw.ipynb": RIGHT})
    grade(source, out := tmp_path / "out", *roster)
    override(out, "Oh, Cy,adjust,-1")
    roster[1].write_text(ROSTER + '"Student, Test",9,,S,\n')
    assert totals(grade(source, out)) == {"ann_1": "10", "ohcy_3": "9"}
    assert [row["who"] for row in table(out / "roster-check.csv")] == ["Bo", "ohcy_3"]


def test_a_change_of_group_is_announced_for_the_one_who_moved(tmp_path, capsys):
    header = "Identifier,Full name,Group,Grade,Maximum grade,Last modified (grade)\n"
    work = {"A_7": RIGHT, "B_8": NO_HALF}
    contents = {f"{group}_assignsubmission_file/hw.ipynb": cells for group, cells in work.items()}
    source, roster = archive(tmp_path / "in.zip", contents), tmp_path / "roster.csv"
    for groups in "AAB", "BAB":
        people = enumerate(zip(("Ann", "Bo", "Cy"), groups, strict=True), start=1)
        rows = (f"Participant {k},{name},{group},,10,-\n" for k, (name, group) in people)
        roster.write_text(header + "".join(rows))
        grade(source, tmp_path / "out", "--roster", roster)
    assert "Marks changed: 1.\n  Ann (B_8 (Ann)): 10 -> 6" in capsys.readouterr().out
