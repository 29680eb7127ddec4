"""IPython as a notebook expects it, without what cannot change a mark: installs and pictures."""

import contextlib
import importlib
import re
import sys
from collections.abc import Iterable
from typing import Any

from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

_COUNTS = re.compile(r"\A(?:\s*-[nr]\s*\d+)*")


class Shell(InteractiveShell):
    """Shell commands such as `!pip` do nothing, and `%timeit` runs its statement once."""

    def system(self, cmd: str) -> None:
        pass

    def enable_gui(self, gui: Any = None) -> None:
        pass

    def run_line_magic(self, magic_name: str, line: str, _stack_depth: int = 1) -> Any:
        if magic_name in ("pip", "conda", "mamba", "uv", "matplotlib", "config", "autoreload"):
            return None
        if magic_name == "timeit":
            line = _COUNTS.sub("-n1 -r1 ", line, count=1)
        return super().run_line_magic(magic_name, line, _stack_depth + 1)

    def run_cell_magic(self, magic_name: str, line: str, cell: str) -> Any:
        if magic_name != "timeit":
            return super().run_cell_magic(magic_name, line, cell)  # type: ignore[no-untyped-call]
        # `%%timeit` overwrites nothing. What it alone defines was run before it was added.
        before = {name: value for name, value in self.user_ns.items() if value is not ...}
        try:
            code = self.transform_cell(cell)  # type: ignore[no-untyped-call]
            return exec(code, self.user_ns)
        finally:
            self.user_ns.update(before)


def make() -> Shell:
    """A shell whose namespace is the module `__main__`."""
    config = Config({"HistoryManager": {"enabled": False}})
    shell = Shell.instance(config=config)
    assert shell.display_formatter
    shell.display_formatter.active_types = ["text/plain"]
    shell.builtin_trap.activate()
    shell.user_ns.update(exit=sys.exit, quit=sys.exit)
    return shell


def preload(modules: Iterable[str]) -> None:
    """Import what a notebook is about to import. Its figures are built but never rendered."""
    for module in modules:
        with contextlib.suppress(Exception):
            importlib.import_module(module)
    if figures := sys.modules.get("lecture_lib.figures"):
        vars(figures)["show"] = lambda fig, alt: figures.Picture("", alt)


def close_figures() -> None:
    """As Jupyter does after each cell."""
    if pyplot := sys.modules.get("matplotlib.pyplot"):
        with contextlib.suppress(Exception):
            pyplot.close("all")
