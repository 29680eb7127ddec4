"""The tables that the solvers are timed on."""

import numpy as np
from sklearn import datasets as bundled

from lecture_lib import datasets, features


def gaussian(m, n):
    """Features with correlation 0.3, and a noisy linear target."""
    rng = np.random.default_rng(0)
    X = 0.7**0.5 * rng.normal(size=(m, n)) + 0.3**0.5 * rng.normal(size=(m, 1))
    return X, X @ rng.normal(size=n) / n**0.5 + 0.5 * rng.normal(size=m) + 1


def standardized(X, y):
    return features.Standardizer().fit(X).transform(X), y


def squared(X, y):
    return features.polynomial(X, 2), y


def one_hot(X, y):
    """Beside each column, a 0/1 column for each of its quartiles; and a constant column."""
    bins = (X[..., None] > np.quantile(X, [0.25, 0.5, 0.75], axis=0).T).sum(axis=2)
    return np.column_stack([X, np.eye(4)[bins].reshape(len(X), -1), np.ones(len(X))]), y


def repeated(X, y):
    """The first three columns and the first ten rows appear twice."""
    rows, columns = np.r_[: len(X), :10], np.r_[: X.shape[1], :3]
    return X[np.ix_(rows, columns)], y[rows]


def first(m, X, y):
    return X[:m].copy(), y[:m]


REAL = {
    "Ames, 4 features": datasets.ames,
    "Ames, raw": datasets.ames_full,
    "Ames, standardized": lambda: standardized(*datasets.ames_full()),
    "Ames, 150 sales": lambda: first(150, *datasets.ames_full()),
    "meats": datasets.meats,
    "cells": datasets.cells,
    "concrete": datasets.concrete,
    "concrete, degree 2": lambda: squared(*datasets.concrete()),
    "diffusion": datasets.diffusion,
    "diffusion, standardized": lambda: standardized(*datasets.diffusion()),
    "digits (constant columns)": lambda: bundled.load_digits(return_X_y=True),
    "diabetes, one-hot": lambda: one_hot(*bundled.load_diabetes(return_X_y=True, scaled=False)),
    "cancer, repeats": lambda: repeated(*bundled.load_breast_cancer(return_X_y=True)),
}
GAUSSIAN = {
    f"{m:,}×{n:,}": lambda m=m, n=n: gaussian(m, n)
    for m, n in [(50, 10), (2_500, 30), (20_000, 100), (60_000, 50), (200, 2_000)]
}
