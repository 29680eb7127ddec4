"""A student's process: run the notebook, then run its answers on the inputs that arrive.

The student's code can change anything here, so nothing here is trusted and nothing here decides.
"""

import inspect
import json
import os
import sys
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from types import ModuleType
from typing import Any

import lecture_lib
from lecture_lib import checks
from lecture_lib.cells import statements, versions, withheld
from lecture_lib.cells.flow import Flow
from lecture_lib.cells.rehearsal import Rehearsal
from lecture_lib.cells.statements import Step
from lecture_lib.checks.observe import observe
from lecture_lib.checks.running.lending import Loan, lent
from lecture_lib.checks.running.transport import Json
from lecture_lib.grading.sandbox.inside import doubts
from lecture_lib.grading.sandbox.inside.calls import Channel


def serve_pipes(source: int, sink: int) -> None:
    """Answer the grader on these two pipes. Whatever the student prints is discarded."""
    nothing = os.open(os.devnull, os.O_RDWR)
    for stream in range(3):
        os.dup2(nothing, stream)
    requests, replies, own = os.fdopen(source, "rb"), os.fdopen(sink, "wb"), os.getpid()

    def write(line: str) -> None:
        if os.getpid() != own:  # The notebook forked.
            os._exit(0)
        replies.write(line.encode())
        replies.flush()

    try:
        serve(requests.readline, write)
    finally:
        os._exit(0)


def serve(read: Callable[[], str | bytes], write: Callable[[str], None]) -> None:
    """Exchange lines of JSON with the grader, until it hangs up."""

    def send(message: Json) -> None:
        write(json.dumps(message) + "\n")

    def receive() -> Json:
        return json.loads(read())

    send({"started": True})
    job = receive()
    sys.modules["__main__"] = ModuleType("__main__")  # Pickles and dataclasses look there.
    namespace = vars(sys.modules["__main__"])
    for event in _run(job, namespace):
        send(event)
    found = {id_: versions.of(namespace, id_) for id_ in job["ids"]}
    channel = Channel(send, receive, {})
    while True:
        request = receive()
        name = request["name"]
        version = found[name][request["version"]] if name in found else None
        version = version or versions.Version(namespace.get(name))
        loans = {
            id_: Loan(partial(_untraced, channel.call, id_), parameters)
            for id_, parameters in request["lent"].items()
        }
        with version.restored(namespace), lent(namespace, loans):
            seen = observe(version.answer, request["job"])
        send(seen)


def _run(job: Json, namespace: Json) -> Iterator[Json]:
    """Run all but the steps to `skip`. Announce each step, each error, and at last the answers."""
    ids, cells = job["ids"], {f"cell {k + 1}": k for k in range(len(job["cells"]))}
    steps = statements.steps(zip(cells, job["cells"], strict=True))
    notebook = Rehearsal(Flow(steps), namespace, ids)
    _furnish(notebook, job["helpers"])
    numbers = {step: number for number, step in enumerate(steps)}
    failed = {steps[number]: "was stopped" for number in job["skip"]}
    uses = {id_: notebook.uses(id_) for id_ in ids}
    left = [step for step in steps if step not in failed]
    absent: set[str | None] = set()  # What a missing package would have defined.
    for event in notebook.run(left, [use for id_ in ids for use in uses[id_]]):
        if isinstance(event, Step):
            yield {"step": numbers[event], "cell": cells[event.cell], "line": event.line}
        elif error := event.error:
            step, text = event.step, error.msg if isinstance(error, SyntaxError) else error
            if reason := doubts.reason(error):
                failed[step] = reason
            is_sequel = isinstance(error, NameError) and error.name in absent
            if is_sequel or isinstance(error, ModuleNotFoundError):
                absent |= step.names.binds
            if is_sequel:
                continue
            place = {"cell": cells[step.cell], "line": step.line}
            yield {"error": type(error).__name__, "text": str(text)[:200], **place}
    bound = {name for step in steps for name in step.names.binds} - {*ids}
    yield {
        "versions": {id_: len(versions.of(namespace, id_)) for id_ in ids},
        "doubts": doubts.find(notebook, failed, ids),
        "objections": {
            id_: withheld.objection(notebook.flow, uses[id_], job["withheld"]) for id_ in ids
        },
        "others": {name: _parameters(namespace[name]) for name in sorted(bound & namespace.keys())},
    }


def _furnish(notebook: Rehearsal, helpers: dict[str, str]) -> None:
    """The student's own modules, and a `check` that gives nothing away, however it is imported."""
    for name, text in helpers.items():
        Path(name).write_text(text, encoding="utf-8")
    sys.path.append(str(Path.cwd()))
    message = "Answers are not checked while a notebook is graded."
    idle = notebook.stand_ins(lambda id: checks.Result(id, False, message), checks.Summary(()))
    for namespace in vars(lecture_lib), vars(checks), notebook.namespace:
        namespace.update(idle)
    practice = sys.modules["lecture_lib.grading.practice"] = ModuleType("practice")
    vars(practice)["load"] = lambda path: tuple(idle.values())


def _parameters(value: Any) -> int | None:
    """How many parameters a function of the notebook has; None for any other value."""
    is_own = inspect.isfunction(value) and value.__module__ == "__main__"
    return value.__code__.co_argcount if is_own else None


def _untraced(function: Callable[..., Any], *arguments: Any) -> Any:
    """Watching the calls that carry a message would only slow them down."""
    tracer = sys.gettrace()
    sys.settrace(None)
    try:
        return function(*arguments)
    finally:
        sys.settrace(tracer)
