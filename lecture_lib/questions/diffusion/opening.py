"""The introduction."""

from lecture_lib.checks.authoring import Assignment

assignment = Assignment(
    "diffusion",
    "Diffusion",
    """
    A research group has calculated how solutes diffuse in eight metals. Each calculation is slow.
    Now the group turns to seven other metals, and asks you to predict the results first.

    You start with the Arrhenius law. Then you write a validation that hides whole metals, and a
    new kind of feature. Your last function is scored on the seven metals, whose energies it never
    receives.

    This assignment follows chapter 18, uses chapter 9, and takes about 60 minutes.
    """,
    withheld=("diffusion",),
)
assignment.code("from lecture_lib import datasets, features, linear, selection")
