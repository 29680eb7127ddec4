"""Chapter 15: two predictors for a testing laboratory, scored on held-out error."""

# Each file adds its part to the assignment, in this order.
from lecture_lib.questions.capstone import (  # noqa: F401
    opening,
    q01_promised_error,
    q02_mix_features,
    q03_bump_features,
    q04_concrete_strength,
    q05_band_slopes,
    q06_meat_fat,
    wrap_up,
)
from lecture_lib.questions.capstone.opening import assignment

__all__ = ["assignment"]
