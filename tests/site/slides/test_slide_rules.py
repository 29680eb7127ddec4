"""From a chapter's HTML to slides, without a browser."""

import pytest
from bs4 import BeautifulSoup
from hypothesis import given
from hypothesis import strategies as st

from lecture_lib.site.slides import sentences
from lecture_lib.site.slides.deck import deck

EQUATION = r'<div class="math">\[a = b\]</div>'


def slides(html):
    """The slides of a chapter with one section, after the title slide."""
    body = f'<section><h1>T</h1><section id="s"><h2>S</h2>{html}</section></section>'
    return BeautifulSoup(deck(body, "chapters/t.html", "C"), "html.parser").select(".slide")[1:]


def shown(html):
    return [slide.select_one(".content").text for slide in slides(html)]


@pytest.mark.parametrize(
    "parts",
    [
        ["It is 0.5 here.", "Is it?", "So"],
        ["<strong>Step 1. Go.</strong>", "Then stop."],
        ["(One. Two.)", "Three, e.g. four."],
        [r'Take <span><span class="math">\(f(x\)</span>.</span>', "<code>a. B</code> is 1 &lt; 2."],
    ],
)
def test_sentences(parts):
    paragraph = BeautifulSoup(f"<p>{' '.join(parts)}</p>", "html.parser").p
    assert [sentence.html for sentence in sentences.split(paragraph)] == parts


def test_an_equation_keeps_its_sentence_and_the_rest_goes_to_the_notes():
    filler = "Other words stand here. " * 30
    slide = slides(f"<p>{filler}The cost is</p>{EQUATION}<p>where b is free.</p>")[-1]
    content = slide.select_one(".content").text
    assert content.endswith(r"The cost is\[a = b\]where b is free.")
    assert content.count("Other") < 15 and slide.select_one(".notes").text.count("Other") == 30


def test_a_sum_broken_for_a_phone_is_joined_but_a_derivation_is_not():
    tex = r"J &amp;= a \\[1ex] &amp;\quad {} + b \\ &amp;= c"
    (slide,) = slides(f'<p>So</p><div class="math">{tex}</div>')
    assert slide.select_one(".wide").text == r"J &= a + b \\ &= c"
    assert slide.select_one(".narrow").text.count(r"\\") == 2


def test_a_long_numbered_list_is_shared_out_and_keeps_counting():
    made = slides("<ol>" + "<li><p>An item.</p></li>" * 20 + "</ol>")
    assert [len(slide.select("li")) for slide in made] == [7, 6, 7]
    assert made[1].select_one("ol")["start"] == "8"


def test_code_loses_its_imports_and_stays_text():
    code = '<span></span><span class="kn">import</span> os\n\nprint("&lt;b&gt;")\n'
    cell = f'<div class="cell_input"><pre>{code}</pre></div>'
    cell += '<div class="cell_output"><pre>&lt;b&gt;</pre></div>'
    assert shown(f'<div class="cell">{cell}</div>') == ['print("<b>")\n<b>']


PIECES = [
    EQUATION,
    "<p></p>",
    "<p>It runs on</p>",
    "<p>The next cell shows it.</p>",
    "<p>One thing. This is a <strong>term</strong>. Another thing.</p>",
    f"<p>{'Long ' * 90}end.</p>",
    "<ul><li><p>Item</p></li></ul>",
    "<table><tr><td>1</td></tr></table>",
    '<div class="cell"></div>',
    f'<div class="admonition tip"><p class="admonition-title">Q</p><p>So</p>{EQUATION}</div>',
]


@given(st.lists(st.sampled_from(PIECES), max_size=10))
def test_any_section_keeps_every_equation_and_has_no_empty_slide(pieces):
    html = "".join(pieces)
    texts = shown(html)
    assert all(text.strip() for text in texts)
    assert "".join(texts).count("a = b") == html.count("a = b")
