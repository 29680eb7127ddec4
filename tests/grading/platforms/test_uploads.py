"""Our files under each platform's own rules: an upload, edits there, a regrade, another upload."""

import io
import json
import zipfile

import nbformat
import pytest
from imitations import LANGUAGES, Canvas, Moodle

from lecture_lib.grading.platforms import rosters, senders, uploads

NAMES = {1: "Kaya, İbrahim", 2: "ใจดี, สมศักดิ์", 3: "학생, 03", 4: "O'Neil, Ann"}


class Course:
    """Stands for the grader: it knows each file's total, out of 10."""

    def __init__(self, platform, folder):
        self.platform, self.out, self.roster = platform, folder / "out", folder / "roster.csv"
        self.files = {id_: platform.hand_in(id_, "hw.ipynb") for id_ in platform.students}
        self.out.mkdir()
        self.download()

    def download(self):
        self.later()
        self.platform.export(self.roster)

    def later(self):
        if isinstance(self.platform, Moodle):
            self.platform.now += 3600

    def type_in(self, id_, mark):
        self.later()
        if isinstance(self.platform, Moodle):
            self.platform.change(id_, mark=mark)
        else:
            self.platform.marks[id_] = mark

    def grade(self, totals, column=None):
        roster, results = self.roster and rosters.read(self.roster), []
        for id_, total in totals.items():
            page = self.out / f"{id_}.html"
            page.write_text(f"<main>\n<p>For {id_}:\n\n{total} &lt; 11</p></main>", "utf-8")
            sender = senders.parse(self.files[id_]).sender
            for person in rosters.find(roster, sender) if roster else [None]:
                results.append(uploads.Result(person, sender, self.files[id_], total, page))
        written = uploads.write(self.out, roster, ["Homework 1"], 10, column, results)
        self.said = "\n".join(written.lines)
        return {int(person.platform_id): note for person, note in written.notes.items()}

    def upload(self, suffix="", **options):
        self.later()
        name = type(self.platform).__name__.lower()
        self.platform.import_marks(self.out / f"{name}{suffix}.csv", **options)
        return self.platform.marks


PLATFORMS = {
    "Canvas": lambda: Canvas(NAMES, points=100),
    "Canvas, names split": lambda: Canvas(NAMES, points=100, split_names=True),
    **{f"Moodle, {code}": lambda code=code: Moodle(NAMES, code) for code in LANGUAGES},
}


@pytest.fixture(params=PLATFORMS)
def course(request, tmp_path):
    """A course after its first upload, with student 4 in review."""
    course = Course(PLATFORMS[request.param](), tmp_path)
    assert not course.grade({1: 10, 2: 6, 3: 7.25, 4: None})
    course.platform.import_feedback(course.out / "feedback.zip")
    assert course.upload() == {1: 100, 2: 60, 3: 72.5}
    assert not list(course.out.glob("*-changes.csv"))
    return course


def test_with_a_new_roster_corrections_arrive_and_typed_marks_stay(course):
    course.type_in(3, 80)
    course.type_in(4, 50)
    course.download()
    notes = course.grade({1: 10, 2: 9, 3: 7.5, 4: None})
    assert course.upload() == {1: 100, 2: 90, 3: 80, 4: 50}
    assert list(notes) == [3] and "has 80.00" in notes[3] and "is 75" in notes[3]
    assert notes[3] in course.said

    # Once the two agree, the mark follows later changes again.
    assert not course.grade({3: 8})
    course.download()
    assert not course.grade({3: 8.5})
    assert course.upload()[3] == 85


def test_with_the_old_roster_only_the_changes_are_sent(course):
    course.type_in(3, 80)
    for total in 9, 6, 8, 8:  # Runs without an upload between them lose nothing.
        course.grade({1: 10, 2: total, 3: 7.25, 4: 5})
    assert "-changes.csv" in course.said and "Ann" in course.said
    assert course.upload("-changes") == {1: 100, 2: 80, 3: 80, 4: 50}
    course.grade({1: 10, 2: 6, 3: 7.25, 4: 5})
    assert course.upload("-changes") == {1: 100, 2: 60, 3: 80, 4: 50}


def test_an_earlier_mark_that_is_typed_back_stays(course):
    for _ in range(2):
        course.download()
        course.grade({2: 9})
        course.upload()
    course.type_in(2, 60)
    course.download()
    assert list(course.grade({2: 9})) == [2]
    assert course.upload()[2] == 60


def test_a_folder_of_version_1_knows_its_marks_from_its_sheet(course):
    (course.out / ".records" / "uploads.json").unlink()
    if isinstance(course.platform, Moodle):  # That version wrote the whole worksheet.
        course.platform.export(course.out / "moodle.csv")
    course.type_in(3, 80)
    course.download()
    assert list(course.grade({2: 9, 3: 7.25})) == [3]
    assert course.upload() == {1: 100, 2: 90, 3: 80}


def test_each_student_gets_their_own_feedback(course):
    assert set(course.platform.attached) == set(NAMES)
    for id_, (_, content) in course.platform.attached.items():
        assert f"For {id_}:" in content.decode()


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("overwrite", [False, True])
def test_moodle_keeps_comments(tmp_path, language, overwrite):
    course = Course(moodle := Moodle(NAMES, language), tmp_path)
    course.grade({1: 5, 2: 6})
    course.upload()
    moodle.change(1, comment="See me")
    course.download()
    moodle.change(2, comment="Typed after the download")
    course.grade({1: 7, 2: 6})
    assert course.upload(overwrite=overwrite) == {1: 70, 2: 60}
    assert [moodle.entries[n].comment for n in (1, 2)] == ["See me", "Typed after the download"]


@pytest.mark.parametrize("language", LANGUAGES)
def test_moodle_keeps_a_mark_typed_after_the_download(tmp_path, language):
    course = Course(Moodle(NAMES, language), tmp_path)
    course.type_in(1, 33)
    course.grade({1: 5, 2: 6})
    assert course.upload() == {1: 33, 2: 60}


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_member_of_a_moodle_group_gets_its_mark(tmp_path, language):
    # The groups' ids are also participants' ids.
    groups = {(3, "Team_1.1: 강"): [1, 2], (1, "Team 11 강"): [3], (0, "Default group"): [4]}
    course = Course(moodle := Moodle(NAMES, language, groups), tmp_path)
    course.grade({1: 9, 3: 4, 4: 2})
    assert course.upload() == {1: 90, 2: 90, 3: 40, 4: 20}
    moodle.import_feedback(course.out / "feedback.zip")
    assert b"For 1:" in moodle.attached[2][1] and b"For 3:" in moodle.attached[3][1]

    roster = rosters.read(course.roster)
    assert not rosters.find(roster, senders.Sender("Moodle", "2", "A renamed group"))
    (own,) = rosters.find(roster, senders.Sender("Moodle", "3", "Team 11 강-학생, 03"))
    assert own.platform_id == "3"


def test_moodle_without_a_worksheet_gets_nothing_that_could_reach_a_stranger(tmp_path):
    course = Course(Moodle(NAMES, groups={(3, "Team"): [1, 2]}), tmp_path)
    course.roster = None
    course.grade({1: 9})
    assert "--roster" in course.said and not (course.out / "feedback.zip").exists()


def test_what_moodle_would_skip_is_named(tmp_path):
    course = Course(Moodle(NAMES), tmp_path)
    text = course.roster.read_text("utf-8")
    course.roster.write_text("No".join(text.rsplit("Yes", 1)), "utf-8")
    notes = course.grade({1: 10.5, 4: 3})
    assert "105 is above Moodle's maximum" in notes[1] and "locked" in notes[4]
    assert course.upload() == {1: 100}


def test_moodle_may_round_what_it_shows(tmp_path):
    course = Course(Moodle(NAMES), tmp_path)
    course.grade({1: 7.26})
    course.upload()
    course.download()
    text = course.roster.read_text("utf-8")
    course.roster.write_text(text.replace("72.60,", "73,").replace("100.00", "100"), "utf-8")
    assert not course.grade({1: 8})


def test_canvas_keeps_an_excuse_its_points_and_its_other_columns(tmp_path):
    canvas = Canvas(NAMES, points=0)  # Extra credit.
    canvas.marks[2] = "EX"
    course = Course(canvas, tmp_path)
    canvas.exam[1] = "58.00"
    assert list(course.grade({1: 11, 2: 5})) == [2]
    assert (course.upload(), canvas.points, canvas.exam[1]) == ({1: 11, 2: "EX"}, 0, "58.00")


@pytest.mark.parametrize("title", ["Midterm exam", "Homework 10", "Homework 1 quiz"])
def test_canvas_fills_no_column_of_another_name(tmp_path, title):
    course = Course(Canvas(NAMES, title), tmp_path)
    only = tmp_path / "only.csv"
    only.write_text(f"Student,ID,Section,{title} (8)\nA,1,S,\n")
    for path in course.roster, only:
        with pytest.raises(ValueError, match="--column"):
            uploads.plan(rosters.read(path), ["Homework 1"], 10, None)
    for column in title, "8", f"{title} (8)":
        course.grade({1: 5}, column)
        assert course.upload() == {1: 10}


def test_no_upload_is_advised_while_nobody_has_a_total(tmp_path):
    course = Course(Moodle(NAMES), tmp_path)
    course.grade({1: None})
    assert course.said == "No student has a total to upload to Moodle yet."


def test_canvas_needs_no_roster(tmp_path):
    course = Course(Canvas(NAMES), tmp_path)
    course.roster = None
    course.grade({1: 5, 2: None})
    course.type_in(2, 9)
    assert course.upload() == {1: 5, 2: 9}


def test_canvas_feedback_opens_under_the_students_own_file_name(tmp_path):
    course = Course(canvas := Canvas(NAMES), tmp_path)
    course.files[2] = canvas.hand_in(2, "hw_2_3.py")
    course.files[3] = canvas.hand_in(3, "work.zip") + "/hw.ipynb"
    course.files[4] = canvas.hand_in(4, "hw.pdf")
    course.grade(dict.fromkeys(NAMES, 5))
    canvas.import_feedback(course.out / "feedback.zip")
    opened = dict(canvas.attached.values())
    assert list(opened) == ["hw.ipynb", "hw_2_3.py", "work.zip"] and "Ann" in course.said
    nbformat.validate(notebook := json.loads(opened["hw.ipynb"]))
    source = notebook["cells"][0]["source"]
    assert "5 &lt; 11" in source and "\n\n" not in source
    assert opened["hw_2_3.py"] == b"# For 2:\n# 5 < 11\n"
    assert b"For 3:" in zipfile.ZipFile(io.BytesIO(opened["work.zip"])).read("feedback.html")
