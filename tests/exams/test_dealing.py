"""Which problems an exam has, and in which numbers."""

from argparse import Namespace
from functools import cache

import pytest

from lecture_lib.exams import choosing, making
from lecture_lib.exams.dealing import deal
from lecture_lib.exams.making import compose
from lecture_lib.problems import bank, prepared
from lecture_lib.problems.authoring import problem

dealt_once = cache(deal)


@pytest.fixture
def shared_hands(monkeypatch):
    """Dealing takes most of the time, and does not depend on which problems are chosen."""
    monkeypatch.setattr(making, "deal", dealt_once)


def composed(**changes):
    defaults = {"chapters": [], "problems": [], "private": [], "minutes": None, "seed": 5}
    defaults |= {"versions": 2, "variants": 5, "optional": False, "title": None}
    return compose(Namespace(**defaults | changes))


@problem("3.1", minutes=2)
def threshold(p):
    """An easy case and a hard one, in the same words."""
    w, cut = p.integer(-40, 40), p.pick(10, 12.375)
    left = max(abs(w) - cut, 0) * (1 if w > 0 else -1)
    p.text("Move @w towards 0 by @cut.")
    p.number("What is left?", float(left), {"Too far.": 99})
    p.choice("Is it gone?", "No" if left else "Yes", {"Yes": "Look.", "No": "Look."}, shuffle=False)
    p.solution("It is @left.")


@pytest.mark.parametrize("seed", range(8))
def test_versions_are_one_case_with_other_answers_under_other_letters(seed):
    hand = deal(threshold, seed, 2, 20)
    (a, first), (b, second) = (drawn.parts for drawn in hand.versions)
    assert a.answer != b.answer and a.answer * b.answer > 0
    assert (a.answer % 1 == 0) == (b.answer % 1 == 0)
    assert first.answer != second.answer
    assert first.options[first.answer] == second.options[second.answer] == "No"
    assert len({drawn.wording for drawn in hand.versions + hand.variants}) == 22


def test_an_exam_without_a_seed_is_new_and_its_seed_repeats_it():
    first, second = (composed(chapters=[3], minutes=12, seed=None) for _ in range(2))
    assert first.seed >= 10**12 and first.code != second.code
    assert composed(chapters=[3], minutes=12, seed=first.seed).code == first.code
    for task in first.tasks:
        on_site = {drawn.wording for drawn in prepared.draws(task.problem)}
        assert not on_site & {drawn.wording for drawn in task.hand.versions}


@pytest.mark.parametrize("minutes", [6, 30])
def test_it_covers_the_chapters_in_the_time(minutes, shared_hands):
    problems = [task.problem for task in composed(chapters=[3, 4], minutes=minutes).tasks]
    assert {p.chapter for p in problems} == {3, 4}
    assert minutes - 2 <= sum(p.minutes for p in problems) <= minutes
    assert not any(p.fixed for p in problems)


def test_a_problem_that_the_site_exhausts_only_fills_a_stated_time(shared_hands):
    free, stated = (composed(chapters=[17], minutes=minutes) for minutes in (None, 90))
    assert not any(task.hand.flaws for task in free.tasks)
    assert any(task.hand.flaws for task in stated.tasks)
    assert len(stated.tasks) == sum(not p.fixed for p in choosing.of_chapters([17], False))


def test_optional_sections_are_left_out_unless_asked_for():
    core, whole = ({p.id for p in choosing.of_chapters([3], asked)} for asked in (False, True))
    assert "3-change-of-unit" in whole - core and "3-shrunk-weight" in core


def test_named_problems_keep_their_order_or_join_the_chapters_once(shared_hands):
    ids = ["4-safe-rate", "3-change-of-unit"]
    assert [task.problem.id for task in composed(problems=ids).tasks] == ids
    found = [task.problem.id for task in composed(problems=ids, chapters=[4], minutes=60).tasks]
    assert set(ids) < set(found) and len(set(found)) == len(found)


def test_a_problem_with_too_few_draws_says_so():
    assert deal(bank.find("3-kelvin"), 5, 2, 20).flaws == [
        "is the same in some versions",
        "is on the site as it stands",
    ]
