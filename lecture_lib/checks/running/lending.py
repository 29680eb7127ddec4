"""For a while, let a notebook's wrong functions give right results. Nothing here knows them."""

import contextlib
import inspect
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

Namespace = dict[str, Any]


class Loan(NamedTuple):
    """A right function, which takes its `parameters` by position."""

    function: Callable[..., Any]
    parameters: Sequence[str]


@contextlib.contextmanager
def lent(namespace: Namespace, loans: Mapping[str, Loan]) -> Iterator[None]:
    """While entered, a call of the notebook's function of each name goes to its loan.

    >>> notebook = {}
    >>> exec("def half(x): return x\\ndef quarter(x, f=half): return f(half(x=x))", notebook)
    >>> with lent(notebook, {"half": Loan(lambda x: x / 2, ["x"])}):
    ...     print(notebook["quarter"](8))
    2.0
    >>> notebook["quarter"](8)
    8
    """
    with contextlib.ExitStack() as undo:
        for name, loan in loans.items():
            own = namespace.get(name)
            stand_in = _stand_in(own, loan)
            if inspect.isfunction(own) and not own.__closure__:
                # The function itself changes, since it may be held under other names too.
                parts = {"__code__": _forward.__code__, "__kwdefaults__": {"_to": stand_in}}
                for part, value in parts.items():
                    undo.callback(setattr, own, part, getattr(own, part))
                    setattr(own, part, value)
            else:
                undo.callback(namespace.update, {name: own} if name in namespace else {})
                undo.callback(namespace.pop, name, None)
                namespace[name] = stand_in
        yield


def _forward(*arguments: Any, _to: Any, **named: Any) -> Any:
    return _to(*arguments, **named)


def _stand_in(own: Any, loan: Loan) -> Callable[..., Any]:
    """It takes the names and defaults that the student gave the parameters."""
    count = len(loan.parameters)
    kind = inspect.Parameter.POSITIONAL_OR_KEYWORD
    signature = inspect.Signature([inspect.Parameter(name, kind) for name in loan.parameters])
    if inspect.isfunction(own) and own.__code__.co_argcount >= count:
        signature = inspect.signature(own)

    def stand_in(*arguments: Any, **named: Any) -> Any:
        if named or len(arguments) != count:
            bound = signature.bind(*arguments, **named)
            bound.apply_defaults()
            arguments = tuple(bound.arguments.values())[:count]
        return loan.function(*arguments)

    return stand_in
