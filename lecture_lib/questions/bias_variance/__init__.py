"""Chapter 10: measuring bias, variance and noise, and deciding whether more data will help."""

# Each file adds its part to the assignment, in this order.
from lecture_lib.questions.bias_variance import (  # noqa: F401
    opening,
    q01_three_parts,
    q02_bundle_parts,
    q03_noise_variance,
    q04_bootstrap_bundle,
    q05_out_of_bag_error,
    q06_learning_errors,
    q07_specimens_needed,
    q08_wisest_purchase,
    q09_exact_parts,
    wrap_up,
)
from lecture_lib.questions.bias_variance.opening import assignment

__all__ = ["assignment"]
