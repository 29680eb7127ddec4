"""Question 6: A weight with nothing to do."""

from lecture_lib.checks.authoring import Mistake
from lecture_lib.questions.mistakes import common, gradient
from lecture_lib.questions.regularized_linear.opening import assignment

assignment.number(
    "idle_weight",
    title="A weight with nothing to do",
    points=2,
    section="4#the-shrink-factor",
    text=r"""
    None of the agent's $m = 40$ houses has a swimming pool, so the feature "pool area" is 0 in
    every example. Its weight starts at 8. She runs gradient descent with $\alpha = 0.1$ and
    $\lambda = 4$. What is this weight after 100 steps? Give three significant digits, or write
    the calculation in Python.
    """,
    hints=(
        r"When $x_j^{(i)} = 0$ for every $i$, what is left of $\partial J/\partial w_j$?",
        "Every step multiplies the weight by the same factor. Find it, and apply it 100 times.",
    ),
    answer=round(8 * 0.99**100, 4),
    tolerance=2e-3,
    wrong=[
        (8, common.PENALTY_MISSING.worded("The data does not move this weight. What else does?")),
        (
            0,
            Mistake(
                "shrinks-to-zero",
                "Your weight vanishes far too quickly. Either λ is not divided by m, or each of "
                "your steps removes a fixed amount, and not a share of what is left.",
            ),
        ),
        (7.92, common.ONE_STEP.worded("That is the weight after one step.")),
        (0.99, common.FACTOR_ONLY.worded("That is the factor of one step, not the weight.")),
        (
            0.99**100,
            common.FACTOR_ONLY.worded("That is the share that remains. The weight began at 8."),
        ),
        (8 * 0.995**100, gradient.PENALTY_HALF),
        (8 * 0.98**100, gradient.PENALTY_TWO),
        (8 * 0.9**100, gradient.NO_ALPHA),
        (8 * 1.01**100, gradient.UPHILL),
        (8 * 0.99**99, common.OFF_BY_ONE.worded("That is one step too few.")),
    ],
)
