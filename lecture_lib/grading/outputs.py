"""Write everything that the instructor sees, from the grades."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from lecture_lib.checks.authoring import Assignment
from lecture_lib.grading import files, marking_pages, pages, retyped, spreadsheets
from lecture_lib.grading.grades import Grade
from lecture_lib.grading.platforms import uploads
from lecture_lib.grading.platforms.rosters import Roster
from lecture_lib.grading.report import Report
from lecture_lib.grading.store import Store

LOCAL_BOOK = "http://localhost:8000"


@dataclass(frozen=True)
class Outputs:
    """`maxima` holds the points of each question that is graded."""

    store: Store
    assignment: Assignment
    maxima: Mapping[str, float]
    roster: Roster | None

    def plan(self) -> None:
        """Raise an error if the platform's sheet cannot be filled in."""
        uploads.plan(*self._sheet)

    def write(self, grades: Sequence[Grade]) -> list[str]:
        """Write the files, and return the lines that say what is in them."""
        out = self.store.out
        retyped.write_grades(self.store, grades, self.maxima)
        current = {self._page(grade.page, "feedback.html", grade=grade) for grade in grades}
        for id_ in self.assignment.written_questions.keys() & self.maxima.keys():
            question = self.assignment.written_questions[id_]
            entries = marking_pages.entries(grades, id_)
            self._page(f"marking/{id_}.html", "marking.html", question=question, entries=entries)
        for page in set(out.glob(f"feedback/*-{'[0-9a-f]' * 8}.html")) - current:
            page.unlink()
        upload = uploads.write(out, *self._sheet, [self._result(grade) for grade in grades])
        report = Report(grades, self.maxima, self.roster, upload.notes)
        self._page("report.html", "report.html", report=report)

        count = sum(grade.status == "graded" for grade in grades)
        said = [f"{count} graded, {len(grades) - count} for review."]
        said += _some([f"review: {g.student.key}: {g.note}" for g in grades if g.reasons])
        noted = [grade for grade in grades if grade.remarks and not grade.reasons]
        said += _some([f"note: {g.student.key}: {' '.join(g.remarks)}" for g in noted])
        for id_, count in report.unmarked.items():
            said.append(f"  {count} wait for a mark for {id_}: open {out / 'marking' / id_}.html")
        said += self._roster_check(report) + upload.lines
        if not self.store.options.get("book"):
            said.append(f"Links to sections go to {LOCAL_BOOK}; for students, pass --book-url.")
        return [*said, f"The grades are in {out / 'grades.csv'}; start with {out / 'report.html'}."]

    @property
    def _sheet(self) -> tuple[Roster | None, list[str], float, str | None]:
        titles = [self.assignment.title, self.assignment.name]
        return self.roster, titles, sum(self.maxima.values()), self.store.options.get("column")

    def _result(self, grade: Grade) -> uploads.Result:
        student = grade.student
        # Feedback is attached to the student's last upload, even if a mailed file was graded.
        sent = [attempt for attempt in student.attempts if attempt.main.upload]
        file = max(sent, key=lambda a: (a.when, a.file.path)).file.path if sent else ""
        total = None if grade.outdated else grade.total
        return uploads.Result(
            student.person, student.sender, file, total, self.store.out / grade.page
        )

    def _page(self, name: str, template: str, **values: object) -> Path:
        book = f"{self.store.options.get('book', LOCAL_BOOK).rstrip('/')}/"
        parts = self.assignment.questions | self.assignment.written_questions
        questions = {id_: parts[id_] for id_ in self.maxima}
        values |= {"maximum": sum(self.maxima.values()), "questions": questions}
        page = pages.render(template, assignment=self.assignment, book=book, **values)
        files.write(path := self.store.out / name, page)
        return path

    def _roster_check(self, report: Report) -> list[str]:
        if not self.roster:
            return []
        rows = [["missing", person.name, ", ".join(person.ids), ""] for person in report.missing]
        for grade in report.unmatched:
            file = [grade.attempt.typed_id, grade.attempt.file.path] if grade.attempt else ["", ""]
            rows.append(["unmatched", grade.student.key, *file])
        content = spreadsheets.render([["problem", "who", "id", "file"], *rows])
        files.write(self.store.out / "roster-check.csv", content)
        count = f"{len(report.missing)} missing, {len(report.unmatched)} not matched to the roster."
        return [count, *_some([f"{row[0]}: {row[1] or row[2]}" for row in rows])]


def _some(lines: list[str]) -> list[str]:
    more = [f"  and {len(lines) - 20} more, listed in the report"] if len(lines) > 20 else []
    return [f"  {line}" for line in lines[:20]] + more
