import pytest
from classroom import mark_by_sight

from lecture_lib.grading import workers


@pytest.fixture
def no_sandbox(monkeypatch):
    """Mark with a stand-in, for tests of what becomes of marks."""
    monkeypatch.setattr(workers, "mark_all", mark_by_sight)
