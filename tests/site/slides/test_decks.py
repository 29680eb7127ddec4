"""The built decks, in a browser."""

from io import BytesIO

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect
from pypdf import PdfReader

from lecture_lib.packing import COURSE
from lecture_lib.site.slides import checking, outline

DECKS = outline.published(COURSE, outline.EVERY_CHAPTER)
EXAMPLE = "slides/03-l2-cost.html"


def number(page):
    return page.evaluate("Reveal.getIndices().h")


def go_to(page, site, selector):
    checking.open_deck(page, site.url + EXAMPLE)
    slide = page.locator(f"section:has({selector})").first
    slide.evaluate("(slide) => Reveal.slide(Reveal.getIndices(slide).h)")
    return number(page)


@pytest.mark.parametrize("name", DECKS)
def test_the_back_row_can_read_every_slide(site, page, name):
    checking.open_deck(page, f"{site.url}slides/{name}.html")
    assert checking.faults(name, checking.measure(page)) == []


def test_an_exponent_stays_clear_of_its_tick_mark(site, page):
    checking.open_deck(page, f"{site.url}slides/09-choosing-lambda.html")
    gaps = page.locator("section:has(tspan[font-size])").first.evaluate(
        """slide => {
          Reveal.slide(Reveal.getIndices(slide).h);
          return [...slide.querySelectorAll('tspan[font-size]')].map(exponent => {
            const tick = exponent.closest('text').previousElementSibling.getBBox();
            const capitals = 0.72 * parseFloat(getComputedStyle(exponent).fontSize);
            return exponent.getStartPositionOfChar(0).y - capitals - tick.y - tick.height;
          });
        }"""
    )
    assert gaps and min(gaps) > 20  # In tenths of a point.


def test_the_check_finds_each_fault(site, page):
    go_to(page, site, "h1")
    page.add_style_tag(content=".frame pre { font-size: 60px } .lecture-figure { max-width: 50% }")
    page.locator("aside").first.evaluate("(notes) => notes.replaceChildren()")
    page.locator("h2").evaluate_all("(all) => all.forEach((h) => h.append(' word'.repeat(20)))")
    found = " ".join(checking.faults("03", checking.measure(page) * 2))
    for fault in "does not fit", "has figure text", "has no notes", "25 words", "25 slides":
        assert fault in found


def test_no_serious_accessibility_violation(site, page):
    for selector in "h1", ".explorer", ".vote", "pre":
        go_to(page, site, selector)
        violations = Axe().run(page).response["violations"]
        serious = [v for v in violations if v["impact"] in ("serious", "critical")]
        assert [(v["id"], v["nodes"][0]["html"]) for v in serious] == []


@pytest.mark.parametrize(
    ("anchor", "slide"),
    [
        ("the-regularized-cost",) * 2,
        ("where-the-fraction-comes-from", "how-much-does-a-weight-shrink"),
    ],
)
def test_a_chapters_anchor_opens_its_slide(site, page, anchor, slide):
    checking.open_deck(page, f"{site.url}{EXAMPLE}#{anchor}")
    assert page.locator("section.present").get_attribute("id") == slide


def test_a_remote_still_works_after_a_slider_is_touched(site, page):
    start = go_to(page, site, "[type=range]")
    slider, readout = page.locator(".present [type=range]"), page.locator(".present [role=status]")
    before = readout.inner_text()
    slider.click()
    expect(readout).not_to_have_text(before)
    expect(slider).not_to_be_focused()
    page.keyboard.press("ArrowLeft")
    assert number(page) == start - 1
    page.keyboard.press("PageDown")
    slider.press("Home")  # As after Tab: the slider keeps its own keys.
    assert number(page) == start and readout.inner_text() == before
    slider.press(".")
    assert page.evaluate("Reveal.isPaused()")
    page.keyboard.press("b")
    slider.press("PageUp")
    assert number(page) == start - 1 and not page.evaluate("Reveal.isPaused()")


def test_a_swipe_turns_the_slide_but_a_drag_moves_the_slider(site, page):
    start = go_to(page, site, "[type=range]")
    device = page.context.new_cdp_session(page)
    device.send("Emulation.setTouchEmulationEnabled", {"enabled": True})

    def drag_right(selector):
        box = page.locator(f".present {selector}").bounding_box()
        for kind, across in ("touchStart", 5), ("touchMove", 150), ("touchMove", 300):
            points = [{"x": box["x"] + across, "y": box["y"] + box["height"] / 2}]
            device.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        device.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    drag_right("[type=range]")
    expect(page.locator(".present [type=range]")).not_to_have_value("0")
    assert number(page) == start
    drag_right(".lecture-figure")
    page.wait_for_function(f"Reveal.getIndices().h === {start - 1}")


def test_a_derivation_appears_a_line_at_a_time(site, page):
    go_to(page, site, ".steps mjx-mtable")
    lines = page.locator(".present mjx-mtr:visible")
    for count in range(4):
        expect(lines).to_have_count(count)
        page.keyboard.press("PageDown")


def test_the_answer_comes_after_the_vote(site, page):
    start = go_to(page, site, ".vote")
    assert page.locator(".present .options b").all_inner_texts() == ["A.", "B.", "C."]
    assert page.locator(".present .right.visible").count() == 0
    page.keyboard.press("PageDown")
    assert number(page) == start and "Only b" in page.locator(".right.visible").inner_text()


def test_the_presenter_sees_the_notes_and_can_move_a_slider(site, page):
    go_to(page, site, "[type=range]")
    with page.expect_popup() as opened:
        page.keyboard.press("s")
    expect(opened.value.locator(".speaker-controls-notes")).to_contain_text("slider")
    slider = opened.value.frame_locator("#current-slide iframe").locator(".present [type=range]")
    slider.press("End")
    expect(page.locator(".present [type=range]")).to_have_value(slider.input_value())


def test_the_handout_has_a_page_for_each_slide(site, page):
    pages = PdfReader(BytesIO(checking.handout(page, site.url + EXAMPLE))).pages
    text = " ".join(" ".join(sheet.extract_text().split()) for sheet in pages)
    assert len(pages) == len(DECKS["03-l2-cost"])
    assert "Weights shrink, but not to 0" in text and "Allow two minutes" not in text
    assert "Penalty p: 1000" in text  # As its printed= asks.
