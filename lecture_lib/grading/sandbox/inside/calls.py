"""Calling a function that stays in another process. Only values cross, as JSON.

By this, a student's answer can call a right function whose code it cannot read.
"""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from lecture_lib.checks.running.transport import Json, decode, encode


class Channel:
    """One end. The other end may call its `functions`, and any function that it passes there."""

    def __init__(
        self,
        send: Callable[[Json], None],
        receive: Callable[[], Json],
        functions: Mapping[str, Callable[..., Any]],
    ) -> None:
        self._send, self._receive, self._functions = send, receive, dict(functions)

    def call(self, name: str, *arguments: Any) -> Any:
        """Call one of the other end's functions."""
        passed = {f"{name} {k}": item for k, item in enumerate(arguments) if callable(item)}
        self._functions |= passed
        sent = [
            {"function": f"{name} {k}"} if callable(item) else encode(item)
            for k, item in enumerate(arguments)
        ]
        reply = self.ask({"call": name, "arguments": sent})
        if "returned" not in reply:
            raise ValueError(f"{name} cannot work with the arguments that it was given")
        return decode(reply["returned"])

    def ask(self, message: Json) -> Json:
        """Send a message, and serve the other end's calls until it replies."""
        self._send(message)
        while "call" in (message := self._receive()):
            try:
                arguments = map(self._argument, message["arguments"])
                reply = {"returned": encode(self._functions[message["call"]](*arguments))}
            except Exception:  # Its words could quote the function.
                reply = {}
            self._send(reply)
        return message

    def _argument(self, data: Any) -> Any:
        if isinstance(data, dict) and "function" in data:
            return partial(self.call, str(data["function"]))
        return decode(data)
