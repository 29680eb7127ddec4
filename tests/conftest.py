"""The browser, the built site and a real JupyterLab."""

import os
import re
import secrets
import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from json import JSONDecodeError, loads
from pathlib import Path
from threading import Thread
from urllib.parse import urlsplit

import pytest
from browsing import PATIENCE
from hypothesis import settings
from playwright.sync_api import sync_playwright

from lecture_lib.site import chromium
from lecture_lib.site.building import build

ROOT = Path(__file__).parents[1]
# The copies of the course that tests build share the book's Python for the browser.
os.environ.setdefault("LECTURE_CACHE", str(ROOT / "_build/runtime"))

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def no_address_bar():
    """A switch that stops Chromium from loading its address bar's two pages for every test.

    It replaces Playwright's own list of disabled features, so it must repeat that list.
    """
    if chromium.find() is None:
        pytest.skip(chromium.MISSING)
    with sync_playwright() as playwright:
        about = chromium.launch(playwright).new_browser_cdp_session().send("SystemInfo.getInfo")
    theirs = re.search(r"--disable-features=[\w,]+", about["commandLine"])[0]
    return f"{theirs},WebUIOmniboxPopup,WebUIOmniboxAimPopup"


@pytest.fixture(scope="module")
def browser(no_address_bar):
    # Playwright holds this thread's event loop, which nbval and nbclient need in other modules.
    with sync_playwright() as playwright:
        yield chromium.launch(playwright, no_address_bar)


@pytest.fixture
def new_page(browser):
    """Opens pages that fail their test on a script error or a request to another host."""
    contexts, faults = [], []

    def note_outside(request):
        address = urlsplit(request.url)
        if address.scheme.startswith("http") and address.hostname not in ("127.0.0.1", "localhost"):
            faults.append(f"outside request: {request.url}")

    def new_page(**options):
        context = browser.new_context(**{"viewport": {"width": 1280, "height": 900}} | options)
        contexts.append(context)
        context.set_default_timeout(PATIENCE)
        context.on("request", note_outside)
        context.on("weberror", lambda event: faults.append(f"script error: {event.error}"))
        return context.new_page()

    yield new_page
    for context in contexts:
        context.close()
    assert not faults


@pytest.fixture
def page(new_page):
    return new_page()


@dataclass
class Site:
    folder: Path
    url: str

    @property
    def pages(self):
        names = (path.relative_to(self.folder).as_posix() for path in self.folder.rglob("*.html"))
        return sorted(name for name in names if not name.startswith("_"))


class SubPathHandler(SimpleHTTPRequestHandler):
    """Serves under /course/, as GitHub Pages would."""

    def translate_path(self, path):
        inside = path.startswith("/course/")
        return super().translate_path(path.removeprefix("/course") if inside else "/nowhere")

    def log_message(self, *arguments):
        pass


@pytest.fixture(scope="session")
def site():
    """The book, built now unless LECTURE_SITE names a built one."""
    with served(Path(os.environ.get("LECTURE_SITE") or build(ROOT)).resolve()) as book:
        yield book


@pytest.fixture
def empty_site(tmp_path):
    """A served folder, for the test to fill."""
    with served(tmp_path / "site") as empty:
        yield empty


@contextmanager
def served(folder):
    handler = partial(SubPathHandler, directory=folder)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        server.socket.listen(64)
        Thread(target=server.serve_forever, daemon=True).start()
        yield Site(folder, f"http://127.0.0.1:{server.server_port}/course/")
        server.shutdown()


@dataclass
class Lab:
    folder: Path
    url: str
    token: str

    def run(self, page, notebook):
        """Open a copy of `notebook` as a double click would, and run all its cells."""
        shutil.copy(notebook, self.folder)
        page.goto(f"{self.url}lab/tree/{Path(notebook).name}?reset&token={self.token}")
        panel = "window.jupyterapp?.shell.currentWidget"
        page.wait_for_function(f"{panel}?.sessionContext?.session?.kernel?.status === 'idle'")
        page.evaluate("jupyterapp.commands.execute('notebook:run-all-cells').then(() => null)")


def listening(runtime):
    """JupyterLab's address, once it answers there. It writes the address down before that."""
    for path in runtime.glob("jpserver-*.json"):
        with suppress(JSONDecodeError, ConnectionError):
            about = loads(path.read_text())
            socket.create_connection(("127.0.0.1", about["port"])).close()
            return about["url"]


@contextmanager
def jupyterlab(programs, home):
    """JupyterLab from the folder `programs`, set up by postBuild as on Binder."""
    folder, runtime, token = home / "work", home / "runtime", secrets.token_hex()
    folder.mkdir()
    environment = os.environ | {
        "PATH": f"{programs}{os.pathsep}{os.environ['PATH']}",
        "JUPYTER_CONFIG_DIR": str(home / "config"),
        "JUPYTER_RUNTIME_DIR": str(runtime),
        "JUPYTER_TOKEN": token,
    }
    subprocess.run(["sh", ROOT / "postBuild"], env=environment, check=True)
    viewer = home / "config/lab/user-settings/@jupyterlab/notebook-extension"
    viewer.mkdir(parents=True)
    (viewer / "tracker.jupyterlab-settings").write_text('{"windowingMode": "none"}')
    command = [
        programs / "jupyter-lab",
        *("--no-browser", "--allow-root", "--ip=127.0.0.1", "--port=0", "--log-level=ERROR"),
        "--expose-app-in-browser",
        "--LabApp.news_url=None",
        "--LabApp.extension_manager=readonly",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    ]
    with subprocess.Popen(command, cwd=folder, env=environment) as process:
        try:
            deadline = time.monotonic() + PATIENCE / 1000
            while not (url := listening(runtime)):
                assert process.poll() is None and time.monotonic() < deadline, "no JupyterLab"
                time.sleep(0.2)
            yield Lab(folder, url, token)
        finally:
            process.terminate()


@pytest.fixture(scope="module")
def lab(browser, tmp_path_factory):
    with jupyterlab(Path(sys.executable).parent, tmp_path_factory.mktemp("lab")) as running:
        yield running


@pytest.fixture
def binder_lab(browser, tmp_path):
    """JupyterLab in a new environment that holds requirements.txt and nothing else."""
    subprocess.run([sys.executable, "-m", "venv", tmp_path / "venv"], check=True)
    programs = tmp_path / "venv/bin"
    install = [programs / "pip", "install", "--quiet", "-r", "requirements.txt"]
    subprocess.run(install, cwd=ROOT, check=True)
    with jupyterlab(programs, tmp_path) as running:
        yield running
