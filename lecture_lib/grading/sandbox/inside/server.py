"""Process 1 of a sandbox: it loads the libraries once, then forks for each student.

It never reads a submission, a hidden input or an answer. It is handed the two ends of a pipe and
passes them to the child, so a fork holds nothing of an earlier student. Signals from inside a
sandbox cannot stop its process 1.
"""

import contextlib
import gc
import json
import os
import select
import shutil
import signal
import socket
import sys

from lecture_lib.grading.sandbox.inside import host, preloading, seccomp
from lecture_lib.grading.sandbox.inside.limits import HOME, Limits


def main() -> None:
    """Serve the grader, whose socket is standard input, until it hangs up."""
    if os.getpid() != 1:  # Between students, this program kills every process that it can see.
        raise SystemExit("the fork server runs only inside bubblewrap")
    settings = json.loads(sys.argv[1])
    limits = Limits(**settings["limits"])
    if settings["user"]:
        seccomp.become(settings["user"])
    seccomp.shield()
    seccomp.refuse_calls()
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    control = socket.socket(fileno=0)
    while True:
        control.send(b"ready")
        modules, pipes, _, _ = socket.recv_fds(control, 4096, 2)
        if not pipes:
            os._exit(0)
        preloading.preload(json.loads(modules))
        gc.freeze()  # Or the child's collector would touch, and so copy, every page.
        control.send(b"forking")
        if os.fork() == 0:
            try:
                control.close()
                signal.signal(signal.SIGINT, signal.default_int_handler)
                seccomp.limit(limits)
                host.serve_pipes(*pipes)
            finally:
                os._exit(1)
        for pipe in pipes:
            os.close(pipe)
        while not select.select([control], [], [], 0.05)[0]:
            if _is_full(limits):
                _kill_all()
        if not control.recv(16):
            os._exit(0)
        _sweep()


def _is_full(limits: Limits) -> bool:
    """Bubblewrap limits bytes only from version 0.7, and never the number of files."""
    disk = os.statvfs(HOME)
    used = (disk.f_blocks - disk.f_bfree) * disk.f_frsize
    return used > limits.disk or disk.f_files - disk.f_ffree > limits.files


def _kill_all() -> None:
    with contextlib.suppress(ProcessLookupError):
        os.kill(-1, signal.SIGKILL)


def _sweep() -> None:
    """Leave nothing of the last student. If this fails, the grader starts a new sandbox."""
    _kill_all()
    with contextlib.suppress(ChildProcessError):
        while True:
            os.waitpid(-1, 0x40000000)  # __WALL: also children that do not signal their end.
    if HOME.stat().st_mode & 0o7777 != 0o1777:
        raise PermissionError("the folder's mode was changed")
    for path in HOME.iterdir():
        if path.is_dir() and not path.is_symlink():
            shutil.rmtree(path)
        else:
            path.unlink()
