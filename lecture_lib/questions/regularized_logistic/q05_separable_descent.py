"""Question 5: A perfect boundary."""

from lecture_lib.checks.authoring import Mistake
from lecture_lib.questions.regularized_logistic.opening import assignment

assignment.choice(
    "separable_descent",
    title="A perfect boundary",
    points=1,
    section="5#separable-data",
    text=r"""
    With 56 features, there is a boundary that puts all 80 marked cells on the correct side. The
    technician sets $\lambda = 0$ and lets gradient descent run for ever, with a small $\alpha$.
    What happens?
    """,
    hints=(
        "Take any perfect boundary, and double both w and b. Does the boundary move?",
        "After the doubling, what has happened to each probability, and so to the cost?",
    ),
    options={
        "It stops moving as soon as all 80 cells are on the correct side.": Mistake(
            "loss-is-not-error-rate",
            "A cell on the correct side with f = 0.7 still has an error f − y. Is the gradient 0?",
            "5#the-logistic-gradient",
        ),
        "The cost keeps falling, and the weights grow without limit.": None,
        "The cost reaches exactly 0, and the weights settle there.": Mistake(
            "finite-optimum", "A loss of 0 needs f to be exactly 0 or 1. Which score gives that?"
        ),
        "The cost falls at first, and then rises as the model overfits.": Mistake(
            "training-or-test",
            "Descent lowers the training cost. On which data can the loss rise?",
            "1#judging-a-model-on-held-out-data",
        ),
    },
)
