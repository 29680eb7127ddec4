"""Question 1: Read a model term by term."""

from lecture_lib.checks.authoring import Mistake
from lecture_lib.questions.mistakes import common
from lecture_lib.questions.vectorization.opening import assignment

assignment.number(
    "fat_change",
    title="Read a model term by term",
    points=1,
    section="6#reading-a-model-term-by-term",
    text=r"""
    The factory's first model used only three wavelengths. It predicts the fat content in percent,
    with $\mathbf{w} = [-40, 90, -30]$ and $b = 12$.

    Sample B is like sample A, except that its $x_1$ is higher by 0.2 and its $x_2$ is higher by
    0.05. What is the prediction for B minus the prediction for A?
    """,
    hints=(
        "You do not need the features of A. Write both predictions, and subtract.",
        "Each weight multiplies the change in its own feature. What happens to b?",
    ),
    answer=-3.5,
    wrong=[
        (8.5, Mistake("bias-in-difference", "b is in both predictions. What is left of it?")),
        (3.5, common.WRONG_SIGN.worded("That is A minus B.")),
        (12.5, Mistake("sign-dropped", "The first weight is negative. Keep its sign.")),
        (-12.5, Mistake("sign-dropped", "Both features rise, and the second weight is positive.")),
        (
            16.5,
            Mistake(
                "counting-from-zero",
                "In a formula, w₁ is the first weight.",
                "7#counting-from-1-and-from-0",
            ),
        ),
        (
            16,
            common.FEATURES_SWAPPED.worded("Each change belongs to the weight of its own feature."),
        ),
        (-8, common.TERM_MISSING.worded("Two features change. You count only the first.")),
        (4.5, common.TERM_MISSING.worded("Two features change. You count only the second.")),
        (-33.5, Mistake("unchanged-feature", "x₃ does not change, so what does its term add?")),
    ],
)
