from functools import cache

import pytest
from classroom import mark_by_sight

from lecture_lib import packing
from lecture_lib.grading import workers

_paths = cache(packing.paths)


@pytest.fixture
def no_sandbox(monkeypatch):
    """Mark with a stand-in, for tests of what becomes of marks. They run the command many times."""
    monkeypatch.setattr(workers, "mark_all", mark_by_sight)
    monkeypatch.setattr(workers, "prepare", lambda setup: setup)
    monkeypatch.setattr(packing, "paths", _paths)
