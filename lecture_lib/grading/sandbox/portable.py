"""The route without bubblewrap: the site's Python, in a Deno process that is allowed nothing."""

import contextlib
import os
import subprocess
import sys
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from lecture_lib import packing, runtime
from lecture_lib.grading.sandbox.inside.limits import MB, Limits
from lecture_lib.grading.sandbox.session import Session
from lecture_lib.grading.sandbox.unconfined import supervised

_SCRIPT = Path(__file__).with_name("portable.mjs")
_FLAGS = "run --quiet --no-prompt --no-remote --no-npm --no-config --no-lock --no-code-cache"
_OWN_MEMORY = 256 * MB  # What Deno and the compiled WebAssembly take beyond an ordinary Python.


def pack(library: Path, python: Path) -> None:
    """Put the library beside its folder as one archive, compiled once for the whole class."""
    _archive(library).write_bytes(packing.zipped(packing.files(["*"], library / "lecture_lib")))
    done = subprocess.run(
        _command(library, python, "compile"), env=_environment(), capture_output=True, check=False
    )
    if done.returncode:
        cause = done.stderr.decode(errors="replace").strip()[-600:]
        raise OSError(f"Deno could not start the Python in {python}: {cause}")
    _archive(library).write_bytes(done.stdout)


class Portable:
    """A new process for each student. `python` is the runtime's folder; `pack` comes first."""

    def __init__(self, library: Path, limits: Limits, python: Path) -> None:
        self._command = _command(library, python, "serve")
        self._limits = replace(limits, overhead=_OWN_MEMORY)

    @contextlib.contextmanager
    def start(self, modules: Sequence[str]) -> Iterator[Session]:
        with supervised(self._command, _SCRIPT.parent, _environment(), self._limits) as session:
            yield session

    def close(self) -> None:
        pass


def _archive(library: Path) -> Path:
    return library.with_suffix(".zip")


def _command(library: Path, python: Path, task: str) -> list[str]:
    files = [python.resolve(), _archive(library).resolve()]
    readable = ",".join(str(path).replace(",", ",,") for path in files)
    options = [*_FLAGS.split(), f"--allow-read={readable}"]
    return [runtime.deno(), *options, str(_SCRIPT), task, *map(str, files)]


def _environment() -> dict[str, str]:
    """Web storage needs no permission, so its folders are ones that cannot exist."""
    variables = dict.fromkeys(("DENO_DIR", "TMPDIR", "TMP", "TEMP"), str(_SCRIPT / "nothing"))
    variables |= {"DENO_NO_UPDATE_CHECK": "1", "NO_COLOR": "1"}
    if sys.platform == "win32":
        variables["SYSTEMROOT"] = os.environ["SYSTEMROOT"]
    return variables
