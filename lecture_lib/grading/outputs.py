"""Write everything that the instructor sees, from the records."""

import io
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from lecture_lib.checks.authoring import Assignment
from lecture_lib.grading import files, grades, overrides, pages, spreadsheets
from lecture_lib.grading.grades import Grade
from lecture_lib.grading.platforms import rosters, senders, sheets
from lecture_lib.grading.platforms.rosters import Person, Roster
from lecture_lib.grading.records import Record, Store
from lecture_lib.grading.report import Report

LOCAL_BOOK = "http://localhost:8000"


@dataclass(frozen=True)
class Outputs:
    """`book` is the address of the site, and `column` names a column of Canvas's gradebook."""

    out: Path
    assignment: Assignment
    book: str | None = None
    roster: Roster | None = None
    column: str | None = None

    def plan(self, roster: Roster | None) -> sheets.Sheet | None:
        """The platform's sheet, if `roster` is a platform's."""
        titles = [self.assignment.title, self.assignment.name]
        return sheets.plan(roster, titles, self.assignment.points, self.column) if roster else None

    def write(self, store: Store) -> list[str]:
        """Write the files, and return the lines that say what is in them."""
        out, assignment = self.out, self.assignment
        maxima = {id_: question.points for id_, question in assignment.questions.items()}
        records = list(store.records().values())
        adopted = overrides.adopt_edits(out, maxima)
        changes = overrides.read(out, records, maxima)
        roster = self.roster or sheets.canvas_roster(records)
        people = rosters.match(roster, records) if roster else {}
        report, shares = Report(assignment.points), dict[Person, float]()

        def rows() -> Iterator[list[str | float | None]]:
            yield [*grades.header(maxima)]
            for record in records:
                student = record.student
                marking, person = store.marking(student), people.get(student)
                grade = Grade(record, marking, changes.get(student, {}), maxima, person)
                self._page(grade.page, "feedback.html", grade=grade)
                report.add(grade)
                if person and grade.total is not None:
                    shares[person] = grade.total / assignment.points
                yield grade.row()

        overrides.write_grades(out, spreadsheets.render(rows()))
        self._hand_back(records, report)
        present = set(people.values())
        missing = [p for p in self.roster.people if p not in present] if self.roster else []
        unmatched = [r for r in records if r.student not in people] if self.roster else []
        self._page(
            "report.html", "report.html", report=report, missing=missing, unmatched=unmatched
        )

        said = [f"{len(report.totals)} graded, {len(report.in_review)} for review."]
        said += _some([f"review: {line.student}: {line.note}" for line in report.in_review])
        said += self._roster_check(missing, unmatched) if self.roster else []
        said += self._sheet(roster, shares, records)
        if adopted:
            said.append(f"Marks typed into grades.csv, now kept in overrides.csv: {adopted}.")
        if not self.book:
            said.append(f"Links to sections go to {LOCAL_BOOK}; for students, pass --book-url.")
        return [*said, f"The grades are in {out / 'grades.csv'}; start with {out / 'report.html'}."]

    def _page(self, name: str, template: str, **values: object) -> None:
        book = f"{(self.book or LOCAL_BOOK).rstrip('/')}/"
        page = pages.render(template, assignment=self.assignment, book=book, **values)
        files.write(self.out / name, page)

    def _hand_back(self, records: list[Record], report: Report) -> None:
        """Leave only current pages, and zip them under names that the platform understands."""
        current = [self.out / line.page for line in report.lines]
        for page in set(self.out.glob(f"feedback/*-{'[0-9a-f]' * 8}.html")) - set(current):
            page.unlink()
        named = {
            name: page
            for record, page in zip(records, current, strict=True)
            if record.platform and (name := senders.for_feedback(record.file))
        }
        if named:
            with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
                for name, page in named.items():
                    archive.writestr(zipfile.ZipInfo(name), page.read_bytes(), zipfile.ZIP_DEFLATED)
            files.write(self.out / "feedback.zip", buffer.getvalue())

    def _roster_check(self, missing: list[Person], unmatched: list[Record]) -> list[str]:
        rows = [["missing", person.name, ", ".join(person.ids), ""] for person in missing]
        rows += [
            ["unmatched", record.student, record.typed_id, record.file] for record in unmatched
        ]
        content = spreadsheets.render([["problem", "who", "id", "file"], *rows])
        files.write(self.out / "roster-check.csv", content)
        count = f"{len(missing)} missing, {len(unmatched)} not matched to the roster."
        return [count, *_some([f"{row[0]}: {row[1] or row[2]}" for row in rows])]

    def _sheet(
        self, roster: Roster | None, shares: dict[Person, float], records: list[Record]
    ) -> list[str]:
        sheet = self.plan(roster)
        path = self.out / f"{sheet.roster.platform.lower()}.csv" if sheet else None
        for stale in {self.out / "canvas.csv", self.out / "moodle.csv"} - {path}:
            stale.unlink(missing_ok=True)
        if sheet is None or path is None:
            advice = "For a sheet to upload, pass Moodle's grading worksheet as --roster."
            return [advice] if any(record.platform == "Moodle" for record in records) else []
        files.write(path, sheet.filled(shares))
        said = [f"Upload {path}: {sheet.title!r}, out of {sheet.maximum:g}."]
        if sheet.column is None:
            said.append("  Canvas will ask which assignment that is, unless you pass --column.")
        return said


def _some(lines: list[str]) -> list[str]:
    more = [f"  and {len(lines) - 20} more, listed in the report"] if len(lines) > 20 else []
    return [f"  {line}" for line in lines[:20]] + more
