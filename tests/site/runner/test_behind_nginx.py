"""The site behind Debian's nginx, with its stock settings."""

import re
import shutil
import socket
import subprocess
import time
from dataclasses import replace
from pathlib import Path

import pytest
from browsing import settle, visit
from runner_tools import COST, check, open_assignment

NGINX = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")


@pytest.fixture(scope="module")
def served(site, tmp_path_factory):
    """Only where nginx listens, reads and writes is changed, so that anyone can run it."""
    if not NGINX:
        pytest.skip("nginx is not installed")
    folder = tmp_path_factory.mktemp("nginx")
    with socket.create_server(("127.0.0.1", 0)) as free:
        address = free.getsockname()
    scratch = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    server = "".join(f"{kind}_temp_path {folder};" for kind in scratch)
    server += f"server {{ listen 127.0.0.1:{address[1]}; root {site.folder}; }}"
    settings = Path("/etc/nginx/nginx.conf").read_text()
    settings = settings.replace("include /etc/nginx/sites-enabled/*;", server)
    settings = re.sub(r"/var/log/nginx|/run(?=/)", str(folder), settings)
    (folder / "nginx.conf").write_text(re.sub(r"(?m)^\s*include .*conf\.d.*", "", settings))
    command = [NGINX, "-c", folder / "nginx.conf", "-g", "daemon off; master_process off;"]
    with subprocess.Popen(command) as nginx:
        while not (folder / "nginx.pid").exists():
            assert nginx.poll() is None
            time.sleep(0.05)
        yield replace(site, url=f"http://127.0.0.1:{address[1]}/")
        nginx.terminate()


def test_an_answer_is_checked(served, page):
    open_assignment(served, page)
    assert check(page, "linear_cost", COST)[0]


def test_search_and_downloads(served, page):
    visit(page, served.url + "search.html?q=melting")
    page.locator("#search-results a[href*='#why-b-is-left-out']").press("Enter")
    page.wait_for_url("**/chapters/*")
    settle(page)
    page.locator(".dropdown-download-buttons > button").click()
    with page.expect_download() as saving:
        page.locator("a.btn-download-notebook-button").click()
    assert served.url in Path(saving.value.path()).read_text("utf-8")
