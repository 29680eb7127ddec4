"""Question 5: A finer instrument."""

from lecture_lib.checks.authoring import Credit, Mistake
from lecture_lib.questions.mistakes import common
from lecture_lib.questions.normal_equation.opening import assignment

assignment.number(
    "solve_seconds",
    title="A finer instrument",
    points=1,
    section="8#normal-equation-or-gradient-descent",
    text="""
    On the laboratory's computer, solving the system takes 0.2 seconds for 2,000 channels, once the
    matrix is built. A new instrument has 10,000 channels. From the way that the work grows with
    $n$, about how many seconds will solving take?
    """,
    hints=(
        "Elimination removes n unknowns, one after another. Each removal changes a whole table.",
        "n is 5 times larger. Raise 5 to the power with which the work grows.",
    ),
    answer=25,
    tolerance=0.02,
    credit=Credit(slip=0),  # These wrong values miss the point of the question.
    wrong=[
        (
            1,
            Mistake(
                "linear-growth", "One step of gradient descent grows like that. Solving does not."
            ),
        ),
        (
            5,
            Mistake(
                "square-growth", "That is how the size of the matrix grows. Solving is more work."
            ),
        ),
        (125, common.FACTOR_ONLY.worded("Is that a time, or the factor by which the time grows?")),
        (0.2, Mistake("no-growth", "There are no steps, but the work still depends on n.")),
    ],
)
