"""The first explorers show the numbers that their pages quote, and that scikit-learn finds."""

import numpy as np
import pytest
from sklearn.linear_model import Ridge
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler

from lecture_lib.lessons.ch00_before_you_start import explorers as basics
from lecture_lib.lessons.ch01_overfitting import explorers as overfitting
from lecture_lib.lessons.ch02_three_remedies import explorers as remedies
from lecture_lib.lessons.shared.house_fits import TEST, TRAIN, Curve, up_to
from lecture_lib.lessons.welcome import explorers as welcome

NONE_KEPT = dict.fromkeys(["from_1", "from_2", "from_3", "from_4", "from_8"], False)


@pytest.mark.parametrize(("degree", "lambda_"), [(1, 0), (3, 0), (11, 1e-6), (11, 10)])
def test_a_curve_equals_a_scikit_learn_pipeline(degree, lambda_):
    powers = PolynomialFeatures(degree, include_bias=False)
    oracle = make_pipeline(powers, StandardScaler(), Ridge(lambda_, solver="svd")).fit(*TRAIN)
    curve = Curve.fit(TRAIN, up_to(degree), lambda_)
    np.testing.assert_allclose(curve(TEST.X), oracle.predict(TEST.X), rtol=1e-6)


@pytest.mark.parametrize(
    ("make", "values", "quoted"),
    [
        (basics.line_and_cost, {"w": 80, "b": 180}, "J = 400."),
        (basics.descent_steps, {"alpha": 0.1, "step": 1}, "w = 60, b = 138"),
        (basics.score_and_probability, {"w": 4, "b": -8}, "0.98"),
        (overfitting.degree_and_error, {"degree": 1}, "error 34, test error 42"),
        (overfitting.redraw_the_sample, {"degree": 11, "sample": 20}, "from 274 to 401"),
        (overfitting.degree_and_boundary, {"degree": 6}, "error 0%, test error 31%"),
        (remedies.number_of_examples, {"m": 40}, "test error 28"),
        (remedies.features_to_keep, {**NONE_KEPT, "from_3": True}, "test error 67"),
        (remedies.features_to_keep, NONE_KEPT, f"Training error {TRAIN.y.std():.0f},"),
        (remedies.smaller_weights, {"lambda_": 0.01}, "error 15, test error 30"),
    ],
)
def test_readouts_agree_with_the_text(make, values, quoted):
    assert quoted in make().readout(**values)


def test_the_welcome_slider_goes_from_overfit_through_just_right_to_underfit():
    explorer = welcome.overfit_and_repair()
    verdicts = [explorer.readout(lambda_=value).split(".")[0] for value in (0, 1e-3, 1e3)]
    assert verdicts == ["Overfit", "Just right", "Underfit"]
