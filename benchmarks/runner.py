"""How long a reader waits for Python in the page: `python benchmarks/runner.py [SITE]`.

SITE is a built book (default: _build/html). Times are taken inside the page, from the click to the
result. A first result is in a new browser profile, with nothing cached and no head start.
"""

import gzip
import statistics
import sys
import time
from functools import cache, partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Lock, Thread

from bs4 import BeautifulSoup
from playwright.sync_api import sync_playwright

from lecture_lib import questions
from lecture_lib.site import chromium
from lecture_lib.site.serving import Server

TIMED_CHECK = """(box) => new Promise((resolve) => {
  const status = box.querySelector("[role=status]");
  new MutationObserver(() => status.dataset.passed && resolve([
    performance.now() - start, status.dataset.passed === "true",
  ])).observe(status, { attributes: true });
  const start = performance.now();
  box.querySelector("[name=check]").click();
})"""
TIMED_RUN = """(box) => new Promise((resolve) => {
  const stop = box.querySelector("[name=stop]");
  new MutationObserver(() => stop.hidden && resolve([
    performance.now() - start, box.querySelector("[role=status]").textContent,
  ])).observe(stop, { attributes: true });
  const start = performance.now();
  box.querySelector("[name=run]").click();
})"""
BITS_A_SECOND = 10e6


@cache
def gzipped(path):
    return gzip.compress(path.read_bytes(), 6)


class SlowHandler(SimpleHTTPRequestHandler):
    """A host that compresses, behind one slow line that the page and its worker share."""

    line = Lock()

    def do_GET(self):
        if not (path := Path(self.translate_path(self.path))).is_file():
            return self.send_error(404)
        body = gzipped(path)
        self.send_response(200)
        self.send_header("Content-Type", self.guess_type(path))
        self.send_header("Content-Encoding", "gzip")
        self.end_headers()
        for start in range(0, len(body), 65536):
            with self.line:
                time.sleep(8 * len(piece := body[start : start + 65536]) / BITS_A_SECOND)
            self.wfile.write(piece)

    def log_message(self, *arguments):
        pass


def run_cells(browser, address, only=None):
    """Milliseconds for each live cell by its id, and the runner's files that came with the page.

    With `only`, that cell's is a first result. Otherwise Python has loaded before any is timed.
    """
    with browser.new_context() as context:
        page, fetched, times = context.new_page(), [], {}
        page.on("request", lambda request: fetched.append(request.url))
        page.goto(address, timeout=0)
        page.evaluate("async () => { await window.MathJax?.startup?.promise; }")
        files = {url.partition("/_runner/")[2] for url in fetched if "/_runner/" in url}
        boxes = page.locator(f'[data-cell="{only}"]' if only else ".runner[data-cell]").all()
        for box in boxes if only else [*boxes[:1], *boxes]:
            id = box.get_attribute("data-cell")
            times[id], status = box.evaluate(TIMED_RUN)
            assert status.startswith("Done"), f"{address}#cell-{id}: {status}"
    return times, files


def added_bytes(site, chapter, files):
    """What cells, predictions and the problems' scripts add to a first load, gzipped."""
    page = BeautifulSoup(chapter.read_text("utf-8"), "html.parser")
    whole = len(gzip.compress(page.encode(), 6))
    for tag in page.select("[class^=runner], #runner-settings"):
        tag.extract()
    scripts = sum(len(gzipped(site / "_runner" / name)) for name in files)
    return scripts + whole - len(gzip.compress(page.encode(), 6))


def chapters(browser, url, site):
    print("| Chapter | Live cells | Added | Later Runs: median | slowest | Its first Run | Id |")
    print("|---" * 7 + "|")
    every = {}
    for path in sorted(site.glob("chapters/*.html")):
        address = f"chapters/{path.name}"
        times, files = run_cells(browser, url + address)
        if times:
            slowest = max(times, key=times.get)
            first = run_cells(browser, url + address, slowest)[0][slowest]
            print(
                f"| {path.stem} | {len(times)} | {added_bytes(site, path, files) / 1000:.1f} kB "
                f"| {statistics.median(times.values()):.0f} ms | {times[slowest]:.0f} ms "
                f"| {first / 1000:.1f} s | {slowest} |",
                flush=True,
            )
            every |= {(address, id): milliseconds for id, milliseconds in times.items()}
    print(f"\n{len(every)} cells; later Runs: median {statistics.median(every.values()):.0f} ms.")
    for path in site.glob("_runner/*/*"):
        gzipped(path)
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SlowHandler, directory=site)) as slow:
        Thread(target=slow.serve_forever, daemon=True).start()
        address, id = next(iter(every))
        times, _ = run_cells(browser, f"http://127.0.0.1:{slow.server_port}/{address}", id)
        slow.shutdown()
    print(f"The book's first cell, at 10 Mbit/s: {times[id] / 1000:.1f} s.\n")


def timed_check(page, id, text=None):
    box = page.locator(f".runner[data-question={id}]")
    if text is not None:
        box.get_by_role("textbox").fill(text)
    return box.evaluate(TIMED_CHECK)


def measure(browser, url, assignment):
    """Milliseconds to the first result, and for each question's check after that."""
    with browser.new_context() as context:
        page = context.new_page()
        page.goto(f"{url}exercises/{assignment.name}.html")
        page.evaluate("async () => { await MathJax.startup.promise; }")
        # Nothing is typed first, because typing would give Python a head start.
        first, _ = timed_check(page, next(iter(assignment.questions)))
        later = [timed_check(page, id, q.solution) for id, q in assignment.questions.items()]
    assert all(passed for _, passed in later), f"a solution fails in {assignment.name}"
    return first, [milliseconds for milliseconds, _ in later]


def megabytes(paths):
    return sum(len(gzipped(path)) for path in paths) / 1e6


def main(site):
    if not list(site.glob("_runner/runtime-*")):
        sys.exit(f"{site} has no in-page exercises; run `lecture build` with the network on")
    server = Server(site, 0)
    Thread(target=server.serve_forever, daemon=True).start()
    with sync_playwright() as playwright, chromium.launch(playwright) as browser:
        chapters(browser, server.url, site)
        print("| Assignment | First result | Later checks: median | slowest |\n|---|---|---|---|")
        for name in questions.names():
            if (site / f"exercises/{name}.html").is_file():
                first, later = measure(browser, server.url, questions.load(name))
                times = f"{statistics.median(later):.0f} ms | {max(later):.0f} ms"
                print(f"| {name} | {first / 1000:.1f} s | {times} |", flush=True)
    server.shutdown()
    files = set(site.glob("_runner/*/*"))
    scripts, editor = set(site.glob("_runner/scripts-*/*")), set(site.glob("_runner/*/editor.js"))
    print(
        f"\nGzipped: scripts {megabytes(scripts):.3f} MB, editor {megabytes(editor):.2f} MB, "
        f"Python {megabytes(files - scripts - editor):.1f} MB."
    )


if __name__ == "__main__":
    main(Path(sys.argv[1] if sys.argv[1:] else "_build/html"))
