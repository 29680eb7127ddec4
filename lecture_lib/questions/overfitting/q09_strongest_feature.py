"""Question 9: Which weight is large?"""

from lecture_lib.checks.authoring import Credit, Mistake
from lecture_lib.questions.mistakes import common
from lecture_lib.questions.overfitting.opening import assignment

DIVIDED = Mistake(
    "divided-by-deviation",
    "You divide the weight by σ. The feature is divided by σ, and their product must not change.",
)
RAW_WEIGHT = Mistake(
    "raw-weight", "That is the weight as given. Its size depends on the unit of its feature."
)

assignment.number(
    "strongest_feature",
    title="Which weight is large?",
    points=1,
    section="2#standardize-the-features-first",
    text=r"""
    A model for strength, in MPa, is $f = 0.08 x_1 - 40 x_2 + 0.1 x_3 + 30$. The table describes
    its training set.

    | Feature | Mean | Standard deviation |
    |---|---|---|
    | $x_1$, cement in kg/m³ | 280 | 105 |
    | $x_2$, water ratio | 0.5 | 0.12 |
    | $x_3$, age in days | 45 | 60 |

    The engineer standardizes the features, and rewrites the model so that its predictions stay the
    same. Which of the three new weights is the farthest from 0? Give its value, with its sign.
    """,
    hints=(
        "A standardized feature rises by 1. By how much does the raw feature rise?",
        "Find the change in f for that rise, for each of the three features.",
    ),
    answer=8.4,
    tolerance=5e-3,
    credit=Credit(slip=0),  # These wrong values miss the point of the question.
    wrong=[
        (-40, RAW_WEIGHT),
        (40, RAW_WEIGHT),
        (0.08, RAW_WEIGHT),
        *[(value, DIVIDED) for value in (-40 / 0.12, 40 / 0.12, 0.08 / 105)],
        *[
            (value, Mistake("not-largest", "That is one of the new weights. Compute all three."))
            for value in (-4.8, 4.8, 6)
        ],
        (22.4, Mistake("mean-for-deviation", "You use the mean. Subtracting it changes only b.")),
        (
            882,
            common.VARIANCE_FOR_DEVIATION.worded("You use σ². A feature is divided by σ itself."),
        ),
        (-8.4, common.WRONG_SIGN.worded("σ is positive, so no weight changes its sign.")),
        (1, Mistake("feature-number", "Give the value of the weight, and not its number.")),
    ],
)
