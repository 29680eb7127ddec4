"""Values as JSON, so that they can cross between processes in a form that cannot run code."""

import base64
import numbers
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

Json = dict[str, Any]

MAX_ITEMS = 200_000
MAX_DEPTH = 6
MAX_TEXT = 2000
GIVEN = "<given>"
_DTYPES = {"b": "|b1", "i": "<i8", "u": "<i8", "f": "<f8"}


@dataclass(frozen=True)
class Given:
    """A function passed to the student's function, written as an expression that may use `np`.

    >>> decode(encode(Given("lambda w: c * np.sum(w)", {"c": 2.0})), trusted=True)([1, 2]).item()
    6.0
    """

    source: str
    constants: Mapping[str, Any] | None = None


@dataclass(frozen=True)
class Opaque:
    """Stands for a value that has no plain form."""

    description: str


def encode(value: Any) -> Any:
    """Turn numbers, text, arrays and containers of them into strict JSON data."""
    room = MAX_ITEMS

    def visit(item: Any, depth: int) -> Any:
        nonlocal room
        room -= item.size if isinstance(item, np.ndarray) else 1
        if room < 0 or depth > MAX_DEPTH:
            raise OverflowError
        if item is None or item is ...:
            return None
        if isinstance(item, str):
            return item[:MAX_TEXT]
        if isinstance(item, bool | np.bool_):
            return bool(item)
        if isinstance(item, numbers.Integral) and abs(int(item)) < 2**53:
            return int(item)
        if isinstance(item, numbers.Number) and not np.iscomplexobj(item):  # type: ignore[arg-type]
            return {"float": repr(float(item))}  # type: ignore[arg-type]
        if isinstance(item, Given):
            constants = visit(dict(item.constants or {}), depth + 1)
            return {"given": item.source, "constants": constants}
        if isinstance(item, Mapping):
            return {"dict": [[visit(part, depth + 1) for part in pair] for pair in item.items()]}
        if isinstance(item, list | range | tuple | set | frozenset):
            kind = "list" if isinstance(item, list | range) else "set"
            kind = "tuple" if isinstance(item, tuple) else kind
            return {kind: [visit(part, depth + 1) for part in item]}
        if type(item) is np.ndarray:
            if item.dtype.kind in _DTYPES:
                dtype = _DTYPES[item.dtype.kind]
                data = base64.b64encode(item.astype(dtype).tobytes()).decode()
                return {"array": data, "dtype": dtype, "shape": list(item.shape)}
            return visit(item.tolist(), depth + 1)
        if hasattr(item, "__array__") and not isinstance(item, type):
            return visit(np.asarray(item), depth + 1)
        name = "a function" if callable(item) else f"a value of type {type(item).__name__}"
        return {"opaque": name}

    try:
        return visit(value, 0)
    except OverflowError:
        return {"opaque": "a value that is far too large"}


def decode(data: Any, *, trusted: bool = False) -> Any:
    """Undo `encode`. A `Given` becomes a function only if the data is `trusted`."""
    match data:
        case None | bool() | int() | str():
            return data
        case {"float": str(text)}:
            return float(text)
        case {"array": str(text), "dtype": "|b1" | "<i8" | "<f8" as dtype, "shape": list(shape)}:
            array = np.frombuffer(base64.b64decode(text), dtype).reshape(shape)
            # In the browser, NumPy's own integer has 32 bits, and indices must be of that type.
            return array.astype(int if dtype == "<i8" else dtype)
        case {"list": list(items)}:
            return [decode(item, trusted=trusted) for item in items]
        case {"tuple": items}:
            return tuple(decode({"list": items}, trusted=trusted))
        case {"set": items}:
            return set(decode({"list": items}, trusted=trusted))
        case {"dict": list(pairs)}:
            return dict(decode({"list": pair}, trusted=trusted) for pair in pairs)
        case {"given": str(source), "constants": constants} if trusted:
            names = {"__name__": GIVEN, "np": np, **decode(constants, trusted=True)}
            return eval(compile(source, GIVEN, "eval"), names)
        case {"opaque": str(description)}:
            return Opaque(description[:80])
    raise ValueError("This is not an encoded value.")
