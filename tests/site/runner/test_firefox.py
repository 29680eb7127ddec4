"""The page in Firefox, over WebDriver BiDi. Playwright drives only its own build of Firefox."""

import json
import shutil
import subprocess
import time
from contextlib import closing
from itertools import count

import pytest
import websocket
from runner_tools import COST, NAME

FIREFOX = shutil.which("firefox-esr") or shutil.which("firefox")
pytestmark = [pytest.mark.slow, pytest.mark.skipif(not FIREFOX, reason="Firefox is missing")]
CONTROL = "\ue009"


class Tab:
    def __init__(self, socket, downloads):
        self.socket, self.downloads, self.ids, self.errors = socket, downloads, count(), []
        self.send("session.new", capabilities={})
        self.send("session.subscribe", events=["log.entryAdded"])
        self.context = self.send("browsingContext.create", type="tab")["context"]

    def send(self, method, **params):
        self.socket.send(json.dumps({"id": next(self.ids), "method": method, "params": params}))
        while (message := json.loads(self.socket.recv()))["type"] == "event":
            if message["params"]["type"] == "javascript" and message["params"]["level"] == "error":
                self.errors.append(message["params"]["text"])
        assert message["type"] == "success", message
        return message["result"]

    def open(self, url):
        self.send("browsingContext.navigate", context=self.context, url=url, wait="complete")

    def evaluate(self, code):
        target = {"context": self.context}
        reply = self.send("script.evaluate", expression=code, target=target, awaitPromise=True)
        assert reply["type"] == "success", reply
        return reply["result"]

    def find(self, selector, text=""):
        """Wait for the first element that matches and holds `text`, and scroll to it."""
        found = self.evaluate(f"""(async () => {{
          for (let tries = 0; tries < 1200; tries++) {{
            const all = [...document.querySelectorAll({json.dumps(selector)})];
            const node = all.find((node) => node.textContent.includes({json.dumps(text)}));
            await window.MathJax?.startup?.promise;
            if (node) return node.scrollIntoView({{ block: "center", behavior: "instant" }}), node;
            await new Promise((resolve) => setTimeout(resolve, 100));
          }}
        }})()""")
        assert "sharedId" in found, f"no {selector} with {text!r}"
        return {"sharedId": found["sharedId"]}

    def act(self, kind, actions):
        source = {"type": kind, "id": kind, "actions": actions}
        self.send("input.performActions", context=self.context, actions=[source])

    def click(self, selector, text=""):
        origin = {"type": "element", "element": self.find(selector, text)}
        press = [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        self.act("pointer", [{"type": "pointerMove", "x": 0, "y": 0, "origin": origin}, *press])

    def replace(self, text):
        """Select all, and type."""
        keys = [("keyDown", CONTROL), ("keyDown", "a"), ("keyUp", "a"), ("keyUp", CONTROL)]
        keys += [(kind, key) for key in text for kind in ("keyDown", "keyUp")]
        self.act("key", [{"type": kind, "value": key} for kind, key in keys])

    def downloaded(self, pattern):
        for _ in range(300):
            if found := [path for path in self.downloads.glob(pattern) if path.stat().st_size]:
                return found[0]
            time.sleep(0.1)
        raise AssertionError(f"{pattern} was not downloaded")


@pytest.fixture
def tab(tmp_path):
    preferences = {
        "browser.download.folderList": 2,
        "browser.download.dir": str(tmp_path),
        "browser.download.alwaysOpenPanel": False,
        "network.dns.disabled": True,  # It needs only 127.0.0.1, and must not call home.
    }
    (profile := tmp_path / "profile").mkdir()
    lines = (f'user_pref("{name}", {json.dumps(value)});\n' for name, value in preferences.items())
    (profile / "user.js").write_text("".join(lines))
    command = [FIREFOX, "--headless", "--no-remote", "--remote-debugging-port=0", "--profile"]
    with subprocess.Popen([*command, profile], stderr=subprocess.PIPE, text=True) as process:
        try:
            address = next(line for line in process.stderr if "BiDi listening" in line).split()[-1]
            socket = websocket.create_connection(f"{address}/session", 180, suppress_origin=True)
            with closing(socket):
                yield (tab := Tab(socket, tmp_path))
        finally:
            process.terminate()
    assert not tab.errors


def test_a_chapter(site, tab):
    tab.open(f"{site.url}chapters/03-l2-cost.html")
    id = tab.evaluate('document.querySelectorAll("[data-cell]")[1].dataset.cell')["value"]
    box = f'[data-cell="{id}"]'
    tab.click(f"{box} [name=run]")
    tab.find(f"{box} .runner-output", "cost 760")
    tab.click(f"{box} .cm-content")
    tab.replace("print(X_test.shape)")
    tab.find(f"{box} .runner-stale", "out of date")
    tab.open(f"{site.url}chapters/03-l2-cost.html")
    tab.click(f"{box} [name=run]")
    tab.find(f"{box} .runner-output", "(500, 4)")
    tab.click(".prediction [value=C]")
    tab.click("[id^=seen-] summary")
    tab.find("[id^=seen-][open]", "You predicted C.")


def test_an_assignment_and_a_backup(site, tab):
    box, code = "[data-question=linear_cost]", f"exec({COST!r}, globals())"
    tab.open(f"{site.url}exercises/{NAME}.html")
    tab.click(f"{box} .cm-content")
    tab.replace("while True: print('again')")
    tab.click(f"{box} [name=run]")
    tab.find(f"{box} .runner-output", "again")
    tab.click(f"{box} [name=stop]")
    tab.click(f"{box} .cm-content")
    tab.replace(code)
    tab.click(f"{box} [name=check]")
    tab.find(f"{box} [data-passed=true]")
    tab.click("[name=download]")
    cells = json.loads(tab.downloaded("*.ipynb").read_bytes())["cells"]
    assert [code] in [cell["source"] for cell in cells]
    tab.open(f"{site.url}exercises/progress.html")
    tab.click("button", "Back up my work")
    files = [str(tab.downloaded("course-backup-*.json"))]
    tab.evaluate("localStorage.clear(); dispatchEvent(new Event('storage'))")
    tab.find(box, "not started")
    tab.send("input.setFiles", context=tab.context, element=tab.find("[type=file]"), files=files)
    tab.find(f"{box}[data-state=passed]")
