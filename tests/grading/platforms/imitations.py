"""Canvas and Moodle as far as marks go in and out, with the rules that their sources apply.

Canvas: lib/gradebook_importer.rb, lib/content_zipper.rb, and infer_comment_context_from_filename
in the assignment's model. Moodle, under mod/assign: gradingtable.php, classes/downloader.php,
feedback/offline/{locallib,importgradeslib}.php and feedback/file/importziplib.php.
Nothing here uses lecture_lib.
"""

import csv
import os
import re
import time
import zipfile
from dataclasses import dataclass
from datetime import UTC, datetime


def save(path, rows):
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(rows)
    return path


def load(path, encoding):
    with path.open(encoding=encoding, newline="") as file:
        return list(csv.reader(file))


class Canvas:
    """`students` maps a user id to a name, written "Last, First"."""

    def __init__(self, students, title="Homework 1", points=20, split_names=False):
        self.students, self.title, self.points = students, title, points
        self.split_names = split_names
        self.marks, self.exam = {}, dict.fromkeys(students, "55.00")
        self.uploads, self.attached = {}, {}

    def hand_in(self, id_, name):
        """The name of this file in the download."""
        self.uploads[id_, attachment := 900 + len(self.uploads)] = name
        who = re.sub(r"[\s,'-]", "", self.students[id_].lower())
        return f"{who}_{id_}_{attachment}_{name}"

    def export(self, path):
        names = ["LastName", "FirstName"] if self.split_names else ["Student"]
        header = [*names, "ID", "SIS User ID", "SIS Login ID", "Section"]
        rows = [
            [*header, "Exam (7)", f"{self.title} (8)", "Current Score"],
            ["    Points Possible", *[""] * (len(header) - 1), "60", self.points, "(read only)"],
        ]
        for id_, name in self.students.items():
            mark = self.marks.get(id_, "")
            shown = mark if isinstance(mark, str) else f"{mark:.2f}"
            who = name.split(", ") if self.split_names else [name]
            rows.append([*who, id_, f"2027{id_}", f"s{id_}", "A", self.exam[id_], shown, "80"])
        return save(path, rows)

    def import_marks(self, path):
        header, *rows = load(path, "utf-8")  # A byte-order mark stays in the first title.
        split = header[:2] == ["LastName", "FirstName"]
        assert len(header) > 3 + split and "ID" in header[1 + split], "Invalid header row"
        assert split or "Student" in header[0], "Invalid header row"
        section = 2 + split
        if header[section] == "SIS Login ID":
            section += 1
        elif header[section : section + 2] == ["SIS User ID", "SIS Login ID"]:
            section += 2
        assert "Section" in header[section], "Invalid header row"
        for column, title in list(enumerate(header))[section + 1 :]:
            book = self.exam if title.endswith("(7)") else self.marks
            for row in rows:
                if "Points Possible" in row[0]:
                    self.points = float(row[column])
                elif row[column].strip():
                    book[int(row[1 + split])] = float(row[column])
                else:
                    book.pop(int(row[1 + split]), None)

    def import_feedback(self, path):
        """Each file becomes a comment, under the name of the student's own upload."""
        with zipfile.ZipFile(path) as archive:
            for name in archive.namelist():
                id_, attachment = [int(part) for part in name.split("_") if part.isdigit()][:2]
                self.attached[id_] = self.uploads[id_, attachment], archive.read(name)


# The identifier's title and prefix; name, address, status, group; grade, maximum, can be changed;
# the two times; comments. Only the layout matters: some of these are model-translated.
LANGUAGES = {
    "en": "Identifier|Participant |Full name|Email address|Status|Group|Grade|Maximum grade|"
    "Grade can be changed|Last modified (submission)|Last modified (grade)|Feedback comments",
    "ko": "식별자|참여자|이름|이메일 주소|상태|모둠|성적|최고 성적|성적 변경 가능|"
    "최종 수정 (제출)|최종 수정 (성적)|피드백 코멘트",
    "ro": "Identificator|Participant|Nume complet|Adresă email|Status|Grup|Notă|Notă maximă|"
    "Se poate modifica|Ultima modificare (a răspunsului)|Ultima modificare (nota)|Comentarii",
    "ur": "شناخت کنندہ|شریک|پورا نام|ای میل|حالت|گروپ|درجہ|زیادہ سے زیادہ گریڈ|"
    "گریڈ بدل سکتا ہے|آخری ترمیم (جمع کرانا)|آخری ترمیم (گریڈ)|تاثرات",
}
ENGLISH_TIME = "%A, %d %B %Y, %I:%M %p"


@dataclass
class Entry:
    modified: float
    mark: float | None = None
    comment: str = ""


class Moodle:
    """`students` maps a participant's id to a name, and `groups` (id, name) to the members."""

    def __init__(self, students, language="en", groups=None, maximum=100):
        self.students, self.language, self.groups = students, language, groups or {}
        self.maximum, self.entries, self.attached, self.status = maximum, {}, {}, {}
        self.identifier, self.prefix, *self.titles = LANGUAGES[language].split("|")
        self.now = time.time() - 86400  # A test moves this on, through the day that has just ended.

    @property
    def marks(self):
        return {id_: entry.mark for id_, entry in self.entries.items() if entry.mark is not None}

    def hand_in(self, id_, name):
        group = next((key for key, members in self.groups.items() if id_ in members), None)
        number, who = group or (id_, self.students[id_])
        folder = re.sub(r"[:/']", "", who.replace("_", " ")) + (f"_{number}" if number else "")
        return f"{folder}_assignsubmission_file/{name}"

    def change(self, id_, **changes):
        entry = self.entries.setdefault(id_, Entry(self.now))
        vars(entry).update(changes, modified=self.now)

    def export(self, path):
        rows = [[self.identifier, *self.titles]]
        for id_, name in self.students.items():
            entry = self.entries.get(id_, Entry(0))
            group = next((key[1] for key, members in self.groups.items() if id_ in members), "")
            mark = "" if entry.mark is None else f"{entry.mark:.2f}"
            about = [name, f"s{id_}@example.org", self.status.get(id_, "Submitted"), group]
            times = [self._shown(self.now - 9999), self._shown(entry.modified)]
            grade = [mark, f"{self.maximum:.2f}", "Yes"]
            rows.append([f"{self.prefix}{id_}", *about, *grade, *times, entry.comment])
        save(path, rows if self.groups else [row[:4] + row[5:] for row in rows])
        os.utime(path, (self.now, self.now))
        return path

    def import_marks(self, path, overwrite=False):
        header, *rows = load(path, "utf-8-sig")
        grade, modified, comments = self.titles[4], self.titles[8], self.titles[9]
        assert {self.identifier, grade, modified} <= {*header}, "Invalid grade import"
        for row in (dict(zip(header, row, strict=True)) for row in rows):
            id_ = int(row[self.identifier][len(self.prefix) :])
            entry = self.entries.get(id_)
            if entry and entry.modified > self._read(row[modified]) + 60 and not overwrite:
                continue
            if row[grade] and 0 <= float(row[grade]) <= self.maximum:
                self.change(id_, mark=float(row[grade]))
            if comments in row and row[comments] != (entry.comment if entry else ""):
                self.change(id_, comment=row[comments])

    def import_feedback(self, path):
        with zipfile.ZipFile(path) as archive:
            for name in archive.namelist():
                _, id_, kind, plugin, shown = name.split("_", 4)
                assert (kind, plugin) == ("assignsubmission", "file")
                self.attached[int(id_)] = shown, archive.read(name)
                # This makes an empty grade, which takes the time of the submission.
                self.entries.setdefault(int(id_), Entry(self.now - 9999))

    def _shown(self, moment):
        form = ENGLISH_TIME if self.language == "en" else "%Y년 %m월 %d일, %H:%M"
        return datetime.fromtimestamp(moment, UTC).strftime(form) if moment else "-"

    @staticmethod
    def _read(text):
        """As PHP's strtotime: English and ISO dates, and 0 for anything else."""
        if re.match(r"\d{4}-", text):
            return datetime.fromisoformat(text).timestamp()
        if re.match(r"[A-Za-z]+day, ", text):
            return datetime.strptime(text, ENGLISH_TIME).replace(tzinfo=UTC).timestamp()
        return 0
