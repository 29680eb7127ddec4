"""The review schedule, and the choice of an exam's problems."""

from types import SimpleNamespace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lecture_lib.problems.coverage import cover
from lecture_lib.problems.schedule import due
from lecture_lib.site.runner.in_page.problem_requests import review

DAY = 86_400


def test_intervals_grow_and_a_new_miss_shortens_them():
    attempts = [(0, False)]
    for _ in range(6):
        attempts.append((due(attempts), True))
    waits = np.diff([time for time, _ in attempts[1:]])
    assert waits[0] == DAY and (np.diff(waits) > 0).all()
    lapse = due(attempts)
    assert due([*attempts, (lapse, False)]) == lapse
    assert due([*attempts, (lapse, False), (lapse + 60, True)]) - lapse < waits[-1]


def test_only_what_was_missed_and_is_due_comes_back_with_chapters_in_turn():
    records = {
        "3-a": [(1, False)],
        "3-b": [(2, False)],
        "5-c": [(3, False)],
        "5-mended": [(4, False), (5, True)],
        "5-known": [(6, True)],
    }
    problems = [{"id": id, "chapter": int(id[0]), "attempts": a} for id, a in records.items()]
    assert review({"problems": problems, "now": 10}) == {
        "due": ["3-a", "5-c", "3-b"],
        "later": [["5-mended", 5 + 1000 * DAY]],
    }


@given(st.lists(st.tuples(*[st.integers(1, 5)] * 3), max_size=25), st.integers(0, 40))
def test_an_exam_fills_its_time_and_reaches_every_chapter_if_it_can(rows, minutes):
    pool = [
        SimpleNamespace(id=k, chapter=c, section=f"{c}.{s}", minutes=length, fixed=False)
        for k, (c, s, length) in enumerate(rows)
    ]
    chosen = cover(pool, minutes, np.random.default_rng(0))
    left = minutes - sum(p.minutes for p in chosen)
    assert left >= 0 and all(p.minutes > left for p in pool if p not in chosen)
    assert len({p.id for p in chosen}) == len(chosen)
    chapters = {p.chapter for p in pool}
    if sum(min(p.minutes for p in pool if p.chapter == c) for c in chapters) <= minutes:
        assert {p.chapter for p in chosen} == chapters


@pytest.mark.parametrize("seed", range(5))
def test_problems_that_are_given_count_for_their_chapter_and_section(seed):
    named, *pool = (
        SimpleNamespace(id=k, chapter=int(section[0]), section=section, minutes=2, fixed=False)
        for k, section in enumerate(["3.1", "3.1", "3.2", "3.3", "4.1", "4.2", "4.3"])
    )
    chosen = cover(pool, 8, np.random.default_rng(seed), [named])
    assert [p.chapter for p in chosen] == [3, 3, 4, 4]
    assert chosen[0] is named and chosen[1].section != "3.1"
