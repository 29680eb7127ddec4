"""Question 3: Which folds?"""

from lecture_lib.checks.authoring import Mistake
from lecture_lib.questions.diffusion.opening import assignment
from lecture_lib.questions.mistakes import common

assignment.choice(
    "folds_for_cobalt",
    title="Which folds?",
    points=1,
    section="18#two-kinds-of-validation",
    text="""
    In the group's table, cobalt is a *solute* in many rows, but it is the *host* in none. A
    colleague wants to predict the usual solutes in the host cobalt. How should she choose λ?
    """,
    hints=(
        "Think of copper in cobalt. Has the model seen copper as a solute, or cobalt as a host?",
        "The held-out rows should be new in the same way as the rows that she will predict.",
    ),
    options={
        "With random folds, because cobalt is already in the table.": Mistake(
            "host-taken-as-known",
            "The table shows how a cobalt atom moves in other metals. Does any row show how atoms "
            "move in cobalt?",
        ),
        "With folds that each hold out all the rows of some solutes.": Mistake(
            "grouped-by-solute",
            "That imitates a new solute in a known host. Her solutes are known.",
        ),
        "With folds that each hold out all the rows of one host.": None,
        "By the error of a fit to all the rows, on those that contain cobalt.": (
            common.TRAINING_ERROR.worded(
                "The model has seen those rows, so the smallest λ would win.",
                "9#training-validation-and-test-sets",
            )
        ),
    },
)
