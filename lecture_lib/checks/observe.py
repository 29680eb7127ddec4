"""Run a student's answer and write down what happened. Nothing here knows a solution."""

import builtins
import contextlib
import inspect
import linecache
import re
import traceback
from collections.abc import Callable, Iterator
from types import CodeType
from typing import Any

import numpy as np

from lecture_lib.calling import positional
from lecture_lib.checks.one_edit.trying import mend
from lecture_lib.checks.running import inspection
from lecture_lib.checks.running.inspection import facts, kind_of_data
from lecture_lib.checks.running.transport import Json, decode, encode
from lecture_lib.checks.running.watch import Stopped, Watch, is_students, quietly


def observe(answer: Any, job: Json) -> Json:
    """Run `answer` on the inputs in `job`, which `make_cases` made. Both are strict JSON data.

    For a variable, the result holds its `value`. For a function, it holds one of `runs` for each
    input (stopping after one that does not finish), the library functions that it `calls`, the
    `globals` that it reads, all the notebook's `names` that it uses, and its `parameters`.
    A run has the `value` or the `error`, what was `printed`, and the arguments that it `changed`.

    If the job has a `goal`, this is all seen of the answer with the `edit` that reaches that goal.
    The result is empty if no edit does.
    """
    if "goal" in job:
        if (mended := mend(answer, job["goal"])) is None:
            return {}
        edit = {"place": place(mended.code, mended.line), "advice": mended.advice}
        plain = {key: value for key, value in job.items() if key != "goal"}
        return observe(mended.function, plain) | {"edit": edit}
    if not job["inputs"] or not callable(answer):
        return {"value": encode(answer)}
    count = len(job["inputs"][0])
    seen: Json = {**_signature(answer, count), "runs": []}
    scopes: dict[CodeType, dict[str, Any]] = {}
    calls: set[str] = set()
    for inputs in job["inputs"] if seen["callable"] else []:
        watch = Watch(job["budget"])
        seen["runs"].append(_run(positional(answer, count), inputs, watch))
        scopes |= watch.scopes
        calls |= watch.library_calls
        if watch.stopped:
            break
    data = {name: kind for name, value in _enclosed(answer) if (kind := kind_of_data(value))}
    for code, scope in scopes.items():
        for name in facts(code).global_names:
            if name not in scope and name in ("sum", "map"):
                calls.add(f"builtins.{name}")
            elif kind := kind_of_data(scope.get(name)):
                data[name] = kind
    calls |= _random_calls(list(scopes))
    return seen | {
        "calls": sorted(name for name in calls if not name.startswith("lecture_lib.checks")),
        "globals": dict(sorted(data.items())),
        "names": sorted({n for code in scopes for n in (code.co_name, *facts(code).global_names)}),
        "stray_return": inspect.isfunction(answer) and inspection.has_stray_return(answer.__code__),
        "single_pass_loop": any(facts(code).has_single_pass_loop for code in scopes),
    }


def _random_calls(codes: list[CodeType]) -> set[str]:
    """NumPy's generators are compiled, so only the names in the code show that they are used."""
    names = {name for code in codes for name in code.co_names}
    if not names & {"random", "default_rng"}:
        return set()
    is_seeded = names & {"seed", "default_rng", "RandomState", "Generator", "Random"}
    if not is_seeded or any(facts(code).has_seedless_generator for code in codes):
        return {"numpy.random.unseeded"}
    return {"numpy.random"}


def _signature(answer: Callable[..., Any], count: int) -> Json:
    names: list[str] = []
    try:
        names = list(inspect.signature(answer).parameters)
        inspect.signature(positional(answer, count)).bind(*range(count))
    except TypeError:
        return {"callable": False, "parameters": names, "unused": []}
    except ValueError:  # A function written in C need not have a signature.
        pass
    code = getattr(inspect.unwrap(answer), "__code__", None)
    unused = [name for name in names[:count] if code and name not in facts(code).local_names]
    return {"callable": True, "parameters": names, "unused": unused}


def _enclosed(answer: Any) -> Iterator[tuple[str, Any]]:
    """The variables of an enclosing function, which act as a notebook's do."""
    if inspect.isfunction(answer):
        for name, cell in zip(answer.__code__.co_freevars, answer.__closure__ or (), strict=True):
            with contextlib.suppress(ValueError):  # The variable has no value yet.
                yield name, cell.cell_contents


def _run(function: Callable[..., Any], inputs: list[Any], watch: Watch) -> Json:
    arguments = [decode(item, trusted=True) for item in inputs]
    run: Json = {"value": None, "error": None}
    with quietly() as printed:
        try:
            with watch:
                value = function(*arguments)
                value = list(value) if isinstance(value, Iterator) else value
            run["value"] = encode(value)
        except (Exception, SystemExit, Stopped) as error:
            run["error"] = _describe(error)
    busiest = watch.lines.most_common(1)
    return run | {
        "timeout": watch.stopped,
        "printed": printed.getvalue(),
        "changed": [k for k, item in enumerate(inputs) if _differs(arguments[k], item)],
        "table": watch.table,
        "repeated": _repeated(watch),
        "busiest": place(*busiest[0][0]) if busiest else None,
    }


def _repeated(watch: Watch) -> list[Any]:
    """In the order in which they first ran, the lines that ran more often than any before."""
    found, most = [], 1
    for line, count in watch.lines.items():
        if count > most:
            found.append([most := count, place(*line)])
    return found


def _differs(argument: Any, original: Any) -> bool:
    if callable(argument) or encode(argument) == original:
        return False
    before = decode(original, trusted=True)
    if isinstance(before, np.ndarray) and before.shape == argument.shape:
        # Adding h and taking it away again restores an entry only to within rounding.
        return not np.allclose(argument, before, rtol=1e-12, atol=1e-14)
    return encode(argument) != encode(before)


def _describe(error: BaseException) -> Json:
    frames = [pair for pair in traceback.walk_tb(error.__traceback__) if is_students(pair[0])]
    stack = [place(frame.f_code, line) for frame, line in frames[-20:]]
    found: Json = {"type": type(error).__name__, "text": str(error)[:300], "stack": stack}
    if not frames:
        return found | {"place": None}
    frame = frames[-1][0]
    code, names = frame.f_code, {**frame.f_globals, **frame.f_locals}
    given: Json = {name: names.get(name) for name in code.co_varnames[: code.co_argcount]}
    called = re.findall(r"(?<![.\w])(\w+)\(", stack[-1]["source"])
    return found | {
        "place": stack[-1],
        "shapes": _shapes(stack[-1]["source"], frame.f_locals),
        "given": {name: _outline(value) for name, value in given.items()},
        "shadowed": [n for n in called if hasattr(builtins, n) and not callable(names.get(n, len))],
        "begun": isinstance(error, NotImplementedError) and inspection.is_begun(code),
    }


def _outline(value: Any) -> str:
    """An argument in a few words: a count as it is, and the shape of an array."""
    if type(value) in (int, np.int_) and abs(value) < 1e6:
        return f"= {value}"
    if isinstance(value, float):
        return "as one number"
    return f"of shape {value.shape}" if type(value) is np.ndarray else ""


def _shapes(line: str, variables: Json) -> Json:
    """The shape of each array that the line names."""
    values = {k: variables.get(k) for k in re.findall(r"(?<![.\w])\w+", line.partition("#")[0])}
    return {name: str(value.shape) for name, value in values.items() if type(value) is np.ndarray}


def place(code: CodeType, line: int) -> Json:
    """A line of the student's code: its function, its number and its text."""
    source = linecache.getline(code.co_filename, line).strip()[:200]
    return {"function": code.co_qualname.partition(".")[0], "line": line, "source": source}
