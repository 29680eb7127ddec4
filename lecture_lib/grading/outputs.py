"""Write everything that the instructor sees, from the records."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from lecture_lib.checks.authoring import Assignment
from lecture_lib.grading import files, grades, overrides, pages, spreadsheets
from lecture_lib.grading.grades import Grade
from lecture_lib.grading.platforms import rosters, senders, sheets, uploads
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
        return uploads.plan(roster, titles, self.assignment.points, self.column)

    def write(self, store: Store) -> list[str]:
        """Write the files, and return the lines that say what is in them."""
        out, assignment = self.out, self.assignment
        maxima = {id_: question.points for id_, question in assignment.questions.items()}
        records = list(store.records().values())
        adopted = overrides.adopt_edits(out, maxima)
        changes = overrides.read(out, records, maxima)
        roster = self.roster
        people = rosters.match(roster, records) if roster else {}
        report, results = Report(assignment.points), list[uploads.Result]()

        def rows() -> Iterator[list[str | float | None]]:
            yield [*grades.header(maxima)]
            for record in records:
                student = record.student
                marking, person = store.marking(student), people.get(student)
                grade = Grade(record, marking, changes.get(student, {}), maxima, person)
                self._page(grade.page, "feedback.html", grade=grade)
                report.add(grade)
                sender = senders.Sender(record.platform, record.platform_id, record.name)
                results.append(
                    uploads.Result(person, sender, record.file, grade.total, out / grade.page)
                )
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
        titles = [assignment.title, assignment.name]
        said += uploads.write(out, roster, titles, assignment.points, self.column, results).lines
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
        """Leave only current pages."""
        current = [self.out / line.page for line in report.lines]
        for page in set(self.out.glob(f"feedback/*-{'[0-9a-f]' * 8}.html")) - set(current):
            page.unlink()

    def _roster_check(self, missing: list[Person], unmatched: list[Record]) -> list[str]:
        rows = [["missing", person.name, ", ".join(person.ids), ""] for person in missing]
        rows += [
            ["unmatched", record.student, record.typed_id, record.file] for record in unmatched
        ]
        content = spreadsheets.render([["problem", "who", "id", "file"], *rows])
        files.write(self.out / "roster-check.csv", content)
        count = f"{len(missing)} missing, {len(unmatched)} not matched to the roster."
        return [count, *_some([f"{row[0]}: {row[1] or row[2]}" for row in rows])]


def _some(lines: list[str]) -> list[str]:
    more = [f"  and {len(lines) - 20} more, listed in the report"] if len(lines) > 20 else []
    return [f"  {line}" for line in lines[:20]] + more
