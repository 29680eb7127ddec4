"""Rosters as spreadsheets save them, and the sheets that go back to the platform."""

import csv
import io

import openpyxl
import pytest

from lecture_lib.grading import spreadsheets
from lecture_lib.grading.platforms import rosters, sheets
from lecture_lib.grading.records import Record

PLAIN = "학번,이름\n00123,학생 01\n00124,학생 02\n"
CANVAS = """Student,ID,SIS User ID,SIS Login ID,Section,Quiz (7),Homework 1 (8),Current Score
,,,,,,Manual Posting,
    Points Possible,,,,,5.00,20.00,(read only)
"01, Student",41,2027001,s01,A,4.00,,80
학생 02,42,2027002,s02,A,5.00,EX,100
"""
MOODLE = """{},Full name,Email address,Status,{}
{} 71,Student 01,s01@example.org,Submitted,,"100,00",Yes,-,
{} 72,학생 02,s02@example.org,No submission,,"100,00",Yes,-,
"""


def roster(tmp_path, text, encoding="utf-8"):
    (tmp_path / "roster.csv").write_bytes(text.encode(encoding))
    return rosters.read(tmp_path / "roster.csv")


def record(student, **fields):
    return Record(student, "", f"{student}.ipynb", "", **fields)


def filled(listed, **options):
    sheet = sheets.plan(listed, ["Homework 1"], 10, options.get("column"))
    data = sheet.filled({listed.people[0]: 0.75})
    assert data.startswith(b"\xef\xbb\xbf")  # Without this mark, Excel garbles Hangul.
    return list(csv.reader(io.StringIO(data.decode("utf-8-sig"))))


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (PLAIN, "utf-8-sig"),
        (PLAIN.replace("\n", "\r\n"), "cp949"),
        (PLAIN.replace(",", "\t"), "utf-16"),
        ("sep=;\n" + PLAIN.replace(",", ";"), "utf-8"),
        ("Class list, spring\n\n" + PLAIN + ",\n", "utf-8"),
        (PLAIN.replace("00123", "123.0").replace("학번", " Student ID "), "utf-8"),
    ],
)
def test_a_roster_however_it_was_saved(tmp_path, text, encoding):
    listed = roster(tmp_path, text, encoding)
    assert [person.name for person in listed.people] == ["학생 01", "학생 02"]
    assert rosters.match(listed, [record("a", typed_id="00123")])["a"].name == "학생 01"


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
@pytest.mark.parametrize("name", ["Muë Lîvâ-Feçväné", "Étudiant 01", "Schüler 01"])
def test_accents_are_not_taken_for_hangul(tmp_path, name, encoding):
    assert roster(tmp_path, f"id,name\n1,{name}\n", encoding).people[0].name == name


def test_a_workbook(tmp_path):
    book = openpyxl.Workbook()
    for row in ["Class list"], ["Last name", "First name", "ID"], ["01", "Student", 2027001]:
        book.active.append(row)
    book.save(tmp_path / "a.xlsx")
    listed = rosters.read(tmp_path / "a.xlsx")
    assert rosters.match(listed, [record("a", name="Student 01")])["a"].ids == ("2027001",)


@pytest.mark.parametrize(
    ("text", "message"),
    [("id\n2.03E+09\n", "line 2: the id 2.03E.09 was rounded"), ("a,b\n1,2\n", "header row")],
)
def test_a_roster_that_cannot_be_trusted_is_refused(tmp_path, text, message):
    with pytest.raises(ValueError, match=message):
        roster(tmp_path, text)


def test_a_typed_id_cannot_take_a_classmates_row(tmp_path):
    listed = roster(tmp_path, CANVAS)
    owner = record("owner", platform="Canvas", platform_id="41", typed_id="2027002")
    assert list(rosters.match(listed, [record("a", typed_id="2027001"), owner])) == ["owner"]
    assert rosters.match(listed, [owner])["owner"].name == "01, Student"
    assert not rosters.match(listed, [record("a", typed_id="s02"), record("b", typed_id="2027002")])


def test_canvas_gets_only_this_column_scaled_and_keeps_other_grades(tmp_path):
    assert filled(roster(tmp_path, CANVAS)) == [
        ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", "Homework 1 (8)"],
        ["Points Possible", "", "", "", "", "20"],
        ["01, Student", "41", "2027001", "s01", "A", "15"],
        ["학생 02", "42", "2027002", "s02", "A", "EX"],
    ]
    assert filled(roster(tmp_path, CANVAS), column="7")[2][-1] == "3.75"
    other = filled(roster(tmp_path, CANVAS.replace("Homework 1", "Homework 10")))
    assert [row[-1] for row in other] == ["Homework 1", "10", "7.5", ""]
    alone = "Student,ID,Section,HW4 (9)\nStudent 01,41,A,\n"
    assert [row[-1] for row in filled(roster(tmp_path, alone))] == ["HW4 (9)", "10", "7.5"]
    with pytest.raises(ValueError, match="--column"):
        filled(roster(tmp_path, CANVAS), column="Exam")


@pytest.mark.parametrize(
    ("identifier", "columns", "word"),
    [
        (
            "Identifier",
            "Grade,Maximum Grade,Grade can be changed,Last modified (grade),Feedback",
            "Participant",
        ),
        ("식별자", "성적,최고 성적,성적 변경 가능,최종 수정 (성적),피드백", "참여자"),
        (
            "ID",
            "Bewertung,Bestwertung,Bewertung kann geändert werden,Zuletzt,Feedback",
            "Teilnehmer/in",
        ),
    ],
)
def test_moodle_in_any_language(tmp_path, identifier, columns, word):
    text = MOODLE.format(identifier, columns, word, word)
    listed = roster(tmp_path, text)
    assert rosters.match(listed, [record("a", platform="Moodle", platform_id="71")])
    expected = list(csv.reader(io.StringIO(text)))
    expected[1][4] = "75"
    assert filled(listed) == expected


def test_text_never_becomes_a_formula(tmp_path):
    cells = ["=1+1", "+a", "-2+3", "@a", " =a", "-", "-1.5"]
    (tmp_path / "a.csv").write_bytes(data := spreadsheets.render([cells]))
    assert data.decode("utf-8-sig").strip() == "'=1+1,'+a,'-2+3,'@a,' =a,-,-1.5"
    assert spreadsheets.read(tmp_path / "a.csv") == [(1, cells)]
