"""`overrides.csv`: all that the instructor decides. Nothing in it is cut, dropped or guessed."""

import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from lecture_lib.grading import files, spreadsheets
from lecture_lib.grading.spreadsheets import Row, heading

HEADER = ["student", "question", "points", "comment"]
TOTAL, ADJUST, FILE = "total", "adjust", "file"
EVERYONE, PAPER = "*", "paper"
_STAMP = re.compile(r"answer [0-9a-f]{8}")


@dataclass(frozen=True)
class Line:
    """One decision. The student sees the comment. `stamp` says which written answer was marked."""

    place: str
    student: str
    question: str
    value: str
    comment: str = ""
    stamp: str = ""

    @property
    def points(self) -> float:
        """The number in `value`."""
        return spreadsheets.number(self.value.removesuffix("%")) or 0

    def is_about(self, answer: str) -> bool:
        """Whether the line still holds, now that this is the answer to its question."""
        return not self.stamp or self.stamp == stamp(answer)

    def change(self, total: float) -> float:
        """What an `adjust` line adds to this total."""
        return total * self.points / 100 if self.value.endswith("%") else self.points


def stamp(answer: str) -> str:
    return f"answer {files.digest(' '.join(answer.split()))[:8]}"


def read(path: Path, maxima: Mapping[str, float]) -> list[Line]:
    """The lines of a file of overrides, checked against each question's maximum."""
    lines = [checked(Line(f"{path}, line {k}", *cells), maxima) for k, cells in _entries(path)]
    return [line for line in lines if line.value or line.comment or line.stamp]


def checked(line: Line, maxima: Mapping[str, float]) -> Line:
    """The line in its standard spelling, or an error that says what is wrong with it."""
    limits = {**maxima, TOTAL: sum(maxima.values())}
    names, value = [*limits, ADJUST, FILE], line.value
    asked = unicodedata.normalize("NFKC", line.question) or TOTAL
    question = next((n for n in names if n.casefold() == asked.casefold()), None)
    if question is None:
        raise ValueError(f"{line.place}: {line.question!r} is not one of {', '.join(names)}")
    if not line.student or (question == FILE and line.student == EVERYONE):
        raise ValueError(f"{line.place}: say which student this line is about")
    number = spreadsheets.number(value.removesuffix("%") if question == ADJUST else value)
    if question == FILE:
        value = PAPER if value.casefold() == PAPER else value
    elif question == ADJUST:
        if number is None or abs(number) > (100 if value.endswith("%") else limits[TOTAL]):
            raise ValueError(
                f"{line.place}: {value!r} is not a change to a total out of {limits[TOTAL]:g}; "
                "write it like -5, 2 or -10%"
            )
    elif not value:
        pass  # A comment alone leaves the mark as it is.
    elif number is None or not 0 <= number <= 2 * limits[question]:  # A bonus, but no slip.
        raise ValueError(
            f"{line.place}: {value!r} is not a mark; {question} is out of {limits[question]:g}"
        )
    return Line(line.place, line.student, question, value, line.comment, line.stamp)


def append(path: Path, lines: Sequence[Line]) -> None:
    """Add lines in the file's own order of columns, keeping whatever else it holds."""
    if path.exists() and not lines:
        return
    rows = [row for _, row in _rows(path)] or [list(HEADER)]
    header = next(row for row in reversed(rows) if _is_header(row))
    for title in "comment", *["answer"] * any(line.stamp for line in lines):
        if title not in map(heading, header):
            header[_width(header) :] = [title]
    for line in lines:
        cells = line.student, line.question, line.value, line.comment, line.stamp
        by_title = dict(zip([*HEADER, "answer"], cells, strict=True))
        rows.append([by_title.get(heading(title), "") for title in header])
    files.write(path, spreadsheets.render(rows))


def _entries(path: Path) -> Iterator[tuple[int, list[str]]]:
    """Each line's cells in the order of `Line`. Files may be pasted together, headers and all."""
    titles: list[str] = []
    for number, row in _rows(path):
        if _is_header(row):
            titles = [heading(cell) for cell in row]
        elif titles:
            cells = dict(zip(titles, row, strict=False))
            stamps = [cell.strip() for cell in row if _STAMP.fullmatch(cell.strip())]
            named = [files.clean(cells[title]) for title in HEADER[:3]]
            yield number, [*named, cells.get("comment", "").strip(), *stamps[:1]]


def _rows(path: Path) -> list[tuple[int, Row]]:
    """The rows, with each comment that was typed without quotes put together again."""
    rows = spreadsheets.read(path) if path.exists() else []
    if not rows:
        return []
    delimiter = spreadsheets.delimiter(path)
    header: Row = []
    for number, row in rows:
        place = f"{path}, line {number}"
        if _is_header(row):
            header = row
            if "comment" not in map(heading, row):
                row[_width(row) :] = ["comment"]
        elif header:
            _rejoin(place, row, [heading(cell) for cell in header[: _width(header)]], delimiter)
        elif sum(bool(cell.strip()) for cell in row) > 2:
            break  # This is no title but a mark, which must not be passed over.
    if not header:
        raise ValueError(f"{path} must start with the header row {','.join(HEADER)}")
    return rows


def _rejoin(place: str, row: Row, titles: list[str], delimiter: str) -> None:
    row += [""] * (len(titles) - len(row))
    points, comment = titles.index("points"), titles.index("comment")
    after = row[points + 1] if points + 1 < len(row) else ""
    whole = re.fullmatch(r"\s*[+−-]?\d+", row[points])
    stamps = [cell for cell in row if _STAMP.fullmatch(cell.strip())]  # The marking page quotes.
    if delimiter == "," and whole and not stamps and re.fullmatch(r"\d{1,3}%?\s*", after):
        number = f"{row[points].strip()},{after.strip()}"
        raise ValueError(
            f"{place}: is {number} one number? Then write {number.replace(',', '.')}; "
            "if not, put a word in the comment before the number"
        )
    if set(titles[comment + 1 :]) <= {"answer"}:
        pieces = [cell for cell in row[comment:] if cell not in stamps]
        row[comment:] = [delimiter.join(pieces[: _width(pieces)]), *stamps]
    elif _width(row) > len(titles):
        raise ValueError(f"{place} has more cells than the header; put the comment in quotes")


def _is_header(row: Row) -> bool:
    return set(HEADER[:3]) <= set(map(heading, row))


def _width(row: Row) -> int:
    """The number of cells without the empty ones at the end."""
    return max((k + 1 for k, cell in enumerate(row) if cell.strip()), default=0)
