"""What the notebook of a private assignment imports. Like `check`, it needs only NumPy."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from lecture_lib.checks.released import Released


def load(path: str | Path) -> tuple[Callable[..., Any], ...]:
    """`check`, `ready` and `summary` for the assignment that was frozen in `path`."""
    if not Path(path).is_file():
        raise FileNotFoundError(f"Put {path}, from your instructor, beside this notebook.")
    checker = Released(Path(path).read_bytes())
    return checker.check, checker.ready, checker.summary
