"""Question 1: What can you promise?"""

from lecture_lib.checks.authoring import Mistake
from lecture_lib.questions.capstone.opening import assignment
from lecture_lib.questions.mistakes import common

assignment.choice(
    "promised_error",
    title="What can you promise?",
    points=1,
    section="15#concrete-split-by-mix",
    text="""
    Customers will bring recipes that the laboratory has never made. A colleague has tried 40
    models on the old records, in which most mixes were tested at several ages. Which RMSE is an
    honest promise for the model that he chose?
    """,
    hints=(
        "A customer's mix has no rows at all in the training data. Which splits imitate that?",
        "Rows that helped to choose the model have been used, even if no weight saw them.",
    ),
    options={
        "The RMSE on random rows, set aside at the start and used once.": Mistake(
            "split-by-row", "Those rows are new, but are their mixes? Think of the other ages."
        ),
        "The RMSE on whole mixes, set aside at the start and used once.": None,
        "The lowest of the 40 cross-validation RMSEs, with folds made by mix.": Mistake(
            "chosen-on-same-rows",
            "The folds are right. But the lowest of 40 noisy numbers is partly luck.",
            "9#training-validation-and-test-sets",
        ),
        "The RMSE on all the records, "
        "after a final fit to all of them.": common.TRAINING_ERROR.worded(
            "The model has seen every one of those rows.",
            "1#judging-a-model-on-held-out-data",
        ),
    },
)
