"""What stands in for Jupyter, on the page and in the grader, costs a right answer nothing."""

import pytest

from lecture_lib import check
from lecture_lib.cells import running, statements

RMSE = "def model_rmse(X, y, w, b):\n    {}\n    return np.sqrt(np.mean((f - y) ** 2))"


@pytest.mark.parametrize(
    "cells",
    [
        [RMSE.format("f = X @ w + b; display(f)")],
        ["%pylab inline", RMSE.format("f = dot(X, w) + max(b, b - 1)")],
    ],
)
def test_a_right_answer_passes(cells):
    notebook = running.prepare({})
    for step in statements.steps((f"In {k}", cell) for k, cell in enumerate(cells)):
        assert running.execute(step, notebook).error is None
    assert (result := check("model_rmse", notebook["model_rmse"])), result.message
