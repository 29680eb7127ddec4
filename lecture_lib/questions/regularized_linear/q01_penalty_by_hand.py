"""Question 1: The penalty by hand."""

from lecture_lib.checks.authoring import Mistake
from lecture_lib.questions.mistakes import common, cost
from lecture_lib.questions.regularized_linear.opening import assignment

assignment.number(
    "penalty_by_hand",
    title="The penalty by hand",
    points=1,
    section="3#the-regularized-cost",
    text=r"""
    A model has the weights $\mathbf{w} = (2, -6, 3)$ and the bias $b = 10$. It is trained on
    $m = 7$ examples with $\lambda = 5$. How much does the penalty add to the cost $J$?
    """,
    hints=(
        "Three of the four parameters are penalized. Which one is not?",
        r"Square each weight and add the squares. Then multiply by $\lambda/2m$.",
    ),
    answer=17.5,
    wrong=[
        (5 * 149 / 14, cost.BIAS_PENALIZED),
        (35, cost.PENALTY_NO_HALF),
        (
            122.5,
            common.PENALTY_NO_M.worded("The penalty is also divided by m.", "3#why-divide-by-2m"),
        ),
        (245, cost.PENALTY_BARE),
        (245 / 6, cost.PENALTY_BY_N),
        (3.5, cost.NO_LAMBDA),
        (857.5, cost.PENALTY_TIMES_M),
        (-5 / 14, cost.NOT_SQUARED),
        (5 / 14, cost.SUM_FIRST),
        (55 / 14, cost.ABSOLUTE),
        (225 / 14, cost.FIRST_WEIGHT),
        (-115 / 14, Mistake("negative-square", "The square of a negative number is positive.")),
    ],
)
