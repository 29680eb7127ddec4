"""Held-out scores match scikit-learn's, and the explorers of real data ignore the test rows."""

import dataclasses

import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.model_selection import PredefinedSplit, cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from lecture_lib import datasets, linear, logistic, selection
from lecture_lib.datasets.simulations import additives
from lecture_lib.lessons.ch14_house_prices import explorers as house_prices
from lecture_lib.lessons.ch15_materials_and_spectra import explorers as spectra
from lecture_lib.lessons.ch16_classifying_cells import explorers as cells
from lecture_lib.lessons.ch18_diffusion_in_metals import explorers as metals
from lecture_lib.selection.predictions import held_out_scores


@pytest.mark.parametrize(
    ("model", "data", "peer", "method"),
    [
        (linear, additives(60), Ridge(alpha=4), "predict"),
        (
            logistic,
            datasets.two_classes(60),
            LogisticRegression(C=1 / 4, tol=1e-12),
            "decision_function",
        ),
    ],
)
def test_held_out_scores_match_scikit_learn(model, data, peer, method):
    fold, pipeline = selection.fold_labels(60, 4), make_pipeline(StandardScaler(), peer)
    expected = cross_val_predict(pipeline, *data, cv=PredefinedSplit(fold), method=method)
    assert np.allclose(held_out_scores(model, *data, fold, lambda_=4), expected, atol=1e-6)


def by_group(data):
    return selection.grouped_split(data.groups)


def by_spectrum(data):
    return selection.grouped_split(np.unique(data.X, axis=0, return_inverse=True)[1].ravel())


@pytest.mark.parametrize(
    ("explorer", "name", "split", "column"),
    [
        (house_prices.sales_and_penalty, "ames_full", lambda d: selection.split(len(d.y)), "y"),
        (spectra.weights_along_the_spectrum, "meats", by_spectrum, "y"),
        (metals.two_kinds_of_validation, "diffusion", by_group, "y"),
        (cells.penalty_and_confidence, "cells", lambda d: selection.stratified_split(d.y), "X"),
    ],
)
def test_explorer_never_touches_the_test_rows(monkeypatch, explorer, name, split, column):
    data, before = getattr(datasets, name)(), explorer()
    spoiled = getattr(data, column).copy()  # The part of the data that the split does not use.
    spoiled[split(data)[1]] = 1e6
    monkeypatch.setattr(datasets, name, lambda: dataclasses.replace(data, **{column: spoiled}))
    after = explorer()
    for position in list(before.positions())[::5]:
        assert after.frame(position) == before.frame(position)
