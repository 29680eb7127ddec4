"""Rosters as spreadsheets save them, and whose row a submission is."""

import openpyxl
import pytest
from imitations import LANGUAGES, Moodle, load, save

from lecture_lib.grading import spreadsheets
from lecture_lib.grading.platforms import rosters
from lecture_lib.grading.platforms.senders import Sender

PLAIN = "학번,이름\n00123,학생 01\n00124,학생 02\n"
CANVAS = """Student,ID,SIS User ID,SIS Login ID,Section,Quiz (7),Homework 1 (8),Current Score
,,,,,,Manual Posting,
    Points Possible,,,,,5.00,20.00,(read only)
"01, Student",41,2027001,s01,A,4.00,,80
학생 02,42,2027002,s02,A,5.00,EX,100
"""


def roster(tmp_path, text, encoding="utf-8"):
    (tmp_path / "roster.csv").write_bytes(text.encode(encoding))
    return rosters.read(tmp_path / "roster.csv")


def found(listed, *clues):
    return [person.name for person in rosters.find(listed, *clues)]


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
    assert found(listed, None, "00123") == ["학생 01"]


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
    assert rosters.find(listed, Sender("Moodle", "7", "Student 01"))[0].ids == ("2027001",)


@pytest.mark.parametrize(
    ("text", "message"),
    [("id\n2.03E+09\n", "line 2: the id 2.03E.09 was rounded"), ("a,b\n1,2\n", "header row")],
)
def test_a_roster_that_cannot_be_trusted_is_refused(tmp_path, text, message):
    with pytest.raises(ValueError, match=message):
        roster(tmp_path, text)


def test_the_platform_outranks_a_typed_id(tmp_path):
    listed = roster(tmp_path, CANVAS)
    assert found(listed, Sender("Canvas", "41"), "2027002") == ["01, Student"]
    assert found(listed, Sender("Canvas", "99"), "2027002") == []
    assert found(listed, None, "S02") == found(listed, None, "", "hw 2027002.ipynb") == ["학생 02"]


def test_a_name_that_two_people_share_finds_neither(tmp_path):
    listed = roster(tmp_path, "id,name\n1,Kim Min\n2,Min Kim\n")
    assert found(listed, None, "Kim Min") == []
    assert len(rosters.called(listed, "kim min")) == 2 and len(rosters.called(listed, "02")) == 1


@pytest.mark.parametrize("language", LANGUAGES)
def test_moodle_says_who_was_late(tmp_path, language):
    moodle = Moodle(dict.fromkeys(range(1, 6), "A"), language, {(9, "Team - 2nd"): range(1, 6)})
    moodle.status = {
        1: "Submitted for grading - 2 days 3 hours late - Graded",
        2: "제출 완료 - 2일 3시간 늦음",
        3: "Submitted for grading - Extension granted until: Monday, 8 March 2027, 9:00 AM",
        4: "No submission - Assignment is overdue by: 4 days",
    }
    listed = rosters.read(moodle.export(tmp_path / "worksheet.csv"))
    assert [p.late for p in listed.people] == ["2 days 3 hours late", "2일 3시간 늦음", "", "", ""]
    assert rosters.called(listed, "s3@example.org") == [listed.people[2]]


def worksheet(tmp_path, language, edit):
    moodle = Moodle({1: "Ann", 2: "Bo"}, language, {(9, "Red"): [1, 2]})
    rows = load(moodle.export(tmp_path / "worksheet.csv"), "utf-8")
    return rosters.read(save(tmp_path / "worksheet.csv", edit(rows)))


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("above", [["Homework 1"], ["Details", *[""] * 4, "Marks"]])
def test_a_row_above_a_worksheets_header_is_passed_over(tmp_path, language, above):
    listed = worksheet(tmp_path, language, lambda rows: [above, *rows])
    assert listed.header[0] == LANGUAGES[language].partition("|")[0]
    assert found(listed, Sender("Moodle", "9", "Red")) == ["Ann", "Bo"]


@pytest.mark.parametrize(
    "edit",
    [
        lambda rows: [row[::-1] for row in rows],
        lambda rows: [*rows[:2], [*rows[2][:5], "absent", *rows[2][6:]]],
    ],
)
def test_an_edited_worksheet_is_read_by_its_titles_or_refused(tmp_path, edit):
    assert [person.platform_id for person in worksheet(tmp_path, "en", edit).people] == ["1", "2"]
    with pytest.raises(ValueError, match="moved or a grade is not a number"):
        worksheet(tmp_path, "ko", edit)


def test_a_class_list_with_marks_is_no_worksheet(tmp_path):
    assert not roster(tmp_path, "id,name,mark,out of\ns01,A,,100\ns02,B,5,100\n").platform
    rows = "".join(f"2027-03-02 10:0{k},s0{k},Student {k},CS101,2027\n" for k in (1, 2))
    assert not roster(tmp_path, f"time,login,name,course,year\n{rows}").platform


def test_text_never_becomes_a_formula(tmp_path):
    cells = ["=1+1", "+a", "-2+3", "@a", " =a", "-", "-1.5"]
    (tmp_path / "a.csv").write_bytes(data := spreadsheets.render([cells]))
    assert data.decode("utf-8-sig").strip() == "'=1+1,'+a,'-2+3,'@a,' =a,-,-1.5"
    assert spreadsheets.read(tmp_path / "a.csv") == [(1, cells)]
