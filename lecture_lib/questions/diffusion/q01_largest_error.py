"""Question 1: How good must the model be?"""

import numpy as np

from lecture_lib.checks.authoring import Mistake
from lecture_lib.datasets.simulations import BOLTZMANN
from lecture_lib.questions.diffusion.opening import assignment
from lecture_lib.questions.mistakes import common

CELSIUS = Mistake("celsius", "You use the temperature in °C. The law needs kelvin.")
NO_LOG = Mistake("factor-not-logged", "The factor is the exponential. Undo it with a logarithm.")
BASE_TEN = common.LOG_BASE.worded("Your logarithm has base 10. The law has base e.")
ONLY_LOG = common.FACTOR_ONLY.worded("This is the exponent, which has no unit. Turn it into eV.")
NEGATIVE = common.WRONG_SIGN.worded("Give the size of the error, as a positive number.")
THERMAL = BOLTZMANN * 873.15

assignment.number(
    "largest_error",
    title="How good must the model be?",
    points=1,
    section="18#activation-energies-for-408-pairs",
    text=r"""
    Diffusion follows $D = D_0 \exp(-Q / k_B T)$, with $k_B = 8.617 \times 10^{-5}$ eV/K. The group
    needs $D$ at 600 °C, right to within a factor of 5. Suppose that $D_0$ is exact. How large may
    the error in $Q$ be, in eV? Give three significant digits.
    """,
    hints=(
        "Write D with Q and with Q + e, and divide one by the other. Q itself cancels.",
        "Set that ratio to 5 and take the natural logarithm. 0 °C is 273.15 K.",
    ),
    answer=round(THERMAL * np.log(5), 4),
    tolerance=5e-3,
    wrong=[
        (BOLTZMANN * 600 * np.log(5), CELSIUS),
        (THERMAL * 5, NO_LOG),
        (THERMAL * np.log10(5), BASE_TEN),
        (np.log(5), ONLY_LOG),
        (-THERMAL * np.log(5), NEGATIVE),
    ],
)
