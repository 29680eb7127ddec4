"""Working an assignment's page as a student would, and answers to type into it."""

import json

import pytest
from playwright.sync_api import expect

from lecture_lib.checks import catalogue
from lecture_lib.checks.cases import draw_cases
from lecture_lib.checks.diagnosis.known_mistakes import Search
from lecture_lib.checks.model import ChoiceQuestion, NumberQuestion
from lecture_lib.checks.trial import Trial

NAME = "regularized-linear"
LINEAR = catalogue.load(NAME)
COST = LINEAR.questions["linear_cost"].solution
GRADIENT = LINEAR.questions["linear_gradient"].solution
PATIENCE = 60_000


def open_assignment(site, page, name=NAME):
    if not list(site.folder.glob("_runner/runtime-*")):
        pytest.skip("the site was built without npm")
    page.goto(f"{site.url}exercises/{name}.html")
    return page


def open_chapter(site, page, name="03-l2-cost"):
    if not list(site.folder.glob("_runner/runtime-*")):
        pytest.skip("the site was built without npm")
    page.goto(f"{site.url}chapters/{name}.html")
    return page


def run_cell(box):
    """Press a cell's Run. Returns its status, and the element with its output."""
    box.get_by_role("button", name="Run").click()
    expect(box.get_by_role("button", name="Stop")).to_be_hidden(timeout=3 * PATIENCE)
    return box.get_by_role("status").text_content(), box.locator(".runner-output")


def box(page, id):
    return page.locator(f".runner[data-question={id}]")


def write(page, id, text):
    box(page, id).get_by_role("textbox").fill(text)


def written(page, id):
    field = box(page, id).get_by_role("textbox")
    read = "e => e.value ?? [...e.querySelectorAll('.cm-line')].map(l => l.textContent).join('\\n')"
    return field.evaluate(read)


def verdict(page, id):
    status = box(page, id).locator("[role=status][data-passed]")
    status.wait_for(timeout=PATIENCE)
    return status.get_attribute("data-passed") == "true", status.text_content()


def check(page, id, text=None):
    """Whether the answer passes, and the message."""
    if text is not None:
        write(page, id, text)
    box(page, id).get_by_role("button", name="Check").click()
    return verdict(page, id)


def says(locator, text):
    expect(locator).to_contain_text(text, timeout=PATIENCE)


def download(page, path):
    with page.expect_download(timeout=PATIENCE) as started:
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
