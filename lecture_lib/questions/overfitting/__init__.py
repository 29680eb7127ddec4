"""Chapters 1 and 2: detect overfitting with held-out data, and apply the three remedies."""

# Each file adds its part to the assignment, in this order.
from lecture_lib.questions.overfitting import (  # noqa: F401
    opening,
    q01_next_remedy,
    q02_model_rmse,
    q03_power_columns,
    q04_exact_fit_degree,
    q05_errors_by_degree,
    q06_bias_and_spread,
    q07_ellipse_error_rate,
    q08_fit_kept_features,
    q09_strongest_feature,
    q10_standardize_both,
    q11_penalized_predictions,
    wrap_up,
)
from lecture_lib.questions.overfitting.opening import assignment

__all__ = ["assignment"]
