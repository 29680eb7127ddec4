"""The built site in a browser."""

import re
from urllib.parse import unquote, urldefrag, urljoin

import nbformat
import pytest
from browsing import visit
from bs4 import BeautifulSoup
from nbclient import NotebookClient
from page_list import CHAPTERS, PAGES
from playwright.sync_api import expect

from lecture_lib import sections

CUT_OFF = """() => [...document.querySelectorAll(".cell_output .output:not(.text_html) pre")]
  .filter((box) => box.scrollWidth > box.clientWidth + 1).map((box) => box.textContent)"""
PROSE = """() => {
  const article = document.querySelector("main").cloneNode(true);
  const code = "pre, code, script, style, template, textarea, .cm-editor, mjx-container";
  article.querySelectorAll(code).forEach((element) => element.remove());
  return article.textContent;
}"""


@pytest.mark.parametrize("name", PAGES)
def test_page_renders_on_a_phone(site, page, name):
    failed = []
    page.on("response", lambda reply: reply.ok or failed.append(reply.url))
    page.set_viewport_size({"width": 360, "height": 740})
    visit(page, site.url + name)
    page.evaluate("document.querySelectorAll('article details').forEach((d) => d.open = true)")
    assert page.locator("mjx-merror, mjx-mtext[style*=red]").count() == 0
    assert re.findall(r".{0,20}(?:\$|\\[a-zA-Z(\[]|:::).{0,20}", page.evaluate(PROSE)) == []
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    assert page.evaluate(CUT_OFF) == []
    assert failed == []


def test_internal_links_and_feedback_links_resolve(site):
    ids, links = {}, {("feedback", section.link) for section in sections.numbered().values()}
    for name in site.pages:
        soup = BeautifulSoup((site.folder / name).read_text("utf-8"), "html.parser")
        ids[name] = {"", *(tag["id"] for tag in soup.select("[id]"))}
        for tag in soup.select("a[href], link[href], script[src], img[src]"):
            target = tag.get("href") or tag.get("src") or ""
            assert not target.startswith("/"), f"{target} in {name} breaks under a sub-path"
            if not re.match(r"\w+:", target):
                links.add((name, urljoin(name, target)))

    def broken(link):
        address, fragment = urldefrag(link)
        path = unquote(address.split("?")[0])
        return not (site.folder / path).is_file() or unquote(fragment) not in ids.get(path, {""})

    assert sorted((name, link) for name, link in links if broken(link)) == []


def test_a_mangled_address_breaks_no_script(site, page):
    visit(page, site.url + "index.html#100%")
    assert page.evaluate("typeof withSiteAddress") == "function"


def test_phone_menu(site, page):
    page.set_viewport_size({"width": 360, "height": 740})
    visit(page, site.url)
    link = page.locator(".bd-sidebar-primary a[href*='03-l2-cost']")
    expect(link).to_be_hidden()
    page.locator(".bd-header-article .primary-toggle").click()
    link.click()
    page.wait_for_url("**/03-l2-cost.html")


def test_the_contents_drawer_closes_on_a_tap(site, page):
    page.set_viewport_size({"width": 360, "height": 740})
    visit(page, site.url + "chapters/03-l2-cost.html")
    page.locator(".bd-header-article .secondary-toggle").click()
    link = page.locator(".bd-sidebar-secondary a[href='#why-b-is-left-out']")
    link.click()
    expect(link).not_to_be_in_viewport()
    expect(page.locator("#why-b-is-left-out > h2")).to_be_in_viewport()


def test_quiz_explains_and_solutions_unfold(site, page):
    visit(page, site.url + "chapters/03-l2-cost.html")
    for option in page.locator(".quiz fieldset").first.locator(".option").all():
        assert not option.locator(".why").is_visible()
        option.locator("input").check()
        assert option.locator(".why").is_visible()
    page.locator("#practice > details > summary").click()
    solution = page.locator("details.fold").last
    assert not solution.locator("p").first.is_visible()
    solution.locator("summary").press("Enter")
    assert solution.locator("p").first.is_visible()


@pytest.mark.parametrize(
    "chapter",
    [c if c == "03-l2-cost" else pytest.param(c, marks=pytest.mark.slow) for c in CHAPTERS],
)
def test_downloaded_chapter_runs(site, tmp_path, chapter):
    soup = BeautifulSoup((site.folder / f"chapters/{chapter}.html").read_bytes(), "html.parser")
    link = soup.select_one("a.btn-download-notebook-button")["href"]
    notebook = nbformat.read(site.folder / "chapters" / link, 4)
    nbformat.validate(notebook)
    NotebookClient(notebook).execute(cwd=tmp_path)
    assert sum(bool(cell.get("outputs")) for cell in notebook.cells) > 5


def test_first_use_of_a_term_links_to_the_glossary(site, page):
    visit(page, site.url + "chapters/09-choosing-lambda.html")
    link = page.locator("article a[href$='#term-cross-validation']")
    assert link.count() == 1
    link.click()
    expect(page.locator("#term-cross-validation ~ dd").first).to_contain_text("교차 검증")
