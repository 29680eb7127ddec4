"""Problems in the build and on paper."""

from bs4 import BeautifulSoup
from nbformat.v4 import new_notebook

from lecture_lib import packing
from lecture_lib.problems import bank, markup
from lecture_lib.problems.prose import SITE
from lecture_lib.site.execution import own_basis, shared_basis
from lecture_lib.site.pdf.paper import for_paper


def test_an_edit_to_a_chapters_problems_reruns_only_that_chapter(monkeypatch):
    chapters = {p.stem: p.read_text("utf-8") for p in packing.COURSE.glob("chapters/0[2-4]*.md")}

    def bases():
        own = {name: own_basis(text, new_notebook()) for name, text in chapters.items()}
        return own | {"every chapter": shared_basis()}

    before = bases()
    edited, read = "lecture_lib/lessons/ch03_l2_cost/problems.py", packing.files

    def after_the_edit(parts):
        return {name: text + b"#" * (name == edited) for name, text in read(parts).items()}

    monkeypatch.setattr(packing, "files", after_the_edit)
    assert [name for name, basis in bases().items() if basis != before[name]] == ["03-l2-cost"]


def test_on_paper_the_answer_stands_only_at_the_end():
    problem = bank.find("3-read-the-errors")
    drawn = problem.draw(0)
    html = f"<article>{markup.form(problem, drawn, SITE)}<p>Next</p></article>"
    for_paper(article := BeautifulSoup(html, "html.parser").article)
    asked, _, key = article.children
    assert asked.select("svg") and "(d)" in asked.text
    assert not asked.select("input, button, .why, .worked")
    solution = BeautifulSoup(SITE.block(drawn.solution), "html.parser").text
    assert key.select("li")[0].text == f"({drawn.parts[0].answer}) {solution}"
