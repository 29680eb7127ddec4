"""Question 7: Moving the boundary."""

from lecture_lib.checks.authoring import Mistake
from lecture_lib.questions.mistakes import common, logistic, prediction
from lecture_lib.questions.regularized_logistic.opening import assignment

assignment.number(
    "moved_boundary",
    title="Moving the boundary",
    points=2,
    section="5#from-a-score-to-a-probability",
    text="""
    A missed bad outline spoils a measurement. A false alarm only wastes one cell. So the
    technician rejects a cell as soon as $f \\ge 0.2$, and does not wait for 0.5.

    A model with one feature has the score $z = 2x - 3$. Above which value of $x$ does she reject
    a cell? Give three significant digits, or write the calculation in Python.
    """,
    hints=(
        "First find the score z at which g(z) = 0.2. Is it positive or negative?",
        r"Solve $1/(1 + e^{-z}) = 0.2$ for $e^{-z}$, and take the log. Then solve for $x$.",
    ),
    answer=0.8069,
    tolerance=2e-3,
    wrong=[
        (1.5, common.THRESHOLD_IGNORED.worded("That is the boundary for f = 0.5.")),
        (1.6, logistic.NO_SIGMOID),
        (2.1931, logistic.SIGMOID_SIGN),
        (-1.3863, Mistake("score-only", "That is the score z. Now find the x that gives it.")),
        (-2.1931, prediction.BIAS_SUBTRACTED),
        (0.6953, Mistake("log-of-f", "You solved exp(z) = 0.2. The sigmoid is not exp.")),
        (1.199, logistic.BASE_10),
        (1.7749, Mistake("not-inverted", "You applied the sigmoid to 0.2. You need its inverse.")),
    ],
)
