"""Question 6: The band that was dropped."""

from lecture_lib.checks.authoring import Mistake
from lecture_lib.questions.lasso.opening import assignment

assignment.choice(
    "dropped_band",
    title="The band that was dropped",
    points=1,
    section="11#when-each-method-wins",
    text="""
    Bands 7 and 8 are neighbours, and their correlation is 0.999. The lasso gives band 7 a large
    weight and band 8 the weight 0. The supplier now says that filter 7 is sold out, but filter 8
    is in stock. What should the company expect if it refits with band 8 in place of band 7?
    """,
    hints=(
        "Once band 7 is in the model, how much is left for band 8 to explain?",
        "Look at the two sensors at the end of section [[11#when-each-method-wins]]. "
        "What decided which one was kept?",
    ),
    options={
        "Almost the same error as before.": None,
        "A much higher error, because band 8 says nothing about fat.": Mistake(
            "zero-means-no-effect", "The 0 says that band 8 adds nothing while band 7 is there."
        ),
        "A much higher error, because the lasso will give band 8 the weight 0 again.": Mistake(
            "zero-is-permanent",
            "The pull on a weight depends on the other features.",
            "11#coordinate-descent",
        ),
        "A much lower error, because a weight of 0 has paid no penalty.": Mistake(
            "penalty-remembered",
            "The refit starts again, and penalizes band 8 like any other.",
            "11#the-lasso-cost",
        ),
    },
)
