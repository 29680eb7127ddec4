"""What a written question's page lists, and how the marks that are saved from it come back."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from lecture_lib.grading import files, overrides
from lecture_lib.grading.grades import Grade
from lecture_lib.grading.store import Store


def entries(grades: Sequence[Grade], id_: str) -> Iterator[tuple[str, str, Grade]]:
    """For each answer to mark: its `student` in overrides.csv, the names to show, and its grade.

    A group's answer is listed once, unless its members' texts, marks or comments already differ.
    """
    teams = defaultdict(list)
    for grade in grades:
        teams[grade.student.sender or grade.student.key].append(grade)
    for team in teams.values():
        alike = len({(g.answer(id_), g.overridden.get(id_), g.comment(id_)) for g in team}) == 1
        if len(team) > 1 and alike and (group := team[0].student.sender):
            yield group.label, f"{group.name}: {'; '.join(g.student.name for g in team)}", team[0]
        else:
            yield from ((grade.student.key, grade.student.name, grade) for grade in team)


def adopt(store: Store, maxima: Mapping[str, float]) -> list[str]:
    """Move the saved files' marks into `overrides.csv`, in the order of typing, and say so.

    Each time that a page is saved, it repeats what was typed before. Taken again, such a line
    would undo an appeal.
    """
    saved = [*store.out.glob("marks-*.csv"), *store.out.glob("marking/marks-*.csv")]
    if not saved:
        return []
    decisions = store.out / "overrides.csv"
    taken = {(x.student, x.question, x.stamp) for x in overrides.read(decisions, maxima)}
    lines = []
    for line in (line for path in sorted(saved) for line in overrides.read(path, maxima)):
        typing = line.student, line.question, line.stamp
        if not line.typed_at or typing not in taken:
            taken.add(typing)
            lines.append(line)
    overrides.append(decisions, sorted(lines, key=lambda line: line.typed_at), maxima)
    for path in saved:
        data = path.read_bytes()
        files.write(store.folder / f"adopted/{files.digest(data)[:8]}.csv", data)
        path.unlink()
    names = ", ".join(path.name for path in saved)
    return [f"Marks moved from {names} to overrides.csv: {len(lines)}."]
