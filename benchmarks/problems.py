"""What problems add to a chapter's page, and how soon they answer.

Run `python benchmarks/problems.py [SITE]`, where SITE is a built book (default: _build/html).
"""

import gzip
import statistics
import sys
from pathlib import Path
from threading import Thread

from bs4 import BeautifulSoup
from playwright.sync_api import sync_playwright

from lecture_lib.site import chromium
from lecture_lib.site.serving import Server

CHAPTER = "chapters/03-l2-cost.html"
OWN_FILES = ("problem.css", "problem.js", "chapter_problems.js", "problem_records.js")
# Filling the boxes from a script gives Python no head start, as entering one would.
TIMED_CHECK = """(problem) => new Promise((resolve) => {
  for (const box of problem.querySelectorAll("[type=text]")) box.value = "1";
  for (const radio of problem.querySelectorAll("[type=radio]")) radio.checked = true;
  const status = problem.querySelector("[role=status]");
  new MutationObserver(() => status.dataset.passed && resolve(performance.now() - start))
    .observe(status, { attributes: true });
  const start = performance.now();
  problem.querySelector("button").click();
})"""


def kilobytes(content):
    return len(gzip.compress(content, 6)) / 1000


def sizes(site):
    page = BeautifulSoup((site / CHAPTER).read_bytes(), "html.parser")
    whole = kilobytes(page.encode())
    count = len([problem.extract() for problem in page.select(".problem")])
    files = sum(kilobytes(next(site.rglob(name)).read_bytes()) for name in OWN_FILES)
    draws = max(kilobytes(path.read_bytes()) for path in site.glob("_problems/3-*"))
    print(f"Gzipped: {count} problems {whole - kilobytes(page.encode()):.1f} kB,", end=" ")
    print(f"scripts and style {files:.1f} kB, the largest file of draws {draws:.1f} kB.")


def times(site):
    server = Server(site, 0)
    Thread(target=server.serve_forever, daemon=True).start()
    with sync_playwright() as playwright, chromium.launch(playwright) as browser:
        page = browser.new_page()
        page.goto(server.url + CHAPTER)
        page.evaluate("async () => { await MathJax.startup.promise; }")
        typed = page.locator(".problem:has([type=text])").all()
        first, *later = (problem.evaluate(TIMED_CHECK) for problem in typed)
    server.shutdown()
    print(f"First Check {first / 1000:.1f} s; later ones {statistics.median(later):.0f} ms.")


if __name__ == "__main__":
    built = Path(sys.argv[1] if sys.argv[1:] else "_build/html")
    sizes(built)
    times(built)
