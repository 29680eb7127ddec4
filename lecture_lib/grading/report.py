"""What the class report says: who needs attention, the scores, and the most common mistakes."""

import statistics
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from lecture_lib.grading.grades import Grade
from lecture_lib.grading.platforms.rosters import Person, Roster

BINS = 10
_NO_MISTAKE = ("unanswered", "one-part")


@dataclass
class Tally:
    """One mistake over the class. A student who makes it in several questions counts once."""

    grades: dict[str, Grade] = field(default_factory=dict)
    wordings: Counter[tuple[str, str]] = field(default_factory=Counter)
    questions: Counter[str] = field(default_factory=Counter)


@dataclass
class Report:
    """`conflicts` holds what the upload has to say about some people."""

    grades: Sequence[Grade]
    maxima: Mapping[str, float]
    roster: Roster | None
    conflicts: Mapping[Person, str]

    @cached_property
    def by_name(self) -> list[Grade]:
        return sorted(self.grades, key=lambda grade: grade.student.name.casefold())

    @cached_property
    def remarks(self) -> list[tuple[Grade, str]]:
        """What is to be said of those who are not in review for another reason."""
        said = [(g, " ".join(self.said(g))) for g in self.by_name if not g.reasons]
        return [(grade, text) for grade, text in said if text]

    def said(self, grade: Grade) -> list[str]:
        person = grade.student.person
        conflict = person and self.conflicts.get(person)
        return [*grade.remarks, conflict] if conflict else grade.remarks

    @property
    def carried(self) -> list[Grade]:
        return [grade for grade in self.by_name if grade.attempt and grade.attempt.carried]

    @property
    def unmarked(self) -> Counter[str]:
        return Counter(id_ for grade in self.grades for id_ in grade.unmarked)

    @cached_property
    def missing(self) -> list[Person]:
        present = {grade.student.person for grade in self.grades}
        absent = [p for p in self.roster.people if p not in present] if self.roster else []
        return [person for person in absent if not person.is_made_up]

    @cached_property
    def unmatched(self) -> list[Grade]:
        strangers = [grade for grade in self.by_name if self.roster and not grade.student.person]
        # A file whose owner is in doubt is listed for review.
        return [grade for grade in strangers if grade.settled or not grade.student.problems]

    @cached_property
    def totals(self) -> list[float]:
        return [grade.total for grade in self.grades if grade.total is not None]

    @property
    def median(self) -> float:
        return statistics.median(self.totals)

    @property
    def histogram(self) -> list[int]:
        """Students in each tenth of the maximum; full marks count in the last."""
        maximum = sum(self.maxima.values())
        bins = Counter(min(int(BINS * total / maximum), BINS - 1) for total in self.totals)
        return [bins[k] for k in range(BINS)]

    @property
    def shares(self) -> dict[str, float]:
        """The share of each question's points that was earned, by those with a mark for it."""
        marked = [grade for grade in self.grades if not grade.problems]
        # Whoever handed in on paper, and a blank handout with it, has a total but no such marks.
        marked = [grade for grade in marked if grade.earned or not grade.before_adjusting]
        shares = {}
        for id_, maximum in self.maxima.items():
            if points := [p for grade in marked if (p := grade.points(id_)) is not None]:
                shares[id_] = statistics.fmean(points) / maximum
        return shares

    @property
    def mistakes(self) -> list[Tally]:
        """The most common first."""
        tallies: dict[str, Tally] = defaultdict(Tally)
        for grade in (grade for grade in self.by_name if not grade.problems):
            for id_ in self.maxima:
                for key, section, message in grade.mistakes(id_):
                    if key not in _NO_MISTAKE:
                        words = "No known mistake fits." if key == "unknown" else message
                        tallies[key].grades[grade.student.key] = grade
                        tallies[key].wordings[words.partition("\n")[0], section] += 1
                        tallies[key].questions[id_] += 1
        return sorted(tallies.values(), key=lambda tally: -len(tally.grades))
