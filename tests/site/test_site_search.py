"""Search finds the section that teaches a term, and links open their sections."""

import re
from urllib.parse import quote

import pytest
from browsing import settle
from bs4 import BeautifulSoup
from page_list import ROOT
from playwright.sync_api import expect

from lecture_lib import sections

GLOSSARY = (ROOT / "appendix/glossary.md").read_text("utf-8")
TERMS = dict(re.findall(r"^\n(\w.*)\n(?:\w.*\n)*  .*\[Section ([\d.]+)\]", GLOSSARY, re.M))


def results(site, page, query):
    page.goto(f"{site.url}search.html?q={quote(query)}")
    expect(page.locator("#search-status")).to_contain_text(query)
    return page.locator("#search-results li")


def first_link(site, page, query):
    return results(site, page, query).locator("a").first.get_attribute("href")


def test_the_teaching_section_is_first(site, page):
    for query, name in {
        "ridge": "3#the-regularized-cost",
        "λ": "3#the-regularized-cost",
        "Lambda": "3#the-regularized-cost",
        "weight decay": "4#the-shrink-factor",
        "regularisation": "2#make-the-weights-smaller",
        "regularization": "2#make-the-weights-smaller",
        "standardise": "2#standardize-the-features-first",
        "what is overfitting?": "1#three-fits-to-the-same-houses",
        "RMSE": "1#judging-a-model-on-held-out-data",
        "cross validation": "9#cross-validation",
        "교차 검증": "9#cross-validation",
        "why divide by 2m": "3#why-divide-by-2m",
        "R2": "17#from-x-and-y-to-a-tested-model",
        "r squared": "17#from-x-and-y-to-a-tested-model",
        "data leakage": "9#leakage",
        "section 11.3": "11#soft-thresholding",
        "ReLU": "19#features-that-are-learned",
        "diamond": "11#circle-and-diamond",
    }.items():
        assert first_link(site, page, query) == sections.find(name).link, query


@pytest.mark.slow
def test_every_glossary_term_finds_its_section(site, page):
    assert len(TERMS) > 100
    for term, number in TERMS.items():
        assert first_link(site, page, term) == sections.find(number).link, term


def test_snippets_are_clean_and_a_result_opens_at_its_section(site, page):
    found = results(site, page, "lambda")
    assert found.count() > 5
    assert not re.findall(r"[\\${}^]", " ".join(found.all_inner_texts()))
    found.locator("a").first.press("Enter")
    page.wait_for_url("**/03-l2-cost.html#*")
    settle(page)
    expect(page.locator("#the-regularized-cost > h2")).to_be_in_viewport()


def test_a_query_stays_text(site, page):
    results(site, page, "<img src=x> qqqq")  # Waits until the status quotes it, letter for letter.
    assert page.locator(".bd-search-container img").count() == 0


@pytest.mark.parametrize("name", ["glossary", "formulas", "notation"])
def test_reference_pages_link_to_sections(site, name):
    soup = BeautifulSoup((site.folder / f"appendix/{name}.html").read_bytes(), "html.parser")
    links = {str(a["href"]).removeprefix("../") for a in soup.select("article a[href*=chapters]")}
    assert len(links) > 9 and links <= {section.link for section in sections.numbered().values()}


def test_each_term_occurs_in_the_section_that_the_glossary_names():
    for term, number in TERMS.items():
        chapter = (ROOT / f"chapters/{sections.find(number).page}.md").read_text("utf-8")
        text = chapter.partition(f"\n## {number} ")[2].partition("\n## ")[0].lower()
        assert term == "intercept" or term.lower()[:6] in text, term
