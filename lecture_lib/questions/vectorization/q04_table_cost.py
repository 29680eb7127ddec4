"""Question 4: What does it print?"""

from lecture_lib.checks import kinds
from lecture_lib.checks.authoring import Credit, Mistake
from lecture_lib.questions.mistakes import common
from lecture_lib.questions.vectorization.opening import assignment

assignment.number(
    "table_cost",
    title="What does it print?",
    points=1,
    section="7#the-broadcasting-trap",
    text="""
    Someone began to vectorize the program before you, and tested it with this code. It gives no
    error message. Work out on paper what it prints, to three significant digits.

    ```python
    f = np.array([10, 12, 15])
    y = np.array([[10], [13], [15]])
    print(np.sum((f - y) ** 2) / (2 * len(y)))
    ```
    """,
    hints=(
        "Write down the shapes of `f`, `y` and `f - y`.",
        "Every prediction meets every target. Write the table, square its entries, and add them.",
    ),
    answer=round(77 / 6, 4),
    tolerance=4e-3,
    credit=Credit(slip=0),  # These wrong values miss the point of the question.
    wrong=[
        *[
            (
                value,
                Mistake("broadcast-missed", "That is what the author wanted. But y is a column."),
            )
            for value in (1 / 6, 0.17, 0.16)
        ],
        (77 / 18, Mistake("divided-by-table", "The code divides by 2 × `len(y)`. What is that?")),
        (77 / 2, Mistake("column-length", "`len(y)` counts the rows of y, not its columns.")),
        (77 / 3, common.NO_HALF.worded("The code also divides by 2.")),
        (77, common.NO_2M.worded("That is the sum. The code then divides it.")),
        (77 * 1.5, kinds.BRACKETS.worded("The code divides by the whole bracket, `(2 * len(y))`.")),
        (
            1.5,
            common.ERROR_SQUARE_OF_SUM.worded("The code squares each entry before it adds them."),
        ),
        (-0.5, common.ERROR_NOT_SQUARED.worded("The code squares each entry.")),
        (0, Mistake("broadcast-missed", "Write out `f - y`. What is its shape?")),
    ],
)
