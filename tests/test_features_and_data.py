import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.preprocessing import PolynomialFeatures, StandardScaler

from lecture_lib import datasets, features, linear


@given(st.integers(1, 4), st.integers(1, 5))
def test_polynomial_matches_scikit_learn(n, degree):
    X = np.random.default_rng(n).normal(size=(6, n))
    expected = PolynomialFeatures(degree, include_bias=False).fit_transform(X)
    assert_allclose(features.polynomial(X, degree), expected)
    assert len(set(features.polynomial_names("abcd"[:n], degree))) == expected.shape[1]


def test_polynomial_of_flat_integers_does_not_wrap_around():
    assert features.polynomial([4000, 800], 15)[0, -1] == pytest.approx(4000.0**15)


@pytest.mark.parametrize(
    ("X", "degree", "message"),
    [([1], 0, "degree is 0"), (np.ones((5, 100)), 30, "too many"), ([1e200], 2, "overflow")],
)
def test_polynomial_refuses(X, degree, message):
    with pytest.raises(ValueError, match=message):
        features.polynomial(X, degree)


@given(st.integers(0, 99), st.sampled_from([1e-200, 1e-9, 1, 1e9, 1e200]))
def test_standardizer_matches_scikit_learn_in_any_units(seed, unit):
    train, test = np.random.default_rng(seed).normal(3, 2, size=(2, 9, 3))
    Z = features.Standardizer().fit(train * unit).transform(test * unit)
    assert_allclose(Z, StandardScaler().fit(train).transform(test), atol=1e-12)


@pytest.mark.parametrize("column", [[0.1, 0.1, 0.1], [0.0] * 3, [0.3, 0.1 + 0.2, 0.3]])
def test_a_constant_feature_becomes_zero(column):
    X = np.c_[column]
    assert_allclose(features.Standardizer().fit(X).transform(X), 0, atol=1e-15)


def test_original_units_gives_the_same_predictions():
    X, _ = datasets.lecture_houses()
    scaler = features.Standardizer().fit(X)
    raw = linear.predict(X, *scaler.original_units([1, 2, 3, 4], 5))
    assert_allclose(raw, linear.predict(scaler.transform(X), [1, 2, 3, 4], 5))


def test_standardizer_matches_columns_by_name():
    table = pd.DataFrame({"size": [1, 2, 6], "age": [30, 10, 5]})
    scaler = features.Standardizer().fit(table)
    assert np.array_equal(scaler.transform(table[["age", "size"]]), scaler.transform(table))
    with pytest.raises(ValueError, match="lacks the column 'age'"):
        scaler.transform(table.rename(columns={"age": "years"}))
    with pytest.raises(ValueError, match="extra or repeated"):
        scaler.transform(table.assign(price=1))


def test_standardizer_misuse():
    with pytest.raises(ValueError, match="call fit"):
        features.Standardizer().transform([[1]])
    with pytest.raises(ValueError, match="X has 2 columns, but fit saw 1"):
        features.Standardizer().fit([[1]]).transform([[1, 2]])


@pytest.mark.parametrize(
    ("load", "shape", "author"),
    [
        (datasets.ames, (2930, 4), "De Cock"),
        (datasets.ames_full, (2930, 314), "De Cock"),
        (datasets.concrete, (1030, 8), "Yeh"),
        (datasets.meats, (215, 100), "Tecator"),
        (datasets.cells, (2019, 56), "Hill"),
        (datasets.diffusion, (408, 287), "Morgan"),
    ],
)
def test_real_data(load, shape, author):
    data = load()
    assert data.X.shape == (len(data.y), len(data.features)) == shape
    assert np.isfinite(data.X).all() and author in data.credit


@pytest.mark.parametrize("make", [datasets.toy_houses, datasets.two_classes])
def test_examples_follow_their_seed(make):
    assert_array_equal(make(seed=1).X, make(seed=1).X)
    assert not np.array_equal(make(seed=1).X, make(seed=2).X)


def test_importing_the_library_loads_numpy_alone():
    heavy = "{'matplotlib', 'pandas', 'sklearn', 'scipy', 'IPython'}"
    program = f"import sys, lecture_lib; assert not {heavy} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", program], check=True)


def test_rounded_copies_of_a_concrete_mix_share_a_group():
    data = datasets.concrete()
    rounded_copy = np.abs(data.X[:, None, :7] - data.X[:, :7]).max(axis=2) <= 1
    assert (data.groups[:, None] == data.groups)[rounded_copy].all()
    assert len(set(data.groups)) > 250


def test_diffusion_features_need_only_the_two_elements():
    data = datasets.diffusion()
    column = dict(zip(data.features, data.X.T, strict=True))
    solutes = np.array([name.split()[0] for name in data.row_names])
    assert len(set(data.groups)) == 15 and len(set(data.row_names)) == 408
    assert_array_equal(data.y == 0, solutes == data.groups)
    kinds = {name.split("_")[0] for name in data.features}
    assert kinds == {"host", "solute", "mean", "max", "min", "gap"}
    for kind, elements in ("host_", data.groups), ("solute_", solutes):
        own = data.X[:, np.char.startswith(data.features, kind)]
        assert all((own[elements == e] == own[elements == e][0]).all() for e in set(elements))
    gap = abs(column["host_MeltingT"] - column["solute_MeltingT"])
    assert np.allclose(column["gap_MeltingT"], gap)


def test_changing_a_real_data_set_does_not_change_the_next_one():
    first = datasets.concrete()
    first.X[:], first.y[:], first.groups[:] = 0, 0, 0
    second = datasets.concrete()
    assert second.X.any() and second.y.any() and second.groups.any()
