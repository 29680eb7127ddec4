"""Chapter 11: two ways to fit the lasso, a test for its minimum, and two of its rivals."""

# Each file adds its part to the assignment, in this order.
from lecture_lib.questions.lasso import (  # noqa: F401
    opening,
    q01_one_filter,
    q02_shrink_each,
    q03_repaired_sweep,
    q04_optimality_gaps,
    q05_proximal_step,
    q06_dropped_band,
    q07_elastic_sweep,
    q08_backward_elimination,
    wrap_up,
)
from lecture_lib.questions.lasso.opening import assignment

__all__ = ["assignment"]
