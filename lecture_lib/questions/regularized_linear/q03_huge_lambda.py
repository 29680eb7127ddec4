"""Question 3: A very large λ."""

from lecture_lib.checks.authoring import Mistake
from lecture_lib.questions.mistakes import common
from lecture_lib.questions.regularized_linear.opening import assignment

assignment.choice(
    "huge_lambda",
    title="A very large λ",
    points=1,
    section="3#how-balances-the-two-terms",
    text=r"""
    The agent thinks that if a penalty is good, a larger one is better. She standardizes her
    features, sets $\lambda = 10^{10}$, and finds the exact minimum of $J$. What does her model
    predict for a new house?
    """,
    hints=(
        "What must happen to the weights to keep the penalty small?",
        "Put those weights into the cost. One parameter is still free. Which value is best for it?",
    ),
    options={
        "A price close to 0, for every house.": common.BIAS_PENALIZED.worded(
            "That needs every parameter to shrink. Does the penalty reach them all?",
            "3#why-b-is-left-out",
        ),
        "The price of the most similar house in her records.": common.LAMBDA_DIRECTION.worded(
            "That is a very flexible model. Does a large λ add flexibility?"
        ),
        "The mean of her 40 prices, for every house.": None,
        "A price on the best straight line through her records.": Mistake(
            "only-high-powers",
            "A line needs a slope. Is that weight spared by the penalty?",
            "3#the-regularized-cost",
        ),
    },
)
