"""Slides and PDF of a two-page course, and the PDF of the whole book."""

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
from lecture_lib.book import quiz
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
quiz("03-l2-cost")
```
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
    contents = "format: jb-book\nroot: index\nchapters:\n- file: chapters/21-lines\n"
    (folder / "_toc.yml").write_text(contents)
    return folder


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
    assert main(["build", str(course)]) == 0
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
    assert main(["build", str(course)]) == 0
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
    assert not [text for text in pages if re.search(r"\\(frac|sum|lambda)", text)]
