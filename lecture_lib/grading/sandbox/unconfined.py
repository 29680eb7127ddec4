"""The route without confinement: an ordinary subprocess for each student, on any system."""

import contextlib
import json
import os
import signal
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from pathlib import Path

import psutil

from lecture_lib.grading.sandbox import view
from lecture_lib.grading.sandbox.inside.limits import Limits
from lecture_lib.grading.sandbox.session import Session, descendants


class Unconfined:
    """Time, memory and processes are limited. Files are not, unless root names another `user`."""

    def __init__(self, library: Path, limits: Limits, user: int | None = None) -> None:
        self._library, self._limits, self._user = library, limits, user
        self._fonts = self._folder()

    @contextlib.contextmanager
    def start(self, modules: Sequence[str]) -> Iterator[Session]:
        settings = json.dumps({"limits": asdict(self._limits), "user": self._user})
        command, fonts = view.command("alone", settings, *modules), self._fonts.name
        with self._folder() as home:
            environment = view.environment(self._library, Path(home)) | {"MPLCONFIGDIR": fonts}
            with supervised(command, Path(home), environment, self._limits) as session:
                yield session

    def close(self) -> None:
        self._fonts.cleanup()

    def _folder(self) -> tempfile.TemporaryDirectory[str]:
        folder = tempfile.TemporaryDirectory(dir=self._library.parent, ignore_cleanup_errors=True)
        if self._user is not None:
            os.chown(folder.name, self._user, self._user)
        return folder


@contextlib.contextmanager
def supervised(
    command: list[str], folder: Path, environment: dict[str, str], limits: Limits
) -> Iterator[Session]:
    """A session with a new process, on its standard input and output."""
    process = subprocess.Popen(
        command,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        cwd=folder,
        env=environment,
        start_new_session=True,
    )
    assert process.stdin and process.stdout
    first = psutil.Process(process.pid)

    def processes() -> list[psutil.Process]:
        return [first, *descendants(process.pid)]

    def kill() -> None:
        for member in processes():
            with contextlib.suppress(psutil.Error):
                member.kill()
        if sys.platform != "win32":  # Orphans are no longer descendants.
            with contextlib.suppress(OSError):
                os.killpg(process.pid, signal.SIGKILL)
        process.wait()

    pipes = process.stdout, process.stdin
    with contextlib.closing(Session(pipes, processes, kill, limits)) as session:
        yield session
