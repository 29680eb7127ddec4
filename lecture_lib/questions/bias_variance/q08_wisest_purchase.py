"""Question 8: Who is right?"""

from lecture_lib.checks.authoring import Mistake
from lecture_lib.questions.bias_variance.opening import assignment
from lecture_lib.questions.mistakes import common

assignment.choice(
    "wisest_purchase",
    title="Who is right?",
    points=1,
    section="10#learning-curves",
    text="""
    Another model has a training error of 96 and a held-out error of 104. Its variance, from the
    bootstrap, is 4. Repeated measurements have a standard deviation of 5. Which single change can
    lower its held-out error the most?
    """,
    hints=(
        "Split the held-out error into its three parts. You are given enough to find two of them.",
        "Each change attacks one part. At best, it removes the whole of that part.",
    ),
    options={
        "Ten times as many specimens.": common.DATA_FOR_BIAS.worded(
            "More data removes variance. How much variance is there to remove?"
        ),
        "A perfect testing machine, with no noise.": Mistake(
            "noise-overrated",
            "That removes σ². Compare σ² with what is left for the bias.",
            "10#the-decomposition",
        ),
        "A larger λ.": common.LAMBDA_DIRECTION.worded(
            "A larger λ trades variance for bias. Which do you have?",
            "10#estimating-bias-and-variance",
        ),
        "More features, such as powers and products.": None,
    },
)
