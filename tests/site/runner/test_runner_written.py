"""An answer in words, from the page's box to the notebook and back."""

from browsing import reload
from playwright.sync_api import expect
from runner_tools import download, load, open_assignment

from lecture_lib import questions
from lecture_lib.cells import notebooks
from lecture_lib.handouts import written

REPORT = "Expect $\\sqrt{40} \\approx 6$ MPa / mix.\n\nOnly for <b>ordinary</b> 콘크리트."


def test_words_are_saved_downloaded_and_loaded(site, page, tmp_path):
    open_assignment(site, page, "capstone")
    field = page.locator("[data-written=report]").get_by_role("textbox")
    field.press_sequentially(REPORT)
    reload(page)
    expect(field).to_have_value(REPORT)
    notebook = download(page, tmp_path / "mine.ipynb")
    work = notebooks.read(notebook.read_text(encoding="utf-8"))
    assert written.answers(questions.load("capstone"), work) == {"report": REPORT}
    field.fill("")
    load(page, notebook)
    expect(field).to_have_value(REPORT)
    page.goto(f"{site.url}exercises/progress.html")
    assert page.locator(".runner-progress section").count()
    assert not page.locator("#other-saved-work").count()
