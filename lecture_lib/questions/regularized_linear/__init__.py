"""Chapters 3 and 4: the L2 cost, its gradient, and gradient descent."""

# Each file adds its part to the assignment, in this order.
from lecture_lib.questions.regularized_linear import (  # noqa: F401
    opening,
    q01_penalty_by_hand,
    q02_linear_cost,
    q03_huge_lambda,
    q04_linear_gradient,
    q05_measured_slopes,
    q06_idle_weight,
    q07_repaired_step,
    q08_descend_until_flat,
    q09_per_weight_gradient,
    q10_mini_batch_pass,
    wrap_up,
)
from lecture_lib.questions.regularized_linear.opening import assignment

__all__ = ["assignment"]
