"""Accessibility and weight of every page."""

import gzip

import pytest
from axe_playwright_python.sync_playwright import Axe
from browsing import settle, visit
from page_list import PAGES

SAMPLE = ("search", "index", "chapters/08", "exercises/regularized-linear", "appendix/glossary")


@pytest.mark.parametrize(
    "name", [n if n.startswith(SAMPLE) else pytest.param(n, marks=pytest.mark.slow) for n in PAGES]
)
@pytest.mark.parametrize(("scheme", "width"), [("light", 1280), ("dark", 360)])
def test_page_is_light_and_accessible(site, page, name, scheme, width):
    replies = []
    page.on("response", lambda reply: replies.append(reply))
    page.emulate_media(color_scheme=scheme)
    page.set_viewport_size({"width": width, "height": 900})
    visit(page, site.url + name)
    page.wait_for_function("document.getElementById('search-status')?.textContent !== ''")
    page.wait_for_load_state("networkidle")
    assert sum(len(gzip.compress(reply.body())) for reply in replies) <= 1_500_000
    page.evaluate("document.querySelectorAll('article details').forEach((d) => d.open = true)")
    settle(page)
    # What scrolls sideways is made a Tab stop in the next frame.
    page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")
    page.wait_for_function("document.getAnimations().length === 0")
    faults = [
        (violation["id"], node["html"][:200], node["failureSummary"][:250])
        for violation in Axe().run(page).response["violations"]
        if violation["impact"] in ("serious", "critical")
        for node in violation["nodes"][:3]
    ]
    assert faults == []
