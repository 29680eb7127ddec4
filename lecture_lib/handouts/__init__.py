"""From an assignment's one source to its handout, its solutions and its page in the book."""

from lecture_lib.handouts.notebooks import dumps, fill, handout, solutions

__all__ = ["dumps", "fill", "handout", "solutions"]
