"""Question 10: The loop that stays."""

from lecture_lib.checks.authoring import Mistake
from lecture_lib.questions.mistakes import common
from lecture_lib.questions.vectorization.opening import assignment

assignment.choice(
    "loop_that_stays",
    title="The loop that stays",
    points=1,
    section="7#measuring-the-gain",
    text="""
    The old training code has four loops inside each other: over the values of λ, the steps of
    gradient descent, the samples, and the features. In which loop does each pass need the result
    of the pass before it, so that one operation on a larger array cannot replace it?
    """,
    hints=(
        "For each loop, imagine giving its passes to different people, who work at the same time.",
        "A running total is no obstacle: `np.sum` can add the parts afterwards.",
    ),
    options={
        "The loop over the values of λ.": Mistake(
            "models-independent", "Does the model for one λ need anything from another model?"
        ),
        "The loop over the samples.": Mistake(
            "samples-independent",
            "Does the error of sample 2 need the error of sample 1?",
            "7#the-whole-data-set-at-once",
        ),
        "The loop over the steps.": None,
        "The loop over the features.": common.NOT_SIMULTANEOUS.worded(
            "The update is simultaneous. Does one weight wait for another?",
            "6#gradient-descent-with-n-features",
        ),
        "None. Vectorized code does everything in one parallel step.": Mistake(
            "one-parallel-step",
            "An array operation needs all its inputs before it starts. Are they always known?",
            "7#why-the-vector-form-is-faster",
        ),
    },
)
