"""Input checks. Each error names the argument and says what to do."""

import functools
import inspect
import math
import operator
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any, TypeVar, cast

import numpy as np
from numpy.typing import ArrayLike, NDArray

Array = NDArray[np.float64]
Rows = NDArray[np.intp]
T = TypeVar("T")
EPSILON = 2.0**-52  # The relative spacing of float64 numbers.

_scanned: ContextVar[tuple[Array, ...]] = ContextVar("scanned", default=())


@contextmanager
def already_scanned(*arrays: Array) -> Iterator[None]:
    """Within the block, do not search these very arrays for NaN and inf again."""
    token = _scanned.set(arrays)
    try:
        yield
    finally:
        _scanned.reset(token)


def numbers(name: str, values: ArrayLike) -> Array:
    """`values` as a float array of any shape, which may still hold NaN or inf."""
    if type(values) is np.ndarray and values.dtype == np.float64:
        return values
    if values is None:
        raise ValueError(f"{name} is None; pass numbers")
    if hasattr(values, "iloc") and all(kind.kind in "biuf" for kind in _types(values)):
        # For a DataFrame of mixed or nullable columns, NumPy would make an object of each entry.
        return cast(Any, values).to_numpy(dtype=np.float64, na_value=np.nan)
    if hasattr(values, "toarray"):
        raise ValueError(f"{name} is a sparse matrix; pass {name}.toarray()")
    try:
        array = np.asarray(values)
    except ValueError:
        raise ValueError(f"{name} has rows of different lengths; make them equal") from None
    if isinstance(values, np.ma.MaskedArray):
        array = np.where(np.ma.getmaskarray(values), np.nan, array)
    if array.dtype.kind not in "biuf":
        # NumPy turns every entry of a mixed list into text, which would hide the culprit.
        entries = array if array.dtype.kind in "mM" else np.asarray(values, dtype=object)
        if array.dtype.kind in "mMc" or not all(map(_is_real, set(map(type, entries.flat)))):
            for index, entry in np.ndenumerate(entries):
                if array.dtype.kind in "mMc" or not _is_real(type(entry)):
                    raise ValueError(
                        f"{name} has {entry!r}{_place(values, index)}, which is not a real "
                        "number; convert it to a number or remove it"
                    )
    return array.astype(np.float64, copy=False)


def precision(X: ArrayLike) -> Array:
    """The relative spacing of the numbers in each column of X, or one value for all columns.

    It is about 10⁻¹⁶, but 10⁻⁷ for float32, whose rounding errors `numbers` cannot undo.
    """
    spacing = {2: 2.0**-10, 4: 2.0**-23}
    return np.array(
        [spacing.get(kind.itemsize, EPSILON) if kind.kind == "f" else EPSILON for kind in _types(X)]
    )


def finite(name: str, values: ArrayLike) -> Array:
    """`values` as a float array of any shape, with no NaN or inf."""
    for known in _scanned.get():
        if values is known:
            return known
    array = numbers(name, values)
    # A finite sum of squares proves every entry finite, in one pass and with no temporary.
    if array.flags.forc and math.isfinite(np.vdot(flat := array.ravel("K"), flat)):
        return array
    good = np.isfinite(array)
    if not good.all():
        index = tuple(int(i) for i in np.unravel_index(good.argmin(), array.shape))
        found = "a missing value (NaN)" if np.isnan(array[index]) else "an infinite value (inf)"
        raise ValueError(f"{name} has {found}{_place(values, index)}; remove or replace it")
    return array


def scores(z: ArrayLike) -> Array:
    """z as a float array with no NaN; an infinite score is a certain prediction."""
    z = numbers("z", z)
    if np.isnan(z).any():
        raise ValueError("z has a missing value (NaN); remove or replace it")
    return z


def matrix(X: ArrayLike, name: str = "X") -> Array:
    """X as a finite (m, n) array with at least one row and one column."""
    X = finite(name, X)
    if X.size == 0:
        lacking = "columns" if X.ndim == 2 and len(X) else "rows"
        raise ValueError(f"{name} has no {lacking}; pass at least one example and one feature")
    if X.ndim != 2:
        raise ValueError(
            f"{name} has shape {X.shape}, but needs one row per example and one column per "
            f"feature; use np.reshape({name}, (-1, 1)) for one feature, or [{name}] for one example"
        )
    return X


def by_name(X: Any, columns: Any, name: str = "X") -> Any:
    """A DataFrame with its columns in the order of `columns`. Anything else is left as it is."""
    if columns is None or not hasattr(X, "columns") or list(X.columns) == list(columns):
        return X
    if missing := [column for column in columns if column not in X.columns]:
        raise ValueError(f"{name} lacks the column {missing[0]!r}; pass the training features")
    if not len(X.columns) == len(columns) == len(set(columns)):
        raise ValueError(f"{name} has extra or repeated columns; keep only {list(columns)}")
    return X[list(columns)]


def variables(X: ArrayLike) -> Array:
    """As `matrix`, but a flat list of values counts as one feature."""
    return matrix(numbers("X", X)[:, None] if numbers("X", X).ndim == 1 else X)


def vector(name: str, values: ArrayLike, length: int, of: str) -> Array:
    """`values` as a finite (length,) array; `of` says what in X it must match."""
    array = finite(name, values)
    if array.shape == (length,):
        return array
    if array.size == length:
        raise ValueError(f"{name} has shape {array.shape}; use np.ravel({name}) to get ({length},)")
    raise ValueError(
        f"{name} has shape {array.shape}, but X has {length} {of}s; "
        f"give {name} one value per {of}, in shape ({length},)"
    )


def number(name: str, value: Any) -> float:
    """`value` as one finite float."""
    if isinstance(value, (float, int)) and abs(value) < 1e308:
        return float(value)
    array = finite(name, value)
    if array.ndim:
        raise ValueError(f"{name} has shape {array.shape}; pass a single number")
    return float(array)


def count(name: str, value: Any, minimum: int = 1, maximum: float = math.inf) -> int:
    """`value` as a whole number from `minimum` to `maximum`."""
    try:
        whole = operator.index(value)
    except TypeError:
        raise ValueError(f"{name} is {value!r}; pass a whole number (an int)") from None
    if whole < minimum:
        raise ValueError(f"{name} is {whole}; use at least {minimum}")
    if whole > maximum:
        raise ValueError(f"{name} is {whole:,}; use at most {maximum:,}")
    return whole


def penalty(lambda_: float, name: str = "lambda_") -> float:
    """λ as a finite float that is not negative."""
    lambda_ = number(name, lambda_)
    if lambda_ < 0:
        raise ValueError(f"{name} is {lambda_:g}, but λ cannot be negative; use 0 or more")
    return lambda_


def penalties(lambdas: ArrayLike) -> Array:
    """A list of values of λ, as a new flat array."""
    array = finite("lambdas", lambdas)
    if array.ndim != 1 or not array.size:
        raise ValueError(f"lambdas has shape {array.shape}; pass a flat list, such as [0.1, 1, 10]")
    penalty(array.min(), "a value in lambdas")
    return array.copy()


def labels(y: Array) -> Array:
    """y, once it is known to hold only 0 and 1."""
    other = (y != 0) & (y != 1)
    if other.any():
        raise ValueError(
            f"y has the label {y[other][0]:g}, but labels must be 0 or 1; "
            "convert them, for example with y == positive_label"
        )
    return y


def both_classes(y: Array) -> Array:
    """y, once it is known to hold both 0 and 1. With one class, no λ would keep b finite."""
    if labels(y).min() == y.max():
        raise ValueError(
            f"y has only the class {y[0]:g}, so there is no finite optimum for any λ; "
            "include examples of both classes"
        )
    return y


def data(X: ArrayLike, y: ArrayLike, lambda_: float = 0.0) -> tuple[Array, Array]:
    """X as (m, n) and y as (m,), after checking λ too."""
    penalty(lambda_)
    X = matrix(X)
    return X, vector("y", y, len(X), "row")


def model(X: ArrayLike, w: ArrayLike, b: float) -> tuple[Array, Array]:
    """X as (m, n) and w as (n,), after checking b too."""
    number("b", b)
    X = matrix(X)
    return X, vector("w", w, X.shape[1], "column")


def regression(
    X: ArrayLike, y: ArrayLike, w: ArrayLike, b: float, lambda_: float
) -> tuple[Array, Array, Array]:
    """X, y and w as arrays, after checking every argument of a cost or gradient."""
    number("b", b)
    X, y = data(X, y, lambda_)
    return X, y, vector("w", w, X.shape[1], "column")


def classification(
    X: ArrayLike, y: ArrayLike, w: ArrayLike, b: float, lambda_: float
) -> tuple[Array, Array, Array]:
    """As `regression`, with labels 0 and 1."""
    X, y, w = regression(X, y, w, b, lambda_)
    return X, labels(y), w


def checked(
    check: Callable[..., tuple[Any, ...]],
) -> Callable[[Callable[..., T]], Callable[..., T]]:
    """Run `check` on a function's arguments first, so that its body is only the mathematics.

    `check` gets every argument in order, and returns the leading ones, converted to arrays.
    """

    def decorate(function: Callable[..., T]) -> Callable[..., T]:
        signature, count = inspect.signature(function), function.__code__.co_argcount
        keywords = function.__kwdefaults__ or {}

        @functools.wraps(function)
        def wrapper(*placed: Any, **named: Any) -> T:
            named = keywords | named
            if len(placed) != count or len(named) != len(keywords):  # Binding is slow, and rare.
                try:
                    bound = signature.bind(*placed, **named)
                except TypeError as error:
                    raise TypeError(f"{function.__name__}(): {error}") from None
                placed, named = bound.args, bound.kwargs
            arrays = check(*placed, *named.values())
            return function(*arrays, *placed[len(arrays) :], **named)

        return wrapper

    return decorate


def _types(values: Any) -> list[Any]:
    """The dtype of each column of a DataFrame, or the one dtype of anything else."""
    if hasattr(values, "iloc"):
        return list(values.dtypes) if values.ndim == 2 else [values.dtype]
    return [np.asarray(values).dtype]


def _is_real(kind: type) -> bool:
    return hasattr(kind, "__float__") and not issubclass(kind, str | bytes | complex)


def _place(values: object, index: tuple[int, ...]) -> str:
    """Where an entry is, with the column's name if `values` is a DataFrame."""
    if len(index) == 2:
        names = getattr(values, "columns", None)
        column = index[1] if names is None else repr(list(names)[index[1]])
        return f" in row {index[0]}, column {column}"
    return f" at position {', '.join(map(str, index))}" if index else ""
