"""Question 2: Fit the law."""

from collections.abc import Iterator

import numpy as np

from lecture_lib import linear
from lecture_lib.checks.authoring import Array, Case, Mistake, Rng, Slips
from lecture_lib.datasets.simulations import BOLTZMANN
from lecture_lib.questions.diffusion.opening import assignment
from lecture_lib.questions.mistakes import common, held_out

WEIGHT_FOR_Q = common.WRONG_SIGN.worded("Your Q is negative. How is the weight related to Q?")
BIAS_FOR_D0 = Mistake("log-not-undone", "You return the bias, which is ln D₀. Undo the logarithm.")
TEN_TO_THE = common.LOG_BASE.worded("You undo a natural logarithm with a power of 10.")
TEN_THEN_E = common.LOG_BASE.worded("You fit log₁₀ D, and undo it with `np.exp`. Use `np.log`.")
BASE_TEN = common.LOG_BASE.worded("You fit log₁₀ D. The slope is −Q only for the natural one.")
NO_BOLTZMANN = Mistake("boltzmann-missing", "Your Q is in kelvin, not in eV. Where is k_B?")
NOT_INVERTED = Mistake(
    "feature-not-inverted", "Your feature grows with T. The law has its inverse."
)
T_ITSELF = NOT_INVERTED.worded(
    "Your feature is T itself, and the law has its inverse. Python reads `1 / k * T` as T/k."
)
ADDS_273 = Mistake("already-kelvin", "You add 273.15 to T, which is already in kelvin.")
D_ITSELF = Mistake("target-not-logged", "You fit D itself. The law is a line only for ln D.")
TWO_POINTS = Mistake("two-points", "You use only the first and the last run. Fit all of them.")
FIRST_TWO = TWO_POINTS.worded("You use only the first two runs. Fit all of them.")
EXCHANGED = Mistake("target-for-feature", "Your fit has ln D as its feature. It is the target.")
SHRUNK = Mistake("law-penalized", "Your slope is shrunk, as by λ = 1. Fit with no penalty.")


def runs(rng: Rng) -> Iterator[Case]:
    for m, when in (6, ""), (4, ""), (9, ""), (2, "there are only two runs"):
        T = rng.choice(np.arange(700.0, 1400, 25), m, replace=False)
        exponent = rng.normal(0, 0.2, m) - rng.uniform(1.2, 2.2) / (BOLTZMANN * T)
        yield Case(T, rng.uniform(2e7, 9e7) * np.exp(exponent), when=when)
    for T, D0, when in (
        (np.array([900.0, 1100, 900, 1250, 900]), 5e7, "several runs have the same temperature"),
        (np.array([650.0, 500, 800, 575]), 3e4, "D is as small as 10⁻¹²"),
    ):
        exponent = rng.normal(0, 0.2, len(T)) - 1.63 / (BOLTZMANN * T)
        yield Case(T, D0 * np.exp(exponent), when=when)
    T, D = np.array([1000.0, 1010, 1020]), np.array([0.31, 0.33, 0.27]) * rng.uniform(1, 2)
    yield Case(T, D, when="the runs are so close that their noise makes the fitted Q negative")


def flawed_law(slip: Slips, T: Array, D: Array) -> tuple[float, float]:
    used = slip.pick(slice(None), {TWO_POINTS: [0, -1], FIRST_TWO: [0, 1]})
    T, D = T[used], D[used]
    wrong = {
        NO_BOLTZMANN: 1 / T,
        NOT_INVERTED: BOLTZMANN * T,
        T_ITSELF: T / BOLTZMANN,
        ADDS_273: 1 / (BOLTZMANN * (T + 273.15)),
    }
    x = slip.pick(1 / (BOLTZMANN * T), wrong)
    bases = {BASE_TEN: (10, 10), TEN_THEN_E: (10, np.e), TEN_TO_THE: (np.e, 10)}
    there, back = slip.pick((np.e, np.e), bases)
    y = D if slip(D_ITSELF) else np.log(D) / np.log(there)
    x, y = (y, x) if slip(EXCHANGED) else (x, y)
    (w,), b = held_out.ridge(x[:, None], y, float(slip(SHRUNK)))
    return w if slip(WEIGHT_FOR_Q) else -w, float(b if slip(BIAS_FOR_D0) else back**b)


@assignment.function(
    title="Fit the law",
    points=3,
    section="18#a-law-against-a-polynomial",
    text="""
    `T` holds the temperatures of some furnace runs, in kelvin. `D` holds the diffusion coefficient
    from each run, in µm²/s. Both are vectors, and there are at least two different temperatures.

    Write the Arrhenius law as a linear model, and fit it to all the runs by least squares, with no
    penalty. Return $Q$ in eV, and $D_0$ in the unit of `D`. You may use `linear.fit`.
    """,
    hints=(
        "Take the natural logarithm of both sides of the law. What are y, x, w and b?",
        "`linear.fit` needs a table: `x[:, None]` has one column. It returns `w` as a vector with "
        "one entry, and `b`.",
    ),
    inputs=runs,
    example=Case(np.array([1000.0, 1250]), np.array([0.002, 0.2])),
    flawed=flawed_law,
    returns=("Q", "D0"),
    tolerance=5e-3,  # Any usual rounding of k_B passes.
    allow=("lecture_lib.linear",),
)
def arrhenius_fit(T: Array, D: Array) -> tuple[float, float]:
    """Return Q, D0: two numbers. Use k_B = 8.617e-5 eV/K."""
    x = 1 / (8.617e-5 * T)
    w, b = linear.fit(x[:, None], np.log(D))
    return -w[0], np.exp(b)
