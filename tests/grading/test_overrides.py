"""The instructor's own marks, in overrides.csv and typed into grades.csv."""

import csv
import io
from functools import partial
from pathlib import Path

import pytest
from classroom import (
    HOMEWORK,
    NO_HALF,
    RIGHT,
    archive,
    command,
    feedback,
    grade,
    notebook,
    override,
    table,
    totals,
)

from lecture_lib import questions
from lecture_lib.cli import main
from lecture_lib.grading.overrides import read, stamp
from lecture_lib.handouts import dumps, fill


@pytest.fixture
def out(tmp_path):
    return tmp_path / "out"


@pytest.fixture
def regrade(tmp_path, out, no_sandbox):
    """A graded class: Ann has 10, Bo has 6, Cy handed in a PDF, and Di nothing."""
    roster, homework = tmp_path / "roster.csv", tmp_path / "homework.py"
    people = "Ann Lee,1,00701,S,\nBo,2,00702,S,\nCy,3,00703,S,\nDi,4,00704,S,\n"
    roster.write_text(f"Student,ID,SIS User ID,Section,Homework 1 (5)\n{people}")
    homework.write_bytes(Path(HOMEWORK).read_bytes())
    contents = {"ann_1_1_hw.ipynb": notebook(RIGHT, "mine"), "bo_2_2_hw.ipynb": NO_HALF}
    source = archive(tmp_path / "in.zip", contents | {"cy_3_3_hw.pdf": b"%PDF"})
    grade(source, out, "--roster", roster, assignment=homework)
    return partial(grade, source, out, assignment=homework)


def retype(content, student, **cells):
    rows = list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"))))
    writer = csv.DictWriter(text := io.StringIO(), list(rows[0]))
    writer.writeheader()
    writer.writerows(row | cells if row["student"] == student else row for row in rows)
    return text.getvalue().encode()


def type_in(out, student, **cells):
    (out / "grades.csv").write_bytes(
        content := retype((out / "grades.csv").read_bytes(), student, **cells)
    )
    return content


@pytest.mark.parametrize("name", ["ann_1", "Ann Lee", "lee, ann", "701", "1", "mine"])
def test_a_student_is_named_in_any_way(regrade, out, name):
    override(out, f'"{name}",total,3')
    assert totals(regrade())["ann_1"] == "3"


def test_a_name_with_a_comma_needs_no_quotes(regrade, out):
    override(out, "Lee, Ann,hw_penalty,1,Good, but see me", "Lee, Ann,adjust,-10%")
    type_in(out, "bo_2", hw_penalty=2)  # So the file is written again.
    assert totals(regrade()) == {"ann_1": "6.3", "bo_2": "8", "cy_3": "?"}
    assert "Good, but see me" in feedback(out, "ann_1")


def test_ids_that_differ_only_in_case_are_told_apart(tmp_path):
    (path := tmp_path / "overrides.csv").write_text("student,question,points\nBo,j,1\nBo,J,2\n")
    assert [line.question for line in read(path, {"J": 2, "j": 2})] == ["j", "J"]


def test_overrides_compose_and_each_change_is_told(regrade, out, capsys):
    override(out, "Bo,adjust,-10%,Late", "Bo,hw_factor,1", "*,hw_factor,0", "*,adjust,1")
    assert totals(regrade()) == {"ann_1": "9", "bo_2": "5.5", "cy_3": "?"}
    capsys.readouterr()
    override(out, "Bo,hw_penalty,4,Appeal upheld", "Di,total,8,On paper", "Ann Lee,adjust,-10")
    assert totals(regrade()) == {"ann_1": "0", "bo_2": "9.1", "cy_3": "?", "Di": "9"}
    said = capsys.readouterr().out
    assert "Bo (bo_2): 5.5 -> 9.1: overrides.csv now has hw_penalty 4\n" in said
    assert "Di: no mark -> 9" in said
    assert "This is not it" not in feedback(out, "bo_2") and "Late" in feedback(out, "bo_2")
    assert [row["Homework 1 (5)"] for row in table(out / "canvas.csv")][1:] == ["0", "9.1", "9"]


def test_paper_work_needs_every_mark_and_no_roster(regrade, out):
    override(out, "Ed,file,paper", "Ed,hw_penalty,4", "Ed,hw_shrink,3", "Ed,hw_factor,0")
    assert totals(regrade())["Ed"] == "?"
    override(out, "Ed,hw_exempt,1")
    assert totals(regrade())["Ed"] == "8"


def test_a_fixed_or_an_impossible_total_is_named(regrade, out, capsys):
    override(out, "Bo,total,15", "Cy,total,7")
    regrade()
    for text in capsys.readouterr().out, (out / "report.html").read_text(encoding="utf-8"):
        assert "15, is above the maximum of 10" in text and "add up to 6" in text


def test_an_appeal_raises_a_total_that_took_points_off(regrade, out):
    override(out, "Bo,hw_factor,1", "Bo,total,3,Late")
    assert totals(regrade())["bo_2"] == "3"
    override(out, "bo_2,hw_penalty,4,Appeal upheld")
    assert totals(regrade())["bo_2"] == "7"
    type_in(out, "bo_2", hw_factor=2)
    assert totals(regrade())["bo_2"] == "8"
    type_in(out, "bo_2", total=3)
    assert totals(regrade())["bo_2"] == "3"


@pytest.mark.parametrize(
    ("total", "change"),
    [(4, "resubmission"), (4, "pdf"), (4, "key"), (4, "*,hw_penalty,1"), (9, "Bo,hw_penalty,1")],
)
def test_any_other_change_beneath_a_total_sends_it_to_review(regrade, out, tmp_path, total, change):
    override(out, line := f"Bo,total,{total}")
    assert totals(regrade())["bo_2"] == f"{total}"
    homework = regrade.keywords["assignment"]
    if change == "resubmission":
        grade(archive(tmp_path / "2.zip", {"bo_2_9_hw.ipynb": RIGHT}), out, assignment=homework)
    elif change == "pdf":
        grade(archive(tmp_path / "2.zip", {"bo_2_9_hw.pdf": b"%PDF"}), out, assignment=homework)
    elif change == "key":
        homework.write_bytes(homework.read_bytes().replace(b"points=3", b"points=5"))
    else:
        override(out, change)
    rows = regrade()
    assert totals(rows)["bo_2"] == totals(regrade())["bo_2"] == f"{total}?"
    assert ("write adjust,-2" in rows["bo_2"]["note"]) == (total == 4)
    override(out, line)
    assert totals(regrade())["bo_2"] == f"{total}"


def test_a_total_for_paper_work_is_questioned_when_a_notebook_comes(regrade, out, tmp_path):
    override(out, "Cy,total,7", "Di,total,7")
    late = archive(tmp_path / "2.zip", {"cy_3_8_hw.ipynb": RIGHT, "di_4_9_hw.ipynb": NO_HALF})
    assert totals(regrade()).items() >= {"cy_3": "7", "Di": "7"}.items()
    rows = grade(late, out, **regrade.keywords)
    assert totals(rows).items() >= {"cy_3": "7?", "di_4": "7?"}.items()


def test_a_mark_that_is_typed_again_counts_again_but_a_sheet_saved_again_does_not(regrade, out):
    first = type_in(out, "bo_2", hw_penalty=2)
    regrade()
    override(out, "Bo,hw_penalty,3")
    (out / "grades.csv").write_bytes(first)
    assert totals(regrade())["bo_2"] == "9"
    type_in(out, "bo_2", hw_penalty=2)
    assert totals(regrade())["bo_2"] == "8"


def test_a_total_typed_with_its_marks_is_dropped_only_if_they_bring_it_about(regrade, out):
    override(out, "Ann Lee,total,5")
    regrade()
    type_in(out, "ann_1", hw_exempt=0, total=9)
    type_in(out, "bo_2", hw_penalty=1, total=7)
    type_in(out, "cy_3", hw_penalty=4, total=4)
    assert totals(regrade()) == {"ann_1": "9", "bo_2": "7", "cy_3": "4"}
    override(out, "*,hw_factor,0")
    assert totals(regrade())["bo_2"] == "5"


def test_a_written_mark_lapses_with_its_own_answer(tmp_path, out, no_sandbox):
    essay = "assignment.written({!r}, title={!r}, points=2, text='Why?', rubric='Any.')\n"
    homework = tmp_path / "essays.py"
    more = essay.format("one", "One") + essay.format("two", "Two")
    homework.write_bytes(Path(HOMEWORK).read_bytes() + more.encode())

    def hand_in(attempt, **words):
        work = dumps(fill(questions.load(homework), {"hw_exempt": "hw_exempt = 'b'", **words}))
        source = archive(tmp_path / "in.zip", {f"a_1_{attempt}_hw.ipynb": work.encode()})
        return totals(grade(source, out, assignment=homework))

    hand_in(1)
    marks = "".join(f"a_1,{id_},0,,{stamp('')} at 2027-03-01T09:00Z\n" for id_ in ("one", "two"))
    for name in "marks-one.csv", "marks-one (1).csv":
        (out / name).write_text(f"student,question,points,comment,answer\n{marks}")
    assert hand_in(1) == {"a_1": "1"} and len(table(out / "overrides.csv")) == 2
    assert hand_in(2, one="Now I know.") == {"a_1": "?"}


@pytest.mark.parametrize(
    ("text", "comment"),
    [
        (
            "student,question,points,comment\nBo,hw_penalty,1,Good, but see me,ok\n",
            "Good, but see me,ok",
        ),
        ("student;question;points;comment\nBo;hw_penalty;1,0;Good; 2, or 3\n", "Good; 2, or 3"),
        ("student,question,points\nBo,hw_penalty,1,Good, really\n", "Good, really"),
        ('comment,points,question,student\n"One\nTwo",1,hw_penalty,Bo\n', "One\nTwo"),
        ("student,question,points,comment\nBo,hw_penalty,1,\nBo,hw_penalty,,See me\n", "See me"),
    ],
)
def test_a_comment_arrives_whole_and_outlasts_a_retyped_mark(regrade, out, text, comment):
    (out / "overrides.csv").write_text(text)
    assert totals(regrade())["bo_2"] == "7" and comment in feedback(out, "bo_2")
    type_in(out, "bo_2", hw_penalty=2)
    assert totals(regrade())["bo_2"] == "8" and comment in feedback(out, "bo_2")


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("Bo,total,8,5,Good", "is 8,5 one number?"),
        ("Bo,adjust,-2,5%", "is -2,5% one number?"),
        ("Bo,adjust,a lot", "write it like -5"),
        ("Bo,hw_penalty,-1", "is not a mark"),
        ("Bo,8", "'8' is not one of"),
        ("Bob,total,1", "no student is called 'Bob'"),
        (",total,1", "say which student"),
        ("Bo,file,lost.ipynb", "no file called"),
    ],
)
def test_a_line_in_doubt_stops_the_run_and_changes_nothing(regrade, out, capsys, line, message):
    override(out, line)
    before = [(out / name).read_bytes() for name in ("overrides.csv", "grades.csv", "canvas.csv")]
    assert main(command(*regrade.args, **regrade.keywords)) == 2
    error = capsys.readouterr().err
    assert message in error and "line 2" in error
    assert before == [
        (out / name).read_bytes() for name in ("overrides.csv", "grades.csv", "canvas.csv")
    ]


@pytest.mark.parametrize("column", [b"revision", b"my notes"])
def test_a_sheet_that_was_opened_before_a_regrade_changes_one_cell(regrade, out, column, capsys):
    opened = (out / "grades.csv").read_bytes()
    homework = regrade.keywords["assignment"]
    homework.write_bytes(homework.read_bytes().replace(b"0.78125", b"0.5"))
    assert totals(regrade())["ann_1"] == "8"
    assert "10 -> 8: hw_factor regraded after a change in the assignment" in capsys.readouterr().out
    (out / "grades.csv").write_bytes(
        retype(opened, "bo_2", hw_penalty=3).replace(b"revision", column)
    )
    assert totals(regrade()) == {"ann_1": "8", "bo_2": "7", "cy_3": "?"}
    assert len(table(out / "overrides.csv")) == 1


def test_a_typed_total_is_the_total_even_beside_an_adjustment(regrade, out):
    override(out, "Bo,adjust,-25%", "Bo,adjust,1")
    regrade()
    type_in(out, "bo_2", total=8)
    assert totals(regrade())["bo_2"] == "8"


def test_a_name_that_two_people_share_is_refused(regrade, out, tmp_path, capsys):
    (tmp_path / "roster.csv").write_text((tmp_path / "roster.csv").read_text() + "Bo,5,00705,S,\n")
    override(out, "Bo,total,1")
    assert main(command(*regrade.args, **regrade.keywords)) == 2
    assert "several students are called 'Bo'" in capsys.readouterr().err


def test_a_mark_out_of_another_maximum_is_not_uploaded(regrade, out):
    override(out, "Bo,hw_penalty,4", "Cy,total,10", "Ann Lee,hw_penalty,0")
    regrade()
    homework = regrade.keywords["assignment"]
    homework.write_bytes(homework.read_bytes().replace(b"points=4", b"points=14"))
    assert totals(regrade()) == {"ann_1": "6", "bo_2": "10?", "cy_3": "10?"}
    assert [row["ID"] for row in table(out / "canvas.csv")][1:] == ["1"]
    override(out, "Bo,hw_penalty,14", "Cy,total,10")
    assert totals(regrade()) == {"ann_1": "6", "bo_2": "20", "cy_3": "10"}


@pytest.mark.parametrize(("id_", "saved"), [("Yılmaz", "Y?lmaz"), ("202700000123", "2.027E+11")])
def test_a_row_is_known_after_a_spreadsheet_spoils_its_name(tmp_path, out, no_sandbox, id_, saved):
    grade(source := archive(tmp_path / "in.zip", {"hw.ipynb": notebook(NO_HALF, id_)}), out)
    edited = type_in(out, id_, hw_penalty=3)
    (out / "grades.csv").write_bytes(edited.replace(id_.encode(), b"Someone else"))
    assert main(command(source, out)) == 2
    (out / "grades.csv").write_bytes(edited.replace(id_.encode(), saved.encode()))
    assert totals(grade(source, out)) == {id_: "9"}
