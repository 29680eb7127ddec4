"""Chapter 9: cross-validation, leave-one-out, the one-standard-error rule, and leakage."""

# Each file adds its part to the assignment, in this order.
from lecture_lib.questions.choosing_lambda import (  # noqa: F401
    opening,
    q01_error_to_report,
    q02_fits_needed,
    q03_folds_by_mix,
    q04_fold_error_table,
    q05_one_se_choice,
    q06_left_out_prediction,
    q07_leave_one_out_error,
    q08_screened_error,
    wrap_up,
)
from lecture_lib.questions.choosing_lambda.opening import assignment

__all__ = ["assignment"]
