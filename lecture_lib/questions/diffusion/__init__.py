"""Chapter 18: activation energies, scored on host metals that the model has not seen."""

# Each file adds its part to the assignment, in this order.
from lecture_lib.questions.diffusion import (  # noqa: F401
    opening,
    q01_largest_error,
    q02_arrhenius_fit,
    q03_folds_for_cobalt,
    q04_host_residuals,
    q05_one_sided,
    q06_activation_energy,
    wrap_up,
)
from lecture_lib.questions.diffusion.opening import assignment

__all__ = ["assignment"]
