"""Talking to a student's process, and stopping it from outside when it passes a limit."""

import contextlib
import json
import math
import threading
import time
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from typing import IO, Any, Protocol

import psutil

from lecture_lib.grading.sandbox.inside.limits import MB, Limits

_TICK = 0.1
_RECENT = 20  # Ticks.
_LEAST_SHARE = 0.005  # Of a processor, for a process that waits its turn on a busy machine.


class StoppedError(Exception):
    """The process ended early. The message completes "Your code ..."."""


class Session:
    """Lines of JSON both ways. Nothing that is received is ever run or unpickled."""

    def __init__(
        self,
        pipes: tuple[IO[bytes], IO[bytes]],
        processes: Callable[[], list[psutil.Process]],
        kill: Callable[[], None],
        limits: Limits,
    ) -> None:
        self._reader, self._writer = pipes
        self._processes, self._kill, self._limits = processes, kill, limits
        self._reason = "ended or crashed Python"
        self._closed = threading.Event()
        self.spent = 0.0
        self.ends = math.inf  # By `time.monotonic`.
        self._allowed = limits.seconds
        self._deadline = limits.total_seconds
        self._watcher = threading.Thread(target=self._watch, daemon=True)
        self._watcher.start()

    def allow(self, seconds: float) -> None:
        """Give the next step this much time."""
        self._allowed, self._deadline = seconds, self.spent + seconds

    def send(self, message: dict[str, Any]) -> None:
        try:
            self._writer.write(json.dumps(message).encode() + b"\n")
            self._writer.flush()
        except OSError:
            raise StoppedError(self._reason) from None

    def receive(self) -> dict[str, Any]:
        line = self._reader.readline(self._limits.reply)
        if len(line) >= self._limits.reply:
            raise StoppedError(f"gave a result of more than {self._limits.reply // MB} MB")
        with contextlib.suppress(ValueError, RecursionError):
            if isinstance(message := json.loads(line), dict):
                return message
        raise StoppedError(self._reason)

    def close(self) -> None:
        """Kill the process and all that it started."""
        self._closed.set()
        self._watcher.join()
        for pipe in self._reader, self._writer:
            with contextlib.suppress(OSError):
                pipe.close()

    def _watch(self) -> None:
        """Charge for computing and for sleeping, but not for waiting on a busy machine."""
        clock, used, limits = time.monotonic(), 0.0, self._limits
        recent = deque([(clock, used)], maxlen=_RECENT)
        while not self._closed.wait(_TICK):
            cpu, memory, count, busy = _measure(self._processes())
            # On Windows, a sleeping process is said to run. It is known by using no processor.
            busy &= cpu - recent[0][1] > _LEAST_SHARE * (time.monotonic() - recent[0][0])
            waited = min(time.monotonic() - clock, 1.0)  # The computer itself may have slept.
            self.spent += max(cpu - used, waited / 20 if busy else waited)
            clock, used = time.monotonic(), cpu
            recent.append((clock, used))
            if memory > limits.memory + limits.overhead:
                self._reason = f"used more than {limits.memory // MB} MB of memory"
            elif count > limits.processes:
                self._reason = f"started more than {limits.processes} processes"
            elif self.spent > min(self._deadline, limits.total_seconds) or clock > self.ends:
                self._reason = f"did not finish in {self._allowed:g} seconds"
            else:
                continue
            break
        self._kill()


class Runner(Protocol):
    """Runs one student at a time."""

    def start(self, modules: Sequence[str]) -> AbstractContextManager[Session]:
        """A fresh process; `modules` are trusted ones that it is likely to import."""

    def close(self) -> None:
        """Release whatever was kept for the next student."""


def descendants(pid: int) -> list[psutil.Process]:
    """Every process below `pid`, parents first."""
    try:
        return psutil.Process(pid).children(recursive=True)
    except psutil.Error:
        return []


def _measure(processes: list[psutil.Process]) -> tuple[float, int, int, bool]:
    cpu, memory, busy = 0.0, 0, False
    for process in processes:
        with contextlib.suppress(psutil.Error), process.oneshot():
            cpu += sum(process.cpu_times()[:4])
            memory += process.memory_info().rss
            busy |= process.status() in (psutil.STATUS_RUNNING, psutil.STATUS_DISK_SLEEP)
    return cpu, memory, len(processes), busy
