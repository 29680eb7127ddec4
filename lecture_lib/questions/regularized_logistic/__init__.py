"""Chapter 5: the logistic cost and gradient, and decisions made from probabilities."""

# Each file adds its part to the assignment, in this order.
from lecture_lib.questions.regularized_logistic import (  # noqa: F401
    opening,
    q01_bad_outline_probability,
    q02_sure_and_wrong,
    q03_logistic_cost,
    q04_logistic_gradient,
    q05_separable_descent,
    q06_repaired_theta_cost,
    q07_moved_boundary,
    q08_count_errors,
    q09_counted_gradient,
    wrap_up,
)
from lecture_lib.questions.regularized_logistic.opening import assignment

__all__ = ["assignment"]
