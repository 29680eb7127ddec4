"""What every data set looks like."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from numpy.typing import NDArray

from lecture_lib.arguments import Array


@dataclass(frozen=True, eq=False, repr=False)
class Data:
    """Examples with their column names and credit; `X, y = data` unpacks them.

    Rows with the same entry in `groups` are related, and belong on one side of a split.
    """

    X: Array
    y: Array
    features: tuple[str, ...]
    target: str
    credit: str
    groups: NDArray[Any] | None = None
    row_names: tuple[str, ...] | None = None

    def __iter__(self) -> Iterator[Array]:
        return iter((self.X, self.y))

    def __repr__(self) -> str:
        m, n = self.X.shape
        return f"Data(m={m}, n={n}, target={self.target!r})"
