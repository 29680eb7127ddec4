"""Waiting for a page, so that a browser test passes on a busy machine.

A click is lost if the page moves between the press and the release, and a page moves until its
formulas are set. So a test opens a page with `visit` or `reload`, and presses keys where more is
still to come. What an action brings about later is read with Playwright's `expect`, which waits.
"""

from playwright.sync_api import expect

PATIENCE = 180_000  # Milliseconds. Only a test that fails waits this long.

expect.set_options(timeout=PATIENCE)


def settle(page):
    """Wait until the page has stopped moving: its scripts have run, and its formulas are set."""
    page.wait_for_load_state()
    page.evaluate("""async () => {
      await window.MathJax?.startup?.promise;
      document.body.offsetHeight;  // A layout, which asks for the fonts.
      await document.fonts.ready;
    }""")
    expect(page.locator("[data-question] textarea.runner-code:visible")).to_have_count(0)
    return page


def visit(page, address):
    page.goto(address)
    return settle(page)


def reload(page):
    page.reload()
    return settle(page)


def says(locator, text):
    expect(locator).to_contain_text(text)
