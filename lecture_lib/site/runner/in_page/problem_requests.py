"""What problems and the Review page ask of the worker."""

from collections.abc import Callable
from types import SimpleNamespace
from typing import Any

import numpy as np

from lecture_lib import sections
from lecture_lib.problems.coverage import cover
from lecture_lib.problems.verdicts import from_plain, verdict

Json = dict[str, Any]


def judge(request: Json) -> Json:
    """The verdict on each answer in `typed`, which holds pairs of a part and its text."""
    found = [verdict(from_plain(part), typed) for part, typed in request["typed"]]
    links = [sections.find(one.section).link if one.section else "" for one in found]
    return {"verdicts": [v._asdict() | {"link": to} for v, to in zip(found, links, strict=True)]}


def review(request: Json) -> Json:
    """Which of the `problems` are due `now`, in the order to ask them, and when the rest are."""
    from lecture_lib.problems import schedule  # Only the Review page waits for this import.

    times, chapters = {}, {}
    for problem in request["problems"]:
        time = schedule.due((ms / 1000, passed) for ms, passed in problem["attempts"])
        if time is not None:
            times[problem["id"]], chapters[problem["id"]] = round(1000 * time), problem["chapter"]
    order = sorted(times, key=times.__getitem__)
    return {
        "due": schedule.mixed({id: chapters[id] for id in order if times[id] <= request["now"]}),
        "later": [[id, times[id]] for id in order if times[id] > request["now"]],
    }


def exam(request: Json) -> Json:
    """The ids of a practice exam of some `minutes`, chosen from the `problems`."""
    problems = [SimpleNamespace(**about) for about in request["problems"]]
    chosen = cover(problems, request["minutes"], np.random.default_rng(request["seed"]))
    return {"ids": [problem.id for problem in chosen]}


ACTIONS: dict[str, Callable[[Json], Json]] = {"judge": judge, "review": review, "exam": exam}
