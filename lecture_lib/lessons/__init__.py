"""What the chapters show: a folder for each, with its figures, explorers, problems and quiz."""

import importlib
import inspect
from collections.abc import Callable
from pathlib import Path

from lecture_lib.explorers import Explorer


def discover() -> dict[str, Callable[[], Explorer]]:
    """Every explorer's function, by a name such as "ch01_overfitting.degree_and_error".

    One that takes arguments is left out, since only its chapter can call it.
    """
    found: dict[str, Callable[[], Explorer]] = {}
    for path in sorted(Path(__file__).parent.glob("*/explorers.py")):
        module = importlib.import_module(f"{__name__}.{path.parent.name}.explorers")
        for name, function in inspect.getmembers(module, inspect.isfunction):
            is_public = function.__module__ == module.__name__ and not name.startswith("_")
            if is_public and not inspect.signature(function).parameters:
                found[f"{path.parent.name}.{name}"] = function
    return found
