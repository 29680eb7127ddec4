"""Slow imports, made before a student's code arrives."""

import contextlib
import importlib
import sys
from collections.abc import Iterable


def preload(modules: Iterable[str]) -> None:
    """Import what a notebook is about to import. Its figures are built but never rendered."""
    for module in modules:
        with contextlib.suppress(Exception):
            importlib.import_module(module)
    if figures := sys.modules.get("lecture_lib.figures"):
        vars(figures)["show"] = lambda fig, alt: figures.Picture("", alt)
