"""Saved answers, and moving them between computers."""

import json

import nbformat
import pytest
from browsing import reload, says
from playwright.sync_api import expect
from runner_tools import (
    COST,
    GRADIENT,
    LINEAR,
    NAME,
    box,
    check,
    download,
    load,
    open_assignment,
    run_cell,
    type_over,
    without_python,
    write,
    written,
)

from lecture_lib.site.runner.in_page.answers import filled

KEY = f"lecture:/course/ answer/{NAME}/"


def store(page, key, value):
    page.evaluate("([key, value]) => localStorage.setItem(key, value)", [key, value])


def other_work(site, page):
    page.goto(f"{site.url}exercises/progress.html")
    return page.locator("#other-saved-work").text_content()


def test_version_1_records_two_tabs_and_two_courses(site, page):
    without_python(page)
    open_assignment(site, page)
    store(page, KEY + "idle_weight", '{"version":1,"text":"2.93"}')
    store(page, KEY.replace("/course/", "/other/") + "huge_lambda", '{"version":1,"text":"a"}')
    reload(page)
    second = open_assignment(site, page.context.new_page())
    write(page, "linear_cost", COST)
    write(second, "linear_gradient", GRADIENT)
    write(page, "penalty_by_hand", "17")
    says(box(second, "linear_cost"), "np.sum")
    says(box(page, "linear_gradient"), "X.T @ error")  # Each tab has heard from the other.
    second.close()
    reload(page)
    expected = {
        "linear_cost": COST,
        "penalty_by_hand": "17",
        "idle_weight": "2.93",
        "huge_lambda": "",
    }
    assert {id: written(page, id) for id in expected} == expected
    box(page, "linear_gradient").scroll_into_view_if_needed()
    says(box(page, "linear_gradient"), "X.T @ error")
    saved = page.evaluate("key => localStorage.getItem(key)", KEY + "linear_cost")
    assert json.loads(saved) == {"version": 1, "text": COST}


def test_what_cannot_be_shown_is_never_discarded(site, page):
    without_python(page)
    open_assignment(site, page)
    store(page, KEY + "linear_cost", '{"version":1,"text":"cut sho')
    store(page, KEY + "idle_weight", '{"version":2,"text":"from the future"}')
    store(page, KEY + "removed", '{"version":1,"text":"<b>my old answer</b>"}')
    reload(page)
    says(page.locator("#runner-storage"), "has been kept")
    write(page, "linear_cost", COST)
    write(page, "idle_weight", "3")
    box(page, "linear_cost").get_by_role("button", name="Reset").click()
    assert "NotImplementedError" in written(page, "linear_cost")
    box(page, "linear_cost").get_by_role("button", name="Undo").click()
    assert written(page, "linear_cost") == COST
    listed = other_work(site, page)
    assert all(text in listed for text in ("cut sho", "the future", "<b>my old answer</b>", COST))


@pytest.mark.parametrize("fault", ["off", "full"])
def test_without_storage_the_page_says_so_and_works(site, page, tmp_path, fault):
    refuse = "function (key) { if (!/^lecture:/.test(key)) return null; throw new Error('no'); }"
    methods = ["setItem", "getItem", "removeItem"] if fault == "off" else ["setItem"]
    page.add_init_script("".join(f"Storage.prototype.{name} = {refuse};" for name in methods))
    open_assignment(site, page)
    says(page.get_by_role("alert"), "not saving")
    assert check(page, "linear_cost", COST)[0]
    expect(box(page, "linear_cost").get_by_text("not saving")).to_be_visible()
    assert "np.sum(error**2)" in download(page, tmp_path / "mine.ipynb").read_text("utf-8")


def test_to_another_computer(site, page, tmp_path):
    open_assignment(site, page)
    mine = {"penalty_by_hand": "35 / 2", "linear_cost": f"import math\n\n{COST} * math.cos(0)"}
    for id, text in mine.items():
        write(page, id, text)
    page.get_by_label("Student id").fill("Student 01")
    notebook = download(page, tmp_path / "mine.ipynb")
    page.evaluate("localStorage.clear(); dispatchEvent(new Event('storage'))")
    write(page, "linear_cost", "# typed here")
    write(page, "huge_lambda", "a")
    status = page.locator(".runner-tools [role=status]")
    (tmp_path / "bad.ipynb").write_bytes(notebook.read_bytes()[:900])
    load(page, tmp_path / "bad.ipynb")
    says(status, "damaged")
    load(page, notebook)
    says(status, "replaced what you had typed for linear_cost")
    page.get_by_role("button", name="Check all").click()
    says(page.locator(".runner-total"), "2 of")
    says(status, "Each result")
    assert {id: written(page, id) for id in [*mine, "huge_lambda"]} == mine | {"huge_lambda": "a"}
    expect(page.get_by_label("Student id")).to_have_value("Student 01")
    page.get_by_role("button", name="Undo loading").click()
    assert written(page, "linear_cost") == "# typed here"
    assert "# typed here" in other_work(site, page)


@pytest.mark.parametrize("offline", [True, False])
def test_the_download_is_the_notebook_that_python_checks(site, page, tmp_path, offline):
    typed = {"penalty_by_hand": " 3.5e1 / 2", "huge_lambda": "A", "linear_cost": f"{COST}\n# $&"}
    open_assignment(site, page)
    if offline:
        without_python(page)
    page.context.set_offline(offline)
    for id, text in (typed | {"idle_weight": "2^3 MPa"}).items():
        write(page, id, text)
    notebook = download(page, tmp_path / "mine.ipynb").read_text("utf-8")
    nbformat.validate(ours := nbformat.reads(notebook, 4))
    theirs = filled(LINEAR, typed | {"idle_weight": "2^3 MPa"})["cells"]
    differing = [
        a.source for a, b in zip(ours.cells, theirs, strict=True) if a.source != b["source"]
    ]
    assert site.url in differing[0] and differing[1:] == ["idle_weight = 2**3 MPa"] * offline
    status = page.locator(".runner-tools [role=status]").text_content()
    assert ("as you typed them: idle_weight." in status) == offline


def test_a_student_id_cannot_hold_code(site, page):
    without_python(page)
    open_assignment(site, page).get_by_label("Student id").fill('x"; print(1) #')
    page.get_by_role("button", name="Download my notebook").click()
    says(page.locator(".runner-tools [role=status]"), "no quotes")


def test_the_workbench_is_an_editor_and_goes_into_the_notebook(site, page, tmp_path):
    open_assignment(site, page, "capstone")
    bench = page.locator(".runner[data-cell]", has_text="as recorded")
    write(page, "mix_features", "def mix_features(X):\n    return X")
    type_over(bench, "print('my table', mix_features(6 * 7))")
    reload(page)
    assert "my table 42" in run_cell(page.locator(".runner", has_text="my table"))[1].inner_text()
    assert "my table" in download(page, tmp_path / "mine.ipynb").read_text("utf-8")
