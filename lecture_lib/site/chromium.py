"""Finding and starting the machine's own Chromium."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import Browser, Error, Page, Playwright, sync_playwright

MISSING = "Chromium was not found; install it, or set CHROMIUM to the path of Chromium or Chrome"


def find() -> str | None:
    """The browser named by the CHROMIUM variable, or else the first one on PATH."""
    names = [os.environ["CHROMIUM"]] if "CHROMIUM" in os.environ else []
    names = names or ["chromium", "chromium-browser", "google-chrome", "chrome"]
    return next(filter(None, map(shutil.which, names)), None)


def require() -> str:
    """The browser's path. A command asks for it before it does any slow work."""
    if (path := find()) is None:
        raise FileNotFoundError(MISSING)
    return path


def launch(playwright: Playwright, *switches: str) -> Browser:
    """A headless browser."""
    return playwright.chromium.launch(executable_path=require(), args=["--disable-gpu", *switches])


@contextmanager
def new_page() -> Iterator[Page]:
    """A page in a browser of its own. If Chromium fails, the error is one line."""
    try:
        with sync_playwright() as playwright:
            yield launch(playwright).new_page()
    except Error as error:
        raise OSError(f"Chromium failed: {error.message.splitlines()[0]}") from None


def show(page: Page, html: str) -> None:
    """Open a document from a file, since only then may it load other files."""
    with TemporaryDirectory() as folder:
        (document := Path(folder, "document.html")).write_text(html, "utf-8")
        page.goto(document.as_uri(), timeout=0)
