import pytest

from lecture_lib.solvers import problem


@pytest.fixture(params=["small", "large"])
def route(request, monkeypatch):
    """Run a test twice: as it is, and without the last correction that only small tables get."""
    if request.param == "large":
        monkeypatch.setattr(problem, "SMALL", 0)
