"""A course of one new chapter, with its slides and PDF; and the PDF of the whole book."""

import json
import re
import shutil
from io import BytesIO
from pathlib import Path

import pytest
from bs4 import BeautifulSoup
from pypdf import PdfReader

from lecture_lib import questions, sections
from lecture_lib.checks.model import FunctionQuestion
from lecture_lib.cli import main
from lecture_lib.site import chromium
from lecture_lib.site.pdf.paper import for_paper
from lecture_lib.site.pdf.printing import print_site

CHAPTER = r"""---
jupytext: {text_representation: {extension: .md, format_name: myst}}
kernelspec: {display_name: Python 3, language: python, name: python3}
---
# 21. Lines

## 21.1 Slopes

The first wording is

$$\frac{a}{b}$$

```{code-cell}
:tags: [remove-input]
from lecture_lib.book import quiz, show_problem
from lecture_lib.explorers import Slider, explore
from lecture_lib.figures import panels

with open("runs.txt", "a") as log:
    log.write("ran")
fig, ax = panels()
ax.set(xlim=(0, 1), ylim=(0, 3))

def draw(w):
    ax.plot([0, 1], [0, w])
    return f"The slope is {w}."

explore(fig, draw, "A line.", w=Slider("Weight", [1, 2, 3]))
```

:::{admonition} Solution
:class: dropdown
A folded sentence.
:::

### A detour

*Optional.* It adds little.

An optional sentence.

## 21.2 Questions

```{code-cell}
:tags: [remove-input]
show_problem("21-rise")
quiz("21-lines")
```
"""
PROBLEMS = '''
from lecture_lib.problems.authoring import problem

@problem("21#slopes", minutes=2)
def rise(p):
    """How far does it rise?"""
    slope, run = p.integer(3, 40), p.integer(3, 9)
    p.number("A line has slope @slope. How far does it rise over @run?", slope * run, wrong={
        "Multiply the two.": slope + run,
    })
    p.solution("Multiply @slope by @run.")
'''
QUIZ = """
[[question]]
id = "level"
section = "21#slopes"
ask = "Which slope has a level line?"
options = [
  { text = "-1", why = "That one falls. See [[21#slopes]]." },
  { text = "0", why = "It neither rises nor falls.", correct = true },
  { text = "1", why = "That one rises." },
  { text = "2", why = "That one rises faster." },
]
"""
LECTURE = "# All\n## Kept\n@explorer draw chapter=21\n## Lost\n@figure sum_of_terms chapter=3\n"
LINKS = ["lecture.html#kept", "lecture.html#lost", "21-lines.html#slopes", "03-l2-cost.html"]


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    folder = tmp_path_factory.mktemp("kit")
    assert main(["new", str(folder)]) == 0
    (folder / "index.md").write_text("# Tiny course\n\nRead [this](chapters/21-lines.md).\n")
    plan = (f'<a href="../slides/{link}">a row</a>' for link in LINKS)
    (folder / "chapters/21-lines.md").write_text(CHAPTER + " ".join(plan))
    (folder / "slides/21-lines.md").write_text("# Lines\n\n## A ratio\n\n@equation frac\n")
    (folder / "slides/lecture.md").write_text(LECTURE)
    (lesson := folder / "lecture_lib/lessons/ch21_lines").mkdir()
    (lesson / "problems.py").write_text(PROBLEMS)
    (lesson / "quiz.toml").write_text(QUIZ)
    pages = "chapters/21-lines", "exercises/review", "exercises/progress"
    listed = "".join(f"- file: {page}\n" for page in pages)
    (folder / "_toc.yml").write_text(f"format: jb-book\nroot: index\nchapters:\n{listed}")
    assert main(["build", str(folder)]) == 0
    return folder


def test_a_new_chapter_needs_only_its_own_files(course):
    def settings(name):
        page = BeautifulSoup((course / f"_build/html/{name}.html").read_bytes(), "html.parser")
        return json.loads(page.select_one("#runner-settings").text)

    (chapter,) = settings("exercises/progress")["chapters"]
    assert (chapter["title"], chapter["problems"]) == ("21. Lines", ["21-rise", "21-level"])
    review = settings("exercises/review")
    assert review["chapters"] == [[21, "21. Lines"]]
    assert review["sections"]["21.1"]["link"] == "chapters/21-lines.html#slopes"
    assert all((course / "_build/html" / about["file"]).is_file() for about in review["problems"])


@pytest.mark.slow
def test_an_exam_can_be_set_on_a_new_chapter(course, monkeypatch, tmp_path):
    monkeypatch.chdir(course)
    assert main(["exam", "--problems", "21-rise", "--out", str(tmp_path)]) == 0
    assert "How far does it rise" in texts(PdfReader(tmp_path / "version-A.pdf"))[0]


def texts(pdf):
    return [" ".join(page.extract_text().split()) for page in pdf.pages]


@pytest.mark.skipif(chromium.find() is None, reason=chromium.MISSING)
def test_pdf(course):
    assert main(["pdf", str(course)]) == 0
    pdf = PdfReader(course / "_build/book.pdf")
    cover, contents, _, *chapter = pages = texts(pdf)
    assert "Tiny course" in cover and pdf.metadata.title == "Tiny course"
    for title in "21. Lines", "21.1 Slopes", "21.2 Questions":
        assert title in pages[int(re.search(rf"{title} (\d+)", contents)[1]) - 1]
        assert title in str(pdf.outline)
    assert re.search(r"4 ?21\. Lines|21\. Lines ?4", chapter[0])  # The footer.
    (link,) = pdf.pages[2]["/Annots"]
    assert pdf.get_destination_page_number(pdf.named_destinations[link["/Dest"]]) == 3
    text = " ".join(chapter)
    for words in "The slope is 1.", "The slope is 3.", "A folded sentence.", "(d)", "Answers to":
        assert words in text
    assert "A detour Optional. It adds little. An optional sentence." in text
    assert not any(words in text for words in ("\\frac", "Not quite", "Slides for"))


def test_a_chapter_that_is_left_out_takes_its_slides_and_their_links(course):
    site = course / "_build/html"
    assert sorted(path.stem for path in site.glob("slides/*")) == ["21-lines", "lecture"]
    lecture, chapter = (
        BeautifulSoup((site / name).read_bytes(), "html.parser")
        for name in ("slides/lecture.html", "chapters/21-lines.html")
    )
    assert [slide["id"] for slide in lecture.select("section")] == ["all", "kept"]
    links = [a["href"].removeprefix("../slides/") for a in chapter.select("a[href*=slides]")]
    assert links == ["21-lines.html", "lecture.html#kept", "21-lines.html#slopes"]
    assert chapter.text.count("a row") == len(LINKS)


def test_a_deck_follows_its_chapter_without_running_it_again(course):
    deck, old = (course / f"_build/html/slides/{name}.html" for name in ("21-lines", "02-gone"))
    shutil.copy(deck, old)
    (course / "chapters/21-lines.md").write_text(CHAPTER.replace("{a}{b}", "{a}{c}"))
    assert main(["build", str(course)]) == 0
    assert "{a}{c}" in deck.read_text("utf-8") and not old.exists()
    assert (course / "chapters/runs.txt").read_text() == "ran"


def test_a_wrong_name_in_a_deck_is_a_plain_error(course, capfd, monkeypatch):
    monkeypatch.chdir(course)
    (deck := course / "slides/extra.md").write_text("# Extra\n@explorer drew chapter=21\n")
    status = main(["slides", "extra"])
    deck.unlink()
    message = (
        "slides/extra.md, line 2: @explorer: no explorer contains 'drew'. Did you mean 'draw'?"
    )
    assert status == 2 and message in capfd.readouterr().err


def test_plain_errors(course, capsys, monkeypatch):
    monkeypatch.setattr(chromium, "find", lambda: "chromium")
    assert main(["pdf", str(course), "--out", str(course / "index.md")]) == 2
    assert "ends in .pdf" in capsys.readouterr().err
    monkeypatch.undo()
    monkeypatch.setenv("CHROMIUM", str(course / "no-browser"))
    assert main(["pdf", str(course)]) == 2
    assert capsys.readouterr().err == f"lecture: {chromium.MISSING}\n"


@pytest.mark.parametrize("name", questions.names())
def test_a_printed_assignment_has_no_editor_and_no_solution(site, name):
    html = Path(site.folder, f"exercises/{name}.html").read_bytes()
    article = BeautifulSoup(html, "html.parser").article
    for_paper(article)
    assert article.select("textarea, button, input, script, details") == []
    for question in questions.load(name).questions.values():
        assert question.starter.strip() in article.text
        if isinstance(question, FunctionQuestion):
            assert question.solution.strip() not in article.text


@pytest.mark.slow
def test_the_whole_book(site, page):
    pdf = PdfReader(BytesIO(print_site(page, site.folder)))
    pages = texts(pdf)
    contents = "\n".join(sheet.extract_text() for sheet in pdf.pages[1:6])
    listed = dict(re.findall(r"^(\d+\.\d+) .* (\d+)$", contents, re.MULTILINE))
    for number, section in sections.numbered().items():
        assert f"{number} {section.title.split()[0]}" in pages[int(listed[number]) - 1]
    assert "과적합" in "".join(pages)
    assert any("Models and costs" in text and "in training only" in text for text in pages)
    assert not [text for text in pages if re.search(r"\\(frac|sum|lambda)", text)]
