"""Slow imports, made before a student's code arrives."""

import contextlib
import importlib
import sys
from collections.abc import Iterable
from typing import Any


def preload(modules: Iterable[str]) -> None:
    """Import what a notebook is about to import. Its figures are built but never rendered."""
    for module in modules:
        is_new = module not in sys.modules
        with contextlib.suppress(Exception):
            imported = importlib.import_module(module)
            if is_new and module == "matplotlib.pyplot":
                _first_figure(imported)
    if figures := sys.modules.get("lecture_lib.figures"):
        vars(figures)["show"] = lambda fig, alt: figures.Picture("", alt)


def _first_figure(pyplot: Any) -> None:
    """Much of matplotlib is set up only when it first draws."""
    pyplot.plot([0, 1], label="line")
    pyplot.legend()
    pyplot.close("all")
