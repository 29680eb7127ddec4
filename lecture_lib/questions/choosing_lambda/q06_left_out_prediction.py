"""Question 6: Undo the pull."""

from lecture_lib.checks.authoring import Mistake
from lecture_lib.questions.choosing_lambda.opening import assignment
from lecture_lib.questions.mistakes import common

TIMES = common.TIMES_FOR_DIVIDE.worded("You multiply by 1 − h. Does a held-out error get smaller?")
BY_H = Mistake("divided-by-h", "You divide by the leverage h. The formula has 1 − h.")
PLUS_H = Mistake("one-plus-h", "You divide by 1 + h. The formula has 1 − h.")
UNCORRECTED = common.TRAINING_ERROR.worded(
    "That comes from the fit to all the rows. The leverage is not used."
)
ERROR_ONLY = Mistake("error-for-prediction", "That is the held-out error. Find the prediction.")

assignment.number(
    "left_out_prediction",
    title="Undo the pull",
    points=2,
    section="9#leave-one-out-in-closed-form",
    text="""
    One unusual mix was tested only once, and its strength was 46 MPa. A ridge model that was
    fitted to all the rows predicts 43 MPa for it. That looks good. But this row has the leverage
    0.8.

    You fit again without this row, with the same λ and the same features. What does the new model
    predict for it, in MPa?
    """,
    hints=(
        "Find the training error f − y, with its sign. Turn it into the held-out error.",
        "The held-out error is the new prediction minus the target.",
    ),
    answer=31,
    wrong=[
        (
            61,
            common.WRONG_SIGN.worded(
                "The row pulled the fit towards 46. Which way does it go back?"
            ),
        ),
        (-15, ERROR_ONLY),
        (15, ERROR_ONLY),
        (225, ERROR_ONLY),
        (
            28,
            Mistake(
                "added-to-prediction", "The held-out error is measured from y, and not from f."
            ),
        ),
        (58, Mistake("added-to-prediction", "Measure the held-out error from y, with its sign.")),
        (45.4, TIMES),
        (42.25, BY_H),
        (46 - 3 / 1.8, PLUS_H),
        (43, UNCORRECTED),
        (215, Mistake("prediction-divided", "Divide the error by 1 − h, and not the prediction.")),
        (
            40.6,
            Mistake("pull-not-solved", "The pull is h times the held-out error, not h times 3."),
        ),
        (43.6, common.TIMES_FOR_DIVIDE.worded("You multiply the error by h. Look at the formula.")),
    ],
)
