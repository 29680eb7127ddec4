"""Question 7: The manager's question: how many specimens?"""

from lecture_lib.checks.authoring import Mistake
from lecture_lib.questions.bias_variance.opening import assignment

WRONG_C = Mistake("wrong-constant", "Check C: 1/100 − 1/200 is not 1/100.")

assignment.number(
    "specimens_needed",
    title="The manager's question: how many specimens?",
    points=2,
    section="10#learning-curves",
    text=r"""
    With enough examples, the variance falls in proportion to $1/m$, while the bias and the noise
    stay the same. So the held-out error follows $A + C/m$, for two constants $A$ and $C$.

    One model has a held-out error of 70 with 100 specimens, and of 55 with 200. How many specimens
    in total does it need for an error of 44?
    """,
    hints=(
        "The two measurements give two equations for A and C. Subtract one from the other.",
        "A is the error that no amount of data removes. How much is then left for C/m?",
    ),
    answer=750,
    tolerance=2e-3,
    wrong=[
        *(
            (m, Mistake("straight-line", "The error does not fall along a straight line in m."))
            for m in (273, 273.33, 274)
        ),
        *(
            (m, Mistake("no-floor", "You let the whole error fall as 1/m. One part of it stays."))
            for m in (250, 159, 160, 68, 68.18, 69)
        ),
        *(
            (m, Mistake("extra-only", "That is how many more are needed. Give the total."))
            for m in (550, 650)
        ),
        *((m, WRONG_C) for m in (375, 1500 / (44 - 47.5), 1500 / (44 - 55))),
        (3000, Mistake("constant-only", "That is C. Use it to find m.")),
        (40, Mistake("constant-only", "That is A. Use it to find m.")),
    ],
)
