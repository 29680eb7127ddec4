"""Fetching Pyodide, NumPy and CodeMirror at their pinned versions, once."""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from lecture_lib.packing import fingerprint

TOOLCHAIN = Path(__file__).with_name("toolchain")
NPM = "ci --ignore-scripts --no-audit --no-fund --prefer-offline --fetch-retries=0 --loglevel=error"
PIP = """
    -m pip download --quiet --retries=1 --no-deps --require-hashes -r requirements.txt
    --only-binary=:all: --platform=pyemscripten_2026_0_wasm32 --python-version=3.14
"""
SECONDS = 300


class Unavailable(Exception):
    """The runtime cannot be made on this machine now."""


def contents(folder: Path) -> dict[str, bytes]:
    """The files directly in `folder`, by name."""
    return {path.name: path.read_bytes() for path in folder.iterdir() if path.is_file()}


def fetch(cache: Path) -> Path:
    """The folder of the runtime inside `cache`. It is made unless it is already there."""
    sources = contents(TOOLCHAIN)
    folder = cache / f"runtime-{fingerprint(sources)}"
    if folder.is_dir():
        return folder
    npm, node = shutil.which("npm"), shutil.which("node")
    if not (npm and node):
        raise Unavailable("npm was not found; it comes with Node.js (version 18 or newer)")
    cache.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=cache) as work:
        for name, content in sources.items():
            Path(work, name).write_bytes(content)
        _run("npm could not fetch Pyodide and CodeMirror", [npm, *NPM.split()], work)
        _run("pip could not fetch NumPy", [sys.executable, *PIP.split()], work)
        _run("Node.js could not pack the runtime", [node, "build.mjs"], work)
        if not folder.is_dir():  # Another build may share the cache.
            Path(work, "out").rename(folder)
    return folder


def _run(failure: str, command: list[str], folder: str) -> None:
    try:
        done = subprocess.run(
            command, cwd=folder, capture_output=True, errors="replace", timeout=SECONDS
        )
    except subprocess.TimeoutExpired:
        raise Unavailable(f"{failure} within {SECONDS} seconds") from None
    if done.returncode:
        raise Unavailable(f"{failure}:\n{done.stderr.strip()[-600:]}")
