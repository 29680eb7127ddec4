"""Every explorer of the book: on its own, on the built site, and in JupyterLab."""

import gzip
import json
import re

import nbformat
import numpy as np
import pytest
from browsing import visit
from explorer_tools import compare, open_saved
from playwright.sync_api import TimeoutError as PlaywrightTimeout
from playwright.sync_api import expect

from lecture_lib.lessons import discover

GALLERY = discover()


def test_the_gallery_is_found():
    assert len(GALLERY) >= 14


@pytest.fixture(scope="module", params=GALLERY)
def explorer(request):
    """Shared, because `html` keeps its result and drawing every position is slow."""
    return GALLERY[request.param]()


def test_every_position_is_drawn_within_the_size_limit(explorer):
    html = explorer.html()
    data = json.loads(re.search("<script type='application/json'>(.*)</script>", html)[1])
    assert len(data["frames"]) == explorer.count
    assert all(readout and not re.search(r"\bnan\b", readout) for readout in data["readouts"])
    assert len(gzip.compress(html.encode())) <= 250_000


def test_each_control_changes_the_first_picture(explorer):
    """A reader who tries any control first must see something happen."""
    for k, control in enumerate(explorer.controls.values()):
        position = list(explorer.start)
        position[k] = far_end(control.start, len(control.values) - 1)
        assert explorer.frame(position).panels != explorer.first.panels, control.label


@pytest.mark.parametrize(
    ("name", "panel", "label"),
    [
        ("bundle", 1, "λ"),
        ("learning_curves", 0, "Examples m"),
        ("soft_thresholding", 1, "Pull p"),
        ("paths", 1, "λ"),
        ("feature_count", 0, "Sensors n"),
    ],
)
def test_a_curve_that_answers_a_prediction_grows_with_its_slider(name, panel, label):
    (explorer,) = (make() for make in GALLERY.values() if make.__name__ == name)
    start = explorer.values(explorer.start)
    ((key, slider),) = (item for item in explorer.controls.items() if item[1].label == label)

    def points(value):
        with explorer.scene.drawn({**start, key: value}):
            return sum(len(line.get_xdata()) for line in explorer.figure.axes[panel].lines)

    assert points(slider.values[far_end(slider.start, len(slider.values) - 1)]) > 1.4 * points(
        start[key]
    )


def far_end(index, last):
    return last if 2 * index < last else 0


def test_sampled_frames_equal_a_full_drawing(explorer, page, tmp_path):
    positions = list(explorer.positions())
    open_saved(page, explorer, tmp_path)
    for index in -1, np.random.default_rng(0).integers(explorer.count):
        compare(page, explorer, positions[index])


def test_the_pages_hold_every_explorer(site):
    chapters = (name for name in site.pages if not name.startswith("slides/"))
    texts = ((site.folder / name).read_text(encoding="utf-8") for name in chapters)
    assert sum(len(re.findall("class=.explorer-controls", text)) for text in texts) >= len(GALLERY)


@pytest.mark.parametrize(
    "pages", ["index|chapters/04|slides/03", pytest.param("", marks=pytest.mark.slow, id="all")]
)
def test_every_control_on_every_page_changes_its_figure(site, page, pages):
    for name in filter(re.compile(pages).match, site.pages):
        text = (site.folder / name).read_text(encoding="utf-8")
        if not re.search("class=.explorer-controls", text):
            continue
        visit(page, site.url + name)
        # On a page of slides most explorers are out of sight, so the script presses the inputs.
        still = page.locator(".explorer").evaluate_all(
            """explorers => explorers.flatMap(explorer => {
              const figure = explorer.querySelector('svg');
              return [...explorer.querySelectorAll('.explorer-control')].filter(control => {
                const input = control.querySelector('input'), start = input.value;
                const checked = control.querySelector('[type=radio]:checked');
                const slide = value => {
                  input.value = value;
                  input.dispatchEvent(new Event('input', {bubbles: true}));
                };
                const moves = input.type === 'range'
                  ? [input.min, input.max, start].map(value => () => slide(value))
                  : [...control.querySelectorAll('input'), checked ?? input].map(i => () => i.click());
                return new Set(moves.map(move => (move(), figure.innerHTML))).size < 2;
              }).map(control => `${control.textContent} in ${figure.ariaLabel}`);
            })"""  # noqa: E501
        )
        assert not still, name
        for shown in page.locator("article .explorer:visible:has([type=range])").all():
            slider, figure = shown.get_by_role("slider").first, shown.get_by_role("img")
            slider.press("Home")
            before = figure.inner_html()
            slider.press("End")
            assert figure.inner_html() != before, name
        assert page.url.split("#")[0] == site.url + name


def run_in_lab(lab, page, folder, cells):
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(cell) for cell in cells])
    notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
    nbformat.write(notebook, path := folder / f"{folder.name}.ipynb")
    lab.run(page, path)
    expect(page.locator(".explorer-view svg[role=img]")).to_have_count(len(cells))


def changes(page, explorer, action, name):
    """Do `action` and wait until the kernel has sent another picture."""
    view = explorer.locator(".explorer-view").element_handle()
    picture = "view => view.querySelector('svg, pre').innerHTML"
    before = view.evaluate(picture)
    action()
    try:
        page.wait_for_function(f"([view, old]) => ({picture})(view) !== old", arg=[view, before])
    except PlaywrightTimeout:
        pytest.fail(f"A control of {name} changed nothing")


@pytest.mark.parametrize("step", [8, pytest.param(1, marks=pytest.mark.slow)])
def test_every_control_changes_its_figure_in_jupyterlab(lab, page, tmp_path, step):
    names = list(GALLERY)[::step]
    load = "from lecture_lib.lessons import discover\n"
    run_in_lab(lab, page, tmp_path, [f"{load}discover()[{name!r}]()" for name in names])
    assert page.locator(".jp-OutputArea-output").count() == len(names)
    for name, shown in zip(names, page.locator(".explorer").all(), strict=True):
        controls = shown.locator(".noUi-handle, select, [type=checkbox]").all()
        assert controls, name
        for control in controls:
            for action in lab_moves(control):
                changes(page, shown, action, name)
        assert shown.locator(".explorer-error").count() == 0, name


def lab_moves(control):
    """An action that moves a widget, and one that moves it back."""
    kind, value, last = control.evaluate(
        """node => node.type
          ? [node.type, node.selectedIndex, node.length - 1]
          : ['slider', +node.ariaValueNow, +node.ariaValueMax]"""
    )
    if kind == "checkbox":
        return control.click, control.click
    if kind == "slider":
        reset = "(node, value) => node.closest('.noUi-target').noUiSlider.set(value)"
        key = "End" if far_end(value, last) else "Home"
        return lambda: control.press(key), lambda: control.evaluate(reset, value)
    return [lambda i=i: control.select_option(index=i) for i in (far_end(value, last), value)]


OWN = """
import matplotlib.pyplot as plt
from lecture_lib.explorers import Steps, explore
fig, ax = plt.subplots()
ax.set(xlim=(0, 1), ylim=(-1, 1))
def draw(k):
    ax.plot([0, 1], [0, 1 / (k - 3)])
    return f"k is {k}"
explore(fig, draw, "A line.", k=Steps("k", range(4)))
"""


def test_a_students_own_explorer_plays_and_shows_its_error(lab, page, tmp_path):
    run_in_lab(lab, page, tmp_path, [OWN])
    shown = page.locator(".explorer")
    assert page.locator(".jp-OutputArea-output").count() == 1
    shown.get_by_role("button", name="Step").click()
    expect(shown.get_by_role("status")).to_have_text("k is 1")
    shown.locator(".widget-play button").first.click()
    expect(shown.get_by_role("alert")).to_contain_text("ZeroDivisionError")
    expect(shown.locator(".widget-play .fa-play")).to_be_attached()  # Or it would undo Back.
    shown.get_by_role("button", name="Back").click()
    expect(shown.get_by_role("status")).to_have_text("k is 2")
