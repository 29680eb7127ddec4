"""Find the known mistakes that, made together, give exactly the student's results."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import Any

import numpy as np

from lecture_lib.checks.compare import FAILED, as_array, fits, same
from lecture_lib.checks.model import Mistake, Slips
from lecture_lib.checks.trial import Trial

Combination = tuple[Mistake, ...]


class Search:
    """Tries the switches of a question's `flawed` function, one and two at a time."""

    def __init__(self, trial: Trial, bugs: Combination = ()) -> None:
        self.trial = trial
        self.bugs = bugs  # The starter's, of which any number may be left.
        self._explained: dict[tuple[tuple[int, ...], int | None], Combination] = {}
        self._runs: dict[tuple[Combination, int], tuple[Any, list[Mistake]]] = {}

    def run(self, active: Combination, k: int) -> tuple[Any, list[Mistake]]:
        """The outcome of case k with these mistakes, and the other mistakes on offer."""
        if (active, k) not in self._runs:
            assert self.trial.question.flawed
            slips = Slips(active)
            outcome = self.trial.call(self.trial.question.flawed, slips, *self.trial.arguments(k))
            self._runs[active, k] = outcome, [m for m in slips.offered if m not in active]
        return self._runs[active, k]

    def matches(self, active: Combination, cases: Sequence[int], part: int | None = None) -> bool:
        """Whether these mistakes give the student's results on all `cases`."""
        return all(self.trial.agrees(k, self.run(active, k)[0], part) for k in cases)

    def explain(self, cases: Sequence[int], part: int | None = None) -> Combination:
        """The mistakes that match on all `cases`; () if none do."""
        if (key := (tuple(cases), part)) not in self._explained:
            found = self._explain(cases, part) or self._with_bugs(cases, part)
            self._explained[key] = found
        return self._explained[key]

    def outcomes(self, active: Combination) -> list[Any]:
        """The outcome of each case with these mistakes."""
        return [self.run(active, k)[0] for k in self.trial.all]

    def offered(self) -> list[Mistake]:
        """Every mistake that `flawed` can make alone."""
        return list(dict.fromkeys(m for k in self.trial.all for m in self.run((), k)[1]))

    def switches(self) -> Combination:
        """Those of the starter's bugs that change its results."""
        offered = self.offered()
        return tuple(bug for bug in self.bugs if bug in offered)

    def _with_bugs(self, cases: Sequence[int], part: int | None) -> Combination:
        """Two or more of the starter's bugs, and perhaps one new mistake."""
        if not self.bugs or not self.trial.question.flawed or part is not None:
            return ()
        switches = self.switches()
        left = [c for size in range(2, len(switches) + 1) for c in combinations(switches, size)]
        if not any(self.trial.values[k] is not FAILED for k in self.trial.wrong(cases)):
            return ()
        if found := next((active for active in left if self.matches(active, cases)), ()):
            return found
        # With a case for λ = 0, `_explain` has tried three mistakes already.
        pairs = [c for c in left if len(c) == 2 and not self.trial.unpenalized]
        return next(filter(None, (self.extend(c, cases, None, pairs=False) for c in pairs)), ())

    def _explain(self, cases: Sequence[int], part: int | None) -> Combination:
        if single := self.extend((), cases, part, pairs=False):
            return single
        plain = [k for k in cases if k in self.trial.unpenalized]
        if len(plain) in (0, len(cases)):
            # One result says too little to trust a pair of mistakes that happens to match it.
            return self.extend((), cases, part) if part is None else ()
        # With λ = 0 the penalty's mistakes vanish. So the others are found first, and then these:
        # up to four mistakes, for less work than trying every pair.
        known = self.explain(plain, part)
        if not known and self.trial.wrong(plain, part):
            return ()
        return self.extend(known, cases, part, unseen_in=plain[0])

    def extend(
        self,
        known: Combination,
        cases: Sequence[int],
        part: int | None,
        *,
        pairs: bool = True,
        unseen_in: int | None = None,
    ) -> Combination:
        """`known` and up to two more mistakes that match on all `cases`; () if there are none."""
        trial = self.trial
        # Many mistakes raise an exception, so only a value can tell them apart.
        telling = [k for k in trial.wrong(cases, part) if trial.values[k] is not FAILED]
        if not telling or not trial.question.flawed:
            return ()
        if all(_is_all_nan(trial.values[k]) for k in trial.typical):
            return ()  # And many give NaN everywhere.
        # The example has round numbers, on which different mistakes can agree by chance.
        probe = min(telling, key=lambda k: (bool(trial.cases[k].when), k == 0))

        def shows(mistake: Mistake, k: int) -> bool:
            before, after = self.run(known, k)[0], self.run((*known, mistake), k)[0]
            return not same(trial.part(after, part), trial.part(before, part), 1e-12)

        def has_form(active: Combination) -> bool:
            outcome = trial.part(self.run(active, probe)[0], part)
            return fits(trial.part(trial.values[probe], part), outcome)

        def candidates() -> Iterator[Combination]:
            singles = dict.fromkeys(self.run(known, probe)[1])
            yield from [known, *((*known, first) for first in singles)]
            if not pairs:
                return
            done = {m for m in singles if not shows(m, probe)}
            done |= {m for m in singles if unseen_in is not None and shows(m, unseen_in)}
            firsts = [m for m in singles if m not in done]
            if not has_form(known):  # Then one of the two must account for the wrong form.
                firsts = [m for m in firsts if has_form((*known, m))]
            for first in firsts:
                done.add(first)
                seconds = dict.fromkeys(self.run((*known, first), probe)[1])
                # If the first explains the probe, the second shows only on other cases.
                skipped = () if self.matches((*known, first), [probe], part) else done
                yield from ((*known, first, second) for second in seconds if second not in skipped)

        for active in candidates():
            if self.matches(active, (probe, *cases), part):
                return active
        return ()


def _is_all_nan(value: Any) -> bool:
    array = as_array(value)
    return array is not None and array.size > 0 and not np.isfinite(array).any()
