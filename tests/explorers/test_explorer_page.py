"""A saved explorer in a browser, opened from disk."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from explorer_tools import compare, open_saved, sample
from playwright.sync_api import expect

from lecture_lib.explorers import Choice, Slider, explore
from lecture_lib.figures import panels


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    path = tmp_path_factory.mktemp("saved") / "explorer.html"
    sample().save(path)
    return path.as_uri()


def test_the_keyboard_reaches_and_moves_every_control(page, saved):
    page.goto(saved)
    for keys, readout in [
        ("Tab ArrowRight", "3 0 sin False"),
        ("Tab End", "3 3 sin False"),
        ("Tab Enter", "3 2 sin False"),
        ("Tab Tab Space", "3 3 sin False"),
        ("Tab ArrowDown", "3 3 cos False"),
        ("Tab Space Enter", "3 3 cos True"),
    ]:
        for key in keys.split():
            page.keyboard.press(key)
        expect(page.get_by_role("status")).to_have_text(readout)
    slider = page.get_by_role("slider", name="Height", exact=True)
    expect(slider).to_have_attribute("aria-valuetext", "3 m")


def test_a_finger_moves_a_slider(new_page, saved):
    page = new_page(viewport={"width": 360, "height": 700}, has_touch=True)
    page.goto(saved)
    slider = page.get_by_role("slider", name="Height")
    box = slider.bounding_box()
    slider.tap(position={"x": box["width"] - 4, "y": box["height"] / 2})
    page.get_by_role("button", name="Step").tap()
    expect(page.get_by_role("status")).to_have_text("3 1 sin False")
    assert box["height"] >= 44
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


def test_on_a_phone_the_controls_stay_in_view_above_the_last_panel(page, saved):
    page.set_viewport_size({"width": 360, "height": 520})
    page.goto(saved)
    page.keyboard.press("End")
    page.wait_for_function("scrollY > 150")
    expect(page.get_by_role("slider", name="Height")).to_be_in_viewport(ratio=1)


def test_play_runs_to_the_end_starts_again_and_pauses(page, saved):
    page.clock.install(time=0)
    page.goto(saved)
    page.clock.pause_at(3600)
    status, play = page.get_by_role("status"), page.get_by_role("button", name="Play")
    play.click()
    page.clock.run_for(5000)
    expect(status).to_have_text("2 3 sin False")
    play.click()
    page.clock.run_for(700)
    page.get_by_role("button", name="Pause").click()
    page.clock.run_for(5000)
    expect(status).to_have_text("2 1 sin False")


def test_a_copy_added_later_works_on_its_own(page, saved):
    page.goto(saved)
    first = page.locator(".explorer").first
    first.evaluate("node => node.after(node.cloneNode(true))")
    before, second = first.inner_html(), page.locator(".explorer").last
    second.get_by_label("cosine").check()
    second.get_by_role("slider", name="Height").fill("0")
    expect(second.get_by_role("status")).to_have_text("1 0 cos False")
    expect(first.get_by_label("sine", exact=True)).to_be_checked()
    assert first.inner_html() == before


def test_frames_are_right_in_any_order(page, tmp_path):
    explorer = sample()
    open_saved(page, explorer, tmp_path)
    for position in (2, 3, 1, 1), (0, 3, 0, 1), explorer.start:
        compare(page, explorer, position)


def test_print_shows_the_chosen_position_without_controls(page, saved):
    page.goto(saved)
    page.get_by_label("Flip").check()
    page.emulate_media(media="print")
    expect(page.locator("form")).to_be_hidden()
    expect(page.get_by_text("Height: 2 m, Phase: 0, Wave: sine, Flip: on")).to_be_visible()
    expect(page.get_by_role("img")).to_be_visible()


def test_without_scripts_there_is_a_still_picture(new_page, saved):
    page = new_page(java_script_enabled=False)
    page.goto(saved)
    expect(page.locator("form")).to_be_hidden()
    expect(page.get_by_text("Height: 2 m, Phase: 0, Wave: sine, Flip: off")).to_be_visible()
    assert page.get_by_role("img").bounding_box()["height"] > 200


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_axe_finds_nothing(page, saved, scheme):
    page.emulate_media(color_scheme=scheme)
    page.goto(saved)
    # axe takes a page with no background of its own to be white.
    page.evaluate("document.body.style.background = 'Canvas'")
    results = Axe().run(page)
    assert not results.violations_count, results.generate_report()


def test_text_stays_text(page, tmp_path):
    text = "<!-- <script> </script><b>'a' & \"b\"</b> 한글"
    fig, ax = panels()

    def draw(word, k):
        ax.text(0, k, word)
        return word

    controls = {"word": Choice(text, ["plain", text]), "k": Slider(text, [0, 1], format=text)}
    open_saved(page, explore(fig, draw, text, **controls), tmp_path)
    page.get_by_role("radio", name=text).check()
    expect(page.get_by_role("status")).to_have_text(text)
    expect(page.get_by_role("slider", name=text)).to_have_attribute("aria-valuetext", text)
    expect(page.get_by_role("img", name=text)).to_contain_text(text)
    assert page.locator("b").count() == 0
