"""DataFrames of every kind of number become floats, and keep their precision."""

import numpy as np
import pandas as pd
import pytest
from sklearn.preprocessing import OneHotEncoder

from lecture_lib import arguments

FRAME = pd.get_dummies(pd.DataFrame({"size": [1.5, 2, 3], "rooms": [1, 2, 2], "town": list("aba")}))


@pytest.mark.parametrize("X", [FRAME, FRAME.convert_dtypes(), FRAME.to_numpy()])
def test_dummies_and_nullable_columns_are_numbers(X):
    assert arguments.matrix(X).tolist() == [[1.5, 1, 1, 0], [2, 2, 0, 1], [3, 2, 1, 0]]


@pytest.mark.parametrize("column", ["size", "rooms", "town_b"])
def test_a_missing_nullable_entry_is_named(column):
    X = FRAME.convert_dtypes()
    X.loc[1, column] = pd.NA
    with pytest.raises(ValueError, match=f"missing value .* row 1, column '{column}'"):
        arguments.matrix(X)


def test_each_column_has_the_precision_of_its_type():
    X = FRAME.astype({"size": "Float32", "rooms": np.int32, "town_a": np.float16})
    expected = [np.finfo(kind).eps for kind in (np.float32, float, np.float16, float)]
    assert arguments.precision(X).tolist() == expected


def test_a_sparse_matrix_is_named():
    with pytest.raises(ValueError, match=r"X is a sparse matrix; pass X\.toarray\(\)"):
        arguments.matrix(OneHotEncoder().fit_transform([["oil"], ["water"]]))
