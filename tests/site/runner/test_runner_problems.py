"""Problems, quizzes and the Review page, worked in a browser."""

import gzip
import json
from datetime import UTC, datetime, timedelta
from functools import cache

import pytest
from axe_playwright_python.sync_playwright import Axe
from browsing import reload, says
from playwright.sync_api import expect
from runner_tools import open_page

from lecture_lib.checks.model import ChoiceQuestion
from lecture_lib.problems import bank, prepared

CHAPTER, REVIEW = "chapters/03-l2-cost", "exercises/review"


@pytest.fixture
def visit(site, page):
    return lambda name: open_page(site, page, name)


def problem(page, id):
    return page.locator(f'[data-problem="{id}"]')


def record(page, id):
    text = page.evaluate("key => localStorage.getItem(key)", f"lecture:/course/ problem/{id}")
    return json.loads(text or "{}")


def results(page, id):
    return [passed for _, passed in record(page, id).get("attempts", [])]


@cache
def draws(id):
    return prepared.draws(bank.find(id))


def shown(page, id):
    """The draw that the page dealt last."""
    return draws(id)[record(page, id).get("dealt", 0)]


def answer(page, id, right=True):
    """By keyboard, as in `check`: a new draw or a verdict moves the page when it is typeset."""
    drawn = shown(page, id)
    for part, field in zip(drawn.parts, problem(page, id).locator(".part").all(), strict=True):
        if isinstance(part, ChoiceQuestion):
            field.locator(f"[value={part.answer if right else min(part.wrong)}]").press("Space")
        else:
            field.get_by_role("textbox").fill(str(part.answer if right else part.wrong[0][0]))


def check(page, id):
    problem(page, id).get_by_role("button", name="Check").press("Enter")
    status = problem(page, id).locator("[role=status][data-passed]")
    return status.get_attribute("data-passed") == "true", status


def another(page, id):
    old = problem(page, id).locator("form").element_handle()
    problem(page, id).get_by_role("button", name="Another one").press("Enter")
    page.wait_for_function("form => !form.isConnected", arg=old)


@pytest.mark.slow
def test_every_problem_of_a_chapter_is_missed_and_then_passed_in_new_numbers(visit, page):
    visit(CHAPTER)
    unfold = "document.querySelectorAll('.optional').forEach((fold) => (fold.open = true))"
    page.evaluate(unfold)
    for id in (id for id, found in bank.chapter(3).items() if not found.fixed):
        answer(page, id, right=False)
        passed, status = check(page, id)
        assert not passed and status.locator("a[href*='03-l2-cost.html#']").count()
        assert "That is not the" not in status.inner_text()  # The mistake is named.
        another(page, id)
        assert shown(page, id).wording != bank.find(id).draw(0).wording
        answer(page, id)
        assert check(page, id)[0] and results(page, id) == [False, True]
        expect(problem(page, id).locator(".math:not(:has(mjx-container))")).to_have_count(0)
    assert not Axe().run(page, context=".problem").response["violations"]

    reload(page)
    page.evaluate(unfold)
    expect(problem(page, id).get_by_role("status")).to_have_attribute("data-passed", "true")
    assert check(page, id)[0] and results(page, id) == [False, True]


def test_a_formula_shows_its_reading_and_nonsense_costs_nothing(visit, page):
    visit(CHAPTER)
    id = "3-other-scaling"
    formula, number = problem(page, id).get_by_role("textbox").all()
    formula.fill("λ/2m")
    problem(page, id).locator(".reading mjx-mfrac").wait_for()
    formula.press("Tab")
    expect(number).to_be_focused()  # Past the formulas in between.
    number.fill("1")
    formula.fill("<img src=x>")
    formula.press("Enter")
    says(problem(page, id).get_by_role("status"), "“<” in “<img” has no meaning")
    assert not problem(page, id).locator("[data-passed], img").count() and not results(page, id)


def test_reading_and_new_numbers_need_no_python_and_little_script(site, visit, page):
    fetched = []
    page.on("request", lambda request: fetched.append(request.url.removeprefix(site.url)))
    visit(CHAPTER)
    page.wait_for_load_state("networkidle")
    ours = [name for name in fetched if "problem" in name]
    sizes = [len(gzip.compress((site.folder / name.split("?")[0]).read_bytes())) for name in ours]
    assert 0 < sum(sizes) < 7000
    another(page, "3-read-the-errors")
    assert problem(page, "3-read-the-errors").get_by_role("img").is_visible()
    assert not [name for name in fetched if "pyodide" in name]


@pytest.mark.slow
def test_opening_the_solution_first_is_a_miss(visit, page):
    visit(CHAPTER)
    problem(page, "3-shrunk-weight").locator("summary").click()
    answer(page, "3-shrunk-weight")
    assert check(page, "3-shrunk-weight")[0] and results(page, "3-shrunk-weight") == [False]


def test_a_quiz_keeps_the_first_choice_but_not_what_an_arrow_key_passed(visit, page):
    visit(CHAPTER)
    first, second = page.locator("[data-quiz]").all()[:2]
    first.locator(".wrong input").first.check()
    first.locator(".right input").check()
    second.locator("input").first.focus()
    for _ in range(second.locator("input").count()):
        if not second.locator(".right :checked").count():
            page.keyboard.press("ArrowDown")
    page.locator("h1").last.click()
    reload(page)
    assert [results(page, q.get_attribute("data-quiz")) for q in (first, second)] == [
        [False],
        [True],
    ]
    expect(first.locator(".right .why")).to_be_visible()


@pytest.mark.slow
def test_a_miss_comes_back_with_new_numbers_at_growing_intervals(visit, page):
    now, id, waits = datetime(2027, 3, 1, tzinfo=UTC), "3-shrunk-weight", []
    page.clock.set_fixed_time(now)
    visit(REVIEW)
    says(page.locator(".course-review"), "Nothing to review yet")
    visit(CHAPTER)
    answer(page, id, right=False)
    check(page, id)
    for turn in 1, 2, 3:
        page.clock.set_fixed_time(now := now + timedelta(minutes=5))
        visit(REVIEW)
        problem(page, id).wait_for()
        assert record(page, id)["dealt"] == turn
        answer(page, id)
        assert check(page, id)[0]
        page.locator(".course-review").get_by_role("button", name="Next").press("Enter")
        due = datetime.fromisoformat(page.locator(".course-review time").get_attribute("datetime"))
        waits.append(due - now)
        now = due
    assert timedelta(days=1) <= waits[0] < waits[1] < waits[2]


def test_a_practice_exam_outlasts_a_reload_and_ends_with_what_to_reread(visit, page):
    page.clock.set_fixed_time(datetime(2027, 3, 1, tzinfo=UTC))  # The time chooses the problems.
    visit(REVIEW)
    exam = page.locator(".course-exam")
    exam.get_by_label("3. The L2 cost").check()
    exam.get_by_role("button", name="Start the exam").click()
    exam.locator(".problem").first.wait_for()
    blank, *ids = (node.get_attribute("data-problem") for node in exam.locator(".problem").all())
    assert 25 <= sum(bank.chapter(3)[id].minutes for id in [blank, *ids]) <= 30
    assert not exam.locator("summary:visible, .buttons:visible").count()
    for id in ids:
        answer(page, id)
    reload(page)
    box = exam.get_by_role("textbox").last
    typed = box.input_value()
    box.fill("2 +")
    exam.get_by_role("button", name="Finish the exam").press("Enter")
    says(exam, "Correct or clear what could not be read")
    box.fill(typed)
    exam.get_by_role("button", name="Finish the exam").press("Enter")
    expect(exam.locator("h3")).to_have_text(f"{len(ids)} of {len(ids) + 1} right")
    says(exam.locator(".exam-result li"), bank.find(blank).section)
    assert [results(page, id) for id in (blank, ids[0])] == [[False], [True]]
    assert not Axe().run(page, context="article").response["violations"]
