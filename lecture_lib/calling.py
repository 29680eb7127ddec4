"""One way to call a student's function and the library's, however each takes λ."""

import inspect
import re
from collections.abc import Callable
from typing import Any


def positional(function: Callable[..., Any], count: int) -> Callable[..., Any]:
    """`function` in a form that takes `count` positional arguments.

    Arguments beyond its positional parameters go to its keyword-only ones, in order.

    >>> positional(lambda x, *, reg=0: x + reg, 2)(1, 10)
    11
    """
    try:
        parameters = list(inspect.signature(function).parameters.values())
    except ValueError:  # Compiled functions may have no signature.
        return function
    kinds = [parameter.kind for parameter in parameters]
    named = [p.name for p in parameters if p.kind is p.KEYWORD_ONLY]
    leading = sum(p.kind in (p.POSITIONAL_ONLY, p.POSITIONAL_OR_KEYWORD) for p in parameters)
    if leading >= count:
        return function
    if inspect.Parameter.VAR_POSITIONAL in kinds:
        if "lambda_" not in named:
            return _wrapped(function)
        leading = count - 1
    if leading == count - 1 and (
        "lambda_" in named or (not named and inspect.Parameter.VAR_KEYWORD in kinds)
    ):
        return lambda *arguments: function(*arguments[:-1], lambda_=arguments[-1])
    if leading + len(named) < count:
        return function
    return lambda *arguments: function(
        *arguments[:leading], **dict(zip(named, arguments[leading:], strict=False))
    )


def _wrapped(wrapper: Callable[..., Any]) -> Callable[..., Any]:
    """Behind (*args, **kwargs), only a call shows whether λ must be given by name."""

    def call(*arguments: Any) -> Any:
        try:
            return wrapper(*arguments)
        except TypeError as error:
            count = len(arguments)
            too_many = rf"positional arguments? but {count} were given|keyword-only .* 'lambda_'"
            if not re.search(too_many, str(error)):
                raise
        return wrapper(*arguments[:-1], lambda_=arguments[-1])

    return call
