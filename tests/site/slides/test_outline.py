"""A deck's Markdown, and what it borrows from a small made-up chapter."""

import pytest
from bs4 import BeautifulSoup
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from lecture_lib.figures import panels, show
from lecture_lib.site import execution
from lecture_lib.site.slides import outline, writing

PROSE = r"""
$$
\begin{aligned} f &= a \\ &\quad {} + b \\ &= c \end{aligned}
$$

| name | value |
|---|---|
| one | 1 |
| two | 2 |

:::{admonition} Predict, then try
:class: tip
Will it bend?

- **A.** No.
- **B.** Yes, $a < b$.
:::

:::{admonition} What you should have seen
:class: dropdown
**B.** See [chapter 2](02-other.md).
:::
"""


@pytest.fixture(scope="module")
def chapter():
    fig, axes = panels(3)
    for ax, title in zip(axes, ("left", "middle", "right"), strict=True):
        ax.set_title(title)
    drawn, printed = new_code_cell("three_panels(x)"), new_code_cell("x = 1\nprint('<b>', x)")
    drawn.outputs = [new_output("display_data", {"text/html": show(fig, "Three.").html()})]
    printed.outputs = [new_output("stream", text="<b> 1\n")]
    return new_notebook(cells=[new_markdown_cell(PROSE), drawn, printed])


@pytest.fixture
def deck(tmp_path, chapter, monkeypatch):
    monkeypatch.setattr(execution, "executed", lambda paths, *_: dict.fromkeys(paths, chapter))
    for folder in "chapters", "slides":
        (tmp_path / folder).mkdir()
    (tmp_path / "chapters/03-l2-cost.md").touch()

    def write(text, patterns=outline.EVERY_CHAPTER):
        (tmp_path / "slides/03-l2-cost.md").write_bytes(text.encode())
        site = tmp_path / "_build/html"
        writing.write(tmp_path, site, outline.published(tmp_path, patterns), 60)
        pages = [BeautifulSoup(path.read_bytes(), "html.parser") for path in site.glob("slides/*")]
        return pages[0].main if pages else None

    return write


def texts(slides, selector):
    return [tag.text.strip() for tag in slides.select(selector)]


def test_slides_notes_and_listings_as_windows_saves_them(deck):
    text = "\ufeff# T\n<!-- ## X -->\n## I {#a #b}\n```python\n@f\n## x\n```\nNotes: Say\n\nit."
    slides = deck(text.replace("\n", "\r\n"))
    assert [slide["id"] for slide in slides.select("section")] == ["t", "a"]
    assert slides.select_one("#b").parent["id"] == "a"
    assert texts(slides, "pre") == ["@f\n## x"] and texts(slides, "aside") == ["", "Say\nit."]


def test_a_problem_on_a_slide_states_no_precision(deck):
    (task,) = texts(deck("# T\n## Try it\n@problem 3-shrunk-weight"), ".task")
    assert "?" in task and "digits" not in task


def test_what_is_borrowed(deck):
    slides = deck(
        "# T\n@figure three_panels panels=3,1\n@table value rows=2\n@equation + b\n"
        "@code print( lines=2\n@output print(\n@predict bend\n@answer bend"
    )
    places = {g.text.strip("−.0123456789"): g["style"] for g in slides.select("svg[role] > g")}
    assert places == {"right": "--column:0;--row:0", "left": "--column:1;--row:0"}
    assert texts(slides, "td") == ["two", "2"]
    assert r"f &= a + b \\ &= c" in slides.select_one("div.math").text
    assert texts(slides, "pre") == ["print('<b>', x)", "<b> 1"]
    assert texts(slides, ".options li") == ["A. No.", r"B. Yes, \(a < b\)."]
    assert texts(slides, ".pause .answer b") == ["Answer B."]
    assert texts(slides, "aside") == ["B. See chapter 2."]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        (
            "@figure three_panel_s",
            "no figure contains 'three_panel_s'. Did you mean 'three_panels'",
        ),
        ("@code x", "more than one code contains 'x'"),
        ("@figure three panels=4", "panels=4 must list numbers from 1 to 3"),
        ("@figure three lines=1", "it has no option lines="),
        ("@picture three", "no such command; use one of @figure"),
        ("@figure three chapter=7", "there is no chapter 7"),
        ("@chapter three", "name a chapter by its number"),
        ("@listing linear.cots", "no function 'linear.cots'"),
        ("@vote 3-kelvn", "Did you mean '3-kelvin'"),
        ("@vote 3-shrunk-weight", "no choice to vote on"),
        ("## Again {#t}", "already has the anchor #t"),
        ("See [[3#no-such-section]].", "which the book lacks"),
    ],
)
def test_a_mistake_is_named_with_its_place(deck, line, message):
    with pytest.raises(ValueError, match=r"slides/03-l2-cost\.md, line [12]: ") as error:
        deck(f"# T\n{line}")
    assert message in str(error.value)


def test_the_setting_chooses_among_the_chapters_decks(deck):
    assert deck("# T", ["chapters/0[12]-*"]) is None
    assert deck("# T", ["chapters/0[1-8]-*"]) is not None
