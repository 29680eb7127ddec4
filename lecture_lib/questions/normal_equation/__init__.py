"""Chapter 8: the normal equation, and how it changes when the cost does."""

# Each file adds its part to the assignment, in this order.
from lecture_lib.questions.normal_equation import (  # noqa: F401
    opening,
    q01_with_ones,
    q02_theta_by_hand,
    q03_normal_equation,
    q04_twin_channels,
    q05_solve_seconds,
    q06_repaired_calibration,
    q07_trusted_fit,
    q08_recalibrate,
    q09_smooth_fit,
    wrap_up,
)
from lecture_lib.questions.normal_equation.opening import assignment

__all__ = ["assignment"]
