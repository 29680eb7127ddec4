"""Question 1: Which number do you report?"""

from lecture_lib.checks.authoring import Mistake
from lecture_lib.questions.choosing_lambda.opening import assignment

assignment.choice(
    "error_to_report",
    title="Which number do you report?",
    points=1,
    section="9#training-validation-and-test-sets",
    text="""
    An earlier study tried four values of λ, and recorded three errors for each.

    | λ | Training | Validation | Test |
    |---|---|---|---|
    | 0.1 | 12 | 71 | 80 |
    | 1 | 20 | 48 | 61 |
    | 10 | 33 | 52 | 57 |
    | 100 | 60 | 75 | 78 |

    Which λ should its authors choose, and which error should they report for new data?
    """,
    hints=(
        "Each of the three sets has one job. Which set chooses?",
        "A set that took part in a choice gives an error that is too low, on average.",
    ),
    options={
        "λ = 0.1, and the error 80.": Mistake(
            "chosen-on-training", "The training error always prefers the smallest λ."
        ),
        "λ = 1, and the error 48.": Mistake(
            "validation-reported", "That error won a competition, so it includes good luck."
        ),
        "λ = 10, and the error 57.": Mistake(
            "chosen-on-test", "If the test set chooses, it is no longer new data for the winner."
        ),
        "λ = 1, and the error 61.": None,
        "λ = 10, and the error 52.": Mistake(
            "roles-exchanged", "You choose with the test set and report from the validation set."
        ),
    },
)
