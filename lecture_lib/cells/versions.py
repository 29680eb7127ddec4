"""An answer as its `check` saw it, since a later cell may spoil it or reuse a helper's name."""

import builtins
import contextlib
import copy
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np

Namespace = dict[str, Any]
_KEY = "__checked__"
_LARGE = 100_000  # Entries; nothing larger is copied.


@dataclass(frozen=True, eq=False)
class Version:
    """An answer, with the notebook's variables at one time; with none, as they are now."""

    answer: Any
    variables: Namespace = field(default_factory=dict)

    @contextlib.contextmanager
    def restored(self, namespace: Namespace) -> Iterator[None]:
        """Put the variables back for a while."""
        now = dict(namespace)
        for name in _shadowing(now, self.variables) if self.variables else ():
            del namespace[name]
        namespace.update(self.variables)
        try:
            yield
        finally:
            if self.variables:
                for name in namespace.keys() - now.keys():
                    del namespace[name]
                namespace.update(now)


def kept(namespace: Namespace) -> dict[str, Version]:
    """What `remember` has kept for this notebook."""
    return namespace.setdefault(_KEY, {})


def remember(namespace: Namespace, id: str, answer: Any) -> None:
    """Keep the answer as it is now."""
    variables = {name: _copied(value) for name, value in _own(namespace).items()}
    kept(namespace)[id] = Version(_copied(answer), variables)


def of(namespace: Mapping[str, Any], id: str) -> list[Version]:
    """The answer as the notebook leaves it, then as it was last remembered if that may differ.

    >>> notebook = {"k": 1, "f": len}
    >>> remember(notebook, "f", len)
    >>> [len(of(notebook | later, "f")) for later in ({"j": 2}, {"k": 2}, {"sum": 0})]
    [1, 2, 2]
    """
    final = Version(namespace.get(id))
    if (checked := namespace.get(_KEY, {}).get(id)) is None:
        return [final]
    if final.answer is None or final.answer is ...:
        return [checked]
    same = _same(final.answer, checked.answer)
    if same and callable(final.answer):
        same = not _shadowing(namespace, checked.variables) and all(
            _same(namespace.get(name), value) for name, value in checked.variables.items()
        )
    return [final] if same else [final, checked]


def _own(namespace: Mapping[str, Any]) -> Namespace:
    """The variables without Python's and IPython's bookkeeping."""
    theirs = ("In", "Out", "_ih", "_oh", "_dh", "_i", "_ii", "_iii", "_")
    return {k: v for k, v in namespace.items() if k not in theirs and not k.startswith("__")}


def _shadowing(now: Mapping[str, Any], then: Mapping[str, Any]) -> list[str]:
    """New variables such as `sum`. Any other new name can only supply what was missing."""
    return [name for name in _own(now) if name not in then and hasattr(builtins, name)]


def _copied(value: Any) -> Any:
    if type(value) is np.ndarray:
        return value.copy() if value.size <= _LARGE else value
    return copy.copy(value) if type(value) in (list, dict) and len(value) <= _LARGE else value


def _same(value: Any, old: Any) -> bool:
    if value is old or type(value) is not type(old):
        return value is old
    if isinstance(value, np.ndarray):
        return value.tobytes() == old.tobytes()
    if isinstance(value, dict):
        value, old = [*value, *value.values()], [*old, *old.values()]
    return isinstance(value, list) and [*map(id, value)] == [*map(id, old)]
