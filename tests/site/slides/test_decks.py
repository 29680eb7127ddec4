"""The book's decks, in a browser."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from bs4 import BeautifulSoup
from page_list import CHAPTERS

PART_ONE = CHAPTERS[1:9]
VISIT_ALL = """async () => {
  const seen = [];
  for (const slide of document.querySelectorAll(".slide")) {
    await document.fonts.ready;
    const content = slide.querySelector(".content");
    seen.push({
      number: slide.id,
      visible: slide.checkVisibility() && content.innerText.trim() !== "",
      scrolls: slide.matches(":has(.content[tabindex], .content [tabindex])"),
      scale: Number(content.style.getPropertyValue("--scale")),
      sideways: document.documentElement.scrollWidth > innerWidth,
    });
    document.body.dispatchEvent(new KeyboardEvent("keydown", { key: "PageDown", bubbles: true }));
  }
  return seen;
}"""


def open_deck(page, site, chapter, fragment=""):
    page.set_viewport_size({"width": 1280, "height": 720})
    page.goto(f"{site.url}slides/{chapter}.html{fragment}")
    page.evaluate("async () => { await MathJax.startup.promise; }")


def number(page):
    return int(page.evaluate("location.hash")[1:])


def go_to(page, selector):
    target = page.locator(f".slide:has({selector})").first.get_attribute("id")
    page.evaluate("(id) => { location.hash = id; }", target)
    page.locator(f".current {selector}").first.wait_for()
    return int(target)


@pytest.mark.parametrize("chapter", PART_ONE)
def test_a_deck_holds_its_chapter(site, chapter):
    text, deck = (
        BeautifulSoup((site.folder / f"{folder}/{chapter}.html").read_bytes(), "html.parser")
        for folder in ("chapters", "slides")
    )
    assert text.select_one(".slides-link a")["href"] == f"../slides/{chapter}.html"
    text.select_one("#practice").decompose()
    for selector in ".explorer", ".lecture-figure", ".quiz form", "table", "div.math:not(.wide)":
        assert len(deck.select(f".content {selector}")) == len(text.article.select(selector))
    assert all(deck.find(id=heading.parent["id"]) for heading in text.article.select("h2"))
    for equation in deck.select("div.math"):
        assert equation.find_parent(class_="content").select("p, table")


@pytest.mark.parametrize("chapter", PART_ONE)
def test_every_slide_fits_a_projector_and_a_phone(site, page, chapter):
    open_deck(page, site, chapter)
    assert page.locator("mjx-merror, mjx-mtext[style*=red], .math:not(:has(*))").count() == 0
    seen = page.evaluate(VISIT_ALL)
    assert [s for s in seen if not s["visible"] or s["scrolls"] or s["scale"] < 0.7] == []
    page.set_viewport_size({"width": 360, "height": 740})
    page.keyboard.press("Home")
    assert [s for s in page.evaluate(VISIT_ALL) if not s["visible"] or s["sideways"]] == []


@pytest.mark.parametrize(
    "chapter",
    [c if c == "03-l2-cost" else pytest.param(c, marks=pytest.mark.slow) for c in PART_ONE],
)
def test_no_serious_accessibility_violation(site, page, chapter):
    open_deck(page, site, chapter)
    page.evaluate(VISIT_ALL)
    page.evaluate("document.documentElement.classList.remove('presenting')")  # Shows all slides.
    violations = Axe().run(page).response["violations"]
    serious = [v for v in violations if v["impact"] in ("serious", "critical")]
    assert [(v["id"], v["nodes"][0]["html"]) for v in serious] == []


def test_keys_and_the_address(site, page):
    open_deck(page, site, "03-l2-cost", "#5")
    for key, expected in ("ArrowRight", 6), ("Space", 7), ("Shift+Space", 6), ("Home", 1):
        page.keyboard.press(key)
        assert number(page) == expected
    page.keyboard.press("ArrowLeft")
    assert number(page) == 1
    page.keyboard.press("n")
    assert page.locator(".current .notes").is_visible()
    page.get_by_label("Go to a section").select_option(label="Summary")
    assert page.locator(".current h2").inner_text() == "Summary"
    open_deck(page, site, "04-shrink-then-update", "#the-shrink-factor")
    assert page.locator(".current h2").inner_text() == "4.4 The shrink factor"


def test_a_slider_keeps_its_arrow_keys_but_not_the_remote(site, page):
    open_deck(page, site, "03-l2-cost")
    start = go_to(page, "[type=range]")
    slider, readout = page.locator(".current [type=range]"), page.locator(".current [role=status]")
    before = readout.inner_text()
    slider.press("End")
    slider.press("ArrowLeft")
    assert number(page) == start and readout.inner_text() != before
    slider.press("PageDown")
    assert number(page) == start + 1
    page.keyboard.press("ArrowLeft")
    slider.press("Escape")
    page.keyboard.press("ArrowRight")
    assert number(page) == start + 1


def test_a_swipe_turns_the_slide_but_a_drag_moves_the_slider(site, page):
    open_deck(page, site, "03-l2-cost")
    start = go_to(page, "[type=range]")
    device = page.context.new_cdp_session(page)
    device.send("Emulation.setTouchEmulationEnabled", {"enabled": True})

    def drag(selector, distance):
        box = page.locator(f".current {selector}").bounding_box()
        x, y = box["x"] + (5 if distance > 0 else 400), box["y"] + box["height"] / 2
        for kind, share in ("touchStart", 0), ("touchMove", 0.5), ("touchMove", 1):
            points = [{"x": x + share * distance, "y": y}]
            device.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        device.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    drag("[type=range]", 300)
    assert number(page) == start and page.locator(".current [type=range]").input_value() != "0"
    drag(".lecture-figure", -300)
    page.wait_for_url(f"**#{start + 1}")


def test_a_quiz_explains_the_chosen_option(site, page):
    open_deck(page, site, "03-l2-cost")
    go_to(page, ".quiz")
    assert page.locator(".current .why:visible").count() == 0
    page.locator(".current .right input").check()
    assert "Right" in page.locator(".current .why:visible").inner_text()
