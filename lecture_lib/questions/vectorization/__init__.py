"""Chapters 6 and 7: many features, matrix products, and broadcasting by accident and on purpose."""

# Each file adds its part to the assignment, in this order.
from lecture_lib.questions.vectorization import (  # noqa: F401
    opening,
    q01_fat_change,
    q02_fat_predictions,
    q03_gradient_shapes,
    q04_table_cost,
    q05_repaired_cost,
    q06_standardize_rows,
    q07_trusted_gradient,
    q08_raw_parameters,
    q09_model_errors,
    q10_loop_that_stays,
    q11_descend_together,
    wrap_up,
)
from lecture_lib.questions.vectorization.opening import assignment

__all__ = ["assignment"]
