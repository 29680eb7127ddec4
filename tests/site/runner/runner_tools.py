"""Working an assignment's page as a student would, and answers to type into it."""

import json
import time
from contextlib import contextmanager

import pytest
from browsing import says, visit
from playwright.sync_api import expect

from lecture_lib.checks import catalogue
from lecture_lib.checks.cases import draw_cases
from lecture_lib.checks.diagnosis.known_mistakes import Search
from lecture_lib.checks.model import ChoiceQuestion, NumberQuestion
from lecture_lib.checks.trial import Trial
from lecture_lib.site.runner.in_page.press import STATEMENT

NAME = "regularized-linear"
LINEAR = catalogue.load(NAME)
COST = LINEAR.questions["linear_cost"].solution
GRADIENT = LINEAR.questions["linear_gradient"].solution


def open_page(site, page, name):
    if not list(site.folder.glob("_runner/runtime-*")):
        pytest.skip("the site was built without npm")
    return visit(page, f"{site.url}{name}.html")


def open_assignment(site, page, name=NAME):
    return open_page(site, page, f"exercises/{name}")


def open_chapter(site, page, name="03-l2-cost"):
    return open_page(site, page, f"chapters/{name}")


def type_over(box, text):
    """Replace a box's text. `fill` selects it behind the editor's back, which may undo that."""
    box.get_by_role("textbox").press("ControlOrMeta+a")
    box.page.keyboard.insert_text(text)
    expect(box.locator("textarea.runner-code")).to_have_count(0)  # The editor takes its place.


def run_cell(box):
    """Press a cell's Run. Returns its status, and the element with its output."""
    box.get_by_role("button", name="Run").press("Enter")
    expect(box.get_by_role("button", name="Stop")).to_be_hidden()
    expect(box.locator(".cm-editor")).to_be_visible()
    return box.get_by_role("status").text_content(), box.locator(".runner-output")


def box(page, id):
    return page.locator(f".runner[data-question={id}]")


def write(page, id, text):
    type_over(box(page, id), text)


def written(page, id):
    field = box(page, id).get_by_role("textbox")
    read = "e => e.value ?? [...e.querySelectorAll('.cm-line')].map(l => l.textContent).join('\\n')"
    return field.evaluate(read)


def verdict(page, id):
    status = box(page, id).locator("[role=status][data-passed]")
    status.wait_for()
    return status.get_attribute("data-passed") == "true", status.text_content()


def check(page, id, text=None):
    """Whether the answer passes, and the message."""
    if text is not None:
        write(page, id, text)
    box(page, id).get_by_role("button", name="Check").click()
    return verdict(page, id)


def without_python(page):
    """Spare the processor the start of Python, in a test that only types."""
    page.context.route("**/worker.js", lambda route: route.abort())


@contextmanager
def python_held_back(page):
    """Inside this block Python does not load, so what a page shows meanwhile stays."""
    held = []
    page.context.route("**/worker.js", lambda route: held.append(route), times=1)
    yield
    while not held:  # The request may still be on its way.
        page.wait_for_timeout(50)
    held[0].continue_()


def stop_the_clock(page):
    """No time limit passes now, however slow the machine is, except in `outlast`."""
    page.clock.pause_at(time.time() + 3600)


def outlast(page, id, text):
    """Check an answer that prints "again" for ever, and let its time run out."""
    write(page, id, text)
    box(page, id).get_by_role("button", name="Check").click()
    says(box(page, id).locator(".runner-output"), "again")
    page.clock.fast_forward(1000 * STATEMENT)
    return verdict(page, id)


def download(page, path):
    with page.expect_download() as started:
        page.get_by_role("button", name="Download my notebook").click()
    started.value.save_as(path)
    return path


def load(page, path):
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Load a notebook").click()
    chooser.value.set_files(path)


def right(question):
    """The solution, as one would type it into the page."""
    if isinstance(question, ChoiceQuestion):
        return question.answer
    return question.solution.removeprefix(f"{question.id} = ")


def wrong(question):
    """An answer with one of the question's known mistakes."""
    if isinstance(question, ChoiceQuestion):
        return next(iter(question.wrong))
    if isinstance(question, NumberQuestion):
        return json.dumps(question.wrong[0][0], default=list) if question.wrong else "-12345"
    arguments = ", ".join(question.parameters)
    if not question.flawed:
        printing = question.solution.replace(f"def {question.id}(", "def result(", 1)
        return f"{printing}\ndef {question.id}({arguments}):\n    print(result({arguments}))"
    # Calling `flawed` through the checker's own Trial does not count as using the library.
    return f"""\
from lecture_lib.checks import catalogue
from lecture_lib.checks.model import Slips
from lecture_lib.checks.diagnosis.known_mistakes import Search
from lecture_lib.checks.trial import Trial
from lecture_lib.checks.cases import draw_cases
asked = catalogue.find("{question.id}")
search = Search(Trial(asked, draw_cases(asked, 0), []))
slip = search.run((), 0)[1][{_quiet_slip(question)}]
def {question.id}({arguments}):
    return search.trial.call(asked.flawed, Slips([slip]), {arguments})"""


def _quiet_slip(question):
    """The first of the question's switches that gives wrong values, not an exception."""
    trial = Trial(question, draw_cases(question, 0), [])
    search = Search(trial)
    for position, slip in enumerate(search.run((), 0)[1]):
        if all(type(search.run((slip,), k)[0]) is type(trial.expected[k]) for k in trial.all):
            return position
    return 0
