"""Question 2: Count the fits."""

from lecture_lib.checks.authoring import Mistake
from lecture_lib.questions.choosing_lambda.opening import assignment

NO_REFIT = Mistake("no-final-fit", "The models of the folds only judge. Which model do you keep?")

assignment.number(
    "fits_needed",
    title="Count the fits",
    points=1,
    section="9#cross-validation",
    text="""
    You want to compare 3 polynomial degrees and 8 values of λ, in every combination, by five-fold
    cross-validation on 200 rows. You call `linear.fit` once for each model that is trained. How
    many calls do you make in all, until you hold the one model that you give to the supplier?
    """,
    hints=(
        "How many models are trained to judge one pair of a degree and a λ?",
        "Each of those models saw only 160 rows. Is one of them the model that you deliver?",
    ),
    answer=121,
    wrong=[
        (120, NO_REFIT),
        *[
            (n, Mistake("folds-not-counted", "Each pair is fitted in every fold."))
            for n in (24, 25)
        ],
        *[
            (n, Mistake("one-setting", "Each degree is tried with each λ."))
            for n in (15, 16, 40, 41)
        ],
        *[(n, Mistake("added", "Every combination is tried: multiply.")) for n in (55, 56)],
        *[(n, Mistake("folds-minus-one", "Every fold is held out once.")) for n in (96, 97)],
        *[
            (n, Mistake("too-many-refits", "Only the winning pair is fitted again, and only once."))
            for n in (123, 125, 128, 144, 145)
        ],
        *[(n, Mistake("leave-one-out", "A fold is many rows, not one.")) for n in (4800, 4801)],
    ],
)
