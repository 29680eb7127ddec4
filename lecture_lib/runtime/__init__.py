"""Python for the browser and for Deno: Pyodide, NumPy and CodeMirror, fetched once and pinned."""

import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from lecture_lib.packing import fingerprint

TOOLCHAIN = Path(__file__).with_name("toolchain")
NPM = "ci --ignore-scripts --no-audit --no-fund --prefer-offline --fetch-retries=0 --loglevel=error"
HOISTED = "--node-modules-linker=hoisted"  # Deno then lays packages out as npm does.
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


def user_cache() -> Path:
    """Where the runtime is kept outside a build: in LECTURE_CACHE, or with the user's caches."""
    from platformdirs import user_cache_path

    return Path(os.environ.get("LECTURE_CACHE") or user_cache_path("lecture-lib"))


def fetch(cache: Path) -> Path:
    """The folder of the runtime inside `cache`. It is made unless it is already there."""
    sources = contents(TOOLCHAIN)
    folder = cache / f"runtime-{fingerprint(sources)}"
    if folder.is_dir():
        return folder
    npm, node = shutil.which("npm"), shutil.which("node")
    if npm and node:
        install, build = [npm, *NPM.split()], [node]
    else:
        install, build = [deno(), "install", HOISTED], [deno(), "run", "--allow-all", HOISTED]
    print(f"Fetching Python for the browser into {cache}, once.", file=sys.stderr)
    cache.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=cache) as work:
        for name, content in sources.items():
            Path(work, name).write_bytes(content)
        _run(f"{Path(install[0]).stem} could not fetch Pyodide and CodeMirror", install, work)
        # Deno takes the versions from npm's lock file, but their hashes from the registry.
        for lock in Path(work).glob("deno.lock"):
            if not _hashes(lock.read_bytes()) <= _hashes(sources["package-lock.json"]):
                raise Unavailable("deno fetched other packages than the pinned ones")
        _run("pip could not fetch NumPy", [sys.executable, *PIP.split()], work)
        _run("the runtime could not be packed", [*build, "build.mjs"], work)
        if not folder.is_dir():  # Another build may share the cache.
            Path(work, "out").rename(folder)
    return folder


def deno() -> str:
    """The path of Deno, from the package of that name."""
    try:
        from deno import find_deno_bin

        return find_deno_bin()
    except (ImportError, FileNotFoundError):
        raise Unavailable("Deno was not found; `pip install deno` brings it") from None


def _hashes(lock: bytes) -> set[bytes]:
    return set(re.findall(rb'"integrity": "(.+?)"', lock))


def _run(failure: str, command: list[str], folder: str) -> None:
    try:
        done = subprocess.run(
            command, cwd=folder, capture_output=True, errors="replace", timeout=SECONDS
        )
    except subprocess.TimeoutExpired:
        raise Unavailable(f"{failure} within {SECONDS} seconds") from None
    if done.returncode:
        raise Unavailable(f"{failure}:\n{done.stderr.strip()[-600:]}")
