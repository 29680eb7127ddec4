"""The introduction, and what several questions share."""

from lecture_lib.checks.authoring import Assignment

assignment = Assignment(
    "capstone",
    "Capstone",
    """
    A testing laboratory has two slow measurements. To learn the strength of a concrete, it casts a
    specimen, waits for weeks, and crushes it. To learn the fat content of meat, it does a chemical
    analysis. The laboratory asks you to predict both: the strength from the recipe, and the fat
    from a spectrum.

    This time there is no single right answer. You hand in two functions that fit and predict.
    They are scored on real samples whose targets they never receive. On the way, you build three
    kinds of features that chapter 15 did not try.

    This assignment follows chapter 15, uses chapter 9, and takes about 90 minutes.
    """,
    withheld=("concrete", "meats"),
)
assignment.code("from lecture_lib import datasets, features, linear, selection")
