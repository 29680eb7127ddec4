"""A problem and a quiz in a real JupyterLab."""

import nbformat
from playwright.sync_api import expect

from lecture_lib.problems import bank

CELL = """from lecture_lib.book import quiz, show_problem
show_problem("3-read-the-errors")
quiz("03-l2-cost")"""


def test_a_problem_is_checked_and_drawn_again(lab, page, tmp_path):
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(CELL)])
    notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
    nbformat.write(notebook, tmp_path / "problem.ipynb")
    lab.run(page, tmp_path / "problem.ipynb")
    problem = page.locator(".problem.jupyter-widgets")
    choice, number = bank.find("3-read-the-errors").draw(0).parts
    problem.get_by_role("button", name=choice.answer, exact=True).click()
    problem.get_by_role("textbox").fill(str(number.answer))
    problem.get_by_role("button", name="Check").click()
    expect(problem.get_by_role("status")).to_have_attribute("data-passed", "true")
    expect(problem.locator("math")).not_to_have_count(0)
    expect(problem.locator(".lecture-figure")).to_be_visible()
    problem.get_by_role("button", name="Another one").click()
    expect(problem.get_by_role("textbox")).to_have_value("")
    expect(page.locator(".quiz fieldset")).not_to_have_count(0)
