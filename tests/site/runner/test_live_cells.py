"""Editing a chapter's cells, and making its predictions."""

import json

import pytest
from axe_playwright_python.sync_playwright import Axe
from browsing import reload, says
from playwright.sync_api import expect
from runner_tools import open_chapter, run_cell, stop_the_clock, type_over, without_python

FOLDER = "lecture:/course/ cell/chapters/03-l2-cost/"


def cell(page, words):
    """The live cell whose code, as the book gives it, has these words."""
    return page.locator(".runner[data-cell]", has=page.locator("pre", has_text=words)).first


def change(box, old, new):
    source = box.locator("textarea").input_value()
    assert old in source
    type_over(box, source.replace(old, new))


def stale(page):
    return page.locator(".runner-stale:visible")


def test_an_untouched_chapter_fetches_no_runtime(site, page):
    names = []
    page.context.on("request", lambda request: names.append(request.url))
    open_chapter(site, page)
    cell(page, "X_hand =").scroll_into_view_if_needed()
    assert [name for name in names if "runtime-" in name] == []
    assert stale(page).count() == page.get_by_role("button", name="Reset").count() == 0
    drawing = page.locator(".cell", has_text="figures.house_fits").first
    assert drawing.locator(".runner").count() == 0
    assert page.request.get(drawing.locator(".runner-elsewhere a").evaluate("a => a.href")).ok
    with page.context.expect_event("request", lambda request: "pyodide" in request.url):
        cell(page, "X_hand =").get_by_role("button", name="Run").hover()


def test_an_edit_reaches_later_cells_and_is_kept(site, page):
    open_chapter(site, page)
    first, fits = cell(page, "seed=3"), cell(page, "w_quartic, b =")
    change(first, "seed=3", "seed=4")
    expect(page.locator(".cell", has_text="w_two, b =").locator(stale(page))).to_be_visible()
    says(page.locator(".cell", has_text="def fit_with_penalty"), "Show the code and press Run")
    by_hand = page.locator(".cell", has_text="X_hand =")
    assert by_hand.locator(".runner-stale:visible").count() == 0
    reload(page)
    status, output = run_cell(fits)
    assert status == "Done." and "quadratic" in output.inner_text()
    assert "760" not in output.inner_text() and fits.locator(".runner-stale").is_hidden()
    first.get_by_role("button", name="Reset").click()
    expect(fits.locator(".runner-stale")).to_be_visible()
    assert "760" in run_cell(fits)[1].inner_text()
    first.get_by_role("button", name="Undo").click()
    assert "760" not in run_cell(fits)[1].inner_text()

    type_over(fits, "from lecture_lib.book import table\ntable(['<b>'], [[1]])")
    assert run_cell(fits)[1].locator("th").inner_text() == "<b>"
    fits.get_by_role("button", name="Restore the chapter").click()
    assert stale(page).count() == 0 and fits.locator(".runner-output").is_hidden()
    page.locator(".runner-notice").get_by_role("button", name="Undo").click()
    says(page.locator("article"), "You have edited 2 cells")


def test_an_endless_loop_shows_what_it_printed(site, page):
    stop_the_clock(open_chapter(site, page))
    box = cell(page, "X_hand =")
    type_over(box, "while True:\n    print('again')")
    box.get_by_role("button", name="Run").click()
    says(box.locator(".runner-output"), "again")
    box.get_by_role("button", name="Stop").click()
    says(box.get_by_role("status"), "Stopped")
    says(box.locator(".runner-output"), "again")


def test_an_edit_of_a_cell_that_has_changed_is_offered_and_not_applied(site, page):
    open_chapter(site, page)
    mine = cell(page, "X_hand =").locator("textarea").input_value() + "  # <i>mine</i>"
    for digest, text in {"000000000000": mine, "111111111111": "unlike = 'any'"}.items():
        record = json.dumps({"version": 1, "text": text})
        page.evaluate("([key, value]) => localStorage[key] = value", [FOLDER + digest, record])
    reload(page)
    expect(page.get_by_text("unlike = 'any'")).to_be_visible()
    field = cell(page, "X_hand =").get_by_role("textbox")
    assert "mine" not in field.input_value()
    page.get_by_role("button", name="Use it in this cell").click()
    reload(page)
    expect(field).to_have_value(mine)
    expect(page.get_by_role("button", name="Use it in this cell")).to_have_count(0)


def test_a_prediction_comes_before_its_answer(site, page):
    open_chapter(site, page)
    choice, answer = page.locator(".prediction").first, page.locator("[id^=seen-]").first
    expect(answer).to_be_hidden()
    page.emulate_media(media="print")
    expect(answer).to_be_visible()
    expect(choice.get_by_role("radio")).to_have_count(0)
    page.emulate_media(media="screen")
    choice.get_by_label("B.").check()
    choice.get_by_label("A.").check()
    answer.locator("summary").click()
    says(answer, "You predicted A, but it is C.")
    expect(choice.get_by_label("C.")).to_be_disabled()
    reload(page)
    expect(choice.get_by_label("A.")).to_be_checked()
    assert answer.is_visible() and page.locator("[id^=seen-]").nth(1).is_hidden()


def test_without_scripts_a_chapter_is_plain_text(site, new_page):
    page = new_page(java_script_enabled=False)
    page.goto(f"{site.url}chapters/03-l2-cost.html")
    text = page.locator("article").inner_text()
    assert all(words in text for words in ("X_hand =", "J = 2.75", "should have seen", "C. "))
    assert page.get_by_role("button", name="Run", exact=True).count() == 0


@pytest.mark.parametrize("scheme", ["light", pytest.param("dark", marks=pytest.mark.slow)])
def test_on_a_phone(site, new_page, scheme):
    phone = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
    without_python(page := new_page(**phone, color_scheme=scheme))
    box = cell(open_chapter(site, page), "seed=3")
    box.get_by_role("textbox").tap()
    expect(box.locator(".cm-content")).to_be_focused()
    page.keyboard.type("1")
    expect(stale(page).first).to_be_visible()
    # Code that is scrolled sideways must not show through the line numbers.
    expect(box.locator(".cm-gutters")).not_to_have_css("background-color", "rgba(0, 0, 0, 0)")
    results = Axe().run(page, context=".runner, .runner-notice, .runner-stale, .prediction")
    assert not results.violations_count, results.generate_report()
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
