"""Question 4: Two identical channels."""

from lecture_lib.checks.authoring import Mistake
from lecture_lib.questions.normal_equation.opening import assignment

assignment.choice(
    "twin_channels",
    title="Two identical channels",
    points=1,
    section="8#when-there-is-no-single-answer",
    text=r"""
    By a wiring fault, channels 1 and 2 of the spectrometer always give exactly the same reading.
    With $\lambda = 0$, the system has no single solution. What happens with a small $\lambda > 0$?
    """,
    hints=(
        "The predictions depend only on the sum w₁ + w₂. Suppose that this sum must be 4.",
        "Compare the penalty for (4, 0), for (2, 2) and for (10, −6).",
    ),
    options={
        "There is still no single solution, because the columns are still equal.": Mistake(
            "still-singular", "Many pairs predict equally well. Do they have the same penalty?"
        ),
        "One channel gets all the weight, and the other gets exactly 0.": Mistake(
            "l2-selects", "Is that the split with the smallest sum of squares? Try some numbers."
        ),
        "The two weights are large, with opposite signs, so that they cancel.": Mistake(
            "cancelling-weights", "Such weights do not improve the fit. What do they cost?"
        ),
        "There is a single solution, in which the two weights are equal.": None,
    },
)
