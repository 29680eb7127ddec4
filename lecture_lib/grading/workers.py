"""Marking on every core: a worker process for each, with a sandbox of its own."""

import contextlib
import multiprocessing
import os
import signal
import tempfile
import threading
from collections.abc import Generator, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ProcessPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from dataclasses import dataclass, field, replace
from multiprocessing import connection
from pathlib import Path
from typing import Any, TypeVar

import psutil

from lecture_lib import runtime
from lecture_lib.cells.notebooks import Work
from lecture_lib.checks import catalogue
from lecture_lib.grading.marking import Marker
from lecture_lib.grading.records import Marking
from lecture_lib.grading.sandbox import confined, portable, view
from lecture_lib.grading.sandbox.inside.limits import Limits
from lecture_lib.grading.sandbox.session import Runner, descendants
from lecture_lib.grading.sandbox.unconfined import Unconfined

T = TypeVar("T")
Code = tuple[Work, dict[str, str]]  # A notebook, and the .py files beside it.


@dataclass(frozen=True)
class Setup:
    """How to mark. `assignment` is a name or a private file; `user` is for `Unconfined`.

    If `python` names the folder of the site's runtime, confinement is by Deno.
    """

    assignment: str
    seed: int = field(repr=False)
    limits: Limits = field(default_factory=Limits)
    confined: bool = True
    user: int | None = None
    python: str = ""


def prepare(setup: Setup) -> Setup:
    """Choose how to confine: by bubblewrap if it works, and otherwise by Deno."""
    if not setup.confined or confined.works():
        return setup
    try:
        runtime.deno()
        return replace(setup, python=str(runtime.fetch(runtime.user_cache()).resolve()))
    except runtime.Unavailable as reason:
        raise OSError(
            f"cannot confine students' code: {reason}\nWithout bubblewrap, grading needs Deno, and "
            "the network once. On Linux, `sudo apt install bubblewrap` will do instead. Or pass "
            "--unconfined, which lets that code read and change all your files"
        ) from None


def cores() -> int:
    """The cores that this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@contextlib.contextmanager
def library(setup: Setup) -> Iterator[Path]:
    """A temporary copy of what students' code may import."""
    withheld = catalogue.load(setup.assignment).withheld
    with tempfile.TemporaryDirectory(prefix="lecture-", ignore_cleanup_errors=True) as name:
        Path(name).chmod(0o711)
        view.copy_library(Path(name, "library"), withheld)
        if setup.python:
            portable.pack(Path(name, "library"), Path(setup.python))
        yield Path(name, "library")


def marker(setup: Setup, copy: Path) -> Marker:
    """A marker for this process; `copy` comes from `library`."""
    limits = setup.limits
    runner: Runner
    if setup.python:
        runner = portable.Portable(copy, limits, Path(setup.python))
    elif setup.confined:
        runner = confined.Confined(copy, limits)
    else:
        runner = Unconfined(copy, limits, setup.user)
    private = not catalogue.is_public(setup.assignment)
    return Marker(catalogue.load(setup.assignment), setup.seed, private, runner, limits)


def mark_all(
    setup: Setup, tasks: Iterable[tuple[T, Code]], jobs: int
) -> Generator[tuple[T, Marking], None, None]:
    """Each task's marking, as it is finished. Only a few tasks are in memory at once."""
    context = multiprocessing.get_context(
        "fork" if setup.confined and not setup.python else "spawn"
    )
    alarm, ring = context.Pipe(duplex=False)
    pending: dict[Future[Marking], T] = {}

    def finished(keep: int) -> Iterator[tuple[T, Marking]]:
        while len(pending) > keep:
            for future in wait(pending, return_when=FIRST_COMPLETED).done:
                yield pending.pop(future), future.result()

    with (
        library(setup) as copy,
        ProcessPoolExecutor(jobs, context, _begin, (setup, copy, alarm)) as pool,
    ):
        try:
            for task, code in tasks:
                pending[pool.submit(_mark, code)] = task
                yield from finished(keep=2 * jobs)
            yield from finished(keep=0)
        except BrokenProcessPool:
            raise OSError("a grading process was killed; run the command again to resume") from None
        finally:
            if pending:
                ring.send(None)


_marker: Marker


def _begin(setup: Setup, copy: Path, alarm: Any) -> None:
    global _marker
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, args=[alarm], daemon=True).start()
    _marker = marker(setup, copy)


def _mark(code: Code) -> Marking:
    return _marker.mark(*code)


def _end_with_parent(alarm: Any) -> None:
    """An interrupted or killed run must leave no student's loop running."""
    parent = multiprocessing.parent_process()
    assert parent
    connection.wait([alarm, parent.sentinel])
    for process in descendants(os.getpid()):
        with contextlib.suppress(psutil.Error):
            process.kill()
    os._exit(1)
