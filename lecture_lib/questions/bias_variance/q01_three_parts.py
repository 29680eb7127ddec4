"""Question 1: The three parts by hand."""

from lecture_lib.checks import kinds
from lecture_lib.checks.authoring import Mistake
from lecture_lib.questions.bias_variance.opening import SIGMA, assignment
from lecture_lib.questions.mistakes import variance_parts

NO_NOISE = Mistake("noise-missing", "Your total leaves out the noise of the new measurement.")

assignment.number(
    "three_parts",
    title="The three parts by hand",
    points=1,
    section="10#the-decomposition",
    text="""
    The true strength of a mix is 40 MPa. Four models, trained on four different samples, predict
    41, 45, 47 and 43. Treat these four as the whole bundle. A new measurement has noise with
    σ = 3. Give a list of three numbers: the squared bias, the variance, and the expected squared
    error on a new measurement.
    """,
    hints=(
        "Start with the average prediction. Both the bias and the variance are measured from it.",
        "The variance is the mean of four squared distances. The total has three terms.",
    ),
    answer=[16, 5, 30],
    tolerance=2e-3,
    wrong=[
        ([4, 5, 18], variance_parts.BIAS_PLAIN),
        ([4, 5, 30], variance_parts.BIAS_PLAIN),
        ([21, 5, 35], variance_parts.BIAS_IS_ERROR),
        ([21, 5, 30], variance_parts.BIAS_IS_ERROR),
        ([16, 21, 46], variance_parts.AROUND_TRUTH),
        ([16, 20 / 3, 25 + 20 / 3], variance_parts.ONE_FEWER),
        ([16, 20, 45], variance_parts.FITS_SUMMED),
        ([16, 5**0.5, 25 + 5**0.5], variance_parts.DEVIATION),
        ([16, 5, 21], NO_NOISE),
        ([16, 5, 24], SIGMA),
        ([16, 5, 9], Mistake("noise-only", "Your third number is only the noise. Give the total.")),
        ([16, 5, 50], Mistake("variance-squared", "The variance is already a square.")),
        ([5, 16, 30], kinds.WRONG_ORDER.worded("Give the squared bias first, then the variance.")),
    ],
)
