"""A student's process that is started by itself, where there is no fork server."""

import contextlib
import json
import os
import sys

from lecture_lib.grading.sandbox.inside import host, preloading
from lecture_lib.grading.sandbox.inside.limits import Limits


def main() -> None:
    """Serve the grader on standard input and output."""
    settings = json.loads(sys.argv[1])
    pipes = os.dup(0), os.dup(1)
    if settings["user"]:
        from lecture_lib.grading.sandbox.inside import seccomp

        seccomp.become(settings["user"])
        seccomp.limit(Limits(**settings["limits"]))
        # A hosted container may forbid filters; file permissions protect the answers regardless.
        with contextlib.suppress(OSError):
            seccomp.refuse_calls()
    preloading.preload(sys.argv[2:])
    host.serve_pipes(*pipes)
