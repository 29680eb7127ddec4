"""Question 1: Read the two errors."""

from lecture_lib.checks.authoring import Mistake
from lecture_lib.questions.mistakes import common
from lecture_lib.questions.overfitting.opening import assignment

assignment.choice(
    "next_remedy",
    title="Read the two errors",
    points=1,
    section="1#judging-a-model-on-held-out-data",
    text="""
    Last year the laboratory modelled another material. Repeated tests of one mix had a standard
    deviation of 2 MPa (megapascals, the unit of strength). The model had a training error of
    11 MPa and a test error of 12 MPa.
    Which step is most likely to lower its test error by a large amount?
    """,
    hints=(
        "Compare the two errors with each other. Then compare both with the noise.",
        "Does the model fail only on new examples, or also on those that it has seen?",
    ),
    options={
        "Collect ten times as many examples.": common.DATA_FOR_BIAS.worded(
            "More data brings the two errors together. How far apart are they now?",
            "2#collect-more-data",
        ),
        "Add a penalty on the weights.": Mistake(
            "penalty-for-bias",
            "A penalty raises the training error. Is the training error too low here?",
            "2#the-remedies-side-by-side",
        ),
        "Drop some of the features.": Mistake(
            "selection-for-bias",
            "Fewer features cannot fit the training set better. Is it fitted well enough now?",
            "2#select-features",
        ),
        "Add features, such as squares and products.": None,
        "None. The two errors are close, so the model is just right.": Mistake(
            "small-gap",
            "A small gap shows only that a model does not overfit. Compare with the noise.",
        ),
    },
)
