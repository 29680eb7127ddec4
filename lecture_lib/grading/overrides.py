"""`overrides.csv`: all that the instructor decides. Nothing in it is cut, dropped or guessed."""

import re
import unicodedata
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from lecture_lib.grading import files, spreadsheets
from lecture_lib.grading.spreadsheets import Row, heading

HEADER = ["student", "question", "points", "comment"]
RESERVED = TOTAL, ADJUST, FILE = "total", "adjust", "file"
EVERYONE, PAPER = "*", "paper"
_STAMP = re.compile(r"answer [0-9a-f]{8}( at \S+)?")


@dataclass(frozen=True)
class Line:
    """One decision. The student sees the comment.

    A marking page adds a `stamp`, which says which written answer was marked, and when.
    """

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

    @property
    def typed_at(self) -> str:
        return self.stamp.partition(" at ")[2]

    def is_about(self, answer: str) -> bool:
        """Whether the line still holds, now that this is the answer to its question."""
        return not self.stamp or self.stamp.startswith(stamp(answer))

    def change(self, total: float) -> float:
        """What an `adjust` line adds to this total."""
        return total * self.points / 100 if self.value.endswith("%") else self.points


def stamp(answer: str) -> str:
    return f"answer {files.digest(' '.join(answer.split()))[:8]}"


def read(path: Path, maxima: Mapping[str, float]) -> list[Line]:
    """The lines of a file of overrides, checked against each question's maximum."""
    lines = [checked(line, maxima) for line in _as_typed(path, maxima)]
    return [line for line in lines if line.value or line.comment or line.stamp]


def checked(line: Line, maxima: Mapping[str, float]) -> Line:
    """The line in its standard spelling, or an error that says what is wrong with it."""
    limits = {**maxima, TOTAL: sum(maxima.values())}
    question, value = _question(line.question or TOTAL, maxima), line.value
    if question is None:
        names = ", ".join([*maxima, *RESERVED])
        raise ValueError(f"{line.place}: {line.question!r} is not one of {names}")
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
    return replace(line, question=question, value=value)


def append(path: Path, lines: Sequence[Line], questions: Collection[str]) -> None:
    """Add lines in the file's own order of columns, keeping whatever else it holds."""
    if path.exists() and not lines:
        return
    rows = [row for _, row in _rows(path, questions)] or [list(HEADER)]
    header = next(row for row in reversed(rows) if _is_header(row))
    for title in "comment", *["answer"] * any(line.stamp for line in lines):
        if title not in map(heading, header):
            header[_width(header) :] = [title]
    for line in lines:
        cells = line.student, line.question, line.value, line.comment, line.stamp
        by_title = dict(zip([*HEADER, "answer"], cells, strict=True))
        rows.append([by_title.get(heading(title), "") for title in header])
    files.write(path, spreadsheets.render(rows))


def _as_typed(path: Path, questions: Collection[str]) -> Iterator[Line]:
    """The lines, unchecked. Files may be pasted together, headers and all."""
    titles: list[str] = []
    for number, row in _rows(path, questions):
        if _is_header(row):
            titles = [heading(cell) for cell in row]
        elif titles:
            cells = dict(zip(titles, row, strict=False))
            student, question, value = (files.clean(cells[title]) for title in HEADER[:3])
            marked = next((cell.strip() for cell in row if _STAMP.fullmatch(cell.strip())), "")
            comment = cells.get("comment", "").strip()
            yield Line(f"{path}, line {number}", student, question, value, comment, marked)


def _question(cell: str, questions: Collection[str]) -> str | None:
    """What the cell names. Its case matters only between such ids as `J` and `j`."""
    asked = unicodedata.normalize("NFKC", files.clean(cell))
    fits = [name for name in (*questions, *RESERVED) if name.casefold() == asked.casefold()]
    return asked if asked in fits else next(iter(fits), None)


def _rows(path: Path, questions: Collection[str]) -> list[tuple[int, Row]]:
    """The rows, with each name or comment that was typed without quotes put together again."""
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
            titles = [heading(cell) for cell in header[: _width(header)]]
            if delimiter == "," and titles[:2] == HEADER[:2]:
                _rejoin_name(row, questions)
            _rejoin_comment(place, row, titles, delimiter)
        elif sum(bool(cell.strip()) for cell in row) > 2:
            break  # This is no title but a mark, which must not be passed over.
    if not header:
        raise ValueError(f"{path} must start with the header row {','.join(HEADER)}")
    return rows


def _rejoin_name(row: Row, questions: Collection[str]) -> None:
    """Canvas calls a student `Lee, Ann`, and so does the report."""
    end = next((k for k in range(1, len(row)) if _question(row[k], questions)), 1)
    if all(cell.strip() and spreadsheets.number(cell) is None for cell in row[1:end]):
        row[:end] = [",".join(row[:end])]


def _rejoin_comment(place: str, row: Row, titles: list[str], delimiter: str) -> None:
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
