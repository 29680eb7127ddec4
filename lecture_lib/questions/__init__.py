"""The assignments, each in a folder beside its own mistakes. `mistakes` has the shared ones."""

from lecture_lib.checks.catalogue import load, names

__all__ = ["load", "names"]
