"""Question 2: Sure and wrong."""

from lecture_lib.checks.authoring import Mistake
from lecture_lib.questions.mistakes import logistic
from lecture_lib.questions.regularized_logistic.opening import assignment

assignment.number(
    "sure_and_wrong",
    title="Sure and wrong",
    points=1,
    section="5#the-regularized-logistic-cost",
    text="""
    The model looks at four cells, and says $f = 0.99$ for each. Three of the outlines really are
    bad. The fourth is good. What is the mean log loss, with no penalty? Give three significant
    digits, or write the calculation in Python.

    Afterwards, compare with a model that knows nothing and always says 0.5. Its loss is 0.693.
    """,
    hints=(
        "The loss of one example is −log of the probability that the model gave to what happened.",
        "What probability did the model give to a good outline? Use the natural log, `np.log`.",
    ),
    answer=1.1588,
    tolerance=2e-3,
    wrong=[
        (4.6353, logistic.NO_M),
        (-1.1588, logistic.NO_MINUS),
        (0.5794, logistic.HALF),
        (0.5033, logistic.BASE_10),
        (1.6718, logistic.BASE_2),
        (3.4564, logistic.SIGMOID_SIGN),
        (0.01005, logistic.SAME_LOG),
        (0.007538, logistic.ONLY_ONES),
        (1.1513, logistic.ONLY_ZEROS),
        (4.6052, Mistake("one-example", "That is the loss of one cell. Take the mean of all.")),
        (0.25, Mistake("error-rate", "That is the share of wrong decisions, not the log loss.")),
    ],
)
