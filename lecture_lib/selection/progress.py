"""A counter for loops that take long."""

import os
import sys
import time
from collections.abc import Collection, Iterator
from typing import TypeVar

T = TypeVar("T")

QUIET_SECONDS = 3.0


def progress(items: Collection[T], label: str) -> Iterator[T]:
    """Yield the items; once that has taken a few seconds, count them on stderr."""
    # A page shows its output only at the end, and a build fails on any output to stderr.
    watched = sys.platform != "emscripten" and os.getenv("LECTURE_STATIC") != "1"
    due, shown = time.monotonic() + QUIET_SECONDS, False
    for done, item in enumerate(items, start=1):
        yield item
        last = done == len(items)
        if watched and (shown if last else time.monotonic() > due):
            line = f"\r{label}: {done} of {len(items)}"
            print(line, end="\n" if last else "", file=sys.stderr, flush=True)
            due, shown = time.monotonic() + 0.5, True
