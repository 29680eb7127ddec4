"""The API reference, written from the docstrings."""

import importlib
import inspect
import textwrap
from collections import ChainMap
from collections.abc import Iterator
from types import ModuleType
from typing import Any

from sphinx.application import Sphinx

PAGE = "appendix/api"
WIDTH = 80  # The characters of a listing that a desktop shows.
MODULES = (
    *("linear", "logistic", "lasso", "descent", "features", "loops", "selection", "datasets"),
    *("csvdata", "checks", "figures", "explorers"),
)


def reference() -> str:
    """Markdown with a section for each public module."""
    blocks = []
    for name in MODULES:
        module = importlib.import_module(f"lecture_lib.{name}")
        blocks += [f"## {name}", _prose(module)]
        for member_name, member in _members(module):
            blocks += [f"### {name}.{member_name}", *_entry(member_name, member)]
    return "\n\n".join(blocks)


def _members(module: ModuleType) -> Iterator[tuple[str, Any]]:
    for name in getattr(module, "__all__", vars(module)):
        member = getattr(module, name)
        home = getattr(member, "__module__", "")
        if callable(member) and not name.startswith("_") and home.startswith(module.__name__):
            yield name, member


def _entry(name: str, member: Any) -> Iterator[str]:
    call = textwrap.fill(f"{name}{_signature(member)}", WIDTH, subsequent_indent="    ")
    yield f"```python\n{call}\n```"
    yield _prose(member)
    if inspect.isclass(member):
        bases = [base for base in member.__mro__ if base.__module__.startswith("lecture_lib")]
        for method_name, method in ChainMap(*map(dict, map(vars, bases))).items():
            if method_name.startswith("_"):
                continue
            if inspect.isfunction(method):
                yield f"**`.{method_name}{_signature(method)}`** {_prose(method)}"
            elif isinstance(method, property):
                yield f"**`.{method_name}`** {_prose(method)}"


def _signature(member: Any) -> inspect.Signature:
    """Names and defaults only: the docstrings say more than the type annotations."""
    parameters = [
        parameter.replace(annotation=parameter.empty)
        for parameter in inspect.signature(member).parameters.values()
        if parameter.name != "self"
    ]
    return inspect.Signature(parameters)


def _prose(documented: object) -> str:
    paragraphs = (inspect.getdoc(documented) or "").split("\n\n")
    return "\n\n".join(f"```pycon\n{p}\n```" if p.startswith(">>>") else p for p in paragraphs)


def add_entries(app: Sphinx, docname: str, source: list[str]) -> None:
    if docname == PAGE:
        source[0] += f"\n{reference()}\n"


def setup(app: Sphinx) -> None:
    app.connect("source-read", add_entries)
