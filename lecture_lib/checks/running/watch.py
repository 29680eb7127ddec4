"""Follow a student's code line by line, without the signals and threads that a browser lacks."""

import contextlib
import io
import sys
import time
import warnings
from collections import Counter
from collections.abc import Callable, Iterator
from types import CodeType, FrameType
from typing import Any

import numpy as np

from lecture_lib.checks.running.inspection import has_empty_loop
from lecture_lib.checks.running.transport import GIVEN, MAX_TEXT

# Lines are counted so that a slow machine stops the same loops as a fast one. The clock is only
# for an endless loop whose every line is slow.
SECONDS = 60
_GRACE = 20
_PACKAGES = sys.stdlib_module_names | {"lecture_lib", "numpy", GIVEN}
_CALLERS = ("lecture_lib.checks.observe", "lecture_lib.calling")


def module_of(frame: FrameType) -> str:
    """The name of the module whose code the frame runs."""
    return str(frame.f_globals.get("__name__", ""))


def is_students(frame: FrameType) -> bool:
    """Whether the frame runs the student's code, in a notebook or in a file of their own."""
    module = module_of(frame)
    if module == "__main__":  # A lent function keeps its notebook, but runs our code.
        return not frame.f_code.co_filename.endswith("lending.py")
    installed = "-packages" in str(frame.f_globals.get("__file__", ""))
    return not installed and module.partition(".")[0] not in _PACKAGES


class _Printed(io.StringIO):
    def write(self, text: str) -> int:
        super().write(text[: max(0, MAX_TEXT - self.tell())])
        return len(text)


@contextlib.contextmanager
def quietly() -> Iterator[io.StringIO]:
    """Nothing is printed or warned of. Yields the start of what would have been printed."""
    with (
        contextlib.redirect_stdout(_Printed()) as printed,
        contextlib.redirect_stderr(_Printed()),
        warnings.catch_warnings(action="ignore"),
        np.errstate(all="ignore"),
    ):
        yield printed


class Stopped(BaseException):
    """Raised inside code that has run for too long."""

    def __init__(self, watch: "Watch") -> None:
        self.watch = watch

    def __del__(self) -> None:
        # Python stops tracing when a tracer raises. If a bare `except:` swallows this exception,
        # it is freed, and tracing must start again for the next line to raise another.
        self.watch.resume(sys._getframe().f_back)


class Watch:
    """While entered, counts the student's lines and notes the library functions that they call."""

    def __init__(self, budget: int) -> None:
        self.left = budget
        self.lines: Counter[tuple[CodeType, int]] = Counter()
        self.scopes: dict[CodeType, dict[str, Any]] = {}
        self.library_calls: set[str] = set()
        self.table: str | None = None
        self.stopped = False
        self._active = False

    def __enter__(self) -> "Watch":
        self._deadline = time.monotonic() + SECONDS
        self._previous = sys.gettrace()
        self._handling = sys.exception()
        self._active = True
        sys.settrace(self._on_call)
        return self

    def __exit__(self, *details: object) -> None:
        self._active = False
        sys.settrace(self._previous)

    def run(self, function: Callable[..., Any], *arguments: Any) -> Any:
        """Call the function while watching it."""
        with self:
            return function(*arguments)

    def resume(self, frame: FrameType | None) -> None:
        """Trace again, in `frame` and in the student's frames that called it."""
        if self._active:
            sys.settrace(self._on_call)
            while frame is not None:
                if frame.f_code in self.scopes:
                    frame.f_trace = self._on_line
                frame = frame.f_back

    def _on_call(self, frame: FrameType, event: str, argument: object) -> Any:
        if module_of(frame) in _CALLERS:
            return None
        if frame.f_code in self.scopes or is_students(frame):
            self.scopes[frame.f_code] = frame.f_globals
            # In Python 3.11, `while True: pass` on one line gives no line events.
            frame.f_trace_opcodes = has_empty_loop(frame.f_code)
            return self._on_line
        caller = frame.f_back
        if module_of(frame).startswith("lecture_lib"):
            # NumPy may call it for the student, as in `np.vectorize(lasso.soft_threshold)`.
            while caller and module_of(caller).startswith("numpy"):
                caller = caller.f_back
        if caller and (caller.f_code in self.scopes or module_of(caller) in _CALLERS):
            self.library_calls.add(_name(frame))
        return None

    def _on_line(self, frame: FrameType, event: str, argument: object) -> Any:
        if event in ("line", "opcode"):
            self.lines[frame.f_code, frame.f_lineno] += 1
            self.left -= 1
            if self.left > 0 and time.monotonic() > self._deadline:
                self.left = 0
            # Raised at the edge of an `except` block, Stopped would leave the student's exception
            # active for good, and in every later traceback. So let a short block end first.
            if self.left < (0 if sys.exception() is self._handling else -_GRACE):
                self.stopped = True
                raise Stopped(self)
        elif event == "return" and self.table is None:
            tables = (name for name, value in frame.f_locals.items() if _is_broadcast(value))
            self.table = next(tables, None)
        return self._on_line


def _is_broadcast(value: object) -> bool:
    """Whether this is a square table of a[i] + c[j], as a column and a row give when they meet."""
    if type(value) is not np.ndarray or value.dtype.kind != "f" or value.ndim != 2:
        return False
    if not 4 < len(value) == value.shape[1] < 100:
        return False
    steps = value - value[0]
    return bool(np.ptp(value[0]) and steps.any() and np.allclose(steps, steps[:, :1]))


def _name(frame: FrameType) -> str:
    # scikit-learn's public functions, and many of ours, start in a decorator's `wrapper`.
    inner = frame.f_locals if frame.f_code.co_name == "wrapper" else {}
    function: Any = inner.get("function") or inner.get("func") or inner.get("fit_method")
    if hasattr(function, "__qualname__"):
        module, name = str(function.__module__), function.__qualname__
    else:
        module, name = module_of(frame), frame.f_code.co_qualname
    if module.startswith("numpy.") and hasattr(np, name.partition(".")[0]):
        module = "numpy"
    public = [part for part in module.split(".") if not part.startswith("_")]
    return ".".join([*public, name])
